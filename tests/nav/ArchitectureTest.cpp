#include "tests/support/Architecture.h"
#include "core/bake/ClosedWays.h"
#include "core/bake/TileBaker.h"
#include "core/layout/NewSettings.h"
#include "tests/support/Suite.h"

namespace garrison::test {

namespace {

/// A building's navmesh for one character.
struct BakedBuilding {
    BakedBuilding(const Building& built, const BakeSettings& with, AgentSize who = {}, Array<Obstacle> standing = {})
        : building(built)
        , settings(with)
        , size(who)
        , obstacles(std::move(standing))
        , level(levelOf(building.blocks))
        , graph(std::make_shared<const NavGraph>(finishNavMesh(bakeNavMesh(*level, settings, size).value()).value(),
                                                 obstacles))
        , view(graph, obstacles)
    {
    }

    bool isOpen() const
    {
        const NavPoint end = view.nearest(building.beyond, 0.5f);
        return end && view.connects(view.nearest(building.before).cell, end.cell);
    }
    WayQuestion question() const { return {*level, settings, {&graph, 1}, size, view, obstacles}; }
    Array<ClosedWay> closedWays() const
    {
        return findClosedWays(question(), std::array{view.nearest(building.before)});
    }
    std::optional<ClosedWay> closedWay() const
    {
        return findClosedWay(question(), view.nearest(building.before), view.nearest(building.beyond));
    }

    Building building;
    BakeSettings settings;
    AgentSize size;
    Array<Obstacle> obstacles;
    std::shared_ptr<const Level> level;
    std::shared_ptr<const NavGraph> graph;
    NavView view;
};

BakeSettings newBakeSettings()
{
    const NavSettings nav = settingsOfNewLayout().nav;
    return {static_cast<float>(nav.cellSize), static_cast<float>(nav.cellHeight), nav.tileCells};
}

int placingCount(int usual)
{
    return std::max(usual, qEnvironmentVariableIntValue("GARRISON_SEEDS"));
}

} // namespace

class ArchitectureTest : public QObject {
    Q_OBJECT

private slots:
    void aNewLayoutWalksDoorsAndStairsAtAnyAngle()
    {
        const std::pair<const char*, Building> buildings[] = {{"door", Building().door(1.1f)},
                                                              {"thin door", Building().door(1.1f, 2.1f, 0, 0.05f)},
                                                              {"deep door", Building().door(1.1f, 2.1f, 0, 1.5f)},
                                                              {"stairs", Building().stairs()}};
        Random random(1);
        QStringList closed;
        for (const auto& [name, building] : buildings) {
            for (int i = 0; i < placingCount(8); ++i) {
                if (!BakedBuilding(building.placedAtRandom(random), newBakeSettings()).isOpen())
                    closed << QString("%1 %2").arg(name).arg(i);
            }
        }
        QVERIFY2(closed.empty(), qPrintable(closed.join(", ")));
    }

    void aNewLayoutClimbsASpiralStairAtAnyAngle()
    {
        constexpr int kTreads = 60; // Three turns.
        const int angles = placingCount(24);
        for (int angle = 0; angle < angles; ++angle) {
            const float turn = 90.0f * static_cast<float>(angle) / static_cast<float>(angles);
            const auto at = [&](float radius, float tread, float y) {
                return atHeight(facingOf(turn + 18 * tread) * radius, y);
            };
            Mesh mesh = meshOf(Array<Box>(kTreads + 1, {{0, -1, 0}, {20, 1, 20}, facingOf(turn)}));
            for (int i = 0; i < 8 * kTreads; ++i) {
                const auto tread = static_cast<float>(i >> 3);
                mesh.vertices[i] =
                    at(i & 4 ? 3 : 0.6f, i & 1 ? tread + 1 : tread, 0.17f * tread + (i & 2 ? 0.17f : -0.05f));
            }
            const Level level = Level::fromMesh(mesh);
            const NavView view(std::make_shared<const NavGraph>(
                finishNavMesh(bakeNavMesh(level, newBakeSettings(), {}).value()).value()));
            const NavPoint top = view.nearest(level.toLevel(at(1.8f, 58.5f, 0.17f * 59)), 0.5f);
            QVERIFY2(top && view.connects(view.nearest(level.toLevel({6, 0, 6})).cell, top.cell),
                     qPrintable(QString::number(turn)));
        }
    }

    void aHouseOnAVastFloorKeepsItsDoor()
    {
        Building house = Building().door(1.1f);
        house.blocks[0] = floorOf(400, 400);
        for (const Box wall :
             {Box{{-10, 0, 5}, {0.3f, 3, 10}}, {{10, 0, 5}, {0.3f, 3, 10}}, {{0, 0, 10}, {20, 3, 0.3f}}})
            house.blocks.push_back(wall);
        house.before = {-190, 0, -190};
        const BakedBuilding baked(house, newBakeSettings());
        QVERIFY(baked.isOpen());
        VERIFY_NEAR(baked.graph->mesh().area(), 399 * 399, 200);
        VERIFY_NEAR(baked.view.nearest({100, 0, 100}).position.y, 0, 0.01);
    }

    void openGroundHidesNoHoleOrPost()
    {
        // Four slabs round a hole, and a post.
        Building yard{{{{-15.25f, -1, 0}, {29.5f, 1, 60}},
                       {{15.25f, -1, 0}, {29.5f, 1, 60}},
                       {{0, -1, -15.25f}, {1, 1, 29.5f}},
                       {{0, -1, 15.25f}, {1, 1, 29.5f}},
                       {{15, 0, 15}, {0.05f, 2, 0.05f}}}};
        const BakedBuilding baked(yard, newBakeSettings());
        QVERIFY(!baked.view.nearest({0, 0, 0}, 0.6f));
        QVERIFY(!baked.view.nearest({15, 0, 15}, 0.25f));
        QCOMPARE(baked.view.regionCount(), 1);
    }

