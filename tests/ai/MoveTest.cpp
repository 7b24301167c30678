#include "core/ai/Questions.h"
#include "tests/stage/Stage.h"
#include "tests/support/Suite.h"

#include <set>

namespace garrison::test {

class MoveTest : public QObject {
    Q_OBJECT

    using enum EventKind;

    static constexpr std::string_view kBackOff =
        "{'name':'back_off','when':[{'input':'distance','from':8.1,'to':7.9,'curve':'step'}],'near':12,'far':16,'"
        "considerations':[{'input':'travel','from':40,'to':0}]}";
    static constexpr std::string_view kCircle =
        "{'name':'circle','when':[{'input':'has_turn','curve':'inverse'}],'near':4,'far':6,'considerations':[{'input':'"
        "friend_distance','to':3}]}";

    /// A gunner "e" with those moves, that far along +Z from the player.
    static Stage gunner(float distance, std::string_view moves, std::string_view type = "'memory':600")
    {
        return Stage(60, 60)
            .fighter("f", fmt::format("'missile_range':40,'melee_range':0,{}", type),
                     "{'name':'shot','kind':'ranged','cooldown':3}", "{'ability':'shot'}", moves)
            .player({0, 0, 0})
            .enemy("e", {0, 0, distance}, "'enemy':'f','yaw':180");
    }

    static Stage gang(int count, std::string_view ability)
    {
        Stage stage(80, 80);
        stage.settings("'max_attackers':1,'spawns_per_frame':1000").player({0, 0, 0});
        stage.fighter("f", "'poise':5,'health':1e5", fmt::format("{{'name':'cut',{}}}", ability), "{'ability':'cut'}",
                      kCircle);
        for (int i = 0; i < count; ++i)
            stage.enemy(fmt::format("e{}", i), {i % 20 - 2, 0, 8 + i / 20}, "'enemy':'f'");
        return stage;
    }

private slots:
    void itWalksRightOntoTheBestSpotAndHoldsIt()
    {
        auto play = gunner(4, kBackOff).start();
        const Vec3 spot = play.mind("e").manoeuvre.spot;
        VERIFY_NEAR(spot.x, 0, 0.01);
        VERIFY_BETWEEN(spot.z, 12, 13);
        while (play.mind("e").manoeuvre.endsAt == kNever && play.now() < 400)
            play.run();
        VERIFY_BETWEEN(play.gap("e", spot), 0, 0.03);
        VERIFY_NEAR(play.body("e").facing.y, -1, 0.01);
        QCOMPARE(play.run(55).body("e").activity, Activity::Moving);
        QCOMPARE(play.run(15).body("e").activity, Activity::Fighting);
        QCOMPARE(play.movesOf("e"), Names{"back_off"});
    }

    void aMoveWaitsForABlow()
    {
        auto play = Stage()
                        .fighter("f", {}, "{'name':'cut','wind_up':1}", "{'ability':'cut'}", kBackOff)
                        .player({0, 0, 0})
                        .enemy("e", {0, 0, 1.8}, "'enemy':'f'")
                        .start();
        QCOMPARE(play.run(100).outcomesOf("e").front(), "landed");
        QCOMPARE(play.movesOf("e"), Names{"back_off"});
    }

    void paceAndFaceAreTheMovesOwn()
    {
        auto play =
            gunner(4, "{'name':'leave','near':20,'far':22,'pace':'walk','face':'travel'}", "'walk_speed':1").start();
        play.run(100);
        VERIFY_NEAR(glm::length(play.body("e").velocity), 1, 0.01);
        QVERIFY(play.body("e").facing.y > 0.9);
    }

    void theWayToTheFarSideGoesRoundTheTarget()
    {
        for (const float start : {3.0f, 9.0f}) {
            auto play = gunner(start,
                               "{'name':'flank','near':6,'far':7,'hold':99,'pace':'walk','considerations':[{'input':'"
                               "flank','to':180}]}",
                               "'walk_speed':2")
                            .start();
            float nearest = kInfinity;
            for (int frame = 0; frame < 1200; ++frame)
                nearest = std::min(nearest, play.run().gap("e", {0, 0, 0}));
            VERIFY_BETWEEN(nearest, std::min(start, 6.0f) - 0.05, 7);
            VERIFY_BETWEEN(play.gap("e", {0, 0, -6.5}), 0, 0.1);
            QCOMPARE(play.movesOf("e"), Names{"flank"});
        }
    }

