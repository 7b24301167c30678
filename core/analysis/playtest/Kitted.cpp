#include "core/analysis/playtest/Kitted.h"

#include <algorithm>
#include <cmath>

namespace garrison {

namespace {

/// The bot's next input is for this frame.
int nextFrameOf(const Frame& frame)
{
    return frame.now() + 1;
}

/// Of those that are ready and that `fits`, the one with the largest amount, or null.
template <typename Fits>
const AbilityPlan* strongestReady(const Frame& frame, const Body& bot, Fits fits)
{
    const AbilityPlan* best = nullptr;
    for (const AbilityId id : frame.behaviourOf(bot).abilities) {
        const AbilityPlan& ability = frame.world.abilities[id];
        if ((!best || ability.amount > best->amount) && ability.opens
            && whyNotUsable(frame, bot, id, nextFrameOf(frame)).empty() && fits(ability))
            best = &ability;
    }
    return best;
}

std::optional<Step> stepFor(const AbilityPlan* ability, const std::string& target = {})
{
    return ability ? std::optional(Step{.kind = StepKind::Ability, .target = target, .name = ability->name})
                   : std::nullopt;
}

} // namespace

std::optional<float> reachOfKit(const World& world, EntityId player)
{
    std::optional<float> reach;
    for (const AbilityId id : world.behaviours[world.types[world.entities[player].type].phases.front()].abilities) {
        if (const AbilityPlan& ability = world.abilities[id]; ability.hurts() && ability.range > 0)
            reach = std::min(reach.value_or(kInfinity), ability.range);
    }
    return reach;
}

Kitted::Kitted(const World& world, EntityId player, Skill skill, std::uint64_t seed)
    : m_random(~seed << 1U) // Neither the simulation's sequence nor the bot's.
    , m_canHurt(reachOfKit(world, player).has_value())
    , m_reactionFrames(std::array{27, 15, 7}[static_cast<std::size_t>(skill)] + m_random.below(7))
    , m_fumbles(std::array{0.4f, 0.2f, 0.0f}[static_cast<std::size_t>(skill)] + m_random.between(0, 0.2f))
{
}

std::optional<Kitted::Danger> Kitted::soonestDanger(const Frame& frame, const Body& bot) const
{
    std::optional<Danger> soonest;
    const auto consider = [&](std::optional<int> frames, Danger danger) {
        danger.frames = frames.value_or(0);
        if (frames && (!soonest || *frames < soonest->frames))
            soonest = danger;
    };
    for (const BodyId id : frame.state.enemies) {
        const Body& enemy = frame.state.bodies[id];
        if (enemy.ability != kNone && frame.now() - frame.state.mindOf(enemy).startedAt >= m_reactionFrames)
            consider(framesUntilHit(frame, enemy, bot), {0, enemy.position, &enemy});
    }
    for (const Projectile& shot : frame.state.projectiles) {
        // The wind-up is warning too.
        const Body* shooter = frame.state.bodyOf(shot.by);
        if (!shooter || frame.now() - frame.state.mindOf(*shooter).startedAt >= m_reactionFrames)
            consider(framesUntilHit(frame, shot, bot), {0, shot.position - shot.direction, nullptr, &shot});
    }
    return soonest;
}

/// Across the line of the blow, to the side with more ground.
std::optional<Step> Kitted::dodge(const Frame& frame, const Body& bot, const Danger& danger)
{
    const DodgePlan& plan = frame.typeOf(bot).dodge;
    if (danger.frames > (plan.safeUntil > plan.safeFrom ? (plan.safeFrom + plan.safeUntil + 1) / 2 : plan.frames)
        || !whyNoDodge(frame, bot, nextFrameOf(frame)).empty())
        return {};
    const Vec2 from = flat(bot.position);
    const Vec2 aside = turned(directionOr(from - flat(danger.from), bot.facing), {m_random.below(2) == 0 ? 1 : -1, 0});
    const bool isWalled =
        bot.cell != kNone && frame.navOf(bot).walkStraight(bot.cell, from, from + aside * plan.distance).blocked;
    return Step{.kind = StepKind::Dodge, .heading = std::round(yawOf(isWalled ? -aside : aside))};
}

/// To where the blow would no longer land, if it can walk there in time.
std::optional<Step> Kitted::stepAside(const Frame& frame, const Body& bot, const Danger& danger)
{
    if (bot.cell == kNone || bot.ability != kNone || isSteppingAside(frame))
        return {};
    const float seconds = static_cast<float>(danger.frames - 1) / kFramesPerSecond;
    // One that is not committed to its blow comes after it.
    const bool follows = danger.enemy && !frame.world.abilities[danger.enemy->ability].leavesOpening()
        && !frame.world.abilities[danger.enemy->ability].holdsStill();
    const float metres = seconds * (frame.typeOf(bot).speed - (follows ? frame.typeOf(*danger.enemy).speed : 0));
    const Vec2 from = flat(bot.position);
    const float side = m_random.below(2) == 0 ? 1 : -1;
    for (const float turn : {90.0f, -90.0f, 0.0f}) {
        const Vec2 way = turned(directionOr(from - flat(danger.from), bot.facing), facingOf(side * turn));
        const NavView::Walk walk = frame.navOf(bot).walkStraight(bot.cell, from, from + way * std::max(0.0f, metres));
        Body moved = bot;
        moved.position = frame.navOf(bot).graph().pointAt(walk.cell, walk.position).position;
        if (!(danger.enemy ? framesUntilHit(frame, *danger.enemy, moved)
                           : framesUntilHit(frame, *danger.shot, moved))) {
            m_stepsAsideUntil = frame.now() + std::min(danger.frames + 1, kFramesPerSecond);
            return Step{.kind = StepKind::Steer, .heading = std::round(yawOf(way))};
        }
    }
    return {};
}

std::optional<Step> Kitted::react(const Frame& frame, const Body& bot, int deaths)
{
    const bool dodges = frame.typeOf(bot).dodge.frames > 0;
    if (frame.now() < m_fumblesUntil)
        return {};
    const std::optional<Danger> danger = soonestDanger(frame, bot);
    if (!danger)
        return {};
    if (frame.now() >= m_meetsUntil) {
        const bool fumbles = m_random.between(0, 1) < m_fumbles / static_cast<float>(1 + deaths);
        (fumbles ? m_fumblesUntil : m_meetsUntil) = frame.now() + danger->frames;
        if (fumbles)
            return {};
    }
    if (dodges)
        return dodge(frame, bot, *danger);
    std::optional<Step> guard = stepFor(strongestReady(frame, bot, [&](const AbilityPlan& ability) {
        return ability.kind == AbilityKind::Defend && danger->frames > ability.windUp
            && danger->frames <= ability.windUp + (ability.duration + 1) / 2;
    }));
    if (guard)
        guard->yaw = std::round(yawOf(directionOr(flat(danger->from - bot.position), bot.facing)));
    return guard ? guard : stepAside(frame, bot, *danger);
}

std::optional<Step> Kitted::attack(const Frame& frame, const Body& bot, const Body& victim) const
{
    const std::optional<Danger> danger = frame.now() < m_meetsUntil ? soonestDanger(frame, bot) : std::nullopt;
    const auto fits = [&](const AbilityPlan& ability) {
        const int busyFor =
            std::max(0, frame.state.mindOf(bot).freeAt - frame.now()) + ability.windUp + ability.recovery;
        return ability.hurts() && (!danger || danger->frames > busyFor + frame.typeOf(bot).dodge.safeFrom)
            && abilityReaches(frame, bot, ability, victim);
    };
    if (bot.ability == kNone)
        return stepFor(strongestReady(frame, bot, fits), frame.world.nameOf(victim.entity));
    const AbilityId next = frame.world.abilities[bot.ability].next;
    const bool goesOn = frame.state.mindOf(bot).landsAt == kNever && continuesCombo(frame, bot, next)
        && fits(frame.world.abilities[next]);
    return stepFor(goesOn ? &frame.world.abilities[next] : nullptr);
}

bool Kitted::canShoot(const Frame& frame, const Body& bot, const Body& victim) const
{
    const auto fits = [&](const AbilityPlan& ability) {
        return ability.hurts() && ability.isShot && abilityReaches(frame, bot, ability, victim);
    };
    const auto planOf = [&](AbilityId id) -> const AbilityPlan& { return frame.world.abilities[id]; };
    const Array<AbilityId>& abilities = frame.behaviourOf(bot).abilities;
    return strongestReady(frame, bot, fits) != nullptr
        || (std::ranges::none_of(abilities, &AbilityPlan::isStrike, planOf)
            && std::ranges::any_of(abilities, fits, planOf));
}

std::optional<Step> Kitted::heal(const Frame& frame, const Body& bot) const
{
    const float lost = frame.typeOf(bot).health - bot.health;
    const auto isWorthIt = [&](const AbilityPlan& ability) {
        return ability.kind == AbilityKind::Support && (ability.amount <= lost || lost > bot.health)
            && frame.now() >= m_meetsUntil;
    };
    return stepFor(strongestReady(frame, bot, isWorthIt), frame.world.nameOf(bot.entity));
}

} // namespace garrison
