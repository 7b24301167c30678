#include "core/ai/Questions.h"
#include "tests/stage/Stage.h"
#include "tests/support/Suite.h"

namespace garrison::test {

class MarkupTest : public QObject {
    Q_OBJECT

    using enum EventKind;

    /// The player looks along +Z, and `best` is a little better than `second`.
    static Stage arena(std::string_view set = "'move':'fly'")
    {
        return Stage()
            .settings("'spawns_per_frame':9")
            .player({0, 0, -5})
            .add("markup_set", "set", {0, 0, -15}, fmt::format("'interval':0.5,{}", set))
            .add("markup", "second", {-4, 0, 10}, "'set':'set'")
            .add("markup", "best", {2, 0, 10}, "'set':'set'")
            .enemy("boss", {15, 0, 15}, "'markup_set':'set'");
    }

    static MarkupRanking rank(Play& play) { return rankMarkup(play.simulation.query(), play.world().find("set")); }

private slots:
    void theScoreIsTheProductOfDistanceAngleAndSight()
    {
        auto play = Stage()
                        .block({-5, 0, 5}, {2, 4, 2})
                        .player({0, 0, 0})
                        .add("markup_set", "set", {}, "'optimal_distance':10,'distance_limit':20,'min_distance':3")
                        .add("markup", "open", {10, 1.6, 10}, "'set':'set'")
                        .add("markup", "hidden", {-10, 1.6, 10}, "'set':'set'")
                        .add("markup", "close", {0, 1.6, 2}, "'set':'set'")
                        .add("markup", "floor", {0, 0, 10}, "'set':'set'")
                        .start();
        const auto scores = rank(play).scores;
        VERIFY_NEAR(scores[0].score, (1 - (std::sqrt(200) - 10) / 20) * 0.5, 1e-4);
        QVERIFY(scores[1].score == 0 && scores[1].obstruction.triangle != kNone);
        QCOMPARE(scores[2].distance, 0.0f);
        QCOMPARE(scores[3].sight, 1.0f);
        play.then("teleport", "player", "'yaw':45,'pitch':45").run();
        VERIFY_NEAR(rank(play).scores[0].angle, 0.5, 1e-4);
    }

    void aBossAppearsAtTheWinnerAndFallsBackWhenAllAreVetoed()
    {
        auto play = arena("'move':'blink'").start();
        QCOMPARE(play.at("boss"), Vec3(2, 0, 10));
        play.then("teleport", "player", "'yaw':180").run(30);
        QCOMPARE(play.others(MarkupChosen, "boss"), (Names{"best", ""}));
        QCOMPARE(play.at("boss"), Vec3(0, 0, -15));
    }

    void aFlyerGoesAtItsSpeedAndNeverChases()
    {
        auto play = arena().start();
        play.then("teleport", "player", "'yaw':-30").run(59);
        VERIFY_NEAR(play.at("boss").x, 0, 0.1);
        QCOMPARE(play.runSeconds(5).at("boss"), Vec3(-4, 0, 10));
    }

    void twoBossesNeverShareMarkup()
    {
        auto play = arena()
                        .enemy("twin", {15, 0, 12}, "'markup_set':'set'")
                        .enemy("third", {15, 0, 9}, "'markup_set':'set'")
                        .start();
        play.runSeconds(2);
        QCOMPARE(play.others(MarkupChosen, ""), (Names{"best", "second", ""}));
        QCOMPARE(play.then("kill", "boss").runSeconds(2).others(MarkupChosen, "twin"), (Names{"second", "best"}));
    }

    void aWalkerPassesOverMarkupThatItCannotWalkTo()
    {
        auto play = arena("'move':'walk'")
                        .block({0, 0, 11}, {3, 2.2, 3})
                        .add("markup", "plinth", {0, 2.3, 10}, "'set':'set'")
                        .start();
        QCOMPARE(play.nameOf(rank(play).best), "plinth");
        QCOMPARE(play.others(MarkupChosen, "boss"), Names{"best"});
        VERIFY_BETWEEN(play.then("teleport", "player", "'yaw':-30").runSeconds(4).gap("boss", {-4, 0, 10}), 0, 0.5);
    }

    void considerationsKeepABossMovingOrStopItDithering()
    {
        auto restless = arena("'move':'blink','considerations':[{'input':'is_current','curve':'inverse'}]").start();
        QCOMPARE(restless.run(65).others(MarkupChosen, "boss"), (Names{"best", "second", "best"}));
        auto steady = arena("'move':'blink','considerations':[{'input':'is_current','low':0.5}]").start();
        QCOMPARE(steady.then("teleport", "player", "'yaw':-15").run(65).others(MarkupChosen, "boss"), Names{"best"});
    }

    void eachCurveHasItsShape()
    {
        const auto at = [](Curve curve) {
            return Consideration{.from = 10, .to = 14, .curve = curve, .stepAt = 0.3, .points = {{0, 1}, {0.5, 0.2}}}
                .respond(11);
        };
        QCOMPARE(at(Curve::Linear), 0.25);
        QCOMPARE(at(Curve::Inverse), 0.75);
        QCOMPARE(at(Curve::Square), 0.0625);
        QCOMPARE(at(Curve::Root), 0.5);
        QCOMPARE(at(Curve::Step), 0.0);
        QCOMPARE(at(Curve::Points), 0.6);
    }
};

GARRISON_SUITE(MarkupTest);

} // namespace garrison::test

#include "MarkupTest.moc"
