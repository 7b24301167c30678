#include "core/ai/movement/Movement.h"

#include "core/ai/Questions.h"
#include "core/ai/movement/Courses.h"
#include "core/ai/movement/Crowd.h"
#include "core/ai/movement/Gait.h"
#include "core/ai/movement/Lunge.h"
#include "core/ai/movement/Modes.h"
#include "core/ai/movement/Players.h"
#include "core/ai/movement/Poses.h"
#include "core/ai/movement/Walking.h"
#include "core/ai/shared/Workspace.h"
#include "core/base/Prefetch.h"

namespace garrison {

namespace {

/// One enemy's update, which covers several frames in a low tier.
class Mover {
public:
    Mover(const Frame& frame, Body& enemy, int frames)
        : m_frame(frame)
        , m_enemy(enemy)
        , m_type(frame.typeOf(enemy))
        , m_mind(frame.state.mindOf(enemy))
        , m_course(m_mind.course)
        , m_frames(frames)
        , m_seconds(static_cast<float>(frames) / kFramesPerSecond)
        , m_length((m_type.walkSpeed == m_type.speed ? m_type.speed : paceOf(frame, enemy)) * m_seconds)
    {
    }

    void run()
    {
        const Vec3 before = m_enemy.position;
        const bool isRooted = m_frame.now() < m_enemy.rootedUntil;
        const bool mayStep = m_frame.now() >= m_enemy.restUntil && m_length > 0 && !isHeldBack();
        Stride stride;
        // Nothing stops a walker half way along a link, but a flier can hang in the air.
        if (m_course.onLink && (!isRooted || m_enemy.cell != kNone)) {
            glide(m_frame, m_enemy, m_length);
            m_enemy.jostled = true;
        } else if (isRooted) {
            lunge(m_frame, m_enemy);
        } else if (mayStep && m_enemy.cell != kNone) {
            stride = m_mind.closing ? strideAtTarget() : strideOnCourse();
        }
        if (stride.length > 0)
            shape(stride);
        if (stride.length > 0 && joinsArrivals(stride))
            stride = {};
        m_enemy.rank = rankOf(m_frame, m_enemy);
        if (stride.length > 0 || m_enemy.jostled)
            step(stride);
        m_enemy.velocity = flat(m_enemy.position - before) / m_seconds;
        leaveTrail(m_frame, m_enemy, before);
        turn(stride);
        if (stride.length > 0 && m_course.active)
            noteProgress(stride, flat(m_enemy.position - before));
        noteBusy(m_frame, m_enemy);
        m_frame.workspace.crowd->follow(m_frame, m_enemy);
    }

private:
    bool isHeldBack() const
    {
        // In a move, it would walk out of range of its own blow.
        return (m_type.reactionTime > 0 && m_frame.now() < m_mind.reactsUntil)
            || (m_enemy.activity == Activity::Moving && m_enemy.ability != kNone && m_mind.landsAt != kNever);
    }

    void shape(Stride& stride)
    {
        if (m_type.acceleration > 0 || m_enemy.activity == Activity::Following)
            easeStride(m_frame, m_enemy, stride, m_seconds);
        // The way round gains nothing at first, and that is no stall.
        if (m_enemy.activity == Activity::Moving && skirtTarget(m_frame, m_enemy, stride) && !m_course.crowded)
            m_course.stalledFor = 0;
    }

    /// Between thinks it stops as soon as it is well within range, and keeps up with a target that backs away.
    Stride strideAtTarget()
    {
        constexpr float kStopAt = 0.8f; // Of its range.
        if (m_course.active && !m_course.isOnLastLeg())
            return strideOnCourse();
        const Body& target = *m_frame.state.bodyOf(m_enemy.target);
        const Vec3 point = raised(m_frame.targetPointOf(target, m_mind.targetPoint), -target.lift);
        const Vec3 reach = point - nearestOnAxis(m_enemy.position, m_type.height, point);
        const float range = m_mind.strikeRange;
        const float gap = glm::length(reach) - kStopAt * range;
        m_mind.look = directionOr(flat(reach), m_enemy.facing);
        if (m_course.active && gap > 0)
            return strideOnCourse();
        if (m_course.active) {
            halt(m_frame, m_enemy);
            m_enemy.activity = Activity::Fighting;
        }
        const bool isLeaving = glm::dot(target.velocity, m_mind.look) > 0 && target.rank != kEngagedRank;
        if (isLeaving)
            return gap > 0 && gap < range ? Stride{m_mind.look, std::min(gap, m_length), gap} : Stride();
        return strideAround(target, flat(reach));
    }

