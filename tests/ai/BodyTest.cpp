#include "core/ai/Questions.h"
#include "tests/stage/Stage.h"
#include "tests/support/Suite.h"

namespace garrison::test {

class BodyTest : public QObject {
    Q_OBJECT

    using enum EventKind;

private slots:
    void itReactsOnceAndThenGathersSpeed()
    {
        auto play = Stage(20, 80)
                        .type("heavy", "'acceleration':2,'reaction_time':1")
                        .player({0, 0, 35})
                        .enemy("e", {0, 0, 0}, "'enemy':'heavy'")
                        .start();
        QCOMPARE(play.run(59).at("e").z, 0);
        VERIFY_NEAR(play.run(60).at("e").z, 1, 0.05);
        VERIFY_NEAR(play.run(90).body("e").velocity.y, 4, 0.01);
        // Turning back costs it all of its speed.
        play.put("player", {0, 0, -20}).run(12);
        VERIFY_BETWEEN(play.body("e").velocity.y, -0.5, 0);
    }

    void itBrakesForItsPost()
    {
        auto play = Stage()
                        .type("heavy", "'acceleration':4")
                        .player({3, 0, 5}, "'lock_on':'none'")
                        .enemy("e", {0, 0, 0}, "'enemy':'heavy'")
                        .start();
        play.put("e", {0, 0, 10});
        float last = 0;
        while (play.run().gap("e", {0, 0, 0}) > 0.1 && play.now() < 600)
            last = glm::length(play.body("e").velocity);
        VERIFY_BETWEEN(last, 0.5, 1.2);
    }

    void aPlayerHasWeightToo()
    {
        auto play = Stage().player({0, 0, 0}, "'acceleration':4,'speed':4").start();
        play.then("steer", "player", "'heading':0").run(30);
        VERIFY_NEAR(play.body("player").velocity.y, 2, 0.05);
        VERIFY_NEAR(glm::length(play.then("steer", "player", "'heading':30").run(15).body("player").velocity), 3, 0.05);
    }

    void itTurnsAtItsOwnSpeed()
    {
        auto play = Stage()
                        .type("slow", "'turn_speed':90")
                        .player({0, 0, -9})
                        .enemy("e", {0, 0, 0}, "'enemy':'slow','hold_position':true")
                        .start();
        VERIFY_NEAR(std::abs(yawOf(play.run(59).body("e").facing)), 90, 1);
    }

    void itWalksItsBeatAndRunsAtAFoe()
    {
        auto play = Stage()
                        .type("sentry", "'walk_speed':1,'ai_range':5")
                        .add("route", "beat", {},
                             "'points':[[0,0,0],[0,0,2],[0,0,9]],'wait':0,'stops':[{'point':1,'wait':2,'yaw':-90}]")
                        .player({19, 0, 19})
                        .enemy("e", {0, 0, 0}, "'enemy':'sentry','mode':'patrol','route':'beat'")
                        .start();
        VERIFY_NEAR(play.run(60).at("e").z, 1, 0.05);
        VERIFY_NEAR(play.run(170).at("e").z, 2, 0.05);
        VERIFY_NEAR(yawOf(play.body("e").facing), -90, 0.1);
        VERIFY_NEAR(play.run(70).at("e").z, 3, 0.2);
        VERIFY_NEAR(play.put("player", {0, 0, 7.5}).run(20).body("e").velocity.y, 4, 0.01);
    }
};

GARRISON_SUITE(BodyTest);

} // namespace garrison::test

#include "BodyTest.moc"
