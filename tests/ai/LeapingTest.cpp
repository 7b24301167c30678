#include "tests/stage/RandomScene.h"
#include "tests/stage/Stage.h"
#include "tests/support/Suite.h"

namespace garrison::test {

class LeapingTest : public QObject {
    Q_OBJECT

    static constexpr std::string_view kAgile = "'max_drop':3,'max_mantle':1.5,'max_jump':3";

    /// A floor 10 m square that ends at z = 5, and another that much farther and higher.
    static Stage twoFloors(float gap, float climb)
    {
        Stage stage(10, 10);
        stage.block({0, -5, 10 + gap}, {10, 5 + climb, 10}).type("cat", fmt::format("{},'memory':600", kAgile));
        return stage;
    }

    static const Leap* leapOf(const Play& play, const std::string& who)
    {
        return play.world().leapOf(play.body(who).type, play.state().mindOf(play.body(who)).course.leap);
    }

    /// Its feet in each frame of its next leap.
    static Array<Vec3> nextLeapOf(Play& play, const std::string& who)
    {
        for (int frame = 0; frame < 600 && !leapOf(play, who); ++frame)
            play.run();
        Array<Vec3> feet;
        for (; leapOf(play, who); play.run())
            feet.push_back(play.at(who));
        return feet;
    }

    static Play chase(float gap, float climb)
    {
        Play play = twoFloors(gap, climb).player({0, climb, 12 + gap}).enemy("e", {0, 0, 0}, "'enemy':'cat'").start();
        play.then("give_target", "e", "'target':'player'");
        return play;
    }

private slots:
    void onlyThoseWhoCanLeapGetAtThePlayer()
    {
        for (const Vec2 between : {Vec2(0, -3), Vec2(0, 1.5f), Vec2(3, 0), Vec2(2, 1)}) {
            auto play = twoFloors(between.x, between.y)
                            .player({0, between.y, 12 + between.x})
                            .enemy("cat", {-2, 0, 0}, "'enemy':'cat'")
                            .enemy("grunt", {2, 0, 0})
                            .start();
            play.then("give_target", "cat", "'target':'player'").then("give_target", "grunt", "'target':'player'");
            play.runSeconds(8);
            QVERIFY(play.hits("cat", "player") > 0);
            QCOMPARE(play.hits("grunt", "player"), 0);
        }
    }

    void aJumpRisesAndFalls()
    {
        Play play = chase(3, 0);
        const Array<Vec3> feet = nextLeapOf(play, "e");
        VERIFY_BETWEEN(feet.count(), 30, 70);
        const Vec3 top = std::ranges::max(feet, {}, [](Vec3 foot) { return foot.y; });
        VERIFY_BETWEEN(top.y, 0.4, 1);
        VERIFY_NEAR(top.z, 6.5, 0.3);
    }

    void aDropGathersSpeed()
    {
        Play play = chase(0, -3);
        const Array<Vec3> feet = nextLeapOf(play, "e");
        const auto framesBetween = [&](float low, float high) {
            return std::ranges::count_if(feet, [&](Vec3 foot) { return foot.y > low && foot.y < high; });
        };
        QVERIFY(framesBetween(-1.1f, -0.1f) > 2 * framesBetween(-2.8f, -1.8f));
        QVERIFY(framesBetween(-2.8f, -1.8f) > 0);
        QVERIFY(std::ranges::none_of(feet, [](Vec3 foot) { return foot.y < -0.05f && foot.z < 5; }));
    }

    void aMantleClimbsBeforeItStepsIn()
    {
        Play play = chase(0, 1.5f);
        const Array<Vec3> feet = nextLeapOf(play, "e");
        VERIFY_BETWEEN(feet.count(), 30, 90);
        QVERIFY(std::ranges::none_of(feet, [](Vec3 foot) { return foot.y < 1.45f && foot.z > 5; }));
    }

    void aShutDoorInAGapHoldsItUntilItOpens()
    {
        auto play = twoFloors(3, 0)
                        .player({0, 0, 15})
                        .enemy("e", {0, 0, 0}, "'enemy':'cat'")
                        .add("door", "gate", {0, 0, 6.5f}, "'size':[14,3,0.2]")
                        .start();
        play.then("give_target", "e", "'target':'player'").runSeconds(5);
        QVERIFY(play.at("e").z < 5);
        play.then("call", "gate").runSeconds(7);
        QVERIFY(play.hits("e", "player") > 0);
    }

    void aWallThatRisesInItsWayIsBrokenFirst()
    {
        auto play = twoFloors(1.6f, 0)
                        .player({0, 0, 15})
                        .enemy("e", {0, 0, -4}, "'enemy':'cat'")
                        .add("destructible", "wall", {0, 0, -40}, "'size':[14,3,0.2],'health':20,'lock_on':'ai'")
                        .start();
        play.then("give_target", "e", "'target':'player'").runSeconds(1);
        play.then("raise", "wall", "'to':[0,0,5.6],'yaw':0").run();
        for (int frame = 0; frame < 900 && play.isAlive("wall"); ++frame)
            QVERIFY(play.run().at("e").z < 5);
        QVERIFY(play.hits("e", "wall") > 0);
        QVERIFY(play.runSeconds(7).hits("e", "player") > 0);
    }

