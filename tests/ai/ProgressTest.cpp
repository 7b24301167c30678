#include "tests/stage/Forgery.h"
#include "tests/support/Suite.h"

#include <nlohmann/json.hpp>

#include <stdexcept>

namespace garrison::test {

class ProgressTest : public QObject {
    Q_OBJECT

    static Play carried(const Play& from, const Stage& into)
    {
        Play play(into.world());
        if (const Result<> loaded = loadProgress(play.simulation, progressOf(from.world(), from.state())); !loaded)
            throw std::runtime_error(loaded.error().message);
        return play;
    }

    static Stage yard() { return Stage().player({0, 0, -18}); }

    static void addSeeds()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= std::max(qEnvironmentVariableIntValue("GARRISON_SEEDS"), 8); ++seed)
            QTest::addRow("%d", seed) << seed;
    }

private slots:
    void entitiesGoByIdAndTheNewStartAsAuthored()
    {
        const auto blind = [](std::string_view id) { return fmt::format("'enemy':'blind','id':'{}'", id); };
        Play old = yard()
                       .enemy("a", {0, 0, 0}, blind("1"))
                       .enemy("b", {5, 0, 0}, blind("2"))
                       .enemy("gone", {9, 0, 0}, blind("3"))
                       .start();
        old.then("kill", "a").then("kill", "gone").run(30);
        Play patched = carried(old,
                               yard()
                                   .enemy("new", {-5, 0, 0}, blind("4"))
                                   .enemy("a", {5, 0, 5}, blind("2"))
                                   .enemy("captain", {0, 0, 0}, blind("1")));
        QCOMPARE(patched.now(), old.now());
        patched.run(2);
        QCOMPARE(patched.statusOf("captain"), Status::Dead);
        QCOMPARE(patched.subjects(EventKind::Spawned), Names{"new"});
        VERIFY_BETWEEN(patched.gap("a", {5, 0, 5}), 0, 0.01);
    }

    void aPatchShowsThroughWhatThePlayerLeftAlone()
    {
        const auto doors = [](const char* open) {
            return yard().add("door", "used", {0, 0, 0}).add("door", "untouched", {9, 0, 0}, open);
        };
        Play old = doors("'open':false").start();
        old.then("call", "used").run();
        const Play patched = carried(old, doors("'open':true"));
        QCOMPARE(patched.statusOf("used"), Status::Open);
        QCOMPARE(patched.statusOf("untouched"), Status::Open);
    }

    void healthKeepsItsShareAndThresholdsAreNotPassedAgain()
    {
        const auto arena = [](int health) {
            return yard()
                .type("boss",
                      fmt::format("'health':{},'armor':100,'thresholds':[{{'percent':50,'armor_loss':60}}]", health))
                .enemy("boss", {0, 0, 15}, "'enemy':'boss','on_health':[{'percent':50,'targets':['bell']}]")
                .add("relay", "bell", {}, "'once':false");
        };
        Play old = arena(200).start();
        old.then("set_health", "boss", "'amount':80").run(2);
        QCOMPARE(old.subjects(EventKind::Fired), Names{"bell"});
        QCOMPARE(carried(old, arena(200)).body("boss").health, 80.0f);
        Play patched = carried(old, arena(500));
        QCOMPARE(patched.body("boss").health, 200.0f);
        QCOMPARE(patched.body("boss").armor, 40.0f);
        patched.then("damage", "boss", "'amount':1").run(2);
        QVERIFY(patched.all(EventKind::Threshold).empty() && patched.all(EventKind::Fired).empty());
    }

    void callsOnTheirWayArriveOnTime()
    {
        const Stage stage = yard()
                                .add("relay", "fuse", {}, "'delay':2,'targets':['near']")
                                .add("relay", "post", {}, "'targets':[{'to':'far','delay':3}]")
                                .add("door", "near", {0, 0, 0})
                                .add("door", "far", {9, 0, 0});
        Play old = stage.start();
        old.then("call", "fuse").then("call", "post").run(30);
        Play loaded = carried(old, stage);
        QCOMPARE(loaded.runSeconds(4).frames(EventKind::DoorOpened), old.runSeconds(4).frames(EventKind::DoorOpened));
        QCOMPARE(loaded.subjects(EventKind::DoorOpened), (Names{"near", "far"}));
    }

    void wavesGoOnWhereTheyWere()
    {
        const Stage stage = yard()
                                .enemy("first", {0, 0, 15}, "'trigger':'external_call','enemy':'blind'")
                                .enemy("second", {5, 0, 15}, "'trigger':'external_call','enemy':'blind'")
                                .add("wave_spawner", "waves", {}, "'waves':[['first'],['second']],'pause':1");
        Play old = stage.start();
        old.then("call", "waves").run(5).then("kill", "first").run(20);
        Play loaded = carried(old, stage);
        QCOMPARE(loaded.runSeconds(2).frames(EventKind::Spawned),
                 old.runSeconds(2).frames(EventKind::Spawned, "second"));
        QCOMPARE(loaded.then("kill", "second").run(3).statusOf("waves"), Status::Done);
    }

    void aPlayerStandsWhereItWasAndTripsNothingAgain()
    {
        const Stage stage = yard()
                                .add("volume", "porch", {10, 0, 0}, "'size':[4,3,4]")
                                .add("trigger_actor", "chime", {}, "'volume':'porch','once':false")
                                .add("checkpoint", "shrine", {10, 0, 0});
        Play old = stage.start();
        old.put("player", {10, 0, 1}).then("crouch", "player").run(3);
        QCOMPARE(old.subjects(EventKind::Fired), Names{"chime"});
        Play loaded = carried(old, stage);
        QVERIFY(loaded.run(3).at("player") == Vec3(10, 0, 1) && loaded.body("player").crouching);
        QVERIFY(loaded.all(EventKind::Fired).empty());
        loaded.put("player", {-10, 0, 0}).then("kill", "player").then("respawn", "player").run();
        QVERIFY(loaded.at("player") == Vec3(10, 0, 0));
    }

    void whatAGameAddedAndSaidStays()
    {
        const Stage stage = yard().enemy("e", {0, 0, 0});
        Play old = stage.start();
        old.then("add", "gone", "'kind':'marker'").then("remove", "gone");
        old.then("add", "pet", "'kind':'placer','to':[3,0,3],'fields':{'enemy':'blind','trigger':'begin_play'}").run(2);
        old.then("call", "pet", "'verb':'follow','with':'player'").then("set", "pet", "'name':'mood','value':2");
        old.then("set", "", "'name':'rain','value':3").then("control", "e", "'outcome':'game'").run(60);
        Play loaded = carried(old, stage);
        const EntityId pet = loaded.world().find("pet");
        QCOMPARE(loaded.state().find(loaded.world(), "gone"), EntityId());
        QCOMPARE(loaded.state().additionOf(loaded.world(), pet)->serial, 2);
        QCOMPARE(loaded.state().entities[pet].order, Order::Follow);
        QCOMPARE(loaded.state().variableOf(pet, "mood"), 2.0f);
        QCOMPARE(loaded.state().variableOf(pet, "rain"), 3.0f);
        QCOMPARE(loaded.state().controlOf(loaded.world().find("e")).outcome, Control::Word::Game);
        VERIFY_BETWEEN(loaded.gap("pet", old.at("pet")), 0, 0.01);
    }

    void aFightGoesOnWithoutASecondAlarm()
    {
        const Stage stage = Stage()
                                .player({0, 0, 8})
                                .enemy("e", {0, 0, 0}, "'on_alert':['bell']")
                                .add("relay", "bell", {}, "'once':false");
        Play old = stage.start();
        QCOMPARE(old.runSeconds(1).subjects(EventKind::Fired), Names{"bell"});
        Play loaded = carried(old, stage);
        QCOMPARE(loaded.runSeconds(1).targetOf("e"), "player");
        QVERIFY(loaded.all(EventKind::Fired).empty());
    }

    /// This is the first version's text, which every later release must read.
    void storedProgressLoads()
    {
        Play play(yard().enemy("e", {0, 0, 0}, "'id':'7'").add("door", "gate", {5, 0, 5}, "'id':'8'").world());
        VERIFY_OK(loadProgress(play.simulation, R"({"frame":99,"seed":3,"from_a_later_release":1,"entities":[
            {"id":"7","kind":"placer","status":"alive","since":0,"position":[2,0,2],"health":25,"most_health":100},
            {"id":"8","kind":"door","status":"open","since":50}]})"));
        QCOMPARE(play.now(), 99);
        QCOMPARE(play.statusOf("gate"), Status::Open);
        QCOMPARE(play.body("e").health, play.world().types[play.body("e").type].health / 4);
        VERIFY_BETWEEN(play.gap("e", {2, 0, 2}), 0, 0.01);
    }

    void anyProgressLoadsSoundlyInItsOwnLevelAndInAnother_data() { addSeeds(); }
    void anyProgressLoadsSoundlyInItsOwnLevelAndInAnother()
    {
        QFETCH(int, seed);
        Brawl brawl(seed);
        Brawl same(seed);
        Brawl other(seed + 1000);
        State spare;
        for (int round = 0; round < 20; ++round) {
            const State& state = brawl.run(40).simulation.state();
            for (Brawl* loaded : {&other, &same}) {
                VERIFY_OK(loadProgress(loaded->simulation, progressOf(brawl.simulation.world(), state)));
                const auto save = saveOf(loaded->simulation.state(), loaded->fingerprint);
                VERIFY_OK(restoreSave(loaded->simulation, save, loaded->fingerprint, spare));
            }
            for (const EntityId entity : brawl.simulation.sharedWorld()->entities.ids()) {
                const EntityState& now = same.simulation.state().entities[entity];
                if (const Status was = state.entities[entity].status; was != Status::Failed)
                    QCOMPARE(now.status, was);
                QCOMPARE(now.enabled, state.entities[entity].enabled);
                if (const Body* body = state.bodyOf(entity))
                    QCOMPARE(same.simulation.state().bodyOf(entity)->health, body->health);
            }
            other.run(20);
            same.run(20);
        }
    }

    void anEditedFileIsRefusedOrLoadsSoundly_data() { addSeeds(); }
    void anEditedFileIsRefusedOrLoadsSoundly()
    {
        QFETCH(int, seed);
        Brawl brawl(seed);
        Brawl loaded(seed);
        Random random(static_cast<std::uint64_t>(seed));
        State spare;
        int taken = 0;
        for (int round = 0; round < 40; ++round) {
            Json progress = Json::parse(progressOf(brawl.run(16).simulation.world(), brawl.simulation.state()));
            Json& rows = progress["entities"];
            const auto anyRow = [&]() -> Json& {
                return rows[static_cast<std::size_t>(random.below(static_cast<int>(rows.size())))];
            };
            for (int edit = 0; edit < 6; ++edit) {
                const Json from = anyRow();
                const auto field = std::next(from.begin(), random.below(static_cast<int>(from.size())));
                anyRow()[field.key()] = field->is_number() && random.below(2) == 0 ? Json(random.below(9) - 1) : *field;
            }
            const std::uint64_t before = loaded.simulation.state().hashValue();
            if (!loadProgress(loaded.simulation, progress.dump())) {
                QCOMPARE(loaded.simulation.state().hashValue(), before);
                continue;
            }
            ++taken;
            VERIFY_OK(restoreSave(loaded.simulation, saveOf(loaded.simulation.state(), loaded.fingerprint),
                                  loaded.fingerprint, spare));
            loaded.run(20);
        }
        QVERIFY(taken > 20);
    }
};

GARRISON_SUITE(ProgressTest);

} // namespace garrison::test

#include "ProgressTest.moc"
