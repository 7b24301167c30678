#include "core/analysis/playtest/Playtest.h"
#include "tests/analysis/Site.h"

#include <nlohmann/json.hpp>

namespace garrison::test {

class PlaytestTest : public QObject {
    Q_OBJECT

private slots:
    void itFightsThroughDoorsWavesAndWalls();
    void aRunPlaysAgainFromItsScenario();
    void aRunDependsOnItsSeedAlone();
    void itFetchesAKeyForALockThatItHasPassed();
    void itFightsWithItsKitAndDodges();
    void aSoftlockBlocksIt();
    void aBlockedRunNamesOnlyTheDoorInItsWay();
    void deathsAreCountedByEncounterAndItLearns();
    void itGivesUpAFightThatCannotBeWon();
    void itWaitsForOneWhoIsSentToOpenTheWay();
    void aDropIsLeftUntilLast();
    void itDoesNotChaseRoundALadderForEver();
    void endlessEnemiesDoNotKeepItForEver();
    void itFinishesTheSample();
};

static Array<BotRun> playSeeds(const std::shared_ptr<const World>& world, int first, int last,
                               PlaytestOptions options = {})
{
    return playtest(world, first, last, options).value();
}

static std::string lineOf(const BotRun& run)
{
    return botRunToJson(run, false).dump();
}

/// A keeper who holds the key, a wall to break, and two waves behind a gate.
static std::shared_ptr<const World> gauntlet()
{
    Site site(10, 100);
    site.player({0, 0, -45}, "'health': 1000").grunt("keeper", {0, 0, -30}, "'layer': 'Porch'");
    site.put("death_actor", "key", {0, 0, 0}, "'watch': ['keeper'], 'targets': ['first']");
    site.put("door", "first", {0, 0, -20}, "'size': [12, 3, 0.4]");
    site.put("destructible", "wall", {0, 0, -5}, "'size': [12, 3, 1]");
    site.put("volume", "plate", {3, 0, 15}, "'size': [0.5, 3, 0.5]");
    site.put("trigger_actor", "start", {0, 0, 0}, "'volume': 'plate', 'targets': ['waves']");
    site.put("wave_spawner", "waves", {0, 0, 0}, "'waves': [['a', 'b'], ['a']], 'pause': 5, 'doors': ['last']");
    site.grunt("a", {-2, 0, 25}, "'trigger': 'external_call'").grunt("b", {2, 0, 25}, "'trigger': 'external_call'");
    site.put("door", "last", {0, 0, 30}, "'size': [12, 3, 0.4]");
    return site.grunt("forgotten", {0, 0, 45}, "'trigger': 'external_call'").world();
}

void PlaytestTest::itFightsThroughDoorsWavesAndWalls()
{
    for (const BotRun& run : playSeeds(gauntlet(), 1, 4)) {
        QVERIFY2(run.ending == Ending::Finished, lineOf(run).c_str());
        QCOMPARE(run.kills, 4);
        QCOMPARE(run.peakLive, 2);
        QCOMPARE(run.neverMet, Array<std::string>{"forgotten"});
        QCOMPARE(run.encounters.count(), 2);
        QCOMPARE(run.encounters[0].name, "Porch");
        QCOMPARE(run.encounters[1].name, "waves");
        QCOMPARE(run.encounters[1].kills, 3);
        QVERIFY(run.damageTaken > 0);
        QCOMPARE(run.encounters[0].damageTaken + run.encounters[1].damageTaken, run.damageTaken);
    }
}

void PlaytestTest::aRunPlaysAgainFromItsScenario()
{
    const auto world = gauntlet();
    const BotRun run = playSeeds(world, 7, 7)[0];
    const Played played(world, run.scenario);
    QCOMPARE(played.simulation.state().hash(), run.hash);
    QCOMPARE(played.peakLive, run.peakLive);
}

void PlaytestTest::aRunDependsOnItsSeedAlone()
{
    const auto world = gauntlet();
    const Array<BotRun> all = playSeeds(world, 1, 3);
    QCOMPARE(lineOf(playSeeds(world, 3, 3)[0]), lineOf(all[2]));
    QVERIFY(all[0].frames != all[1].frames || all[1].frames != all[2].frames);
}

void PlaytestTest::itFetchesAKeyForALockThatItHasPassed()
{
    Site site(8, 80);
    site.player({0, 0, 0}).put("door", "gate", {0, 0, 5}, "'size': [10, 3, 0.4]").put("switch", "key", {0, 0, -35});
    site.put("switch", "lock", {2, 1, 4.6}, "'needs': ['key'], 'targets': ['gate']");
    site.put("door", "last", {0, 0, 20}, "'size': [10, 3, 0.4]");
    const auto world = site.put("switch", "button", {0, 1, 10}, "'once': false, 'targets': ['last']").world();
    for (const BotRun& run : playSeeds(world, 1, 3)) {
        VERIFY_CONTAINS(lineOf(run), "\"finished\"");
        QCOMPARE(std::ranges::count(run.scenario.steps, StepKind::Use, &Step::kind), 3);
    }
}

void PlaytestTest::itFightsWithItsKitAndDodges()
{
    const auto damageWith = [](const QString& dodge) {
        Site site(20, 40);
        site.player({0, 0, -15}, "'health': 5000, 'ability_set': 'player', 'melee_range': 1.6" + dodge);
        site.put("placer", "a", {0, 0, 0}, "'enemy': 'giant', 'trigger': 'begin_play'");
        const auto world = site.put("placer", "b", {0, 0, 15}, "'enemy': 'duellist', 'trigger': 'begin_play'").world();
        float damage = 0;
        for (const BotRun& run : playSeeds(world, 1, 4)) {
            const auto count = [&](StepKind kind) { return std::ranges::count(run.scenario.steps, kind, &Step::kind); };
            if (run.kills != 2 || count(StepKind::Attack) > 0 || (count(StepKind::Dodge) > 0) == dodge.isEmpty())
                QTest::qFail(lineOf(run).c_str(), __FILE__, __LINE__);
            damage += run.damageTaken;
        }
        return damage;
    };
    VERIFY_BETWEEN(damageWith(", 'dodge_time': 0.45"), 0, 0.75 * damageWith(""));
}

void PlaytestTest::aSoftlockBlocksIt()
{
    Site site(8, 60);
    site.player({0, 0, -20}).put("door", "gate", {0, 0, 0}, "'size': [10, 3, 0.4]").grunt("keeper", {0, 0, 20});
    site.put("death_actor", "key", {0, 0, 0}, "'watch': ['keeper'], 'targets': ['gate']");
    const BotRun run = playSeeds(site.world(), 1, 1)[0];
    QVERIFY2(run.ending == Ending::Blocked, lineOf(run).c_str());
    VERIFY_NEAR(run.explored, 0.5, 0.05);
    VERIFY_NEAR(run.missed[0].position.z, 15, 3);
    QCOMPARE(run.neverMet, Array<std::string>{"keeper"});

    // With a way round, the ground under the gate is not missed.
    site.put("door", "gate", {-2, 0, 0}, "'size': [4, 3, 20]").put("death_actor", "key", {0, 0, 0});
    QVERIFY(playSeeds(site.world(), 1, 1)[0].gotEverywhere());
}

void PlaytestTest::aBlockedRunNamesOnlyTheDoorInItsWay()
{
    Site site(8, 80);
    site.player({0, 0, -35}).put("volume", "plate", {0, 0, -15}, "'size': [10, 3, 2]");
    site.put("trigger_actor", "trap", {0, 0, 0},
             "'volume': 'plate', 'targets': [{'to': 'behind', 'do': 'shut'}, {'to': 'ahead', 'do': 'shut'}]");
    site.put("door", "behind", {0, 0, -30}, "'size': [10, 3, 0.4], 'open': true");
    site.put("door", "screen", {-3, 0, -5}, "'size': [3, 3, 0.4]");
    site.put("door", "ahead", {0, 0, 5}, "'size': [10, 3, 0.4], 'open': true");
    site.put("door", "beyond", {0, 0, 20}, "'size': [10, 3, 0.4]");
    const BotRun run = playSeeds(site.world(), 1, 1)[0];
    QCOMPARE(botRunToJson(run, false)["blocked_by"].dump(), R"(["ahead"])");
    VERIFY_CONTAINS(endingInWords(run), "was blocked by ahead after");
}

static std::shared_ptr<const World> ambush(int health)
{
    Site site(12, 50);
    site.player({0, 0, -22}, QString("'health': %1").arg(health))
        .put("volume", "den", {0, 0, 10}, "'size': [12, 3, 30]");
    for (int i = 0; i < 4; ++i)
        site.grunt(QString("e%1").arg(i), {2 * i - 3, 0, 10}, "'trigger': 'volume', 'volume': 'den'");
    return site.world();
}

void PlaytestTest::deathsAreCountedByEncounterAndItLearns()
{
    const auto world = ambush(80);
    const BotRun run = playSeeds(world, 1, 1)[0];
    QVERIFY2(run.ending == Ending::Finished && !run.deaths.empty(), lineOf(run).c_str());
    QCOMPARE(run.encounters[0].name, "den");
    QCOMPARE(run.encounters[0].deaths, run.deaths.count());
    QCOMPARE(Played(world, run.scenario).simulation.state().hash(), run.hash);
}

void PlaytestTest::itGivesUpAFightThatCannotBeWon()
{
    const BotRun run = playSeeds(ambush(10), 1, 1, {.damage = 1})[0];
    QVERIFY2(run.ending == Ending::Defeated, lineOf(run).c_str());
    QCOMPARE(run.deaths.count(), 10);
    VERIFY_CONTAINS(endingInWords(run), "gave up on den, and played the rest");
    QVERIFY(run.gotEverywhere() && run.kills == 0);
    QCOMPARE(playSeeds(ambush(10), 1, 1, {.mostFrames = 90})[0].ending, Ending::OutOfTime);
}

void PlaytestTest::itWaitsForOneWhoIsSentToOpenTheWay()
{
    Site site(6, 120);
    site.player({0, 0, -57}).put("door", "gate", {0, 0, -52}, "'size': [8, 3, 0.4]");
    site.grunt("porter", {0, 0, 55}, "'trigger': 'begin_play', 'faction': 'players'");
    site.put("volume", "porch", {0, 0, -57}).put("volume", "winch", {0, 0, -46});
    site.put("trigger_actor", "knock", {0, 0, 0},
             "'volume': 'porch', 'targets': [{'to': 'porter', 'do': 'go', 'with': 'winch'}]");
    site.put("trigger_actor", "wound", {0, 0, 0}, "'volume': 'winch', 'filter': ['enemy'], 'targets': ['gate']");
    const BotRun run = playSeeds(site.world(), 1, 1).front();
    QVERIFY2(run.ending == Ending::Finished, lineOf(run).c_str());
}

void PlaytestTest::aDropIsLeftUntilLast()
{
    Site site(30, 30);
    site.block({0, -6, 22}, {12, 1, 12}).player({0, 0, 13});
    site.put("nav_link", "pit", {0, 0, 14}, "'to': [0, -5, 18], 'two_way': false");
    for (const BotRun& run : playSeeds(site.world(), 1, 3)) {
        QVERIFY2(run.gotEverywhere(), lineOf(run).c_str());
        VERIFY_NEAR(run.pacing.back().position.y, -5, 0.3);
    }
}

void PlaytestTest::itDoesNotChaseRoundALadderForEver()
{
    Site site(24, 24);
    site.block({0, 0, 6}, {8, 5, 8}).player({0, 0, -8}, "'health': 1000");
    site.put("nav_link", "ladder", {0, 0, 1}, "'to': [0, 5, 3]").grunt("e", {0, 5, 8});
    for (const BotRun& run : playSeeds(site.world(), 1, 8, {.mostFrames = 120 * kFramesPerSecond}))
        QVERIFY2(run.ending == Ending::Finished && run.kills == 1, lineOf(run).c_str());
}

void PlaytestTest::endlessEnemiesDoNotKeepItForEver()
{
    Site site(8, 8);
    site.put("player", "astray", {0, 50, 0}).player({0, 0, 0}, "'health': 100000").put("volume", "all", {0, 0, 0});
    site.put("trigger_actor", "start", {0, 0, 0}, "'volume': 'all', 'targets': ['again']");
    site.put("relay", "again", {0, 0, 0}, "'once': false, 'delay': 1, 'targets': ['e', 'again']");
    const BotRun run = playSeeds(site.grunt("e", {0, 0, 1}, "'trigger': 'external_call'").world(), 1, 1)[0];
    QVERIFY2(run.ending == Ending::Finished && run.kills > 100, lineOf(run).c_str());
}

void PlaytestTest::itFinishesTheSample()
{
    for (const BotRun& run : playSeeds(Site::sample(), 1, 2))
        QVERIFY2(!run.foundSomething() && run.neverMet.empty(), lineOf(run).c_str());
}

GARRISON_SUITE(PlaytestTest);

} // namespace garrison::test

#include "PlaytestTest.moc"
