#include "tests/stage/Stage.h"
#include "tests/support/Suite.h"

namespace garrison::test {

class ControlTest : public QObject {
    Q_OBJECT

    /// The enemy starts a blow with a wind-up of 30 frames in frame 0.
    static Stage duel(std::string_view ability = "'wind_up':0.5", std::string_view type = {})
    {
        Stage stage;
        stage.player({0, 0, 1.5f})
            .fighter("it", type, fmt::format("{{'name':'blow','cooldown':20,{}}}", ability), "{'ability':'blow'}");
        return stage.enemy("e", {0, 0, 0}, "'enemy':'it'");
    }

    /// Moves every enemy as the core wants, as a game would.
    static void follow(Play& play, int frames)
    {
        for (int i = 0; i < frames; ++i) {
            for (const BodyId id : play.state().enemies) {
                const Body& enemy = play.state().bodies[id];
                const Steering& steering = play.state().mindOf(enemy).steering;
                const Vec3 to = enemy.position + steering.velocity / float{kFramesPerSecond};
                play.then("pose", play.nameOf(enemy.entity),
                          fmt::format("{},'yaw':{}", field("to", to), yawOf(steering.facing)));
            }
            play.run();
        }
    }

    static int overlapping(const Play& play)
    {
        const auto overlaps = [&](BodyId a) {
            return std::ranges::any_of(play.state().enemies, [&](BodyId b) {
                return a != b
                    && glm::distance(play.state().bodies[a].position, play.state().bodies[b].position) < 0.65f;
            });
        };
        return static_cast<int>(std::ranges::count_if(play.state().enemies, overlaps));
    }

private slots:
    void aBlowThatIsTheGamesChangesNoHealth()
    {
        auto play = duel().start();
        play.then("control", "", "'outcome':'game'").runSeconds(1);
        const Event struck = play.all(EventKind::Struck, "player").at(0);
        QCOMPARE(play.nameOf(struck.by), "e");
        QCOMPARE(struck.amount, 10);
        QCOMPARE(play.outcomesOf("e"), Names{"landed"});
        QCOMPARE(play.hits("e", "player"), 0);
    }

    void anEnemysOwnControlBeatsTheDefaultAndLastsThroughARespawn()
    {
        auto play = duel().start();
        play.then("control", "e", "'outcome':'core','timing':'game'")
            .then("control", "", "'outcome':'game','motion':'game'");
        play.then("respawn", "player").runSeconds(2).then("land", "e").run();
        QCOMPARE(play.frames(EventKind::Spawned, "e").size(), 2U);
        QVERIFY(play.body("e").posed);
        QCOMPARE(play.frames(EventKind::Damaged, "player"), Frames{play.now()});
    }

    void takingTheTimingStopsTheClockAndHandingItBackResumesIt()
    {
        auto play = duel().start();
        play.run(9).then("control", "e", "'timing':'game'").run(1000);
        QCOMPARE(play.outcomesOf("e"), Names());
        play.then("control", "e", "'timing':'core'").run(100);
        QCOMPARE(play.frames(EventKind::Landed, "e"), Frames{1030});
    }

    void aFirstPoseDuringAWindUpStopsItsClockToo()
    {
        auto play = duel().start();
        play.run(9).then("pose", "e", "'to':[0,0,0]").runSeconds(2);
        QCOMPARE(play.outcomesOf("e"), Names());
        // A game that has never heard of `land` must not freeze it for good.
        play.runSeconds(4);
        QCOMPARE(play.outcomesOf("e"), Names{"interrupted"});
    }

    void aPoseTakesNothingOnceThereHasBeenAControl()
    {
        auto play = duel().start();
        play.then("control", "e", "'outcome':'core'").then("pose", "e", "'to':[9,0,0]").runSeconds(1);
        QVERIFY(!play.body("e").posed);
        QCOMPARE(play.hits("e", "player"), 1);
    }

    void aShooterStandsUntilTheGameLandsItsShot()
    {
        auto play = duel("'kind':'ranged'", "'missile_range':16").start();
        play.then("control", "e", "'timing':'game'").put("player", {0, 0, 19}).runSeconds(3);
        VERIFY_BETWEEN(play.gap("e", {0, 0, 0}), 0, 0.1);
        play.put("player", {0, 0, 9}).then("land", "e").run();
        QCOMPARE(play.hits("e", "player"), 1);
        QCOMPARE(play.body("e").restUntil, play.mind("e").freeAt);
    }

    void aLungeThatTheGameTimesIsStillMadeOnce()
    {
        auto play = duel("'wind_up':0.5,'advance':3,'range':9").start();
        play.then("control", "e", "'timing':'game'").put("player", {0, 0, 8}).runSeconds(3);
        VERIFY_NEAR(play.at("e").z, 3, 0.15);
    }

    void anInterruptWithNoTimeOnlyCancels()
    {
        auto play = duel().start();
        play.then("interrupt", "e").run();
        QCOMPARE(play.outcomesOf("e"), Names{"interrupted"});
        QCOMPARE(play.frames(EventKind::Staggered), Frames());
        play.then("interrupt", "e", "'time':2").then("interrupt", "e", "'time':0.5").run();
        QCOMPARE(play.mind("e").staggeredUntil, play.now() + 120);
    }

