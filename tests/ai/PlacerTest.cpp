#include "tests/stage/Stage.h"
#include "tests/support/Suite.h"

namespace garrison::test {

class PlacerTest : public QObject {
    Q_OBJECT

    using enum EventKind;

    static Stage hall(int count, std::string_view settings = "'think_frames':10")
    {
        Stage stage;
        stage.settings(settings).player({0, 0, -15}).add("volume", "hall");
        for (int i = 0; i < count; ++i)
            stage.enemy(fmt::format("e{}", i), {0, 0, 18 - 2 * i},
                        "'enemy':'blind','trigger':'volume','volume':'hall'");
        return stage;
    }

    static Stage picket(std::string_view fields = "'enemy':'blind'")
    {
        return Stage()
            .player({0, 0, 18})
            .enemy("e", {0, 0, 0}, fmt::format("'trigger':'distance','spawn_range':6,'despawn_range':10,{}", fields));
    }

private slots:
    void theQueueServesOneAFrameOldestFirst()
    {
        auto play = hall(4).start();
        play.put("player", {0, 0, 0}).run(10);
        QCOMPARE(play.subjects(Spawned), (Names{"e0", "e1", "e2", "e3"}));
        QCOMPARE(play.frames(Spawned), (Frames{1, 2, 3, 4}));
    }

    void theQueueCanServeTheNearestFirst()
    {
        auto play = hall(4, "'spawn_order':'nearest','spawns_per_frame':2").start();
        play.put("player", {0, 0, 0}).run(10);
        QCOMPARE(play.subjects(Spawned), (Names{"e3", "e2", "e1", "e0"}));
        QCOMPARE(play.frames(Spawned), (Frames{1, 1, 2, 2}));
    }

    void aLapsedRequestUsesNoTurn()
    {
        auto play = hall(3).enemy("called", {9, 0, 9}, "'trigger':'external_call'").start();
        play.put("player", {0, 0, 0}).run();
        play.put("player", {0, 0, -15}).then("call", "called").run();
        QCOMPARE(play.subjects(SpawnDropped), (Names{"e1", "e2"}));
        QCOMPARE(play.subjects(Despawned), Names{"e0"});
        QCOMPARE(play.frames(Spawned, "called"), Frames{2});
    }

    void distanceSpawnsInsideOneRangeAndDespawnsOutsideTheOther()
    {
        auto play = picket().start();
        QVERIFY(!play.put("player", {0, 0, 8}).run().isAlive("e"));
        QVERIFY(play.put("player", {0, 0, 5}).run().isAlive("e"));
        QVERIFY(play.put("player", {0, 0, 9}).run().isAlive("e"));
        QVERIFY(!play.put("player", {0, 0, 11}).run().isAlive("e"));
    }

    void aDespawnRangeBelowTheSpawnRangeDoesNotFlicker()
    {
        auto play = picket("'enemy':'blind','despawn_range':2").start();
        play.put("player", {0, 0, 5}).run(30);
        QCOMPARE(play.frames(Spawned), Frames{1});
        QVERIFY(play.isAlive("e"));
    }

    void distanceRunsFromTheReferenceToAnyLivingPlayer()
    {
        auto play = picket("'enemy':'blind','reference':'gate'")
                        .add("marker", "gate", {-15, 0, 0})
                        .player({0, 0, 1}, {}, "other")
                        .start();
        QVERIFY(!play.isAlive("e"));
        QVERIFY(play.put("other", {-12, 0, 0}).run().isAlive("e"));
        QVERIFY(!play.then("kill", "other").run().isAlive("e"));
    }

    void aReferenceThatWalksTakesTheRangeWithIt()
    {
        auto play =
            picket("'enemy':'blind','reference':'scout'").enemy("scout", {-18, 0, -18}, "'enemy':'blind'").start();
        QVERIFY(!play.isAlive("e"));
        QVERIFY(play.put("scout", {0, 0, 15}).run().isAlive("e"));
    }

    void anEnemyWithAThreatCannotBeKitedAway()
    {
        auto play = picket("'mode':'debug'").start();
        play.put("player", {0, 0, 5}).think();
        QVERIFY(play.put("player", {0, 0, 18}).runSeconds(8).isAlive("e"));
        QVERIFY(!play.then("set_threat", "e", "'target':'player','threat':0").run().isAlive("e"));
    }

    void theDespawnedComeBackWholeAndTheDeadWaitForACall()
    {
        auto play = picket().start();
        play.put("player", {0, 0, 5}).run().then("damage", "e", "'amount':30").run();
        play.put("player", {0, 0, 18}).run().put("player", {0, 0, 5}).run();
        QCOMPARE(play.body("e").health, 100.0f);
        QVERIFY(!play.then("kill", "e").run(30).isAlive("e"));
        play.put("player", {0, 0, 18}).then("call", "e").run(30);
        QVERIFY(play.isAlive("e"));
    }

