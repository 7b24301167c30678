#include "core/ai/movement/Gait.h"

#include "core/ai/Questions.h"
#include "core/ai/movement/Courses.h"
#include "core/ai/movement/Walking.h"

namespace garrison {

namespace {

/// The enemy must have a target.
Vec2 towardsKnownTarget(const Frame& frame, const Body& enemy)
{
    const Threat& threat = *findThreat(frame.threatsOf(enemy), enemy.target);
    return flat((threat.visible ? frame.positionOf(enemy.target) : threat.lastKnown) - enemy.position);
}

/// A follower slows as it closes up, and so falls in with its leader's pace instead of stopping and starting.
float speedBehindLeader(const Frame& frame, const Body& enemy, Vec2 direction)
{
    constexpr float kHeel = 1.2f; // metres
    constexpr float kSpeedPerMetre = 3;
    const Body* leader = frame.state.bodyOf(frame.state.entities[enemy.entity].orderedWith);
    if (!leader || glm::dot(flat(leader->position - enemy.position), direction) <= 0)
        return kInfinity;
    const float gap = glm::distance(leader->position, enemy.position) - kHeel;
    return kSpeedPerMetre * std::max(gap, kHeel / 2);
}

} // namespace

float paceOf(const Frame& frame, const Body& enemy)
{
    using enum Activity;
    const BodyType& type = frame.typeOf(enemy);
    const MovePlan* move = frame.moveOf(enemy);
    constexpr std::array kUnhurried{Returning, Patrolling, Wandering, Investigating, Looking};
    const bool walks = move ? move->authored.pace == Gait::Walk : std::ranges::count(kUnhurried, enemy.activity) > 0;
    return walks ? type.walkSpeed : type.speed;
}

void easeStride(const Frame& frame, const Body& enemy, Stride& stride, float seconds)
{
    const BodyType& type = frame.typeOf(enemy);
    const Course& course = frame.state.mindOf(enemy).course;
    float most = enemy.activity == Activity::Following ? speedBehindLeader(frame, enemy, stride.direction) : kInfinity;
    if (type.acceleration > 0) {
        // Stepping round someone is no change of course.
        const Vec2 direction = course.crowded ? directionOr(enemy.velocity, stride.direction) : stride.direction;
        most = std::min(most, speedWithin(type, enemy.velocity, direction, seconds));
        if (course.active && enemy.activity != Activity::Chasing && enemy.activity != Activity::Patrolling)
            most = std::min(most, std::sqrt(2 * type.acceleration * remainingOn(course, enemy.position)));
    }
    stride.length = std::min(stride.length, most * seconds);
}

bool skirtTarget(const Frame& frame, const Body& enemy, Stride& stride)
{
    constexpr float kRoomAhead = 0.6f; // metres
    const MovePlan* move = frame.moveOf(enemy);
    if (!move || move->authored.spots != Spots::AroundTarget)
        return false;
    const Vec2 toTarget = towardsKnownTarget(frame, enemy);
    const Vec2 toNext = stride.direction * stride.clearance;
    const float distance = glm::length(toTarget);
    const float keeps =
        std::min({static_cast<float>(move->authored.nearest), distance, glm::distance(toNext, toTarget)});
    const float along = glm::dot(toTarget, stride.direction);
    const float aside = cross(stride.direction, toTarget);
    if (along <= 0 || along >= stride.clearance || std::abs(aside) >= keeps)
        return false;
    const float sine = keeps / distance;
    const Vec2 tangent =
        turned(toTarget / distance, {aside >= 0 ? sine : -sine, std::sqrt(std::max(0.0f, 1 - square(sine)))});
    const Vec2 from = flat(enemy.position);
    if (frame.navOf(enemy).walkStraight(enemy.cell, from, from + tangent * kRoomAhead).blocked)
        return false;
    stride.direction = tangent;
    return true;
}

std::optional<Vec2> facingHeldBy(const Frame& frame, const Body& enemy)
{
    const Mind& mind = frame.state.mindOf(enemy);
    const AbilityPlan* ability = enemy.ability == kNone ? nullptr : &frame.world.abilities[enemy.ability];
    const bool isRooted = frame.now() < enemy.rootedUntil;
    const bool isAiming = ability && ability->isAimed() && (mind.landsAt != kNever || mind.guardArmor > 0);
    if (isAiming && !(isRooted && ability->aimLock > 0))
        return directionOr(flat(mind.aim - enemy.position), enemy.facing);
    if (isRooted)
        return enemy.facing;
    const MovePlan* move = enemy.activity == Activity::Moving ? frame.moveOf(enemy) : nullptr;
    if (move && !mind.course.onLink && (move->authored.face == Face::Target || !mind.course.active || ability))
        return directionOr(towardsKnownTarget(frame, enemy), enemy.facing);
    return std::nullopt;
}

} // namespace garrison
