#include "core/analysis/proofs/Performer.h"

#include "core/ai/Questions.h"
#include "core/analysis/reports/Report.h"
#include "core/analysis/reports/ground/StandIn.h"

namespace garrison {

namespace {

/// In which the calls of a deed have all been made.
constexpr int kFramesToSettle = 4;
constexpr int kLongestWait = 10 * 60 * kFramesPerSecond;

int framesLeftOf(const Standing& standing)
{
    int frames = standing.pauseLeft;
    for (const Timer& timer : standing.timers)
        frames = std::max(frames, timer.frames);
    return frames;
}

bool isOneWay(const Zones& zones, const Act& act)
{
    return act.way != kNone && zones.ways()[act.way].linkWay != kNone
        && std::ranges::none_of(zones[act.to].ways, [&](int back) { return zones.ways()[back].to == act.from; });
}

} // namespace

Performer::Performer(Rulebook& rules, Performance& performance, bool fightsBack)
    : m_rules(rules)
    , m_book(rules.playbook)
    , m_world(*m_book.world)
    , m_performance(performance)
    , m_fightsBack(fightsBack)
{
    if (fightsBack)
        performance.onFrame = [this](std::span<const Event> events) { fightBack(events); };
}

Performer::~Performer()
{
    if (m_fightsBack)
        m_performance.onFrame = {};
}

void Performer::fightBack(std::span<const Event> events)
{
    for (const Event& event : events) {
        const bool isEnemys = m_world.entities[event.who].kind == Kind::Placer;
        if (event.kind == EventKind::Ability && isEnemys && event.target == m_book.player
            && (!m_book.bearing.matters[event.who] || m_doomed.contains(event.who)))
            m_performance.give(
                {.kind = StepKind::Kill, .who = m_world.nameOf(event.who), .by = m_world.nameOf(m_book.player)});
    }
}

int Performer::zoneNow() const
{
    return m_book.zones.zoneAt(m_performance.player().position);
}

bool Performer::journey(Journey journey, const std::function<bool()>& isDone)
{
    journey.harmless = std::exchange(m_harmless, {});
    if (!sneak)
        return travel(
            m_book.zones, m_performance, journey, isDone ? isDone : [] { return false; });
    const Array<Vec3> direct = findWaypoints(m_book.zones, m_performance, journey);
    const Vec3 end = direct.empty() ? journey.spot.value_or(m_book.zones[journey.zone].middle) : direct.back();
    // Its waits and crouches are lines of their own, which come before the deed's.
    std::string deed = m_performance.unsay();
    const bool isThere = sneak(end);
    if (isThere)
        m_performance.sayOnArrival(std::move(deed));
    return isThere;
}

std::string Performer::deedInWords(const Act& act, const Standing& subjectAfter) const
{
    const Zones& zones = m_book.zones;
    const EntityId subject = act.deed.subject;
    if (act.deed.kind == Deed::Kind::Use)
        return "Use " + m_world.nameOf(subject);
    if (act.deed.kind == Deed::Kind::Summon)
        return fmt::format("Go where {} spawns", m_world.nameOf(subject));
    if (act.deed.kind == Deed::Kind::Strike) {
        const char* verb = m_world.entities[subject].kind == Kind::Destructible ? "Break" : "Kill";
        return fmt::format("{} {}", subjectAfter.status == Status::Alive ? "Wound" : verb, m_world.nameOf(subject));
    }
    if (isOneWay(zones, act)) {
        const NavGraph::AttachedLink& link = zones.graph().links[zones.ways()[act.way].linkWay / 2];
        return link.leap ? fmt::format("Take the {} at {}", nameOf(link.leap->kind),
                                       placeInWords(m_world.level->toWorld(link.from.position)))
                         : "Take " + m_world.nameOf(act.link);
    }
    Array<std::string> entered;
    bool isCheckpoint = true;
    for (const EntityId sensor : zones[act.to].sensors) {
        if (std::ranges::binary_search(zones[act.from].sensors, sensor))
            continue;
        entered.push_back(m_world.nameOf(sensor));
        isCheckpoint = isCheckpoint && m_world.entities[sensor].kind == Kind::Checkpoint;
    }
    if (entered.empty())
        return "Walk on to " + placeInWords(m_world.level->toWorld(zones[act.to].middle));
    return (isCheckpoint ? "Reach the checkpoint " : "Walk into ") + listInWords(entered);
}

bool Performer::enter(const Act& act)
{
    // A door that it sets off must not make it begin again.
    bool hasLeft = zoneNow() != act.to;
    int navVersion = m_performance.state().navVersion;
    const auto hasSetItOff = [&] {
        const bool isIn = zoneNow() == act.to && !m_performance.frame().isCrossing(m_performance.player());
        hasLeft = hasLeft || !isIn;
        navVersion = isIn ? navVersion : m_performance.state().navVersion;
        return hasLeft && isIn && navVersion != m_performance.state().navVersion;
    };
    if (!journey({.zone = act.to, .enteredFrom = act.from}, hasSetItOff))
        return false;
    while (m_performance.isWalking() && zoneNow() == act.to && m_performance.run()) { }
    return true;
}

bool Performer::use(const Act& act)
{
    const auto isAtHand = [&] {
        // Arm's length looks better than the very edge of its radius.
        constexpr float kNear = 1.2f; // metres
        const Body& player = m_performance.player();
        return glm::distance(player.position, act.deed.spot) < kNear && zoneNow() == act.to
            && checkUse(m_performance.frame(), player, player.position, act.deed.subject).isInReach();
    };
    if (!journey({.zone = act.to, .spot = act.deed.spot}, isAtHand))
        return false;
    m_performance.give({.kind = StepKind::Steer});
    m_performance.give({.kind = StepKind::Use, .target = m_world.nameOf(act.deed.subject)});
    return true;
}

bool Performer::summon(const Act& act)
{
    const auto isOut = [&] { return m_performance.state().bodyOf(act.deed.subject) != nullptr; };
    if (!isOut() && !journey({.zone = act.to, .spot = act.deed.spot}, [&] { return isOut() && zoneNow() == act.to; }))
        return false;
    m_performance.run(isOut() ? 0 : kFramesToSettle);
    while (m_performance.state().entities[act.deed.subject].status == Status::Queued && m_performance.run()) { }
    return true;
}

void Performer::hit(const Body& target, const Standing& after)
{
    const auto calls = m_world.wiring.from(target.entity, Moment::Hurt);
    const float most = m_performance.frame().typeOf(target).health;
    float loss = target.health;
    if (after.status == Status::Alive && after.wounds > 0)
        loss -= most * calls[static_cast<std::size_t>(after.wounds) - 1].percent / 100;
    else if (after.status == Status::Alive)
        loss = 0;
    const float amount = std::max(loss * (100 + target.armor) / 100, most / 1000);
    m_performance.give({.kind = StepKind::Steer});
    m_performance.give({.kind = StepKind::Attack,
                        .amount = std::ceil(amount * 100.0 + 0.5) / 100,
                        .range = m_book.range,
                        .target = m_world.nameOf(target.entity)});
}

/// The enemy may have left its post, so the player goes for it, but never out of the zone.
bool Performer::strike(const Act& act, const Standing& after)
{
    constexpr int kLongestFight = 180 * kFramesPerSecond;
    const EntityId entity = act.deed.subject;
    int lastHitAt = kLastFrame;
    const auto isStruck = [&] {
        const Standing now = m_rules.standingOf(m_performance.state(), entity);
        // Its death may call it straight back.
        return now.status == Status::Dead || m_performance.state().entities[entity].changedAt >= lastHitAt
            || (after.status == Status::Alive && now.wounds >= after.wounds && now.isAlerted >= after.isAlerted);
    };
    const auto isInReach = [&] {
        const Body* target = m_performance.state().bodyOf(entity);
        return target && playerCanHit(m_performance.frame(), m_performance.player(), *target, m_book.range)
            && zoneNow() == act.to;
    };
    const Terrain terrain{m_book.zones.graph(), [&](int cell) { return m_book.zones.zoneOf(cell) == act.to; }};
    if ((sneak || zoneNow() != act.to) && !journey(sneak ? Journey{act.to, act.deed.spot} : Journey{act.to}))
        return false;
    for (const int end = m_performance.state().frame + kLongestFight;
         !isStruck() && m_performance.state().frame < end;) {
        const Body* target = m_performance.state().bodyOf(entity);
        if (isInReach()) {
            hit(*target, after);
            lastHitAt = m_performance.state().frame + 1;
        } else {
            const NavPoint spot = target
                ? findStrikeGround(m_performance.frame(), m_performance.player(), *target, 0.9f * m_book.range, terrain)
                : NavPoint();
            const int rethinksAt = m_performance.state().frame + kFramesPerSecond;
            const Vec3 goal = spot ? spot.position : act.deed.spot;
            if (glm::distance(goal, m_performance.player().position) > 0.05f)
                travel(m_book.zones, m_performance, {act.to, goal},
                       [&] { return isStruck() || isInReach() || m_performance.state().frame >= rethinksAt; });
        }
        if (!m_performance.run(isInReach() ? 1 : kFramesToSettle))
            return false;
    }
    return isStruck() || m_performance.fail(m_world.nameOf(entity) + " never came within reach");
}

bool Performer::perform(const Act& act, const Standing& subjectAfter)
{
    m_performance.say(deedInWords(act, subjectAfter));
    const bool isDone = act.deed.kind == Deed::Kind::Use ? use(act)
        : act.deed.kind == Deed::Kind::Summon            ? summon(act)
        : act.deed.kind == Deed::Kind::Strike            ? strike(act, subjectAfter)
                                                         : enter(act);
    return isDone && m_performance.run(kFramesToSettle);
}

/// Time has passed on the way, so what the plan waits for may have come already.
bool Performer::wait(const Plan::Entry& entry)
{
    const auto isBehind = [&](EntityId sender) {
        return framesLeftOf(m_rules.standingOf(m_performance.state(), sender))
            > framesLeftOf(m_rules.standingIn(entry.after, sender));
    };
    const auto isDue = [&] { return std::ranges::any_of(entry.act->scope.changeable, isBehind); };
    if (zoneNow() != entry.act->to) {
        m_performance.say("Walk on to " + placeInWords(m_world.level->toWorld(m_book.zones[entry.act->to].middle)));
        journey({entry.act->to, m_book.zones[entry.act->to].middle});
    }
    if (isDue())
        m_performance.say("Wait");
    for (int left = kLongestWait; left > 0 && isDue() && m_performance.run(); --left) { }
    return m_performance.run(kFramesToSettle);
}

bool Performer::dieAndRespawn(const Act& arrival, int zone)
{
    m_performance.say("Die");
    if (zoneNow() != zone && !journey({zone}))
        return false;
    m_harmless.clear();
    m_performance.run(kFramesPerSecond / 2);
    m_performance.give({.kind = StepKind::Kill});
    m_performance.run(kFramesPerSecond / 2);
    m_performance.say("Respawn at " + (arrival.deed.by == kNone ? "the start" : m_world.nameOf(arrival.deed.by)));
    m_performance.give({.kind = StepKind::Respawn});
    return m_performance.run(kFramesToSettle);
}

bool Performer::carryOut(const Plan& plan)
{
    const Array<Plan::Entry>& entries = plan.entries;
    const auto subjectAfter = [&](int index) {
        const EntityId subject = entries[index].act->deed.subject;
        if (subject == kNone)
            return Standing();
        const Standing before = m_rules.standingIn(index > 0 ? entries[index - 1].after : plan.first, subject);
        const Standing after = m_rules.standingIn(entries[index].after, subject);
        const bool isWounded = after.wounds > before.wounds || after.isAlerted > before.isAlerted;
        return isWounded ? after : Standing{.status = Status::Dead};
    };
    // Who is under a door as it shuts is put out on either side, so the player goes on first.
    const auto isUnderADoor = [&](int index) {
        return !m_book.zones[entries[index].act->to].obstacles.empty() && index + 1 < entries.count();
    };
    for (int i = plan.firstZone == kNone ? 1 : 0; i < entries.count() && m_performance.mishap().empty(); ++i) {
        const Act& act = *entries[i].act;
        m_doomed.clear();
        for (int next = i; next < entries.count() && entries[next].act->deed.kind == Deed::Kind::Strike; ++next) {
            if (subjectAfter(next).status == Status::Dead && zoneNow() == act.to)
                m_doomed.insert(entries[next].act->deed.subject);
        }
        if (act.deed.kind == Deed::Kind::Wait && isUnderADoor(i))
            continue;
        if (act.from == kNone)
            dieAndRespawn(act, entries[i - 1].act->to);
        else if (act.deed.kind == Deed::Kind::Wait)
            wait(entries[i]);
        else if (entries[i].changesAnything || isOneWay(m_book.zones, act))
            perform(act, subjectAfter(i));
        else
            m_harmless.emplace(act.from, act.to);
    }
    return m_performance.mishap().empty();
}

bool Performer::enterZone(int zone, std::string deed)
{
    if (zoneNow() == zone)
        return true;
    m_performance.say(std::move(deed));
    return journey({zone});
}

bool Performer::goTo(EntityId place)
{
    const NavPoint ground = m_book.groundAt(place);
    // Coming near a checkpoint has had its line.
    if (m_performance.state().entities[m_book.player].checkpoint != place)
        m_performance.say(place == m_book.player ? "Walk back to the start"
                                                 : (sneak ? "Reach " : "Walk to ") + m_world.nameOf(place));
    return journey({m_book.zones.zoneOf(ground.cell), ground.position}) && m_performance.run(kFramesToSettle);
}

bool Performer::linger()
{
    constexpr int kLongestLinger = 30 * kFramesPerSecond;
    const auto matters = [&](const PendingCall& call) { return m_book.bearing.matters[call.from] != 0; };
    for (int left = kLongestLinger; left > 0 && std::ranges::any_of(m_performance.state().pendingCalls, matters);
         --left)
        m_performance.run();
    return m_performance.run(kFramesPerSecond / 2);
}

Result<Performance::Replay> prove(Rulebook& rules, const Plan& plan, const Progress& progress,
                                  const std::function<bool(Performer&)>& finish,
                                  const std::function<bool(const Performance::Replay&)>& holds)
{
    std::string why;
    for (const bool fightsBack : {false, true}) {
        Performance performance(rules.playbook.world, rules.playbook.player, progress);
        Performer performer(rules, performance, fightsBack);
        if (!performer.carryOut(plan) || !finish(performer)) {
            why = performance.mishap();
            continue;
        }
        if (Performance::Replay replay = performance.replay(); holds(replay))
            return replay;
        why = "the enemies made it end otherwise";
    }
    return fail("{}", why);
}

} // namespace garrison