    void theGamesHealthMeetsNoArmorTakesNoPoiseAndStopsAtTheMost()
    {
        auto play = Stage()
                        .player({0, 0, 15})
                        .type("plated", "'armor':900,'poise':1")
                        .add("door", "gate", {9, 0, 9})
                        .enemy("e", {0, 0, 0}, "'enemy':'plated','on_health':[{'percent':50,'targets':['gate']}]")
                        .start();
        play.then("set_health", "e", "'amount':10").run();
        QCOMPARE(play.body("e").health, 10);
        QCOMPARE(play.statusOf("gate"), Status::Open);
        QCOMPARE(play.frames(EventKind::Staggered), Frames());
        play.then("set_health", "e", "'amount':5000").run();
        QCOMPARE(play.all(EventKind::Healed).at(0).amount, 90);
    }

    void aPoseIsRoundedAndGivesAVelocity()
    {
        auto play = duel().start();
        play.then("pose", "player", "'to':[5,0,5]")
            .run()
            .then("pose", "player", "'to':[5.10049,0,5],'yaw':-89.96")
            .run();
        VERIFY_NEAR(play.at("player").x, 5.1, 1e-5);
        QCOMPARE(play.body("player").facing, Vec2(-1, 0));
        VERIFY_NEAR(play.body("player").velocity.x, 6, 0.01);
        QCOMPARE(play.run(10).body("player").velocity, Vec2(0));
    }

    void anEnemyThatTheGameHoldsStillForgets()
    {
        auto play = Stage().block({0, 0, 10}, {30, 4, 1}).player({0, 0, 5}).enemy("e", {0, 0, -5}).start();
        play.then("pose", "e", "'to':[0,0,-5]").think();
        QCOMPARE(play.targetOf("e"), "player");
        play.put("player", {0, 0, 15}).runSeconds(20);
        QCOMPARE(play.tableOf("e"), Names());
    }

    void aGameThatFollowsWhatIsWantedGetsTheCoresCrowd()
    {
        Stage stage;
        stage.block({-11, 0, 0}, {20, 3, 1})
            .block({11, 0, 0}, {20, 3, 1})
            .player({0, 0, 12})
            .type("grunt", "'memory':100");
        for (int i = 0; i < 40; ++i) {
            const int row = i / 8;
            stage.enemy(fmt::format("e{}", i), {i % 8 * 1.5f - 5, 0, -4 - row * 1.5f});
        }
        std::array<Play, 2> plays{stage.settings("'spawns_per_frame':40").start(), stage.start()};
        for (Play& play : plays) {
            for (int i = 0; i < 40; ++i)
                play.then("give_target", fmt::format("e{}", i), "'target':'player'");
        }
        auto& [core, game] = plays;
        game.then("control", "", "'motion':'game'");
        std::array<int, 2> overlaps{};
        for (int second = 0; second < 30; ++second) {
            overlaps[0] += overlapping(core.runSeconds(1));
            follow(game, kFramesPerSecond);
            overlaps[1] += overlapping(game);
        }
        VERIFY_BETWEEN(overlaps[1], 0, overlaps[0] + 4);
        for (int i = 0; i < 40; ++i)
            VERIFY_BETWEEN(game.gap(fmt::format("e{}", i), {0, 0, 12}), 0, 7);
        VERIFY_NEAR(game.all(EventKind::Damaged).size(), core.all(EventKind::Damaged).size(),
                    0.15 * core.all(EventKind::Damaged).size());
    }

    void whatIsWantedLeadsUpAMantleAndAlongALink()
    {
        Stage stage;
        stage.block({0, 0, 8}, {10, 1.5f, 6})
            .block({0, 0, 16}, {10, 5, 4})
            .type("grunt", "'max_mantle':2,'memory':100");
        stage.add("nav_link", "ladder", {0, 1.5f, 10}, "'to':[0,5,15]").player({3, 5, 17}).enemy("e", {0, 0, -2});
        auto play = stage.start();
        play.then("control", "e", "'motion':'game'").then("give_target", "e", "'target':'player'").run();
        follow(play, 10 * kFramesPerSecond);
        VERIFY_NEAR(play.at("e").y, 5, 0.2);
        QVERIFY(play.hits("e", "player") > 0);
    }

    void anEnemyThatIsHandedBackOffTheNavmeshReturnsToIt()
    {
        auto play = duel().start();
        play.then("pose", "e", "'to':[60,9,0]").run().then("control", "e", "'motion':'core','timing':'core'").run();
        VERIFY_BETWEEN(play.at("e").x, 18, 20);
        QVERIFY(play.then("give_target", "e", "'target':'player'").runSeconds(8).gap("e", {0, 0, 1.5f}) < 3);
    }

    void aRespawnAloneResetsNothing()
    {
        auto play = duel().player({9, 0, 9}, "", "friend").add("door", "gate", {-9, 0, -9}).start();
        play.then("call", "gate").then("kill", "friend").run().then("respawn", "friend", "'alone':true").run();
        QVERIFY(play.isAlive("friend"));
        QCOMPARE(play.statusOf("gate"), Status::Open);
        QCOMPARE(play.frames(EventKind::Despawned), Frames());
    }
};

GARRISON_SUITE(ControlTest);

} // namespace garrison::test

#include "ControlTest.moc"
