#include "tests/stage/Stage.h"
#include "tests/support/Suite.h"

namespace garrison::test {

class MovementTest : public QObject {
    Q_OBJECT

    static void addSquad(Stage& stage, int count, Vec3 corner, std::string_view fields = "'enemy':'grunt'")
    {
        stage.settings("'spawns_per_frame':200").type("grunt", "'memory':100");
        for (int i = 0; i < count; ++i)
            stage.enemy(fmt::format("e{}", i), corner + Vec3(i % 10, 0, i / 10), fields);
    }

    static Play charge(const Stage& stage, int count)
    {
        auto play = stage.start();
        for (int i = 0; i < count; ++i)
            play.then("give_target", fmt::format("e{}", i), "'target':'player'");
        return play;
    }

    static float closestPair(const Play& play)
    {
        float least = kInfinity;
        for (const Body& a : play.state().bodies) {
            for (const Body& b : play.state().bodies)
                least = &a < &b && a.alive && b.alive ? std::min(least, glm::distance(a.position, b.position)) : least;
        }
        return least;
    }

    static std::string visits(Play& play, std::span<const Vec3> points, int frames)
    {
        std::string order;
        while (play.run().now() < frames) {
            for (std::size_t i = 0; i < points.size(); ++i) {
                if (const char name = static_cast<char>('0' + i);
                    play.gap("e", points[i]) < 0.5f && !order.ends_with(name))
                    order += name;
            }
        }
        return order;
    }

private slots:
    void aPatrolLoopsTurnsBackOrStops_data()
    {
        QTest::addColumn<QString>("route");
        QTest::addColumn<QString>("order");
        QTest::newRow("loop") << "'repeat':'loop'"
                              << "012012";
        QTest::newRow("ping_pong") << "'repeat':'ping_pong'"
                                   << "012101";
        QTest::newRow("once") << "'repeat':'once'"
                              << "012";
        QTest::newRow("wait") << "'wait':1.2"
                              << "012";
    }

    void aPatrolLoopsTurnsBackOrStops()
    {
        QFETCH(QString, route);
        QFETCH(QString, order);
        auto play = Stage()
                        .add("route", "beat", {}, "'points':[[0,0,0],[4,0,0],[4,0,4]]," + route.toStdString())
                        .player({0, 0, 9}, "'lock_on':'none'")
                        .enemy("e", {0, 0, 0}, "'mode':'patrol','route':'beat'")
                        .start();
        const Vec3 points[] = {{0, 0, 0}, {4, 0, 0}, {4, 0, 4}};
        QCOMPARE(visits(play, points, 350), order.toStdString());
    }

    void aPatrolSkipsAPointThatItCannotGetTo()
    {
        auto play = Stage()
                        .add("route", "beat", {}, "'points':[[0,0,0],[0,9,9],[4,0,0]]")
                        .enemy("e", {0, 0, 0}, "'mode':'patrol','route':'beat'")
                        .start();
        const Vec3 points[] = {{0, 0, 0}, {4, 0, 0}};
        QCOMPARE(visits(play, points, 220), "0101");
    }

    void aWandererRoamsItsRangeAndFollowsTheSeed()
    {
        const Stage stage =
            Stage().block({2, 0, 0}, {0.3, 3, 20}).enemy("e", {0, 0, 0}, "'mode':'wander','wander_range':5");
        auto play = stage.start(1);
        float farthest = 0;
        while (play.run().now() < 3600)
            farthest = std::max(farthest, play.gap("e", {0, 0, 0}));
        VERIFY_BETWEEN(farthest, 3, 5.5);
        QVERIFY(stage.start(2).run(3600).at("e") != play.at("e"));
    }

    void aGuardWalksBackAndFacesAsItWasPlaced()
    {
        auto play = Stage().player({0, 0, 10}).enemy("e", {0, 0, 0}, "'yaw':70").start();
        play.runSeconds(3).then("kill", "player").runSeconds(4);
        VERIFY_BETWEEN(play.gap("e", {0, 0, 0}), 0, 0.5);
        VERIFY_NEAR(yawOf(play.body("e").facing), 70, 0.1);
    }

