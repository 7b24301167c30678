#include "core/analysis/reports/ground/Progression.h"

#include "core/ai/spawning/Placers.h"
#include "core/ai/spawning/SpawnQueue.h"
#include "core/analysis/reports/ground/ShutDoors.h"
#include "core/analysis/reports/ground/StandIn.h"

#include <algorithm>
#include <utility>

namespace garrison {

namespace {

/// Lets each entity do what it now can, round after round, until none can do more.
class ProgressionSolver {
public:
    ProgressionSolver(const std::shared_ptr<const World>& world, Progression& result, float attackRange)
        : m_world(*world)
        , m_result(result)
        , m_standIn(world, result.state, result.player)
        , m_attackRange(attackRange)
    {
        m_result.prospects.fill(m_world.entities.count());
        m_triedAt.fill(m_world.entities.count(), kNone);
    }

    void findStarts()
    {
        for (const int player : m_world.players) {
            const NavPoint start = m_standIn.nav().nearest(m_world.entities[player].position);
            if (start && m_world.authored(player).enabled)
                m_result.starts.push_back(start);
        }
    }

    void solve(Progression::Doors doors, const Progress& progress)
    {
        for (int entity = 0; entity < m_world.entities.count(); ++entity) {
            const Kind kind = m_world.entities[entity].kind;
            prospect(entity).dies =
                prospect(entity).dies || kind == Kind::Player || state().countsAsDead(m_world, entity);
            if (hasTag(m_world, entity, kCalledByGameTag) || (kind == Kind::Door && doors == Progression::Doors::All))
                send({entity}, {});
        }
        do {
            m_changed = false;
            if (std::exchange(m_navChanged, false))
                findReached();
            for (int entity = 0; entity < m_world.entities.count(); ++entity) {
                m_pending.push_back(entity);
                advancePending();
            }
        } while ((m_changed || breakThrough()) && !progress.isCancelled());
        m_result.state = state();
    }

    /// Solves up to the shutting, and then on from it.
    void solveAcross(const Shutting& shutting, NavPoint spot)
    {
        m_withheld = shutting.cause;
        solve(Progression::Doors::ThatCanOpen, {});
        for (const Wire& wire : shutting.wires)
            send(wire, spot);
        m_pending.clear();
        for (int entity = 0; entity < m_world.entities.count(); ++entity)
            putOffUntilLater(entity);
        m_shut = shutting.doors;
        for (const int door : m_shut) {
            prospect(door) = {};
            state().obstacles[m_world.entities[door].obstacle].standing = state().entities[door].enabled;
        }
        m_standIn.refreshNav();
        m_result.starts = {m_standIn.nav().relocate(spot)};
        m_navChanged = true;
        if (m_result.starts.front())
            solve(Progression::Doors::ThatCanOpen, {});
    }

private:
    /// What could fire before a shutting may as well fire after it, if the player can still bring that about.
    void putOffUntilLater(int entity)
    {
        Prospect& own = prospect(entity);
        const Kind kind = m_world.entities[entity].kind;
        own.strikeSpot = {};
        if (kind == Kind::Relay)
            own = {};
        else if (kind == Kind::TriggerActor)
            own.happens = false;
        else if ((kind == Kind::DeathActor || kind == Kind::WaveSpawner) && std::exchange(own.happens, false))
            m_putOff.push_back(entity);
    }

    /// Whether an actor was put off, and none of the deaths that could fire it is left within the player's reach.
    bool isSpent(int actor, const Array<int>& watched)
    {
        return std::ranges::count(m_putOff, actor) > 0
            && std::ranges::none_of(watched, [&](int member) { return bool(prospect(member).strikeSpot); });
    }

    State& state() { return m_standIn.state(); }
    const Frame& frame() const { return m_standIn.frame(); }
    Prospect& prospect(int entity) { return m_result.prospects[entity]; }
    CellFilter isReached() const
    {
        return [this](int cell) { return m_result.reached[cell] != 0; };
    }
    /// Sets a flag, and says whether that is news.
    bool learn(bool& flag)
    {
        m_changed = m_changed || !flag;
        return !std::exchange(flag, true);
    }

    void findReached()
    {
        m_standIn.refreshNav();
        const NavView& nav = m_standIn.nav();
        m_result.reached.setCount(nav.graph().cells.count());
        for (int cell = 0; cell < m_result.reached.count(); ++cell) {
            m_result.reached[cell] =
                std::ranges::any_of(m_result.starts, [&](NavPoint start) { return nav.connects(start.cell, cell); });
        }
        ++m_navRound;
    }

