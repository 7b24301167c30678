#pragma once

#include "core/base/Array.h"
#include "core/base/Math.h"

#include <span>

namespace garrison {

/// A place on a navmesh.
struct NavPoint {
    Vec3 position{0};
    int cell = kNone;

    explicit operator bool() const { return cell != kNone; }
};

/// A convex piece of walkable ground: one of a navmesh's polygons, or a part of one that an obstacle cut off.
struct Cell {
    int firstCorner = 0;
    int cornerCount = 0;
    int firstPortal = 0;
    int portalCount = 0;
    int polygon = 0; ///< The polygon that it is part of, whose first piece has the same index.
    int nextPiece = kNone;
    int cover = kNone; ///< The first of the obstacles over it, as an index into NavGraph::covers.
    float flatHeight = kInfinity; ///< Its height if it is level, which most are.
};

/// Corners run so that cross(next - this, inside - this) is positive.
struct Corner {
    Vec2 position;
    Vec2 outward; ///< The unit normal of the edge to the next corner.
};

/// A stretch of edge that two cells share. Left and right are as seen on leaving `from` for `to`.
struct Portal {
    Vec2 left;
    Vec2 right;
    Vec2 outward;
    int from;
    int to;

    int beyond(int cell) const { return cell == from ? to : from; }
};

/// Cells and the portals between them, in flat arrays.
struct CellMap {
    Array<Cell> cells;
    Array<Corner> corners;
    Array<Portal> portals;
    Array<int> cellPortals;

    std::span<const Corner> cornersOf(int cell) const
    {
        return {corners.data() + cells[cell].firstCorner, static_cast<std::size_t>(cells[cell].cornerCount)};
    }
    std::span<const int> portalsOf(int cell) const
    {
        return {cellPortals.data() + cells[cell].firstPortal, static_cast<std::size_t>(cells[cell].portalCount)};
    }

    void setCorners(int cell, std::span<const Corner> list);
    void setPortals(int cell, std::span<const int> list);

    /// The point of the cell that is nearest on the ground plane.
    Vec2 clampInto(int cell, Vec2 point) const;
    float areaOf(int cell) const;
};

Vec2 middleOf(std::span<const Corner> corners);

} // namespace garrison