    void anEnemyTurnsSmoothlyAndClimbsStairs()
    {
        Stage stage;
        for (int step = 0; step < 10; ++step)
            stage.block({0, 0, 0.5 * step}, {3, 0.25 * (step + 1), 0.5});
        auto play = stage.block({0, 0, 7.75}, {3, 2.5, 6})
                        .player({0, 2.5, 10}, "'target_points':[[0,1.7,0]]")
                        .enemy("e", {6, 0, 3})
                        .start();
        for (int frame = 0; frame < 360; ++frame) {
            const Body before = play.body("e");
            const Body& after = play.run().body("e");
            VERIFY_BETWEEN(wrapDegrees(yawOf(after.facing) - yawOf(before.facing)), -9.1, 9.1);
            VERIFY_BETWEEN(after.position.y - before.position.y, -0.3, 0.3);
        }
        VERIFY_NEAR(play.at("e").y, 2.5, 0.2);
    }

    void attackersSpreadRoundTheirTarget()
    {
        Stage stage;
        addSquad(stage, 6, {-2.5, 0, 12});
        auto play = charge(stage.player({0, 0, 0}), 6);
        play.runSeconds(8);
        Vec2 sum(0);
        for (int i = 0; i < 6; ++i) {
            QVERIFY(play.hits(fmt::format("e{}", i), "player") > 0);
            sum += glm::normalize(flat(play.at(fmt::format("e{}", i))));
        }
        VERIFY_BETWEEN(glm::length(sum) / 6, 0, 0.35);
    }

    void aCrowdDrainsThroughADoorwayWithoutOverlap()
    {
        Stage stage;
        stage.block({-10.8, 0, 0}, {20, 3, 1}).block({10.8, 0, 0}, {20, 3, 1}).player({0, 0, 16});
        addSquad(stage, 60, {-4.5, 0, -10});
        auto play = charge(stage, 60);
        while (play.run().now() < 25 * 60)
            VERIFY_BETWEEN(closestPair(play), 0.6, 9);
        for (int i = 0; i < 60; ++i)
            VERIFY_BETWEEN(play.at(fmt::format("e{}", i)).z, 5, 20);
    }

    void twoPatrolsPassInANarrowCorridor()
    {
        auto play = Stage(2.4f, 30)
                        .add("route", "up", {}, "'points':[[0,0,12]]")
                        .add("route", "down", {}, "'points':[[0,0,-12]]")
                        .enemy("a", {0, 0, -12}, "'mode':'patrol','route':'up'")
                        .enemy("b", {0, 0, 12}, "'mode':'patrol','route':'down'")
                        .player({0, 0, 14}, "'lock_on':'none'")
                        .start();
        play.runSeconds(8);
        VERIFY_BETWEEN(play.gap("a", {0, 0, 12}), 0, 0.5);
        VERIFY_BETWEEN(play.gap("b", {0, 0, -12}), 0, 0.5);
    }

    void aGuardInADoorwayMakesWayAndGoesBack()
    {
        Stage stage;
        stage.block({-10.7, 0, 0}, {20, 3, 1})
            .block({10.7, 0, 0}, {20, 3, 1})
            .player({0, 0, 12})
            .enemy("porter", {0, 0, 0}, "'enemy':'blind'");
        addSquad(stage, 1, {0, 0, -6});
        auto play = charge(stage, 1);
        QVERIFY(play.runSeconds(8).hits("e0", "player") > 0);
        VERIFY_BETWEEN(play.gap("porter", {0, 0, 0}), 0, 0.5);
    }

    void thoseWhoAppearOnOneSpotStepApart()
    {
        Stage stage;
        for (int i = 0; i < 9; ++i)
            stage.enemy(fmt::format("e{}", i), {0, 0, 0}, "'ready':false");
        auto play = stage.start();
        VERIFY_BETWEEN(closestPair(play.runSeconds(4)), 0.65, 2);
    }

