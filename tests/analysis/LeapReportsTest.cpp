#include "core/analysis/playtest/Playtest.h"
#include "core/analysis/reports/Report.h"
#include "tests/analysis/Site.h"

namespace garrison::test {

class LeapReportsTest : public QObject {
    Q_OBJECT

    static QString codesOn(Site& site, ReportKind kind)
    {
        const Report report = runReport(site.world(), kind).value();
        QStringList codes;
        for (const Finding& finding : report.findings)
            codes << QString::fromStdString(finding.code);
        return codes.join(", ");
    }

private slots:
    void aPitIsOneDeadEndUntilThePlayerCanClimbOut()
    {
        Site site(30, 30);
        site.block({0, -3, 20}, {10, 1, 10}).player({0, 0, 0}, "'max_drop': 2");
        const Report report = runReport(site.world(), ReportKind::Softlock).value();
        QCOMPARE(report.findings.count(), 1);
        QCOMPARE(report.findings[0].code, "dead-end-drop");
        const Played played(report.world, report.scenarioOf(report.findings[0]));
        const Vec3 end = played.simulation.state().bodyOf(report.world->find("p1"))->position;
        VERIFY_NEAR(report.world->level->toWorld(end).y, -2, 0.3);
        QCOMPARE(codesOn(site.player({0, 0, 0}, "'max_drop': 2, 'max_mantle': 2"), ReportKind::Softlock), "");
    }

    void aPerchIsACheeseSpotOnlyIfThePlayerCanClimbIt()
    {
        Site site(30, 30);
        site.block({0, 0, 8}, {8, 3, 8}).player({0, 0, -5}).grunt("e", {0, 0, -10});
        QCOMPARE(codesOn(site, ReportKind::Cheese), "");
        QCOMPARE(codesOn(site.player({0, 0, -5}, "'max_mantle': 3"), ReportKind::Cheese), "cheese-spot");
        site.put("nav_link", "ladder", {0, 0, 3}, "'to': [0, 3, 5], 'filter': ['hands']");
        QCOMPARE(codesOn(site, ReportKind::Cheese), "cheese-spot");
        QCOMPARE(
            codesOn(site.grunt("e", {0, 0, -10}, "'trigger': 'begin_play', 'tags': ['hands']"), ReportKind::Cheese),
            "");
    }

    void aPerchThatALeaperCanReachIsNoCheeseSpot()
    {
        const auto codesWith = [](const QString& enemy) {
            Site site(30, 30);
            site.block({0, 0, 8}, {8, 3, 8}).player({0, 0, -5}, "'max_mantle': 3");
            return codesOn(site.put("placer", "e", {0, 0, -10}, "'trigger': 'begin_play', 'enemy': " + enemy),
                           ReportKind::Cheese);
        };
        QCOMPARE(codesWith("'grunt'"), "cheese-spot");
        QCOMPARE(codesWith("'climber'"), "");
    }

    void theBotJumpsAGapBreaksAWallInAnotherAndClimbs()
    {
        Site site(10, 10);
        site.block({0, -1, 12}, {10, 1, 10}).block({0, -1, 24}, {10, 1, 10}).block({0, -1, 34}, {10, 2.5, 10});
        site.put("destructible", "wall", {0, 0, 18}, "'size': [14, 3, 0.2]").grunt("e", {0, 1.5, 36});
        site.player({0, 0, 0}, "'health': 1000, 'max_jump': 2, 'max_mantle': 1.5");
        BotRun played;
        VERIFY_OK(runPlaytests(site.world(), 1, 1, {}, [&](BotRun run) { played = std::move(run); }));
        QCOMPARE(played.ending, Ending::Finished);
        QCOMPARE(played.kills, 1);
        QVERIFY(played.gotEverywhere());
    }
};

GARRISON_SUITE(LeapReportsTest);

} // namespace garrison::test

#include "LeapReportsTest.moc"
