#pragma once

#include "core/ai/BodyGrid.h"
#include "core/ai/Frame.h"

#include <array>
#include <optional>

namespace garrison {

/// Where a walker would like to go in this update.
struct Stride {
    Vec2 direction{0};
    float length = 0; ///< 0 for someone who only gives way.
    float clearance = 0; ///< How far off the next waypoint is. Nobody beyond it is in the way.
};

/// Keeps characters apart.
///
/// A walker turns just enough to pass those ahead. If there is no way past, it goes straight on as far as contact
/// lets it and shoves those with less right of way (Body::rank), who step aside in their turn. Pushing only ever goes
/// down the ranks, which is why a doorway drains and a crowd round a target is not crushed.
class Crowd {
public:
    /// Call before anyone moves in a frame.
    void forget() { m_isBuilt = false; }

    /// The move to make for that stride, before walls have their say. `seconds` is the time that it covers.
    Vec2 steer(const Frame& frame, Body& body, Course& course, const Stride& stride, float seconds);
    /// Marks whoever overlaps after the move that steer() led to.
    void noteOverlaps(const Frame& frame, Body& body, Vec2 moved);

    /// Call after changing a body's position, velocity or rank.
    void follow(const Frame& frame, const Body& body);

    /// How much more room an attacker has to its right than to its left, among those who fight the same target.
    float roomBeside(const Frame& frame, const Body& body, Vec2 right);

private:
    /// All that others need to know of a body, small enough for a large crowd to stay in the processor's cache.
    struct Presence {
        Vec3 position;
        float rank;
        Vec2 velocity;
        float radius;
        float height;
    };
    struct Neighbour {
        Vec2 direction;
        float distance;
        float touching; ///< The distance at which the two touch.
        int body;
        float rank;
        float leaving; ///< How fast it moves away, in metres a second.
    };
    /// The directions in which a neighbour is in the way.
    struct Cone {
        Vec2 axis;
        Vec2 halfAngle; ///< Its sine and cosine.
        bool isWalking;
    };
    static constexpr std::size_t kMostNeighbours = 24;

    void build(const Frame& frame);
    void findNeighbours(const Frame& frame, const Body& body, float gap);
    std::span<const Neighbour> neighbours() const { return {m_neighbours.data(), m_neighbourCount}; }
    void findCones(const Frame& frame, const Body& body, const Course& course, const Stride& stride, float lookAhead);
    std::optional<Vec2> wayRound(Vec2 direction, float side, float leastForward) const;
    Vec2 sidestep(const Frame& frame, const Body& body, Course& course, const Stride& stride);
    bool borrowRank(Body& body) const;
    Vec2 separation(const Body& body, float most) const;
    bool isAtTheFront(const Body& body, Vec2 direction) const;
    Vec2 stopAtContact(Vec2 move, float shovesFrom) const;

    /// A few giants must not widen everybody's search, so they have a grid of their own.
    std::array<BodyGrid, 2> m_grids;
    std::array<float, 2> m_widest{};
    Array<Presence> m_presences; ///< By body.
    int m_target = kNone; ///< The body that the one being steered is after.
    bool m_isBuilt = false;
    bool m_isPushed = false;
    std::array<Neighbour, kMostNeighbours> m_neighbours{};
    std::size_t m_neighbourCount = 0;
    std::array<Cone, kMostNeighbours> m_cones{};
    std::size_t m_coneCount = 0;
};

} // namespace garrison
