#pragma once

#include "core/base/Box.h"
#include "core/nav/Leap.h"
#include "core/nav/NavMesh.h"

#include <cstdint>

namespace garrison {

/// Something that may keep agents off the ground under it, as it is at one moment.
struct Obstacle {
    Box box;
    bool round = false; ///< It is the cylinder inside the box.
    bool cutsNav = true;
    bool standing = true;
    bool moved = false; ///< It is not where it was authored.

    bool operator==(const Obstacle&) const = default;
};

/// A way between two points that the ground does not join.
struct Link {
    Vec3 from{0};
    Vec3 to{0};
    bool twoWay = true;
    bool isAllowed = true; ///< Its filter passes those whom the graph is for.
};

/// A navmesh with obstacles cut in, and links and leaps attached. Whether an obstacle stands is for a NavView to say.
///
/// Obstacles are cut by splitting polygons along their outlines, grown by the agent's radius. That is exact and takes
/// microseconds, where baking a tile again takes milliseconds, so a wall can rise anywhere without a hitch and moving
/// a door in the editor bakes nothing.
class NavGraph : public CellMap {
public:
    /// One entry in a cell's list of the obstacles over it, or in a leap's of those in its way.
    struct Cover {
        int obstacle;
        bool moved;
        int next;
    };
    /// Ends that found no ground within kSnapRange are not set.
    struct AttachedLink {
        NavPoint from;
        NavPoint to;
        bool twoWay;
        bool isAllowed;
        float cost; ///< metres
        const Leap* leap = nullptr; ///< Null if it is authored.
        int cover = kNone; ///< The first of the obstacles that are in a leap's way, and over neither of its ends.

        bool isAttached() const { return from && to; }
    };
    /// One direction of a link: way 2 i runs along link i, and way 2 i + 1 back.
    struct LinkEnd {
        int cell;
        int way;

        auto operator<=>(const LinkEnd&) const = default;
    };

    /// How far from the navmesh a placer, link end or path end may be.
    static constexpr float kSnapRange = 2;

    explicit NavGraph(std::shared_ptr<const NavMesh> mesh, std::span<const Obstacle> obstacles = {},
                      std::span<const Link> links = {}, Array<Leap> leaps = {});

    /// Also cuts in the obstacles that stand somewhere new.
    void cutMoved(std::span<const Obstacle> obstacles);

    const NavMesh& mesh() const { return *m_mesh; }
    const std::shared_ptr<const NavMesh>& sharedMesh() const { return m_mesh; }

    float heightAt(int cell, Vec2 point) const
    {
        const Cell& piece = cells[cell];
        return piece.flatHeight != kInfinity ? piece.flatHeight : m_mesh->heightOn(piece.polygon, point);
    }
    NavPoint pointAt(int cell, Vec2 point) const { return {atHeight(point, heightAt(cell, point)), cell}; }
    Vec3 centreOf(int cell) const { return pointAt(cell, middleOf(cornersOf(cell))).position; }

    /// The same place as a point of the bare navmesh, on whichever piece of its polygon it now lies.
    NavPoint onPiece(NavPoint bare) const;

    /// Replaces `found` with the cells of the polygons whose bounds touch `bounds`.
    void findCells(const Bounds& bounds, Array<int>& found) const;

    bool hasLeaps() const { return !m_leaps->empty(); }
    const NavPoint& startOf(int way) const { return way % 2 == 0 ? links[way / 2].from : links[way / 2].to; }
    const NavPoint& endOf(int way) const { return startOf(way ^ 1); }
    /// The ways that would start in the cell, whether or not they may be taken.
    std::span<const LinkEnd> waysFrom(int cell) const;

    /// The nearest point within `range` on a cell that passes `accepts(cell)`. `scratch` saves an allocation.
    template <typename Accepts>
    NavPoint nearest(Vec3 point, float range, Array<int>& scratch, Accepts accepts) const
    {
        findCells({point - range, point + range}, scratch);
        NavPoint best;
        float least = square(range);
        for (const int cell : scratch) {
            if (!accepts(cell))
                continue;
            const Vec2 inside = clampInto(cell, flat(point));
            if (lengthSquared(inside - flat(point)) > least)
                continue;
            const NavPoint candidate = pointAt(cell, inside);
            if (const float gap = lengthSquared(candidate.position - point); gap < least || (gap == least && !best)) {
                least = gap;
                best = candidate;
            }
        }
        return best;
    }

    Array<Cover> covers;
    Array<AttachedLink> links; ///< The authored ones, and then the leaps.

private:
    void cut(const Obstacle& obstacle, int index);
    void split(int cell, const Corner& line);
    void attachLinks();
    void coverLeaps(const Obstacle& obstacle, int index);

    std::shared_ptr<const NavMesh> m_mesh;
    Array<Link> m_authoredLinks;
    std::shared_ptr<const Array<Leap>> m_leaps; ///< Shared with copies, whose links point into it too.
    Array<LinkEnd> m_linkEnds; ///< Sorted.
};

} // namespace garrison
