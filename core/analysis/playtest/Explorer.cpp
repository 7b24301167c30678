#include "core/analysis/playtest/Explorer.h"

#include "core/analysis/reports/ground/CallChains.h"
#include "core/analysis/reports/ground/Presence.h"
#include "core/analysis/reports/ground/ShutDoors.h"

#include <algorithm>
#include <map>
#include <set>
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
    return player.cell == kNone ? frame.groundFor(frame.typeOf(player).agent, player.position)
                                : NavPoint{player.position, player.cell};
}

Explorer::Explorer(const Territory& territory, const PlaytestOptions& options, const Scorekeeper& scorekeeper)
    : m_territory(territory)
    , m_world(*territory.world)
    , m_ground(territory.ground)
    , m_scorekeeper(scorekeeper)
    , m_attackRange(options.attackRange)
{
    for (const char isCovered : territory.isCovered)
        m_seen.push_back(isCovered ? Ground::Explored : Ground::Unseen);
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
        const bool clearsTheWay =
            event.kind == EventKind::Damaged && m_territory.isBot(event.by) && m_territory.barsTheWay[event.who];
        if (isNews || clearsTheWay || event.kind == EventKind::Respawned || event.kind == EventKind::WaveStarted)
            m_lastProgress = frame.now();
    }
}

void Explorer::lookAround(const Frame& frame, const Body& bot)
{
    const NavPoint footing = footingOf(frame, bot);
    const int here = m_ground.sampleAt(footing);
    m_hasLeft = std::ranges::any_of(m_territory.exits,
                                    [&](NavPoint exit) { return glm::distance(exit.position, bot.position) < 1; });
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
    const Terrain terrain = terrainFrom(frame, bot, footingOf(frame, bot).cell);
    const NavPoint spot = findStrikeGround(frame, bot, target, m_attackRange * 0.95f, terrain);
    return spot ? std::optional(Errand{Errand::Aim::Kill, spot, target.entity}) : std::nullopt;
}

std::optional<Errand> Explorer::errandToSetOff(const Frame& frame, const Body& bot, EntityId entity,
                                               Urgency urgency) const
{
    const Placed& placed = m_world.entities[entity];
    const NavView& nav = frame.navOf(bot);
    const Terrain terrain = terrainFrom(frame, bot, footingOf(frame, bot).cell);
    NavPoint spot =
        placed.kind == Kind::Checkpoint ? nav.nearest(placed.position) : m_territory.progression.prospects[entity].spot;
    if (placed.kind == Kind::Switch)
        spot = findUseGround(frame, bot, entity, terrain);
    // The survey's spot may be on the far side of a door that is still shut.
    else if (urgency != Urgency::NewThings && !(spot && terrain.accepts(spot.cell))) {
        spot = placed.kind == Kind::Placer ? findTriggerGround(frame, bot, entity, terrain)
                                           : findGroundIn(frame, bot, placed.volume, terrain);
    }
    return spot ? std::optional(Errand{Errand::Aim::SetOff, spot, entity}) : std::nullopt;
}

