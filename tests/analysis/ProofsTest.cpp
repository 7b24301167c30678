#include "core/analysis/proofs/Locks.h"
#include "core/analysis/reports/Report.h"
#include "core/analysis/reports/ground/WalkableGround.h"
#include "tests/analysis/Site.h"

#include <fmt/ranges.h>

#include <set>

namespace garrison::test {

class ProofsTest : public QObject {
    Q_OBJECT

    static constexpr const char* kAcross = "'size': [12, 3, 0.4]";

    /// From the start at one end to an exit at the other.
    static Site& corridor(Site& site, const QString& exitTags = "'exit'")
    {
        return site.player({0, 0, -25}).put("marker", "out", {0, 0, 27}, "'tags': [" + exitTags + "]");
    }

    /// Each finding as "code entity". Every proof must be one that a player could play.
    static std::string listOf(const Array<Finding>& findings)
    {
        using enum StepKind;
        const std::set<StepKind> allowed{Walk, Steer, Crouch, Use, Attack, Kill, Respawn};
        std::vector<std::string> entries;
        for (const Finding& finding : findings) {
            const bool cheats = finding.proof && std::ranges::any_of(finding.scenario.steps, [&](const Step& step) {
                                    return !allowed.contains(step.kind);
                                });
            entries.push_back(finding.code + " " + finding.entity + (cheats ? " by cheating" : ""));
        }
        return fmt::format("{}", fmt::join(entries, ", "));
    }

    static std::string findingsOn(Site& site, ReportKind kind)
    {
        return listOf(runReport(site.world(), kind).value().findings);
    }

    static double endOf(const Played& played)
    {
        const World& world = played.simulation.world();
        return world.level->toWorld(played.simulation.state().bodyOf(world.find("p1"))->position).z;
    }

    static bool isNoticed(const Played& played)
    {
        return std::ranges::any_of(played.events, [](const Event& event) {
            return event.kind == EventKind::TargetChanged && event.target != kNone;
        });
    }

private slots:
    void aLockThatNeedsOneOrderIsPlayedAndPutInWords()
    {
        Site site(10, 60);
        corridor(site).put("door", "gate", {0, 0, 20}, kAcross);
        site.put("switch", "winch", {3, 1, 0}, "'targets': ['gate']");
        site.put("switch", "fuse", {-3, 1, 10}, "'targets': [{'to': 'winch', 'do': 'disable'}]");
        const Report report = runReport(site.world(), ReportKind::Softlock).value();
        QCOMPARE(listOf(report.findings), "order-lock gate");
        const Proof& proof = report.findings[0].proof.value();
        VERIFY_CONTAINS(proof.lines.front().words(), "Use fuse");
        VERIFY_NEAR(proof.route.front().position.z, -25, 0.5);
        const Played played(report.world, report.scenarioOf(report.findings[0]));
        QVERIFY(played.first(EventKind::Fired, "fuse") && !played.first(EventKind::Fired, "winch"));

        site.put("switch", "mender", {3, 1, 15}, "'needs': ['fuse'], 'targets': [{'to': 'winch', 'do': 'enable'}]");
        QCOMPARE(findingsOn(site, ReportKind::Softlock), "");
    }

    void aLeverThatResetsBehindACheckpointIsARespawnLock()
    {
        Site site(10, 60);
        corridor(site).put("door", "gate", {0, 0, 20}, kAcross).put("door", "first", {0, 0, 0}, kAcross);
        site.put("switch", "lever", {3, 1, -10}, "'targets': ['gate', 'first']").put("checkpoint", "camp", {0, 0, 10});
        const Report report = runReport(site.world(), ReportKind::Softlock).value();
        QCOMPARE(listOf(report.findings), "respawn-lock gate");
        VERIFY_CONTAINS(report.findings[0].message, "which undoes lever");
        const Played played(report.world, report.scenarioOf(report.findings[0]));
        QVERIFY(played.first(EventKind::Respawned, "p1"));
        VERIFY_NEAR(endOf(played), 10, 1);

        site.put("door", "gate", {0, 0, 20}, QString(kAcross) + ", 'on_reset': 'keep'");
        QCOMPARE(findingsOn(site, ReportKind::Softlock), "");
    }

    void aDoorThatOpenedAsTheLevelBeganIsShutByARespawn()
    {
        Site site(10, 60);
        corridor(site).put("door", "gate", {0, 0, 20}, kAcross).grunt("cut", {0, 0, 0}, "'enabled': false");
        const QString opens = "'watch': ['cut'], 'targets': ['gate']";
        QCOMPARE(findingsOn(site.put("death_actor", "won", {0, 0, 0}, opens), ReportKind::Softlock), "");
        site.put("death_actor", "won", {0, 0, 0}, opens + ", 'on_reset': 'keep'");
        QCOMPARE(findingsOn(site, ReportKind::Softlock), "respawn-lock gate");
    }

