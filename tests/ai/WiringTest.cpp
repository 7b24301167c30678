#include "tests/stage/Stage.h"
#include "tests/support/Suite.h"

namespace garrison::test {

class WiringTest : public QObject {
    Q_OBJECT

    using enum EventKind;

    static Stage reserves(std::initializer_list<std::string_view> names)
    {
        Stage stage;
        stage.player({0, 0, -15});
        float x = -12;
        for (const std::string_view name : names)
            stage.enemy(name, {x += 3, 0, 12}, "'enemy':'blind','trigger':'external_call','mode':'debug'");
        return stage;
    }

    static Stage arena()
    {
        return reserves({"a", "b", "c"})
            .add("door", "gate", {0, 0, 18}, "'open':true")
            .add("wave_spawner", "waves", {}, "'waves':[['a','b'],['c']],'pause':0.5,'doors':['gate']");
    }

private slots:
    void aTriggerFiresWhenAMiddleEntersItsVolume()
    {
        auto play = reserves({})
                        .add("volume", "ankles", {0, 0, 0}, "'size':[4,0.5,4]")
                        .add("volume", "ball", {0, 1, 0}, "'shape':'sphere'")
                        .add("trigger_actor", "low", {}, "'volume':'ankles'")
                        .add("trigger_actor", "first", {}, "'volume':'ball'")
                        .add("trigger_actor", "each", {}, "'volume':'ball','once':false")
                        .start();
        play.put("player", {0, 0, 0}).run(5).put("player", {0, 0, 4}).run().put("player", {0, 0, 2}).run();
        QCOMPARE(play.subjects(Fired), (Names{"first", "each", "each"}));
    }

    void aFilterPassesOnAnyTagRoleOrFaction()
    {
        Stage stage;
        stage.add("volume", "yard").enemy("e", {0, 0, 0}, "'tags':['boss'],'faction':'undead'");
        for (const char* word : {"boss", "enemy", "faction:undead", "player", "faction:enemies", "minion"})
            stage.add("trigger_actor", word, {}, fmt::format("'volume':'yard','filter':['nobody','{}']", word));
        auto play = stage.add("trigger_actor", "all", {}, "'volume':'yard','filter':[]").start();
        QCOMPARE(play.run().subjects(Fired), (Names{"boss", "enemy", "faction:undead", "all"}));
    }

    /// Only the first few triggers of a frame look at every enemy. The rest ask a grid.
    void eachOfManyTriggersFindsTheEnemyThatRunsThroughIt()
    {
        constexpr int kLanes = 16;
        Stage stage(170, 60);
        stage.settings("'spawns_per_frame':100,'significance':[{'every':8}]").type("runner", "'ai_range':0,'speed':40");
        for (int lane = 0; lane < kLanes; ++lane) {
            const auto x = static_cast<float>(10 * lane - 75);
            const auto named = [&](std::string_view what) { return fmt::format("{}{}", what, lane); };
            stage.enemy(named("e"), {x, 0, -25}, "'enemy':'runner'")
                .add("markup", named("end"), {x, 0, 25})
                .add("volume", named("line"), {x + (lane % 2 == 0 ? 0 : 5), 0, 0.3 * lane}, "'size':[2,3,0.1]")
                .add("trigger_actor", named("t"), {}, fmt::format("'volume':'{}','filter':['enemy']", named("line")));
        }
        auto play = stage.start();
        for (int lane = 0; lane < kLanes; ++lane)
            play.then("call", fmt::format("e{}", lane), fmt::format("'verb':'go','with':'end{}'", lane));
        play.runSeconds(3);
        for (int lane = 0; lane < kLanes; ++lane)
            QCOMPARE(play.frames(Fired, fmt::format("t{}", lane)).size(), lane % 2 == 0 ? 1U : 0U);
    }

    void armingCountsWhoIsInsideAndWhoHasDied()
    {
        auto play = reserves({"a"})
                        .add("volume", "porch", {0, 0, -15})
                        .add("trigger_actor", "inside", {}, "'volume':'porch','armed':false")
                        .add("death_actor", "dead", {}, "'watch':['a'],'armed':false")
                        .start();
        play.then("call", "a").run().then("kill", "a").run(20);
        QVERIFY(play.all(Fired).empty());
        QCOMPARE(play.then("call", "dead").then("call", "inside").run().subjects(Fired), (Names{"dead", "inside"}));
    }