    void inACorridorItGoesPastInstead()
    {
        auto play =
            gunner(8, "{'name':'flank','near':6,'far':8,'hold':99,'considerations':[{'input':'flank','to':180}]}")
                .block({-2, 0, 0}, {1, 3, 58})
                .block({2, 0, 0}, {1, 3, 58})
                .start();
        VERIFY_BETWEEN(play.run(500).at("e").z, -8.3, -5.7);
    }

    void itGoesRoundATargetWhoStandsAtTheCornerOfItsWay()
    {
        Stage stage = gunner(6, "{'name':'perch','spots':'markers','tag':'perch','far':30,'hold':99}")
                          .block({1.5, 0, 0}, {2, 3, 2});
        auto play = stage.add("marker", "behind", {1, 0, -3}, "'tags':['perch']").start();
        VERIFY_BETWEEN(play.run(300).gap("e", {1, 0, -3}), 0, 0.05);
        QCOMPARE(play.movesOf("e"), Names{"perch"});
    }

    void aStepBackIsNoStall()
    {
        auto play = Stage()
                        .fighter("f", "'walk_speed':1", "{'name':'hop','kind':'custom','advance':-6,'cooldown':99}",
                                 "{'ability':'hop'}", "{'name':'creep','near':3,'far':4,'pace':'walk','hold':99}")
                        .player({0, 0, 8})
                        .enemy("e", {0, 0, 0}, "'enemy':'f'")
                        .start();
        for (int frame = 0; frame < 700; ++frame)
            QVERIFY(!play.run().state().isStuck(play.body("e")));
        QCOMPARE(play.movesOf("e"), Names{"creep"});
    }

    void onlyABetterMoveEndsAHold()
    {
        auto play = gunner(10,
                           "{'name':'stay','spots':'around_self','far':1,'hold':99,'weight':2},"
                           "{'name':'urge','spots':'around_self','hold':99,'when':[{'input':'variable','name':'urge','"
                           "to':10,'high':10}]}")
                        .start();
        QCOMPARE(play.then("set", "", "'name':'urge','value':1.5").run(60).movesOf("e"), Names{"stay"});
        QCOMPARE(play.then("set", "e", "'name':'urge','value':3").run(60).movesOf("e"), (Names{"stay", "urge"}));
    }

    void aMoveWithNoSpotGivesWayToTheNext()
    {
        auto play =
            gunner(
                10,
                "{'name':'hide','spots':'cover','weight':5},{'name':'stay','spots':'around_self','far':0,'hold':0.2}")
                .start();
        for (int frame = 0; frame < 120; ++frame)
            QCOMPARE(play.run().body("e").activity, Activity::Moving);
        QCOMPARE(play.movesOf("e").back(), "stay");
    }

    void coverIsBesideSolidsAndNotBesideDrops()
    {
        auto play = gunner(25, {})
                        .block({0, 0, 20}, {4, 2, 1})
                        .add("destructible", "crate", {-6, 0, 25}, "'size':[2,2,2]")
                        .start();
        const auto countNear = [&](Vec3 solid) {
            Array<CoverSpot> found;
            findCoverNear(play.simulation.query(), play.body("e"), 10, found);
            return std::pair(found.count(), static_cast<int>(std::ranges::count_if(found, [&](const CoverSpot& spot) {
                                 return glm::distance(spot.ground.position, solid) < 3;
                             })));
        };
        const auto [total, byWall] = countNear({0, 0, 20});
        const int byCrate = countNear({-6, 0, 25}).second;
        QVERIFY(byWall >= 10 && byCrate >= 8);
        QCOMPARE(total, byWall + byCrate);
        play.then("kill", "crate").run();
        QCOMPARE(countNear({-6, 0, 25}).second, 0);
    }

    void itKeepsItsTargetInCoverUntilItIsFlushedOut()
    {
        auto play =
            gunner(10, "{'name':'hide','spots':'cover','hold':99,'considerations':[{'input':'cover'}]}", "'memory':1")
                .block({4, 0, 12}, {4, 3, 1})
                .start();
        play.run(600);
        QCOMPARE(play.others(TargetChanged, "e"), Names{"player"});
        QVERIFY(!play.threat("e", "player").visible);
        play.put("player", {4, 0, 25}).run(300);
        QCOMPARE(play.movesOf("e"), (Names{"hide", "hide"}));
        QVERIFY(play.at("e").z < 12);
    }

    void itDoesNotHideForEverFromSomeoneWhoHasLeft()
    {
        auto play = gunner(10, "{'name':'hide','spots':'cover','considerations':[{'input':'cover'}]}",
                           "'memory':1,'ai_range':20,'search_time':1")
                        .block({4, 0, 12}, {4, 3, 1})
                        .start();
        QCOMPARE(play.run(1200).targetOf("e"), "player");
        QCOMPARE(play.put("player", {-28, 0, -28}).run(1200).tableOf("e"), Names{});
    }

