#include "core/analysis/reports/ground/Progression.h"

#include "core/ai/Questions.h"
#include "core/analysis/reports/ground/Frontier.h"
#include "core/analysis/reports/ground/Meetings.h"
#include "core/analysis/reports/ground/MissedCalls.h"
#include "core/analysis/reports/ground/Ordered.h"
#include "core/analysis/reports/ground/ShutDoors.h"
#include "core/analysis/reports/ground/StandIn.h"

#include <algorithm>
#include <utility>

namespace garrison {

namespace {

/// Lets each entity do what it now can, until none can do more.
///
/// What opens wakes the entities that it bears on, and those are tried with the navmeshes and rays as they last were,
/// which can only show too little. Once that leads no further, a thorough round tries them all with those up to date.
class ProgressionSolver {
public:
    ProgressionSolver(const std::shared_ptr<const World>& world, Progression& result, float attackRange)
        : m_world(*world)
        , m_result(result)
        , m_standIn(world, result.state, result.player)
        , m_frontier(*world, m_standIn.state(), result.player, attackRange, result.reached,
                     [this](EntityId entity) { wake(entity); })
        , m_attackRange(attackRange)
        , m_callsInFights(std::ranges::any_of(m_world.wiring.edges(), [](const Edge& edge) {
            return edge.moment == Moment::Alerted || edge.moment == Moment::AbilityLands;
        }))
    {
        m_result.prospects.fill(m_world.entities.count());
        m_triedAt.fill(m_world.entities.count(), kNone);
        m_isWithheld.fill(m_world.wiring.edges().count());
        for (const EdgeId edge : m_result.missed)
            m_isWithheld[edge] = 1;
    }

    void findStarts()
    {
        for (const EntityId player : m_world.players) {
            const NavPoint start = m_standIn.nav().groundFor(*m_world.level, m_world.entities[player].position);
            if (start && m_world.authored(player).enabled)
                m_result.starts.push_back(start);
        }
    }

    void solve(Progression::Doors doors, const Progress& progress)
    {
        for (const EntityId entity : m_world.entities.ids()) {
            const Kind kind = m_world.entities[entity].kind;
            prospect(entity).dies =
                prospect(entity).dies || kind == Kind::Player || state().countsAsDead(m_world, entity);
            if (hasTag(m_world, entity, kCalledByGameTag) || (kind == Kind::Door && doors == Progression::Doors::All))
                call(entity, {});
        }
        m_frontier.startFrom(m_result.starts);
        for (m_isThorough = false; !progress.isCancelled(); m_isThorough = true) {
            m_changed = false;
            if (m_isThorough && std::exchange(m_navChanged, false)) {
                m_standIn.refreshNav();
                ++m_navRound;
            }
            for (const EntityId entity : m_world.entities.ids()) {
                m_pending.push_back(entity);
                advancePending();
            }
            if (m_isThorough && !m_changed && !breakThrough() && !letEnemiesFight())
                break;
        }
        for (const EntityId actor : m_world.actors) {
            if (m_world.entities[actor].kind == Kind::TriggerActor)
                prospect(actor).trippers = findTrippers(frame(), actor, m_result, kFewTrippers + 1);
        }
        m_result.state = state();
    }

    /// Solves up to the shutting, and then on from it.
    void solveAcross(const Shutting& shutting, NavPoint spot)
    {
        // The cause's calls are made once, below.
        for (const Moment moment : {Moment::Hurt, Moment::Alerted, Moment::AbilityLands, Moment::Fires}) {
            for (const Edge& edge : m_world.wiring.from(shutting.cause, moment))
                m_isWithheld[m_world.wiring.idOf(edge)] = 1;
        }
        solve(Progression::Doors::ThatCanOpen, {});
        for (const EdgeId edge : shutting.calls) {
            if (!std::ranges::binary_search(m_result.missed, edge))
                deliver(m_world.wiring[edge], spot);
        }
        m_pending.clear();
        for (const EntityId entity : m_world.entities.ids())
            putOffUntilLater(entity);
        m_shut = shutting.doors;
        for (const EntityId door : m_shut) {
            prospect(door) = {};
            state().obstacles[m_world.entities[door].obstacle].standing = state().entities[door].enabled;
        }
        m_standIn.refreshNav();
        m_result.starts = {m_standIn.nav().relocate(spot)};
        m_navChanged = true;
        ++m_navRound;
        if (m_result.starts.front())
            solve(Progression::Doors::ThatCanOpen, {});
    }

private:
    /// What could fire before a shutting may as well fire after it, if the player can still bring that about.
    void putOffUntilLater(EntityId entity)
    {
        Prospect& own = prospect(entity);
        const Kind kind = m_world.entities[entity].kind;
        own.strikeSpot = {};
        if (kind == Kind::Relay)
            own = {.hasFired = own.hasFired};
        else if (kind == Kind::TriggerActor || kind == Kind::Switch)
            own.happens = false;
        else if ((kind == Kind::DeathActor || kind == Kind::WaveSpawner) && std::exchange(own.happens, false))
            m_putOff.push_back(entity);
    }