std::optional<Errand> Explorer::errandFor(const Frame& frame, const Body& bot, EntityId entity, Urgency urgency) const
{
    const Placed& placed = m_world.entities[entity];
    const Note& note = m_notes[entity];
    const EntityState& state = frame.state.entities[entity];
    if (!state.enabled || note.attempts >= kMostAttempts || frame.state.keyMissingFor(m_world, entity) != kNone)
        return {};
    if (makesForAnExit() && (!m_territory.bearsOnAWay[entity] || placed.kind == Kind::Checkpoint))
        return {};
    const bool bars = m_territory.barsTheWay[entity] != 0;
    const Body* body = frame.state.bodyOf(entity);
    const auto isWanted = [&](bool isNew) { return urgency == Urgency::NewThings ? isNew : leadsOn(frame, entity); };

    bool goes = false;
    if (placed.kind == Kind::Placer && body) {
        // A wave that is under way is fought out, whether or not it has been before.
        goes = m_world.areHostile(bot.faction, body->faction) && isWanted(!note.isDone || (bars && state.called))
            && (bars || m_territory.unseen == nullptr);
    } else if (placed.kind == Kind::Destructible && body) {
        const bool mayBeInTheWay = urgency == Urgency::LastResort && frame.state.obstacles[placed.obstacle].cutsNav;
        goes = frame.passes(placed.damagedBy, bot) && (mayBeInTheWay || isWanted(bars && !note.isDone));
    } else if (placed.kind == Kind::Placer && state.status == Status::Idle) {
        goes = isSetOffByPlayer(m_world.fields<Placer>(entity))
            && (!m_scorekeeper.hasMet(entity) || isWanted(bars && !note.isDone));
    } else if (placed.kind == Kind::TriggerActor && state.status == Status::Armed) {
        goes = placed.volume != kNone && frame.passes(placed.filter, bot) && (!note.isDone || isWanted(false));
    } else if (placed.kind == Kind::Switch && state.status == Status::Armed) {
        goes = !note.isDone || isWanted(false);
    } else if (placed.kind == Kind::Checkpoint) {
        goes = urgency == Urgency::NewThings && !note.isDone;
    }
    if (!goes)
        return {};
    return body ? errandToKill(frame, bot, *body) : errandToSetOff(frame, bot, entity, urgency);
}

/// Whether its wiring ends in anything that the run has not had yet, or in a way that is now closed.
bool Explorer::leadsOn(const Frame& frame, EntityId entity) const
{
    Array<EntityId> reached{entity};
    for (int i = 0; i < reached.count(); ++i) {
        for (const EntityId next : m_territory.affects[reached[i]]) {
            const EntityState& state = frame.state.entities[next];
            const Kind kind = m_world.entities[next].kind;
            const bool fires = has(kind, Trait::Fires);
            const bool isSpent = state.status == Status::Done || (kind == Kind::Placer && state.status != Status::Idle);
            if (isSpent || std::ranges::count(reached, next) > 0)
                continue;
            const bool isClosed = !state.enabled || state.status == Status::Shut
                || (kind == Kind::Destructible && state.status == Status::Alive);
            if (isClosed || (fires && !m_notes[next].isDone) || (kind == Kind::Placer && !m_scorekeeper.hasMet(next)))
                return true;
            reached.push_back(next);
        }
    }
    return false;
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
    for (const EntityId entity : m_world.entities.ids()) {
        if (const auto errand = errandFor(frame, bot, entity, urgency); errand && mayGoTo(errand->spot.cell))
            errands.emplace(m_ground.sampleAt(errand->spot), *errand);
    }
    const auto isWorthALook = [&](int sample) {
        return urgency == Urgency::NewThings && !makesForAnExit() && m_seen[sample] == Ground::Unseen
            && mayGoTo(m_ground[sample].spot.cell);
    };
    bool isAnyUnseen = false;
    for (int sample = 0; sample < m_ground.count() && !isAnyUnseen; ++sample)
        isAnyUnseen = isWorthALook(sample);
    if (errands.empty() && !isAnyUnseen)
        return {};

    // What lies back towards the start seems nearer, or it would be left for a long walk at the end. Each choice also
    // seems up to twice as far as it is, so that seeds take different ways.
    constexpr float kTidiness = 0.7f;
    const int here = m_ground.sampleAt(footing);
    std::optional<Errand> best;
    float least = kInfinity;
    m_ground.walkOutward(here, [&](int sample, float metres) {
        const auto offer = [&](const Errand& errand) {
            const float deeper = std::max(-metres, m_territory.depths[sample] - m_territory.depths[here]);
            if (const float cost = (metres + kTidiness * deeper) * random.between(1, 2); cost < least) {
                least = cost;
                best = errand;
            }
        };
        for (auto [errand, end] = errands.equal_range(sample); errand != end; ++errand)
            offer(errand->second);
        if (isWorthALook(sample))
            offer({Errand::Aim::Explore, m_ground[sample].spot, kNone, sample});
        return metres * (1 - kTidiness) < least;
    });
    return best || errands.empty() ? best : errands.begin()->second;
}

