#include "core/bake/LeapShelf.h"

#include "core/bake/ChangeGrid.h"
#include "core/bake/TileBaker.h"
#include "core/nav/LeapProbe.h"

#include <array>
#include <tuple>
#include <utility>

namespace garrison {

namespace {

void addTriangles(ChangeGrid& grid, const Mesh& mesh)
{
    for (const int triangle : mesh.trianglesWhere(&MeshPart::collides)) {
        const std::array corners = cornersOf(mesh, triangle);
        grid.add(boundsOf(corners), Hash().addValue(corners).value());
    }
}

/// Gives each polygon's hash.
Array<std::uint64_t> addPolygons(ChangeGrid& grid, const NavMeshData& data)
{
    Array<std::uint64_t> hashes;
    Array<Vec3> shape;
    int corner = 0;
    int triangleCorner = 0;
    for (int polygon = 0; polygon < data.cornerCounts.count(); ++polygon) {
        shape.clear();
        for (int i = 0; i < data.cornerCounts[polygon]; ++i)
            shape.push_back(data.vertices[data.corners[corner++]]);
        Bounds box;
        for (const Vec3 vertex : shape)
            box.add(vertex);
        for (int i = 0; i < 3 * data.triangleCounts[polygon]; ++i)
            shape.push_back(data.vertices[data.triangles[triangleCorner++]]);
        hashes.push_back(Hash().add(std::as_bytes(std::span(shape))).value());
        grid.add(box, hashes.back());
    }
    return hashes;
}

/// The earlier leaps, with the numbers that their polygons have now, or kNone.
Array<Leap> renumbered(const LeapShelf& earlier, const Array<std::uint64_t>& polygons)
{
    Array<std::pair<std::uint64_t, int>> numbers;
    for (int i = 0; i < polygons.count() && !earlier.leaps.empty(); ++i)
        numbers.emplace_back(polygons[i], i);
    std::ranges::sort(numbers);
    Array<Leap> leaps = earlier.leaps;
    for (Leap& leap : leaps) {
        for (int* cell : {&leap.from.cell, &leap.to.cell}) {
            const std::uint64_t hash = earlier.polygons[*cell];
            const auto found = std::ranges::lower_bound(numbers, std::pair(hash, 0));
            *cell = found != numbers.end() && found->first == hash ? found->second : kNone;
        }
    }
    return leaps;
}

/// In all that decides whether a later leap is its twin.
bool areAlike(const Leap& a, const Leap& b)
{
    const auto tied = [](const Leap& leap) {
        return std::tie(leap.kind, leap.savesLittle, leap.from.position, leap.from.cell, leap.to.position,
                        leap.to.cell);
    };
    return tied(a) == tied(b);
}

/// Goes through the brinks in findLeaps()'s own order, and probes those near a change. Where one then gives other
/// leaps than before, that is a change too, since its neighbours' twins are no longer the same.
class LeapReplay {
public:
    LeapReplay(ChangeGrid& grid, const LeapShelf& earlier, LeapShelf& shelf)
        : m_grid(grid)
        , m_yields(earlier.yields)
        , m_earlierLeaps(renumbered(earlier, shelf.polygons))
        , m_isFirst(earlier.squares.empty())
        , m_shelf(shelf)
    {
    }

    void run(LeapProbe& probe, const Array<Brink>& brinks)
    {
        const Array<int> yields = matchYields(brinks);
        for (int i = 0; i < brinks.count(); ++i) {
            const std::span<const Leap> before = leapsOf(yields[i]);
            const int first = probe.leaps().count();
            if (m_isFirst || m_grid.isDisturbed(brinks[i].start, brinks[i].end)) {
                probe.probe(brinks[i]);
                ++m_shelf.brinksProbed;
                const auto now = std::span(probe.leaps()).subspan(static_cast<std::size_t>(first));
                if (!std::ranges::equal(before, now, areAlike)) {
                    markChanged(before);
                    markChanged(now);
                }
            } else {
                for (const Leap& leap : before)
                    probe.keep(leap);
            }
            if (const int count = probe.leaps().count() - first; count > 0)
                m_shelf.yields.add({keyOf(brinks[i]), first, count});
        }
        std::ranges::sort(m_shelf.yields, {}, &LeapShelf::Yield::brink);
    }

private:
    std::uint64_t keyOf(const Brink& brink) const
    {
        const std::array shape{brink.start, brink.end, brink.outward, brink.outwardAfter};
        return Hash().addValue(m_shelf.polygons[brink.cell]).addValue(shape).value();
    }

