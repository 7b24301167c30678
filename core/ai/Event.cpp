#include "core/ai/Event.h"

namespace garrison {

std::span<const std::string_view> choicesOf(EventKind)
{
    static constexpr std::string_view kNames[] = {"spawn_requested", "spawn_dropped",  "spawn_failed",  "spawned",
                                                  "despawned",       "target_changed", "ability",       "damaged",
                                                  "healed",          "threshold",      "died",          "fired",
                                                  "door_opened",     "door_shut",      "raised",        "lowered",
                                                  "respawned",       "wave_started",   "markup_chosen", "call_dropped"};
    return kNames;
}

static const Archetype& archetypeBehind(const World& world, const Event& event)
{
    return world.archetypes[world.entities[event.who].archetype];
}

std::string_view abilityOf(const World& world, const Event& event)
{
    if (event.index == kNone)
        return "attack";
    return archetypeBehind(world, event).behaviours[event.phase].abilities[event.index].name;
}

const Threshold& thresholdOf(const World& world, const Event& event)
{
    return archetypeBehind(world, event).thresholds[event.index];
}

std::string spawnFailureOf(const World& world, const Event& event)
{
    const std::string& type = world.fields<Placer>(event.who).enemy;
    if (static_cast<SpawnFailure>(event.index) == SpawnFailure::NoSuchEnemy)
        return type.empty() ? "It names no enemy type." : fmt::format("There is no enemy type \"{}\".", type);
    const Archetype& enemy = archetypeBehind(world, event);
    return fmt::format(
        "There is no navmesh within {:g} m, on its side of the walls, for an enemy {:g} m wide and {:g} m tall.",
        NavGraph::kSnapRange, 2 * enemy.radius, enemy.height);
}

} // namespace garrison