/// One that has to die, is fighting the bot, and comes within reach at some of its markup.
const Body* Explorer::bossAtHand(const Frame& frame) const
{
    constexpr int kLongestStandOff = 150 * kFramesPerSecond;
    if (frame.now() - m_lastProgress > kLongestStandOff)
        return nullptr;
    for (const BodyId index : frame.state.enemies) {
        const Body& enemy = frame.state.bodies[index];
        if (m_territory.isBot(enemy.target) && frame.markupSetOf(enemy.entity) != kNone
            && m_territory.barsTheWay[enemy.entity] && m_territory.progression.prospects[enemy.entity].strikeSpot
            && !m_notes[enemy.entity].isDone)
            return &enemy;
    }
    return nullptr;
}

/// To new ground beyond a door that a call is on its way to shut.
std::optional<Errand> Explorer::dashThroughClosingDoor(const Frame& frame, const Body& bot) const
{
    constexpr float kWellBeyond = 3; // metres
    const NavView& nav = frame.navOf(bot);
    std::optional<Errand> dash;
    for (const PendingCall& call : frame.state.pendingCalls) {
        if (dash || call.sort != PendingCall::Sort::Call || m_world.wiring[call.cause.edge].effect != Effect::Shut)
            continue;
        const int door = m_ground.sampleAt(nav.nearest(m_world.entities[m_world.wiring[call.cause.edge].to].position));
        m_ground.walkOutward(door, [&](int sample, float metres) {
            const NavPoint spot = m_ground[sample].spot;
            // The way from the start to it leads through the door.
            const bool isBeyond =
                m_territory.depths[sample] - m_territory.depths[door] > std::max(kWellBeyond, metres / 2);
            if (m_seen[sample] == Ground::Unseen && isBeyond && nav.connects(footingOf(frame, bot).cell, spot.cell))
                dash = Errand{Errand::Aim::Explore, spot, kNone, sample};
            return !dash;
        });
    }
    return dash;
}

std::optional<Errand> Explorer::choose(const Frame& frame, const Body& bot, Random& random) const
{
    if (!footingOf(frame, bot))
        return {};
    for (const NavPoint exit : m_territory.exits) {
        if (frame.navOf(bot).connects(footingOf(frame, bot).cell, exit.cell))
            return Errand{Errand::Aim::Leave, exit};
    }
    if (const auto dash = dashThroughClosingDoor(frame, bot))
        return dash;
    if (const Body* boss = bossAtHand(frame))
        return errandToKill(frame, bot, *boss);
    const bool isGroundLeft = std::ranges::count(m_seen, Ground::Unseen) > 0;
    for (const bool mayDrop : {false, true}) {
        for (const Urgency urgency : {Urgency::NewThings, Urgency::WayOn, Urgency::LastResort}) {
            if (urgency == Urgency::LastResort && !isGroundLeft)
                continue;
            if (const auto errand = nearestErrand(frame, bot, urgency, mayDrop, random))
                return errand;
        }
    }
    return {};
}

std::optional<Errand> Explorer::followUp(const Frame& frame, const Body& bot, const Errand& errand) const
{
    if (errand.aim != Errand::Aim::SetOff || m_world.entities[errand.entity].kind != Kind::Placer
        || !m_territory.barsTheWay[errand.entity])
        return {};
    const Status status = frame.state.entities[errand.entity].status;
    if (status == Status::Queued)
        return errand;
    const auto kill = status == Status::Alive ? errandFor(frame, bot, errand.entity, Urgency::NewThings) : std::nullopt;
    return kill && frame.navOf(bot).connects(kill->spot.cell, footingOf(frame, bot).cell) ? kill : std::nullopt;
}

bool Explorer::isStillWorthDoing(const Frame& frame, const Errand& errand) const
{
    if (errand.entity == kNone)
        return true;
    const Status status = frame.state.entities[errand.entity].status;
    if (errand.aim == Errand::Aim::Kill)
        return status == Status::Alive && !isShunned(errand.entity, frame.now());
    return status == (m_world.has(errand.entity, Trait::Fires) ? Status::Armed : Status::Idle);
}

void Explorer::close(const Errand& errand)
{
    if (errand.aim == Errand::Aim::Explore) {
        m_seen[errand.sample] = m_seen[errand.sample] == Ground::Unseen ? Ground::GivenUp : m_seen[errand.sample];
        return;
    }
    if (errand.aim == Errand::Aim::Leave)
        return;
    Note& note = m_notes[errand.entity];
    ++note.attempts;
    note.isDone = note.isDone || m_world.entities[errand.entity].kind == Kind::Checkpoint;
}