    void aDeathActorCountsPlacersPlayersAndDestructibles()
    {
        auto play = reserves({"a"})
                        .add("destructible", "urn")
                        .add("death_actor", "two", {}, "'watch':['a','urn','player'],'need':2")
                        .add("death_actor", "all", {}, "'watch':['a','urn','player']")
                        .start();
        play.then("call", "a").run().then("kill", "a").run().then("kill", "urn").run().then("kill", "player").run();
        QCOMPARE(play.frames(Fired, "two"), Frames{3});
        QCOMPARE(play.frames(Fired, "all"), Frames{4});
    }

    void everyDeathActorSeesADeathThatAnotherUndoes()
    {
        auto play = reserves({"a"})
                        .add("death_actor", "again", {}, "'watch':['a'],'once':false,'targets':['a']")
                        .add("death_actor", "tally", {}, "'watch':['a'],'once':false")
                        .start();
        play.then("call", "a").run(9).then("kill", "a").run(10).then("kill", "a").then("call", "a").run(10);
        QCOMPARE(play.frames(Fired, "tally"), (Frames{10, 20}));
        QCOMPARE(play.frames(Spawned), (Frames{1, 10, 20}));
    }

    void aChainRunsDepthFirstAndACycleEnds()
    {
        auto play = reserves({"a", "b"})
                        .add("relay", "ping", {}, "'once':false,'targets':['pong','b']")
                        .add("relay", "pong", {}, "'once':false,'targets':['ping','a']")
                        .start();
        play.then("call", "ping").run(5);
        QCOMPARE(play.subjects(Fired), (Names{"ping", "pong"}));
        QCOMPARE(play.subjects(SpawnRequested), (Names{"a", "b"}));
    }

    void aChainMayBeAnyLength()
    {
        constexpr int kLinks = 3000;
        Stage stage = reserves({"a"});
        for (int i = 0; i < kLinks; ++i)
            stage.add("relay", fmt::format("r{}", i), {},
                      fmt::format("'targets':['{}']", i + 1 == kLinks ? "a" : fmt::format("r{}", i + 1)));
        QVERIFY(stage.start().then("call", "r0").run().isAlive("a"));
    }

    void relaysAndCallsWaitOutTheirDelays()
    {
        auto play = reserves({"a"}).add("relay", "slow", {}, "'delay':1,'targets':[{'to':'a','delay':0.5}]").start();
        play.then("call", "slow").run(10).then("call", "slow").run(200);
        QCOMPARE(play.frames(Fired), Frames{61});
        QCOMPARE(play.frames(Spawned), Frames{91});
    }

    void disablingARelayStopsItsCountdownAndAResetRenewsIt()
    {
        auto play = reserves({}).add("relay", "fuse", {}, "'delay':0.5").start();
        play.then("call", "fuse").run(10).then("call", "fuse", "'verb':'disable'").run(60);
        QVERIFY(play.all(Fired).empty());
        for (int i = 0; i < 2; ++i)
            play.then("call", "fuse", "'verb':'reset'").then("call", "fuse").run(60);
        QCOMPARE(play.all(Fired).size(), 2U);
    }

    void verbsWorkDoorsAndWalls()
    {
        auto play = reserves({}).add("door", "gate").add("destructible", "wall", {5, 0, 0}).start();
        play.then("call", "gate").then("call", "wall", "'verb':'lower'").run();
        QCOMPARE(play.statusOf("gate"), Status::Open);
        QVERIFY(!play.isAlive("wall") && play.all(Died).empty());
        play.then("call", "gate", "'verb':'shut'").then("call", "wall").run();
        QCOMPARE(play.statusOf("gate"), Status::Shut);
        QVERIFY(play.isAlive("wall"));
    }

