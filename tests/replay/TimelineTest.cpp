#include "core/replay/Breakpoints.h"
#include "core/replay/explain/Explanation.h"
#include "core/replay/explain/Wording.h"
#include "tests/replay/Yard.h"

namespace garrison::test {

class TimelineTest : public QObject {
    Q_OBJECT

    static constexpr int kBattleFrames = 900;

    /// Three factions, a door, a boss on markup, and a wall that rises anywhere.
    static std::shared_ptr<const World> battle(Random& random)
    {
        std::string entities = Yard::hero("0, 0, 25")
            + "{'kind': 'destructible', 'name': 'wall', 'position': [0, 0, 10], 'size': [14, 3, 1], 'lock_on': 'ai', "
              "'standing': false},"
              "{'kind': 'door', 'name': 'door', 'position': [0, 0, -12], 'size': [14, 3, 0.4]},"
              "{'kind': 'markup_set', 'name': 'set', 'position': [0, 5, 0], 'interval': 1.3},"
              "{'kind': 'markup', 'name': 'high', 'set': 'set', 'position': [0, 6, 12]},"
              "{'kind': 'markup', 'name': 'far', 'set': 'set', 'position': [3, 4, -5]},"
            + Yard::placer("boss", "0, 0, 0", "'enemy': 'bow', 'markup_set': 'set'");
        for (int i = 0; i < 10; ++i) {
            entities += Yard::placer(
                fmt::format("e{}", i), fmt::format("{}, 0, {}", random.below(9) - 4, 6 - 4 * i),
                fmt::format("'mode': 'wander', 'trigger': 'distance', 'ai_range': {}, 'faction': '{}', 'enemy': '{}'",
                            8 + random.below(40), i % 4 == 3 ? "rebels" : "enemies", i % 3 == 0 ? "bow" : "grunt"));
        }
        return Yard::world(entities);
    }

    static Scenario randomSteps(Random& random)
    {
        std::string steps;
        for (int i = 0; i < 30; ++i) {
            const std::string place = fmt::format("'to': [{}, 0, {}]", random.below(9) - 4, random.below(50) - 20);
            const std::string kinds[] = {
                "'do': 'walk', 'who': 'hero', " + place,
                "'do': 'raise', 'who': 'wall', 'yaw': 15, " + place,
                "'do': 'lower', 'who': 'wall'",
                "'do': 'call', 'who': 'door'",
                "'do': 'call', 'who': 'door', 'verb': 'shut'",
                fmt::format("'do': 'damage', 'who': 'e{}', 'amount': 60, 'by': 'hero'", random.below(10))};
            steps += fmt::format("{{'frame': {}, {}}},", random.below(kBattleFrames), kinds[random.below(6)]);
        }
        return Yard::scenario(steps);
    }

    static std::vector<std::string> straightHashes(const std::shared_ptr<const World>& world, const Scenario& scenario)
    {
        Simulation simulation(world, scenario.seed);
        const StepSchedule schedule(stepsInForce(scenario));
        std::vector<std::string> hashes;
        for (int frame = 0; frame < kBattleFrames; ++frame) {
            simulation.step(schedule.at(frame));
            hashes.push_back(simulation.state().hash());
        }
        return hashes;
    }

    static std::string everyExplanation(Timeline& timeline)
    {
        std::string text;
        for (const EntityId entity : timeline.world().entities.ids())
            text += explanationText(timeline.world(), explain(timeline, entity));
        return text;
    }

private slots:
    void aBriefRunExplainsAsAWholeOneDoesAndDoesNotGrow()
    {
        Random random(5);
        const auto world = battle(random);
        const Scenario scenario = randomSteps(random);
        Timeline whole(world, scenario);
        for (const int frame : {0, 333, kBattleFrames, 3 * kBattleFrames}) {
            whole.seek(frame);
            Timeline brief = Timeline::endingAt(world, scenario, frame);
            QCOMPARE(everyExplanation(brief), everyExplanation(whole));
            for (const Event& event : whole.history().eventsBetween(frame / 2, frame / 2 + 30))
                QVERIFY(event.frame > frame
                        || std::ranges::equal(brief.eventsIn(event.frame), whole.eventsIn(event.frame)));
            QVERIFY(brief.history().byteSize() < 200 * sizeof(Event));
        }
    }

    void randomSeeksEqualAStraightRun_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= 4; ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    void randomSeeksEqualAStraightRun()
    {
        QFETCH(int, seed);
        Random random(seed);
        const auto world = battle(random);
        const Scenario scenario = randomSteps(random);
        const std::vector<std::string> hashes = straightHashes(world, scenario);

        Timeline timeline(world, scenario, {.interval = 7 + random.below(60)});
        std::map<int, std::string> explained;
        for (int i = 0; i < 40; ++i) {
            const int frame = i % 3 == 2 ? std::clamp(timeline.frame() + random.below(7) - 3, 0, kBattleFrames - 1)
                                         : random.below(kBattleFrames);
            timeline.seek(frame);
            QCOMPARE(timeline.state().hash(), hashes[frame]);
            explained[frame] = everyExplanation(timeline);
        }
        Timeline straight(world, scenario);
        for (const auto& [frame, text] : explained) {
            while (straight.frame() < frame)
                straight.seek(straight.frame() + 1);
            QCOMPARE(everyExplanation(straight), text);
        }
    }

