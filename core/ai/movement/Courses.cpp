#include "core/ai/movement/Courses.h"

#include "core/ai/shared/Workspace.h"

namespace garrison {

namespace {

// Below this many enemies, a search of its own for each is cheaper than one that floods the level for all.
constexpr int kLeastCrowdToShare = 40;
constexpr int kRetryAfter = 2 * kFramesPerSecond;

const Waypoint& lastWaypointOf(const Course& course)
{
    return course.waypoints[static_cast<std::size_t>(course.count - 1)];
}

bool isAt(Vec3 position, Vec3 place, float within)
{
    constexpr float kSameFloor = 1; // metres
    return lengthSquared(flat(position - place)) <= square(within) && std::abs(position.y - place.y) < kSameFloor;
}

/// A change to the navmesh throws every shared search away. For a while after it, each frame starts only a few anew,
/// and those who head elsewhere keep to their old course for another think.
bool putsOffSearch(const Frame& frame, const Course& course, int goalCell)
{
    constexpr int kSearchesPerFrame = 3;
    Array<int>& goals = frame.workspace.sharedGoals;
    if (frame.now() > frame.state.navChangedAt + kFramesPerSecond || std::ranges::find(goals, goalCell) != goals.end())
        return false;
    if (goals.count() >= kSearchesPerFrame && course.active && course.next < course.count && !course.bumped)
        return true;
    goals.push_back(goalCell);
    return false;
}

bool planCourse(const Frame& frame, Body& character, NavPoint goal, Approach approach)
{
    const int agent = frame.typeOf(character).agent;
    const NavView& nav = frame.nav(agent);
    const NavPoint from = frame.groundOf(character);
    Course& course = frame.state.mindOf(character).course;
    NavPoint end = goal ? goal : frame.groundFor(agent, goal.position);
    if (from && approach.asNearAsItCan && !(end && nav.connects(from.cell, end.cell)))
        end = nav.nearestReachable(from.cell, goal.position);

    const auto sharing = approach.isShared && frame.state.enemies.count() >= kLeastCrowdToShare
        ? Pathfinder::Sharing::Shared
        : Pathfinder::Sharing::Alone;
    if (sharing == Pathfinder::Sharing::Shared && putsOffSearch(frame, course, end.cell))
        return true;
    const auto waypoints = from && end
        ? frame.workspace.structures.pathfinder(agent).plan(nav, from, end, Course::kMostWaypoints, sharing)
        : std::span<const Waypoint>();
    ++frame.workspace.counts.paths;

    // What it has failed to gain so far carries over, or planning again would hide that it is stalled.
    const float before = remainingOn(course, from.position);
    const bool isSameErrand = course.active && glm::distance(course.goal, goal.position) < std::max(2.0f, before / 2);
    const float shortfall = isSameErrand ? before - course.bestRemaining : 0;
    course.stalledFor = isSameErrand ? course.stalledFor : 0;
    course.queueMovedAt = isSameErrand ? course.queueMovedAt : frame.now();
    course.retryAt = kNever;
    course.hasArrived = course.hasArrived && course.goal == goal.position;
    course.isShareable = approach.within >= kArrived;
    std::ranges::copy(waypoints, course.waypoints.begin());
    course.next = 0;
    course.count = static_cast<int>(waypoints.size());
    course.goal = goal.position;
    course.navVersion = frame.state.navVersion;
    course.bumped = false;
    course.active = course.count > 1 || (course.count == 1 && !isAt(from.position, end.position, approach.within));
    course.hasArrived = course.hasArrived || (course.count == 1 && !course.active);
    course.bestRemaining = remainingOn(course, from.position) - shortfall;
    return course.active;
}

/// Someone who was jostled past a corner need not go back to it.
void skipPassedCorner(const Frame& frame, const Body& character, Course& course)
{
    const auto ahead = course.ahead();
    if (ahead.size() > 1 && ahead[0].way == kNone && !course.onLink
        && frame.navOf(character).canWalkStraight(frame.groundOf(character), ahead[1].position))
        ++course.next;
}

} // namespace

bool headFor(const Frame& frame, Body& character, NavPoint goal, Approach approach)
{
    // From afar, a goal that has moved a little lies the same way.
    constexpr float kGoalSlackPerMetre = 0.15f;
    Course& course = frame.state.mindOf(character).course;
    const bool isCurrent = course.count > 0 && course.navVersion == frame.state.navVersion;
    if (course.active) {
        const float remaining = remainingOn(course, character.position);
        if (approach.within >= kArrived && course.goal == goal.position && remaining < kNearGoal
            && course.stalledFor > kFramesPerSecond && course.crowded) {
            settle(frame, character);
            return false;
        }
        const bool isRunningOut = course.count - course.next < 2 && lastWaypointOf(course).remaining > 0;
        if (isCurrent && !course.bumped && !isRunningOut
            && lengthSquared(course.goal - goal.position) <= square(kGoalSlackPerMetre * remaining)) {
            if (course.crowded)
                skipPassedCorner(frame, character, course);
            return true;
        }
    } else if (isAt(character.position, goal.position, approach.within)
               || (isCurrent && course.goal == goal.position
                   && (frame.now() < course.retryAt
                       || isAt(character.position, lastWaypointOf(course).position, approach.within)))) {
        return false;
    }
    return planCourse(frame, character, goal, approach);
}

void extendCourse(const Frame& frame, Body& character)
{
    Course& course = frame.state.mindOf(character).course;
    const bool isShareable = course.isShareable;
    planCourse(frame, character, {course.goal}, {.asNearAsItCan = true, .isShared = character.target != kNone});
    course.isShareable = isShareable;
}

void settle(const Frame& frame, Body& character)
{
    Course& course = frame.state.mindOf(character).course;
    course.active = false;
    course.hasArrived = true;
    course.retryAt = frame.now() + kRetryAfter;
}

void halt(const Frame& frame, Body& character)
{
    Course& course = frame.state.mindOf(character).course;
    course.active = false;
    course.next = course.count = 0;
    course.stalledFor = 0;
    course.crowded = false;
}

bool leaveGroundFor(const Frame& frame, Body& enemy, Vec3 place, bool atOnce)
{
    Course& course = frame.state.mindOf(enemy).course;
    halt(frame, enemy);
    enemy.cell = kNone;
    enemy.mayWalk = false;
    if (atOnce && !enemy.posed) {
        enemy.jostled = enemy.jostled || enemy.position != place;
        enemy.position = place;
    }
    course.goal = course.linkEnd = place;
    course.leap = kNone;
    course.onLink = enemy.position != place;
    return course.onLink;
}

void updateMayWalk(const Frame& frame, Body& enemy)
{
    enemy.mayWalk = enemy.cell != kNone && !frame.holdsPosition(enemy) && frame.placerOf(enemy).mode != Mode::Debug;
}

float rankOf(const Frame& frame, const Body& enemy)
{
    const Mind& mind = frame.state.mindOf(enemy);
    if (!enemy.mayWalk || mind.course.onLink || frame.isAppearing(enemy) || frame.now() < enemy.rootedUntil
        || enemy.activity == Activity::Asleep)
        return kImmovableRank;
    if (!mind.course.active)
        return mind.closing ? kEngagedRank : kIdleRank;
    if (frame.now() < mind.course.pressesUntil)
        return kPressingRank;
    const float remaining = remainingOn(mind.course, enemy.position);
    // Whoever is already standing on its goal keeps the place.
    return remaining < kNearGoal && enemy.activity != Activity::Chasing && !mind.closing ? 2 * kIdleRank
                                                                                         : kWalkerRank + remaining;
}

void noteBusy(const Frame& frame, Body& enemy)
{
    const Mind& mind = frame.state.mindOf(enemy);
    if (!enemy.busyMoving)
        enemy.movedAt = frame.now() - 1;
    enemy.busyMoving = mind.course.active || mind.course.onLink || mind.closing || enemy.facing != mind.look
        || enemy.velocity != Vec2(0);
}

} // namespace garrison
