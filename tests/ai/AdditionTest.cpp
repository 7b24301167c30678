#include "core/ai/Saves.h"
#include "tests/stage/RandomScene.h"
#include "tests/support/Suite.h"

namespace garrison::test {

class AdditionTest : public QObject {
    Q_OBJECT

    static std::string errorOfAdding(const World& world, std::string_view fields)
    {
        const Result<> checked = checkStep(world, stepOf("add", "new", fields));
        return checked ? "" : checked.error().message;
    }

    static std::vector<std::vector<Step>> randomFrames(Random& random, const World& world, int frames)
    {
        std::vector<std::vector<Step>> steps(static_cast<std::size_t>(frames));
        for (int i = 0; i < frames / 2; ++i) {
            const Step step = i % 4 == 0 ? randomStep(random, world, Cast::Tactical) : randomGameStep(random, world);
            steps[static_cast<std::size_t>(random.below(frames))].push_back(step);
        }
        return steps;
    }

private slots:
    void anAddedPlacerHasItsTriggerAndItsCalls()
    {
        auto play = Stage().player({0, 0, -18}).add("door", "gate", {9, 0, 9}).start();
        play.then("add", "ambush",
                  "'kind':'placer','to':[0,0,15],'fields':{'enemy':'grunt','trigger':'distance',"
                  "'spawn_range':5,'on_health':[{'percent':50,'targets':['gate']}]}")
            .run(30);
        QCOMPARE(play.statusOf("ambush"), Status::Idle);
        play.put("player", {0, 0, 11}).run(2).then("damage", "ambush", "'amount':60").run();
        QCOMPARE(play.statusOf("gate"), Status::Open);
    }

    void anAddedCharacterTripsAFilterByItsTag()
    {
        auto play = Stage()
                        .add("volume", "plate", {0, 0, 0})
                        .add("trigger_actor", "trap", {}, "'volume':'plate','filter':['heavy']")
                        .start();
        play.then("add", "golem",
                  "'kind':'placer','to':[0,0,0],'fields':{'enemy':'blind','trigger':'begin_play','tags':['heavy']}")
            .run(3);
        QCOMPARE(play.others(EventKind::Fired, "trap"), Names{"golem"});
    }

    void anAddedMarkerIsASpotForMoves()
    {
        Stage stage;
        stage.fighter("it", "", "{'name':'blow'}", "",
                      "{'name':'rally','spots':'markers','tag':'flag','near':0,'far':30}");
        auto play = stage.player({0, 0, 9}).enemy("e", {0, 0, 0}, "'enemy':'it'").start();
        play.then("add", "banner", "'kind':'marker','to':[-12,0,0],'fields':{'tags':['flag']}").runSeconds(5);
        VERIFY_BETWEEN(play.gap("e", {-12, 0, 0}), 0, 0.6);
    }

    void anAddedWallBarsTheWayUntilItIsRemoved()
    {
        auto play = Stage(6, 40).type("grunt", "'memory':100").player({0, 0, 10}).enemy("e", {0, 0, -10}).start();
        play.then("add", "ice", "'kind':'destructible','to':[0,0,0],'fields':{'size':[8,3,1]}").runSeconds(6);
        QVERIFY(play.at("e").z < 0);
        play.then("remove", "ice").then("give_target", "e", "'target':'player'").runSeconds(6);
        QVERIFY(play.hits("e", "player") > 0);
        QCOMPARE(play.frames(EventKind::Died), Frames());
    }

    void whatIsRemovedStaysAwayThroughARespawnAndIgnoresCalls()
    {
        auto play = Stage()
                        .player({0, 0, 10})
                        .player({5, 0, 10}, "", "guest")
                        .add("relay", "back", {}, "'targets':[{'to':'guest','verb':'reset'}]")
                        .start();
        play.then("add", "pet", "'kind':'placer','fields':{'enemy':'grunt','trigger':'begin_play'}").run(2);
        play.then("remove", "pet").then("remove", "guest").then("respawn", "player").then("call", "back").run(5);
        QVERIFY(!play.isAlive("pet") && !play.isAlive("guest"));
    }

