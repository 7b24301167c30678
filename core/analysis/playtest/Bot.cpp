#include "core/analysis/playtest/Bot.h"

#include "core/ai/Questions.h"

#include <algorithm>
#include <utility>

namespace garrison {

namespace {

constexpr int kFramesBetweenDecisions = 6;
/// Each death in an encounter adds this share to the bot's hits there, as a player learns a fight.
constexpr float kLearningRate = 0.5f;

} // namespace

Bot::Bot(const Territory& territory, const PlaytestOptions& options, EntityId player, std::uint64_t seed,
         Explorer& explorer, const Scorekeeper& scorekeeper)
    : m_territory(territory)
    , m_world(*territory.world)
    , m_options(options)
    , m_explorer(explorer)
    , m_scorekeeper(scorekeeper)
    , m_player(player)
    , m_kit(m_world, m_player, options.skill, seed)
    , m_prowl(territory)
    , m_random(~seed) // Not the simulation's own sequence.
    , m_framesBetweenHits(kFramesBetweenDecisions * (4 + m_random.below(3)))
    , m_answeringRange(m_random.between(8, 20))
{
    m_duels.fill(m_world.entities.count());
}

Step Bot::stepOf(StepKind kind) const
{
    return signedStep({.kind = kind});
}

Step Bot::signedStep(Step step) const
{
    step.frame = m_now;
    step.who = m_world.nameOf(m_player);
    return step;
}

void Bot::act(const Frame& frame, std::span<const Event> events, const Bot* leader, bool waits,
              std::vector<Step>& steps)
{
    m_now = frame.now() + 1;
    for (const Event& event : events) {
        if (event.kind == EventKind::Spawned || event.kind == EventKind::Raised)
            m_duels[event.who] = {};
    }
    const Body* bot = frame.state.bodyOf(m_player);
    m_isDone = m_isDone && bot;
    if (!bot) {
        m_errand.reset();
        m_walkingTo.reset();
        m_idleSince = kNever;
        return m_prowl.stop();
    }
    const std::size_t first = steps.size();
    const int deaths = m_victim == kNone ? 0 : m_scorekeeper.deathsAgainst(m_victim);
    std::optional<Step> step = m_kit.react(frame, *bot, deaths);
    // From here it has to be told to stop, or to walk on.
    if (step && step->kind == StepKind::Steer)
        m_walkingTo = Vec3(kInfinity);
    if (!step && !m_kit.isSteppingAside(frame) && frame.now() % kFramesBetweenDecisions == 0)
        step = decide(frame, *bot, leader, waits);
    if (step)
        steps.push_back(*step);

    if (!m_errand || !sneaks(frame))
        m_prowl.stop();
    if (m_prowl.isOn()) {
        m_prowl.advance(frame, *bot, steps);
        m_lastMovedAt = m_now;
        m_walkingTo = Vec3(kInfinity);
    } else if (const Body* led = leader ? frame.state.bodyOf(leader->m_player) : nullptr;
               bot->crouching != (led && led->crouching)) {
        steps.push_back({.kind = StepKind::Crouch, .on = !bot->crouching});
    }
    for (Step& added : std::span(steps).subspan(first))
        added = signedStep(std::move(added));
}

/// Until it is noticed.
bool Bot::sneaks(const Frame& frame) const
{
    const auto isAfterABot = [&](BodyId id) { return m_territory.isBot(frame.state.bodies[id].target); };
    return m_options.style == PlayStyle::Sneak && std::ranges::none_of(frame.state.enemies, isAfterABot);
}

/// It goes where the leader is going once it has caught up, so that no door shuts between them.
std::optional<Step> Bot::follow(const Frame& frame, const Body& bot, const Bot& leader)
{
    if (const Body* quarry = leader.quarryOf(frame); quarry && !m_errand && !sneaks(frame))
        takeErrand(frame, bot, m_explorer.errandToKill(frame, bot, *quarry));
    if (m_errand)
        return walkTo(m_errand->spot.position);
    const Body& led = *frame.state.bodyOf(leader.m_player);
    const Course& course = frame.state.mindOf(led).course;
    const float gap = glm::distance(bot.position, led.position);
    if (gap < 1.5f)
        return course.active ? walkTo(course.goal) : standStill();
    return walkTo(frame.groundOf(led).position);
}

std::optional<Step> Bot::decide(const Frame& frame, const Body& bot, const Bot* leader, bool waits)
{
    if (!leader)
        m_explorer.lookAround(frame, bot);
    m_isDone = !footingOf(frame, bot) || m_explorer.hasLeft();
    if (frame.state.mindOf(bot).course.onLink || m_isDone)
        return {};
    if (const std::optional<Step> heal = m_kit.heal(frame, bot))
        return signedStep(*heal);
    if (const Body* victim = findVictim(frame, bot)) {
        m_prowl.stop();
        return fight(frame, bot, *victim);
    }
    // Standing for an ability is no sign of being stuck.
    m_lastMovedAt = bot.ability == kNone ? m_lastMovedAt : m_now;
    if (std::optional<Step> use = useSwitch(frame, bot))
        return use;
    reviewErrand(frame, bot);
    answerAttackers(frame, bot);
    if (isQuarryComingByLink(frame))
        return standStill();
    if (leader) {
        m_errand = quarryOf(frame) ? m_errand : std::nullopt;
        return follow(frame, bot, *leader);
    }
    if (waits && !quarryOf(frame)) {
        m_prowl.stop();
        return standStill();
    }
    if (!m_errand && m_now >= m_nextChoiceAt) {
        takeErrand(frame, bot, m_explorer.choose(frame, bot, m_random));
        m_nextChoiceAt = m_errand ? m_now : m_now + kFramesPerSecond / 2;
    }
    if (m_errand && sneaks(frame) && m_prowl.headFor(frame, bot, m_errand->spot.position))
        return {};
    return m_errand ? walkTo(m_errand->spot.position) : wait(frame, bot);
}

/// The one that it has been hitting, else the weakest hostile in reach, else what it came for, else the nearest that is
/// after it, if it can hit or shoot that.
const Body* Bot::findVictim(const Frame& frame, const Body& bot) const
{
    const Body* quarry = quarryOf(frame);
    const auto isWanted = [&](const Body& target) {
        return !m_explorer.isShunned(target.entity, frame.now())
            && (m_options.style == PlayStyle::Fight || &target == quarry || m_territory.isBot(target.target));
    };
    const auto isFairGame = [&](const Body& target) {
        return isWanted(target) && playerCanHit(frame, bot, target, m_options.attackRange);
    };
    const auto isInShot = [&](const Body& target) {
        return m_kit.canHurt() && isWanted(target) && m_kit.canShoot(frame, bot, target);
    };
    if (const Body* last = frame.state.bodyOf(m_victim); last && isFairGame(*last))
        return last;
    const Body* weakest = nullptr;
    const Body* nearest = nullptr;
    for (const BodyId index : frame.state.enemies) {
        const Body& enemy = frame.state.bodies[index];
        if ((!weakest || enemy.health < weakest->health) && isFairGame(enemy))
            weakest = &enemy;
        if (m_territory.isBot(enemy.target)
            && (!nearest
                || lengthSquared(enemy.position - bot.position) < lengthSquared(nearest->position - bot.position))
            && isInShot(enemy))
            nearest = &enemy;
    }
    if (weakest)
        return weakest;
    return quarry && (isInShot(*quarry) || isFairGame(*quarry)) ? quarry : nearest;
}

std::optional<Step> Bot::fight(const Frame& frame, const Body& bot, const Body& victim)
{
    constexpr int kMostHitsInVain = 12;
    constexpr int kMostHits = 600;
    constexpr int kSulk = 20 * kFramesPerSecond;

    m_victim = victim.entity;
    m_deadline += kFramesBetweenDecisions;
    m_lastMovedAt = m_now;
    m_idleSince = kNever;
    const std::optional<Step> ability = m_kit.canHurt() ? m_kit.attack(frame, bot, victim) : std::nullopt;
    if (m_kit.canHurt() ? !ability : m_now < m_nextHitAt)
        return standStill();
    // One that is healed as fast as it is hit is left until its healer is dead, and one that cannot die for good.
    Duel& duel = m_duels[victim.entity];
    duel.hitsInVain = victim.health < duel.lowestHealth ? 0 : duel.hitsInVain + 1;
    duel.lowestHealth = std::min(duel.lowestHealth, victim.health);
    if (++duel.hits >= kMostHits) {
        m_explorer.shun(victim.entity, kMostFrames);
    } else if (duel.hitsInVain == kMostHitsInVain) {
        m_explorer.shun(victim.entity, frame.now() + kSulk);
        duel.lowestHealth = kInfinity;
    }

    m_nextHitAt = m_now + m_framesBetweenHits;
    if (ability)
        return signedStep(*ability);
    Step attack = stepOf(StepKind::Attack);
    attack.target = m_world.nameOf(victim.entity);
    attack.amount =
        m_options.damage * (1 + kLearningRate * static_cast<float>(m_scorekeeper.deathsAgainst(victim.entity)));
    attack.range = m_options.attackRange;
    return attack;
}

/// Ends an errand to a switch, as soon as that is in reach.
std::optional<Step> Bot::useSwitch(const Frame& frame, const Body& bot)
{
    const EntityId lever = m_errand ? m_errand->entity : kNone;
    if (lever == kNone || m_world.entities[lever].kind != Kind::Switch
        || !checkUse(frame, bot, bot.position, lever).isInReach())
        return {};
    m_explorer.close(*std::exchange(m_errand, std::nullopt));
    Step use = stepOf(StepKind::Use);
    use.target = m_world.nameOf(lever);
    return use;
}

/// Turns on the nearest enemy that is after it, unless that takes a drop.
void Bot::answerAttackers(const Frame& frame, const Body& bot)
{
    if (m_errand && m_errand->aim == Errand::Aim::Kill)
        return;
    std::optional<Errand> best;
    float least = m_answeringRange;
    for (const BodyId index : frame.state.enemies) {
        const Body& enemy = frame.state.bodies[index];
        const float distance = glm::distance(enemy.position, bot.position);
        if (!m_territory.isBot(enemy.target) || distance >= least || frame.placerOf(enemy).mode == Mode::Debug)
            continue;
        const auto errand = m_explorer.errandToKill(frame, bot, enemy);
        if (errand && frame.navOf(bot).connects(errand->spot.cell, footingOf(frame, bot).cell)) {
            least = distance;
            best = errand;
        }
    }
    if (best)
        takeErrand(frame, bot, best);
}

void Bot::takeErrand(const Frame& frame, const Body& bot, const std::optional<Errand>& errand)
{
    m_errand = errand;
    if (!errand)
        return;
    // The way there may be far longer than the straight line.
    constexpr float kSpareSeconds = 120;
    const float seconds = glm::distance(bot.position, errand->spot.position) / std::max(0.1f, frame.typeOf(bot).speed);
    m_deadline = m_now + framesIn(kSpareSeconds + 3 * seconds);
    m_lastMovedAt = m_now;
    m_idleSince = kNever;
}

/// Follows a quarry that moves, and ends an errand that is done or is getting nowhere.
void Bot::reviewErrand(const Frame& frame, const Body& bot)
{
    constexpr int kLongestChase = 240 * kFramesPerSecond;
    constexpr int kMostStillFrames = 3 * kFramesPerSecond;
    if (glm::distance(bot.position, m_lastPlace) > 0.5f) {
        m_lastPlace = bot.position;
        m_lastMovedAt = m_now;
    }
    if (!m_errand)
        return;
    const Errand errand = *m_errand;
    const float distance = glm::distance(bot.position, errand.spot.position);
    // A chase may be taken up and dropped again and again, so it is timed from the last hit or new ground.
    const bool isChaseFutile =
        errand.aim == Errand::Aim::Kill && m_now - std::max(m_nextHitAt, m_explorer.lastProgress()) > kLongestChase;
    const bool isGettingNowhere = isChaseFutile || m_now > m_deadline || m_now - m_lastMovedAt > kMostStillFrames;
    if (errand.aim == Errand::Aim::Kill && isGettingNowhere)
        m_explorer.shun(errand.entity, m_now + 30 * kFramesPerSecond);

    if (const auto next = isGettingNowhere ? std::nullopt : m_explorer.followUp(frame, bot, errand)) {
        if (next->aim != errand.aim)
            takeErrand(frame, bot, next);
        return;
    }

    // Ground that is near and still unexplored is on another storey, or round a wall.
    const bool isNearEnough = errand.aim == Errand::Aim::Explore && m_explorer.hasExplored(errand.sample);
    const bool isThere = errand.aim != Errand::Aim::Kill && distance < (isNearEnough ? 1.5f : 0.05f);
    if (isThere || isGettingNowhere || !m_explorer.isStillWorthDoing(frame, errand)) {
        // A kill is no failed attempt, however often a wave uses the placer.
        if (errand.aim != Errand::Aim::Kill || frame.state.entities[errand.entity].status != Status::Dead)
            m_explorer.close(errand);
        m_errand.reset();
        m_walkingTo.reset();
    } else if (errand.aim == Errand::Aim::Kill) {
        if (!isQuarryComingByLink(frame))
            m_errand = m_explorer.errandToKill(frame, bot, *frame.state.bodyOf(errand.entity));
    } else if (!frame.navOf(bot).connects(footingOf(frame, bot).cell, errand.spot.cell)) {
        m_errand.reset(); // A door has shut. It may open again.
    }
}

/// Strolls about, since a boss picks its markup by where the player is.
std::optional<Step> Bot::wait(const Frame& frame, const Body& bot)
{
    constexpr int kPatience = 180 * kFramesPerSecond;
    constexpr int kLastLook = 2 * kFramesPerSecond;
    m_idleSince = m_idleSince == kNever ? m_now : m_idleSince;
    const int waited = m_now - std::max(m_idleSince, m_explorer.lastProgress());
    const bool isExpecting = m_explorer.isExpectingMore(frame);
    m_isDone = waited >= (isExpecting ? kPatience : kLastLook);
    if (!isExpecting || m_now - m_lastMovedAt < 3 * kFramesPerSecond)
        return {};
    m_lastMovedAt = m_now;
    const Explorer::Stroll stroll = m_explorer.strollFrom(frame, bot, m_random);
    std::optional<Step> walk = walkTo(stroll.to);
    if (walk)
        walk->yaw = stroll.yaw;
    return walk;
}

/// Two who go for each other along a ladder would pass on it for ever.
bool Bot::isQuarryComingByLink(const Frame& frame) const
{
    const Body* quarry = quarryOf(frame);
    return quarry && quarry->role == Role::Enemy && quarry->target == m_player
        && frame.state.mindOf(*quarry).course.onLink;
}

const Body* Bot::quarryOf(const Frame& frame) const
{
    return m_errand && m_errand->aim == Errand::Aim::Kill ? frame.state.bodyOf(m_errand->entity) : nullptr;
}

std::optional<Step> Bot::standStill()
{
    m_lastMovedAt = m_now;
    return std::exchange(m_walkingTo, std::nullopt) ? std::optional(stepOf(StepKind::Steer)) : std::nullopt;
}

std::optional<Step> Bot::walkTo(Vec3 spot)
{
    const bool isOnItsWay = m_walkingTo && glm::distance(*m_walkingTo, spot) < 1;
    if (isOnItsWay && m_now - m_lastMovedAt < kFramesPerSecond / 2)
        return {};
    m_walkingTo = spot;
    Step walk = stepOf(StepKind::Walk);
    walk.to = m_world.level->toWorld(spot);
    return walk;
}

} // namespace garrison
