#include "core/ai/saving/Headway.h"

#include "core/layout/PropertyBuilder.h"

#include <limits>

namespace garrison {

const PropertyTable& VariableHeadway::table()
{
    static const PropertyTable table = tableFor<VariableHeadway>({
        property("key", &VariableHeadway::key).required(),
        property("value", &VariableHeadway::value),
    });
    return table;
}

const PropertyTable& GameHeadway::table()
{
    static const PropertyTable table = tableFor<GameHeadway>({
        property("motion", &GameHeadway::motion),
        property("timing", &GameHeadway::timing),
        property("outcome", &GameHeadway::outcome),
        property("variables", &GameHeadway::variables),
    });
    return table;
}

const PropertyTable& CallHeadway::table()
{
    static const PropertyTable table = tableFor<CallHeadway>({
        property("to", &CallHeadway::to),
        property("verb", &CallHeadway::verb),
        property("due", &CallHeadway::due).atLeast(0),
        property("instigator", &CallHeadway::instigator),
    });
    return table;
}

const PropertyTable& EntityHeadway::table()
{
    using E = EntityHeadway;
    static const PropertyTable table = tableFor<E>(
        {
            property("id", &E::id),
            property("kind", &E::kind),
            property("added", &E::added),
            property("serial", &E::serial).atLeast(0),
            property("added_at", &E::addedAt),
            property("added_yaw", &E::addedYaw),
            property("status", &E::status),
            property("since", &E::since),
            property("enabled", &E::enabled),
            property("absent", &E::absent),
            property("fired", &E::fired),
            property("called", &E::called),
            property("held_back", &E::heldBack),
            property("need_was_met", &E::needWasMet),
            property("wave", &E::wave).atLeast(0),
            property("killer", &E::killer),
            property("checkpoint", &E::checkpoint),
            property("occupants", &E::occupants),
            property("calls", &E::calls),
            property("order", &E::order),
            property("ordered_with", &E::orderedWith),
            property("ordered_markup", &E::orderedMarkup),
            property("ordered_rules", &E::orderedRules),
            property("post", &E::post),
            property("position", &E::position),
            property("yaw", &E::yaw),
            property("health", &E::health).atLeast(0),
            property("most_health", &E::mostHealth).atLeast(0),
            property("thresholds", &E::thresholds).atLeast(0),
            property("health_calls", &E::healthCalls).atLeast(0),
            property("faction", &E::faction),
            property("crouching", &E::crouching),
            property("sprinting", &E::sprinting),
            property("woken", &E::woken),
            property("alerted", &E::alerted),
            property("target", &E::target),
        },
        &GameHeadway::table());
    return table;
}

const PropertyTable& Headway::table()
{
    static const PropertyTable table = tableFor<Headway>(
        {
            property("frame", &Headway::frame).required().between(-1, kLastFrame),
            property("seed", &Headway::seed).between(0, std::numeric_limits<int>::max()),
            property("adds_made", &Headway::addsMade).atLeast(0),
            property("entities", &Headway::entities),
        },
        &GameHeadway::table());
    return table;
}

} // namespace garrison