    /// Whether an actor was put off, and none of the deaths that could fire it is left within the player's reach.
    bool isSpent(EntityId actor, const Array<EntityId>& watched)
    {
        return !watched.empty() && std::ranges::count(m_putOff, actor) > 0
            && std::ranges::none_of(watched, [&](EntityId member) { return bool(prospect(member).strikeSpot); });
    }

    State& state() { return m_standIn.state(); }
    const Frame& frame() const { return m_standIn.frame(); }
    Prospect& prospect(EntityId entity) { return m_result.prospects[entity]; }
    Terrain reachedGround() const
    {
        return {m_frontier.graph(), [this](int cell) { return m_result.reached[cell] != 0; }};
    }
    /// Sets a flag, and says whether that is news.
    bool learn(bool& flag)
    {
        m_changed = m_changed || !flag;
        return !std::exchange(flag, true);
    }

    void wake(EntityId entity)
    {
        m_triedAt[entity] = kNone;
        m_pending.push_back(entity);
    }

    void noteSetUp(EntityId entity, Verb verb)
    {
        m_result.setUp.push_back({.kind = StepKind::Call, .who = m_world.nameOf(entity), .verb = verb});
        m_changed = m_navChanged = true;
    }

    void clearAway(EntityId entity, Verb verb)
    {
        const int obstacle = m_world.entities[entity].obstacle;
        if (obstacle != kNone && std::exchange(state().obstacles[obstacle].standing, false)) {
            noteSetUp(entity, verb);
            m_frontier.open(entity);
        }
    }

    void enable(EntityId entity)
    {
        const Placed& placed = m_world.entities[entity];
        if (placed.kind == Kind::Player || !learn(state().entities[entity].enabled))
            return;
        m_pending.push_back(entity);
        if (placed.link != kNone) {
            state().linksOpen[placed.link] = 1;
            m_frontier.open(entity);
        }
        if (placed.obstacle == kNone)
            noteSetUp(entity, Verb::Enable);
    }

    void call(EntityId entity, NavPoint from)
    {
        if (!learn(prospect(entity).isCalled))
            return;
        if (!prospect(entity).happens)
            prospect(entity).spot = from;
        m_pending.push_back(entity);
    }

    void order(const Edge& edge)
    {
        Array<EdgeId>& orders = prospect(edge.to).orders;
        if (std::ranges::count(orders, m_world.wiring.idOf(edge)) > 0)
            return;
        orders.push_back(m_world.wiring.idOf(edge));
        m_changed = true;
        if (prospect(edge.to).happens)
            m_triedAt[edge.to] = kNone;
    }

    void deliver(const Edge& edge, NavPoint from)
    {
        if (clearsTheWay(m_world, edge) && edge.effect != Effect::Open)
            clearAway(edge.to, edge.verb);
        switch (edge.effect) {
        case Effect::Go:
        case Effect::Follow:
        case Effect::UseRules:
        case Effect::UseMarkup:
            return order(edge);
        case Effect::Alert:
            order(edge);
            [[fallthrough]];
        case Effect::Spawn:
        case Effect::Arm:
        case Effect::CountDown:
        case Effect::RunWaves:
        case Effect::Open:
        case Effect::Raise:
            return call(edge.to, from);
        case Effect::Enable:
            return enable(edge.to);
        case Effect::Disable:
        case Effect::Despawn:
            if (m_world.entities[edge.to].kind == Kind::Placer)
                learn(prospect(edge.to).dies);
            [[fallthrough]];
        case Effect::Reset:
            learn(prospect(edge.to).isStopped);
            return;
        // An optimist never shuts a way, and never keeps an enemy from anywhere.
        case Effect::Hold:
        case Effect::Release:
        case Effect::Shut:
        case Effect::Lower:
        case Effect::Nothing:
            return;
        }
    }

