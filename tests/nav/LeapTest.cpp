#include "core/bake/Bake.h"
#include "core/nav/Breach.h"
#include "core/nav/LeapFinder.h"
#include "core/nav/Pathfinder.h"
#include "core/nav/Shortfall.h"
#include "tests/support/BlockLevel.h"
#include "tests/support/Suite.h"

namespace garrison::test {

class LeapTest : public QObject {
    Q_OBJECT

    /// Blocks, baked for someone of the usual size.
    struct Ground {
        explicit Ground(const Array<Box>& blocks, const BakeSettings& bake = {})
            : settings(bake)
            , level(levelOf(blocks))
            , mesh(finishNavMesh(bakeNavMesh(*level, settings, {}).value()).value())
        {
        }

        Array<Leap> leaps(Agility agility) const { return findLeaps(*level, settings, mesh, agility); }
        NavView view(Agility agility, std::span<const Obstacle> obstacles = {}, std::span<const Link> links = {}) const
        {
            const Array<Leap> taken = leapsWorthTaking(leaps(agility), mesh, obstacles);
            return NavView(std::make_shared<NavGraph>(mesh, obstacles, links, taken), obstacles);
        }

        BakeSettings settings;
        std::shared_ptr<const Level> level;
        std::shared_ptr<const NavMesh> mesh;
    };

    /// A floor 10 m square that ends at z = 5, and another that much farther and higher.
    static Array<Box> twoFloors(float gap, float climb, float yaw = 0)
    {
        const Vec2 facing = facingOf(yaw);
        return {{{0, -10, 0}, {10, 10, 10}, facing},
                {turned(Vec3(0, -10, 10 + gap), facing), {10, 10 + climb, 10}, facing}};
    }

    static bool leads(const NavView& view, Vec3 from, Vec3 to)
    {
        return Pathfinder().findPath(view, from, to).complete;
    }

private slots:
    void theLimitsAreThoseOfTheGeometryAtAnyAngleAndCellSize()
    {
        Random random(1);
        for (int round = 0; round < 24; ++round) {
            const float yaw = round < 2 ? 0 : random.between(0, 360);
            const float size = random.between(0.7f, 4);
            const BakeSettings settings{.cellSize = round % 2 == 0 ? 0.2f : 0.1f};
            const Ground ledge(twoFloors(0, size, yaw), settings);
            const Ground gap(twoFloors(size, 0, yaw), settings);
            const Vec3 low(0);
            const Vec3 high = turned(Vec3(0, size, 10), facingOf(yaw));
            const Vec3 across = turned(Vec3(0, 0, 10 + size), facingOf(yaw));
            for (const float limit : {size, size - 0.06f}) {
                const QByteArray what = QString("%1 m of %2 at %3°").arg(limit).arg(size).arg(yaw).toUtf8();
                QVERIFY2(leads(ledge.view({.maxDrop = limit}), high, low) == (limit == size), what);
                QVERIFY2(leads(ledge.view({.maxMantle = limit}), low, high) == (limit == size), what);
                QVERIFY2(leads(gap.view({.maxJump = limit}), low, across) == (limit == size), what);
                QVERIFY2(leads(gap.view({.maxJump = limit}), across, low) == (limit == size), what);
            }
            QVERIFY(!leads(ledge.view({.maxDrop = 9, .maxJump = 9}), low, high));
            QVERIFY(!leads(ledge.view({.maxMantle = 9, .maxJump = 9}), high, low));
            QVERIFY(!leads(gap.view({.maxDrop = 9, .maxMantle = 9}), low, across));
        }
    }

    void aJumpLandsNoHigherOrLowerThanItCouldMantleDropOrStep()
    {
        const Ground ground(twoFloors(2, 1));
        const Vec3 high(0, 1, 12);
        QVERIFY(ground.leaps({.maxJump = 3}).empty());
        QVERIFY(leads(ground.view({.maxMantle = 1, .maxJump = 3}), Vec3(0), high));
        QVERIFY(!leads(ground.view({.maxMantle = 1, .maxJump = 3}), high, Vec3(0)));
        QVERIFY(leads(ground.view({.maxDrop = 1, .maxJump = 3}), high, Vec3(0)));
        QVERIFY(leads(Ground(twoFloors(2, 0.3f)).view({.maxJump = 3}), Vec3(0), {0, 0.3f, 12}));
    }

    void nothingIsLeaptThroughAWallOrARailing()
    {
        constexpr Agility kAgile{.maxDrop = 4, .maxMantle = 0.5f, .maxJump = 4};
        for (const float gap : {0.0f, 2.0f}) {
            const Vec3 below(0, -3, 10 + gap);
            Array<Box> walled = twoFloors(gap, -3);
            Array<Box> railed = walled;
            QVERIFY(leads(Ground(walled).view(kAgile), Vec3(0), below));
            walled.push_back({{0, 0, 4.95f}, {14, 3, 0.05f}});
            QVERIFY(!leads(Ground(walled).view(kAgile), Vec3(0), below));
            railed.push_back({{0, 1, 4.95f}, {14, 0.04f, 0.04f}});
            QVERIFY(!leads(Ground(railed).view(kAgile), Vec3(0), below));
        }
    }

    void anObstacleInMidAirBarsAJumpWhileItStands()
    {
        const Ground ground(twoFloors(3, 0));
        const Vec3 across(0, 0, 13);
        Array<Obstacle> obstacles{{.box = {{0, 0, 6.5f}, {14, 3, 0.2f}}}};
        NavView view = ground.view({.maxJump = 3}, obstacles);
        QVERIFY(!leads(view, Vec3(0), across));

        Breach breach;
        breach.search(view, view.nearest(Vec3(0)), [](int) { return true; });
        QCOMPARE(breach.firstObstacle(view, view.nearest(across).cell), 0);

        obstacles[0].standing = false;
        view.update(obstacles);
        QVERIFY(leads(view, Vec3(0), across));
    }

