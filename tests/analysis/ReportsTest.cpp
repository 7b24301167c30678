#include "core/analysis/reports/Report.h"
#include "core/analysis/reports/ground/WalkableGround.h"
#include "tests/analysis/Site.h"

#include <nlohmann/json.hpp>

#undef emit // Qt's macro is the name of a function in TBB.
#include <tbb/task_arena.h>

namespace garrison::test {

class ReportsTest : public QObject {
    Q_OBJECT

private slots:
    void onlyGroundThatCanBeWalkedToIsSampled();
    void theSamplesCoverTheirGroundExactly();
    void aPerchIsOneCheeseSpotAndPlaysAsOne();
    void anEnemyThatCanWalkToAShotIsNotCheesed();
    void anEnemyThatCanBreakThroughIsNotCheesed();
    void anAcceptedEnemyDoesNotHideItsNeighbour();
    void theBudgetCountsThoseWhoLingerAndPlaysAsCounted();
    void thoseWhoCannotBeGatheredAreOnlyANote();
    void theBudgetCountsOneWaveAtATime();
    void theLongestQueueWaitIsTimed();
    void popInIsSeenWhenPlayed();
    void aThinTripwireIsNotMissed();
    void helpThatADeathCallsIsWatchedFromTheFight();
    void helpThatAnAlarmOrAnAbilityCallsIsCounted();
    void aSoftlockIsTracedToItsCause();
    void wavesThatShutThePlayerOutNeverEnd();
    void aKeyBehindItsOwnDoorIsNamed();
    void aKeyThatWasTakenStillOpensADoorThatShutsBehind();
    void aDropWithNoWayOn();
    void aDoorThatShutsThePlayerInIsFound();
    void aGateBehindAPlayerWhoCanGoOnIsNoFinding();
    void onlyWhatCanFireAfterwardsOpensADoor();
    void everyCountOfEnemiesHasItsColourInTheLegend();
    void markupThatNeverWinsSaysWhy();
    void theSuggestedMarkupMendsAFallback();
    void withoutGroundToStartFromItSaysSo();
    void itCanBeCancelled();
    void theSampleHasOnlyItsPlantedFlawsOnAnyNumberOfCores();
};

static Report reportOn(Site& site, ReportKind kind)
{
    return runReport(site.world(), kind).value();
}

/// As in "gate never-opens, key never-fires".
static QString summaryOf(const Array<Finding>& findings)
{
    QStringList words;
    for (const Finding& finding : findings)
        words << QString::fromStdString(finding.entity + ' ' + finding.code).trimmed();
    return words.join(", ");
}

static QString findingsOn(Site& site, ReportKind kind)
{
    return summaryOf(reportOn(site, kind).findings);
}

static double figureOf(const Report& report, const std::string& name)
{
    return std::ranges::find(report.figures, name, &Figure::name)->value;
}

static Site& addPerch(Site& site)
{
    return site.block({0, 0, 0}, {6, 5, 6})
        .put("nav_link", "drop", {0, 5, 2}, "'to': [0, 0, 5], 'two_way': false")
        .player({0, 5, 0});
}

void ReportsTest::onlyGroundThatCanBeWalkedToIsSampled()
{
    Site site(10, 40);
    site.block({0, 3, -15}, {10, 0.3, 10}).player({0, 0, -15}).put("door", "gate", {0, 0, 0}, "'size': [12, 3, 0.4]");
    const auto areaSampled = [&] {
        const Report report = reportOn(site, ReportKind::Budget);
        double area = 0;
        for (int sample = 0; sample < report.ground->count(); ++sample)
            area += (*report.ground)[sample].area;
        return area;
    };
    VERIFY_BETWEEN(areaSampled(), 155, 180);
    site.put("volume", "mat", {0, 0, -5})
        .put("trigger_actor", "step", {0, 0, -5}, "'volume': 'mat', 'targets': ['gate']");
    VERIFY_BETWEEN(areaSampled(), 330, 365);
    site.put("nav_link", "ladder", {0, 0, -9}, "'to': [0, 3.3, -11]");
    VERIFY_BETWEEN(areaSampled(), 405, 450);
}

void ReportsTest::theSamplesCoverTheirGroundExactly()
{
    const NavView nav(Site::sample()->navGraphs[0]);
    const std::vector<std::uint8_t> everyCell(nav.graph().cells.size(), 1);
    for (const float spacing : {0.7f, 1.0f, 2.0f}) {
        const WalkableGround ground(nav, everyCell, spacing);
        double area = 0;
        for (int sample = 0; sample < ground.count(); ++sample)
            area += ground[sample].area;
        VERIFY_NEAR(area, nav.graph().mesh().area(), 0.05);
    }
}

void ReportsTest::aPerchIsOneCheeseSpotAndPlaysAsOne()
{
    Site site(40, 40);
    addPerch(site).grunt("e", {0, 0, -15});
    const Report report = reportOn(site, ReportKind::Cheese);
    QCOMPARE(summaryOf(report.findings), "e cheese-spot");
    VERIFY_NEAR(report.findings[0].position.y, 5, 0.3);
    const Played played(report.world, report.scenarioOf(report.findings[0]));
    QVERIFY(played.first(EventKind::Damaged, "e"));
    QVERIFY(!played.first(EventKind::Damaged, "p1"));

    site.put("nav_link", "drop", {0, 5, 2}, "'to': [0, 0, 5]");
    QCOMPARE(findingsOn(site, ReportKind::Cheese), "");
    QVERIFY(Played(site.world(), report.scenarioOf(report.findings[0])).first(EventKind::Damaged, "p1"));
}

void ReportsTest::anEnemyThatCanWalkToAShotIsNotCheesed()
{
    Site site(30, 80);
    addPerch(site).put("placer", "e", {0, 0, -35}, "'enemy': 'bowman', 'trigger': 'begin_play'");
    QCOMPARE(findingsOn(site, ReportKind::Cheese), "");
    site.put("placer", "e", {0, 0, -35}, "'enemy': 'bowman', 'trigger': 'begin_play', 'hold_position': true");
    QCOMPARE(findingsOn(site, ReportKind::Cheese), "e rooted-enemy");
}

void ReportsTest::anEnemyThatCanBreakThroughIsNotCheesed()
{
    Site site(6, 40);
    const QString fence = "'size': [8, 1, 4], 'blocks_sight': false, 'damaged_by': ['enemy'], ";
    site.player({0, 0, -15})
        .grunt("e", {0, 0, 15})
        .put("destructible", "fence", {0, 0, 0}, fence + "'lock_on': 'none'");
    const Report report = reportOn(site, ReportKind::Cheese);
    QCOMPARE(summaryOf(report.findings), "e cheese-spot");
    site.put("destructible", "fence", {0, 0, 0}, fence + "'lock_on': 'ai'");
    QCOMPARE(findingsOn(site, ReportKind::Cheese), "");
    QVERIFY(Played(site.world(), report.scenarioOf(report.findings[0])).first(EventKind::Damaged, "p1"));
}

void ReportsTest::anAcceptedEnemyDoesNotHideItsNeighbour()
{
    Site site(40, 40);
    addPerch(site)
        .grunt("meant", {0, 0, -12}, "'trigger': 'begin_play', 'tags': ['accept:cheese']")
        .grunt("other", {2, 0, -16});
    const Report report = reportOn(site, ReportKind::Cheese);
    QCOMPARE(summaryOf(report.findings), "other cheese-spot");
    QCOMPARE(summaryOf(report.accepted), "meant cheese-spot");
}

void ReportsTest::theBudgetCountsThoseWhoLingerAndPlaysAsCounted()
{
    // No spot is within spawn range of both groups, but some are within despawn range of both.
    Site site(8, 80);
    site.player({0, 0, -38}).settings("'live_budget': 4");
    const auto placeGroups = [&](int despawnRange) {
        for (int i = 0; i < 6; ++i) {
            site.grunt(
                QString("e%1").arg(i), {i % 3 - 1, 0, i < 3 ? -10 : 10},
                QString("'mode': 'debug', 'notice_range': 0, 'spawn_range': 8, 'despawn_range': %1").arg(despawnRange));
        }
    };
    placeGroups(15);
    const Report report = reportOn(site, ReportKind::Budget);
    QCOMPARE(summaryOf(report.findings), "over-budget");
    VERIFY_NEAR(report.findings[0].position.z, 0, 6);
    QCOMPARE(figureOf(report, "peak_live"), 6);
    QCOMPARE(Played(report.world, report.scenarioOf(report.findings[0])).peakLive, 6);
    placeGroups(9);
    QCOMPARE(findingsOn(site, ReportKind::Budget), "");
}

void ReportsTest::thoseWhoCannotBeGatheredAreOnlyANote()
{
    // Both can linger in the middle, but to spawn either, the player has to leave the other's despawn range.
    Site site(6, 80);
    site.player({0, 0, -38}).settings("'live_budget': 1");
    site.grunt("a", {0, 0, -10}, "'spawn_range': 3, 'despawn_range': 13")
        .grunt("b", {0, 0, 10}, "'spawn_range': 3, 'despawn_range': 13");
    const Report report = reportOn(site, ReportKind::Budget);
    QCOMPARE(summaryOf(report.findings), "");
    QCOMPARE(summaryOf(report.suggestions), "near-budget");
}

void ReportsTest::theBudgetCountsOneWaveAtATime()
{
    Site site(20, 40);
    site.player({0, 0, -15}).settings("'live_budget': 2").put("volume", "ring", {0, 0, 0});
    site.put("trigger_actor", "start", {0, 0, 0}, "'volume': 'ring', 'targets': ['waves']");
    site.put("wave_spawner", "waves", {0, 0, 0}, "'waves': [['e0', 'e1', 'e2'], ['e3', 'e4']]");
    for (int i = 0; i < 5; ++i)
        site.grunt(QString("e%1").arg(i), {2 * i - 4, 0, 12}, "'trigger': 'external_call'");
    const Report report = reportOn(site, ReportKind::Budget);
    QCOMPARE(figureOf(report, "peak_live"), 3);
    QCOMPARE(summaryOf(report.findings), "over-budget");
    QCOMPARE(Played(report.world, report.scenarioOf(report.findings[0])).peakLive, 3);
}

void ReportsTest::theLongestQueueWaitIsTimed()
{
    Site site(30, 40);
    site.player({0, 0, -15}).put("volume", "hall", {0, 0, 5}, "'size': [30, 3, 10]");
    for (int i = 0; i < 12; ++i)
        site.grunt(QString("e%1").arg(i), {2 * i - 12, 0, 15}, "'trigger': 'volume', 'volume': 'hall'");
    QCOMPARE(figureOf(reportOn(site, ReportKind::Budget), "longest_queue_wait"), 11);
    site.settings("'spawns_per_frame': 4");
    QCOMPARE(figureOf(reportOn(site, ReportKind::Budget), "longest_queue_wait"), 2);
}

void ReportsTest::popInIsSeenWhenPlayed()
{
    Site site(40, 60);
    site.block({0, 0, 15}, {30, 6, 1}).player({0, 0, -25}).put("volume", "porch", {0, 0, -10});
    site.grunt("exposed", {0, 0, 5}, "'trigger': 'volume', 'volume': 'porch'");
    site.grunt("hidden", {0, 0, 20}, "'trigger': 'volume', 'volume': 'porch'");
    const Report report = reportOn(site, ReportKind::PopIn);
    QCOMPARE(summaryOf(report.findings), "exposed pop-in");
    const Played played(report.world, report.scenarioOf(report.findings[0]));
    QVERIFY(played.first(EventKind::Spawned, "exposed"));
    QVERIFY(played.first(EventKind::Spawned, "exposed")->frame >= kFramesPerSecond);
}

void ReportsTest::aThinTripwireIsNotMissed()
{
    Site site(10, 40);
    site.player({0, 0, -15}).put("volume", "wire", {0, 0, 0.05}, "'size': [10, 3, 0.2]");
    site.put("trigger_actor", "trap", {0, 0, 0}, "'volume': 'wire', 'targets': ['e']");
    site.grunt("e", {0, 0, 10}, "'trigger': 'external_call'");
    const Report report = reportOn(site, ReportKind::PopIn);
    QCOMPARE(summaryOf(report.findings), "e pop-in");
    QVERIFY(Played(report.world, report.scenarioOf(report.findings[0])).first(EventKind::Spawned, "e"));
}

void ReportsTest::helpThatADeathCallsIsWatchedFromTheFight()
{
    Site site(40, 40);
    site.block({0, 0, 10}, {20, 6, 1}).player({0, 0, -15}).grunt("captain", {0, 0, 0});
    site.put("death_actor", "alarm", {0, 0, 0}, "'watch': ['captain'], 'targets': ['seen', 'screened']");
    site.grunt("seen", {15, 0, 0}, "'trigger': 'external_call'")
        .grunt("screened", {0, 0, 13}, "'trigger': 'external_call'");
    QCOMPARE(findingsOn(site, ReportKind::PopIn), "seen pop-in");
}

void ReportsTest::helpThatAnAlarmOrAnAbilityCallsIsCounted()
{
    Site site(30, 30);
    site.settings("'live_budget': 2").player({0, 0, -10});
    site.grunt("caller", {0, 0, 0},
               "'trigger': 'begin_play', 'on_alert': ['a'], 'on_ability': [{'ability': 'strike', 'targets': ['b']}]");
    site.grunt("a", {5, 0, 5}, "'trigger': 'external_call'").grunt("b", {-5, 0, 5}, "'trigger': 'external_call'");
    QCOMPARE(summaryOf(reportOn(site, ReportKind::PopIn).findings), "a pop-in, b pop-in");
    QCOMPARE(reportOn(site, ReportKind::Budget).findings.at(0).code, "over-budget");
}

void ReportsTest::aSoftlockIsTracedToItsCause()
{
    Site site(8, 60);
    site.player({0, 0, -20}).put("door", "gate", {0, 0, 0}, "'size': [10, 3, 0.4]");
    site.put("death_actor", "key", {0, 0, 0}, "'watch': ['keeper'], 'targets': ['gate']");
    site.grunt("keeper", {0, 0, 20}, "'trigger': 'volume', 'volume': 'den'").put("volume", "den", {0, 0, 15});
    const Report report = reportOn(site, ReportKind::Softlock);
    QCOMPARE(summaryOf(report.findings), "gate never-opens, key never-fires");
    VERIFY_CONTAINS(report.findings[0].message, "key, which waits for the death of keeper, which never spawns");
    VERIFY_BETWEEN(figureOf(report, "sealed_area"), 180, 220);

    site.put("volume", "den", {0, 0, -10});
    VERIFY_CONTAINS(reportOn(site, ReportKind::Softlock).findings[0].message, "keeper, which never comes within");
    site.grunt("keeper", {0, 0, -5}, "'trigger': 'external_call'");
    VERIFY_CONTAINS(reportOn(site, ReportKind::Softlock).findings[0].message, "is spawned by nothing");
    site.grunt("keeper", {0, 0, -5}, "'trigger': 'external_call', 'tags': ['called_by_game']");
    QCOMPARE(findingsOn(site, ReportKind::Softlock), "");
}

void ReportsTest::wavesThatShutThePlayerOutNeverEnd()
{
    Site site(8, 60);
    site.player({0, 0, -20}).put("door", "gate", {0, 0, 0}, "'size': [10, 3, 0.4], 'open': true");
    site.put("trigger_actor", "start", {0, 0, 0}, "'volume': 'ring', 'targets': ['waves']")
        .put("volume", "ring", {0, 0, -10});
    site.put("wave_spawner", "waves", {0, 0, 0}, "'waves': [['e']], 'doors': ['gate']");
    site.grunt("e", {0, 0, 20}, "'trigger': 'external_call'");
    const Report report = reportOn(site, ReportKind::Softlock);
    QCOMPARE(summaryOf(report.findings), "waves waves-never-end");
    const Played played(report.world, report.scenarioOf(report.findings[0]));
    QVERIFY(played.first(EventKind::DoorShut, "gate"));
    QVERIFY(!played.first(EventKind::Damaged, "p1"));
    site.put("volume", "ring", {0, 0, 10});
    QCOMPARE(findingsOn(site, ReportKind::Softlock), "");
}

void ReportsTest::aKeyBehindItsOwnDoorIsNamed()
{
    Site site(8, 60);
    site.player({0, 0, -20}).put("door", "gate", {0, 0, 0}, "'size': [10, 3, 0.4]");
    site.put("switch", "lock", {2, 1, -0.3}, "'needs': ['key'], 'targets': ['gate']").put("switch", "key", {0, 0, -25});
    QCOMPARE(findingsOn(site, ReportKind::Softlock), "");
    // It is within its radius of the near side, but not in the open.
    const Report report = reportOn(site.put("switch", "key", {0, 0, 0.5}), ReportKind::Softlock);
    QCOMPARE(summaryOf(report.findings), "gate never-opens, lock never-fires, key never-fires");
    VERIFY_CONTAINS(report.findings[0].message,
                    "waits to be opened by lock, which needs key, which is out of the player's reach");
}

void ReportsTest::aKeyThatWasTakenStillOpensADoorThatShutsBehind()
{
    Site site(8, 60);
    site.player({0, 0, -20}).put("door", "gate", {0, 0, 10}, "'size': [10, 3, 0.4], 'open': true");
    site.put("switch", "idol", {0, 0, 25}, "'targets': [{'to': 'gate', 'do': 'shut'}]")
        .put("switch", "key", {0, 0, -25});
    QCOMPARE(findingsOn(site, ReportKind::Softlock), "gate shuts-player-in");
    site.put("switch", "lock", {3, 0, 12}, "'needs': ['key'], 'targets': ['gate']");
    QCOMPARE(findingsOn(site, ReportKind::Softlock), "");
}

void ReportsTest::aDropWithNoWayOn()
{
    Site site(30, 30);
    site.block({0, -6, 20}, {6, 1, 6}).player({0, 0, 0});
    site.put("nav_link", "pit", {0, 0, 14}, "'to': [0, -5, 19], 'two_way': false");
    const Report report = reportOn(site, ReportKind::Softlock);
    QCOMPARE(summaryOf(report.findings), "pit dead-end-drop");
    const Played played(report.world, report.scenarioOf(report.findings[0]));
    const Vec3 end = played.simulation.state().bodyOf(report.world->find("p1"))->position;
    VERIFY_NEAR(report.world->level->toWorld(end).y, -5, 0.3);
    site.put("marker", "end", {0, -5, 21}, "'tags': ['exit']");
    QCOMPARE(findingsOn(site, ReportKind::Softlock), "");
}

/// A corridor whose short end has a gate, with a trigger inside that calls `targets`.
static Site& layTrap(Site& site, const QString& targets = "{'to': 'gate', 'do': 'shut'}")
{
    site.player({0, 0, -25}).put("door", "gate", {0, 0, 10}, "'size': [10, 3, 0.4], 'open': true");
    site.put("volume", "plate", {0, 0, 20});
    return site.put("trigger_actor", "trap", {0, 0, 0}, "'volume': 'plate', 'targets': [" + targets + "]");
}

void ReportsTest::aDoorThatShutsThePlayerInIsFound()
{
    Site site(8, 60);
    const Report report = reportOn(layTrap(site), ReportKind::Softlock);
    QCOMPARE(summaryOf(report.findings), "gate shuts-player-in");
    VERIFY_CONTAINS(report.findings[0].message, "is shut by trap");
    VERIFY_BETWEEN(report.findings[0].area, 110, 150);
    QVERIFY(Played(report.world, report.scenarioOf(report.findings[0])).first(EventKind::DoorShut, "gate"));

    site.put("relay", "later", {0, 0, 0}, "'delay': 1, 'targets': [{'to': 'gate', 'do': 'shut'}]");
    QCOMPARE(findingsOn(layTrap(site, "'later', 'gate'"), ReportKind::Softlock), "gate shuts-player-in");

    // Neither of two doors would hold the player alone.
    layTrap(site, "'later', {'to': 'twin', 'do': 'shut'}");
    site.put("door", "gate", {-2, 0, 10}, "'size': [4, 3, 0.4], 'open': true");
    site.put("door", "twin", {2, 0, 10}, "'size': [4, 3, 0.4], 'open': true");
    QCOMPARE(findingsOn(site, ReportKind::Softlock), "gate shuts-player-in, twin shuts-player-in");
}

void ReportsTest::aGateBehindAPlayerWhoCanGoOnIsNoFinding()
{
    Site site(8, 60);
    layTrap(site).put("door", "gate", {-2, 0, 10}, "'size': [4, 3, 0.4], 'open': true");
    QCOMPARE(findingsOn(site, ReportKind::Softlock), "");
    site.put("door", "gate", {0, 0, -15}, "'size': [10, 3, 0.4], 'open': true");
    QCOMPARE(findingsOn(site, ReportKind::Softlock), "");
    site.put("marker", "end", {0, 0, -28}, "'tags': ['exit']");
    QCOMPARE(findingsOn(site, ReportKind::Softlock), "gate shuts-player-in");
    layTrap(site).put("marker", "end", {0, 0, 28}, "'tags': ['exit']");
    QCOMPARE(findingsOn(site, ReportKind::Softlock), "");
}

void ReportsTest::onlyWhatCanFireAfterwardsOpensADoor()
{
    Site site(8, 60);
    const auto findings = [&] { return findingsOn(site, ReportKind::Softlock); };
    layTrap(site, "{'to': 'gate', 'do': 'shut'}, {'to': 'gate', 'delay': 5}");
    QCOMPARE(findings(), "");

    layTrap(site).put("trigger_actor", "opener", {0, 0, 0}, "'volume': 'lever', 'targets': ['gate']");
    site.put("volume", "lever", {0, 0, 27});
    QCOMPARE(findings(), "");
    site.put("volume", "lever", {0, 0, 0});
    QCOMPARE(findings(), "gate shuts-player-in");

    site.put("death_actor", "opener", {0, 0, 0}, "'watch': ['e', 'f'], 'targets': ['gate']");
    layTrap(site, "'e', {'to': 'gate', 'do': 'shut'}").grunt("f", {0, 0, -10});
    site.grunt("e", {0, 0, 25}, "'trigger': 'external_call'");
    QCOMPARE(findings(), "");
    site.grunt("e", {0, 0, 0}, "'trigger': 'external_call'");
    QCOMPARE(findings(), "gate shuts-player-in");
    site.grunt("e", {0, 0, 0});
    QCOMPARE(findings(), "gate shuts-player-in");
    site.grunt("e", {0, 0, 25});
    QCOMPARE(findings(), "");

    site.put("wave_spawner", "opener", {0, 0, 0}, "'waves': [['e']], 'doors': ['gate']");
    layTrap(site, "'opener', {'to': 'gate', 'do': 'shut'}").grunt("e", {0, 0, 25}, "'trigger': 'external_call'");
    QCOMPARE(findings(), "");
}

void ReportsTest::everyCountOfEnemiesHasItsColourInTheLegend()
{
    Site site(10, 10);
    site.player({0, 0, 0});
    for (const ReportKind kind : {ReportKind::PopIn, ReportKind::Cheese}) {
        HeatMap map = reportOn(site, kind).maps[0];
        map.values = {0, 1, 2, 3, 4, 5, 9};
        std::string labels;
        for (int sample = 0; sample < map.values.count(); ++sample) {
            const Colour colour = map.colourOf(sample);
            for (const HeatMap::Stop& stop : map.stops) {
                if (stop.colour.red == colour.red && stop.colour.green == colour.green
                    && stop.colour.blue == colour.blue)
                    labels += stop.label + ';';
            }
        }
        QCOMPARE(labels, "none;1;2 to 4;2 to 4;2 to 4;5 or more;5 or more;");
    }
}

void ReportsTest::markupThatNeverWinsSaysWhy()
{
    Site site(20, 20);
    site.player({0, 0, 0}).put("markup_set", "arena", {0, 0, 0}, "'angle_limit': 180");
    for (const auto& [name, at] : {std::pair("north", Position(0, 3, 16)),
                                   {"twin", {0, 3, 16}},
                                   {"south", {0, 3, -16}},
                                   {"buried", {0, -8, 0}},
                                   {"far", {0, 3, 90}}})
        site.put("markup", name, at, "'set': 'arena'");
    const Report report = reportOn(site, ReportKind::Markup);
    QCOMPARE(summaryOf(report.findings), "twin markup-never-wins, buried markup-never-wins, far markup-never-wins");
    VERIFY_CONTAINS(report.findings[0].message, "loses to north");
    VERIFY_CONTAINS(report.findings[1].message, "hidden");
    VERIFY_CONTAINS(report.findings[2].message, "distance");
}

void ReportsTest::theSuggestedMarkupMendsAFallback()
{
    Site site(24, 24);
    site.block({2, 0, 0}, {20, 8, 1}).player({0, 0, -6}).put("markup_set", "arena", {-10, 0, 0}, "'angle_limit': 180");
    site.put("markup", "front", {6, 3, -10}, "'set': 'arena'");
    site.grunt("boss", {0, 0, -10}, "'trigger': 'begin_play', 'markup_set': 'arena'");
    const Report report = reportOn(site, ReportKind::Markup);
    QCOMPARE(summaryOf(report.findings), "arena markup-fallback");
    QVERIFY(report.findings[0].position.z > 0);
    const Played played(report.world, report.scenarioOf(report.findings[0]));
    QCOMPARE(played.first(EventKind::MarkupChosen, "boss")->place, EntityId());

    QCOMPARE(summaryOf(report.suggestions), "arena add-markup");
    site.put("markup", "added", report.suggestions[0].position, "'set': 'arena'");
    const Played mended(site.world(), report.scenarioOf(report.findings[0]));
    QCOMPARE(mended.first(EventKind::MarkupChosen, "boss")->place, mended.simulation.world().find("added"));
}

void ReportsTest::withoutGroundToStartFromItSaysSo()
{
    Site site(10, 10);
    VERIFY_REFUSED(runReport(site.world(), ReportKind::Cheese), "no player");
    VERIFY_REFUSED(runReport(site.player({50, 0, 0}).world(), ReportKind::Cheese), "from the navmesh");
}

void ReportsTest::itCanBeCancelled()
{
    for (const ReportInfo& info : allReports()) {
        std::unique_ptr<Progress> progress;
        progress = std::make_unique<Progress>([&](std::string_view stage, double) {
            if (stage == "Sampling the ground")
                progress->cancel();
        });
        VERIFY_REFUSED(runReport(Site::sample(), info.kind, {}, *progress), "Cancelled");
    }
}

void ReportsTest::theSampleHasOnlyItsPlantedFlawsOnAnyNumberOfCores()
{
    Array<Finding> findings;
    for (const ReportInfo& info : allReports()) {
        const auto run = [&] { return runReport(Site::sample(), info.kind).value(); };
        const Report report = run();
        QVERIFY(reportToJson(report, true) == reportToJson(tbb::task_arena(1).execute(run), true));
        findings.insert(findings.end(), report.findings.begin(), report.findings.end());
    }
    QCOMPARE(summaryOf(findings), "rooted_sentry rooted-enemy, late_sentry pop-in");
}

GARRISON_SUITE(ReportsTest);

} // namespace garrison::test

#include "ReportsTest.moc"
