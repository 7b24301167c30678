#include "core/bake/Passages.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace garrison {

namespace {

constexpr int kMostSpotsInAFlood = 6000;
constexpr int kMostSpotsRoundAnIsland = 60'000;

/// Where the level's triangles let a character stand and step.
class Footing {
public:
    Footing(const Level& level, const BakeSettings& settings, float clearance, float height)
        : m_level(level)
        , m_settings(settings)
        , m_clearance(clearance)
        , m_height(height)
        , m_leastUp(static_cast<float>(cosDegrees(settings.maxSlope)) - 1e-4f)
    {
    }

    struct Foothold {
        Vec3 position;
        int triangle = kNone;
    };

    /// Where a point ends up that follows the ground in a straight line. Nothing if it meets a wall or a drop.
    std::optional<Foothold> walk(Vec3 from, Vec2 to) const
    {
        constexpr float kStride = 0.2f; // Metres, and less than a stair's tread.
        const float climb = m_settings.maxClimb + 0.01f;
        const int strides = 1 + static_cast<int>(glm::distance(flat(from), to) / kStride);
        Foothold here{from};
        for (int i = 1; i <= strides; ++i) {
            const Vec2 next = glm::mix(flat(from), to, static_cast<float>(i) / static_cast<float>(strides));
            const Ray down{atHeight(next, here.position.y + climb), atHeight(next, here.position.y - climb)};
            if (m_level.rays.isBlocked({raised(here.position, climb), down.from}))
                return std::nullopt;
            const RayHit hit = m_level.rays.firstHit(down);
            if (!hit)
                return std::nullopt;
            here = {down.at(hit.fraction), hit.triangle};
        }
        return here;
    }

    bool canStand(const Foothold& hold) const
    {
        constexpr float kSlant = 0.7071f;
        static constexpr std::array<Vec2, 8> kRound{{{1, 0},
                                                     {-1, 0},
                                                     {0, 1},
                                                     {0, -1},
                                                     {kSlant, kSlant},
                                                     {-kSlant, -kSlant},
                                                     {kSlant, -kSlant},
                                                     {-kSlant, kSlant}}};
        const Vec3 feet = hold.position;
        const Vec3 normal = m_level.mesh.areaNormal(hold.triangle);
        const auto& bounds = m_settings.bounds;
        if ((m_settings.twoSided ? std::abs(normal.y) : normal.y) <= m_leastUp * glm::length(normal)
            || (bounds && glm::distance(feet, glm::clamp(feet, bounds->min, bounds->max)) > 0.01f)
            || m_level.rays.isBlocked({raised(feet, 0.05f), raised(feet, m_height)}))
            return false;
        return std::ranges::all_of(kRound,
                                   [&](Vec2 way) { return walk(feet, flat(feet) + way * m_clearance).has_value(); });
    }

    /// One ray, which is all that most of an island's edge needs. It passes over any stair that starts here.
    bool facesWall(Vec3 feet, Vec2 move) const
    {
        const Vec3 eyes = raised(feet, 0.85f * m_height);
        const Vec2 reach = move + glm::normalize(move) * m_clearance;
        return eyes.y - feet.y > 1.5f * glm::length(reach) && m_level.rays.isBlocked({eyes, eyes + atHeight(reach, 0)});
    }

private:
    const Level& m_level;
    const BakeSettings& m_settings;
    float m_clearance;
    float m_height;
    float m_leastUp;
};

/// Floods a lattice of spots, from just beyond the margin that voxels cost along every edge of an island.
class PassageSearch {
public:
    PassageSearch(const Level& level, const BakeSettings& settings, AgentSize size, const NavGraph& bare,
                  const Islands& islands, int home)
        : m_spacing(std::max(0.1f, size.radius / 4))
        , m_margin(std::max(0.2f, 1.5f * settings.cellSize))
        // The middle of a passage may fall between two rows of spots.
        , m_footing(level, settings, std::max(0.01f, size.radius - m_spacing / 2), size.height)
        , m_graph(bare)
        , m_islands(islands)
        , m_home(home)
    {
    }

    void searchFrom(int cell)
    {
        const std::span<const Corner> corners = m_graph.cornersOf(cell);
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Corner& corner = corners[i];
            const Vec2 end = corners[(i + 1) % corners.size()].position;
            if (isShared(cell, corner, end))
                continue;
            const Vec2 along = directionOr(end - corner.position, Vec2(0));
            const int samples = 1 + static_cast<int>(glm::distance(corner.position, end) / m_spacing);
            for (int sample = 0; sample <= samples; ++sample) {
                const float fraction = static_cast<float>(sample) / static_cast<float>(samples);
                flood(m_graph.pointAt(cell, glm::mix(corner.position, end, fraction)).position, corner.outward);
            }
            // An island often comes to a point in a doorway.
            for (const float lean : {0.5f, 1.0f, 2.5f}) {
                flood(m_graph.pointAt(cell, corner.position).position, glm::normalize(corner.outward - along * lean));
                flood(m_graph.pointAt(cell, end).position, glm::normalize(corner.outward + along * lean));
            }
        }
    }

