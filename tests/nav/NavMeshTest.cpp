#include "core/bake/JoinedTiles.h"
#include "tests/support/Architecture.h"
#include "tests/support/Suite.h"

#include <DetourNavMeshQuery.h>

#include <cmath>

namespace garrison::test {

/// The finished navmesh against Detour, which has the tiles that it was read from.
class NavMeshTest : public QObject {
    Q_OBJECT

    /// A navmesh, and Detour with all its tiles at once.
    struct Twins {
        explicit Twins(const BakedNavMesh& baked)
            : mesh(finishNavMesh(baked).value())
            , joined(JoinedTiles::create(baked).value())
        {
            for (int t = 0; t < detour()->getMaxTiles(); ++t) {
                const dtMeshTile* tile = detour()->getTile(t);
                for (int p = 0; p < tile->header->polyCount; ++p) {
                    if (tile->polys[p].flags != 0)
                        references.add(detour()->getPolyRefBase(tile) | static_cast<dtPolyRef>(p));
                }
            }
        }

        const dtNavMesh* detour() const { return joined.detour(); }
        int polygonOf(dtPolyRef reference) const
        {
            return static_cast<int>(std::ranges::lower_bound(references, reference) - references.begin());
        }

        std::shared_ptr<const NavMesh> mesh;
        JoinedTiles joined;
        Array<dtPolyRef> references; ///< By polygon.
    };

    /// Blocks for many polygons, and stairs for sloping ones.
    static Twins yardWithStairs(Random& random)
    {
        Array<Box> blocks = randomYard(random, 60, 40);
        for (int i = 0; i < 3; ++i) {
            const Building stairs = Building().stairs().placedAtRandom(random);
            blocks.insert(blocks.end(), stairs.blocks.begin() + 1, stairs.blocks.end());
        }
        return Twins(bakeNavMesh(*levelOf(blocks), {}, {}).value());
    }

    static Vec2 pointIn(const CellMap& map, int cell, Random& random)
    {
        const std::span<const Corner> corners = map.cornersOf(cell);
        const std::size_t edge = random.next() % corners.size();
        const Vec2 rim =
            glm::mix(corners[edge].position, corners[(edge + 1) % corners.size()].position, random.between(0, 1));
        return glm::mix(middleOf(corners), rim, random.between(0, 0.98f));
    }

    static Array<int> detoursPolygons(const Twins& tiles, const dtNavMeshQuery& query, Vec3 centre, Vec3 half)
    {
        const dtQueryFilter filter;
        std::array<dtPolyRef, 2048> references{};
        int count = 0;
        query.queryPolygons(&centre.x, &half.x, &filter, references.data(), &count, int{references.size()});
        Array<int> found;
        for (const dtPolyRef reference : std::span(references).first(static_cast<std::size_t>(count)))
            found.add(tiles.polygonOf(reference));
        return found;
    }

    static NavMeshData twoTriangles()
    {
        return {.vertices = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {1, 1, 1}},
                .cornerCounts = {3, 3},
                .corners = {0, 1, 2, 1, 3, 2},
                .triangleCounts = {0, 1},
                .triangles = {1, 3, 2},
                .joins = {{0, 1, 1, false}},
                .lookupOrder = {1, 0}};
    }

private slots:
    void heightsAreDetours()
    {
        Random random(1);
        const Twins tiles = yardWithStairs(random);
        const NavMesh& mesh = *tiles.mesh;
        dtNavMeshQuery query;
        query.init(tiles.detour(), 8);
        int sloping = 0;
        for (int i = 0; i < 20 * mesh.polygonCount(); ++i) {
            const int polygon = i % mesh.polygonCount();
            const Vec2 point = pointIn(mesh.map(), polygon, random);
            // Where heightOn() really looks.
            const Vec3 probe = atHeight(glm::mix(point, middleOf(mesh.map().cornersOf(polygon)), 0.002f), 0);
            float theirs = 0;
            QVERIFY(dtStatusSucceed(query.getPolyHeight(tiles.references[polygon], &probe.x, &theirs)));
            VERIFY_NEAR(mesh.heightOn(polygon, point), theirs, 1e-5);
            if (const float level = mesh.map().cells[polygon].flatHeight; level != kInfinity)
                VERIFY_NEAR(level, theirs, 0.001);
            else
                ++sloping;
        }
        QVERIFY(sloping > 100);
    }

