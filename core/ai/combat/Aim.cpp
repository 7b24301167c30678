#include "core/ai/combat/Aim.h"

#include "core/ai/movement/Lunge.h"
#include "core/ai/senses/Reach.h"
#include "core/ai/senses/Scorer.h"
#include "core/ai/shared/Rays.h"
#include "core/ai/shared/Workspace.h"

namespace garrison {

namespace {

/// The stretch of a ray, as fractions of it, that lies within `radius` of the origin. It is empty if x is above y.
template <typename V>
Vec2 stretchWithin(V from, V along, float radius)
{
    const float length = lengthSquared(along);
    const float middle = length > 0 ? -glm::dot(from, along) / length : 0;
    const float spare = square(radius) - lengthSquared(from + along * middle);
    if (spare < 0)
        return {1, 0};
    const float half = length > 0 ? std::sqrt(spare / length) : 1;
    return {std::max(0.0f, middle - half), std::min(1.0f, middle + half)};
}

} // namespace

Judgement judgeReach(const Frame& frame, const Body& enemy, Vec3 feet, const AbilityPlan& ability, Vec3 point,
                     EntityId target)
{
    const BodyType& type = frame.typeOf(enemy);
    Judgement judged{.ray = {raised(feet, type.eyeHeight), point}};
    Vec3 reach = point - judged.ray.from;
    if (ability.isStrike()) {
        reach = point - nearestOnAxis(feet, type.height, point);
        judged.ray = blowTo(feet, type.height, point);
        judged.passing = Passing::Blow;
    } else if (!ability.isShot) {
        reach = frame.positionOf(target) - feet;
    }
    judged.distance = glm::length(reach);
    if (lengthSquared(reach) > square(ability.isShot ? std::min(ability.range, type.aiRange) : ability.range))
        judged.miss = Reason::OutOfRange;
    else if (!isClear(frame, judged.ray, target, judged.passing))
        judged.miss = Reason::Blocked;
    return judged;
}

bool isInArc(const Body& enemy, const AbilityPlan& ability, Vec3 point)
{
    constexpr float kRounding = 1e-5f;
    return ability.arc >= 360
        || glm::dot(directionOr(flat(point - enemy.position), enemy.facing), enemy.facing)
        >= ability.arcCosine - kRounding;
}

RuleRecord::Verdict judgeStart(const Frame& frame, const Body& enemy, const AbilityPlan& ability, const Body& target,
                               int point)
{
    using enum RuleRecord::Verdict;
    // The steps of a lunge need not add up to exactly its length.
    constexpr float kLungeShare = 0.995f;
    const Vec3 towards = target.position - enemy.position;
    if (lengthSquared(towards) < square(ability.minRange))
        return TooNear;
    Vec3 feet = enemy.position;
    const float farthest = ability.advance + ability.range + frame.typeOf(target).pointSpread;
    if (ability.advance > 0 && lengthSquared(flat(towards)) <= square(farthest)) {
        const Vec2 facing = directionOr(flat(towards), enemy.facing);
        feet = afterLunge(frame, enemy, facing, kLungeShare * lungeRoomOf(frame, enemy, ability, facing)).position;
    }
    const Judgement judged = judgeReach(frame, enemy, feet, ability, frame.targetPointOf(target, point), target.entity);
    return judged.miss == Reason::None ? Runs : OutOfRange;
}

bool canFaceInTime(const Frame& frame, const Body& enemy, const AbilityPlan& ability, const Body& target)
{
    constexpr float kLungeTolerance = 5; // degrees
    if (!ability.isAimed() || enemy.posed)
        return true;
    const float off = degreesBetween(atHeight(enemy.facing, 0), atHeight(flat(target.position - enemy.position), 0));
    const double turn = frame.typeOf(enemy).authored.turnSpeed * ability.locksAfter() / kFramesPerSecond;
    // With no lock it lunges as it turns, and must not set off the wrong way.
    if (ability.advance != 0)
        return off <= (ability.aimLock > 0 ? turn + kLungeTolerance : std::min(turn + kLungeTolerance, 45.0));
    return off <= turn + ability.arc / 2;
}

const Body* friendToHeal(const Frame& frame, const Body& enemy, const AbilityPlan& ability)
{
    auto& hurt = frame.workspace.wounded;
    hurt.clear();
    frame.workspace.targets.forEachNear(
        frame, enemy.faction, Side::Friendly, flat(enemy.position), ability.range, [&](const Body& other) {
            if (const float share = healthShareOf(frame, other); share < 1 && &other != &enemy)
                hurt.emplace_back(share, other.entity);
        });
    std::ranges::sort(hurt);
    for (const auto& [share, entity] : hurt) {
        const Body* other = frame.state.bodyOf(entity);
        if (judgeStart(frame, enemy, ability, *other, 0) == RuleRecord::Verdict::Runs)
            return other;
    }
    return nullptr;
}

Vec3 aimAt(const Frame& frame, const Body& enemy, const Body& target)
{
    constexpr int kRefinements = 5;
    const AbilityPlan& ability = frame.world.abilities[enemy.ability];
    const Vec3 point = frame.targetPointOf(target, frame.state.mindOf(enemy).abilityPoint);
    if (ability.lead == 0)
        return point;
    const Vec3 drift = atHeight(target.velocity, 0) * (1.0f / kFramesPerSecond);
    Vec3 meeting = point;
    for (int i = 0; i < kRefinements; ++i) {
        const float way = std::min(glm::distance(frame.eyeOf(enemy), meeting), ability.range);
        const float flight = ability.projectileSpeed > 0 ? way / ability.projectileSpeed : 0;
        meeting = point + drift * (static_cast<float>(ability.aimLock) + flight);
    }
    return glm::mix(point, meeting, ability.lead);
}

std::optional<float> entryInto(const Frame& frame, const Body& body, const Ray& ray)
{
    const BodyType& type = frame.typeOf(body);
    const Vec3 from = ray.from - body.position;
    const Vec3 along = ray.to - ray.from;
    const float half = type.height * Frame::statureOf(body) / 2;
    const Vec2 across = stretchWithin(flat(from), flat(along), type.radius);
    const Vec2 upright = stretchWithin(Vec2(from.y - half, 0), Vec2(along.y, 0), half);
    const float inside = std::max(across.x, upright.x);
    float first = inside <= std::min(across.y, upright.y) ? inside : kInfinity;
    for (int point = 0; point < type.targetPoints.count(); ++point) {
        if (const Vec2 ball = stretchWithin(ray.from - frame.targetPointOf(body, point), along, kTargetPointRadius);
            ball.x <= ball.y)
            first = std::min(first, ball.x);
    }
    return first == kInfinity ? std::nullopt : std::optional(first);
}

} // namespace garrison
