#include "core/ai/movement/Poses.h"

#include "core/ai/movement/Courses.h"
#include "core/ai/movement/Players.h"
#include "core/ai/shared/Bodies.h"
#include "core/ai/shared/Workspace.h"

namespace garrison {

namespace {

// A game may pose less often than the core steps.
constexpr int kPoseLasts = 6; // frames
// A pose that is this near to where the core wanted it differs only by its rounding.
constexpr float kAsWanted = 0.002f; // metres

bool isAsWanted(const Steering& steering, Vec3 position)
{
    return steering.ground && lengthSquared(steering.ground.position - position) < square(kAsWanted);
}

/// The sines would be a fifth of a pose's cost.
Vec2 facingIn(const Pose& pose)
{
    static const auto kFacings = [] {
        std::array<Vec2, Pose::kFullTurn> facings{};
        for (std::size_t yaw = 0; yaw < facings.size(); ++yaw)
            facings[yaw] = facingOf(Pose{.yaw = static_cast<int>(yaw)}.yawInDegrees());
        return facings;
    }();
    assert(pose.yaw >= 0 && pose.yaw < Pose::kFullTurn);
    return kFacings[static_cast<unsigned>(pose.yaw) % kFacings.size()];
}

/// Following the ground from the last pose is far quicker than a search.
bool followsGround(const Frame& frame, Body& character, Vec3 from)
{
    constexpr float kOverTheEdge = 0.05f; // metres
    if (character.cell == kNone || character.lift > 0)
        return false;
    const NavView& nav = frame.navOf(character);
    const Vec2 to = flat(character.position);
    const NavView::Walk walk = nav.walkStraight(character.cell, nav.graph().clampInto(character.cell, flat(from)), to);
    if (lengthSquared(walk.position - to) > square(kOverTheEdge)
        || std::abs(nav.graph().heightAt(walk.cell, walk.position) - character.position.y) >= kMostAboveGround)
        return false;
    character.cell = walk.cell;
    return true;
}

/// A leap ends by the clock, and a link when the game goes another way.
bool staysOnLink(const Course& course, Vec3 from, Vec3 to)
{
    return course.onLink
        && (course.leap != kNone
            || glm::distance(to, course.linkEnd) < glm::distance(from, course.linkEnd) + kAsWanted);
}

void stepTo(const Frame& frame, Body& character, Vec3 to)
{
    Mind& mind = frame.state.mindOf(character);
    const Vec3 from = std::exchange(character.position, to);
    if (character.role == Role::Enemy && staysOnLink(mind.course, from, to))
        return;
    if (!mind.course.onLink && isAsWanted(mind.steering, to)) {
        character.cell = mind.steering.ground.cell;
        character.lift = 0;
        return;
    }
    const bool wasJostled = character.jostled;
    if (mind.course.onLink || !followsGround(frame, character, from)) {
        putDown(frame, character, to);
        mind.course.bumped = true;
    }
    character.jostled = wasJostled || from != to;
}

} // namespace

void takePose(const Frame& frame, Body& character, const Pose& pose)
{
    assert(character.posed || character.role == Role::Player);
    Mind& mind = frame.state.mindOf(character);
    const Vec3 to = frame.world.level->toLevel(pose.position());
    const Vec3 from = frame.trailOf(character).from;
    const bool isTeleport = lengthSquared(character.position - to) > square(kLongestStride);
    const bool wasPosed = std::exchange(character.posed, true);
    if (character.role == Role::Player) {
        stopPlayer(frame, character);
        character.rank = kImmovableRank;
        mind.pitch = pose.pitchInDegrees();
    }
    const int frames = std::clamp(frame.now() - std::exchange(mind.posedAt, frame.now()), 1, kPoseLasts);
    character.velocity =
        wasPosed && !isTeleport ? flat(to - from) * (kFramesPerSecond / static_cast<float>(frames)) : Vec2(0);
    if (pose.yaw != Pose::kNoYaw)
        character.facing = facingIn(pose);
    if (isTeleport) {
        putDown(frame, character, to);
        mind.course.bumped = true;
    } else {
        stepTo(frame, character, to);
    }
    character.trailFrom = from;
    character.trailUntil = isTeleport ? kNever : frame.now();
}

void agePose(const Frame& frame, Body& character)
{
    if (character.velocity != Vec2(0) && frame.now() >= frame.state.mindOf(character).posedAt + kPoseLasts)
        character.velocity = Vec2(0);
}

void beginTrialMove(const Frame& frame, Body& enemy)
{
    Mind& mind = frame.state.mindOf(enemy);
    Steering& steering = mind.steering;
    frame.workspace.posed.push_back({frame.state.idOf(enemy), enemy.position, enemy.cell, enemy.facing, enemy.velocity,
                                     enemy.trailFrom, enemy.trailUntil});
    if (mind.course.leap != kNone || (isAsWanted(steering, enemy.position) && steering.ground.cell == enemy.cell)) {
        enemy.position = steering.ground.position;
    } else if (!mind.course.onLink) {
        enemy.position = frame.groundOf(enemy).position;
        // It has gone its own way, so its next think plans again.
        mind.course.bumped = mind.course.bumped || enemy.updateEvery == 1;
    }
    // The core's own, or a game that eases into what is wanted would never get up to speed.
    enemy.velocity = flat(steering.velocity);
    enemy.facing = steering.facing;
    steering.ground = {enemy.position, enemy.cell};
}

void endTrialMove(const Frame& frame, const Body& enemy, int frames)
{
    Steering& steering = frame.state.mindOf(enemy).steering;
    // Measured from the pose where that is as wanted, its rounding does not add up.
    const Vec3 posed = frame.workspace.posed.back().position;
    const Vec3 from =
        isAsWanted(steering, posed) && enemy.position != steering.ground.position ? posed : steering.ground.position;
    steering = {(enemy.position - from) * (kFramesPerSecond / static_cast<float>(frames)),
                enemy.facing,
                {enemy.position, enemy.cell}};
}

void putPosedBack(const Frame& frame)
{
    for (const Workspace::Posed& posed : frame.workspace.posed) {
        Body& enemy = frame.state.bodies[posed.body];
        enemy.position = posed.position;
        enemy.facing = posed.facing;
        enemy.velocity = posed.velocity;
        enemy.trailFrom = posed.trailFrom;
        enemy.trailUntil = posed.trailUntil;
        if (enemy.cell != posed.cell && !frame.state.mindOf(enemy).course.onLink)
            enemy.cell = posed.cell;
    }
    frame.workspace.posed.clear();
}

} // namespace garrison
