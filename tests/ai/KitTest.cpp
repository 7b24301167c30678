#include "core/ai/Questions.h"
#include "tests/stage/Stage.h"
#include "tests/support/Scratch.h"
#include "tests/support/Suite.h"

namespace garrison::test {

class KitTest : public QObject {
    Q_OBJECT

    using enum EventKind;

    /// Safe in frames 6 to 17 of its 30.
    static constexpr std::string_view kStillDodge =
        "'dodge_time':0.5,'dodge_distance':0,'dodge_safe_from':0.1,'dodge_safe_time':0.2";

    /// The player stands at the origin and faces +Z, with a harmless "e" 2 m ahead.
    static Stage armed(std::string_view abilities, std::string_view player = {}, Vec3 dummy = {0, 0, 2})
    {
        return Stage(60, 60)
            .define("ability_sets", "kit", fmt::format("'abilities':[{}]", abilities))
            .type("dummy", "'health':1000,'speed':0,'melee_range':0")
            .player({0, 0, 0}, fmt::format("'ability_set':'kit'{}{}", player.empty() ? "" : ",", player))
            .enemy("e", dummy, "'enemy':'dummy'");
    }

    /// "e" starts its one ability in frame 0, and lands or looses it in frame 60.
    static Stage threatened(float distance, std::string_view ability, std::string_view player = kStillDodge)
    {
        return Stage(60, 60)
            .fighter("f", "'missile_range':30,'speed':0",
                     fmt::format("{{'name':'a','cooldown':100,'wind_up':1,{}}}", ability), "{'ability':'a'}")
            .player({0, 0, distance}, player)
            .enemy("e", {0, 0, 0}, "'enemy':'f'");
    }

    static Play dodgingIn(int frame, const Stage& stage)
    {
        return std::move(stage.start().run(frame - 1).then("dodge", "player").run(200));
    }

private slots:
    void anAbilityKeepsItsTimesAndItsCooldown()
    {
        auto play = armed("{'name':'cut','amount':30,'wind_up':0.5,'recovery':0.25,'cooldown':2}").start();
        for (int i = 0; i < 13; ++i)
            play.then("ability", "player", "'name':'cut'").run(10);
        QCOMPARE(play.frames(Ability, "player"), (Frames{1, 121}));
        QCOMPARE(play.frames(Damaged, "e"), Frames{31});
        QCOMPARE(play.body("e").health, 970.0f);
    }

    void aComboGoesOnOnlyWhenAskedTo()
    {
        const Stage stage = armed("{'name':'a','next':'b'},{'name':'b','next':'c'},{'name':'c'}");
        const auto pressing = [&](int times) {
            auto play = stage.start();
            for (int i = 0; i < times; ++i)
                play.then("ability", "player", "'name':'a'").run(20);
            return play.run(120).abilitiesOf("player");
        };
        QCOMPARE(pressing(1), Names{"a"});
        QCOMPARE(pressing(2), (Names{"a", "b"}));
        QCOMPARE(pressing(4), (Names{"a", "b", "c"}));
    }

    void aStrikeHitsWhoeverIsThereWhenItLands()
    {
        const Stage stage = armed("{'name':'a','arc':90,'wind_up':0.5}", {}, {0, 0, -2});
        const auto swing = [&] {
            return std::move(stage.start().then("ability", "player", "'name':'a','yaw':0").run(10));
        };
        QCOMPARE(swing().run(40).outcomesOf("player"), Names{"no_target"});
        QCOMPARE(swing().put("e", {0, 0, 2}).run(40).hits("player", "e"), 1);
        // With no yaw it turns on the nearest.
        QCOMPARE(stage.start().then("ability", "player", "'name':'a'").run(50).hits("player", "e"), 1);
    }

    void aLungeCarriesThePlayerAndCommitsIt()
    {
        auto play = armed("{'name':'a','advance':3,'wind_up':0.5,'aim_lock':0.25,'recovery':1}", kStillDodge, {0, 0, 5})
                        .start();
        play.then("ability", "player", "'name':'a'")
            .run(35)
            .then("steer", "player", "'heading':90")
            .then("dodge", "player")
            .run(50);
        VERIFY_BETWEEN(play.gap("player", {0, 0, 3}), 0, 0.01);
        QCOMPARE(play.hits("player", "e"), 1);
        QCOMPARE(play.frames(EventKind::Dodge), Frames());
        QVERIFY(play.run(30).at("player").x > 1);
    }

    void aShotWithNoTargetFliesWhereItIsAimed()
    {
        const Stage stage = armed("{'name':'a','kind':'ranged','projectile_speed':20}", {}, {10, 0, 0});
        auto play = stage.start();
        play.then("ability", "player", "'name':'a','yaw':0,'pitch':-2").run(25);
        QCOMPARE(play.state().projectiles.count(), 1);
        QCOMPARE(play.put("e", {0, 0, 12}).run(60).hits("player", "e"), 1);
        QCOMPARE(stage.start().then("ability", "player", "'name':'a','yaw':0,'pitch':30").run(150).outcomesOf("player"),
                 Names{"no_target"});
        QCOMPARE(stage.start().then("ability", "player", "'name':'a','yaw':85").run(90).hits("player", "e"), 1);
    }

