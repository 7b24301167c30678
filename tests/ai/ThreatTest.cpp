#include "tests/stage/Stage.h"
#include "tests/support/Suite.h"

namespace garrison::test {

class ThreatTest : public QObject {
    Q_OBJECT

    using enum EventKind;

    static Stage watcher(std::string_view type = "'speed':4")
    {
        return Stage().type("grunt", type).enemy("e", {0, 0, 0}, "'mode':'debug'");
    }

private slots:
    void rangeConeAndWallsLimitWhatIsNoticed()
    {
        auto play = watcher("'view_angle':90,'notice_range':10,'hearing_range':2")
                        .block({0, 0, 5}, {1, 3, 1})
                        .player({0, 0, 8})
                        .start();
        for (const Vec3 unnoticed : {Vec3(0, 0, 8), Vec3(6, 0, 9), Vec3(5, 0, 4), Vec3(0, 0, -3)})
            QCOMPARE(play.put("player", unnoticed).think().tableOf("e"), Names());
        QCOMPARE(play.put("player", {4, 0, 5}).think().targetOf("e"), "player");
        QVERIFY(play.put("player", {0, 0, -18}).think().threat("e", "player").visible);
    }

    void whatIsHeardIsNoticedThroughAWallAndFromBehind()
    {
        auto play =
            watcher("'view_angle':90,'hearing_range':4").block({0, 0, -2}, {4, 3, 0.3}).player({0, 0, -3.5}).start();
        QVERIFY(!play.threat("e", "player").visible);
        QCOMPARE(play.runSeconds(12).others(TargetChanged, "e"), Names{"player"});
    }

    void onlyHostileFactionsAreTargets()
    {
        auto play =
            watcher().settings("'allies':[['wolves','enemies']]").player({0, 0, 5}, "'faction':'wolves'").start();
        QCOMPARE(play.think().tableOf("e"), Names());
        QCOMPARE(play.then("set_faction", "player", "'faction':'newcomers'").think().targetOf("e"), "player");
        QCOMPARE(play.state().factionName(play.world(), play.body("player").faction), "newcomers");
        QCOMPARE(play.then("set_faction", "e", "'faction':'newcomers'").run().tableOf("e"), Names());
    }

    void enemiesTrackOnlyWhatLetsThemLockOn()
    {
        Stage stage = watcher();
        float x = -6;
        for (const char* mode : {"none", "ai", "players", "all"})
            stage.add("destructible", mode, {x += 3, 0, 6}, fmt::format("'lock_on':'{}'", mode));
        auto play = stage.player({0, 0, -5}, "'lock_on':'players'").start();
        QCOMPARE(play.tableOf("e"), (Names{"ai", "all"}));
        QCOMPARE(play.then("damage", "e", "'by':'player'").think().targetOf("e"), "");
    }

    void damageAddsTheHealthThatItTook()
    {
        auto play = watcher("'armor':100,'ai_range':1").player({0, 0, 15}, "'base_threat':7").start();
        play.then("damage", "e", "'amount':20,'by':'player'").run();
        QCOMPARE(play.threat("e", "player").threat, 17.0f);
    }

    void theTargetChangesOnlyAtAThinkOrWhenItsEntryGoes()
    {
        auto play = watcher().player({0, 0, 9}, {}, "far").player({0, 0, -4}, {}, "near").start();
        QCOMPARE(play.targetOf("e"), "near");
        QCOMPARE(play.put("far", {0, 0, 2}).think().targetOf("e"), "near");
        QCOMPARE(play.then("damage", "e", "'by':'far'").run(9).targetOf("e"), "near");
        QCOMPARE(play.run().targetOf("e"), "far");
        QCOMPARE(play.then("kill", "far").run().targetOf("e"), "near");
    }

    void zeroIsTrackedAndBelowZeroStartsAgain()
    {
        auto play = watcher().player({0, 0, 5}).start();
        QCOMPARE(play.then("set_threat", "e", "'target':'player','threat':0").run(30).targetOf("e"), "");
        QCOMPARE(play.tableOf("e"), Names{"player"});
        QCOMPARE(play.then("set_threat", "e", "'target':'player','threat':-1").run().tableOf("e"), Names());
        QCOMPARE(play.think().threat("e", "player").threat, 10.0f);
    }

    void aFullTableHoldsTheNearestAndMakesRoomForAnAttacker()
    {
        Stage stage = watcher().settings("'max_threats':3").add("destructible", "crate", {2, 0, 0}, "'lock_on':'ai'");
        for (int i = 39; i >= 0; --i)
            stage.player({0, 0, -1 - 0.45 * i}, {}, fmt::format("p{}", i));
        auto play = stage.start();
        QCOMPARE(play.tableOf("e"), (Names{"p0", "p1", "p2"}));
        QCOMPARE(play.then("damage", "e", "'by':'p30'").run().tableOf("e"), (Names{"p0", "p1", "p30"}));
        QCOMPARE(play.then("set_threat", "e", "'target':'p1','threat':0").put("p1", {15, 0, 15}).think().tableOf("e"),
                 (Names{"p0", "p30", "p2"}));
    }

    void theUnseenAreForgottenAfterTheMemory()
    {
        auto play = watcher("'memory':1").block({0, 0, 5}, {6, 3, 1}).player({0, 0, 3}).start();
        QCOMPARE(play.put("player", {0, 0, 8}).run(55).targetOf("e"), "player");
        QCOMPARE(play.run(10).tableOf("e"), Names());
    }

