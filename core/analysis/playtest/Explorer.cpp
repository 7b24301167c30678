#include "core/analysis/playtest/Explorer.h"

#include "core/analysis/reports/ground/StandIn.h"

#include <algorithm>
#include <map>
#include <utility>

namespace garrison {

namespace {

constexpr float kLookingWalk = 6; // metres
constexpr int kMostAttempts = 3;
/// Less than this is a nook, which does not keep a run from having got everywhere.
constexpr float kLeastMissedArea = 2; // square metres

} // namespace

NavPoint footingOf(const Frame& frame, const Body& player)
{
    return player.cell == kNone ? frame.navOf(player).nearest(player.position) : NavPoint{player.position, player.cell};
}

Explorer::Explorer(const Territory& territory, float attackRange, const Scorekeeper& scorekeeper)
    : m_territory(territory)
    , m_world(*territory.world)
    , m_ground(territory.ground)
    , m_scorekeeper(scorekeeper)
    , m_attackRange(attackRange)
{
    m_seen.fill(m_ground.count(), Ground::Unseen);
    m_notes.fill(m_world.entities.count());
}

void Explorer::record(const Frame& frame, std::span<const Event> events)
{
    for (const Event& event : events) {
        if (event.kind == EventKind::Respawned) {
            for (Note& note : m_notes)
                note = {.isDone = note.isDone};
        }
        const bool isDeed = event.kind == EventKind::Fired || event.kind == EventKind::Died;
        const bool isNews = isDeed && !std::exchange(m_notes[event.who].isDone, true);
        const bool clearsTheWay = event.kind == EventKind::Died && m_territory.barsTheWay[event.who];
        if (isNews || clearsTheWay || event.kind == EventKind::Respawned || event.kind == EventKind::WaveStarted)
            m_lastProgress = frame.now();
    }
}

void Explorer::lookAround(const Frame& frame, const Body& bot)
{
    const NavPoint footing = footingOf(frame, bot);
    const int here = m_ground.sampleAt(footing);
    if (here == kNone || std::exchange(m_lookedFrom, here) == here)
        return;
    const NavView& nav = frame.navOf(bot);
    m_ground.walkOutward(here, [&](int sample, float metres) {
        // What lies behind a shut door or beyond a link has to be gone to, but not the ground under the door itself.
        const int cell = m_ground[sample].spot.cell;
        if (m_seen[sample] != Ground::Explored
            && (nav.regionOf(cell) == nav.regionOf(footing.cell) || !nav.isOpen(cell))) {
            m_seen[sample] = Ground::Explored;
            m_lastProgress = frame.now();
        }
        return metres < kLookingWalk;
    });
}

std::optional<Errand> Explorer::errandToKill(const Frame& frame, const Body& bot, const Body& target) const
{
    if (isShunned(target.entity, frame.now()))
        return {};
    const NavView& nav = frame.navOf(bot);
    const int from = footingOf(frame, bot).cell;
    const NavPoint spot =
        findStrikeGround(frame, bot, target, m_attackRange * 0.95f, [&](int cell) { return nav.connects(from, cell); });
    return spot ? std::optional(Errand{Errand::Aim::Kill, spot, target.entity}) : std::nullopt;
}

std::optional<Errand> Explorer::errandToSetOff(const Frame& frame, const Body& bot, int entity, Urgency urgency) const
{
    const Placed& placed = m_world.entities[entity];
    const NavView& nav = frame.navOf(bot);
    const int from = footingOf(frame, bot).cell;
    const auto canWalkTo = [&](int cell) { return nav.connects(from, cell); };
    NavPoint spot =
        placed.kind == Kind::Checkpoint ? nav.nearest(placed.position) : m_territory.progression.prospects[entity].spot;
    // The survey's spot may be on the far side of a door that is still shut.
    if (urgency == Urgency::AnyWayOn && !(spot && canWalkTo(spot.cell))) {
        spot = placed.kind == Kind::Placer ? findTriggerGround(frame, bot, entity, canWalkTo)
                                           : findGroundIn(frame, bot, placed.volume, canWalkTo);
    }
    return spot ? std::optional(Errand{Errand::Aim::SetOff, spot, entity}) : std::nullopt;
}

std::optional<Errand> Explorer::errandFor(const Frame& frame, const Body& bot, int entity, Urgency urgency) const
{
    const Placed& placed = m_world.entities[entity];
    const Note& note = m_notes[entity];
    const EntityState& state = frame.state.entities[entity];
    if (!state.enabled || note.attempts >= kMostAttempts)
        return {};
    const bool isUrgent = urgency == Urgency::AnyWayOn;
    const bool bars = m_territory.barsTheWay[entity] != 0;
    const Body* body = frame.state.bodyOf(entity);

    if (placed.kind == Kind::Placer && body) {
        // A wave that is under way is fought out, whether or not it has been before.
        const bool isWanted = !note.isDone || (bars && (isUrgent || state.called));
        return isWanted && m_world.areHostile(bot.faction, body->faction) ? errandToKill(frame, bot, *body)
                                                                          : std::nullopt;
    }
    if (placed.kind == Kind::Destructible && body && frame.passes(placed.filter, bot)) {
        const bool isWanted = isUrgent ? bars || frame.state.obstacles[placed.obstacle].cutsNav : bars && !note.isDone;
        return isWanted ? errandToKill(frame, bot, *body) : std::nullopt;
    }
    bool isWanted = placed.kind == Kind::Checkpoint && !isUrgent && note.attempts == 0 && !note.isDone;
    if (placed.kind == Kind::Placer && state.status == Status::Idle) {
        const Trigger trigger = m_world.fields<Placer>(entity).trigger;
        isWanted = (trigger == Trigger::Distance || trigger == Trigger::Volume)
            && (!m_scorekeeper.hasMet(entity) || (bars && (isUrgent || !note.isDone)));
    }
    if (placed.kind == Kind::TriggerActor && state.status == Status::Armed)
        isWanted = (isUrgent || !note.isDone) && placed.volume != kNone && frame.passes(placed.filter, bot);
    return isWanted ? errandToSetOff(frame, bot, entity, urgency) : std::nullopt;
}

std::optional<Errand> Explorer::nearestErrand(const Frame& frame, const Body& bot, Urgency urgency, bool mayDrop,
                                              Random& random) const
{
    const NavView& nav = frame.navOf(bot);
    const NavPoint footing = footingOf(frame, bot);
    const auto mayGoTo = [&](int cell) {
        return nav.connects(footing.cell, cell) && (mayDrop || nav.connects(cell, footing.cell));
    };
    std::multimap<int, Errand> errands;
    for (int entity = 0; entity < m_world.entities.count(); ++entity) {
        if (const auto errand = errandFor(frame, bot, entity, urgency); errand && mayGoTo(errand->spot.cell))
            errands.emplace(m_ground.sampleAt(errand->spot), *errand);
    }
    const auto isWorthALook = [&](int sample) {
        return urgency == Urgency::NewThings && m_seen[sample] == Ground::Unseen && mayGoTo(m_ground[sample].spot.cell);
    };
    bool isAnyUnseen = false;
    for (int sample = 0; sample < m_ground.count() && !isAnyUnseen; ++sample)
        isAnyUnseen = isWorthALook(sample);
    if (errands.empty() && !isAnyUnseen)
        return {};

    // Each choice seems up to twice as far as it is, so that seeds take different ways, and bare ground more so.
    constexpr float kLeastDullness = 1.5f;
    std::optional<Errand> best;
    float least = kInfinity;
    const auto offer = [&](const Errand& errand, float metres) {
        if (const float cost = metres * random.between(1, 2); cost < least) {
            least = cost;
            best = errand;
        }
    };
    m_ground.walkOutward(m_ground.sampleAt(footing), [&](int sample, float metres) {
        for (auto [errand, end] = errands.equal_range(sample); errand != end; ++errand)
            offer(errand->second, metres);
        if (isWorthALook(sample))
            offer({Errand::Aim::Explore, m_ground[sample].spot, kNone, sample}, metres * kLeastDullness);
        return metres < least;
    });
    return best || errands.empty() ? best : errands.begin()->second;
}

bool Explorer::hasWorkLeft() const
{
    for (int entity = 0; entity < m_world.entities.count(); ++entity) {
        const Kind kind = m_world.entities[entity].kind;
        const bool fires = kind == Kind::TriggerActor || kind == Kind::DeathActor || kind == Kind::WaveSpawner;
        const bool isLeft = kind == Kind::Placer ? !m_scorekeeper.hasMet(entity) : fires && !m_notes[entity].isDone;
        if (isLeft && m_territory.progression.prospects[entity].happens)
            return true;
    }
    return std::ranges::count(m_seen, Ground::Unseen) > 0;
}

std::optional<Errand> Explorer::choose(const Frame& frame, const Body& bot, Random& random) const
{
    if (!footingOf(frame, bot))
        return {};
    const bool isWorkLeft = hasWorkLeft();
    for (const bool mayDrop : {false, true}) {
        if (const auto errand = nearestErrand(frame, bot, Urgency::NewThings, mayDrop, random))
            return errand;
        if (const auto errand =
                isWorkLeft ? nearestErrand(frame, bot, Urgency::AnyWayOn, mayDrop, random) : std::nullopt)
            return errand;
    }
    return {};
}

bool Explorer::isStillWorthDoing(const Frame& frame, const Errand& errand) const
{
    if (errand.aim == Errand::Aim::Explore)
        return true;
    const Status status = frame.state.entities[errand.entity].status;
    if (errand.aim == Errand::Aim::Kill)
        return status == Status::Alive && !isShunned(errand.entity, frame.now());
    return status == (m_world.entities[errand.entity].kind == Kind::TriggerActor ? Status::Armed : Status::Idle);
}

void Explorer::close(const Errand& errand)
{
    if (errand.aim == Errand::Aim::Explore) {
        m_seen[errand.sample] = m_seen[errand.sample] == Ground::Unseen ? Ground::GivenUp : m_seen[errand.sample];
        return;
    }
    Note& note = m_notes[errand.entity];
    ++note.attempts;
    note.isDone = note.isDone || m_world.entities[errand.entity].kind == Kind::Checkpoint;
}

bool Explorer::isExpectingMore(const Frame& frame) const
{
    const State& state = frame.state;
    const auto isPausing = [&](int actor) { return state.entities[actor].status == Status::Pausing; };
    const auto hasToDie = [&](int index) {
        const int placer = state.bodies[index].entity;
        return m_territory.barsTheWay[placer] && (!m_notes[placer].isDone || state.entities[placer].called);
    };
    return !state.pendingCalls.empty() || !state.spawnQueue.empty() || std::ranges::any_of(m_world.actors, isPausing)
        || std::ranges::any_of(state.enemies, hasToDie);
}

NavPoint Explorer::strollFrom(const Frame& frame, const Body& bot, Random& random) const
{
    const NavView& nav = frame.navOf(bot);
    const NavPoint footing = footingOf(frame, bot);
    Array<NavPoint> spots{footing};
    m_ground.walkOutward(m_ground.sampleAt(footing), [&](int sample, float metres) {
        if (nav.regionOf(m_ground[sample].spot.cell) == nav.regionOf(footing.cell))
            spots.push_back(m_ground[sample].spot);
        return metres < 2 * kLookingWalk;
    });
    return spots[random.below(spots.count())];
}

void Explorer::describeGround(BotRun& run) const
{
    float whole = 0;
    float missed = 0;
    for (int sample = 0; sample < m_ground.count(); ++sample)
        whole += m_ground[sample].area;
    for (const Array<int>& cluster :
         m_ground.clusters([&](int sample) { return m_seen[sample] != Ground::Explored; })) {
        const float area = m_ground.areaOf(cluster);
        if (area < kLeastMissedArea)
            continue;
        const Vec3 middle = m_ground.positionOf(m_ground.peakOf(cluster, [](int) { return 0.0f; }));
        run.missed.push_back({m_world.level->toWorld(middle), area});
        missed += area;
    }
    std::ranges::stable_sort(run.missed, std::greater(), &MissedGround::area);
    run.explored = whole > 0 ? std::max(0.0f, 1 - missed / whole) : 1;
}

} // namespace garrison
