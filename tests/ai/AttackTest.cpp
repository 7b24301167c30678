#include "core/ai/Questions.h"
#include "tests/stage/Stage.h"
#include "tests/support/Suite.h"

namespace garrison::test {

class AttackTest : public QObject {
    Q_OBJECT

    using enum EventKind;

    /// The enemy "e" faces the player, and uses the ability "a" once.
    static Stage facing(float distance, std::string_view ability, std::string_view type = {},
                        std::string_view placer = {})
    {
        return Stage(60, 60)
            .fighter("f", type, fmt::format("{{'name':'a','cooldown':100,{}}}", ability), "{'ability':'a'}")
            .player({0, 0, distance})
            .enemy("e", {0, 0, 0}, fmt::format("'enemy':'f'{}{}", placer.empty() ? "" : ",", placer));
    }

    static Stage archery(std::string_view shot)
    {
        return facing(20, fmt::format("'kind':'ranged','wind_up':0.5,{}", shot), "'missile_range':28,'melee_range':0");
    }

private slots:
    void aStepAsideWorksOnlyOnceTheSwingHasLocked()
    {
        const Stage stage = facing(1.5, "'wind_up':1,'aim_lock':0.5,'arc':60");
        QCOMPARE(stage.start().run(5).put("player", {1.5, 0, 0}).run(90).outcomesOf("e"), Names{"landed"});
        QCOMPARE(stage.start().run(35).put("player", {1.5, 0, 0}).run(90).outcomesOf("e"), Names{"out_of_arc"});
        QCOMPARE(stage.start().run(35).put("player", {0, 0, 3}).run(90).outcomesOf("e"), Names{"out_of_range"});
        QCOMPARE(stage.start().run(35).then("kill", "player").run(90).outcomesOf("e"), Names{"target_gone"});
    }

    void landedComesBeforeTheDamage()
    {
        const auto play = std::move(facing(1.5, "'amount':5").start().run(30));
        QVERIFY(std::ranges::find(play.events, Landed, &Event::kind)
                < std::ranges::find(play.events, Damaged, &Event::kind));
        QCOMPARE(play.frames(Landed), play.frames(Damaged));
    }

    void aLockedBlowLeavesAnOpening()
    {
        auto play = facing(1.5, "'wind_up':0.5,'aim_lock':0.25,'recovery':1").start();
        play.run(20).put("player", {0, 0, -6}).run(68);
        QCOMPARE(play.at("e"), Vec3(0, play.at("e").y, 0));
        QCOMPARE(play.body("e").facing, Vec2(0, 1));
        QVERIFY(play.run(40).at("e").z < -1);
    }

    void aSlowTurnerDoesNotSwingAtSomeoneBehindIt()
    {
        auto play = facing(-1.5, "'wind_up':0.5,'aim_lock':0.25,'arc':60", "'turn_speed':90").start();
        play.run(200);
        VERIFY_BETWEEN(play.frames(Ability).at(0), 80, 100);
        QCOMPARE(play.outcomesOf("e"), Names{"landed"});
    }

    void aSweepTakesEveryHostileInItsArcAndInTheOpen()
    {
        auto play = facing(1, "'arc':200,'sweep':true")
                        .block({-0.9, 0, 0.5}, {0.1, 3, 1})
                        .player({1.5, 0, 0.5}, {}, "beside")
                        .player({-1.5, 0, 0.5}, {}, "walled")
                        .player({0, 0, -1.5}, {}, "behind")
                        .start();
        QCOMPARE(play.run(40).subjects(Damaged), (Names{"player", "beside"}));
    }

    void aLungeStopsOnTouchingItsTarget()
    {
        auto play = facing(5, "'advance':8,'wind_up':0.5,'aim_lock':0.5").start();
        QCOMPARE(play.run(31).outcomesOf("e"), Names{"landed"});
        VERIFY_NEAR(play.at("e").z, 4.2, 0.01);
    }