    /// Between blows it circles away from the nearer of its fellows, which spreads them round their target and opens
    /// gaps for those who wait behind. Where walls leave no way round it, it lets one of them push it along.
    Stride strideAround(const Body& target, Vec2 toTarget) const
    {
        constexpr float kCirclingSpeed = 0.4f; // Of its speed.
        constexpr float kEvenEnough = 0.15f; // metres
        constexpr float kRoomFromWalls = 0.3f; // metres
        const bool isDue = m_mind.lastThink == m_frame.now() || m_enemy.velocity != Vec2(0);
        if (!isDue || m_enemy.ability != kNone || target.role == Role::Destructible || toTarget == Vec2(0))
            return {};
        const Crowd::Fellows fellows = m_frame.workspace.crowd->fellowsOf(m_frame, m_enemy, m_mind.look);
        const float room = fellows.moreRoomRight;
        const Vec2 right = turned(m_mind.look, {1, 0});
        const Vec2 from = flat(m_enemy.position);
        const NavView& nav = m_frame.navOf(m_enemy);
        // It must not circle into a wall, or round a corner from its target.
        const auto isOpen = [&](Vec2 direction, float length) {
            const NavView::Walk aside = nav.walkStraight(m_enemy.cell, from, from + direction * length);
            return !aside.blocked && !nav.walkStraight(aside.cell, aside.position, from + toTarget * 0.6f).blocked;
        };
        if (const float width = 2 * m_type.radius; fellows.heldUp && !(isOpen(right, width) && isOpen(-right, width)))
            m_frame.state.mindOf(*fellows.heldUp).course.pressesUntil = m_frame.now() + kFramesPerSecond / 2;
        if (std::abs(room) < kEvenEnough)
            return {};
        const float length = std::min(kCirclingSpeed * m_length, std::abs(room) / 2);
        const Vec2 inward = m_mind.look * (length / (2 * glm::length(toTarget)));
        const Vec2 direction = glm::normalize(right * (room > 0 ? 1.0f : -1.0f) + inward);
        return isOpen(direction, kRoomFromWalls) ? Stride{direction, length, 0} : Stride();
    }

    bool hasMetAnother() const { return m_frame.now() < m_course.metAt + kFramesPerSecond; }

    /// Rounds a corner from a step or two away, since only one in a crowd can stand on the corner itself.
    bool canCutCorner(float distance) const
    {
        constexpr float kCutWithin = 1.2f; // metres
        const auto ahead = m_course.ahead();
        if (distance > (hasMetAnother() ? 2 : 1) * kCutWithin || ahead.size() < 2 || ahead[0].way != kNone
            || !(m_course.crowded || m_course.bumped || hasMetAnother()))
            return false;
        const Vec2 from = flat(m_enemy.position);
        const Vec2 onward = flat(ahead[1].position) - from;
        const float share = std::min(1.0f, std::max(2 * kCutWithin, 2 * distance) / glm::length(onward));
        return !m_frame.navOf(m_enemy).walkStraight(m_enemy.cell, from, from + onward * share).blocked;
    }

    /// Two crowds would both make for the inside of every corner, so one that has met another keeps to its right.
    Vec2 keepingRight(Vec2 direction, float distance) const
    {
        constexpr float kLane = 1.6f; // metres
        if (!hasMetAnother() || m_course.isOnLastLeg() || m_course.ahead().front().way != kNone)
            return direction;
        const Vec2 wide = glm::normalize(direction * distance + turned(direction, {-kLane, 0}));
        const Vec2 from = flat(m_enemy.position);
        return m_frame.navOf(m_enemy).walkStraight(m_enemy.cell, from, from + wide * kLane).blocked ? direction : wide;
    }

    Stride strideOnCourse()
    {
        constexpr float kOnWaypoint = 0.01f; // metres
        constexpr float kOnLinkEnd = 0.3f; // metres
        for (int passed = 0; passed < Course::kMostWaypoints && m_course.active && !m_course.onLink; ++passed) {
            const Waypoint& next = m_course.ahead().front();
            const Vec2 toNext = flat(next.position - m_enemy.position);
            const float distance = glm::length(toNext);
            if (distance > (next.way == kNone ? kOnWaypoint : kOnLinkEnd) && !canCutCorner(distance))
                return {keepingRight(toNext / distance, distance), std::min(distance, m_length), distance};
            // A link or a leap would carry it on past its lock.
            if (next.way != kNone && m_enemy.ability != kNone
                && m_frame.world.abilities[m_enemy.ability].leavesOpening())
                return {};
            passWaypoint(m_frame, m_enemy);
            // Waiting for its next think would make it stutter at every point of its route.
            if (!m_course.active && m_enemy.activity == Activity::Patrolling)
                followMode(m_frame, m_enemy);
        }
        return {};
    }

