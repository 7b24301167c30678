#include "tests/stage/Stage.h"
#include "tests/support/Suite.h"

namespace garrison::test {

class CrowdTest : public QObject {
    Q_OBJECT

    static Stage keen(Stage stage)
    {
        return stage.settings("'spawns_per_frame':200,'significance':[{'every':1}]").type("grunt", "'memory':600");
    }

    static Play charge(const Stage& stage)
    {
        auto play = stage.start();
        for (const Body& body : play.state().bodies) {
            if (body.role == Role::Enemy)
                play.then("give_target", play.nameOf(body.entity), "'target':'player'");
        }
        return play;
    }

    static int countStuck(const Play& play)
    {
        return static_cast<int>(std::ranges::count_if(play.state().bodies, [&](const Body& body) {
            return body.role == Role::Enemy && play.state().isStuck(body);
        }));
    }

    /// The most times that anyone turns back in the next second, whatever pauses lie between its steps.
    static int mostReversals(Play& play)
    {
        std::map<std::string, std::pair<Vec2, int>> steps;
        int most = 0;
        for (int frame = 0; frame < kFramesPerSecond; ++frame) {
            for (const Body& body : play.run().state().bodies) {
                auto& [last, reversals] = steps[play.nameOf(body.entity)];
                if (glm::length(body.velocity) < 0.25f)
                    continue;
                reversals += glm::dot(std::exchange(last, body.velocity), body.velocity) < 0 ? 1 : 0;
                most = std::max(most, reversals);
            }
        }
        return most;
    }

private slots:
    void aQueueInACorridorDoesNotShiver()
    {
        Stage stage = keen(Stage(3.2f, 60)).player({0, 0, 27});
        for (int i = 0; i < 70; ++i)
            stage.enemy(fmt::format("e{}", i), {1.2 * (i % 2) - 0.6, 0, 0.55 * i - 25});
        auto play = charge(stage);
        play.runSeconds(6);
        for (int second = 0; second < 15; ++second)
            VERIFY_BETWEEN(mostReversals(play), 0, 3);
    }

    void walkersWithOneGoalComeToRest()
    {
        Stage stage = keen(Stage()).add("route", "in", {}, "'points':[[0,0,0]],'repeat':'once'");
        for (int i = 0; i < 25; ++i)
            stage.enemy(fmt::format("e{}", i), atHeight(facingOf(static_cast<float>(57 * i)) * 12.0f, 0),
                        "'mode':'patrol','route':'in'");
        auto play = stage.start();
        const State settled = play.runSeconds(20).state();
        play.runSeconds(12);
        for (const Body& body : settled.bodies) {
            QCOMPARE(play.at(play.nameOf(body.entity)), body.position);
            VERIFY_BETWEEN(glm::length(flat(body.position)), 0, 5);
        }
        QCOMPARE(countStuck(play), 0);
    }

    void twoCrowdsPass_data()
    {
        QTest::addColumn<float>("width");
        QTest::addColumn<bool>("hairpin");
        QTest::newRow("wide") << 4.5f << false;
        QTest::newRow("narrow") << 2.4f << false;
        QTest::newRow("hairpin") << 12.0f << true;
    }

    void twoCrowdsPass()
    {
        QFETCH(float, width);
        QFETCH(bool, hairpin);
        Stage stage = keen(Stage(width, 70));
        if (hairpin)
            stage.block({0, 0, 17}, {0.5, 3, 40});
        // Places along the way, from -1 at one end to 1 at the other.
        const auto along = [&](float share, float across) {
            return hairpin ? Vec3(std::copysign(3.0f, share) + across, 0, 32 * std::abs(share))
                           : Vec3(across, 0, 32 * share);
        };
        for (const float side : {-1.0f, 1.0f}) {
            const Vec3 goal = along(-side, 0);
            stage.add("route", fmt::format("r{}", side), {},
                      fmt::format("'points':[[{},0,{}]],'repeat':'once'", goal.x, goal.z));
            for (int i = 0; i < 30; ++i)
                stage.enemy(fmt::format("e{}_{}", side, i),
                            along(side * (0.2f + 0.018f * static_cast<float>(i)), i % 2 ? 0.5f : -0.5f),
                            fmt::format("'mode':'patrol','route':'r{}'", side));
        }
        auto play = stage.start();
        while (play.runSeconds(0.25).now() < 40 * kFramesPerSecond)
            QCOMPARE(countStuck(play), 0);
        for (int i = 0; i < 30; ++i) {
            VERIFY_BETWEEN(play.gap(fmt::format("e1_{}", i), along(-1, 0)), 0, 22);
            const Vec3 at = play.at(fmt::format("e1_{}", i));
            QVERIFY((hairpin ? at.x : at.z) < 0);
        }
    }

    void twoPassInADoorThatFitsOne()
    {
        auto play = keen(Stage())
                        .block({-10.65, 0, 0}, {20, 3, 2})
                        .block({10.65, 0, 0}, {20, 3, 2})
                        .add("route", "up", {}, "'points':[[0,0,8]]")
                        .add("route", "down", {}, "'points':[[0,0,-8]]")
                        .enemy("a", {0, 0, -8}, "'mode':'patrol','route':'up'")
                        .enemy("b", {0, 0, 8}, "'mode':'patrol','route':'down'")
                        .start();
        play.runSeconds(8);
        VERIFY_BETWEEN(play.gap("a", {0, 0, 8}), 0, 0.5);
        VERIFY_BETWEEN(play.gap("b", {0, 0, -8}), 0, 0.5);
    }

    void oneWhoFightsInADoorwayMakesRoomForThoseBehind()
    {
        Stage stage =
            keen(Stage()).block({-10.85, 0, 0}, {20, 3, 0.3}).block({10.85, 0, 0}, {20, 3, 0.3}).player({0, 0, 1.5});
        for (int i = 0; i < 3; ++i)
            stage.enemy(fmt::format("e{}", i), {0, 0, -3 - 3 * i});
        auto play = charge(stage);
        play.runSeconds(15);
        for (int i = 0; i < 3; ++i)
            QVERIFY(play.hits(fmt::format("e{}", i), "player") > 0);
    }

    void theSmallMakeWayForTheBig()
    {
        Stage stage = keen(Stage(60, 60))
                          .type("rat", "'radius':0.25,'height':0.5,'melee_range':1")
                          .type("ogre", "'radius':1.2,'height':3,'melee_range':2.2")
                          .player({0, 0, 0})
                          .enemy("ogre", {0, 0, 25}, "'enemy':'ogre'");
        for (int i = 0; i < 40; ++i)
            stage.enemy(fmt::format("rat{}", i), atHeight(facingOf(static_cast<float>(57 * i)) * 5.0f, 0),
                        "'enemy':'rat'");
        auto play = charge(stage);
        QVERIFY(play.runSeconds(12).hits("ogre", "player") > 0);
    }
};

GARRISON_SUITE(CrowdTest);

} // namespace garrison::test

#include "CrowdTest.moc"