    /// Detour rounds its boxes outward to whole voxels, so it also gives polygons that do not touch.
    void aLookupGivesDetoursPolygonsInItsOrderAndMissesNoneThatTouches()
    {
        Random random(2);
        const Twins tiles = yardWithStairs(random);
        const NavMesh& mesh = *tiles.mesh;
        dtNavMeshQuery query;
        query.init(tiles.detour(), 8);
        Array<int> ours;
        int found = 0;
        for (int i = 0; i < 1000; ++i) {
            const Vec3 centre = raised(randomSpot(random, i % 2 == 0 ? 32.0f : 8.0f), random.between(-3, 3));
            const Vec3 half(random.between(0, 4), random.between(0, 3), random.between(0, 4));
            mesh.findPolygons({centre - half, centre + half}, ours);
            found += ours.count();
            const Array<int> theirs = detoursPolygons(tiles, query, centre, half + 0.02f);
            auto next = theirs.begin();
            for (const int polygon : ours) {
                next = std::find(next, theirs.end(), polygon);
                QVERIFY(next++ != theirs.end());
            }
            for (const int polygon : theirs) {
                const Vec2 nearest = mesh.map().clampInto(polygon, flat(centre));
                const Vec3 gap = glm::abs(atHeight(nearest, mesh.heightOn(polygon, nearest)) - centre);
                QVERIFY(glm::any(glm::greaterThan(gap, half)) || std::ranges::count(ours, polygon) == 1);
            }
        }
        QVERIFY(found > 1000);
    }

    void tilesJoinedInBlocksHaveTheLinksThatDetourGivesThemAllAtOnce()
    {
        Random random(4);
        const Twins tiles(bakeNavMesh(*levelOf(randomYard(random, 110, 150)), {.tileCells = 8}, {}).value());
        NavMeshData data = tiles.mesh->data();
        data.joins.clear();
        for (int from = 0; from < tiles.references.count(); ++from) {
            const dtMeshTile* tile = nullptr;
            const dtPoly* polygon = nullptr;
            tiles.detour()->getTileAndPolyByRefUnsafe(tiles.references[from], &tile, &polygon);
            for (unsigned i = polygon->firstLink; i != DT_NULL_LINK; i = tile->links[i].next) {
                const dtLink& link = tile->links[i];
                const int edge = (2 * polygon->vertCount - 2 - link.edge) % polygon->vertCount;
                if (std::ranges::binary_search(tiles.references, link.ref))
                    data.joins.add({from, edge, tiles.polygonOf(link.ref), link.side != 0xff});
            }
        }
        QVERIFY(tiles.detour()->getMaxTiles() > 4000);
        QVERIFY(NavMesh::create(data).value()->data() == tiles.mesh->data());
    }

    void itsDataMakesTheSameMeshAgain()
    {
        Random random(3);
        const auto mesh = yardWithStairs(random).mesh;
        const auto again = NavMesh::create(mesh->data()).value();
        QVERIFY(again->data() == mesh->data());
        QVERIFY(again->map().cellPortals == mesh->map().cellPortals);
        QCOMPARE(mesh->data().joins.count(), mesh->map().portals.count());
    }

    void unsoundDataIsRefused()
    {
        QCOMPARE(NavMesh::create(twoTriangles()).value()->map().portals.count(), 1);
        void (*const faults[])(NavMeshData&) = {
            [](NavMeshData& data) { data.agent.radius = std::nanf(""); },
            [](NavMeshData& data) { data.agent.height = 0; },
            [](NavMeshData& data) { data.vertices[1].y = kInfinity; },
            [](NavMeshData& data) { data.vertices[1].z = std::nanf(""); },
            [](NavMeshData& data) {
                data.cornerCounts = {2, 4};
            },
            [](NavMeshData& data) {
                data.cornerCounts = {3, 4};
            },
            [](NavMeshData& data) { data.corners[5] = 4; },
            [](NavMeshData& data) { data.triangleCounts = {1}; },
            [](NavMeshData& data) {
                data.triangleCounts = {-1, 2};
            },
            [](NavMeshData& data) {
                data.triangleCounts = {1, 1};
            },
            [](NavMeshData& data) { data.triangles[0] = -1; },
            [](NavMeshData& data) { data.joins[0].to = 2; },
            [](NavMeshData& data) { data.joins[0].to = 0; },
            [](NavMeshData& data) { data.joins[0].from = -1; },
            [](NavMeshData& data) { data.joins[0].edge = 3; },
            [](NavMeshData& data) {
                data.joins.fill(5000, {0, 1, 1, false});
            },
            [](NavMeshData& data) {
                data.lookupOrder = {1, 1};
            },
            [](NavMeshData& data) {
                data.lookupOrder = {0, 2};
            },
            [](NavMeshData& data) {
                data.lookupOrder = {0, 1, 1};
            },
        };
        for (const auto damage : faults) {
            NavMeshData data = twoTriangles();
            damage(data);
            QVERIFY(!NavMesh::create(data));
        }
    }
};

GARRISON_SUITE(NavMeshTest);

} // namespace garrison::test

#include "NavMeshTest.moc"