    /// Only one can stand on a goal that many share, so the others stop when they can get no nearer to those who
    /// have arrived.
    bool joinsArrivals(const Stride& stride)
    {
        constexpr int kLooksForRoomFor = 10; // frames
        const bool isHeldUp = m_course.hasArrived || m_course.stalledFor > kLooksForRoomFor;
        if (!m_course.active || !m_course.isShareable || !isHeldUp)
            return false;
        m_course.hasArrived = m_frame.workspace.crowd->isBehindAnArrival(m_frame, m_enemy, stride);
        if (m_course.hasArrived)
            settle(m_frame, m_enemy);
        return m_course.hasArrived;
    }

    /// In a crowd a step that undoes the last is a shiver, so it waits a moment instead.
    bool wouldShiver(const Stride& stride, Vec2 move) const
    {
        constexpr int kSettlesIn = 20; // frames
        const bool isFreeToTurn = stride.clearance > 0 && !m_course.crowded && !m_enemy.jostled;
        return glm::dot(move, m_course.lastStep) < 0 && m_frame.now() < m_course.steppedAt + kSettlesIn && !isFreeToTurn
            && !m_frame.workspace.crowd->isCrushed();
    }

    void step(const Stride& stride)
    {
        Crowd& crowd = *m_frame.workspace.crowd;
        const Vec3 before = m_enemy.position;
        const Vec2 move = crowd.steer(m_frame, m_enemy, m_course, stride, m_seconds);
        if (move != Vec2(0) && m_enemy.cell != kNone && !m_course.onLink) {
            const NavView& nav = m_frame.navOf(m_enemy);
            bool bumped = false;
            NavPoint to = nav.slide({before, m_enemy.cell}, move, bumped);
            if (const float share = bumped ? crowd.shareBeforeContact(flat(to.position - before)) : 1; share < 1)
                to = nav.slide({before, m_enemy.cell}, flat(to.position - before) * share, bumped);
            m_course.bumped = m_course.bumped || bumped;
            if (const Vec2 made = flat(to.position - before); !wouldShiver(stride, made)) {
                m_enemy.position = to.position;
                m_enemy.cell = to.cell;
                noteStep(made);
            } else {
                m_course.crowded = true;
            }
        }
        crowd.noteOverlaps(m_frame, m_enemy, flat(m_enemy.position - before));
    }

    void noteStep(Vec2 made)
    {
        constexpr float kVisible = 0.002f; // metres
        if (lengthSquared(made) > square(kVisible)) {
            m_course.lastStep = made;
            m_course.steppedAt = m_frame.now();
        }
    }

    void turn(const Stride& stride)
    {
        // In a crowd it sidesteps without turning, or it would wag its head at everyone whom it passes.
        constexpr int kCrowdedFor = 30; // frames
        constexpr float kNearEnough = 0.9f; // A cosine.
        Vec2 facing = m_mind.look;
        const bool mayBeHeld =
            m_enemy.ability != kNone || m_enemy.activity == Activity::Moving || m_frame.now() < m_enemy.rootedUntil;
        if (const auto held = mayBeHeld ? facingHeldBy(m_frame, m_enemy) : std::nullopt)
            facing = *held;
        else if (stride.length > 0 && m_course.active && m_frame.now() < m_course.queuedAt + kCrowdedFor)
            facing = glm::dot(m_enemy.facing, stride.direction) > kNearEnough ? m_enemy.facing : stride.direction;
        else if (stride.length > 0 && m_course.active)
            facing = directionOr(m_enemy.velocity * m_seconds + stride.direction * (m_length / 2), stride.direction);
        else if (m_course.onLink && (m_enemy.cell != kNone || m_enemy.target == kNone))
            facing = directionOr(m_enemy.velocity, m_enemy.facing);
        turnTowards(m_type, m_enemy, facing, m_frames);
        if (m_course.active || m_course.onLink)
            m_mind.look = m_enemy.target == kNone ? m_enemy.facing : m_mind.look;
    }