    void aLungeThatHasTouchedDoesNotFollow()
    {
        auto play = facing(2, "'advance':8,'wind_up':1,'aim_lock':1").start();
        play.run(20).then("steer", "player", "'heading':0").run(45);
        VERIFY_NEAR(play.at("e").z, 1.2, 0.01);
        QCOMPARE(play.outcomesOf("e"), Names{"out_of_range"});
    }

    void itTakesNoLinkOnTheWayToItsLock()
    {
        auto play = facing(1.5, "'wind_up':2,'aim_lock':0.2")
                        .block({0, 0, 5}, {62, 3, 1})
                        .add("nav_link", "hatch", {0, 0, 3}, "'to':[0,0,7]")
                        .start();
        play.put("player", {0, 0, 12});
        for (int frame = 0; frame < 120; ++frame)
            QVERIFY(!play.run().mind("e").course.onLink);
    }

    void aChargeMayLandAsItTouches()
    {
        auto play = facing(5, "'advance':12,'wind_up':1,'aim_lock':1,'recovery':0.5,'lands_on_touch':true,'cooldown':0")
                        .start();
        VERIFY_BETWEEN(play.run(59).frames(Landed).at(0), 21, 22);
        QCOMPARE(play.frames(Ability), Frames{0});
        QCOMPARE(play.run(5).frames(Ability).size(), 2U);
    }

    void aLungeGoesOnPastADodgerAtASteadySpeed()
    {
        auto play = facing(5, "'advance':9,'wind_up':1,'aim_lock':0.5,'arc':90").start();
        const float locked = play.run(29).at("e").z;
        play.run(1).put("player", {3, 0, 5});
        VERIFY_NEAR(play.run(14).at("e").z - locked, 4.5, 0.01);
        VERIFY_NEAR(play.run(20).at("e").z - locked, 9, 0.01);
        QCOMPARE(play.outcomesOf("e"), Names{"out_of_range"});
    }

    void aLungeObeysWallsAndThePlacer()
    {
        const std::string_view leap = "'advance':8,'wind_up':0.5,'aim_lock':0.5";
        QCOMPARE(facing(6, leap, {}, "'hold_position':true").start().run(60).frames(Ability), Frames{});

        auto guard = facing(3, leap, {}, "'guard_range':2.5").start();
        guard.put("player", {9, 0, 3}).run(35);
        VERIFY_NEAR(guard.at("e").z, 2.5, 0.02);

        auto walled = facing(3, leap).block({0, 0, 5}, {6, 3, 1}).start();
        walled.put("player", {9, 0, 3}).run(35);
        VERIFY_BETWEEN(walled.at("e").z, 3.7, 4.2);
    }

    void aNegativeAdvanceStepsBack()
    {
        auto play = facing(2, "'kind':'custom','advance':-3,'wind_up':0.5").start();
        VERIFY_NEAR(play.run(32).at("e").z, -3, 0.01);
        QCOMPARE(play.body("e").facing, Vec2(0, 1));
        QCOMPARE(play.outcomesOf("e"), Names{"landed"});
        QCOMPARE(play.frames(Damaged), Frames{});
    }

    void minRangeKeepsItFromStarting()
    {
        QCOMPARE(facing(1.5, "'min_range':1.8").start().run(60).frames(Ability), Frames{});
    }

    void aLockedShotIsDodgedByLeavingItsLine()
    {
        const Stage stage = archery("'aim_lock':0.25");
        QCOMPARE(stage.start().run(20).put("player", {0.3, 0, 20}).run(20).outcomesOf("e"), Names{"landed"});
        QCOMPARE(stage.start().run(20).put("player", {0.5, 0, 20}).run(20).outcomesOf("e"), Names{"dodged"});
        QCOMPARE(stage.start().run(20).put("player", {0, 0, 17}).run(20).outcomesOf("e"), Names{"landed"});
    }