bool Explorer::isExpectingMore(const Frame& frame) const
{
    const State& state = frame.state;
    const auto isPausing = [&](EntityId actor) { return state.entities[actor].status == Status::Pausing; };
    const auto hasToDie = [&](BodyId index) {
        const EntityId placer = state.bodies[index].entity;
        return m_territory.barsTheWay[placer] && (!m_notes[placer].isDone || state.entities[placer].called);
    };
    // One that has been sent somewhere may trip something on its way.
    const auto isOnItsWay = [&](BodyId index) { return state.entities[state.bodies[index].entity].order == Order::Go; };
    return std::ranges::any_of(state.enemies, isOnItsWay) || !state.pendingCalls.empty() || !state.spawnQueue.empty()
        || std::ranges::any_of(m_world.actors, isPausing) || std::ranges::any_of(state.enemies, hasToDie);
}

Explorer::Stroll Explorer::strollFrom(const Frame& frame, const Body& bot, Random& random) const
{
    const NavView& nav = frame.navOf(bot);
    const NavPoint footing = footingOf(frame, bot);
    Array<Vec3> spots{footing.position};
    m_ground.walkOutward(m_ground.sampleAt(footing), [&](int sample, float metres) {
        if (nav.regionOf(m_ground[sample].spot.cell) == nav.regionOf(footing.cell))
            spots.push_back(m_ground.positionOf(sample));
        return metres < 2 * kLookingWalk;
    });
    Stroll stroll{spots[random.below(spots.count())]};
    const Body* boss = bossAtHand(frame);
    if (!boss)
        return stroll;

    // It baits the boss by standing where markup that it can reach scores well, and facing that.
    constexpr int kSpotsWeighed = 12;
    const MarkupSet& set = m_world.fields<MarkupSet>(frame.markupSetOf(boss->entity));
    const Vec3 bait = m_territory.progression.prospects[boss->entity].strikeSpot.position;
    const auto misfit = [&](Vec3 spot) { return std::abs(glm::distance(spot, bait) - set.optimalDistance); };
    for (int i = 0; i < kSpotsWeighed; ++i)
        stroll.to = std::ranges::min(stroll.to, spots[random.below(spots.count())], {}, misfit);
    stroll.yaw = yawOf(directionOr(flat(bait - stroll.to), bot.facing));
    return stroll;
}

bool Explorer::hasOnlyLeftCornersBehind(const Frame& frame) const
{
    const NavView& nav = frame.nav(m_world.types[m_world.entities[m_territory.players.front()].type].agent);
    std::set<int> entered;
    std::set<int> missed;
    for (int sample = 0; sample < m_ground.count(); ++sample) {
        if (const int cell = m_ground[sample].spot.cell; nav.isOpen(cell) && !m_territory.isCovered[sample])
            (hasExplored(sample) ? entered : missed).insert(nav.regionOf(cell));
    }
    const auto isVisited = [&](EntityId exit) {
        const int sample = m_ground.sampleAt(nav.nearest(m_world.entities[exit].position));
        return sample != kNone && hasExplored(sample);
    };
    return std::ranges::any_of(placesTagged(m_world, m_territory.progression, kExitTag), isVisited)
        && std::ranges::includes(entered, missed);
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

Array<std::string> Explorer::doorsInTheWay(const Frame& frame) const
{
    const Body* bot = frame.state.bodyOf(m_territory.players.front());
    const NavPoint footing = bot ? footingOf(frame, *bot) : NavPoint();
    if (!footing)
        return {};
    Array<int> unexplored;
    for (int sample = 0; sample < m_ground.count(); ++sample) {
        if (!hasExplored(sample))
            unexplored.push_back(m_ground[sample].spot.cell);
    }
    Array<std::string> names;
    for (const EntityId door : findDoorsInTheWay(m_world, frame.navOf(*bot), footing.cell, unexplored))
        names.push_back(m_world.nameOf(door));
    return names;
}

} // namespace garrison
