#include "core/bake/TileBaker.h"
#include "core/nav/Pathfinder.h"
#include "tests/support/BlockLevel.h"
#include "tests/support/Scratch.h"
#include "tests/support/Suite.h"

namespace garrison::test {

class WideLevelTest : public QObject {
    Q_OBJECT

    /// Along three sides of a square of 4 km.
    static std::shared_ptr<const Level> longRoad(Vec2 facing)
    {
        const Box sides[] = {{turned(Vec3(-2000, -1, 0), facing), {8, 1, 4000}, facing},
                             {turned(Vec3(2000, -1, 0), facing), {8, 1, 4000}, facing},
                             {turned(Vec3(0, -1, 1996), facing), {4000, 1, 8}, facing}};
        return levelOf(sides);
    }

    static Path pathOn(const Level& level, Vec3 from, Vec3 to)
    {
        const NavView view(std::make_shared<const NavGraph>(bakeLevel(level, {}, {}).value().mesh));
        return Pathfinder().findPath(view, from, to);
    }

private slots:
    void aRoadRoundFourKilometresIsWalkedAtAnyAngle()
    {
        for (const float yaw : {0.0f, 45.0f, 197.0f}) {
            const Vec2 facing = facingOf(yaw);
            const auto level = longRoad(facing);
            const Path path =
                pathOn(*level, turned(Vec3(-2000, 0, -1990), facing), turned(Vec3(2000, 0, -1990), facing));
            QVERIFY(path.complete);
            VERIFY_BETWEEN(path.length, 11900, 12000);
            // Its bounds hold up to 350,000.
            VERIFY_BETWEEN(TileBaker(*level, {}, {}).sortIntoTiles().count(), 1250, 3500);
        }
    }

    void aFloorOfMoreTilesThanDetourCanNumberIsOneNavMesh()
    {
        const Vec2 facing = facingOf(30);
        const Box blocks[] = {{{0, -1, 0}, {1500, 1, 1500}, facing}, {{0, 0, 0}, {9, 4, 11}}};
        const auto mesh = bakeLevel(*levelOf(blocks), {}, {}).value().mesh;
        VERIFY_BETWEEN(mesh->area(), 1498 * 1498, 1500 * 1500);
        // The floor and the roof.
        QCOMPARE(NavView(std::make_shared<const NavGraph>(mesh)).regionCount(), 2);
    }

    void aWiderLevelIsRefusedAndToldTheLimit()
    {
        QVERIFY(checkBakeLimits(*levelOf({{floorOf(6140, 6140)}}), {}));
        VERIFY_REFUSED(bakeLevel(*levelOf({{floorOf(6200, 6200)}}), {}, {}), "a square of 6144 m");
        VERIFY_REFUSED(bakeLevel(*levelOf({{floorOf(99'000, 99'000)}}), {.cellSize = 0.02f}, {}), "nav.bounds");
    }
};

GARRISON_SUITE(WideLevelTest);

} // namespace garrison::test

#include "WideLevelTest.moc"