    void rollingGroundJoinsAcrossTilesOfEitherCell()
    {
        constexpr int kSide = 41;
        const auto groundAt = [](int x, int z) { return Vec3(x, sinDegrees(12.0 * x) + cosDegrees(9.0 * z), z); };
        Mesh mesh = meshOf(std::array{Box{{24, -3, 24}, {0.5f, 8, 0.5f}}});
        for (int i = 0; i < kSide * kSide; ++i) {
            const int at = mesh.vertices.add(groundAt(i % kSide, i / kSide));
            if (i % kSide > 0 && i / kSide > 0)
                mesh.triangles.insert(mesh.triangles.end(),
                                      {{at, at - kSide, at - 1}, {at - 1, at - kSide, at - kSide - 1}});
        }
        mesh.parts[0].triangleCount = mesh.triangles.count();
        const Level level = Level::fromMesh(mesh);
        const NavView view(
            std::make_shared<const NavGraph>(finishNavMesh(bakeNavMesh(level, newBakeSettings(), {}).value()).value()));
        QCOMPARE(view.regionCount(), 1);
        for (int x = 2; x < kSide - 2; x += 3) {
            for (int z = 2; z < kSide - 2; z += 3)
                QVERIFY(view.nearest(level.toLevel(groundAt(x, z)), 0.3f));
        }
    }

    void aTileWithTooManyPolygonsLosesDetailAndNotTheBake()
    {
        // So many tiles leave each 256 polygons. Only small cells find ground between these posts.
        Building field{{{{450, -1, 450}, {880, 1, 880}}}};
        for (const float height : {0.0f}) {
            field.blocks.push_back({{0, height - 1, 0}, {20, 1, 20}});
            for (int i = 0; i < 17 * 17; ++i) {
                const glm::ivec2 post(i % 17, i / 17);
                field.blocks.push_back({atHeight(Vec2(post) * 1.1f - 8.75f, height), {0.04f, 2, 0.04f}});
            }
        }
        const auto level = levelOf(field.blocks);
        const TileBaker baker(*level, newBakeSettings(), {});
        QVERIFY(baker.bake(baker.gather(baker.sortIntoTiles()[0]))->polygons > 256);
        const auto baked = bakeNavMesh(*level, newBakeSettings(), {});
        QVERIFY2(baked, baked ? "" : baked.error().message.c_str());
    }

    void aClosedWayIsFoundAndItsSettingsOpenIt()
    {
        const std::tuple<const char*, Building, BakeSettings> cases[] = {
            {"door", Building().door(1.1f), {}},
            {"corridor", Building().door(1.1f, 2.5f, 0, 7), {}},
            {"two doors", Building().door(1.1f, 2.5f, -2).door(1.1f, 2.5f, 2), {}},
            {"stairs", Building().stairs(), {}},
            {"low passage", Building().door(3, 1.86f), {}},
            {"narrow door", Building().door(0.98f), newBakeSettings()}};
        Random random(2);
        QStringList wrong;
        for (const auto& [name, building, settings] : cases) {
            int closed = 0;
            for (int i = 0; i < placingCount(4) || (closed == 0 && i < 40); ++i) {
                const BakedBuilding baked(building.placedAtRandom(random), settings);
                const std::optional<ClosedWay> way = baked.closedWay();
                closed += !baked.isOpen();
                if (way.has_value() == baked.isOpen() || baked.closedWays().count() != (way ? 1 : 0)
                    || (way && !BakedBuilding(baked.building, way->opening).isOpen()))
                    wrong << QString("%1 %2").arg(name).arg(i);
            }
            QVERIFY2(closed > 0, name);
        }
        QVERIFY2(wrong.empty(), qPrintable(wrong.join(", ")));
    }

    void aClosedWaySaysWhereAndWhatToSet()
    {
        const ClosedWay door = BakedBuilding(Building().door(1.1f), {}).closedWay().value();
        VERIFY_NEAR(glm::length(door.position), 0, 0.5);
        QCOMPARE(door.change, "nav.cell_size to 0.1 and nav.tile_cells to 96");
        QCOMPARE(BakedBuilding(Building().door(3, 1.89f), {}).closedWay().value().change, "nav.cell_height to 0.05");
    }

    void aCharactersOwnSizeCountsAndNotItsRoundedOne()
    {
        QVERIFY(BakedBuilding(Building().door(0.75f), {}, {0.25f, 1}).closedWay());
        QVERIFY(!BakedBuilding(Building().door(0.75f), {}, {0.4f, 1}).closedWay());
    }

    void whatNoCharacterCouldWalkIsNoClosedWay()
    {
        for (const Building& building :
             {Building().door(0.75f), Building().door(3, 1.7f), Building().stairs(0.5f, 0.4f)}) {
            const BakedBuilding baked(building, {});
            QVERIFY(!baked.isOpen());
            QVERIFY(!baked.closedWay());
            QVERIFY(baked.closedWays().empty());
        }
    }

    void aWayThatCutsNothingOffOrIsBlockedAnywayIsNotNamed()
    {
        Building detour = Building().door(1.1f);
        detour.blocks[0] = floorOf(26, 20);
        QVERIFY(BakedBuilding(detour, {}).closedWays().empty());
        QVERIFY(BakedBuilding(Building().door(1.1f), {}, {}, {{Box{{0, 0, 0}, {1.1f, 2, 0.1f}}}}).closedWays().empty());
    }
};

GARRISON_SUITE(ArchitectureTest);

} // namespace garrison::test

#include "ArchitectureTest.moc"