    void aDoorOnATimerIsALockOnlyIfItsLeverWorksOnce()
    {
        Site site(10, 60);
        corridor(site).put("door", "gate", {0, 0, 0}, kAcross);
        const QString timed = "'targets': ['gate', {'to': 'gate', 'do': 'shut', 'delay': 6}]";
        QCOMPARE(findingsOn(site.put("switch", "lever", {3, 1, -8}, "'once': false, " + timed), ReportKind::Softlock),
                 "");
        QVERIFY(!findingsOn(site.put("switch", "lever", {3, 1, -8}, timed), ReportKind::Softlock).empty());
    }

    void aRaceThatCannotBeWonIsNeverPassed()
    {
        const auto notesWith = [](double seconds, const QString& player = {}) {
            Site site(10, 60);
            corridor(site).player({0, 0, -25}, player).put("door", "gate", {0, 0, 20}, kAcross);
            site.put(
                "switch", "lever", {3, 1, -20},
                QString("'once': false, 'targets': ['gate', {'to': 'gate', 'do': 'shut', 'delay': %1}]").arg(seconds));
            const Report report = runReport(site.world(), ReportKind::Softlock).value();
            return listOf(report.findings) + listOf(report.suggestions);
        };
        QCOMPARE(notesWith(4), "no-way-out out");
        QCOMPARE(notesWith(8.5), "unproved ");
        QCOMPARE(notesWith(8.5, "'sprint_speed': 7"), "");
        QCOMPARE(notesWith(12), "");
    }

    void aPitDoesNotHideAnExitThatNothingReaches()
    {
        Site site(30, 30);
        site.block({0, -3, 20}, {10, 1, 10}).block({10, 0, 0}, {6, 5, 6}).player({0, 0, 0}, "'max_drop': 2");
        QCOMPARE(findingsOn(site.put("marker", "out", {10, 5, 0}, "'tags': ['exit']"), ReportKind::Softlock),
                 "dead-end-drop , no-way-out out");
    }

    void twentyKeysInAnyOrderAreSearchedWithinTheLimitAndASpentSearchSaysSo()
    {
        Site site(10, 60);
        QStringList keys;
        for (int i = 0; i < 20; ++i) {
            keys << QString("'key%1'").arg(i);
            site.put("switch", QString("key%1").arg(i), {i % 2 * 6 - 3, 1, 2 * i - 22}, "'radius': 1.2");
        }
        corridor(site).put("door", "gate", {0, 0, 22}, kAcross);
        site.put("switch", "lock", {0, 1, 20}, "'targets': ['gate'], 'needs': [" + keys.join(",") + "]");
        const auto world = site.world();
        const Report report = runReport(world, ReportKind::Softlock).value();
        QCOMPARE(listOf(report.findings) + listOf(report.suggestions), "");

        const Progression progression = Progression::find(world, 2.5f, Progression::Doors::ThatCanOpen, {}).value();
        const Playbook playbook(world, progression, 2.5f);
        const Progress progress;
        QCOMPARE(LevelSearch(playbook, progress).extent(), LevelSearch::Extent::Whole);
        QCOMPARE(LevelSearch(playbook, progress, 100).extent(), LevelSearch::Extent::None);
    }

    void aBossIsSkippedUnlessItsDeathOpensTheOnlyWay()
    {
        Site site(10, 60);
        corridor(site).grunt("boss", {0, 0, 5}, "'trigger': 'begin_play', 'tags': ['required']");
        site.put("death_actor", "won", {0, 0, 0}, "'watch': ['boss'], 'targets': ['gate']");
        QCOMPARE(findingsOn(site.put("door", "gate", {0, 0, 20}, kAcross), ReportKind::Skip), "");

        // One that can be climbed over.
        site.put("nav_link", "ivy", {4, 0, 18}, "'to': [4, 0, 22]");
        const Report report = runReport(site.world(), ReportKind::Skip).value();
        QCOMPARE(listOf(report.findings), "can-be-skipped boss");
        const Played played(report.world, report.scenarioOf(report.findings[0]));
        QVERIFY(!played.first(EventKind::Died, "boss"));
        VERIFY_NEAR(endOf(played), 27, 1.5);
    }

    void aJumpThatThePlayerCanMakeIsASkip()
    {
        Site site(10, 40);
        site.block({0, -1, 27}, {10, 1, 10}).put("marker", "out", {0, 0, 28}, "'tags': ['exit']");
        site.put("nav_link", "bridge", {0, 0, 19}, "'to': [0, 0, 23], 'enabled': false");
        site.put("switch", "crank", {3, 1, 0}, "'tags': ['required'], 'targets': [{'to': 'bridge', 'do': 'enable'}]");
        QCOMPARE(findingsOn(site.player({0, 0, -15}), ReportKind::Skip), "");
        const Report report = runReport(site.player({0, 0, -15}, "'max_jump': 3").world(), ReportKind::Skip).value();
        QCOMPARE(listOf(report.findings), "can-be-skipped crank");
        VERIFY_CONTAINS(report.findings[0].proof->lines.back().words(), "the player jumps at");
    }