    void itDoesNotCircleAPlaceThatItCanSeeIsEmpty()
    {
        auto play = gunner(5, "{'name':'circle','near':4,'far':6}", "'memory':2,'ai_range':15,'search_time':1").start();
        QCOMPARE(play.run(30).put("player", {-28, 0, -28}).run(900).tableOf("e"), Names{});
    }

    void markersAreSharedOutAndCanBeDisabled()
    {
        Stage stage = gunner(10, "{'name':'perch','spots':'markers','tag':'perch','far':30,'hold':99}")
                          .enemy("other", {1, 0, 10}, "'enemy':'f'");
        stage.add("marker", "off", {0, 0, 11}, "'tags':['perch'],'enabled':false")
            .add("marker", "untagged", {0, 0, 12});
        auto play = stage.add("marker", "near", {0, 0, 14}, "'tags':['perch']")
                        .add("marker", "far", {9, 0, 14}, "'tags':['perch']")
                        .start();
        play.run(300);
        VERIFY_BETWEEN(play.gap("e", {0, 0, 14}), 0, 0.05);
        VERIFY_BETWEEN(play.gap("other", {9, 0, 14}), 0, 0.05);
    }

    void travelIsTheWayRoundAWall()
    {
        Stage stage = gunner(10,
                             "{'name':'perch','spots':'markers','tag':'perch','far':30,'hold':99,'considerations':[{'"
                             "input':'travel','from':40,'to':0}]}")
                          .block({2, 0, 15}, {0.5, 3, 16});
        auto play = stage.add("marker", "beyond", {3.5, 0, 14}, "'tags':['perch']")
                        .add("marker", "open", {-8, 0, 10}, "'tags':['perch']")
                        .start();
        VERIFY_BETWEEN(play.run(300).gap("e", {-8, 0, 10}), 0, 0.05);
    }

    void turnsGoRoundInTheOrderOfWaiting()
    {
        auto play = gang(4, "'cooldown':1").start();
        const Names strikers = play.runSeconds(20).subjects(Ability);
        QVERIFY(strikers.size() >= 8);
        for (std::size_t i = 4; i < strikers.size(); ++i)
            QCOMPARE(strikers[i], strikers[i - 4]);
        QCOMPARE(std::set(strikers.begin(), strikers.end()).size(), 4U);
    }

    void aTurnLapsesUnusedOrOnAStagger()
    {
        const auto holder = [](Play& play) { return play.simulation.query().hasTurn(play.body("e0")) ? "e0" : "e1"; };
        auto play = gang(2, "'min_range':50").start();
        QCOMPARE(holder(play.run(170)), "e0");
        QCOMPARE(holder(play.run(30)), "e1");
        QCOMPARE(holder(play.then("damage", "e1").run(12)), "e0");
    }

    void aCrowdThatDecidesAtOnceIsSpreadOverFrames()
    {
        auto play = gang(300, "'cooldown':1").start();
        const Frames taken = play.run(30).frames(Moved);
        for (const int frame : taken)
            QVERIFY(std::ranges::count(taken, frame) <= 12);
        QVERIFY(taken.size() > 30);
    }

    void randomFollowsTheSeed()
    {
        const Stage stage = gunner(10, "{'name':'roam','spots':'around_self','considerations':[{'input':'random'}]}");
        const auto spot = [&](int seed) { return stage.start(seed).mind("e").manoeuvre.spot; };
        QCOMPARE(spot(1), spot(1));
        QVERIFY(spot(1) != spot(2) || spot(1) != spot(3));
    }

    void explainingAVetoedSpotCastsNoRay()
    {
        const Stage stage = gunner(
            10,
            "{'name':'m','considerations':[{'input':'flank','to':180,'curve':'step'},{'input':'cover','low':0.5}]}");
        Trace trace;
        Play plain(stage.world());
        Play traced(stage.world());
        traced.hooks.trace = &trace;
        QCOMPARE(traced.run().simulation.counts().rays, plain.run().simulation.counts().rays);
        const MoveRecord& record = trace.thinks.begin()->second.moves.at(0);
        QCOMPARE(record.verdict, MoveRecord::Verdict::Taken);
        QCOMPARE(record.spots[record.best].position, plain.mind("e").manoeuvre.spot);
        QCOMPARE(record.spots.front().factors.size(), 2U);
    }
};

GARRISON_SUITE(MoveTest);

} // namespace garrison::test

#include "MoveTest.moc"
