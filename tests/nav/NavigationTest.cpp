#include "core/bake/JoinedTiles.h"
#include "core/nav/Breach.h"
#include "core/nav/Pathfinder.h"
#include "tests/support/BlockLevel.h"
#include "tests/support/Suite.h"

#include <DetourNavMeshQuery.h>

namespace garrison::test {

class NavigationTest : public QObject {
    Q_OBJECT

    static std::shared_ptr<const NavMesh> bake(std::span<const Box> blocks)
    {
        return finishNavMesh(bakeNavMesh(*levelOf(blocks), {}, {}).value()).value();
    }

    static NavView viewOf(std::span<const Box> blocks, std::span<const Obstacle> obstacles = {},
                          std::span<const Link> links = {})
    {
        return NavView(std::make_shared<NavGraph>(bake(blocks), obstacles, links), obstacles);
    }

    static double openArea(const NavView& view)
    {
        double area = 0;
        for (int cell = 0; cell < view.graph().cells.count(); ++cell)
            area += view.isOpen(cell) ? view.graph().areaOf(cell) : 0;
        return area;
    }

    /// Negative if Detour finds no complete path.
    static float detourLength(const JoinedTiles& tiles, Vec3 from, Vec3 to)
    {
        constexpr int kMost = 512;
        dtNavMeshQuery query;
        query.init(tiles.detour(), 4096);
        const dtQueryFilter filter;
        const Vec3 reach(0.05f, 0.2f, 0.05f);
        dtPolyRef first = 0;
        dtPolyRef last = 0;
        query.findNearestPoly(&from.x, &reach.x, &filter, &first, nullptr);
        query.findNearestPoly(&to.x, &reach.x, &filter, &last, nullptr);
        dtPolyRef polygons[kMost];
        int count = 0;
        query.findPath(first, last, &from.x, &to.x, &filter, polygons, &count, kMost);
        if (count == 0 || polygons[count - 1] != last)
            return -1;
        Vec3 corners[kMost];
        query.findStraightPath(&from.x, &to.x, polygons, count, &corners[0].x, nullptr, nullptr, &count, kMost);
        float length = 0;
        for (int i = 1; i < count; ++i)
            length += glm::distance(corners[i - 1], corners[i]);
        return length;
    }

    static NavPoint randomGround(Random& random, const NavView& view)
    {
        int cell = 0;
        do
            cell = random.below(view.graph().cells.count());
        while (!view.isOpen(cell));
        return {view.graph().centreOf(cell), cell};
    }

    /// Gives whether it got to the end.
    static bool walk(const NavView& view, NavPoint& at, std::span<const Waypoint> waypoints)
    {
        return std::ranges::all_of(waypoints, [&](const Waypoint& waypoint) {
            const NavView::Walk leg = view.walkStraight(at.cell, flat(at.position), flat(waypoint.position));
            at = view.graph().pointAt(leg.cell, leg.position);
            return !leg.blocked;
        });
    }

private slots:
    void pathsExistWhereDetoursDoAndAreNoLonger()
    {
        Random random(1);
        const BakedNavMesh baked = bakeNavMesh(*levelOf(randomYard(random, 60, 90)), {}, {}).value();
        const JoinedTiles tiles = JoinedTiles::create(baked).value();
        const NavView view(std::make_shared<NavGraph>(finishNavMesh(baked).value()));
        Pathfinder pathfinder;
        float ours = 0;
        float theirs = 0;
        int cutOff = 0;
        for (int i = 0; i < 400; ++i) {
            const Vec3 from = randomGround(random, view).position;
            const Vec3 to = randomGround(random, view).position;
            const Path path = pathfinder.findPath(view, from, to);
            const float length = detourLength(tiles, from, to);
            QCOMPARE(path.complete, length >= 0);
            cutOff += path.complete ? 0 : 1;
            if (!path.complete)
                continue;
            VERIFY_BETWEEN(path.length, glm::distance(from, to) - 0.01, 1.1 * length + 0.5);
            ours += path.length;
            theirs += length;
        }
        // Ours keep a little clear of corners, which Detour's touch.
        VERIFY_BETWEEN(ours / theirs, 0.9, 1.01);
        VERIFY_BETWEEN(cutOff, 10, 300);
    }

    /// A walker that rounding has led into a sliver plans again, as one that bumps into a wall does in play.
    void everyPathCanBeWalkedAmongObstacles()
    {
        int plannedAgain = 0;
        for (int seed = 1; seed <= 40; ++seed) {
            Random random(seed);
            const Array<Box> blocks = randomYard(random, 40, 25);
            Array<Obstacle> obstacles;
            for (const Box& box : randomYard(random, 40, 20))
                obstacles.push_back({.box = box, .round = obstacles.size() % 4 == 3, .standing = box.base.y == 0});
            const NavView view = viewOf(blocks, obstacles);
            Pathfinder pathfinder;
            for (int i = 0; i < 200; ++i) {
                NavPoint at = randomGround(random, view);
                const NavPoint goal = randomGround(random, view);
                const auto sharing = i % 2 == 0 ? Pathfinder::Sharing::Alone : Pathfinder::Sharing::Shared;
                if (!view.connects(at.cell, goal.cell)) {
                    QVERIFY(pathfinder.plan(view, at, goal, 1000, sharing).empty());
                    continue;
                }
                while (!walk(view, at, pathfinder.plan(view, at, goal, 1000, sharing)))
                    QVERIFY2(++plannedAgain < 8, qPrintable(QString("seed %1, path %2").arg(seed).arg(i)));
                VERIFY_BETWEEN(glm::distance(at.position, goal.position), 0, 0.05);
            }
        }
    }

