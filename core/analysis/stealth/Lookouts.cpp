#include "core/analysis/stealth/Lookouts.h"

#include "core/ai/Questions.h"
#include "core/analysis/reports/ground/Presence.h"

namespace garrison {

namespace {

bool isAlike(Vec3 position, Vec2 facing, const Body& enemy, float metres, float cosine)
{
    return lengthSquared(position - enemy.position) < square(metres) && glm::dot(facing, enemy.facing) > cosine;
}

} // namespace

std::shared_ptr<const World> withPlayersUnseen(const World& world)
{
    auto unseen = std::make_shared<World>(world);
    for (const EntityId player : world.players)
        unseen->types[world.entities[player].type].trackedByAi = false;
    return unseen;
}

Lookouts::Lookouts(const std::shared_ptr<const World>& unseen, const State& now, EntityId player, int ticks,
                   Unspawned unspawned)
    : start(now.frame)
    , length(ticks)
{
    const World& world = *unseen;
    const FactionId faction = now.bodies[now.entities[player].body].faction;
    m_watcherOf.fill(world.entities.count(), kNone);
    Simulation simulation(unseen);
    simulation.state() = now;
    const Frame frame = simulation.query();
    for (const EntityId entity : world.entities.ids()) {
        const Placer* placer = world.authored(entity).as<Placer>();
        const EntityState& own = now.entities[entity];
        const bool goesAbout = placer && (placer->mode == Mode::Patrol || placer->mode == Mode::Wander);
        if (!placer || !isSetOffByPlayer(*placer) || !own.enabled || own.status != Status::Idle
            || (goesAbout && unspawned == Unspawned::GuardsOnly))
            continue;
        Body* enemy = spawnEnemy(frame, entity);
        if (!enemy || !world.areHostile(enemy->faction, faction))
            continue;
        enemy->mayDespawn = false;
        watcherOf(world, *enemy).waitsForPlayer = true;
        for (int tick = 0; tick < ticks && unspawned == Unspawned::GuardsOnly; ++tick)
            note(world, *enemy, tick);
    }
    if (unspawned == Unspawned::GuardsOnly)
        simulation.state() = now;

    for (int tick = 0; tick < ticks; ++tick) {
        for (const BodyId id : simulation.state().enemies) {
            if (const Body& enemy = simulation.state().bodies[id]; world.areHostile(enemy.faction, faction))
                note(world, enemy, tick);
        }
        for (int left = kTick; left > 0; --left)
            simulation.step();
    }
    for (const Watcher& watcher : m_watchers) {
        Bounds beat;
        for (const Stance& stance : watcher.stances)
            beat.add(stance.position);
        if (!beat.isEmpty())
            m_near.add(watcher.body.entity, flat(beat.centre()), glm::length(flat(beat.size())) / 2 + watcher.range);
    }
}

Lookouts::Watcher& Lookouts::watcherOf(const World& world, const Body& enemy)
{
    if (m_watcherOf[enemy.entity] == kNone) {
        const BodyType& type = world.types[enemy.type];
        // A target point may stand out from the player's axis.
        m_watcherOf[enemy.entity] = m_watchers.add({enemy, false, std::max(type.noticeRange, type.hearingRange) + 1});
        m_watchers.back().stanceAt.fill(length, kNone);
    }
    return m_watchers[m_watcherOf[enemy.entity]];
}

/// Stances that are much alike are one, since each costs a ray to every spot in its view.
void Lookouts::note(const World& world, const Body& enemy, int tick)
{
    constexpr float kSamePlace = 0.6f; // metres
    constexpr float kSameWay = 0.985f; // A cosine.
    Watcher& watcher = watcherOf(world, enemy);
    const bool isAsleep = enemy.activity == Activity::Asleep;
    const auto known = std::find_if(watcher.stances.rbegin(), watcher.stances.rend(), [&](const Stance& stance) {
        return stance.isAsleep == isAsleep && isAlike(stance.position, stance.facing, enemy, kSamePlace, kSameWay);
    });
    const int stance = known == watcher.stances.rend() ? watcher.stances.add({enemy.position, enemy.facing, isAsleep})
                                                       : static_cast<int>(watcher.stances.rend() - known) - 1;
    watcher.stances[stance].times.set(static_cast<std::size_t>(tick));
    watcher.stanceAt[tick] = stance;
}

Lookouts::Exposure Lookouts::exposureAt(StandIn& standIn, NavPoint spot) const
{
    const Frame& frame = standIn.frame();
    standIn.stand(spot);
    Body& player = standIn.player();
    Array<EntityId> nearby;
    m_near.find(flat(spot.position), nearby);
    Exposure exposure;
    std::size_t most = 0;
    for (const EntityId placer : nearby) {
        const Watcher& watcher = m_watchers[m_watcherOf[placer]];
        if (watcher.waitsForPlayer && !checkKeepTrigger(frame, placer).holds())
            continue;
        Body enemy = watcher.body;
        Times seen;
        for (const Stance& stance : watcher.stances) {
            const float metres = glm::distance(flat(stance.position), flat(spot.position));
            if (metres > watcher.range || (stance.isAsleep && metres >= frame.placerOf(enemy).wakeRange))
                continue;
            enemy.position = stance.position;
            enemy.facing = stance.facing;
            player.crouching = false;
            const bool addsNothing = (stance.times & ~exposure.crouched).none();
            if (addsNothing || !wouldNotice(frame, enemy, player))
                continue;
            seen |= stance.times;
            player.crouching = true;
            if (wouldNotice(frame, enemy, player))
                exposure.crouched |= stance.times;
        }
        exposure.standing |= seen;
        if (seen.any())
            exposure.noticeTime = std::min(exposure.noticeTime, frame.typeOf(enemy).noticeTime);
        if (seen.count() > most) {
            most = seen.count();
            exposure.watcher = placer;
        }
    }
    player.crouching = false;
    return exposure;
}

bool Lookouts::holds(const Frame& frame, const Body& player) const
{
    constexpr float kAstray = 2; // metres
    constexpr float kHeeded = 25; // Metres beyond its range.
    const int tick = (frame.now() - start) / kTick;
    return tick < length && std::ranges::all_of(frame.state.enemies, [&](BodyId id) {
               const Body& enemy = frame.state.bodies[id];
               const float range = std::max(frame.typeOf(enemy).noticeRange, frame.typeOf(enemy).hearingRange);
               if (!frame.world.areHostile(enemy.faction, player.faction)
                   || glm::distance(enemy.position, player.position) > range + kHeeded)
                   return true;
               const Watcher* watcher =
                   m_watcherOf[enemy.entity] == kNone ? nullptr : &m_watchers[m_watcherOf[enemy.entity]];
               if (!watcher || watcher->stanceAt[tick] == kNone)
                   return false;
               const Stance& stance = watcher->stances[watcher->stanceAt[tick]];
               return stance.isAsleep == (enemy.activity == Activity::Asleep)
                   && isAlike(stance.position, stance.facing, enemy, kAstray, -2);
           });
}

} // namespace garrison