    void noteSetUp(int entity, Verb verb)
    {
        m_result.setUp.push_back({.kind = StepKind::Call, .who = m_world.nameOf(entity), .verb = verb});
        m_changed = m_navChanged = true;
    }

    void clearAway(int entity, Verb verb)
    {
        const int obstacle = m_world.entities[entity].obstacle;
        if (obstacle != kNone && std::exchange(state().obstacles[obstacle].standing, false))
            noteSetUp(entity, verb);
    }

    void enable(int entity)
    {
        const Placed& placed = m_world.entities[entity];
        if (placed.kind == Kind::Player || !learn(state().entities[entity].enabled))
            return;
        if (placed.link != kNone)
            state().linksOpen[placed.link] = 1;
        if (placed.obstacle == kNone)
            noteSetUp(entity, Verb::Enable);
    }

    void send(const Wire& wire, NavPoint from)
    {
        Prospect& target = prospect(wire.to);
        const Kind kind = m_world.entities[wire.to].kind;
        if ((wire.verb == Verb::Call || wire.verb == Verb::Alert) && learn(target.isCalled)) {
            if (!target.happens)
                target.spot = from;
            m_pending.push_back(wire.to);
        }
        if (wire.verb == Verb::Enable)
            enable(wire.to);
        if (wire.verb == Verb::Disable || (wire.verb == Verb::Lower && kind == Kind::Destructible))
            clearAway(wire.to, wire.verb);
        if (wire.verb == Verb::Reset && kind == Kind::Door && opensDoor(m_world, wire.to, wire.verb))
            clearAway(wire.to, wire.verb);
        if (kind == Kind::Placer && (wire.verb == Verb::Disable || wire.verb == Verb::Despawn))
            learn(target.dies);
    }

    void fire(int entity, NavPoint spot)
    {
        learn(prospect(entity).happens);
        prospect(entity).spot = spot;
        if (entity == m_withheld)
            return;
        for (const Wire& wire : m_world.entities[entity].targets)
            send(wire, spot);
    }

    void advancePending()
    {
        while (!m_pending.empty()) {
            const int entity = m_pending.back();
            m_pending.pop_back();
            if (state().entities[entity].enabled)
                std::visit([&](const auto& fields) { advance(entity, fields); }, m_world.authored(entity).fields);
        }
    }

    /// A search of the ground gives the same answer until more of it opens.
    bool isWorthSearching(int entity) { return std::exchange(m_triedAt[entity], m_navRound) != m_navRound; }

    /// Where a player who sets out from `starts` can hit a target, which may come to meet it.
    NavPoint findFightingGround(const Body& target, std::span<const NavPoint> starts)
    {
        const NavView& nav = m_standIn.nav();
        const auto canWalkTo = [&](int cell) {
            return std::ranges::any_of(starts, [&](NavPoint start) { return nav.connects(start.cell, cell); });
        };
        const Array<Vec3> stations = stationsOf(frame(), target);
        for (const Vec3 station : stations) {
            Body moved = target;
            moved.position = station;
            if (const NavPoint spot = findStrikeGround(frame(), m_standIn.player(), moved, m_attackRange, canWalkTo))
                return spot;
        }
        if (!target.mayWalk || target.cell == kNone || stations.count() > 1)
            return {};
        Array<NavPoint> entrances(starts.begin(), starts.end());
        for (const NavGraph::AttachedLink& link : nav.graph().links)
            entrances.insert(entrances.end(), {link.from, link.to});
        const NavView& ownNav = frame().navOf(target);
        for (const NavPoint entrance : entrances) {
            const NavPoint met = entrance && canWalkTo(entrance.cell) ? ownNav.nearest(entrance.position) : NavPoint();
            if (met && ownNav.connects(target.cell, met.cell))
                return entrance;
        }
        return {};
    }

    bool isSetOff(int placer)
    {
        const NavPoint spot = findTriggerGround(frame(), m_standIn.player(), placer, isReached());
        if (spot)
            m_standIn.stand(spot);
        const bool holds = spot && checkSpawnTrigger(frame(), placer).holds();
        prospect(placer).spot = holds ? spot : NavPoint();
        return holds;
    }