    void aLongRunThinsItsKeyframesAndStillSeeksExactly()
    {
        Random random(9);
        const auto world = battle(random);
        const Scenario scenario = randomSteps(random);
        const std::vector<std::string> hashes = straightHashes(world, scenario);
        constexpr std::size_t kLimit = 100'000;
        Timeline timeline(world, scenario, {.interval = 10, .mostBytes = kLimit});
        timeline.seek(kBattleFrames - 1);
        QVERIFY(timeline.keyframes().interval() > 10);
        QVERIFY(timeline.keyframes().byteSize() <= kLimit);
        for (const int frame : {0, 451, 159, 160, 898}) {
            timeline.seek(frame);
            QCOMPARE(timeline.state().hash(), hashes[frame]);
        }
    }

    void actingInThePastEqualsARunWithThatStep()
    {
        Random random(5);
        const auto world = battle(random);
        Scenario scenario = randomSteps(random);
        Timeline timeline(world, scenario);
        timeline.seek(kBattleFrames - 1);
        const std::unique_ptr<Timeline> old = timeline.fork();
        const std::string oldHash = timeline.state().hash();

        scenario.steps.push_back({.frame = 333, .kind = StepKind::Damage, .who = "hero"});
        timeline.rewrite(scenario);
        QCOMPARE(timeline.frame(), 332);
        timeline.seek(kBattleFrames - 1);
        QCOMPARE(timeline.state().hash(), straightHashes(world, scenario).back());
        QCOMPARE(firstDifference(timeline.history(), old->history()), 333);
        old->seek(100);
        old->seek(kBattleFrames - 1);
        QCOMPARE(old->state().hash(), oldHash);
    }

    void anEditThatNobodyMeetsMakesNoDifference()
    {
        const std::string fight = Yard::hero() + Yard::placer("guard", "0, 0, 0");
        Timeline before(Yard::world(fight), {});
        Timeline after(Yard::world(Yard::placer("unused", "0, 0, -30", "'trigger': 'external_call'") + fight), {});
        before.seek(200);
        after.seek(200);
        QVERIFY(!firstDifference(before.history(), after.history()));
    }

    void breakpointsStopAtTheirFrame()
    {
        const auto world = Yard::world(Yard::hero() + Yard::placer("a", "0, 0, 0") + Yard::placer("b", "2, 0, 0")
                                           + Yard::placer("c", "4, 0, 0"),
                                       "'live_budget': 2");
        Timeline timeline(
            world, Yard::scenario("{'frame': 40, 'do': 'kill', 'who': 'a'}, {'frame': 50, 'do': 'kill', 'who': 'b'}"));
        timeline.seek(60);
        const auto find = [&](Breakpoint breakpoint, int first, int last) {
            const auto found =
                findBreak(*world, timeline.history(), {&breakpoint, 1}, std::array{world->find("b")}, first, last);
            return found ? fmt::format("{}: {}", found->frame, plainText(*world, found->text)) : "none";
        };
        QCOMPARE(find({.event = EventKind::Died}, 0, 60), "40: a died");
        QCOMPARE(find({.event = EventKind::Died}, 60, 0), "50: b died");
        QCOMPARE(find({.event = EventKind::Died, .onlySelection = true}, 0, 60), "50: b died");
        QCOMPARE(find({.event = EventKind::Died}, 41, 49), "none");
        QCOMPARE(find({Breakpoint::Condition::OverBudget}, 0, 60), "2: 3 are alive, over the budget of 2");
        QCOMPARE(find({Breakpoint::Condition::OverBudget}, 3, 60), "none");
    }

    void aStuckEnemyIsABreak()
    {
        const auto world =
            Yard::world("{'kind': 'route', 'name': 'beat', 'points': [[0, 0, -30], [0, 0, 30]]},"
                        + Yard::placer("patrol", "0, 0, 0", "'enemy': 'snail', 'mode': 'patrol', 'route': 'beat'"));
        Timeline timeline(world, {});
        timeline.seek(600);
        const Breakpoint stuck{Breakpoint::Condition::Stuck};
        const auto found = findBreak(*world, timeline.history(), {&stuck, 1}, {}, 0, 600);
        QVERIFY(found);
        timeline.seek(found->frame - 1);
        QVERIFY(!timeline.state().isStuck(*timeline.state().bodyOf(found->who)));
        timeline.seek(found->frame);
        VERIFY_CONTAINS(explanationText(*world, explain(timeline, found->who)), "It is stuck");
    }
};

GARRISON_SUITE(TimelineTest);

} // namespace garrison::test

#include "TimelineTest.moc"
