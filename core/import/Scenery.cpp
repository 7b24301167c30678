#include "core/import/Scenery.h"

#include <glm/matrix.hpp>

#include <algorithm>
#include <array>
#include <numeric>

namespace garrison {

namespace {

constexpr float kLeastScenery = 100; // metres across
constexpr float kVast = 1000; // metres
constexpr double kLeastGround = 25; // m², in one node
/// A level read in too large a unit has thousands of nodes as large as scenery.
constexpr int kMostSuspects = 64;

/// How a node's surface faces. All but `area` are shares of it.
struct Facing {
    double area = 0; ///< m²
    double flat = 0; ///< Up, within 10°.
    double walkable = 0; ///< Up, within 45°.
    double overhead = 0;
    double oblique = 0; ///< Neither floor, wall nor ceiling.
    double inward = 0; ///< Towards the middle of its bounds.
};

class SceneryFinder {
public:
    SceneryFinder(const Mesh& mesh, const glm::dmat3& conversion, const Array<const NodeShape*>& nodes)
        : m_mesh(mesh)
        , m_conversion(conversion)
        , m_isMirrored(glm::determinant(conversion) < 0)
        , m_nodes(nodes)
    {
        m_found.fill(nodes.count(), LeftOut::No);
    }

    Array<LeftOut> run()
    {
        Array<int> suspects(m_nodes.size());
        std::iota(suspects.begin(), suspects.end(), 0);
        std::erase_if(suspects, [&](int i) { return m_nodes[i]->extent() < kLeastScenery; });
        std::ranges::stable_sort(suspects, std::greater(), [&](int i) { return m_nodes[i]->extent(); });
        suspects.setCount(std::min(suspects.count(), kMostSuspects));
        if (suspects.empty())
            return m_found;
        for (const NodeShape* node : m_nodes)
            m_facings.push_back(measure(*node));

        // A floor is a floor however wide it is. The rest count as scenery until the level is found to reach them.
        std::erase_if(suspects, [&](int i) { return m_facings[i].flat >= 0.3; });
        for (const int i : suspects)
            m_found[i] = LeftOut::Backdrop;
        if (groundExtent() == 0)
            keepLikeliestGround(suspects);
        for (bool hasGrown = true; hasGrown;) {
            hasGrown = std::erase_if(suspects, [&](int i) { return (m_found[i] = judge(i)) == LeftOut::No; }) > 0;
        }
        return m_found;
    }

private:
    using Corners = std::array<Vec3, 3>;

    template <typename Test>
    bool allTriangles(const NodeShape& node, Test test) const
    {
        for (const MeshPart* part : node.parts) {
            for (int i = part->firstTriangle; i < part->firstTriangle + part->triangleCount; ++i) {
                const auto at = [&](int corner) { return m_conversion * m_mesh.corner(i, corner); };
                if (!test(Corners{at(0), at(m_isMirrored ? 2 : 1), at(m_isMirrored ? 1 : 2)}))
                    return false;
            }
        }
        return true;
    }

    static Position normalOf(const Corners& corners)
    {
        return glm::cross(Position(corners[1] - corners[0]), Position(corners[2] - corners[0]));
    }

    Facing measure(const NodeShape& node) const
    {
        Facing sum;
        allTriangles(node, [&](const Corners& corners) {
            const Position normal = normalOf(corners) / 2.0;
            const double area = glm::length(normal);
            sum.area += area;
            sum.flat += normal.y > 0.985 * area ? area : 0;
            sum.walkable += normal.y > 0.7 * area ? area : 0;
            sum.overhead += normal.y < -0.2 * area ? area : 0;
            sum.oblique += std::abs(normal.y) > 0.2 * area && std::abs(normal.y) < 0.95 * area ? area : 0;
            sum.inward += glm::dot(normal, Position(node.bounds.centre() - corners[0])) > 0 ? area : 0;
            return true;
        });
        for (double* share : {&sum.flat, &sum.walkable, &sum.overhead, &sum.oblique, &sum.inward})
            *share = sum.area > 0 ? *share / sum.area : 0;
        return sum;
    }

    /// Of the widest node in the level that has room to walk on, or zero.
    float groundExtent() const
    {
        float widest = 0;
        for (int i = 0; i < m_nodes.count(); ++i) {
            if (m_found[i] == LeftOut::No && m_facings[i].walkable * m_facings[i].area >= kLeastGround)
                widest = std::max(widest, m_nodes[i]->extent());
        }
        return widest;
    }