    void noteProgress(const Stride& stride, Vec2 moved)
    {
        constexpr float kProgress = 0.25f; // metres
        constexpr int kShortestRest = 4; // frames
        constexpr int kLongestRest = 40;
        const float remaining = remainingOn(m_course, m_enemy.position);
        m_course.stalledFor += m_frames;
        if (remaining < m_course.bestRemaining - kProgress) {
            m_course.bestRemaining = remaining;
            m_course.stalledFor = 0;
            m_course.queueMovedAt = m_frame.now();
        }
        // Hemmed in, it waits before it tries again, and longer the longer it has been.
        if (m_course.crowded && lengthSquared(moved) < square(stride.length / 4)) {
            const int rest = std::min(kShortestRest + m_course.stalledFor / 8, kLongestRest);
            m_enemy.restUntil = m_frame.now() + rest;
            m_course.stalledFor += rest;
            m_enemy.velocity = Vec2(0);
        }
    }

    const Frame& m_frame;
    Body& m_enemy;
    const BodyType& m_type;
    Mind& m_mind;
    Course& m_course;
    int m_frames;
    float m_seconds;
    float m_length;
};

/// Lets those round a player know that it may be on top of them.
void announce(const Frame& frame, Body& character)
{
    frame.workspace.crowd->steer(frame, character, frame.state.mindOf(character).course, {}, 0);
    frame.workspace.crowd->noteOverlaps(frame, character, Vec2(0));
}

void moveEnemy(const Frame& frame, Body& enemy, BodyId id)
{
    const int now = frame.now();
    const bool isResting = now < enemy.restUntil && enemy.ability == kNone;
    if (!enemy.jostled && (isResting || !enemy.busyMoving)) {
        enemy.movedAt = isResting ? now : enemy.movedAt;
        if (enemy.posed)
            frame.state.mindOf(enemy).steering.velocity = Vec3(0);
        return;
    }
    const bool isRooted = now < enemy.rootedUntil;
    if (enemy.updateEvery != 1 && !isRooted && (now + id.index()) % enemy.updateEvery != 0)
        return;
    const int frames = isRooted ? 1 : (enemy.busyMoving ? std::max(1, now - enemy.movedAt) : enemy.updateEvery);
    if (enemy.posed)
        beginTrialMove(frame, enemy);
    Mover(frame, enemy, frames).run();
    if (enemy.posed)
        endTrialMove(frame, enemy, frames);
    enemy.movedAt = now;
}

/// A large crowd does not fit in the processor's cache. Each stage reads what the one before it has fetched.
GARRISON_PREFETCHES void prefetchMovers(const Frame& frame, int place)
{
    const State& state = frame.state;
    const auto ahead = [&](int by) { return state.enemies[std::min(place + by, state.enemies.count() - 1)]; };
    const auto willWalk = [&](const Body& body) {
        return body.busyMoving && frame.now() >= body.restUntil && body.cell != kNone;
    };
    const Crowd& crowd = *frame.workspace.crowd;
    prefetch(state.bodies[ahead(8)]);
    crowd.prefetchCompany(ahead(8));
    if (const Body& body = state.bodies[ahead(3)]; willWalk(body)) {
        const Mind& mind = state.mindOf(body);
        prefetch(mind.course, mind.look, mind.appearsUntil, mind.closing, frame.navOf(body).graph().cells[body.cell]);
        crowd.prefetchRound(ahead(3));
    }
    if (const Body& body = state.bodies[ahead(1)]; willWalk(body)) {
        const NavGraph& graph = frame.navOf(body).graph();
        prefetch(graph.cornersOf(body.cell).front(), graph.cornersOf(body.cell).back());
    }
}

} // namespace

void moveCharacters(const Frame& frame)
{
    frame.workspace.crowd->forget();
    for (Body& player : frame.players()) {
        if (player.alive && player.posed)
            agePose(frame, player);
        else if (player.alive)
            movePlayer(frame, player);
    }
    for (Body& player : frame.players()) {
        if (player.alive && player.jostled)
            announce(frame, player);
    }
    const Array<BodyId>& enemies = frame.state.enemies;
    for (int place = 0; place < enemies.count(); ++place) {
        prefetchMovers(frame, place);
        Body& enemy = frame.state.bodies[enemies[place]];
        if (enemy.posed)
            agePose(frame, enemy);
        moveEnemy(frame, enemy, enemies[place]);
    }
    putPosedBack(frame);
}

} // namespace garrison
