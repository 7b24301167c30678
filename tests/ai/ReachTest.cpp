#include "tests/stage/Stage.h"
#include "tests/support/Suite.h"

namespace garrison::test {

class ReachTest : public QObject {
    Q_OBJECT

    using enum EventKind;

    static Stage corridor(std::string_view wall = "'health':30", std::string_view enemy = "'enemy':'grunt'")
    {
        return Stage(6, 40)
            .player({0, 0, 10})
            .enemy("e", {0, 0, -10}, enemy)
            .add("destructible", "wall", {0, 0, 0},
                 fmt::format("'size':[8,3,1],'lock_on':'ai','standing':false,{}", wall));
    }

    static Stage ledge() { return Stage().block({0, 0, 0}, {4, 5, 4}).player({0, 5, -1.5}); }

private slots:
    void aSwordPassesOverALedgeForSomeoneItCanReach()
    {
        auto play = ledge().player({15, 0, 0}, {}, "low").enemy("e", {0, 0, -12}).start();
        play.then("damage", "e", "'amount':50,'by':'player'").think();
        QVERIFY(play.threat("e", "player").visible && !play.threat("e", "player").meleeReachable);
        QCOMPARE(play.targetOf("e"), "low");
    }

    void anArcherWalksToTheNearestSpotWithAShot()
    {
        auto play = ledge().type("bow", "'missile_range':10").enemy("e", {0, 0, -18}, "'enemy':'bow'").start();
        QCOMPARE(play.body("e").activity, Activity::SeekingShot);
        QVERIFY(play.runSeconds(4).hits("e", "player") > 0);
        VERIFY_BETWEEN(play.at("e").z, -11, -7);
    }

    void anArcherStopsAtRangeUnlessItPrefersMelee()
    {
        auto play =
            Stage()
                .type("bow", "'missile_range':12")
                .define("ai_rules", "eager", "'prefers_melee':true,'rules':[{'ability':'strike'},{'ability':'shoot'}]")
                .player({0, 0, 0})
                .enemy("archer", {0, 0, 19}, "'enemy':'bow'")
                .enemy("eager", {0, 0, -19}, "'enemy':'bow','ai_rules':'eager'")
                .start();
        play.runSeconds(8);
        VERIFY_BETWEEN(play.gap("archer", {0, 0, 0}), 10, 12);
        VERIFY_BETWEEN(play.gap("eager", {0, 0, 0}), 0.8, 2);
    }

    void theHalfCircleFindsAWayInFromTheSide()
    {
        Stage stage;
        stage.type("grunt", "'melee_range':3").block({0, 0, 0}, {1.2, 0.9, 1.2}).block({0, 0, -2.7}, {2.4, 0.9, 2.4});
        stage.player({0, 0.9, 0}).enemy("e", {0, 0, -12});
        QVERIFY(stage.start().runSeconds(6).hits("e", "player") > 0);
        QVERIFY(!stage.settings("'reach_points':1").start().threat("e", "player").meleeReachable);
    }

    void theCircleShrinksForAPointOverhead()
    {
        const auto isReachable = [](float height) {
            return Stage()
                .block({0, 0, 0}, {0.6, height, 0.6})
                .player({0, height, 0})
                .enemy("e", {0, 0, -12})
                .start()
                .threat("e", "player")
                .meleeReachable;
        };
        QVERIFY(isReachable(2));
        QVERIFY(!isReachable(3));
    }

    void aGratingStopsABlowAndNotAShot()
    {
        auto play = Stage(6, 40)
                        .add("destructible", "grating", {}, "'size':[8,3,0.1],'blocks_sight':false")
                        .player({0, 0, 0.6})
                        .enemy("e", {0, 0, -0.8}, "'enemy':'bow'")
                        .start();
        QVERIFY(play.threat("e", "player").rangedReachable && !play.threat("e", "player").meleeReachable);
        QCOMPARE(play.runSeconds(1.5).abilitiesOf("e"), Names{"shoot"});
    }

    void eachSizeHasItsOwnNavmesh()
    {
        auto play = Stage(12, 30)
                        .block({-4, 0, 0}, {6, 4, 1})
                        .block({4, 0, 0}, {6, 4, 1})
                        .type("ogre", "'radius':1.4")
                        .player({0, 0, 9})
                        .enemy("small", {0, 0, -5}, "'mode':'debug'")
                        .enemy("big", {0, 0, -10}, "'enemy':'ogre'")
                        .start();
        play.think();
        QVERIFY(play.threat("small", "player").meleeReachable);
        QVERIFY(!play.threat("big", "player").meleeReachable);
    }

    void aLinkIsTakenOneWayAndFinishedOnceBegun()
    {
        auto play = Stage()
                        .block({0, 0, 0}, {8, 6, 8})
                        .add("nav_link", "drop", {0, 6, 3}, "'to':[0,0,7],'two_way':false")
                        .player({0, 0, 18})
                        .enemy("e", {0, 6, 2.5})
                        .start();
        play.runSeconds(0.8);
        VERIFY_BETWEEN(play.at("e").y, 1, 5.5);
        play.put("player", {0, 6, 0}).then("call", "drop", "'verb':'disable'").think();
        QVERIFY(!play.threat("e", "player").meleeReachable);
        VERIFY_BETWEEN(play.runSeconds(2).at("e").y, 0, 0.3);
        QCOMPARE(play.then("call", "drop", "'verb':'enable'")
                     .then("give_target", "e", "'target':'player'")
                     .think()
                     .targetOf("e"),
                 "");
    }