    void anAlertGivesTheKillerAsTheTarget()
    {
        auto play = reserves({"a", "avenger"})
                        .player({15, 0, -15}, {}, "killer")
                        .add("death_actor", "watch", {}, "'watch':['a'],'targets':[{'to':'avenger','do':'alert'}]")
                        .start();
        play.then("call", "a").run().then("damage", "a", "'amount':500,'by':'killer'").think();
        QCOMPARE(play.targetOf("avenger"), "killer");
    }

    void wavesFollowEachOtherAndThenOpenTheDoors()
    {
        auto play = arena().start();
        play.then("call", "waves").run(9).then("kill", "a").run(10).then("kill", "b").run(40).then("kill", "c").run();
        QCOMPARE(play.frames(WaveStarted), (Frames{1, 50}));
        QCOMPARE(play.frames(DoorShut), Frames{1});
        QCOMPARE(play.frames(DoorOpened), Frames{60});
        QCOMPARE(play.frames(Fired, "waves"), Frames{60});
    }

    void nothingThatIsDoneToAWaveLocksThePlayerIn_data()
    {
        QTest::addColumn<QString>("who");
        QTest::addColumn<QString>("verb");
        for (const char* who : {"a", "waves"}) {
            for (const char* verb : {"despawn", "disable", "reset"})
                QTest::addRow("%s %s", verb, who) << who << verb;
        }
    }

    void nothingThatIsDoneToAWaveLocksThePlayerIn()
    {
        QFETCH(QString, who);
        QFETCH(QString, verb);
        auto play = arena().start();
        play.then("call", "waves").run(5);
        QCOMPARE(play.statusOf("gate"), Status::Shut);
        play.then("call", who.toStdString(), fmt::format("'verb':'{}'", verb.toStdString())).run(5);
        play.then("kill", "a").then("kill", "b").run(60).then("kill", "c").run();
        QCOMPARE(play.statusOf("gate"), Status::Open);
    }

    void aRespawnRestoresAllButWhatIsKept()
    {
        auto play = reserves({})
                        .add("checkpoint", "fire", {10, 0, -10})
                        .enemy("minion", {-15, 0, 15}, "'enemy':'blind'")
                        .enemy("boss", {15, 0, 15}, "'enemy':'blind','on_reset':'keep'")
                        .add("door", "gate")
                        .add("door", "shortcut", {8, 0, 0}, "'on_reset':'keep'")
                        .add("destructible", "urn", {-8, 0, 0})
                        .add("relay", "late", {}, "'delay':1")
                        .start();
        play.put("player", {9, 0, -9})
            .run()
            .put("player", {0, 0, 5})
            .then("call", "gate")
            .then("call", "shortcut")
            .then("call", "late");
        for (const char* victim : {"minion", "boss", "urn", "player"})
            play.then("kill", victim);
        play.run().then("respawn", "player").then("call", "boss").run(90);
        QCOMPARE(play.at("player"), Vec3(10, 0, -10));
        QVERIFY(play.isAlive("minion") && play.isAlive("urn") && !play.isAlive("boss"));
        QCOMPARE(play.statusOf("gate"), Status::Shut);
        QCOMPARE(play.statusOf("shortcut"), Status::Open);
        QVERIFY(play.all(Fired).empty());
        QVERIFY(play.then("call", "boss", "'verb':'reset'").run().isAlive("boss"));
    }

    void aStepThatCannotApplySaysWhy()
    {
        const auto world = reserves({"a"}).add("door", "gate").world();
        QCOMPARE(checkStep(*world, stepOf("kill", "ghost")).error().message, "who: there is no entity \"ghost\"");
        QCOMPARE(checkStep(*world, stepOf("respawn", "a")).error().message, "who: \"a\" is not a player");
        QVERIFY(!checkStep(*world, stepOf("give_target", "a", "'target':'gate'")));
        VERIFY_OK(checkStep(*world, stepOf("call", "gate")));
    }

    void aThinTriggerIsTrippedByAnyoneWhoGoesThroughIt_data()
    {
        QTest::addColumn<QString>("how");
        QTest::addColumn<float>("stride");
        QTest::addColumn<bool>("fires");
        QTest::newRow("a runner") << "walk" << 0.0f << true;
        QTest::newRow("poses") << "pose" << 2.9f << true;
        QTest::newRow("a pose that jumps") << "pose" << 3.1f << false;
        QTest::newRow("teleports") << "teleport" << 1.0f << false;
    }

