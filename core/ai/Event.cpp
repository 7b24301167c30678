#include "core/ai/Event.h"

namespace garrison {

namespace {

struct EventInfo {
    std::string_view name;
    std::vector<Detail> details;
};

EventInfo describe(EventKind kind)
{
    using D = Detail;
    switch (kind) {
    case EventKind::SpawnRequested:
        return {"spawn_requested"};
    case EventKind::SpawnDropped:
        return {"spawn_dropped"};
    case EventKind::SpawnFailed:
        return {"spawn_failed", {D::Reason}};
    case EventKind::Spawned:
        return {"spawned"};
    case EventKind::Despawned:
        return {"despawned"};
    case EventKind::TargetChanged:
        return {"target_changed", {D::Target}};
    case EventKind::Ability:
        return {"ability", {D::Ability, D::Target}};
    case EventKind::Damaged:
        return {"damaged", {D::By, D::Amount, D::Health}};
    case EventKind::Healed:
        return {"healed", {D::By, D::Amount, D::Health}};
    case EventKind::Threshold:
        return {"threshold", {D::Percent, D::MaterialSlot, D::Socket, D::Effect, D::Armor}};
    case EventKind::Died:
        return {"died", {D::By}};
    case EventKind::Fired:
        return {"fired"};
    case EventKind::DoorOpened:
        return {"door_opened"};
    case EventKind::DoorShut:
        return {"door_shut"};
    case EventKind::Raised:
        return {"raised"};
    case EventKind::Lowered:
        return {"lowered"};
    case EventKind::Respawned:
        return {"respawned"};
    case EventKind::WaveStarted:
        return {"wave_started", {D::Wave}};
    case EventKind::MarkupChosen:
        return {"markup_chosen", {D::Markup}};
    case EventKind::CallDropped:
        return {"call_dropped", {D::Target}};
    case EventKind::Landed:
        return {"landed", {D::Ability, D::Target}};
    case EventKind::Missed:
        return {"missed", {D::Ability, D::Target, D::Reason}};
    case EventKind::Interrupted:
        return {"interrupted", {D::Ability}};
    case EventKind::Staggered:
        return {"staggered", {D::By}};
    case EventKind::Moved:
        return {"moved", {D::Move}};
    case EventKind::Suspicious:
        return {"suspicious", {D::Target}};
    case EventKind::Searching:
        return {"searching"};
    case EventKind::GaveUp:
        return {"gave_up"};
    case EventKind::Arrived:
        return {"arrived"};
    case EventKind::Struck:
        return {"struck", {D::By, D::Ability, D::Amount}};
    case EventKind::Added:
        return {"added"};
    case EventKind::Removed:
        return {"removed"};
    case EventKind::Refused:
        return {"refused", {D::By}};
    case EventKind::Dodge:
        return {"dodge"};
    case EventKind::Evaded:
        return {"evaded", {D::By, D::Ability}};
    }
    return {};
}

struct EventTable {
    EventTable()
    {
        for (EventInfo info; !(info = describe(static_cast<EventKind>(names.size()))).name.empty();) {
            names.push_back(info.name);
            details.push_back(info.details);
        }
    }

    std::vector<std::string_view> names;
    std::vector<std::vector<Detail>> details;
};

const EventTable& eventTable()
{
    static const EventTable table;
    return table;
}

const BodyType& typeBehind(const World& world, const Event& event)
{
    return world.types[world.entities[event.who].type];
}

} // namespace

std::span<const std::string_view> choicesOf(EventKind)
{
    return eventTable().names;
}

std::span<const Detail> detailsOf(EventKind kind)
{
    return eventTable().details[static_cast<std::size_t>(kind)];
}

std::span<const std::string_view> choicesOf(Detail)
{
    static constexpr std::string_view kNames[] = {"target", "by",      "markup",        "ability", "amount",
                                                  "health", "percent", "material_slot", "socket",  "effect",
                                                  "armor",  "wave",    "reason",        "move"};
    return kNames;
}

std::string_view abilityOf(const World& world, const Event& event)
{
    return event.ability == kNone ? std::string_view("attack") : world.abilities[event.ability].name;
}

const Threshold& thresholdOf(const World& world, const Event& event)
{
    return typeBehind(world, event).thresholds[event.threshold];
}

const std::string& moveOf(const World& world, const Event& event)
{
    return world.behaviours[event.behaviour].moves[event.move].authored.name;
}

std::string reasonOf(const World& world, const Event& event)
{
    switch (event.reason) {
    case Reason::None:
        break;
    case Reason::OutOfRange:
        return "out_of_range";
    case Reason::OutOfArc:
        return "out_of_arc";
    case Reason::Blocked:
        return "blocked";
    case Reason::Dodged:
        return "dodged";
    case Reason::TargetGone:
        return "target_gone";
    case Reason::Evaded:
        return "evaded";
    case Reason::NoTarget:
        return "no_target";
    case Reason::NoSuchEnemy: {
        const std::string& type = world.fields<Placer>(event.who).enemy;
        return type.empty() ? "It names no enemy type." : fmt::format("There is no enemy type \"{}\".", type);
    }
    case Reason::OffNavMesh:
        return fmt::format(
            "There is no navmesh within {:g} m, on its side of the walls, for an enemy {:g} m wide and {:g} m tall.",
            NavGraph::kSnapRange, 2 * typeBehind(world, event).radius, typeBehind(world, event).height);
    }
    return {};
}

} // namespace garrison
