#include "core/ai/Questions.h"
#include "tests/stage/Stage.h"
#include "tests/support/Suite.h"

namespace garrison::test {

class SneakingTest : public QObject {
    Q_OBJECT

    using enum EventKind;

    /// "e" stands at the origin and looks along +Z.
    static Stage watch(Vec3 player, std::string_view type, std::string_view placer = "'yaw':0")
    {
        return Stage(60, 60)
            .type("watchman", fmt::format("'notice_range':20,'view_angle':120,{}", type))
            .player(player)
            .enemy("e", {0, 0, 0}, fmt::format("'enemy':'watchman',{}", placer));
    }

    static constexpr Vec3 kFarAway{28, 0, -28};

private slots:
    void suspicionFillsInHalfTheTimeCloseUp()
    {
        VERIFY_BETWEEN(watch({0, 0, 19.9}, "'notice_time':2").start().run(200).frames(TargetChanged).at(0), 120, 130);
        auto play = watch({0, 0, 1}, "'notice_time':2").start();
        VERIFY_BETWEEN(play.run(200).frames(TargetChanged).at(0), 60, 70);
        QCOMPARE(play.frames(Suspicious), Frames{40});
    }

    void aPatrolStopsToLookAndThenGoesOn()
    {
        auto play = watch({8, 0, 12}, "'notice_time':3,'speed':1", "'mode':'patrol','route':'beat'")
                        .add("route", "beat", {}, "'points':[[0,0,25]]")
                        .start();
        const Vec3 stopped = play.run(100).at("e");
        QCOMPARE(play.body("e").activity, Activity::Suspicious);
        play.put("player", kFarAway).run(15);
        QCOMPARE(play.at("e"), stopped);
        VERIFY_NEAR(yawOf(play.body("e").facing), yawOf(Vec2(8, 12) - flat(stopped)), 1);
        QCOMPARE(play.run(200).mind("e").suspicion.level, 0);
        QCOMPARE(play.body("e").activity, Activity::Patrolling);
        QCOMPARE(play.frames(TargetChanged), Frames{});
    }

    void anAlertSkipsSuspicionAndARespawnClearsIt()
    {
        const Stage stage = watch({0, 0, 15}, "'notice_time':9", "'on_reset':'keep'");
        QCOMPARE(stage.start().then("call", "e", "'verb':'alert'").think().targetOf("e"), "player");
        auto play = stage.start();
        QVERIFY(play.run(200).mind("e").suspicion.level > 0.3);
        QCOMPARE(play.then("respawn", "player").run().mind("e").suspicion.level, 0);
    }

    void aCrouchHalvesSpeedAndHeight()
    {
        auto play = watch({0, 0, 10}, "'notice_time':0", "'asleep':true,'wake_range':0")
                        .block({0, 0, 9}, {20, 0.9, 0.4})
                        .start();
        play.then("crouch", "player").then("call", "e").then("steer", "player", "'heading':90").run(60);
        QCOMPARE(play.tableOf("e"), Names{});
        VERIFY_NEAR(play.at("player").x, play.world().types[play.body("player").type].speed / 2, 0.05);
        QCOMPARE(play.then("crouch", "player", "'on':false").think().tableOf("e"), Names{"player"});
    }

    void aNoiseGoesRoundAWallButNotThroughIt()
    {
        const Stage stage = watch(kFarAway, "'search_time':1").block({2, 0, 0}, {0.5, 3, 10});
        QCOMPARE(stage.start().then("noise", "", "'to':[4,0,0],'range':9").run(400).frames(Searching), Frames{});
        auto play = stage.start();
        play.then("noise", "", "'to':[4,0,0],'range':14").run(900);
        QCOMPARE(play.frames(GaveUp).at(0) - play.frames(Searching).at(0), 60);
        VERIFY_BETWEEN(play.gap("e", {0, 0, 0}), 0, 0.5);
    }

