#include "core/ai/movement/Lunge.h"

#include "core/ai/movement/Courses.h"
#include "core/ai/movement/Walking.h"

namespace garrison {

namespace {

/// How far a walk along `direction` goes before it enters (`side` -1) or leaves (`side` 1) a circle.
float distanceToRim(Vec2 toCentre, Vec2 direction, float squaredRadius, float side)
{
    const float along = glm::dot(toCentre, direction);
    const float squaredHalfChord = squaredRadius - square(cross(toCentre, direction));
    if (side < 0 && (squaredHalfChord <= 0 || along <= 0))
        return kInfinity;
    return std::max(0.0f, along + side * std::sqrt(std::max(0.0f, squaredHalfChord)));
}

float distanceToTouch(const Frame& frame, const Body& enemy, const AbilityPlan& ability, Vec2 direction)
{
    const Body* target =
        frame.state.bodyOf(enemy.ability == kNone ? enemy.target : frame.state.mindOf(enemy).abilityTarget);
    if (!target || target->role == Role::Destructible)
        return kInfinity;
    const Vec3 offset = target->position - enemy.position;
    if (offset.y >= frame.typeOf(enemy).height || -offset.y >= frame.typeOf(*target).height)
        return kInfinity;
    // One whose reach is shorter than the two bodies allow must still get its blow in.
    const float touching = frame.typeOf(enemy).radius + frame.typeOf(*target).radius;
    return distanceToRim(flat(offset), direction,
                         square(nearestApproach(touching, ability.isStrike() ? ability.range : 0)), -1);
}

/// How much of `wanted`, which is below 0 for a step back, it has room for.
float roomFor(const Frame& frame, const Body& enemy, const AbilityPlan& ability, Vec2 facing, float wanted)
{
    const Mind& mind = frame.state.mindOf(enemy);
    const bool isPlayer = enemy.role == Role::Player;
    if ((!isPlayer && !enemy.mayWalk) || enemy.cell == kNone || mind.course.onLink || ability.lungeFrames() == 0)
        return 0;
    const Vec2 direction = wanted < 0 ? -facing : facing;
    float length = std::min(std::abs(wanted), distanceToTouch(frame, enemy, ability, direction));
    if (const float range = isPlayer ? kInfinity : frame.guardRangeOf(enemy); range != kInfinity) {
        const Vec3 toPost = mind.post - enemy.position;
        length = std::min(length, distanceToRim(flat(toPost), direction, square(range) - square(toPost.y), 1));
    }
    const Vec2 from = flat(enemy.position);
    if (const NavView::Walk walk = frame.navOf(enemy).walkStraight(enemy.cell, from, from + direction * length);
        walk.blocked)
        length = glm::distance(from, walk.position);
    return std::copysign(length, wanted);
}

/// By its authored time, which a game that lands the ability itself may overrun.
int framesOfWindUpLeft(const Frame& frame, const Body& enemy)
{
    return frame.state.mindOf(enemy).startedAt + frame.world.abilities[enemy.ability].windUp - frame.now();
}

bool isLunging(const Frame& frame, const Body& enemy)
{
    if (enemy.ability == kNone || frame.state.mindOf(enemy).landsAt == kNever)
        return false;
    const AbilityPlan& ability = frame.world.abilities[enemy.ability];
    const int left = framesOfWindUpLeft(frame, enemy);
    return ability.advance != 0 && left > 0 && left <= ability.lungeFrames();
}

/// Whether a step of its lunge has fallen short. It goes no farther, even if what stopped it moves off.
bool hasBeenStopped(const Frame& frame, const Body& enemy, const AbilityPlan& ability, int stepsLeft)
{
    constexpr float kFullStep = 0.98f;
    // The core takes no step for a player that a game moves.
    if (enemy.posed && enemy.role == Role::Player)
        return false;
    const float speed = std::abs(ability.advance) * kFramesPerSecond / static_cast<float>(ability.lungeFrames());
    const Vec2 velocity = enemy.posed ? flat(frame.state.mindOf(enemy).steering.velocity) : enemy.velocity;
    return stepsLeft < ability.lungeFrames() && lengthSquared(velocity) < square(kFullStep * speed);
}

} // namespace

float lungeRoomOf(const Frame& frame, const Body& enemy, const AbilityPlan& ability, Vec2 facing)
{
    return roomFor(frame, enemy, ability, facing, ability.advance);
}

float lungeLeftOf(const Frame& frame, const Body& enemy)
{
    const AbilityPlan& ability = frame.world.abilities[enemy.ability];
    const int frames = std::max(1, ability.lungeFrames());
    // This frame's step has been taken, and there is none in the frame in which it lands.
    const bool hasLanded = frame.state.mindOf(enemy).landsAt == kNever;
    const int left = hasLanded ? 0 : std::clamp(framesOfWindUpLeft(frame, enemy) - 1, 0, frames);
    if (hasBeenStopped(frame, enemy, ability, left))
        return 0;
    return roomFor(frame, enemy, ability, enemy.facing,
                   ability.advance * static_cast<float>(left) / static_cast<float>(frames));
}

NavPoint afterLunge(const Frame& frame, const Body& enemy, Vec2 facing, float length)
{
    if (length == 0)
        return {enemy.position, enemy.cell};
    const NavView& nav = frame.navOf(enemy);
    const NavView::Walk walk =
        nav.walkStraight(enemy.cell, flat(enemy.position), flat(enemy.position) + facing * length);
    return nav.graph().pointAt(walk.cell, walk.position);
}

bool hasLungedHome(const Frame& frame, const Body& enemy)
{
    constexpr float kTouches = 0.01f; // metres
    return isLunging(frame, enemy)
        && distanceToTouch(frame, enemy, frame.world.abilities[enemy.ability], enemy.facing) < kTouches;
}

float nextLungeStepOf(const Frame& frame, const Body& enemy)
{
    if (enemy.ability == kNone)
        return 0;
    const AbilityPlan& ability = frame.world.abilities[enemy.ability];
    const int frames = ability.lungeFrames();
    if (frames == 0 || framesOfWindUpLeft(frame, enemy) - 1 > frames)
        return 0;
    const float most = std::abs(ability.advance) / static_cast<float>(frames);
    return std::clamp(lungeLeftOf(frame, enemy), -most, most);
}

void lunge(const Frame& frame, Body& enemy)
{
    if (!isLunging(frame, enemy))
        return;
    const AbilityPlan& ability = frame.world.abilities[enemy.ability];
    const int frames = ability.lungeFrames();
    if (hasBeenStopped(frame, enemy, ability, framesOfWindUpLeft(frame, enemy)))
        return;
    const float length = roomFor(frame, enemy, ability, enemy.facing, ability.advance / static_cast<float>(frames));
    const NavPoint to = afterLunge(frame, enemy, enemy.facing, length);
    enemy.position = to.position;
    enemy.cell = to.cell;
    // Its course starts afresh from here.
    Course& course = frame.state.mindOf(enemy).course;
    course.bestRemaining = remainingOn(course, enemy.position);
    course.stalledFor = 0;
    course.bumped = true;
    // Those in its way give way.
    enemy.jostled = enemy.jostled || length != 0;
}

} // namespace garrison