    void aProjectileEndsInOneWay()
    {
        Stage stage = archery("'projectile_speed':10").add("door", "gate", {0, 0, 15}, "'open':true");
        const auto after = [&](std::string_view what, std::string_view who, std::string_view fields = {}) {
            return stage.start().run(60).then(what, who, fields).run(200).outcomesOf("e");
        };
        QCOMPARE(after("kill", "e"), Names{"landed"});
        QCOMPARE(after("teleport", "player", "'to':[1,0,20]"), Names{"dodged"});
        QCOMPARE(after("teleport", "player", "'to':[0,0,29.5]"), Names{"out_of_range"});
        QCOMPARE(after("call", "gate", "'verb':'shut'"), Names{"blocked"});
        QCOMPARE(after("set_faction", "player", "'faction':'enemies'"), Names{"target_gone"});
        QCOMPARE(after("respawn", "player").front(), "target_gone");
    }

    void aFastProjectileHitsWhoeverStepsInFirst()
    {
        auto play = archery("'projectile_speed':600")
                        .enemy("friend", {0, 0, 5}, "'mode':'debug'")
                        .player({0, 0, 12}, "'lock_on':'none'", "shield")
                        .start();
        QCOMPARE(play.run(60).others(Landed, "e"), Names{"shield"});
        QCOMPARE(play.subjects(Damaged), Names{"shield"});
    }

    void aCrouchDucksUnderAHighShot()
    {
        Stage stage =
            Stage()
                .fighter("f", "'missile_range':28", "{'name':'a','kind':'ranged','projectile_speed':10,'cooldown':100}",
                         "{'ability':'a'}")
                .player({0, 0, 10}, "'target_points':[[0,1.6,0]]")
                .enemy("e", {0, 0, 0}, "'enemy':'f'");
        QCOMPARE(stage.start().run(40).then("crouch", "player").run(200).outcomesOf("e"), Names{"dodged"});
    }

    void leadAllowsForTheLockAndTheFlight()
    {
        for (const std::string_view shot :
             {"'projectile_speed':15", "'aim_lock':0.3", "'projectile_speed':15,'aim_lock':0.3"}) {
            for (const int lead : {0, 1}) {
                auto play = archery(fmt::format("{},'lead':{}", shot, lead)).start();
                QCOMPARE(play.then("steer", "player", "'heading':90").run(200).hits("e", "player"), lead);
            }
        }
    }

    void aThrownAreaBurstsWhereItWasAimed()
    {
        for (const std::string_view how : {"'projectile_speed':10", "'aim_lock':0.5"}) {
            const Stage stage = facing(10, fmt::format("'kind':'area','range':20,'radius':3,'wind_up':0.5,{}", how),
                                       "'missile_range':20");
            const int late = how.starts_with("'aim") ? 10 : 40;
            QCOMPARE(stage.start().run(late).put("player", {2, 0, 10}).run(100).outcomesOf("e"), Names{"landed"});
            QCOMPARE(stage.start().run(late).put("player", {4, 0, 10}).run(100).outcomesOf("e"), Names{"dodged"});
        }
    }

    void aComboKeepsItsTurn()
    {
        auto play = Stage()
                        .settings("'max_attackers':1,'spawns_per_frame':9")
                        .fighter("f", {},
                                 "{'name':'feint','kind':'custom','range':2,'next':'one'},{'name':'one','next':'two'},{"
                                 "'name':'two'}",
                                 "{'ability':'feint'}")
                        .player({0, 0, 0})
                        .enemy("a", {0, 0, -1.5}, "'enemy':'f'")
                        .enemy("b", {0, 0, 1.5}, "'enemy':'f'")
                        .start();
        play.run(89);
        QCOMPARE(play.abilitiesOf("a"), (Names{"feint", "one", "two"}));
        QCOMPARE(play.frames(Ability), (Frames{0, 30, 60}));
        QCOMPARE(play.run(100).abilitiesOf("b").size(), 3U);
    }

    void aCycleOfInstantAbilitiesDoesNotHang()
    {
        auto play = facing(1.5, "'wind_up':0,'recovery':0,'next':'a'").start();
        VERIFY_BETWEEN(play.run(20).hits("e", "player"), 19, 21);
    }

