#include "core/ai/movement/Crowd.h"

#include "core/ai/movement/Courses.h"
#include "core/ai/movement/Walking.h"

namespace garrison {

namespace {

constexpr float kLookAhead = 0.5f; // metres
constexpr float kLargeRadius = 0.6f; // metres
// A shove closes two bodies to this share of the distance at which they touch.
constexpr float kSqueeze = 0.88f;
// Friends who meet head on turn their shoulders, and pass at this share.
constexpr float kBrush = 0.6f;
constexpr float kMuchBigger = 1.5f; // Times the radius.
constexpr float kTolerableOverlap = 0.02f; // metres
constexpr float kRounding = 1e-3f; // metres
constexpr float kGiveWaySpeed = 5; // metres a second

// A walker that gets no nearer first tries to go round, then shoves, and at last settles for waiting.
constexpr int kShoveAfter = 15; // frames
constexpr int kSlipPastAfter = 90; // Where even a brush does not fit.
constexpr int kPressFor = 360;
constexpr int kCircleFor = 180;
constexpr int kCircleEvery = 720;
// As the cosine of a turn: how far it goes out of its way round those who stand, and round those in a queue.
constexpr float kWideTurn = -0.2f;
constexpr float kNarrowTurn = 0.35f;

bool isWalker(float rank)
{
    return rank >= kWalkerRank && rank < kIdleRank;
}

bool isGoingTheSameWay(const Frame& frame, const Body& a, const Body& b)
{
    if (a.target != kNone || b.target != kNone)
        return a.target == b.target;
    return lengthSquared(frame.state.mindOf(a).course.goal - frame.state.mindOf(b).course.goal) < square(2 * kArrived);
}

/// Two who stand on the very same spot need a direction to part in that both agree on.
Vec2 partingDirection(int self, int other)
{
    const auto pair =
        static_cast<std::uint64_t>(std::min(self, other)) << 32 | static_cast<std::uint64_t>(std::max(self, other));
    return facingOf(static_cast<float>(mixBits(pair) % 360)) * (self < other ? 1.0f : -1.0f);
}

} // namespace

void Crowd::build(const Frame& frame)
{
    constexpr std::array kSquares{1.4f, 6.0f}; // metres
    m_isBuilt = true;
    m_widest = {};
    for (BodyGrid& grid : m_grids)
        grid.clear();
    m_presences.setCount(frame.state.bodies.count());
    m_companies.setCount(frame.state.bodies.count());
    frame.forEachCharacter([&](BodyId index, const Body& body) {
        follow(frame, body);
        const float radius = m_presences[index].radius;
        const std::size_t size = radius > kLargeRadius ? 1 : 0;
        m_grids[size].add(flat(body.position), index);
        m_widest[size] = std::max(m_widest[size], radius);
    });
    for (std::size_t size = 0; size < m_grids.size(); ++size)
        m_grids[size].build(kSquares[size]);
}

void Crowd::follow(const Frame& frame, const Body& body)
{
    if (const BodyType& type = frame.typeOf(body); m_isBuilt)
        m_presences[frame.state.idOf(body)] = {body.position, body.rank,   body.velocity,
                                               type.radius,   type.height, body.facing};
}

void Crowd::findNeighbours(const Frame& frame, const Body& body, float gap)
{
    if (!m_isBuilt)
        build(frame);
    const BodyType& own = frame.typeOf(body);
    const BodyId self = frame.state.idOf(body);
    // To one who is going somewhere else, its target is in the way like anyone.
    const bool isAfterIt =
        body.role == Role::Enemy && body.activity != Activity::Moving && body.activity != Activity::Obeying;
    m_target = isAfterIt && body.target != kNone ? frame.state.entities[body.target].body : kNone;
    m_near.clear();
    const auto note = [&](BodyId index) { m_near.push_back(index); };
    for (std::size_t size = 0; size < m_grids.size(); ++size) {
        if (m_grids[size].count() > 0)
            m_grids[size].forEachNear(flat(body.position), own.radius + m_widest[size] + gap, note, self);
    }
    m_neighbourCount = 0;
    for (const BodyId index : m_near) {
        const Presence& other = m_presences[index];
        const Vec3 offset = other.position - body.position;
        const float distance = glm::length(flat(offset));
        const bool isLevel = offset.y < own.height && -offset.y < other.height;
        Neighbour* neighbour = isLevel ? placeForNeighbour(distance) : nullptr;
        if (!neighbour)
            continue;
        // Field by field, since copying a whole one that was just put together stalls the processor.
        neighbour->direction =
            distance > 1e-4f ? flat(offset) * (1 / distance) : partingDirection(self.index(), index.index());
        neighbour->distance = distance;
        neighbour->touching = own.radius + other.radius;
        neighbour->body = index;
        neighbour->rank = other.rank;
        neighbour->leaving = std::max(0.0f, glm::dot(other.velocity, neighbour->direction));
        neighbour->isOncoming = false;
        if (index == m_target)
            neighbour->touching = nearestApproach(neighbour->touching, frame.state.mindOf(body).strikeRange);
    }
    Company& company = m_companies[self];
    for (std::size_t i = 0; i < company.size(); ++i)
        company[i] = m_neighbours[i].body;
}

/// Once there are too many it is the farthest one's, or null if that is nearer.
Crowd::Neighbour* Crowd::placeForNeighbour(float distance)
{
    if (m_neighbourCount < kMostNeighbours)
        return &m_neighbours[m_neighbourCount++];
    Neighbour& farthest = *std::ranges::max_element(m_neighbours, {}, &Neighbour::distance);
    return distance < farthest.distance ? &farthest : nullptr;
}

/// Gives each neighbour the rank that it has as seen by this body.
void Crowd::settleRightOfWay(const Frame& frame, const Body& body)
{
    constexpr float kHeadOn = -0.3f; // The cosine between two facings.
    const float radius = frame.typeOf(body).radius;
    for (Neighbour& neighbour : std::span(m_neighbours).first(m_neighbourCount)) {
        const Presence& other = m_presences[neighbour.body];
        if (other.rank == kImmovableRank || neighbour.body == m_target)
            continue;
        if (other.radius > kMuchBigger * radius) {
            neighbour.rank = isWalker(other.rank) ? kGiantRank : std::min(other.rank, body.rank);
        } else if (radius > kMuchBigger * other.radius) {
            neighbour.rank = isWalker(body.rank) ? kInfinity : std::max(other.rank, body.rank);
        } else if (glm::dot(other.facing, body.facing) < kHeadOn && isWalker(other.rank) && isWalker(body.rank)) {
            const Body& walker = frame.state.bodies[neighbour.body];
            neighbour.isOncoming =
                !isGoingTheSameWay(frame, body, walker) && !frame.world.areHostile(body.faction, walker.faction);
        }
    }
}

void Crowd::findCones(const Frame& frame, const Body& body, const Course& course, const Stride& stride, float lookAhead)
{
    const float secondsAhead = lookAhead / frame.typeOf(body).speed;
    const float horizon = std::min(lookAhead, stride.clearance);
    const float ignoresAbove = course.stalledFor > kShoveAfter ? body.rank : std::numeric_limits<float>::max();
    m_coneCount = 0;
    for (const Neighbour& neighbour : neighbours()) {
        const float radius = neighbour.touching + kTolerableOverlap;
        const float distance = neighbour.distance + neighbour.leaving * secondsAhead;
        const float sine = std::min(1.0f, radius / distance);
        Cone& cone = m_cones[m_coneCount];
        cone.axis = neighbour.direction;
        cone.halfAngle = {sine, std::sqrt(1 - square(sine))};
        cone.neighbour = &neighbour;
        // In a crowd these tests cannot be predicted, so they are counted instead of branched on.
        m_coneCount += std::size_t{distance - radius < horizon} * std::size_t{neighbour.rank <= ignoresAbove}
            * std::size_t{neighbour.body != m_target};
    }
}

/// The first free direction on turning to that side, unless it is less forward than `leastForward`.
std::optional<Vec2> Crowd::wayRound(Vec2 direction, float side, float leastForward) const
{
    constexpr float kGrazing = 1e-3f;
    Vec2 way = direction;
    for (std::size_t i = 0, clear = 0, turns = 0; clear < m_coneCount; i = i + 1 == m_coneCount ? 0 : i + 1) {
        const Cone& cone = m_cones[i];
        ++clear;
        if (glm::dot(way, cone.axis) <= cone.halfAngle.y + kGrazing)
            continue;
        way = turned(cone.axis, {side * cone.halfAngle.x, cone.halfAngle.y});
        if (glm::dot(way, direction) < leastForward || ++turns > m_coneCount)
            return std::nullopt;
        clear = 1;
    }
    return way;
}

Vec2 Crowd::sidestep(const Frame& frame, const Body& body, Course& course, const Stride& stride)
{
    // It changes sides only for a clearly straighter way, or it would dither in front of whoever is dead ahead.
    constexpr float kLoyalty = 0.3f;
    constexpr float kKeepRight = -1;
    constexpr float kRoomFromWalls = 0.25f; // metres
    bool isQueue = true;
    bool isMet = false;
    course.crowded = false;
    for (const Cone& cone : std::span(m_cones).first(m_coneCount)) {
        if (glm::dot(stride.direction, cone.axis) > cone.halfAngle.y) {
            course.crowded = true;
            isQueue = isQueue && isWalker(cone.neighbour->rank);
            isMet = isMet || cone.neighbour->isOncoming;
            const bool canMoveOn = cone.neighbour->rank != kImmovableRank;
            course.queuedAt = canMoveOn || body.target != kNone ? frame.now() : course.queuedAt;
        }
    }
    course.metAt = isMet ? frame.now() : course.metAt;
    if (!course.crowded)
        return stride.direction;

    const bool waitsForItsPlace = body.rank > kIdleRank;
    const bool circles = !isQueue && !waitsForItsPlace && course.stalledFor % kCircleEvery < kCircleFor;
    const float leastForward = circles ? kWideTurn : kNarrowTurn;
    const bool isCircling = circles && course.stalledFor > kShoveAfter;
    Vec2 best = stride.direction;
    float bestForward = -kInfinity;
    const float present = isMet ? kKeepRight : course.side;
    for (const float side : {present, -present}) {
        const auto way = wayRound(stride.direction, side, leastForward);
        const float forward =
            way ? glm::dot(*way, stride.direction) + (side != present ? 0 : (isCircling ? 2 : kLoyalty)) : -kInfinity;
        const Vec2 from = flat(body.position);
        if (forward <= bestForward
            || frame.navOf(body)
                   .walkStraight(body.cell, from, from + *way * std::max(stride.length, kRoomFromWalls))
                   .blocked)
            continue;
        best = *way;
        bestForward = forward;
        course.side = side;
        if (forward >= 1)
            break;
    }
    return best;
}

/// Someone who is being pushed passes on the pusher's right of way, or a packed crowd could never make room.
bool Crowd::borrowRank(Body& body) const
{
    constexpr float kOneBehind = 0.01f;
    const float own = body.rank;
    for (const Neighbour& neighbour : neighbours()) {
        if (neighbour.touching - neighbour.distance > kTolerableOverlap && !neighbour.isOncoming)
            body.rank = std::min(body.rank, neighbour.rank + kOneBehind);
    }
    return body.rank < own;
}

Vec2 Crowd::separation(const Body& body, float most) const
{
    Vec2 push(0);
    for (const Neighbour& neighbour : neighbours()) {
        const float overlap = neighbour.touching - neighbour.distance;
        const bool isShoved = neighbour.rank > body.rank && neighbour.distance > 0.9f * kSqueeze * neighbour.touching;
        if (neighbour.isOncoming && overlap > 0) {
            // Sideways only, so that neither is driven back.
            const Vec2 left = turned(body.facing, {1, 0});
            push += left * (glm::dot(neighbour.direction, left) < -0.05f ? overlap / 8 : -overlap / 8);
        } else if (overlap > kTolerableOverlap / 2 && !isShoved)
            push -= neighbour.direction * (neighbour.rank < body.rank ? overlap : overlap / 2);
    }
    const float length = glm::length(push);
    return length > most ? push * (most / length) : push;
}

/// Whether everyone that it is up against would give way. If not, a shove would only stir the crowd.
bool Crowd::isAtTheFront(const Body& body, Vec2 direction) const
{
    constexpr float kClose = 0.15f; // metres
    return std::ranges::none_of(neighbours(), [&](const Neighbour& neighbour) {
        return neighbour.rank < body.rank && !neighbour.isOncoming && neighbour.distance < neighbour.touching + kClose
            && glm::dot(direction, neighbour.direction) > kNarrowTurn;
    });
}

float Crowd::roomTowards(const Neighbour& neighbour) const
{
    // Those who appeared in a heap must be able to pass through each other to get out of it.
    if (neighbour.distance < neighbour.touching / 2)
        return kInfinity;
    const float share = neighbour.isOncoming ? m_brush : (neighbour.rank >= m_shovesFrom ? kSqueeze : 1);
    return std::max(0.0f, neighbour.distance - neighbour.touching * share);
}

float Crowd::shareBeforeContact(Vec2 move) const
{
    float share = 1;
    for (const Neighbour& neighbour : neighbours()) {
        if (const float towards = glm::dot(move, neighbour.direction); towards > roomTowards(neighbour) + kRounding)
            share = std::min(share, roomTowards(neighbour) / towards);
    }
    return share;
}

Vec2 Crowd::stopAtContact(Vec2 move) const
{
    for (int pass = 0; pass < 2; ++pass) {
        const Vec2 before = move;
        for (const Neighbour& neighbour : neighbours()) {
            if (const float over = glm::dot(move, neighbour.direction) - roomTowards(neighbour); over > kRounding)
                move -= neighbour.direction * over;
        }
        if (move == before)
            return move;
    }
    return move * shareBeforeContact(move);
}

/// Word that a queue is moving, or has met another, goes back along it from neighbour to neighbour.
void Crowd::hearOfQueue(const Frame& frame, Course& course) const
{
    for (const Neighbour& neighbour : neighbours()) {
        if (!isWalker(neighbour.rank))
            continue;
        const Course& theirs = frame.state.mindOf(frame.state.bodies[neighbour.body]).course;
        course.queueMovedAt = std::max(course.queueMovedAt, theirs.queueMovedAt);
        course.metAt = std::max(course.metAt, theirs.metAt);
    }
}

Vec2 Crowd::steer(const Frame& frame, Body& body, Course& course, const Stride& stride, float seconds)
{
    const float mostPush = kGiveWaySpeed * seconds;
    const float lookAhead = stride.length > 0 ? std::max(kLookAhead, stride.length) : mostPush;
    findNeighbours(frame, body, lookAhead);
    if (body.rank != kImmovableRank)
        settleRightOfWay(frame, body);
    m_isPushed = body.rank != kImmovableRank && borrowRank(body);
    if (body.rank == kImmovableRank)
        return Vec2(0);
    if (m_neighbourCount == 0) {
        course.crowded = false;
        return stride.direction * stride.length;
    }
    const Vec2 push = separation(body, mostPush);
    course.crowded = course.crowded || m_isPushed;
    course.queuedAt = m_isPushed && body.rank > kGiantRank ? frame.now() : course.queuedAt;
    m_brush = course.stalledFor > kSlipPastAfter ? 0 : kBrush;
    m_shovesFrom = body.rank;
    if (stride.length == 0 || m_isPushed)
        return stopAtContact(push);
    if (body.target == kNone && course.stalledFor > kShoveAfter)
        hearOfQueue(frame, course);
    findCones(frame, body, course, stride, lookAhead);
    const Vec2 direction = sidestep(frame, body, course, stride);
    const bool shoves = course.stalledFor > kShoveAfter / 2 && isAtTheFront(body, direction);
    m_shovesFrom = shoves ? body.rank : kInfinity;
    const Vec2 move = stopAtContact(push + direction * stride.length);
    // A wall that turns the move may press it into those behind it in rank, which is how a doorway drains.
    m_shovesFrom = body.rank;
    return move;
}

void Crowd::noteOverlaps(const Frame& frame, Body& body, Vec2 moved)
{
    // One that was pushed must look again, if only to give the borrowed rank back.
    body.jostled = m_isPushed;
    for (const Neighbour& neighbour : neighbours()) {
        if (lengthSquared(neighbour.direction * neighbour.distance - moved)
            >= square(neighbour.touching - kTolerableOverlap))
            continue;
        if (m_presences[neighbour.body].rank > kImmovableRank)
            frame.state.bodies[neighbour.body].jostled = true;
        // So must one that is still appearing, and cannot move yet.
        body.jostled = body.jostled || (body.mayWalk && neighbour.rank <= body.rank);
    }
}

bool Crowd::isCrushed() const
{
    return std::ranges::any_of(neighbours(), [](const Neighbour& neighbour) {
        return !neighbour.isOncoming && neighbour.distance < 0.9f * kSqueeze * neighbour.touching;
    });
}

bool Crowd::isBehindAnArrival(const Frame& frame, const Body& body, const Stride& stride)
{
    constexpr float kRightBehind = 0.3f; // metres
    findNeighbours(frame, body, kRightBehind);
    return std::ranges::any_of(neighbours(), [&](const Neighbour& neighbour) {
        const Body& other = frame.state.bodies[neighbour.body];
        return other.role == Role::Enemy && neighbour.distance < neighbour.touching + kRightBehind
            && glm::dot(neighbour.direction, stride.direction) > kNarrowTurn
            && frame.state.mindOf(other).course.hasArrived && isGoingTheSameWay(frame, body, other);
    });
}

Crowd::Fellows Crowd::fellowsOf(const Frame& frame, const Body& body, Vec2 towardsTarget)
{
    constexpr float kElbowRoom = 0.3f; // metres
    constexpr float kBehind = 0.3f; // A cosine: beside it counts too.
    // Enough for one more to come in between.
    const float wanted = 2 * frame.typeOf(body).radius + kElbowRoom;
    findNeighbours(frame, body, wanted);
    const Vec2 right = turned(towardsTarget, {1, 0});
    Vec2 room(wanted);
    const Body* heldUp = nullptr;
    int fighting = 0;
    for (const Neighbour& neighbour : neighbours()) {
        const Body& other = frame.state.bodies[neighbour.body];
        if (other.role != Role::Enemy || other.target != body.target)
            continue;
        if (!frame.state.mindOf(other).course.active && other.rank <= kEngagedRank) {
            ++fighting;
            float& side = glm::dot(neighbour.direction, right) > 0 ? room.x : room.y;
            side = std::min(side, neighbour.distance - neighbour.touching);
        } else if (glm::dot(neighbour.direction, towardsTarget) < kBehind) {
            const Course& course = frame.state.mindOf(other).course;
            if (course.active && course.stalledFor > kShoveAfter && course.stalledFor < kPressFor)
                heldUp = &other;
        }
    }
    // With two beside it there is nowhere to be pushed to.
    return {room.x - room.y, fighting < 2 ? heldUp : nullptr};
}

} // namespace garrison