    void aPlayerLeapsWhenWalkedOrSteeredAndNeverHangsInTheAir()
    {
        const Stage stage = twoFloors(3, 0).player({0.9f, 0, 0}, kAgile);
        VERIFY_BETWEEN(stage.start().then("walk", "player", "'to':[0,0,12]").runSeconds(5).gap("player", {0, 0, 12}), 0,
                       0.1);
        auto play = stage.start();
        play.then("steer", "player", "'heading':0");
        for (int frame = 0; frame < 300 && play.at("player").z < 6; ++frame)
            play.run();
        QVERIFY(leapOf(play, "player"));
        play.then("steer", "player").runSeconds(2);
        VERIFY_BETWEEN(play.at("player").z, 8, 9);
        VERIFY_NEAR(play.at("player").y, 0, 0.15);

        auto clumsy = twoFloors(3, 0).player({0, 0, 0}).start();
        QVERIFY(clumsy.then("steer", "player", "'heading':0").runSeconds(4).at("player").z < 5);
    }

    void aWandererStaysOffALedgeThatItCannotClimb()
    {
        auto play = twoFloors(0, -2).enemy("e", {0, 0, 3}, "'enemy':'cat','mode':'wander','wander_range':9").start();
        float walked = 0;
        for (int second = 0; second < 90; ++second) {
            const Vec3 was = play.at("e");
            walked += play.runSeconds(1).gap("e", was);
            QVERIFY(play.at("e").y > -0.5f);
        }
        QVERIFY(walked > 30);
    }

    void aCrowdGetsOverWithNobodyStuck()
    {
        Stage stage = twoFloors(2, 1).player({0, 1, 15});
        for (int i = 0; i < 12; ++i)
            stage.enemy(fmt::format("e{}", i), Vec3(i % 4 * 2 - 3, 0, i / 4 * 2 - 3), "'enemy':'cat'");
        auto play = stage.start();
        play.runSeconds(15);
        for (int i = 0; i < 12; ++i) {
            QVERIFY(play.at(fmt::format("e{}", i)).z > 7);
            QVERIFY(!play.state().isStuck(play.body(fmt::format("e{}", i))));
        }
    }

    void aLinkPassesByTypeTagOwnTagFactionOrRole()
    {
        const auto climbers = [](std::string_view filter) {
            auto play = twoFloors(0, 4)
                            .type("man", "'tags':['hands']")
                            .add("nav_link", "ladder", {0, 0, 4}, fmt::format("'to':[0,4,6],'filter':[{}]", filter))
                            .player({-4, 0, 0})
                            .enemy("man", {-2, 0, 0}, "'enemy':'man'")
                            .enemy("ape", {0, 0, 0}, "'tags':['hands']")
                            .enemy("rebel", {2, 0, 0}, "'faction':'rebels'")
                            .enemy("dog", {4, 0, 0})
                            .start();
            play.run(10);
            Names passed;
            for (const char* who : {"player", "man", "ape", "rebel", "dog"}) {
                const NavView& nav = play.simulation.query().navOf(play.body(who));
                if (nav.connects(nav.nearest(Vec3(0)).cell, nav.nearest({0, 4, 10}).cell))
                    passed.emplace_back(who);
            }
            return passed;
        };
        QCOMPARE(climbers("'hands'"), (Names{"man", "ape"}));
        QCOMPARE(climbers("'player','faction:rebels'"), (Names{"player", "rebel"}));
        QCOMPARE(climbers("").size(), 5);
    }

    void aLayoutWithoutThemHasOneGraphASize()
    {
        const auto world = twoFloors(2, 0).player({0, 0, 0}).enemy("e", {2, 0, 0}).world();
        QCOMPARE(world->navGraphs.size(), world->navMeshes().size());
        QVERIFY(world->navGraphs[0]->links.empty());
    }

    /// The copy runs in a simulation whose caches are from another time.
    void aStateSavedInMidAirRunsOnIdentically()
    {
        constexpr int kFrames = 600;
        int savesInMidAir = 0;
        for (int seed = 1; seed <= std::max(4, qEnvironmentVariableIntValue("GARRISON_SEEDS")); ++seed) {
            Random random(static_cast<std::uint64_t>(seed));
            Stage stage =
                randomScene(random, Cast::Plain).type("grunt", kAgile).type("bow", "'missile_range':25,'max_drop':3");
            const auto world = stage.block({0, 0, 0}, {34, 1, 3}).player({0, 0, 9}, kAgile, "acrobat").world();
            std::vector<std::vector<Step>> steps(kFrames);
            for (int i = 0; i < 80; ++i) {
                const Step step = randomStep(random, *world, Cast::Plain);
                steps[random.below(kFrames)].push_back(step);
            }
            Simulation straight(world, 5);
            Simulation other(world, 9);
            int followedUntil = 0;
            for (int frame = 0; frame < kFrames; ++frame) {
                straight.step(steps[frame]);
                VERIFY_OK(straight.state().checkInvariants(*world));
                const auto isLeaping = [&](BodyId enemy) {
                    return straight.state().mindOf(straight.state().bodies[enemy]).course.leap != kNone;
                };
                if (frame < followedUntil) {
                    other.step(steps[frame]);
                    QCOMPARE(other.state().hash(), straight.state().hash());
                } else if (frame > followedUntil + 20 && std::ranges::any_of(straight.state().enemies, isLeaping)) {
                    other.state() = straight.state();
                    followedUntil = frame + 80;
                    ++savesInMidAir;
                }
            }
        }
        QVERIFY(savesInMidAir > 4);
    }
};

GARRISON_SUITE(LeapingTest);

} // namespace garrison::test

#include "LeapingTest.moc"
