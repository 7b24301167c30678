#include "core/ai/Simulation.h"
#include "core/analysis/problems/Problems.h"
#include "core/analysis/reports/Report.h"
#include "core/files/Files.h"
#include "core/import/WorldLoader.h"
#include "core/replay/testing/ScenarioRun.h"
#include "core/store/Store.h"
#include "tests/support/Scratch.h"
#include "tests/support/Suite.h"

#include <fmt/ranges.h>

namespace garrison::test {

class CastleTest : public QObject {
    Q_OBJECT

    std::shared_ptr<const World> m_world;

private slots:
    void initTestCase()
    {
        const auto world =
            loadLayout(GARRISON_SOURCE_DIR "/resources/sample/castle.json").and_then([](const Layout& layout) {
                return WorldLoader().world(layout);
            });
        VERIFY_OK(world);
        m_world = *world;
    }

    void itHasNoProblems()
    {
        const std::vector<Problem> problems = findProblems(m_world->layout, m_world->level.get(), m_world.get());
        QVERIFY2(problems.empty(), problems.empty() ? "" : problems.front().message.c_str());
    }

    void theReportsFindThePlantedFlawsAndNoOthers()
    {
        std::vector<std::string> found;
        for (const ReportInfo& info : allReports()) {
            const Result<Report> report = runReport(m_world, info.kind);
            VERIFY_OK(report);
            for (const Finding& finding : report->findings)
                found.push_back(fmt::format("{}: {}", info.name, finding.entity));
        }
        QCOMPARE(fmt::format("{}", fmt::join(found, ", ")), "cheese: rooted_sentry, popin: late_sentry");
    }

    void eachScenarioMeetsItsExpectations_data()
    {
        QTest::addColumn<QString>("name");
        for (const auto& [name, scenario] : m_world->definitions.scenarios)
            QTest::newRow(name.c_str()) << QString::fromStdString(name);
    }

    void eachScenarioMeetsItsExpectations()
    {
        QFETCH(const QString, name);
        const Scenario& scenario = m_world->definitions.scenarios.at(name.toStdString());
        QVERIFY(!scenario.note.empty() && !scenario.expect.empty());
        VERIFY_CONTAINS(readFile(GARRISON_SOURCE_DIR "/docs/sample.md").value(), '`' + name.toStdString() + '`');
        QCOMPARE(mistakesIn(*m_world, scenario), std::vector<std::string>());
        for (const Judgement& judgement : runScenario(m_world, scenario, scenario.frames).judgements)
            QVERIFY2(judgement.verdict == Judgement::Verdict::Passed, judgement.reason.c_str());
    }

    void theWalkthroughKeepsAHundredPlacersWithinTheBudgetAndNobodySticks()
    {
        QVERIFY(std::ranges::count(m_world->entities, Kind::Placer, &Placed::kind) > 100);
        const Scenario& scenario = m_world->definitions.scenarios.at("walkthrough");
        const StepSchedule steps(scenario.steps);
        Simulation simulation(m_world, scenario.seed);
        const State& state = simulation.state();
        int peak = 0;
        for (int frame = 0; frame < scenario.frames; ++frame) {
            for (const Event& event : simulation.step(steps.at(frame)))
                QVERIFY2(event.kind != EventKind::SpawnFailed, m_world->nameOf(event.who).c_str());
            peak = std::max(peak, state.enemies.count());
            for (const BodyId enemy : state.enemies)
                QVERIFY2(!state.isStuck(state.bodies[enemy]), m_world->nameOf(state.bodies[enemy].entity).c_str());
        }
        VERIFY_BETWEEN(peak, 15, 30);
    }
};

GARRISON_SUITE(CastleTest);

} // namespace garrison::test

#include "CastleTest.moc"
