#include "tests/stage/Stage.h"
#include "tests/support/Suite.h"

namespace garrison::test {

class CombatTest : public QObject {
    Q_OBJECT

    using enum EventKind;

    static Stage duel(std::string_view abilities, std::string_view rules)
    {
        return Stage()
            .define("ability_sets", "set", fmt::format("'abilities':[{}]", abilities))
            .define("ai_rules", "rules", fmt::format("'rules':[{}]", rules))
            .settings("'spawns_per_frame':20")
            .player({0, 0, 1.5})
            .enemy("e", {0, 0, 0}, "'ability_set':'set','ai_rules':'rules'");
    }

private slots:
    void anAbilityWindsUpLandsAndCoolsDown()
    {
        auto play = duel("{'name':'cut','wind_up':0.5,'cooldown':2}", "{'ability':'cut'}").start();
        play.run(160);
        QCOMPARE(play.frames(Ability), (Frames{0, 120}));
        QCOMPARE(play.frames(Damaged), (Frames{30, 150}));
    }

    void aHitMissesATargetThatIsGoneCoveredOrFriendlyByThen()
    {
        Stage stage = Stage()
                          .player({0, 0, 10})
                          .enemy("e", {0, 0, 0}, "'enemy':'bow'")
                          .add("door", "gate", {0, 0, 5}, "'open':true");
        QCOMPARE(stage.start().run(25).hits("e", "player"), 1);
        QCOMPARE(stage.start().put("player", {19, 0, 19}).run(25).hits("e", "player"), 0);
        QCOMPARE(stage.start().then("call", "gate", "'verb':'shut'").run(25).hits("e", "player"), 0);
        QCOMPARE(stage.start().then("set_faction", "player", "'faction':'enemies'").run(25).hits("e", "player"), 0);
    }

    void theBestRuleRunsAndAZeroVetoes()
    {
        auto play = duel("{'name':'jab'},{'name':'rage'}",
                         "{'ability':'jab'},{'ability':'rage','weight':5,'considerations':["
                         "{'input':'own_health','curve':'step','step_at':0.5,'low':1,'high':0}]}")
                        .start();
        play.run(55).then("damage", "e", "'amount':60").run(10);
        QCOMPARE(play.abilitiesOf("e"), (Names{"jab", "rage"}));
    }

    void aBlastHitsHostilesAndBarrelsInTheOpenAlone()
    {
        auto play = duel("{'name':'stomp','kind':'area','radius':4}", "{'ability':'stomp'}")
                        .block({-2, 0, 0}, {0.2, 3, 2})
                        .player({3, 0, 0}, {}, "near")
                        .player({0, 0, -6}, {}, "far")
                        .player({-3, 0, 0}, {}, "covered")
                        .enemy("friend", {1, 0, -1}, "'mode':'debug'")
                        .add("destructible", "barrel", {0, 0, -3})
                        .add("destructible", "proof", {2, 0, 2}, "'damaged_by':['player']")
                        .start();
        QCOMPARE(play.run(30).subjects(Damaged), (Names{"player", "near", "barrel"}));
    }

    void aThrownBlastIsCentredOnItsTarget()
    {
        auto play = duel("{'name':'bomb','kind':'area','radius':2,'range':15}", "{'ability':'bomb'}")
                        .type("grunt", "'missile_range':15")
                        .player({1, 0, 11}, {}, "beside")
                        .player({0, 0, -12}, {}, "behind")
                        .world();
        QCOMPARE(Play(play).put("player", {0, 0, 10}).run(30).subjects(Damaged), (Names{"player", "beside"}));
    }

    void aDefenceAnswersAnAttackFromNearbyAndAddsArmorWhileItLasts()
    {
        auto play = duel("{'name':'block','kind':'defend','amount':100,'wind_up':0,'duration':1,'cooldown':9}",
                         "{'ability':'block','considerations':[{'input':'under_attack'}]}")
                        .start();
        play.put("player", {0, 0, 15}).then("damage", "e", "'by':'player'").think();
        QVERIFY(play.all(Ability).empty());
        play.put("e", {0, 0, 13}).then("damage", "e", "'by':'player'").think();
        QCOMPARE(play.then("damage", "e").run().body("e").health, 75.0f);
        QCOMPARE(play.run(62).then("damage", "e").run().body("e").health, 65.0f);
    }

    void aHealGoesToTheWorstHurtFriendAndNoFurtherThanWhole()
    {
        auto play = duel("{'name':'mend','kind':'support','amount':50}", "{'ability':'mend'}")
                        .enemy("grazed", {3, 0, 0}, "'mode':'debug'")
                        .enemy("mauled", {-3, 0, 0}, "'mode':'debug'")
                        .start();
        play.then("damage", "grazed")
            .then("damage", "mauled", "'amount':40")
            .then("damage", "player", "'amount':9e5")
            .runSeconds(4);
        QCOMPARE(play.subjects(Healed), (Names{"mauled", "grazed"}));
        QCOMPARE(play.body("mauled").health, 100.0f);
    }

    void attackersTakeTurns()
    {
        Stage stage;
        stage.settings("'max_attackers':2,'spawns_per_frame':9").player({0, 0, 0});
        for (int i = 0; i < 6; ++i)
            stage.enemy(fmt::format("e{}", i), atHeight(facingOf(60.0f * static_cast<float>(i)) * 1.5f, 0));
        auto play = stage.start();
        const Frames starts = play.runSeconds(10).frames(Ability);
        for (std::size_t i = 2; i < starts.size(); ++i)
            QVERIFY(starts[i] - starts[i - 2] >= 60);
        for (int i = 0; i < 6; ++i)
            VERIFY_BETWEEN(play.hits(fmt::format("e{}", i), "player"), 2, 4);
    }