    void anArenaLeaksWhereItsDoorIsTooNarrow()
    {
        Site site(10, 60);
        corridor(site).put("volume", "pit", {0, 0, 0}, "'size': [12, 3, 4]");
        site.put("trigger_actor", "begin", {0, 0, 0}, "'volume': 'pit', 'targets': ['waves']");
        site.put("wave_spawner", "waves", {0, 0, 0}, "'waves': [['e']], 'doors': ['back', 'front']");
        site.grunt("e", {0, 0, 6}, "'trigger': 'external_call'");
        site.put("door", "front", {0, 0, 12}, QString(kAcross) + ", 'open': true");
        site.put("door", "back", {0, 0, -10}, QString(kAcross) + ", 'open': true");
        QCOMPARE(listOf(runReport(site.world(), ReportKind::Skip).value().suggestions), "");

        site.put("door", "back", {-1.5, 0, -10}, "'size': [8, 3, 0.4], 'open': true");
        const Report report = runReport(site.world(), ReportKind::Skip).value();
        QCOMPARE(listOf(report.findings) + "; " + listOf(report.suggestions), "; door-leaks waves");
        VERIFY_BETWEEN(report.suggestions[0].position.x, 2.5, 5);
        const Played played(report.world, report.scenarioOf(report.suggestions[0]));
        QVERIFY(played.first(EventKind::DoorShut, "back") && !played.first(EventKind::DoorOpened, "back"));
        VERIFY_NEAR(endOf(played), -25, 1.5);
    }

    void aLowWallIsPassedCrouchingAndWithoutItTheWatchIsNamed()
    {
        const auto watched = [](Site& site) -> Site& {
            return corridor(site, "'exit', 'sneak'")
                .grunt("watch", {4, 0, 0}, "'trigger': 'begin_play', 'ai_range': 14");
        };
        Site open(10, 60);
        const Report seen = runReport(watched(open).world(), ReportKind::Stealth).value();
        QCOMPARE(listOf(seen.findings), "no-unseen-route watch");
        QVERIFY(isNoticed(Played(seen.world, seen.scenarioOf(seen.findings[0]))));
        for (int sample = 0; sample < seen.ground->count(); ++sample) {
            const double metres = glm::distance(seen.world->level->toWorld(seen.ground->positionOf(sample)), {4, 0, 0});
            QVERIFY(std::abs(metres - 14) < 1 || seen.maps[0].values[sample] == (metres < 14 ? 1.0f : 0.0f));
        }

        Site walled(10, 60);
        const Report report =
            runReport(watched(walled).block({-2.5, 0, 0}, {0.4, 1.1, 36}).world(), ReportKind::Stealth).value();
        QCOMPARE(listOf(report.findings) + listOf(report.suggestions), "unseen-route out");
        VERIFY_CONTAINS(report.suggestions[0].message, "crouching");
        const Played played(report.world, report.scenarioOf(report.suggestions[0]));
        QVERIFY(!isNoticed(played));
        VERIFY_NEAR(endOf(played), 27, 1.5);
    }

    void aPatrolIsWaitedFor()
    {
        // Its beat begins in the only gap, and leads away down a side passage.
        Site site(6, 60);
        site.block({23, -1, 0}, {40, 1, 4}).player({0, 0, -12});
        site.put("marker", "out", {0, 0, 27}, "'tags': ['exit', 'sneak']");
        site.put("route", "beat", {0, 0, 0}, "'points': [[0, 0, 0], [38, 0, 0]], 'wait': 6");
        site.grunt("watch", {0, 0, 0}, "'trigger': 'begin_play', 'ai_range': 8, 'mode': 'patrol', 'route': 'beat'");
        const Report report = runReport(site.world(), ReportKind::Stealth).value();
        QCOMPARE(listOf(report.findings) + listOf(report.suggestions), "unseen-route out");
        VERIFY_CONTAINS(report.suggestions[0].message, "wait");
        QVERIFY(!isNoticed(Played(report.world, report.scenarioOf(report.suggestions[0]))));
        QVERIFY(std::ranges::any_of(report.maps[0].values, [](float share) { return share > 0.1f && share < 0.9f; }));
    }

    void skipAndStealthAreAmongAllReportsOnlyWithTheirTags()
    {
        Site site(10, 60);
        QCOMPARE(usualReportsFor(*corridor(site).world()).count(), 5);
        QCOMPARE(usualReportsFor(*corridor(site, "'exit', 'sneak'").world()).count(), 7);
    }
};

GARRISON_SUITE(ProofsTest);

} // namespace garrison::test

#include "ProofsTest.moc"