    void advance(int entity, const Placer& placer)
    {
        Prospect& own = prospect(entity);
        if (!own.happens && state().entities[entity].status != Status::Failed) {
            const bool isAsked = own.isCalled || placer.trigger == Trigger::BeginPlay;
            if (!isAsked && !(isWorthSearching(entity) && isSetOff(entity)))
                return;
            learn(spawnEnemy(frame(), entity) ? own.happens : own.dies);
            m_triedAt[entity] = kNone;
        }
        if (!own.happens || own.strikeSpot || !isWorthSearching(entity))
            return;
        own.strikeSpot = findFightingGround(*state().bodyOf(entity), m_result.starts);
        if (!own.strikeSpot)
            return;
        learn(own.dies);
        if (entity == m_withheld)
            return;
        for (const auto& [percent, wires] : m_world.entities[entity].healthCalls) {
            for (const Wire& wire : wires)
                send(wire, own.strikeSpot);
        }
    }

    void advance(int entity, const Destructible&)
    {
        Prospect& own = prospect(entity);
        const Body* body = state().bodyOf(entity);
        if (!body && own.isCalled)
            learn(own.dies);
        if (!body || own.strikeSpot || !isWorthSearching(entity))
            return;
        const TagFilter& damagedBy = m_world.entities[entity].filter;
        if (frame().passes(damagedBy, m_standIn.player()))
            own.strikeSpot = findFightingGround(*body, m_result.starts);
        if (own.strikeSpot)
            learn(own.dies);
    }

    bool canAnEnemyEnter(const Placed& trigger)
    {
        return std::ranges::any_of(state().enemies, [&](int index) {
            const Body& enemy = state().bodies[index];
            const auto canWalkTo = [&](int cell) { return frame().navOf(enemy).connects(enemy.cell, cell); };
            return frame().passes(trigger.filter, enemy)
                && (m_world.volumeContains(trigger.volume, frame().middleOf(enemy)) || enemy.cell == kNone
                    || (enemy.mayWalk && findGroundIn(frame(), enemy, trigger.volume, canWalkTo)));
        });
    }

    void advance(int entity, const TriggerActor& actor)
    {
        const Placed& placed = m_world.entities[entity];
        if (prospect(entity).happens || !(actor.armed || prospect(entity).isCalled) || placed.volume == kNone
            || !state().entities[placed.volume].enabled)
            return;
        NavPoint spot;
        if (frame().passes(placed.filter, m_standIn.player()) && isWorthSearching(entity))
            spot = findGroundIn(frame(), m_standIn.player(), placed.volume, isReached());
        if (spot || canAnEnemyEnter(placed))
            fire(entity, spot);
    }

    void advance(int entity, const DeathActor& actor)
    {
        if (prospect(entity).happens || !(actor.armed || prospect(entity).isCalled))
            return;
        const Array<int>& watched = m_world.entities[entity].members;
        int dead = 0;
        NavPoint spot;
        for (const int member : watched) {
            dead += prospect(member).dies ? 1 : 0;
            spot = prospect(member).strikeSpot ? prospect(member).strikeSpot : spot;
        }
        if (dead > 0 && dead >= actor.need.value_or(watched.count()) && !isSpent(entity, watched))
            fire(entity, spot);
    }

    void advance(int entity, const Relay&)
    {
        if (prospect(entity).isCalled && !prospect(entity).happens)
            fire(entity, prospect(entity).spot);
    }

    void advance(int entity, const Door& door)
    {
        const bool standsOpen = door.open && std::ranges::count(m_shut, entity) == 0;
        if ((standsOpen || prospect(entity).isCalled) && learn(prospect(entity).happens))
            clearAway(entity, Verb::Call);
    }

    /// The first of a wave that the player cannot get at once the spawner's doors have shut.
    int findShutOut(int spawner, const Array<int>& wave)
    {
        const Array<int>& doors = m_world.entities[spawner].members;
        if (doors.empty() || !prospect(spawner).spot)
            return kNone;
        const Array<Obstacle> before = state().obstacles;
        for (const int door : doors)
            state().obstacles[m_world.entities[door].obstacle].standing = state().entities[door].enabled;
        m_standIn.refreshNav();
        const NavPoint start = m_standIn.nav().relocate(prospect(spawner).spot);
        const auto shutOut = std::ranges::find_if(wave, [&](int placer) {
            const Body* enemy = state().bodyOf(placer);
            return enemy && prospect(placer).strikeSpot && !findFightingGround(*enemy, {&start, 1});
        });
        state().obstacles = before;
        m_standIn.refreshNav();
        return shutOut == wave.end() ? kNone : *shutOut;
    }