    void thresholdsFireOnceHighestFirstAndCountForLaterHits()
    {
        auto play = Stage()
                        .type("grunt",
                              "'armor':100,'thresholds':[{'percent':30,'armor_loss':90,'material_slot':'plate'},"
                              "{'percent':50,'enabled':false},{'percent':70,'armor_loss':20,'material_slot':'helmet'}]")
                        .enemy("e", {0, 0, 0})
                        .start();
        play.then("damage", "e", "'amount':140").then("damage", "e", "'amount':10").run();
        const auto passed = play.all(EventKind::Threshold);
        QCOMPARE(passed.size(), 2U);
        QCOMPARE(thresholdOf(play.world(), passed[0]).materialSlot, "helmet");
        QCOMPARE(passed[1].armor, 0.0f);
        QCOMPARE(play.body("e").health, 20.0f);
    }

    void tenTenthsOfItsHealthKillWhateverTheRounding()
    {
        auto play = Stage().type("grunt", "'health':1").enemy("e", {0, 0, 0}).start();
        for (int i = 0; i < 10; ++i)
            play.then("damage", "e", "'amount':0.1");
        QVERIFY(!play.run().isAlive("e"));
    }

    void aBossChangesPhaseAndCallsForHelp()
    {
        auto play = Stage()
                        .define("ability_sets", "second", "'abilities':[{'name':'maul'}]")
                        .define("ai_rules", "second", "'rules':[{'ability':'maul'}]")
                        .type("boss", "'thresholds':[{'percent':50,'ability_set':'second','ai_rules':'second'}]")
                        .player({0, 0, 1.5})
                        .enemy("boss", {0, 0, 0}, "'enemy':'boss','on_health':[{'percent':60,'targets':['help']}]")
                        .enemy("help", {9, 0, 9}, "'trigger':'external_call'")
                        .start();
        play.then("damage", "boss", "'amount':50").think();
        QCOMPARE(play.abilitiesOf("boss"), (Names{"strike", "maul"}));
        QCOMPARE(play.frames(Spawned, "help"), Frames{1});
    }

    void aPlayerStrikesItsLockOnOrElseTheNearestInTheOpen()
    {
        auto play = Stage()
                        .settings("'spawns_per_frame':9")
                        .block({0, 0, -0.6}, {1, 3, 0.1})
                        .player({0, 0, 0})
                        .enemy("covered", {0, 0, -1.2}, "'mode':'debug'")
                        .enemy("near", {1.8, 0, 0}, "'mode':'debug'")
                        .enemy("farther", {-2.2, 0, 0}, "'mode':'debug'")
                        .start();
        play.then("attack", "player")
            .run()
            .then("lock_on", "player", "'target':'farther'")
            .then("attack", "player")
            .run(30);
        QCOMPARE(play.subjects(Damaged), (Names{"near", "farther"}));
        VERIFY_NEAR(yawOf(play.body("player").facing), -90, 0.1);
    }

    void aPosedEnemyIsMovedAndTimedByTheGame()
    {
        auto play = Stage().player({0, 0, 10}).enemy("e", {0, 0, 0}).start();
        play.then("pose", "e", "'to':[0,0,2]").runSeconds(1);
        QCOMPARE(play.at("e"), Vec3(0, 0, 2));
        QVERIFY(play.state().mindOf(play.body("e")).course.active);
        QCOMPARE(play.then("pose", "e", "'to':[0,0,8.5]").runSeconds(1).hits("e", "player"), 0);
        QCOMPARE(play.then("land", "e").run().hits("e", "player"), 1);
    }

    void itStepsInForAShortBlowWhileTheLongOneCoolsDown()
    {
        const auto duel = [](std::string_view placer) {
            return Stage()
                .type("grunt", "'melee_range':4,'ability_set':'two','ai_rules':'two'")
                .define("ability_sets", "two", "'abilities':[{'name':'lance','cooldown':6},{'name':'jab','range':1.2}]")
                .define("ai_rules", "two", "'rules':[{'ability':'lance'},{'ability':'jab'}]")
                .player({0, 0, 0})
                .enemy("e", {0, 0, 6}, placer)
                .start();
        };
        QCOMPARE(duel("").runSeconds(2).abilitiesOf("e"), (Names{"lance", "jab"}));
        // The short blow is beyond its guard range, and the long one is not.
        QCOMPARE(duel("'guard_range':3.5").runSeconds(8).abilitiesOf("e"), (Names{"lance", "lance"}));
    }

    void aSetMayHaveAnyNumberOfAbilities()
    {
        std::string abilities = "{'name':'a0'}";
        for (int i = 1; i < 100; ++i)
            abilities += fmt::format(",{{'name':'a{}','cooldown':2}}", i);
        auto play = Stage()
                        .type("grunt", "'ability_set':'many','ai_rules':'last'")
                        .define("ability_sets", "many", "'abilities':[" + abilities + "]")
                        .define("ai_rules", "last", "'rules':[{'ability':'a99'}]")
                        .player({0, 0, 1})
                        .enemy("e", {0, 0, 0})
                        .start();
        QCOMPARE(play.runSeconds(3).abilitiesOf("e"), (Names{"a99", "a99"}));
    }
};

GARRISON_SUITE(CombatTest);

} // namespace garrison::test

#include "CombatTest.moc"