    void thoseWhoShareAGoalSettleRoundIt()
    {
        Stage stage;
        stage.type("blind", "'memory':2")
            .add("route", "beat", {}, "'points':[[0,0,9]],'repeat':'once'")
            .player({0, 0, -9});
        addSquad(stage, 4, {-2, 0, 0}, "'enemy':'blind','mode':'patrol','route':'beat'");
        auto play = stage.start();
        const auto runWithNobodyStuck = [&](int frames) {
            for (int frame = 0; frame < frames; ++frame)
                QVERIFY(std::ranges::none_of(play.run().state().enemies, [&](BodyId body) {
                    return play.state().isStuck(play.state().bodies[body]);
                }));
        };
        runWithNobodyStuck(900);
        for (int i = 0; i < 4; ++i)
            play.then("give_target", fmt::format("e{}", i), "'target':'player'");
        play.run().put("player", {18, 0, 18});
        runWithNobodyStuck(660);
        for (int i = 0; i < 4; ++i)
            QCOMPARE(play.targetOf(fmt::format("e{}", i)), "");
    }

    void aStrikeKeepsUpWithATargetThatBacksAway()
    {
        auto play = Stage().player({0, 0, -15}, "'speed':3").enemy("e", {0, 0, -18}).start();
        play.then("walk", "player", "'to':[0,0,18]").runSeconds(10);
        VERIFY_BETWEEN(play.hits("e", "player"), 8, 10);
    }

    void aPlayerWalksAtItsSpeedRoundWallsAndAsNearAsItCan()
    {
        auto play = Stage().block({0, 0, 0}, {8, 3, 1}).player({0, 0, -4}).start();
        play.then("walk", "player", "'to':[0,0,4],'yaw':90").runSeconds(1);
        VERIFY_NEAR(play.gap("player", {0, 0, -4}), 4, 0.05);
        VERIFY_BETWEEN(play.runSeconds(3).gap("player", {0, 0, 4}), 0, 0.01);
        VERIFY_NEAR(yawOf(play.body("player").facing), 90, 0.1);
        VERIFY_BETWEEN(play.then("walk", "player", "'to':[0,0,50]").runSeconds(5).at("player").z, 19, 20);
        VERIFY_BETWEEN(play.then("steer", "player", "'heading':180").runSeconds(6).at("player").z, 0.8, 1.3);
    }

    void farEnemiesMoveLessOftenAtTheSameSpeed()
    {
        auto play = Stage()
                        .settings("'significance':[{'every':6},{'within':10,'every':1}]")
                        .player({-18, 0, -18})
                        .add("route", "beat", {}, "'points':[[18,0,15]]")
                        .enemy("e", {-10, 0, 15}, "'enemy':'blind','mode':'patrol','route':'beat'")
                        .start();
        int moves = 0;
        while (play.now() < 120) {
            const Vec3 before = play.at("e");
            moves += play.run().at("e") != before ? 1 : 0;
        }
        QCOMPARE(moves, 20);
        VERIFY_NEAR(play.at("e").x, -2, 0.45);
        QCOMPARE(play.then("give_target", "e", "'target':'player'").run(12).body("e").updateEvery, 1);
    }

    void anEnemyThatCannotGetPastIsStuck()
    {
        auto play = Stage(1.6f, 30)
                        .add("route", "beat", {}, "'points':[[0,0,12]]")
                        .enemy("statue", {0, 0, 0}, "'hold_position':true")
                        .enemy("e", {0, 0, -5}, "'mode':'patrol','route':'beat'")
                        .start();
        QVERIFY(!play.runSeconds(2).state().isStuck(play.body("e")));
        QVERIFY(play.runSeconds(4).state().isStuck(play.body("e")));
    }
};

GARRISON_SUITE(MovementTest);

} // namespace garrison::test

#include "MovementTest.moc"
