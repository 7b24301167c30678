#include "core/ai/Questions.h"
#include "tests/stage/Stage.h"
#include "tests/support/Suite.h"

namespace garrison::test {

class OrderTest : public QObject {
    Q_OBJECT

    using enum EventKind;

    static Play& order(Play& play, std::string_view verb, std::string_view with = {})
    {
        return play.then("call", "e", fmt::format("'verb':'{}','with':'{}'", verb, with));
    }

    static Stage yard(std::string_view placer, Vec3 player = {19, 0, -19})
    {
        return Stage().player(player).add("marker", "post", {10, 0, 10}, "'yaw':90").enemy("e", {0, 0, 0}, placer);
    }

    static constexpr Vec3 kPost{10, 0, 10};

private slots:
    void goDropsTheFightUntilItArrives()
    {
        auto play = yard("'guard_range':3", {0, 0, 1.5}).start();
        order(play.run(5), "go", "post").run(400);
        QCOMPARE(play.outcomesOf("e"), Names{"interrupted"});
        QCOMPARE(play.others(Arrived, "e"), Names{"post"});
        VERIFY_BETWEEN(play.gap("e", kPost), 0, 0.5);
        QVERIFY(play.put("player", {12, 0, 12}).run(100).hits("e", "player") > 0);
    }

    void oneThatHoldsPositionGoesHoldsAndComesBack()
    {
        auto play = yard("'enemy':'blind','hold_position':true").start();
        order(play, "go", "post").run(300);
        VERIFY_NEAR(yawOf(play.body("e").facing), 90, 0.1);
        QVERIFY(!play.body("e").mayWalk);
        VERIFY_BETWEEN(order(play, "release").run(300).gap("e", {0, 0, 0}), 0, 0.5);
        QVERIFY(!play.body("e").mayWalk);
    }

    void itWaitsAtAShutGateAndArrivesOnceThatOpens()
    {
        auto play = yard("'enemy':'blind'").add("door", "gate", {0, 0, 5}, "'size':[44,3,0.4]").start();
        QCOMPARE(order(play, "go", "post").run(400).frames(Arrived), Frames{});
        QCOMPARE(play.then("call", "gate").run(200).frames(Arrived).size(), 1U);
    }

    void anOrderWaitsForTheEnemyUnlessItIsReset()
    {
        const Stage stage = yard("'enemy':'blind','trigger':'external_call'");
        auto play = stage.start();
        VERIFY_BETWEEN(order(play, "go", "post").run(9).then("call", "e").run(300).gap("e", kPost), 0, 0.5);
        auto reset = stage.start();
        QCOMPARE(order(order(reset, "go", "post"), "reset").then("call", "e").run(300).gap("e", {0, 0, 0}), 0);
    }

    void ordersEndWithTheirEnemy()
    {
        auto play = yard("'enemy':'blind'").start();
        order(play, "go", "post").run(30).then("kill", "e").run().then("call", "e").run(100);
        QCOMPARE(play.gap("e", {0, 0, 0}), 0);
    }

    void holdStopsAChaseAndReleaseResumesIt()
    {
        auto play = yard("'yaw':0", {0, 0, 19}).start();
        const Vec3 held = order(play.run(60), "hold").run().at("e");
        QCOMPARE(play.run(100).at("e"), held);
        QVERIFY(order(play, "release").run(300).hits("e", "player") > 0);
    }

    void aFollowerKeepsPaceWithoutStoppingAndMakesWay()
    {
        auto play = Stage(20, 80)
                        .type("hound", "'faction':'players','speed':8")
                        .player({0, 0, -30})
                        .enemy("e", {0, 0, -32}, "'enemy':'hound'")
                        .start();
        order(play, "follow", "player").then("steer", "player", "'heading':0").run(120);
        for (int frame = 0; frame < 200; ++frame) {
            VERIFY_BETWEEN(play.run().gap("e", play.at("player")), 1.5, 3.5);
            QVERIFY(play.body("e").velocity.y > 2);
        }
        play.then("steer", "player").run(60).then("steer", "player", "'heading':180");
        for (int frame = 0; frame < 90; ++frame)
            QVERIFY(play.run().gap("e", play.at("player")) > 0.7);
    }

    void aFollowerDoesNotDespawnAwayFromItsPlacer()
    {
        auto play = yard("'faction':'players','trigger':'distance','spawn_range':5", {0, 0, 3}).start();
        order(play, "follow", "player").then("walk", "player", "'to':[19,0,19]").run(600);
        VERIFY_BETWEEN(play.gap("e", play.at("player")), 1, 3.5);
    }

    void newRulesLastUntilAThresholdNamesOthers()
    {
        auto play =
            yard("'enemy':'boss'", {0, 0, 1.5})
                .fighter("siege", {}, "{'name':'ram'}", "{'ability':'ram'}")
                .fighter("last", {}, "{'name':'flail'}", "{'ability':'flail'}")
                .fighter("boss", "'thresholds':[{'percent':80},{'percent':50,'ability_set':'last','ai_rules':'last'}]",
                         "{'name':'cut'}", "{'ability':'cut'}")
                .start();
        order(play.run(5), "use_rules", "siege")
            .run(20)
            .then("damage", "e", "'amount':30")
            .run(60)
            .then("damage", "e", "'amount':30")
            .run(20);
        QCOMPARE(play.abilitiesOf("e"), (Names{"cut", "ram", "ram", "flail"}));
    }

    void rulesTakeTheirNamesakeSetOnlyIfItHasTheirAbilities()
    {
        auto play = yard("'enemy':'boss'", {0, 0, 1.5})
                        .fighter("boss", {}, "{'name':'cut'},{'name':'kick'}", "{'ability':'cut'}")
                        .fighter("calm", {}, "{'name':'ram'}", "{'ability':'kick'}")
                        .start();
        QCOMPARE(order(play, "use_rules", "calm").run(50).abilitiesOf("e"), (Names{"cut", "kick"}));
    }

    void aFlierComesDownForMarkupThatItMustWalkTo()
    {
        auto play = yard("'enemy':'blind','markup_set':'sky'")
                        .add("markup_set", "sky", {0, 8, 0}, "'move':'fly'")
                        .add("markup_set", "ground", {-8, 0, 0}, "'move':'walk','angle_limit':180,'distance_limit':100")
                        .add("markup", "spot", {-8, 0, 8}, "'set':'ground'")
                        .start();
        QCOMPARE(play.at("e").y, 8);
        order(play, "use_markup", "ground").run(500);
        VERIFY_BETWEEN(glm::distance(play.at("e"), Vec3(-8, 0, 8)), 0, 0.6);
        QCOMPARE(play.others(MarkupChosen, "e").back(), "spot");
    }

    void anOrderWithTheWrongThingIsRefusedByName()
    {
        const auto world = yard("'yaw':0").world();
        const auto error = [&](std::string_view fields) {
            return checkStep(*world, stepOf("call", "e", fields)).error().message;
        };
        QCOMPARE(error("'verb':'follow','with':'post'"), "with: \"post\" is not a player or a placer");
        QCOMPARE(error("'verb':'use_markup','with':'post'"), "with: \"post\" is not a markup set");
        QCOMPARE(error("'verb':'use_rules','with':'post'"), "with: there are no AI rules \"post\"");
        QCOMPARE(error("'verb':'go','with':'moon'"), "with: there is no entity \"moon\"");
    }
};

GARRISON_SUITE(OrderTest);

} // namespace garrison::test

#include "OrderTest.moc"
