#include "core/nav/NavMesh.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>

namespace garrison {

namespace {

bool areAllWithin(const Array<int>& values, int least, int most)
{
    return std::ranges::all_of(values, [&](int value) { return value >= least && value <= most; });
}

std::int64_t totalOf(const Array<int>& counts)
{
    return std::accumulate(counts.begin(), counts.end(), std::int64_t{0});
}

bool holdsEachOnce(Array<int> values, int count)
{
    const bool areAsMany = values.count() == count;
    sortUnique(values);
    return areAsMany && values.count() == count && areAllWithin(values, 0, count - 1);
}

bool isSound(const NavMeshData& data)
{
    constexpr float kFarthest = 1e7f; // metres
    constexpr int kMostCorners = 6;
    constexpr int kMostTriangles = 255;
    const int polygons = data.cornerCounts.count();
    const auto isLength = [](float length) { return length > 0 && length < kFarthest; };
    const auto isPlace = [](Vec3 v) {
        return std::abs(v.x) < kFarthest && std::abs(v.y) < kFarthest && std::abs(v.z) < kFarthest;
    };
    const auto isJoin = [&](const NavMeshData::Join& join) {
        return std::min({join.from, join.to, join.edge}) >= 0 && std::max(join.from, join.to) < polygons
            && join.from != join.to && join.edge < data.cornerCounts[join.from];
    };
    return isLength(data.agent.radius) && isLength(data.agent.height) && std::ranges::all_of(data.vertices, isPlace)
        && areAllWithin(data.cornerCounts, 3, kMostCorners) && totalOf(data.cornerCounts) == data.corners.count()
        && data.triangleCounts.count() == polygons && areAllWithin(data.triangleCounts, 0, kMostTriangles)
        && 3 * totalOf(data.triangleCounts) == data.triangles.count()
        && areAllWithin(data.corners, 0, data.vertices.count() - 1)
        && areAllWithin(data.triangles, 0, data.vertices.count() - 1) && std::ranges::all_of(data.joins, isJoin)
        && holdsEachOnce(data.lookupOrder, polygons);
}

Vec2 outwardOf(Vec2 right, Vec2 left)
{
    return directionOr({left.y - right.y, right.x - left.x}, {0, 0});
}

/// Where the edges of two tiles meet, they overlap only in part. Cuts the portal down to what `other` shares.
bool clipToNeighbour(Portal& portal, std::span<const Corner> other)
{
    constexpr float kOnEdge = 0.011f; // metres: the tolerance with which Detour joins tiles.
    float low = 1;
    float high = 0;
    for (const Corner& corner : other) {
        if (std::abs(glm::dot(corner.position - portal.right, portal.outward)) < kOnEdge) {
            const float along = nearestFraction(corner.position, portal.right, portal.left);
            low = std::min(low, along);
            high = std::max(high, along);
        }
    }
    const Vec2 start = portal.right;
    portal.right = glm::mix(start, portal.left, low);
    portal.left = glm::mix(start, portal.left, high);
    return low < high;
}

/// Nothing if the point is neither over nor under the triangle.
std::optional<float> heightOnTriangle(Vec2 point, Vec3 a, Vec3 b, Vec3 c)
{
    constexpr float kNoArea = 1e-6f; // square metres
    const Vec3 toB = b - a;
    const Vec3 toC = c - a;
    const float area = cross(flat(toC), flat(toB));
    const float sign = area < 0 ? -1.0f : 1.0f;
    const float whole = sign * area;
    const float ofB = sign * cross(flat(toC), point - flat(a));
    const float ofC = sign * cross(point - flat(a), flat(toB));
    if (whole >= kNoArea && ofB >= 0 && ofC >= 0 && ofB + ofC <= whole)
        return a.y + (toC.y * ofC + toB.y * ofB) / whole;
    return std::nullopt;
}

} // namespace

Result<std::shared_ptr<const NavMesh>> NavMesh::create(NavMeshData data)
{
    if (!isSound(data))
        return fail("A navmesh's polygons are not valid.");
    auto mesh = std::make_shared<NavMesh>();
    mesh->m_data = std::move(data);
    mesh->addCells();
    if (const auto added = mesh->addPortals(); !added)
        return fail(added.error());
    return mesh;
}

std::shared_ptr<const NavMesh> NavMesh::empty(AgentSize agent, std::string why)
{
    auto mesh = std::make_shared<NavMesh>();
    mesh->m_data.agent = agent;
    mesh->m_whyEmpty = std::move(why);
    return mesh;
}

/// The corner after the last is the first.
Vec3 NavMesh::cornerOf(int polygon, int index) const
{
    const Cell& cell = m_map.cells[polygon];
    return m_data.vertices[m_data.corners[cell.firstCorner + index % cell.cornerCount]];
}

void NavMesh::addCells()
{
    constexpr float kLevel = 0.001f; // metres
    // So that rounding hides no polygon from a box that just touches it.
    constexpr float kLookupSlack = 0.01f; // metres
    Array<Bounds> boxes;
    m_firstTriangle.assign(1, 0);
    for (int polygon = 0; polygon < m_data.cornerCounts.count(); ++polygon) {
        const int count = m_data.cornerCounts[polygon];
        m_map.cells.add({.firstCorner = m_map.corners.count(), .cornerCount = count, .polygon = polygon});
        Bounds box;
        for (int i = 0; i < count; ++i) {
            const Vec3 corner = cornerOf(polygon, i);
            m_map.corners.add({flat(corner), outwardOf(flat(corner), flat(cornerOf(polygon, i + 1)))});
            box.add(corner);
        }
        m_firstTriangle.add(m_firstTriangle[polygon] + 3 * m_data.triangleCounts[polygon]);
        for (int i = m_firstTriangle[polygon]; i < m_firstTriangle[polygon + 1]; ++i)
            box.add(m_data.vertices[m_data.triangles[i]]);
        if (box.size().y < kLevel)
            m_map.cells[polygon].flatHeight = box.min.y;
        boxes.add({box.min - kLookupSlack, box.max + kLookupSlack});
    }
    m_lookup = OrderedBoxTree(boxes, m_data.lookupOrder);
}

Result<> NavMesh::addPortals()
{
    // Well over what a bake can give. A search's work grows with the square of it.
    constexpr int kMostPortals = 2048;
    Array<Array<int>> portalsByCell(m_map.cells.size());
    Array<NavMeshData::Join> kept;
    for (const NavMeshData::Join& join : m_data.joins) {
        const auto isTheSame = [&](int portal) { return m_map.portals[portal].from == join.to; };
        if (std::ranges::any_of(portalsByCell[join.from], isTheSame))
            continue;
        const Corner right = m_map.corners[m_map.cells[join.from].firstCorner + join.edge];
        Portal portal{flat(cornerOf(join.from, join.edge + 1)), right.position, right.outward, join.from, join.to};
        if (join.isPartial && !clipToNeighbour(portal, m_map.cornersOf(join.to)))
            continue;
        const int index = m_map.portals.add(portal);
        kept.add(join);
        for (const int cell : {join.from, join.to}) {
            if (portalsByCell[cell].add(index) >= kMostPortals)
                return fail("A navmesh's polygon has more than {} neighbours.", kMostPortals);
        }
    }
    m_data.joins = std::move(kept);
    for (int cell = 0; cell < polygonCount(); ++cell)
        m_map.setPortals(cell, portalsByCell[cell]);
    return {};
}

double NavMesh::area() const
{
    double sum = 0;
    for (int cell = 0; cell < polygonCount(); ++cell)
        sum += m_map.areaOf(cell);
    return sum;
}

float NavMesh::heightOn(int polygon, Vec2 point) const
{
    // Walkers hug edges, where rounding can put a point outside every triangle.
    const Vec2 inside = glm::mix(m_map.clampInto(polygon, point), middleOf(m_map.cornersOf(polygon)), 0.002f);
    const auto vertex = [&](int i) { return m_data.vertices[m_data.triangles[i]]; };
    for (int i = m_firstTriangle[polygon]; i < m_firstTriangle[polygon + 1]; i += 3) {
        if (const std::optional<float> height = heightOnTriangle(inside, vertex(i), vertex(i + 1), vertex(i + 2)))
            return *height;
    }
    const int count = m_map.cells[polygon].cornerCount;
    Vec3 nearest(0);
    for (int i = count - 1; i >= 0; --i) {
        const Vec3 from = cornerOf(polygon, i);
        const Vec3 to = cornerOf(polygon, i + count - 1);
        const Vec3 onEdge = glm::mix(from, to, nearestFraction(point, flat(from), flat(to)));
        if (i == count - 1 || lengthSquared(flat(onEdge) - point) < lengthSquared(flat(nearest) - point))
            nearest = onEdge;
    }
    return nearest.y;
}

} // namespace garrison