    void send(std::span<const Edge> edges, NavPoint from)
    {
        for (const Edge& edge : edges) {
            if (!m_isWithheld[m_world.wiring.idOf(edge)])
                deliver(edge, from);
        }
    }

    void fire(EntityId entity, NavPoint spot)
    {
        learn(prospect(entity).happens);
        prospect(entity).hasFired = true;
        prospect(entity).spot = spot;
        std::ranges::copy(m_world.wiring.locksOf(entity), std::back_inserter(m_pending));
        send(m_world.wiring.from(entity, Moment::Fires), spot);
    }

    /// Finds out whether a body can be killed, and where the player would stand to do it.
    void fight(const Body& body)
    {
        Prospect& own = prospect(body.entity);
        if (own.strikeSpot)
            return;
        if (takesDamageFrom(frame(), body, m_result.player) && isWorthSearching(body.entity)) {
            own.strikeSpot = findStationGround(m_standIn, body, own.orders, reachedGround(), m_attackRange);
            if (!own.strikeSpot && m_isThorough)
                own.strikeSpot = findFightingGround(m_standIn, body, own.orders, m_result.starts, m_attackRange);
        }
        if (own.strikeSpot)
            defeat(body.entity);
    }

    void defeat(EntityId entity)
    {
        learn(prospect(entity).isFought);
        learn(prospect(entity).dies);
        std::ranges::copy(m_world.wiring.watchersOf(entity), std::back_inserter(m_pending));
        for (const EdgeId edge : m_world.wiring.into(entity)) {
            if (m_world.wiring[edge].moment == Moment::WaveBegins)
                m_pending.push_back(m_world.wiring[edge].from);
        }
        send(m_world.wiring.from(entity, Moment::Hurt), prospect(entity).strikeSpot);
    }

    /// The last resort, since it asks every enemy: what the player cannot kill, one of them may.
    bool letEnemiesFight()
    {
        for (const EntityId entity : m_world.entities.ids()) {
            const Body* body = state().bodyOf(entity);
            const bool matters = !m_world.wiring.watchersOf(entity).empty() || !m_world.wiring.from(entity).empty()
                || !m_world.wiring.into(entity).empty() || m_world.has(entity, Trait::Solid);
            if (body && body->role != Role::Player && matters && !prospect(entity).isFought
                && canAnEnemyKill(m_standIn, *body, m_result))
                defeat(entity);
        }
        return m_changed;
    }

    void advancePending()
    {
        while (!m_pending.empty()) {
            const EntityId entity = m_pending.back();
            m_pending.pop_back();
            const auto hasFired = [&](EntityId key) { return prospect(key).hasFired; };
            if (state().entities[entity].enabled && std::ranges::all_of(m_world.wiring.keysOf(entity), hasFired))
                std::visit([&](const auto& fields) { advance(entity, fields); }, m_world.authored(entity).fields);
        }
    }

    /// A search of the ground gives the same answer until more of it opens.
    bool isWorthSearching(EntityId entity) { return std::exchange(m_triedAt[entity], m_navRound) != m_navRound; }

    bool isSetOff(EntityId placer)
    {
        const NavPoint spot = findTriggerGround(frame(), m_standIn.player(), placer, reachedGround());
        if (spot)
            m_standIn.stand(spot);
        const bool holds = spot && checkSpawnTrigger(frame(), placer).holds();
        prospect(placer).spot = holds ? spot : NavPoint();
        return holds;
    }

    void advance(EntityId entity, const Placer& placer)
    {
        Prospect& own = prospect(entity);
        if (!own.happens && state().entities[entity].status != Status::Failed) {
            const bool isAsked = own.isCalled || placer.trigger == Trigger::BeginPlay;
            if (!isAsked && !(isWorthSearching(entity) && isSetOff(entity)))
                return;
            learn(spawnEnemy(frame(), entity) ? own.happens : own.dies);
            m_triedAt[entity] = kNone;
        }
        if (!own.happens)
            return;
        fight(*state().bodyOf(entity));
        if (m_callsInFights && (own.isFought || m_isThorough))
            rouse(*state().bodyOf(entity));
    }