    /// A terrain or a dungeon may be one large node. A sky is larger than what it holds, so the smallest is taken.
    void keepLikeliestGround(Array<int>& suspects)
    {
        const auto ground = std::find_if(suspects.rbegin(), suspects.rend(),
                                         [&](int i) { return m_facings[i].walkable >= 0.1 && !isVastDome(i); });
        if (ground == suspects.rend())
            return;
        m_found[*ground] = LeftOut::No;
        suspects.erase(std::prev(ground.base()));
    }

    bool isVastDome(int index) const
    {
        const Facing& facing = m_facings[index];
        return m_nodes[index]->extent() >= kVast && facing.inward > 0.98 && facing.oblique > 0.4
            && facing.overhead > 0.25;
    }

    /// Whether every triangle is at least `gap` from every node of the level.
    bool isClear(const NodeShape& node, float gap) const
    {
        std::vector<Bounds> nearby;
        Bounds all;
        for (int i = 0; i < m_nodes.count(); ++i) {
            if (m_found[i] == LeftOut::No && gapBetween(m_nodes[i]->bounds, node.bounds) < gap)
                all.add(nearby.emplace_back(m_nodes[i]->bounds));
        }
        return nearby.empty() || allTriangles(node, [&](const Corners& corners) {
                   Bounds own;
                   for (const Vec3 corner : corners)
                       own.add(corner);
                   const Position normal = normalOf(corners);
                   const auto isApart = [&](const Bounds& box) {
                       const double fromPlane = std::abs(glm::dot(normal, Position(box.centre() - corners[0])))
                           - glm::dot(glm::abs(normal), Position(box.size())) / 2;
                       return gapBetween(own, box) >= gap || fromPlane >= gap * glm::length(normal);
                   };
                   return isApart(all) || std::ranges::all_of(nearby, isApart);
               });
    }

    bool surroundsLevel(const NodeShape& node) const
    {
        for (int i = 0; i < m_nodes.count(); ++i) {
            const Vec3 middle = m_nodes[i]->bounds.centre();
            if (m_found[i] == LeftOut::No && gapBetween(node.bounds, {middle, middle}) <= 0.1f * node.extent())
                return true;
        }
        return false;
    }

    LeftOut judge(int index) const
    {
        const NodeShape& node = *m_nodes[index];
        const Facing& facing = m_facings[index];
        const float ground = groundExtent();
        // A ground plane often reaches right up to its dome.
        if (isVastDome(index) && (facing.flat < 0.05 || ground > 0))
            return LeftOut::Sky;
        if (ground == 0)
            return LeftOut::No;
        const float gap = std::max(20.0f, 0.1f * node.extent());
        const bool isTwoSided = std::abs(facing.inward - 0.5) < 1e-4;
        const bool isShell = (facing.inward > 0.9 || facing.inward < 0.1 || isTwoSided) && surroundsLevel(node);
        // Whatever has floors of its own may be a second part of the level, reached by a link, unless it is far off.
        const float needed = isShell ? gap
            : facing.flat < 0.05     ? std::max(gap, ground / 4)
                                     : std::max({gap, ground, kVast / 2});
        if (!isClear(node, needed))
            return LeftOut::No;
        return surroundsLevel(node) && facing.overhead > 0.1 ? LeftOut::Sky : LeftOut::Backdrop;
    }

    const Mesh& m_mesh;
    glm::mat3 m_conversion;
    bool m_isMirrored;
    const Array<const NodeShape*>& m_nodes;
    Array<Facing> m_facings;
    Array<LeftOut> m_found;
};

} // namespace

void NodeShape::add(const Mesh& mesh, const MeshPart& part, const glm::dmat3& conversion)
{
    Bounds own;
    for (int i = 0; i < 3 * part.triangleCount; ++i)
        own.add(mesh.corner(part.firstTriangle + i / 3, i % 3));
    bounds.add(Vec3(conversion * Position(own.min)));
    bounds.add(Vec3(conversion * Position(own.max)));
    parts.push_back(&part);
}

float NodeShape::extent() const
{
    const Vec3 size = bounds.size();
    return std::max({size.x, size.y, size.z});
}

float gapBetween(const Bounds& a, const Bounds& b)
{
    return glm::length(glm::max(glm::max(a.min - b.max, b.min - a.max), Vec3(0)));
}

Array<LeftOut> findScenery(const Mesh& mesh, const glm::dmat3& conversion, const Array<const NodeShape*>& nodes)
{
    return SceneryFinder(mesh, conversion, nodes).run();
}

} // namespace garrison