    void aThinTriggerIsTrippedByAnyoneWhoGoesThroughIt()
    {
        QFETCH(QString, how);
        QFETCH(float, stride);
        QFETCH(bool, fires);
        auto play = Stage()
                        .player({0, 0, -10}, "'speed':60")
                        .add("volume", "wire", {0, 0, 0.4}, "'size':[10,3,0.05]")
                        .add("trigger_actor", "trap", {}, "'volume':'wire','once':false")
                        .add("checkpoint", "shrine", {0, 0, 0.4}, "'radius':0.2")
                        .enemy("lurker", {9, 0, 9}, "'trigger':'volume','volume':'wire'")
                        .start();
        if (stride == 0)
            play.then("walk", "player", "'to':[0,0,10]").run(30);
        for (int i = 1; stride > 0 && i < 15; ++i)
            play.then(how.toStdString(), "player", field("to", {0, 0, stride * static_cast<float>(i) - 10})).run();
        QCOMPARE(play.frames(EventKind::Fired).size(), fires ? 1U : 0U);
        QCOMPARE(play.frames(EventKind::Spawned).size(), fires ? 1U : 0U);
        QCOMPARE(play.then("respawn", "player").run().at("player").z > 0, fires);
    }

    void aFarEnemyWithLongStepsTripsAThinTrigger()
    {
        auto play = Stage()
                        .settings("'significance':[{'every':30}]")
                        .add("volume", "wire", {0, 0, 0.7}, "'size':[10,3,0.05]")
                        .add("trigger_actor", "trap", {}, "'volume':'wire','filter':['enemy']")
                        .add("route", "beat", {}, "'points':[[0,0,10]]")
                        .enemy("e", {0, 0, -10}, "'mode':'patrol','route':'beat'")
                        .start();
        QCOMPARE(play.runSeconds(6).subjects(EventKind::Fired), Names{"trap"});
    }

    void aLoopThatSendsTooManyDelayedCallsLosesOnlyItsOwn()
    {
        auto play = Stage()
                        .add("relay", "loop", {},
                             "'once':false,'targets':[{'to':'loop','delay':0.02},{'to':'bell','delay':80000}]")
                        .add("relay", "bell")
                        .add("relay", "winch", {}, "'targets':[{'to':'gate','delay':1}]")
                        .add("door", "gate")
                        .start();
        play.then("call", "loop").runSeconds(60);
        VERIFY_BETWEEN(play.state().pendingCalls.count(), 1, 1001);
        QCOMPARE(play.subjects(EventKind::CallDropped).at(0), "loop");
        QCOMPARE(play.then("call", "winch").runSeconds(2).statusOf("gate"), Status::Open);
    }

    void anEventCarriesTheCallThatCausedIt()
    {
        auto play = Stage()
                        .player({0, 0, 9})
                        .add("relay", "winch", {}, "'delay':1,'targets':[{'to':'gate','delay':0.5},'e']")
                        .add("relay", "spare", {}, "'delay':2,'targets':['gate']")
                        .add("door", "gate")
                        .enemy("e", {5, 0, 0}, "'trigger':'external_call'")
                        .start();
        play.then("call", "spare").then("call", "winch").runSeconds(3);
        const Cause opening = play.all(EventKind::DoorOpened).at(0).cause;
        QCOMPARE(play.nameOf(play.world().wiring[opening.edge].from), "winch");
        QCOMPARE(opening.at, 91);
        QCOMPARE(play.nameOf(opening.instigator), "player");
        QVERIFY(play.state().entities[play.world().find("gate")].cause == opening);
        QCOMPARE(play.all(EventKind::Fired, "winch").at(0).cause.source, Cause::Source::Step);
        QCOMPARE(play.nameOf(play.world().wiring[play.all(EventKind::Spawned).at(0).cause.edge].from), "winch");
        QCOMPARE(play.all(EventKind::TargetChanged).at(0).cause.source, Cause::Source::Itself);
    }
};

GARRISON_SUITE(WiringTest);

} // namespace garrison::test

#include "WiringTest.moc"