    void theDespawnVerbHoldsUntilTheConditionHasLapsed()
    {
        auto play = picket().start();
        play.put("player", {0, 0, 5}).run().then("call", "e", "'verb':'despawn'").run(30);
        QVERIFY(!play.isAlive("e"));
        QVERIFY(play.put("player", {0, 0, 18}).run().put("player", {0, 0, 5}).run().isAlive("e"));
    }

    void aDisabledPlacerIgnoresCallsAndBeginsPlayWhenEnabled()
    {
        auto play = Stage().enemy("e", {0, 0, 0}, "'enabled':false").start();
        QVERIFY(!play.then("call", "e").run().isAlive("e"));
        QVERIFY(play.then("call", "e", "'verb':'enable'").run().isAlive("e"));
    }

    void aSpawnThatCannotHappenFailsOnceAndSaysWhy()
    {
        auto play = Stage().enemy("lost", {0, 5, 0}).enemy("typo", {0, 0, 0}, "'enemy':'grnut'").start();
        const auto failures = play.run(60).all(SpawnFailed);
        QCOMPARE(failures.size(), 2U);
        QVERIFY(reasonOf(play.world(), failures[0]).find("navmesh within 2 m") != std::string::npos);
        QVERIFY(reasonOf(play.world(), failures[1]).find("grnut") != std::string::npos);
    }

    void anEnemyThatIsNotReadyNeitherMovesNorAttacksAtFirst()
    {
        auto play = Stage()
                        .type("grunt", "'spawn_time':1")
                        .player({0, 0, 0})
                        .enemy("near", {0, 0, 1.5}, "'ready':false")
                        .enemy("far", {0, 0, -9}, "'ready':false")
                        .start();
        play.run(58);
        QVERIFY(play.all(Ability).empty());
        VERIFY_BETWEEN(play.gap("far", {0, 0, -9}), 0, 0.01);
        play.run(40);
        QCOMPARE(play.hits("near", "player"), 1);
        QVERIFY(play.gap("far", {0, 0, -9}) > 2);
    }

    void aSleeperWakesToAHitATargetACallOrAPlayerNearby()
    {
        Stage stage;
        stage.settings("'spawns_per_frame':9").player({0, 0, 0});
        const Names sleepers{"hit", "given", "called", "approached", "left"};
        for (int i = 0; i < 5; ++i)
            stage.enemy(sleepers[i], {7 * i - 14, 0, 10}, "'asleep':true,'wake_range':3,'mode':'debug'");
        auto play = stage.start();
        QVERIFY(play.run(30).all(TargetChanged).empty());
        play.then("damage", "hit").then("give_target", "given", "'target':'player'").then("call", "called");
        play.put("player", {7, 0, 8}).think();
        QCOMPARE(play.subjects(TargetChanged), Names(sleepers.begin(), sleepers.end() - 1));
    }

    void aSpecialModeAndOverridesChangeWhatTheEnemyDoes()
    {
        auto play = Stage()
                        .define("ability_sets", "kicks", "'abilities':[{'name':'kick'}]")
                        .define("ai_rules", "kicker", "'rules':[{'ability':'kick'}]")
                        .type("grunt", "'special_2':{'ability_set':'kicks','ai_rules':'kicker'}")
                        .player({0, 0, 0})
                        .enemy("plain", {1.5, 0, 0})
                        .enemy("special", {-1.5, 0, 0}, "'mode':'special_2'")
                        .enemy("overridden", {0, 0, 1.5}, "'ability_set':'kicks','ai_rules':'kicker'")
                        .enemy("friend", {0, 0, -15}, "'faction':'players','ai_range':5")
                        .start();
        play.run(30);
        QCOMPARE(play.abilitiesOf("plain"), Names{"strike"});
        QCOMPARE(play.abilitiesOf("special"), Names{"kick"});
        QCOMPARE(play.abilitiesOf("overridden"), Names{"kick"});
        QCOMPARE(play.tableOf("friend"), Names());
    }

    void anEnemyAppearsOnItsOwnSideOfAThinWall()
    {
        // The ground beyond the wall is the nearest, since a bench keeps it off its own side.
        const auto bench = [](float length) {
            return Stage().block({0, 0, 0}, {40, 4, 0.1}).block({0, 0, 1.3}, {length, 4, 1.6}).enemy("e", {0, 0, 0.28});
        };
        VERIFY_BETWEEN(bench(1.5f).start().at("e").z, 0.3, 2);
        QCOMPARE(bench(8).start().statusOf("e"), Status::Failed);
    }

    void aPlacerInsideAWallOrUnderTheGrassStillSpawns()
    {
        auto play = Stage()
                        .settings("'spawns_per_frame':2")
                        .block({5, 0, 0}, {1, 4, 1})
                        .enemy("walled", {5, 0, 0.2})
                        .enemy("sunk", {0, -0.8, 0})
                        .start();
        QCOMPARE(play.subjects(EventKind::Spawned), (Names{"walled", "sunk"}));
    }
};

GARRISON_SUITE(PlacerTest);

} // namespace garrison::test

#include "PlacerTest.moc"