    void theSleepingAndTheBusyIgnoreANoise()
    {
        for (const Stage& stage :
             {watch(kFarAway, "'search_time':1", "'asleep':true"), watch({0, 0, 15}, "'search_time':1")})
            QCOMPARE(stage.start().then("noise", "", "'to':[4,0,0],'range':14").run(400).frames(Searching), Frames{});
    }

    void aGuardLooksIntoANoiseNoFartherThanItMay()
    {
        auto leashed = watch(kFarAway, "'search_time':2", "'guard_range':3").start();
        VERIFY_NEAR(leashed.then("noise", "", "'to':[-9,0,0],'range':14").run(100).at("e").x, -3, 0.1);
        auto fixed = watch(kFarAway, "'search_time':2", "'hold_position':true").start();
        fixed.then("noise", "", "'to':[-9,0,0],'range':14").run(50);
        QCOMPARE(fixed.gap("e", {0, 0, 0}), 0);
        VERIFY_NEAR(yawOf(fixed.body("e").facing), -90, 0.1);
    }

    void aSearcherTriesTheNearerHidingPlaceFirst()
    {
        Stage stage = watch({0, 0, 15}, "'memory':1,'search_time':30,'walk_speed':2")
                          .block({3, 0, 15}, {1, 3, 8})
                          .block({-7, 0, 15}, {1, 3, 8});
        const auto foundAt = [&](Vec3 hidden) {
            return stage.start().run(5).put("player", hidden).run(2400).frames(TargetChanged).at(2);
        };
        QVERIFY(foundAt({4.1, 0, 15}) < foundAt({-8.1, 0, 15}));
    }

    void withNowhereToLookItTurnsAboutAndGivesUp()
    {
        auto play = watch({0, 0, 15}, "'memory':1,'search_time':5,'ai_range':20").start();
        play.run(5).put("player", kFarAway);
        while (play.frames(Searching).empty() && play.now() < 900)
            play.run();
        const Vec2 first = play.body("e").facing;
        QVERIFY(glm::dot(play.run(100).body("e").facing, first) < 0);
        VERIFY_BETWEEN(play.gap("e", {0, 0, 15}), 0, 0.6);
        QCOMPARE(play.run(600).frames(GaveUp).size(), 1U);
        VERIFY_BETWEEN(play.gap("e", {0, 0, 0}), 0, 0.5);
    }

    void anArcherWhoSearchesDoesNotKnowWhereItsTargetWent()
    {
        auto play = watch({0, 0, 15}, "'memory':20,'search_time':2,'missile_range':20,'melee_range':0")
                        .block({-15, 0, -15}, {8, 3, 8})
                        .start();
        play.run(5).put("player", {-20, 0, -20}).run(500);
        QCOMPARE(play.frames(GaveUp).size(), 1U);
        QCOMPARE(play.tableOf("e"), Names{});
        QCOMPARE(play.run(1500).frames(Searching).size(), 1U);
    }

    void itDoesNotSearchForTheDead()
    {
        QCOMPARE(watch({0, 0, 5}, "'search_time':5").start().then("kill", "player").run(900).frames(Searching),
                 Frames{});
    }

    void anAlarmSoundsAgainOnlyAfterTheTableHasEmptied()
    {
        auto play = watch({0, 5, 10}, "'memory':1,'ai_range':20", "'on_alert':['bell']")
                        .add("relay", "bell", {}, "'once':false")
                        .start();
        QCOMPARE(play.run(100).targetOf("e"), "");
        play.then("damage", "e", "'by':'player'").run(100).put("player", kFarAway).run(400);
        QCOMPARE(play.frames(Fired), Frames{0});
        QCOMPARE(play.then("damage", "e", "'by':'player'").run().frames(Fired), (Frames{0, 601}));
    }
};

GARRISON_SUITE(SneakingTest);

} // namespace garrison::test

#include "SneakingTest.moc"