    void addingTheSameAgainTakesNoMoreRoom()
    {
        auto play = Stage().player({0, 0, 10}).start();
        std::size_t size = 0;
        for (int i = 0; i < 20; ++i) {
            play.then("add", "wall", fmt::format("'kind':'destructible','to':[{},0,0]", i - 10)).run();
            QCOMPARE(play.at("wall").x, i - 10);
            play.then("remove", "wall").run();
            size = i == 0 ? play.state().byteSize() : size;
        }
        QCOMPARE(play.state().byteSize(), size);
    }

    void whatCannotBeAddedIsRefusedWithItsCause()
    {
        const auto world = Stage().type("ogre", "'radius':1,'height':3").add("door", "gate").world();
        QCOMPARE(errorOfAdding(*world, "'kind':'placer','fields':{'enemy':'ogre'}"), "");
        QCOMPARE(errorOfAdding(*world, "'kind':'player','fields':{'radius':1,'height':3}"), "");
        QVERIFY(errorOfAdding(*world, "'kind':'placer','fields':{'enemy':'knight'}")
                    .starts_with("enemy: \"knight\" is not a type"));
        QVERIFY(errorOfAdding(*world, "'kind':'player','fields':{'radius':2}").starts_with("there is no navmesh"));
        QCOMPARE(errorOfAdding(*world, "'kind':'player','fields':{'helth':2}"),
                 "fields: a player has no field \"helth\"");
        QCOMPARE(errorOfAdding(*world, "'kind':'placer','fields':{'enemy':'ogre','route':'gate'}"),
                 "route: the layout has no route \"gate\"");
        QCOMPARE(errorOfAdding(*world, "'kind':'marker','fields':{'yaw':2}"),
                 "fields: leave out \"yaw\", which the step itself gives");
    }

    void aStateRunsOnAlikeWhateverItsSimulationHasAdded_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= std::max(qEnvironmentVariableIntValue("GARRISON_SEEDS"), 10); ++seed)
            QTest::addRow("%d", seed) << seed;
    }
    /// The other simulation has been through a later part of this run, or through another future altogether.
    void aStateRunsOnAlikeWhateverItsSimulationHasAdded()
    {
        constexpr int kLength = 400;
        QFETCH(int, seed);
        Random random(static_cast<std::uint64_t>(seed));
        const auto world = randomScene(random, Cast::Tactical).world();
        const std::uint64_t fingerprint = fingerprintOf(*world);
        const auto frames = randomFrames(random, *world, kLength);
        Simulation straight(world);
        std::vector<std::vector<std::byte>> saves;
        std::vector<std::vector<Event>> events;
        for (const auto& steps : frames) {
            saves.push_back(saveOf(straight.state(), fingerprint));
            const auto happened = straight.step(steps);
            events.emplace_back(happened.begin(), happened.end());
            VERIFY_OK(straight.state().checkInvariants(straight.world()));
        }
        QVERIFY(straight.state().additions.count() > 3);

        Simulation other(world);
        State spare;
        for (int start = kLength - 51; start >= 0; start -= 49) {
            VERIFY_OK(restoreSave(other, saves[start], fingerprint, spare));
            for (const auto& steps : randomFrames(random, *world, start % 2 * 60))
                other.step(steps);
            VERIFY_OK(restoreSave(other, saves[start], fingerprint, spare));
            for (int frame = start; frame < start + 50; ++frame) {
                QVERIFY(std::ranges::equal(other.step(frames[frame]), events[frame]));
                QCOMPARE(other.state().hashValue(), hashInSave(saves[frame + 1]));
            }
        }
    }
};

GARRISON_SUITE(AdditionTest);

} // namespace garrison::test

#include "AdditionTest.moc"