    void aStaggerCancelsTheComboAndRootsIt()
    {
        auto play = facing(1.5, "'wind_up':1,'next':'a'", "'poise':7,'stagger_time':2").start();
        for (int hit = 0; hit < 10; ++hit)
            play.then("damage", "e", "'amount':0.7").run();
        QCOMPARE(play.frames(Staggered), Frames{10});
        play.put("player", {9, 0, 0}).then("damage", "e", "'amount':1,'poise_damage':50").run(119);
        QCOMPARE(play.outcomesOf("e"), Names{"interrupted"});
        QCOMPARE(play.gap("e", {0, 0, 0}), 0);
        QCOMPARE(play.run(20).simulation.query().poiseOf(play.body("e")), 7);
        QVERIFY(play.gap("e", {0, 0, 0}) > 0.5);
    }

    void anUnstoppableBlowCostsNoPoise()
    {
        auto play = facing(1.5, "'wind_up':1,'unstoppable':true", "'poise':7").start();
        play.then("damage", "e", "'amount':1,'poise_damage':50").run(80);
        QCOMPARE(play.outcomesOf("e"), Names{"landed"});
        QCOMPARE(play.simulation.query().poiseOf(play.body("e")), 7);
    }

    void aStaggeredPlayerNeitherWalksNorStrikes()
    {
        auto play = Stage().player({0, 0, 1}, "'poise':5").enemy("e", {0, 0, 0}, "'mode':'debug'").start();
        play.then("steer", "player", "'heading':0").then("damage", "player").then("attack", "player").run(59);
        QCOMPARE(play.at("player").z, 1);
        QCOMPARE(play.hits("player", "e"), 0);
        QVERIFY(play.run(10).at("player").z > 1.3);
    }

    void aShieldCoversOnlyItsArc()
    {
        auto play = facing(5, "'kind':'defend','amount':100,'arc':120,'duration':5", "'turn_speed':10").start();
        play.run(30).then("damage", "e", "'amount':10,'by':'player'").run();
        play.put("player", {0, 0, -5}).then("damage", "e", "'amount':10,'by':'player'").run();
        const auto hits = play.all(Damaged, "e");
        QCOMPARE(hits.at(0).amount, 5);
        QCOMPARE(hits.at(1).amount, 10);
    }

    void aSummonsAlertsWithItsTargetEachTimeThatItLands()
    {
        auto play = facing(6, "'kind':'custom','cooldown':1", "'melee_range':0",
                           "'on_ability':[{'ability':'a','targets':['bell',{'to':'wolf','do':'alert'}]}]")
                        .add("relay", "bell", {}, "'once':false")
                        .enemy("wolf", {20, 0, 20}, "'enemy':'blind','trigger':'external_call'")
                        .start();
        QCOMPARE(play.run(100).frames(Fired), (Frames{18, 78}));
        QCOMPARE(play.tableOf("wolf"), Names{"player"});
    }

    void aJumperIsChasedByItsShadowAndMissedInTheAir()
    {
        auto play = facing(8, "'cooldown':0.5").start();
        for (int frame = 0; frame < 200; ++frame)
            play.then("pose", "player", "'to':[0,4,8]").run();
        QCOMPARE(play.others(TargetChanged, "e"), Names{"player"});
        VERIFY_BETWEEN(play.gap("e", {0, 0, 8}), 0, 2);
        QCOMPARE(play.hits("e", "player"), 0);
        QVERIFY(play.then("pose", "player", "'to':[0,0,8]").run(40).hits("e", "player") > 0);
    }

    void someoneOnAPillarIsNotJumping()
    {
        auto play = facing(8, "'cooldown':0.5").block({4, 0, 8}, {0.5, 4, 0.5}).start();
        QCOMPARE(play.then("pose", "player", "'to':[4,4,8]").run(30).targetOf("e"), "");
    }
};

GARRISON_SUITE(AttackTest);

} // namespace garrison::test

#include "AttackTest.moc"
