#include "core/ai/movement/Players.h"

#include "core/ai/movement/Courses.h"
#include "core/ai/movement/Gait.h"
#include "core/ai/movement/Lunge.h"
#include "core/ai/movement/Walking.h"

namespace garrison {

namespace {

/// A player may have been put down just off the navmesh.
bool getOntoGround(const Frame& frame, Body& player)
{
    if (player.cell != kNone)
        return true;
    if (const NavPoint ground = frame.groundFor(frame.typeOf(player).agent, player.position)) {
        player.position = ground.position;
        player.cell = ground.cell;
    }
    return player.cell != kNone;
}

void setOut(const Frame& frame, Body& player, std::optional<Vec2> facing)
{
    const Vec2 velocity = player.velocity;
    stopPlayer(frame, player);
    Mind& mind = frame.state.mindOf(player);
    player.velocity = velocity;
    player.posed = false;
    player.lift = 0;
    player.busyMoving = true;
    mind.keepsFacing = facing.has_value();
    mind.look = facing.value_or(player.facing);
}

void stepAlong(const Frame& frame, Body& player, Vec2 move)
{
    const NavPoint to =
        frame.navOf(player).slide({player.position, player.cell}, move, frame.state.mindOf(player).course.bumped);
    player.position = to.position;
    player.cell = to.cell;
}

/// The link of the nearest leap that leads that way, if the ground ends there. Otherwise kNone.
int leapAhead(const NavView& nav, NavPoint from, Vec2 heading)
{
    constexpr float kAtEdge = 0.3f; // metres
    constexpr float kWithin = 2; // metres
    constexpr float kSameWay = 0.7f; // A cosine.
    const Vec2 start = flat(from.position);
    if (!nav.graph().hasLeaps() || !nav.walkStraight(from.cell, start, start + heading * kAtEdge).blocked)
        return kNone;
    std::pair<float, int> best{kWithin, kNone};
    for (int i = 0; i < nav.graph().links.count(); ++i) {
        const NavGraph::AttachedLink& link = nav.graph().links[i];
        const float distance = glm::distance(link.from.position, from.position);
        if (!link.leap || distance >= best.first || !nav.isOpenWay(2 * i) || !nav.isOpen(link.to.cell))
            continue;
        const Vec2 direction = directionOr(flat(link.to.position - link.from.position), heading);
        if (glm::dot(direction, heading) > kSameWay && nav.canWalkStraight(from, link.from.position))
            best = {distance, i};
    }
    return best.second;
}

/// A player who is steered at a ledge sidesteps to a leap, and takes it.
void followHeading(const Frame& frame, Body& player, Vec2 heading, float length)
{
    const NavView& nav = frame.navOf(player);
    const int link = leapAhead(nav, {player.position, player.cell}, heading);
    if (link == kNone)
        return stepAlong(frame, player, heading * length);
    const Vec2 toStart = flat(nav.graph().links[link].from.position - player.position);
    const float distance = glm::length(toStart);
    stepAlong(frame, player, distance > length ? toStart * (length / distance) : toStart);
    if (distance <= length)
        enterLink(frame, player, 2 * link);
}

void followPlayersCourse(const Frame& frame, Body& player, float length)
{
    Course& course = frame.state.mindOf(player).course;
    if (course.bumped || course.navVersion != frame.state.navVersion)
        extendCourse(frame, player);
    for (int passed = 0; passed <= Course::kMostWaypoints && course.active && !course.onLink; ++passed) {
        const Vec2 toNext = flat(course.ahead().front().position - player.position);
        const float distance = glm::length(toNext);
        stepAlong(frame, player, distance > length ? toNext * (length / distance) : toNext);
        if (distance > length)
            return;
        length -= distance;
        passWaypoint(frame, player);
    }
}

float topSpeedOf(const BodyType& type, const Body& player)
{
    const bool sprints = player.sprinting && !player.crouching && player.ability == kNone;
    return sprints ? type.sprintSpeed : type.speed * Frame::statureOf(player);
}

Vec2 dodgeStepOf(const Frame& frame, const Body& player)
{
    const DodgePlan& plan = frame.typeOf(player).dodge;
    return frame.state.mindOf(player).dodge.way * (plan.distance / static_cast<float>(plan.frames));
}

/// Makes this frame's part of a dodge or a lunge. Gives whether its kit keeps it from walking.
bool moveByKit(const Frame& frame, Body& player)
{
    Mind& mind = frame.state.mindOf(player);
    const bool isHeld = player.ability != kNone && frame.now() < std::max(player.rootedUntil, player.restUntil);
    if (mind.course.onLink || (!isHeld && !frame.isDodging(player)) || !getOntoGround(frame, player))
        return false;
    if (isHeld) {
        lunge(frame, player);
    } else {
        stepAlong(frame, player, dodgeStepOf(frame, player));
        mind.course.bumped = true;
    }
    return true;
}

void walkOn(const Frame& frame, Body& player)
{
    const Mind& mind = frame.state.mindOf(player);
    const BodyType& type = frame.typeOf(player);
    const Vec2 way = mind.course.active ? flat(mind.course.ahead().front().position - player.position) : mind.heading;
    const float most = speedWithin(type, player.velocity, directionOr(way, player.facing), 1.0f / kFramesPerSecond);
    const float length = std::min(topSpeedOf(type, player), most) / kFramesPerSecond;
    if (mind.course.onLink)
        glide(frame, player, length);
    else if (player.cell != kNone && mind.course.active)
        followPlayersCourse(frame, player, length);
    else if (player.cell != kNone && mind.heading != Vec2(0))
        followHeading(frame, player, mind.heading, length);
}

/// An ability that would land all round is still turned towards its aim, for those who watch.
std::optional<Vec2> facingForAbility(const Frame& frame, const Body& player)
{
    if (player.ability == kNone)
        return {};
    const Mind& mind = frame.state.mindOf(player);
    if (const std::optional<Vec2> held = facingHeldBy(frame, player))
        return held;
    return mind.landsAt == kNever ? std::nullopt
                                  : std::optional(directionOr(flat(mind.aim - player.position), player.facing));
}

} // namespace

void walkPlayer(const Frame& frame, Body& player, Vec3 to, std::optional<Vec2> facing)
{
    setOut(frame, player, facing);
    if (getOntoGround(frame, player))
        headFor(frame, player, {to}, {.asNearAsItCan = true});
}

void steerPlayer(const Frame& frame, Body& player, Vec2 heading, std::optional<Vec2> facing)
{
    setOut(frame, player, facing);
    if (heading != Vec2(0) && getOntoGround(frame, player))
        frame.state.mindOf(player).heading = heading;
}

void stopPlayer(const Frame& frame, Body& player)
{
    Mind& mind = frame.state.mindOf(player);
    halt(frame, player);
    mind.heading = Vec2(0);
    mind.keepsFacing = false;
    player.busyMoving = mind.course.leap != kNone;
    player.velocity = Vec2(0);
    player.activity = Activity::Standing;
}

Vec2 carriedVelocityOf(const Frame& frame, const Body& player)
{
    const bool dodges = frame.now() + 1 < frame.state.mindOf(player).dodge.endsAt;
    return (dodges ? dodgeStepOf(frame, player) : player.facing * nextLungeStepOf(frame, player))
        * float{kFramesPerSecond};
}

void movePlayer(const Frame& frame, Body& player)
{
    Mind& mind = frame.state.mindOf(player);
    const Body* lockedOn = frame.state.bodyOf(player.target);
    if (!player.busyMoving && !lockedOn && player.ability == kNone && !frame.isDodging(player))
        return;
    if (frame.isStaggered(player) && !mind.course.onLink) {
        player.velocity = Vec2(0);
        return;
    }
    const Vec3 before = player.position;
    const bool isCarried = moveByKit(frame, player);
    if (!isCarried)
        walkOn(frame, player);
    player.velocity = flat(player.position - before) * float{kFramesPerSecond};
    leaveTrail(frame, player, before);
    player.jostled = player.jostled || player.position != before;

    const bool isWalking = mind.course.active || mind.course.onLink || mind.heading != Vec2(0);
    Vec2 facing =
        mind.heading != Vec2(0) ? mind.heading : directionOr(isCarried ? Vec2(0) : player.velocity, player.facing);
    if (const std::optional<Vec2> aimed = facingForAbility(frame, player))
        facing = *aimed;
    else if (lockedOn)
        facing = directionOr(flat(frame.targetPointOf(*lockedOn, mind.targetPoint) - player.position), player.facing);
    else if (mind.keepsFacing && !mind.course.active)
        facing = mind.look;
    turnTowards(frame.typeOf(player), player, facing, 1);
    player.activity = isWalking ? Activity::Walking : Activity::Standing;
    player.busyMoving = isWalking || player.velocity != Vec2(0) || (mind.keepsFacing && player.facing != facing);
}

} // namespace garrison