    void anEnemyGoesToWhereItLastKnewATargetBeforeItsClockRuns()
    {
        auto play =
            Stage().type("blind", "'memory':1").player({0, 0, 15}).enemy("e", {0, 0, -15}, "'enemy':'blind'").start();
        play.then("give_target", "e", "'target':'player'").run().put("player", {18, 0, 0}).runSeconds(7.8);
        QCOMPARE(play.targetOf("e"), "player");
        VERIFY_BETWEEN(play.gap("e", {0, 0, 15}), 0, 0.5);
        QCOMPARE(play.runSeconds(1).targetOf("e"), "");
    }

    void anAlertPassesFromFriendToFriend()
    {
        auto play = watcher("'alert_range':6")
                        .type("blind", "'alert_range':6")
                        .settings("'spawns_per_frame':9")
                        .player({0, 0, 9})
                        .enemy("next", {5, 0, 0}, "'enemy':'blind','mode':'debug','asleep':true")
                        .enemy("after", {10, 0, 0}, "'enemy':'blind','mode':'debug'")
                        .enemy("apart", {-8, 0, 0}, "'enemy':'blind','mode':'debug'")
                        .start();
        QCOMPARE(play.run(30).subjects(TargetChanged), (Names{"e", "next", "after"}));
    }

    void anAlertReachesFriendsWhoAreStillInTheQueue()
    {
        auto play = watcher("'alert_range':6")
                        .player({0, 0, 9})
                        .enemy("near", {5, 0, 0}, "'enemy':'blind','mode':'debug'")
                        .enemy("apart", {-8, 0, 0}, "'enemy':'blind','mode':'debug'")
                        .start();
        QCOMPARE(play.run(30).subjects(TargetChanged), (Names{"e", "near"}));
    }

    void theBestPointCanBeAttackedThenIsSeenThenIsNearest()
    {
        auto play = watcher()
                        .block({0, 0, 8}, {8, 2.5, 0.5})
                        .player({0, 0, 10}, "'target_points':[[0,7,0],[0,1,0],[0,3,0]]")
                        .start();
        QCOMPARE(play.threat("e", "player").point, 2);
        play.put("player", {0, 0, 5}).think();
        QCOMPARE(play.threat("e", "player").point, 1);
        QVERIFY(play.threat("e", "player").meleeReachable);
    }

    void thinksAreSpreadEvenlyEvenAfterDeaths()
    {
        Stage stage;
        stage.settings("'spawns_per_frame':60");
        for (int i = 0; i < 60; ++i)
            stage.enemy(fmt::format("e{}", i), {i % 10 * 2 - 9, 0, i / 10 * 2}, "'mode':'debug'");
        auto play = stage.start();
        for (int i = 0; i < 60; ++i) {
            if (i % 10 < 5)
                play.then("kill", fmt::format("e{}", i));
        }
        play.run(20);
        for (int frame = 0; frame < 10; ++frame)
            QCOMPARE(play.run().simulation.counts().thinks, 3);
    }

    void anEmptyTableCostsNoRays()
    {
        auto play = watcher("'ai_range':5").player({0, 0, 15}).start();
        QCOMPARE(play.think().simulation.counts().thinks, 1);
        QCOMPARE(play.simulation.counts().rays, 0);
    }

    void aGameCanAnswerTheRaysAndItsAnswersCanBeReplayed()
    {
        const auto world = watcher().player({0, 0, 5}).world();
        Play fog(world);
        fog.hooks.answerRays = [](auto, std::span<std::uint8_t> blocked) { std::ranges::fill(blocked, 1); };
        QCOMPARE(fog.run().tableOf("e"), Names());
        QCOMPARE(Play(world).then("ray", "", "'ray':0,'blocked':true").run().state().hash(), fog.state().hash());
        QCOMPARE(Play(world).run().tableOf("e"), Names{"player"});
    }

    void twoWhoTakeTurnsToHitItDoNotMakeItFlit()
    {
        auto play = Stage()
                        .type("grunt", "'health':1e5")
                        .player({0, 0, 2}, "", "a")
                        .player({3, 0, 0}, "", "b")
                        .enemy("e", {0, 0, 0})
                        .start();
        for (int hit = 0; hit < 60; ++hit)
            play.then("damage", "e", fmt::format("'amount':{},'by':'{}'", hit == 0 ? 2 : 4, hit % 2 == 0 ? "b" : "a"))
                .run(30);
        QCOMPARE(play.others(EventKind::TargetChanged, "e"), (Names{"a", "b"}));
        QCOMPARE(play.then("damage", "e", "'amount':100,'by':'a'").think().targetOf("e"), "a");
        QCOMPARE(play.then("set_threat", "e", "'target':'b','threat':231").think().targetOf("e"), "b");
    }

    void aShooterThatHasLostItsTargetOnceWaitsForItTheNextTime()
    {
        auto play = Stage()
                        .block({5, 0, 9}, {2, 4, 1})
                        .player({0, 0, 10})
                        .enemy("e", {0, 0, 0}, "'enemy':'bow','hold_position':true")
                        .start();
        for (int peek = 0; peek < 5; ++peek)
            play.runSeconds(1).put("player", {5.5, 0, 10}).runSeconds(1).put("player", {0, 0, 10});
        QCOMPARE(play.think().others(EventKind::TargetChanged, "e"), (Names{"player", "", "player"}));
        QCOMPARE(play.put("player", {5.5, 0, 10}).runSeconds(2.5).targetOf("e"), "");
    }
};

GARRISON_SUITE(ThreatTest);

} // namespace garrison::test

#include "ThreatTest.moc"
