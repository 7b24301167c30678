#include "core/analysis/reports/ground/MissedCalls.h"

#include "core/analysis/reports/ground/CallChains.h"

#include <algorithm>
#include <set>

namespace garrison {

namespace {

// Each doubtful call costs a progression of its own. Those beyond this many are taken to be heard.
constexpr int kMostTrials = 200;

bool isTold(const World& world, EntityId entity, Effect effect)
{
    return std::ranges::any_of(world.wiring.into(entity),
                               [&](EdgeId edge) { return world.wiring[edge].effect == effect; });
}

/// The entity whose firing is the only thing that starts a relay, or kNone.
EntityId soleStarterOf(const World& world, EntityId entity)
{
    if (world.entities[entity].kind != Kind::Relay || hasTag(world, entity, kCalledByGameTag))
        return kNone;
    const Array<EdgeId> starters = startersOf(world, entity);
    return starters.count() == 1 && world.wiring[starters[0]].moment == Moment::Fires ? world.wiring[starters[0]].from
                                                                                      : kNone;
}

bool firesOnlyOnce(const World& world, EntityId entity)
{
    const auto isOnce = [](const auto& fields) {
        if constexpr (requires { fields.once; })
            return fields.once;
        return false;
    };
    return std::visit(isOnce, world.authored(entity).fields) && !isTold(world, entity, Effect::Reset);
}

/// The earliest entity that fires only once and without which the call is never made, or kNone.
EntityId sourceOf(const World& world, const Edge& call)
{
    EntityId source;
    std::set<EntityId> seen;
    for (EntityId each = call.from; each != kNone && seen.insert(each).second; each = soleStarterOf(world, each))
        source = firesOnlyOnce(world, each) ? each : source;
    return source;
}

/// What the caller's own list last did to the target before this call, if nothing else could come between.
Effect switchedJustBefore(const World& world, const Edge& call)
{
    const std::span<const Edge> list = world.wiring.from(call.from, call.moment);
    for (const Edge* edge = &call; edge != list.data();) {
        --edge;
        if (edge->delay != call.delay || edge->percent != call.percent || edge->ability != call.ability)
            continue;
        if (edge->to == call.to && (edge->effect == Effect::Enable || edge->effect == Effect::Disable))
            return edge->effect;
        if (edge->to == call.to || (edge->starts() && edge->effect != Effect::Open))
            break;
    }
    return Effect::Nothing;
}

/// Whether a respawn would keep something that the withheld calls bring about, and so give a second try.
bool keepsAGain(const World& world, const Progression& with, const Progression& without)
{
    for (const EntityId entity : world.entities.ids()) {
        if (world.authored(entity).onReset == OnReset::Keep
            && (with.prospects[entity].happens != without.prospects[entity].happens
                || with.prospects[entity].dies != without.prospects[entity].dies
                || with.state.entities[entity].enabled != without.state.entities[entity].enabled))
            return true;
    }
    return false;
}

/// A call that is made once is too early if its target cannot be enabled without it and those that follow it.
bool isTooEarly(const World& world, const Edge& call, const Progression& whole, const SolveWithout& solveWithout)
{
    const EntityId source = sourceOf(world, call);
    if (source == kNone || !whole.prospects[call.from].happens || !whole.state.entities[call.to].enabled)
        return false;
    Array<EdgeId> withheld = arrivalsOf(world, world.wiring.from(source, Moment::Fires),
                                        [&](EntityId relay) { return soleStarterOf(world, relay) != kNone; });
    withheld.erase(withheld.begin(), std::ranges::find(withheld, world.wiring.idOf(call)));
    withheld.insert(withheld.end(), whole.missed.begin(), whole.missed.end());
    const Progression before = solveWithout(withheld);
    return !before.state.entities[call.to].enabled
        && (world.authored(source).onReset == OnReset::Keep || !keepsAGain(world, whole, before));
}

} // namespace

Array<EdgeId> findMissedCalls(const World& world, const SolveWithout& solveWithout)
{
    Array<EdgeId> missed;
    Array<EdgeId> doubtful;
    for (const Edge& call : world.wiring.edges()) {
        const Effect switched = call.starts() ? switchedJustBefore(world, call) : Effect::Enable;
        if (switched == Effect::Disable)
            missed.push_back(world.wiring.idOf(call));
        else if (switched != Effect::Enable && !world.authored(call.to).enabled
                 && isTold(world, call.to, Effect::Enable))
            doubtful.push_back(world.wiring.idOf(call));
    }
    // One missed call may be what would have enabled the target of another.
    for (int trials = 0, known = -1; !doubtful.empty() && std::exchange(known, missed.count()) < missed.count();) {
        const Progression whole = solveWithout(missed);
        std::erase_if(doubtful, [&](EdgeId call) {
            const bool isMissed = ++trials <= kMostTrials && isTooEarly(world, world.wiring[call], whole, solveWithout);
            if (isMissed)
                missed.push_back(call);
            return isMissed;
        });
    }
    sortUnique(missed);
    return missed;
}

} // namespace garrison