    void aSharedSearchAnswersAlikeWhoeverAskedBefore()
    {
        Random random(3);
        const NavView view = viewOf(randomYard(random, 60, 60));
        const NavPoint goal = view.nearest({0, 0, 0});
        Pathfinder used;
        for (int i = 0; i < 150; ++i) {
            const NavPoint from = randomGround(random, view);
            Pathfinder fresh;
            QVERIFY(std::ranges::equal(used.plan(view, from, goal, 8, Pathfinder::Sharing::Shared),
                                       fresh.plan(view, from, goal, 8, Pathfinder::Sharing::Shared), {},
                                       &Waypoint::position, &Waypoint::position));
        }
    }

    void anObstacleTakesItsFootprintGrownByTheRadiusWhereverItStands()
    {
        Array<Obstacle> wall{{.box = {{1, 0, 2}, {6, 2, 1}, facingOf(25)}, .standing = false}};
        NavView view = viewOf(Array<Box>{floorOf(30, 30)}, wall);
        const double whole = openArea(view);
        wall[0].standing = true;
        view.update(wall);
        VERIFY_NEAR(whole - openArea(view), 6.8 * 1.8, 0.05);
        wall[0].box.base = {-7, 0, -5};
        wall[0].moved = true;
        view.update(wall);
        VERIFY_NEAR(whole - openArea(view), 6.8 * 1.8, 0.05);
        QVERIFY(view.nearest({1, 0, 2}, 0.3f) && !view.nearest({-7, 0, -5}, 0.3f));
    }

    void anObstacleLeavesOtherStoreysAlone()
    {
        const Array<Obstacle> door{{.box = {{0, 0, 0}, {12, 3, 0.4f}}}};
        const NavView view = viewOf(Array<Box>{floorOf(10, 20), {{0, 2.8f, 0}, {10, 0.2f, 20}}}, door);
        QVERIFY(!Pathfinder().findPath(view, {0, 0, -5}, {0, 0, 5}).complete);
        VERIFY_NEAR(Pathfinder().findPath(view, {0, 3, -5}, {0, 3, 5}).length, 10, 0.01);
    }

    void aPartialPathEndsNearTheGoalAndSaysSo()
    {
        const NavView view = viewOf(Array<Box>{floorOf(10, 30), {{0, 0, 0}, {12, 3, 1}}});
        const Path path = Pathfinder().findPath(view, {0, 0, -10}, {0, 0, 10});
        QVERIFY(!path.complete);
        VERIFY_BETWEEN(path.points.back().z, -1.3, -0.8);
    }

    void linksJoinIslandsInTheirOwnDirection()
    {
        const Array<Link> links{{{-6, 6, 0}, {0, 3, 0}, false}, {{1, 3, 0}, {6, 0, 0}, true}};
        NavView view = viewOf(Array<Box>{floorOf(30, 30), {{-7, 0, 0}, {5, 6, 5}}, {{0, 0, 0}, {5, 3, 5}}}, {}, links);
        const auto connects = [&](Vec3 from, Vec3 to) { return Pathfinder().findPath(view, from, to).complete; };
        QVERIFY(connects({-7, 6, 0}, {10, 0, 10}) && connects({10, 0, 10}, {0, 3, 0}));
        QVERIFY(!connects({0, 3, 0}, {-7, 6, 0}));
        view.update({}, Array<std::uint8_t>{1, 0});
        QVERIFY(connects({-7, 6, 0}, {0, 3, 0}) && !connects({-7, 6, 0}, {10, 0, 10}));
    }

    void aBreachNamesTheFirstOfTheFewestObstacles()
    {
        const auto wall = [](float x, float z) { return Obstacle{.box = {{x, 0, z}, {5, 3, 0.5f}}}; };
        const Array<Obstacle> walls{wall(-3, -2), wall(-3, 2), wall(3, 0)};
        const NavView view = viewOf(Array<Box>{floorOf(10, 30), {{0, 0, 0}, {2, 3, 10}}}, walls);
        const int goal = view.nearest({-3, 0, 10}).cell;
        Breach breach;
        breach.search(view, view.nearest({-3, 0, -10}), [](int) { return true; });
        QCOMPARE(breach.firstObstacle(view, goal), 2);
        breach.search(view, view.nearest({-3, 0, -10}), [](int obstacle) { return obstacle != 2; });
        QCOMPARE(breach.firstObstacle(view, goal), 0);
        breach.search(view, view.nearest({-3, 0, -10}), [](int obstacle) { return obstacle == 0; });
        QVERIFY(!breach.reaches(view, goal));
    }

    void noGroundIsBakedInsideASolid()
    {
        const NavView view = viewOf(Array<Box>{floorOf(30, 30), {{0, 0, 0}, {10, 5, 10}}});
        QVERIFY(!view.nearest({0, 0, 0}));
        QVERIFY(view.nearest({0, 5, 0}));
    }

    void slidingNeverLeavesOpenGround()
    {
        Random random(4);
        const Array<Obstacle> obstacles{{.box = {{0, 0, 0}, {9, 3, 2}, facingOf(33)}}};
        const NavView view = viewOf(randomYard(random, 24, 14), obstacles);
        NavPoint at = view.nearest({8, 0, 8});
        bool bumped = false;
        for (int i = 0; i < 20000; ++i) {
            at = view.slide(at, flat(randomSpot(random, 1.5f)), bumped);
            QVERIFY(view.isOpen(at.cell));
            VERIFY_BETWEEN(glm::distance(view.graph().clampInto(at.cell, flat(at.position)), flat(at.position)), 0,
                           0.02);
        }
        QVERIFY(bumped);
    }
};

GARRISON_SUITE(NavigationTest);

} // namespace garrison::test

#include "NavigationTest.moc"