    void aWallThatIsRaisedElsewhereBarsTheLeapsThere()
    {
        const Ground ground(twoFloors(3, 0));
        Array<Obstacle> obstacles{{.box = {{0, 0, -30}, {14, 3, 0.2f}}}};
        NavView view = ground.view({.maxJump = 3}, obstacles);
        obstacles[0].moved = true;
        for (const float z : {3.0f, 4.4f, 5.0f, 6.5f, 8.0f, 8.6f, -30.0f}) {
            obstacles[0].box.base.z = z;
            view.update(obstacles);
            QCOMPARE(leads(view, Vec3(0), {0, 0, 13}), z < 0);
        }
    }

    void aDoorInTheWallUnderALedgeLeavesTheDropOpen()
    {
        const Array<Obstacle> door{{.box = {{0, -3, 4.8f}, {14, 2.5f, 0.3f}}}};
        QVERIFY(leads(Ground(twoFloors(0, -3)).view({.maxDrop = 3}, door), Vec3(0), {0, -3, 10}));
    }

    void aPathLeapsOnlyWhereThatSavesAWalk()
    {
        const Ground ground({floorOf(40, 40), {{0, 0, 0}, {2, 1, 2}}, {{0, 0, 10}, {36, 1, 2}}});
        const NavView view = ground.view({.maxDrop = 2, .maxMantle = 2});
        QVERIFY(Pathfinder().findPath(view, {0, 0, -4}, {0, 0, 4}).leaps.empty());
        const Path over = Pathfinder().findPath(view, {0, 0, 5}, {0, 0, 15});
        QCOMPARE(over.leaps.count(), 2);
        QCOMPARE(over.leaps[0].second, Leap::Kind::Mantle);
        QCOMPARE(over.leaps[1].second, Leap::Kind::Drop);
        VERIFY_BETWEEN(over.length, 10, 13);
    }

    void noBodyPassesThroughABlockInARandomYard()
    {
        for (int seed = 1; seed <= 6; ++seed) {
            Random random(seed);
            const Array<Box> blocks = randomYard(random, 30, 30);
            const Ground ground(blocks);
            const Array<Leap> leaps = ground.leaps({.maxDrop = 3, .maxMantle = 2, .maxJump = 3});
            QVERIFY(leaps.count() > 50);
            for (const Leap& leap : leaps) {
                Vec3 was = leap.from.position;
                float seconds = 0;
                while (const auto feet =
                           leap.positionAfter(seconds += 1.0f / 60, 4, leap.from.position, leap.to.position)) {
                    VERIFY_BETWEEN(glm::distance(was, *feet), 0, 0.3);
                    for (const float height : {0.5f, 1.0f, 1.5f})
                        QVERIFY(!ground.level->rays.isBlocked({raised(was, height), raised(*feet, height)}));
                    was = *feet;
                }
                VERIFY_BETWEEN(glm::distance(was, leap.to.position), 0, 0.3);
            }
        }
    }

    void connectsAgreesWithASearchOverOneWayLeaps()
    {
        Random random(3);
        const NavView view = Ground(randomYard(random, 30, 40)).view({.maxDrop = 3, .maxMantle = 1, .maxJump = 1});
        const NavGraph& graph = view.graph();
        int oneWay = 0;
        for (int from = 0; from < graph.cells.count(); from += 5) {
            Array<char> isFound;
            isFound.fill(graph.cells.count(), 0);
            isFound[from] = 1;
            Search search;
            search.begin(view, {graph.centreOf(from), from}, Search::Direction::FromRoot);
            for (int node = search.advance(view); node != kNone; node = search.advance(view))
                isFound[search.node(node).cell] = 1;
            for (int to = 0; to < graph.cells.count(); ++to) {
                QCOMPARE(view.connects(from, to), isFound[to] != 0);
                oneWay += view.connects(from, to) && !view.connects(to, from) ? 1 : 0;
            }
        }
        QVERIFY(oneWay > 0);
    }

    void theShortfallIsTheLeastThatMakesAWay()
    {
        // A ledge of 2.5 m, and beside it a step of 1.2 m that leaves 1.3 m.
        Array<Box> blocks = twoFloors(0, 2.5f);
        blocks.push_back({{3.5f, 0, 3.5f}, {3, 1.2f, 3}});
        const Ground ground(blocks);
        const Vec3 high(0, 2.5f, 10);
        const auto lacks = [&](Agility own, std::span<const Link> links = {}) {
            const NavView view = ground.view(own, {}, links);
            return findShortfall(*ground.level, ground.settings, view, own, view.nearest(Vec3(0)), view.nearest(high));
        };
        const Shortfall little = lacks({.maxMantle = 1.2f});
        QCOMPARE(little.leaps.count(), 1);
        VERIFY_NEAR(little.leaps[0].needs.maxMantle, 1.3, 0.02);
        QVERIFY(leads(ground.view(little.leaps[0].needs), Vec3(0), high));

        const Shortfall ladder = lacks({}, std::array{Link{{-3, 0, 4}, {-3, 2.5f, 6}, true, false}});
        QCOMPARE(ladder.links, Array<int>{0});
        QVERIFY(ladder.leaps.empty());
    }
};

GARRISON_SUITE(LeapTest);

} // namespace garrison::test

#include "LeapTest.moc"
