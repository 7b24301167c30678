#include "core/nav/CellMap.h"

namespace garrison {

void CellMap::setCorners(int cell, std::span<const Corner> list)
{
    cells[cell].firstCorner = corners.count();
    cells[cell].cornerCount = static_cast<int>(list.size());
    corners.insert(corners.end(), list.begin(), list.end());
}

void CellMap::setPortals(int cell, std::span<const int> list)
{
    cells[cell].firstPortal = cellPortals.count();
    cells[cell].portalCount = static_cast<int>(list.size());
    cellPortals.insert(cellPortals.end(), list.begin(), list.end());
}

Vec2 CellMap::clampInto(int cell, Vec2 point) const
{
    const auto outline = cornersOf(cell);
    Vec2 nearest = point;
    float least = kInfinity;
    const Corner* previous = &outline.back();
    for (const Corner& corner : outline) {
        if (glm::dot(point - previous->position, previous->outward) > 0) {
            const Vec2 onEdge = glm::mix(previous->position, corner.position,
                                         nearestFraction(point, previous->position, corner.position));
            if (const float gap = lengthSquared(onEdge - point); gap < least) {
                least = gap;
                nearest = onEdge;
            }
        }
        previous = &corner;
    }
    return nearest;
}

float CellMap::areaOf(int cell) const
{
    const auto outline = cornersOf(cell);
    float twice = 0;
    for (std::size_t i = 2; i < outline.size(); ++i)
        twice += cross(outline[i - 1].position - outline[0].position, outline[i].position - outline[0].position);
    return twice / 2;
}

Vec2 middleOf(std::span<const Corner> corners)
{
    Vec2 sum(0);
    for (const Corner& corner : corners)
        sum += corner.position;
    return sum / static_cast<float>(corners.size());
}

} // namespace garrison