    void itGuardsAndHealsItself()
    {
        auto play = armed("{'name':'guard','kind':'defend','amount':100,'wind_up':0,'arc':90},{'name':'flask','kind':'"
                          "support','amount':15}",
                          "'health':100")
                        .start();
        play.then("ability", "player", "'name':'guard'")
            .run(5)
            .then("damage", "player", "'amount':40,'by':'e'")
            .run(90);
        QCOMPARE(play.body("player").health, 80.0f);
        QCOMPARE(play.then("ability", "player", "'name':'flask'").run(30).body("player").health, 95.0f);
    }

    void aDodgeIsSafeInJustItsFramesOfSafety()
    {
        for (const char* blow : {"'kind':'melee'", "'kind':'area','radius':4", "'kind':'ranged'", "'sweep':true"}) {
            const Stage stage = threatened(1.5, blow);
            QCOMPARE(dodgingIn(42, stage).outcomesOf("e"), Names{"landed"});
            QCOMPARE(dodgingIn(43, stage).outcomesOf("e"), Names{"evaded"});
            QCOMPARE(dodgingIn(54, stage).others(Evaded, "player"), Names{"e"});
            QCOMPARE(dodgingIn(54, stage).hits("e", "player"), 0);
            QCOMPARE(dodgingIn(55, stage).hits("e", "player"), 1);
        }
    }

    void aProjectileFliesThroughADodge()
    {
        const Stage stage = threatened(10, "'kind':'ranged','projectile_speed':10");
        auto play = stage.start();
        play.run(70);
        const int hitsAt =
            70 + *framesUntilHit(play.simulation.query(), play.state().projectiles[0], play.body("player"));
        QCOMPARE(play.run(100).frames(Damaged, "player"), Frames{hitsAt});
        // It is still within the body when the safety ends.
        const Play dodged = dodgingIn(hitsAt - 17, stage);
        QCOMPARE(dodged.frames(Evaded, "player"), Frames{hitsAt});
        QCOMPARE(dodged.outcomesOf("e"), Names{"evaded"});
    }

    void aDodgeGoesItsDistanceAndWaitsForItsCooldown()
    {
        auto play = Stage()
                        .block({-6, 0, 0}, {1, 3, 20})
                        .player({0, 0, 0}, "'dodge_time':0.5,'dodge_distance':4,'dodge_cooldown':1")
                        .start();
        play.then("dodge", "player").run(40).then("dodge", "player").run(20);
        VERIFY_BETWEEN(play.gap("player", {0, 0, -4}), 0, 0.01);
        for (int i = 0; i < 2; ++i)
            play.then("dodge", "player", "'heading':-90").run(60);
        QCOMPARE(play.frames(EventKind::Dodge), (Frames{1, 61, 121}));
        VERIFY_BETWEEN(play.at("player").x, -5.5, -4.5);
    }

    void aDodgeCutsAnAbilityShortAndAStaggerCutsADodge()
    {
        auto play = armed("{'name':'a','wind_up':1}", "'dodge_time':1,'dodge_distance':6").start();
        play.then("ability", "player", "'name':'a'").run(10).then("dodge", "player").run(10);
        QCOMPARE(play.outcomesOf("player"), Names{"interrupted"});
        VERIFY_BETWEEN(play.then("interrupt", "player", "'time':0.1").run(60).at("player").z, -1.01, -0.99);
    }

    void aSprintIsFasterUntilItEnds()
    {
        auto play = Stage().player({0, 0, -15}, "'speed':4,'sprint_speed':7").start();
        play.then("steer", "player", "'heading':0").then("sprint", "player").runSeconds(1);
        VERIFY_BETWEEN(play.at("player").z, -8.01, -7.99);
        VERIFY_BETWEEN(play.then("sprint", "player", "'on':false").runSeconds(1).at("player").z, -4.01, -3.99);
    }

    void aDeathEndsItsAbilityAndARespawnItsCooldown()
    {
        auto play = armed("{'name':'a','wind_up':1,'cooldown':60}").start();
        play.then("ability", "player", "'name':'a'")
            .run(10)
            .then("kill", "player")
            .run(5)
            .then("respawn", "player")
            .run(90);
        QCOMPARE(play.hits("player", "e"), 0);
        QCOMPARE(play.then("ability", "player", "'name':'a'").run(90).hits("player", "e"), 1);
    }

    void aStepForWhatTheKitLacksIsAMistake()
    {
        const auto world = armed("{'name':'a'}").world();
        VERIFY_CONTAINS(checkStep(*world, stepOf("ability", "player", "'name':'b'")).error().message,
                        "no ability \"b\"");
        VERIFY_CONTAINS(checkStep(*world, stepOf("dodge", "player")).error().message, "no dodge_time");
        VERIFY_CONTAINS(checkStep(*world, stepOf("sprint", "player")).error().message, "no sprint_speed");
        VERIFY_CONTAINS(checkStep(*world, stepOf("dodge", "e")).error().message, "not a player");
    }
};

GARRISON_SUITE(KitTest);

} // namespace garrison::test

#include "KitTest.moc"
