#pragma once

#include "core/ai/Frame.h"
#include "core/ai/shared/BodyGrid.h"
#include "core/base/Prefetch.h"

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
///
/// Two things set rank aside. Someone far bigger has the right of way, and friends who meet head on both keep to the
/// right and brush past each other, since neither crowd could back away.
class Crowd {
public:
    /// Call before anyone moves in a frame.
    void forget() { m_isBuilt = false; }

    /// For a body that is soon to be steered: first the one, and a while later the other.
    GARRISON_PREFETCHES void prefetchCompany(BodyId body) const
    {
        if (m_isBuilt)
            prefetch(m_companies[body]);
    }
    GARRISON_PREFETCHES void prefetchRound(BodyId body) const
    {
        if (!m_isBuilt)
            return;
        for (const BodyId other : m_companies[body])
            prefetch(m_presences.data()[std::max(0, other.index())]);
    }

    /// The move to make for that stride, before walls have their say. `seconds` is the time that it covers.
    Vec2 steer(const Frame& frame, Body& body, Course& course, const Stride& stride, float seconds);
    /// How much of a move, from 0 to 1, it can make. A wall may have turned the one that steer() gave.
    float shareBeforeContact(Vec2 move) const;
    /// Marks whoever overlaps after the move that steer() led to.
    void noteOverlaps(const Frame& frame, Body& body, Vec2 moved);

    /// Call after changing a body's position, velocity or rank.
    void follow(const Frame& frame, const Body& body);

    /// Whether the body that was last steered is so deep in another that it must part at once.
    bool isCrushed() const;
    /// Whether a walker stands right behind someone who has already arrived at its own goal.
    bool isBehindAnArrival(const Frame& frame, const Body& body, const Stride& stride);

    /// Those round an attacker who fight the same target.
    struct Fellows {
        float moreRoomRight = 0; ///< Metres more than on its left.
        const Body* heldUp = nullptr; ///< One who cannot get past it, and has not yet given up.
    };
    Fellows fellowsOf(const Frame& frame, const Body& body, Vec2 towardsTarget);

private:
    /// All that others need to know of a body, small enough for a large crowd to stay in the processor's cache.
    struct Presence {
        Vec3 position;
        float rank;
        Vec2 velocity;
        float radius;
        float height;
        Vec2 facing;
    };
    struct Neighbour {
        Vec2 direction;
        float distance;
        float touching; ///< The distance at which the two touch.
        BodyId body;
        float rank;
        float leaving; ///< How fast it moves away, in metres a second.
        bool isOncoming = false;
    };
    /// The directions in which a neighbour is in the way.
    struct Cone {
        Vec2 axis;
        Vec2 halfAngle; ///< Its sine and cosine.
        const Neighbour* neighbour;
    };
    /// Some who were lately near a body, and so likely still are. Only prefetchRound() reads it.
    using Company = std::array<BodyId, 6>;
    static constexpr std::size_t kMostNeighbours = 24;

    void build(const Frame& frame);
    void findNeighbours(const Frame& frame, const Body& body, float gap);
    Neighbour* placeForNeighbour(float distance);
    void settleRightOfWay(const Frame& frame, const Body& body);
    std::span<const Neighbour> neighbours() const { return {m_neighbours.data(), m_neighbourCount}; }
    void findCones(const Frame& frame, const Body& body, const Course& course, const Stride& stride, float lookAhead);
    std::optional<Vec2> wayRound(Vec2 direction, float side, float leastForward) const;
    Vec2 sidestep(const Frame& frame, const Body& body, Course& course, const Stride& stride);
    void hearOfQueue(const Frame& frame, Course& course) const;
    bool borrowRank(Body& body) const;
    Vec2 separation(const Body& body, float most) const;
    bool isAtTheFront(const Body& body, Vec2 direction) const;
    float roomTowards(const Neighbour& neighbour) const;
    Vec2 stopAtContact(Vec2 move) const;

    /// A few giants must not widen everybody's search, so they have a grid of their own.
    std::array<BodyGrid, 2> m_grids;
    std::array<float, 2> m_widest{};
    ById<BodyId, Presence> m_presences;
    ById<BodyId, Company> m_companies;
    Array<BodyId> m_near;
    BodyId m_target; ///< The body that the one being steered is after.
    bool m_isBuilt = false;
    bool m_isPushed = false;
    float m_shovesFrom = kInfinity; ///< It may squeeze those of this rank or above.
    float m_brush = 1; ///< The share of their width at which it passes the oncoming.
    std::array<Neighbour, kMostNeighbours> m_neighbours{};
    std::size_t m_neighbourCount = 0;
    std::array<Cone, kMostNeighbours> m_cones{};
    std::size_t m_coneCount = 0;
};

} // namespace garrison
