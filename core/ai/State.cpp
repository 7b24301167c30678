#include "core/ai/State.h"

#include "core/ai/shared/Bodies.h"
#include "core/base/Hash.h"

namespace garrison {

std::span<const std::string_view> choicesOf(Status)
{
    static constexpr std::string_view kNames[] = {"idle",  "queued",  "alive",   "dead", "failed", "removed",
                                                  "armed", "running", "pausing", "done", "open",   "shut"};
    return kNames;
}

std::span<const std::string_view> choicesOf(Activity)
{
    static constexpr std::string_view kNames[] = {
        "standing",   "asleep",        "returning", "patrolling",      "wandering", "chasing",
        "searching",  "seeking_shot",  "fighting",  "going_to_markup", "walking",   "moving",
        "suspicious", "investigating", "looking",   "obeying",         "following"};
    return kNames;
}

std::span<const std::string_view> choicesOf(Order)
{
    static constexpr std::string_view kNames[] = {"none", "go", "posted", "follow", "hold"};
    return kNames;
}

std::uint64_t variableKey(std::string_view name)
{
    return Hash().add(name).value();
}

static std::pair<std::uint64_t, EntityId> placeOf(const Variable& variable)
{
    return {variable.name, variable.owner};
}

float State::variableOf(EntityId owner, std::string_view name) const
{
    const std::uint64_t key = variableKey(name);
    for (const std::pair<std::uint64_t, EntityId>& place : {std::pair(key, owner), std::pair(key, EntityId())}) {
        if (const auto found = std::ranges::lower_bound(variables, place, {}, placeOf);
            found != variables.end() && placeOf(*found) == place)
            return found->value;
    }
    return 0;
}

void State::setVariable(const Variable& variable)
{
    const auto found = std::ranges::lower_bound(variables, placeOf(variable), {}, placeOf);
    if (found != variables.end() && placeOf(*found) == placeOf(variable))
        *found = variable;
    else
        variables.insert(found, variable);
}

State State::initial(const World& world, int seed)
{
    assert(world.authoredCount == world.entities.count());
    State state;
    state.seed = static_cast<std::uint64_t>(seed);
    state.random = Random(state.seed);
    state.obstacles = world.obstacles;
    state.thinkLoad.fill(world.settings().thinkFrames, 0);
    for (const EntityId entity : world.entities.ids())
        state.entities.push_back({.status = authoredStatus(world, entity), .enabled = world.authored(entity).enabled});
    for (const EntityId link : world.linkEntities)
        state.linksOpen.push_back(state.entities[link].enabled);
    for (const Array<EntityId>* owners : {&world.destructibles, &world.players}) {
        for (const EntityId entity : *owners) {
            EntityState& owner = state.entities[entity];
            owner.body = state.bodies.add(freshBody(world, entity));
            state.bodies.back().alive = owner.enabled && owner.status == Status::Alive;
        }
    }
    for (const EntityId player : world.players)
        state.players.push_back(state.entities[player].body);
    state.entitiesInUse = state.entities.count();
    state.obstaclesInUse = state.obstacles.count();
    state.minds.setCount(world.players.count());
    state.threats.setCount(world.players.count() * world.settings().maxThreats);
    state.readyAt.setCount(world.players.count() * world.mostAbilities);
    return state;
}

std::string_view State::factionName(const World& world, FactionId faction) const
{
    if (faction.index() < world.factions.count())
        return faction == kNone ? std::string_view() : world.factions[faction];
    auto name = newFactions.begin();
    for (int skipped = world.factions.count(); skipped < faction.index(); ++skipped)
        name = std::find(name, newFactions.end(), 0) + 1;
    return &*name;
}

FactionId State::factionNamed(const World& world, const std::string& name)
{
    const int count = world.factions.count() + static_cast<int>(std::ranges::count(newFactions, 0));
    const std::string_view text(name.c_str());
    for (const FactionId faction : IdRange<FactionId>{0, count}) {
        if (factionName(world, faction) == text)
            return faction;
    }
    newFactions.insert(newFactions.end(), text.begin(), text.end());
    newFactions.push_back(0);
    return FactionId(count);
}

EntityId State::keyMissingFor(const World& world, EntityId entity) const
{
    const Array<EntityId>& keys = world.wiring.keysOf(entity);
    const auto missing = std::ranges::find_if(keys, [&](EntityId key) { return !entities[key].hasFired; });
    return missing == keys.end() ? kNone : *missing;
}

bool State::countsAsDead(const World& world, EntityId entity) const
{
    const EntityState& watched = entities[entity];
    return watched.status == Status::Dead
        || (world.entities[entity].kind == Kind::Placer
            && (!watched.enabled || watched.status == Status::Failed || watched.status == Status::Removed));
}

bool State::isStuck(const Body& enemy) const
{
    const Course& course = mindOf(enemy).course;
    // The wait for a place at a target has no end. Any other queue that stands this long is a jam.
    constexpr int kJammedAfter = 10 * kFramesPerSecond;
    const bool waits = frame - course.queuedAt < Course::kStuckAfter
        && (enemy.target != kNone || frame - course.queueMovedAt < kJammedAfter);
    return course.active && course.stalledFor > Course::kStuckAfter && !waits;
}

std::uint64_t State::hashValue() const
{
    std::uint64_t hash = Hash().addValue<Counters>(*this).value();
    forEachPart([&](std::span<const std::byte> bytes) { hash = quickHash(bytes, hash); });
    return hash;
}

std::string State::hash() const
{
    return fmt::format("{:016x}", hashValue());
}

std::size_t State::byteSize() const
{
    std::size_t size = sizeof(State);
    forEachArray(*this, [&](const auto& array) { size += std::span(array).size_bytes(); });
    return size;
}

} // namespace garrison