    void advance(int entity, const WaveSpawner&)
    {
        Prospect& own = prospect(entity);
        const Placed& placed = m_world.entities[entity];
        if (!own.isCalled || own.happens || (!placed.waves.empty() && isSpent(entity, placed.waves.back())))
            return;
        for (; own.wavesOver < placed.waves.count(); ++own.wavesOver) {
            const Array<int>& wave = placed.waves[own.wavesOver];
            for (const int placer : wave)
                send({placer}, own.spot);
            const auto survivor = std::ranges::find_if(wave, [&](int placer) { return !prospect(placer).dies; });
            own.waitsFor = survivor != wave.end() ? *survivor : findShutOut(entity, wave);
            if (own.waitsFor != kNone)
                return;
        }
        for (const int door : placed.members)
            send({door}, own.spot);
        fire(entity, own.spot);
    }

    template <typename Fields>
    void advance(int, const Fields&)
    {
    }

    /// Breaks only the destructibles that bar the way to new ground, so that the rest still hide what they hide.
    bool breakThrough()
    {
        const NavView& nav = m_standIn.nav();
        Array<int> cameFrom;
        cameFrom.fill(nav.regionCount(), kNone);
        Array<int> queue;
        for (int cell = 0; cell < m_result.reached.count(); ++cell) {
            if (const int region = nav.regionOf(cell); m_result.reached[cell] && cameFrom[region] == kNone)
                cameFrom[region] = queue[queue.add(region)];
        }
        for (int i = 0; i < queue.count(); ++i) {
            for (const NavView::Crossing& crossing : nav.crossingsFrom(queue[i])) {
                if (cameFrom[crossing.to] != kNone)
                    continue;
                cameFrom[crossing.to] = crossing.from;
                const Array<int> barriers = barriersOn(crossing.to);
                if (barriers.empty()) {
                    for (int region = crossing.from; cameFrom[region] != region; region = cameFrom[region])
                        std::ranges::for_each(barriersOn(region), [&](int wall) { clearAway(wall, Verb::Lower); });
                } else if (std::ranges::all_of(barriers, [&](int barrier) { return canBeBroken(barrier); })) {
                    queue.push_back(crossing.to);
                }
            }
        }
        return m_changed;
    }

    Array<int> barriersOn(int region)
    {
        Array<int> barriers;
        m_standIn.nav().forEachObstacleOn(region, [&](int index) { barriers.add(m_world.obstacleEntities[index]); });
        return barriers;
    }

    bool canBeBroken(int entity)
    {
        const Placed& placed = m_world.entities[entity];
        return placed.kind == Kind::Destructible && frame().passes(placed.filter, m_standIn.player());
    }

    const World& m_world;
    Progression& m_result;
    StandIn m_standIn;
    float m_attackRange;
    Array<int> m_pending;
    Array<int> m_triedAt; ///< By entity: the last m_navRound in which the ground was searched for it.
    int m_withheld = kNone; ///< The cause of a shutting, whose calls are made once, by solveAcross().
    Array<int> m_shut;
    Array<int> m_putOff;
    int m_navRound = 0;
    bool m_changed = false;
    bool m_navChanged = true;
};

} // namespace

bool hasTag(const World& world, int entity, std::string_view tag)
{
    const std::vector<std::string>& tags = world.authored(entity).tags;
    return std::ranges::find(tags, tag) != tags.end();
}

Result<Progression> Progression::find(const std::shared_ptr<const World>& world, float attackRange, Doors doors,
                                      const Progress& progress)
{
    Array<int> players = world->players;
    std::erase_if(players, [&](int index) { return !world->authored(index).enabled; });
    if (players.empty())
        return fail("there is no player to start from: place one, and leave it enabled");
    const auto player = std::ranges::find_if(players, [&](int index) {
        const Placed& placed = world->entities[index];
        return bool(world->authoredNav(world->archetypes[placed.archetype].agent).nearest(placed.position));
    });
    if (player == players.end())
        return fail("player \"{}\" is more than {} m from the navmesh, so there is no ground to start from",
                    world->nameOf(players.front()), NavGraph::kSnapRange);
    Progression result{.player = *player, .state = State::initial(*world, 1)};
    ProgressionSolver solver(world, result, attackRange);
    solver.findStarts();
    solver.solve(doors, progress);
    if (progress.isCancelled())
        return cancelled();
    return result;
}

Progression Progression::afterShutting(const std::shared_ptr<const World>& world, float attackRange,
                                       const Shutting& shutting, NavPoint spot) const
{
    Progression result{.player = player, .starts = starts, .state = State::initial(*world, 1)};
    ProgressionSolver(world, result, attackRange).solveAcross(shutting, spot);
    return result;
}

} // namespace garrison