    /// Makes the calls that an enemy makes as it notices someone, and as it fights them.
    void rouse(const Body& enemy)
    {
        Prospect& own = prospect(enemy.entity);
        if (!own.isAlerted && canBeAlerted(frame(), enemy, m_result))
            learn(own.isAlerted);
        const NavPoint from = own.strikeSpot ? own.strikeSpot : own.spot;
        if (own.isAlerted)
            send(m_world.wiring.from(enemy.entity, Moment::Alerted), from);
        for (const Edge& edge : m_world.wiring.from(enemy.entity, Moment::AbilityLands)) {
            // A healer needs no target of its own.
            if (canStart(frame(), enemy, own.orders, [&](const AbilityPlan& ability) {
                    return ability.name == edge.ability && (own.isAlerted || ability.kind == AbilityKind::Support);
                }))
                send({&edge, 1}, from);
        }
    }

    void advance(EntityId entity, const Destructible& destructible)
    {
        if (const Body* body = state().bodyOf(entity))
            fight(*body);
        // An optimist raises no wall, and takes one that is raised or enabled to be within reach.
        else if (prospect(entity).isCalled || destructible.standing)
            learn(prospect(entity).dies);
    }

    void advance(EntityId entity, const TriggerActor& actor)
    {
        const Placed& placed = m_world.entities[entity];
        if (prospect(entity).happens || !(actor.armed || prospect(entity).isCalled) || placed.volume == kNone
            || !state().entities[placed.volume].enabled)
            return;
        NavPoint spot;
        if (frame().passes(placed.filter, m_standIn.player()) && isWorthSearching(entity))
            spot = findGroundIn(frame(), m_standIn.player(), placed.volume, reachedGround());
        if (spot || (m_isThorough && !findTrippers(frame(), entity, m_result, 1).empty()))
            fire(entity, spot);
    }

    void advance(EntityId entity, const DeathActor& actor)
    {
        if (prospect(entity).happens || !(actor.armed || prospect(entity).isCalled))
            return;
        const Array<EntityId>& watched = m_world.wiring.watchedBy(entity);
        int dead = 0;
        NavPoint spot;
        for (const EntityId member : watched) {
            dead += prospect(member).dies ? 1 : 0;
            spot = prospect(member).strikeSpot ? prospect(member).strikeSpot : spot;
        }
        if (dead > 0 && dead >= m_world.wiring.needOf(entity) && !isSpent(entity, watched))
            fire(entity, spot);
    }

    void advance(EntityId entity, const Relay&)
    {
        if (prospect(entity).isCalled && !prospect(entity).happens)
            fire(entity, prospect(entity).spot);
    }

    void advance(EntityId entity, const Switch&)
    {
        if (prospect(entity).happens || !isWorthSearching(entity))
            return;
        if (const NavPoint spot = findUseGround(frame(), m_standIn.player(), entity, reachedGround()))
            fire(entity, spot);
    }

    void advance(EntityId entity, const Door& door)
    {
        const bool standsOpen = door.open && std::ranges::count(m_shut, entity) == 0;
        if ((standsOpen || prospect(entity).isCalled) && learn(prospect(entity).happens))
            clearAway(entity, Verb::Call);
    }

    /// The first of a wave that the player cannot get at once the spawner's doors have shut.
    EntityId findShutOut(EntityId spawner, std::span<const Edge> wave)
    {
        const std::span<const Edge> doors = m_world.wiring.from(spawner, Moment::WavesBegin);
        Array<NavPoint> spots;
        for (const Edge& member : wave) {
            if (const NavPoint spot = prospect(member.to).strikeSpot)
                spots.push_back(spot);
        }
        if (doors.empty() || !prospect(spawner).spot
            || m_frontier.joins(prospect(spawner).spot, spots, targetsOf(doors)))
            return kNone;
        const Array<Obstacle> before = state().obstacles;
        for (const Edge& door : doors)
            state().obstacles[m_world.entities[door.to].obstacle].standing = state().entities[door.to].enabled;
        m_standIn.refreshNav();
        const NavPoint start = m_standIn.nav().relocate(prospect(spawner).spot);
        const auto shutOut = std::ranges::find_if(wave, [&](const Edge& member) {
            const Body* enemy = state().bodyOf(member.to);
            return enemy && prospect(member.to).strikeSpot
                && !findFightingGround(m_standIn, *enemy, prospect(member.to).orders, {&start, 1}, m_attackRange);
        });
        state().obstacles = before;
        m_standIn.refreshNav();
        return shutOut == wave.end() ? kNone : shutOut->to;
    }