    void aTargetOnALinkIsNotDropped()
    {
        auto play = Stage()
                        .block({0, 0, 0}, {8, 6, 8})
                        .add("nav_link", "drop", {0, 6, 3}, "'to':[0,0,12]")
                        .player({0, 6, 2})
                        .enemy("e", {15, 0, 15})
                        .start();
        play.then("give_target", "e", "'target':'player'").then("walk", "player", "'to':[0,0,15]").runSeconds(4);
        QCOMPARE(play.others(TargetChanged, "e"), Names{"player"});
    }

    void aGuardRangeHoldsUntilTheGuardIsHit()
    {
        auto play = Stage()
                        .player({0, 0, 12})
                        .enemy("e", {0, 0, 0}, "'guard_range':5")
                        .enemy("archer", {4, 0, 0}, "'enemy':'bow','guard_range':1")
                        .enemy("rooted", {-4, 0, 0}, "'hold_position':true")
                        .start();
        play.runSeconds(1);
        QCOMPARE(play.targetOf("e"), "");
        QCOMPARE(play.hits("archer", "player"), 1);
        play.then("damage", "e", "'by':'player'").then("damage", "rooted", "'by':'player'").runSeconds(4);
        QVERIFY(play.hits("e", "player") > 0);
        VERIFY_BETWEEN(play.gap("rooted", {-4, 0, 0}), 0, 0.001);
        VERIFY_BETWEEN(play.runSeconds(5).gap("e", {0, 0, 0}), 0, 0.5);
    }

    void aWallThatCutsTheWayIsBrokenDown()
    {
        auto play = corridor().start();
        play.then("raise", "wall").think();
        QCOMPARE(play.nameOf(play.threat("e", "player").blocker), "wall");
        QCOMPARE(play.threat("e", "wall").threat, 11.0f);
        QVERIFY(play.runSeconds(10).hits("e", "player") > 0);
    }

    void wallStopsBeingATargetOnceItNoLongerBlocks()
    {
        auto play = corridor("'health':1e5").start();
        QCOMPARE(play.then("raise", "wall").runSeconds(9).targetOf("e"), "wall");
        QCOMPARE(play.put("player", {0, 0, -15}).think().targetOf("e"), "player");
        QCOMPARE(play.threat("e", "wall").threat, 0.0f);
    }

    void twoWallsFallInTurnWhereverTheyRise()
    {
        auto play =
            corridor()
                .add("destructible", "inner", {0, 0, 18}, "'size':[8,3,1],'lock_on':'ai','standing':false,'health':20")
                .start();
        play.then("raise", "inner", "'to':[0,0,5],'yaw':10")
            .then("raise", "wall", "'to':[0,0,-3],'yaw':-20")
            .runSeconds(14);
        QCOMPARE(play.subjects(Died), (Names{"wall", "inner"}));
        QVERIFY(play.hits("e", "player") > 0);
    }

    void aWallIsLeftAloneIfThereIsAWayRoundOrItMayNotBeHit()
    {
        auto round = corridor("'size':[3,3,1]").start();
        QVERIFY(round.then("raise", "wall").runSeconds(7).hits("e", "player") > 0);
        QCOMPARE(round.others(TargetChanged, "e"), Names{"player"});
        auto proof = corridor("'damaged_by':['player']").start();
        QCOMPARE(proof.then("raise", "wall").runSeconds(2).others(TargetChanged, "e"), (Names{"player", ""}));
    }

    void aPostedArcherShootsTheWallThatCutsItsView()
    {
        auto play = corridor("'health':20", "'enemy':'bow','hold_position':true").start();
        play.then("raise", "wall").runSeconds(8);
        QCOMPARE(play.others(Died, "wall"), Names{"e"});
        QCOMPARE(play.targetOf("e"), "player");
    }

    void anArcherTakesAShotRoundAWallRatherThanBreakIt()
    {
        auto play = ledge()
                        .enemy("e", {0, 0, -15}, "'enemy':'bow'")
                        .add("destructible", "screen", {0, 0, -10}, "'size':[4,8,0.5],'lock_on':'ai'")
                        .start();
        play.then("give_target", "e", "'target':'player'").runSeconds(4);
        QVERIFY(play.hits("e", "player") > 0);
        QCOMPARE(play.hits("e", "screen"), 0);
    }

    void aLongWallSeenThroughASlitIsNoticedAtOnceOnlyIfItIsAThreat()
    {
        const auto thinksToNotice = [](float slit, int threat) {
            auto play = Stage(60, 40)
                            .block({slit - 15.1f, 0, 0}, {30, 4, 6})
                            .block({slit + 15.1f, 0, 0}, {30, 4, 6})
                            .enemy("e", {slit, 0, -10}, "'hold_position':true")
                            .add("destructible", "wall", {0, 0, 10},
                                 fmt::format("'size':[36,3,1],'lock_on':'ai','base_threat':{}", threat))
                            .start();
            int thinks = 1;
            for (; thinks < 20 && play.tableOf("e").empty(); ++thinks)
                play.think();
            return thinks;
        };
        int slowest = 0;
        for (const float slit : {-7.0f, -1.0f, 3.0f, 9.0f}) {
            QCOMPARE(thinksToNotice(slit, 1), 1);
            slowest = std::max(slowest, thinksToNotice(slit, 0));
        }
        VERIFY_BETWEEN(slowest, 2, 8);
    }

    void aWallThatRisesOnAnEnemyPushesItOut()
    {
        auto play = corridor("'lock_on':'none'", "'enemy':'blind'").start();
        play.then("raise", "wall", "'to':[0,0,-9.9]").run();
        VERIFY_NEAR(play.at("e").z, -10.8, 0.02);
    }
};

GARRISON_SUITE(ReachTest);

} // namespace garrison::test

#include "ReachTest.moc"