    std::span<const Leap> leapsOf(int yield) const
    {
        if (yield == kNone)
            return {};
        return {&m_earlierLeaps[m_yields[yield].firstLeap], static_cast<std::size_t>(m_yields[yield].leapCount)};
    }

    void markChanged(std::span<const Leap> leaps)
    {
        for (const Leap& leap : leaps)
            m_grid.markChanged(flat(leap.from.position));
    }

    /// Each brink's earlier yield, or kNone. The leaps of a brink that is gone are marked as changed.
    Array<int> matchYields(const Array<Brink>& brinks)
    {
        Array<int> matches(brinks.size(), kNone);
        Array<std::uint8_t> isMatched(m_yields.size());
        for (int i = 0; i < brinks.count() && !m_yields.empty(); ++i) {
            const std::uint64_t key = keyOf(brinks[i]);
            const auto found = std::ranges::lower_bound(m_yields, key, {}, &LeapShelf::Yield::brink);
            const auto yield = static_cast<int>(found - m_yields.begin());
            // Floors above one another give a corner twice, and the second time all its leaps have twins.
            if (found != m_yields.end() && found->brink == key && !std::exchange(isMatched[yield], 1))
                matches[i] = yield;
        }
        for (int yield = 0; yield < m_yields.count(); ++yield) {
            if (!isMatched[yield])
                markChanged(leapsOf(yield));
        }
        return matches;
    }

    ChangeGrid& m_grid;
    const Array<LeapShelf::Yield>& m_yields;
    Array<Leap> m_earlierLeaps;
    bool m_isFirst;
    LeapShelf& m_shelf;
};

} // namespace

std::uint64_t leapBasisOf(const Level& level, const BakeSettings& settings, AgentSize agent, Agility agility)
{
    return hashOf(settings, agent).addValue(agility).addValue(level.bounds).value();
}

LeapShelf findLeapsAgain(const Level& level, const BakeSettings& settings, const std::shared_ptr<const NavMesh>& mesh,
                         Agility agility, const LeapShelf& earlier)
{
    LeapShelf shelf{.basis = leapBasisOf(level, settings, mesh->agent(), agility)};
    if (agility == Agility() || mesh->polygonCount() == 0)
        return shelf;
    const LeapShelf none;
    const LeapShelf& usable = earlier.basis == shelf.basis ? earlier : none;

    const Bounds asked = settings.bounds.value_or(level.bounds);
    ChangeGrid grid({glm::max(asked.min, level.bounds.min), glm::min(asked.max, level.bounds.max)});
    addTriangles(grid, level.mesh);
    shelf.polygons = addPolygons(grid, mesh->data());
    shelf.squares = grid.hashes();
    // A change anywhere in a tile or its border may put all its polygons in another order, which breaks ties.
    const float tile = static_cast<float>(settings.tileCells + 4) * settings.cellSize + mesh->agent().radius;
    if (!usable.squares.empty())
        grid.compare(usable.squares, usable.reach + tile);

    const std::unique_ptr<LeapProbe> probe = LeapProbe::create(level, settings, mesh, agility);
    LeapReplay(grid, usable, shelf).run(*probe, brinksOf(mesh->map(), agility));
    shelf.leaps = probe->leaps();
    shelf.reach = std::max(usable.reach, probe->reach());
    return shelf;
}

} // namespace garrison