    void advance(EntityId entity, const WaveSpawner&)
    {
        Prospect& own = prospect(entity);
        const int waves = m_world.entities[entity].waveCount;
        if (!own.isCalled || own.happens || isSpent(entity, targetsOf(m_world.wiring.ofWave(entity, waves))))
            return;
        if (own.isStopped)
            send(m_world.wiring.from(entity, Moment::WavesEnd), own.spot);
        for (; own.wavesOver < waves; ++own.wavesOver) {
            const std::span<const Edge> wave = m_world.wiring.ofWave(entity, own.wavesOver + 1);
            send(wave, own.spot);
            const auto survivor =
                std::ranges::find_if(wave, [&](const Edge& member) { return !prospect(member.to).dies; });
            own.waitsFor = survivor != wave.end() ? survivor->to : findShutOut(entity, wave);
            if (own.waitsFor != kNone)
                return;
        }
        send(m_world.wiring.from(entity, Moment::WavesEnd), own.spot);
        fire(entity, own.spot);
    }

    // These do nothing that another waits for.
    void advance(EntityId, const Player&) { }
    void advance(EntityId, const Volume&) { }
    void advance(EntityId, const Route&) { }
    void advance(EntityId, const MarkupSet&) { }
    void advance(EntityId, const Markup&) { }
    void advance(EntityId, const NavLink&) { }
    void advance(EntityId, const Checkpoint&) { }
    void advance(EntityId, const Marker&) { }

    /// Breaks only the destructibles that bar the way to new ground, so that the rest still hide what they hide.
    bool breakThrough()
    {
        const auto canBreak = [&](EntityId entity) {
            const Placed& placed = m_world.entities[entity];
            return placed.kind == Kind::Destructible
                && (frame().passes(placed.damagedBy, m_standIn.player()) || prospect(entity).isFought);
        };
        for (const EntityId wall : m_frontier.wallsInTheWay(canBreak))
            clearAway(wall, Verb::Lower);
        return m_changed;
    }

    const World& m_world;
    Progression& m_result;
    StandIn m_standIn;
    Frontier m_frontier;
    float m_attackRange;
    bool m_callsInFights; ///< If not, it does not matter who is alerted.
    Array<EntityId> m_pending;
    ById<EntityId, int> m_triedAt; ///< The last m_navRound in which the ground was searched for it.
    ById<EdgeId, char> m_isWithheld;
    Array<EntityId> m_shut;
    Array<EntityId> m_putOff;
    int m_navRound = 0;
    bool m_isThorough = false;
    bool m_changed = false;
    bool m_navChanged = true;
};

} // namespace

bool hasTag(const World& world, EntityId entity, std::string_view tag)
{
    const std::vector<std::string>& tags = world.authored(entity).tags;
    return std::ranges::find(tags, tag) != tags.end();
}

Array<EntityId> placesTagged(const World& world, const Progression& progression, std::string_view tag)
{
    Array<EntityId> places;
    for (const EntityId entity : world.entities.ids()) {
        if (progression.state.entities[entity].enabled && hasTag(world, entity, tag))
            places.push_back(entity);
    }
    return places;
}

Result<Progression> Progression::find(const std::shared_ptr<const World>& world, float attackRange, Doors doors,
                                      const Progress& progress)
{
    Array<EntityId> players = world->players;
    std::erase_if(players, [&](EntityId index) { return !world->authored(index).enabled; });
    if (players.empty())
        return fail("there is no player to start from: place one, and leave it enabled");
    const auto player = std::ranges::find_if(players, [&](EntityId index) {
        const Placed& placed = world->entities[index];
        return bool(world->authoredNav(world->types[placed.type].agent).groundFor(*world->level, placed.position));
    });
    if (player == players.end())
        return fail("player \"{}\" is more than {} m from the navmesh, so there is no ground to start from",
                    world->nameOf(players.front()), NavGraph::kSnapRange);
    const auto solveWithout = [&](const Array<EdgeId>& withheld) {
        Progression result{.player = *player, .missed = withheld, .state = State::initial(*world, 1)};
        ProgressionSolver solver(world, result, attackRange);
        solver.findStarts();
        solver.solve(doors, progress);
        return result;
    };
    Progression result = solveWithout(findMissedCalls(*world, solveWithout));
    if (progress.isCancelled())
        return cancelled();
    return result;
}

Progression Progression::afterShutting(const std::shared_ptr<const World>& world, float attackRange,
                                       const Shutting& shutting, NavPoint spot) const
{
    Progression result{.player = player, .starts = starts, .missed = missed, .state = State::initial(*world, 1)};
    ProgressionSolver(world, result, attackRange).solveAcross(shutting, spot);
    return result;
}

} // namespace garrison