    Array<Passage> passages;

private:
    struct Spot {
        glm::ivec2 column;
        Vec3 position;
        int previous;
    };

    bool isShared(int cell, const Corner& corner, Vec2 end) const
    {
        constexpr float kOnEdge = 0.02f; // metres
        float shared = 0;
        for (const int index : m_graph.portalsOf(cell)) {
            const Portal& portal = m_graph.portals[index];
            if (std::abs(glm::dot(portal.left - corner.position, corner.outward)) < kOnEdge
                && std::abs(glm::dot(portal.right - corner.position, corner.outward)) < kOnEdge)
                shared += glm::distance(portal.left, portal.right);
        }
        return shared > glm::distance(corner.position, end) - kOnEdge;
    }

    void flood(Vec3 start, Vec2 direction)
    {
        const Vec2 move = direction * (m_margin + m_spacing);
        if (m_spotsLeft <= 0 || m_footing.facesWall(start, move))
            return;
        m_spots.assign(1, {{}, start, kNone});
        m_reached.clear();
        tryStep(0, glm::ivec2(glm::round((flat(start) + move) / m_spacing)));
        for (int i = 1; i < m_spots.count() && i < kMostSpotsInAFlood; ++i) {
            for (int around = 0; around < 9; ++around)
                tryStep(i, m_spots[i].column + glm::ivec2(around % 3 - 1, around / 3 - 1));
        }
        m_spotsLeft -= m_spots.count() - 1;
    }

    void tryStep(int from, glm::ivec2 column)
    {
        constexpr float kOffGrid = 0.0037f; // Metres, which keep rays out of the seams of a level built on a grid.
        const auto keyAt = [&](float y) {
            return std::array{column.x, column.y, static_cast<int>(std::lround(y / 0.37f))};
        };
        if (m_seen.contains(keyAt(m_spots[from].position.y)))
            return;
        const auto hold = m_footing.walk(m_spots[from].position, Vec2(column) * m_spacing + kOffGrid);
        if (!hold || !m_seen.insert(keyAt(hold->position.y)).second || !m_footing.canStand(*hold))
            return;
        const auto groundNear = [&](bool atHome) {
            return m_graph.nearest(hold->position, m_margin, m_scratch,
                                   [&](int cell) { return (m_islands.of(m_graph, cell) == m_home) == atHome; });
        };
        const NavPoint other = groundNear(false);
        if (other)
            arrive(from, other);
        if (other ? !m_islands.isRoomy(m_islands.of(m_graph, other.cell)) : !groundNear(true))
            m_spots.push_back({column, hold->position, from});
    }

    void arrive(int last, NavPoint end)
    {
        constexpr float kSamePassage = 1.5f; // metres
        const int island = m_islands.of(m_graph, end.cell);
        const auto isKnown = [&](const Passage& known) {
            return known.island == island && glm::distance(known.to, end.position) < kSamePassage;
        };
        if (!m_reached.insert(island).second || std::ranges::any_of(passages, isKnown))
            return;
        Array<Vec3> route{end.position};
        for (int spot = last; spot != kNone; spot = m_spots[spot].previous)
            route.push_back(m_spots[spot].position);
        const Vec3 middle = (route[route.count() / 2] + route[(route.count() - 1) / 2]) / 2.0f;
        Passage passage{route.back(), end.position, island, middle};
        for (const Vec3 point : route)
            passage.bounds.add(point);
        passages.push_back(passage);
    }

    float m_spacing;
    float m_margin;
    Footing m_footing;
    const NavGraph& m_graph;
    const Islands& m_islands;
    int m_home;
    int m_spotsLeft = kMostSpotsRoundAnIsland;
    std::set<std::array<int, 3>> m_seen;
    Array<Spot> m_spots; ///< Of the present flood. The first is on the island's edge.
    std::set<int> m_reached; ///< The islands that the present flood has met.
    Array<int> m_scratch;
};

} // namespace

Islands::Islands(const NavView& bare)
{
    polygons.setCount(bare.regionCount());
    areas.setCount(bare.regionCount());
    for (int cell = 0; cell < bare.graph().cells.count(); ++cell) {
        const int island = bare.regionOf(cell);
        ofPolygon.push_back(island);
        polygons[island].push_back(cell);
        areas[island] += bare.graph().areaOf(cell);
    }
}

Array<Passage> findPassages(const Level& level, const BakeSettings& settings, AgentSize size, const NavGraph& bare,
                            const Islands& islands, int island)
{
    PassageSearch search(level, settings, size, bare, islands, island);
    for (const int polygon : islands.polygons[island])
        search.searchFrom(polygon);
    return std::move(search.passages);
}

} // namespace garrison
