#include "core/ai/Simulation.h"
#include "core/analysis/playtest/Playtest.h"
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

class SamplesTest : public QObject {
    Q_OBJECT

    Named<std::shared_ptr<const World>> m_worlds;

    /// The one that the present row is named for, as in "castle" or "castle: ambush".
    std::shared_ptr<const World> sample() const
    {
        return m_worlds.at(QString(QTest::currentDataTag()).section(':', 0, 0).toStdString());
    }

private slots:
    void initTestCase()
    {
        for (const char* name : {"castle", "monastery"}) {
            const auto world = loadLayout(fmt::format(GARRISON_SOURCE_DIR "/resources/sample/{}.json", name))
                                   .and_then([](const Layout& layout) { return WorldLoader().world(layout); });
            VERIFY_OK(world);
            m_worlds[name] = *world;
        }
    }

    void neitherHasAProblem()
    {
        for (const auto& [name, world] : m_worlds) {
            const std::vector<Problem> problems = findProblems(world->layout, world->level.get(), world.get());
            QVERIFY2(problems.empty(), problems.empty() ? "" : problems.front().message.c_str());
        }
    }

    void theReportsFindThePlantedFlawsAndNoOthers_data()
    {
        QTest::addColumn<QString>("planted");
        QTest::newRow("castle") << "cheese: rooted_sentry, popin: late_sentry";
        QTest::newRow("monastery") << "";
    }

    void theReportsFindThePlantedFlawsAndNoOthers()
    {
        QFETCH(const QString, planted);
        std::vector<std::string> found;
        for (const ReportInfo& info : allReports()) {
            const Result<Report> report = runReport(sample(), info.kind);
            VERIFY_OK(report);
            for (const Finding& finding : report->findings)
                found.push_back(fmt::format("{}: {}", info.name, finding.entity));
        }
        QCOMPARE(fmt::format("{}", fmt::join(found, ", ")), planted.toStdString());
    }

    void eachScenarioMeetsItsExpectations_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("page");
        for (const auto& [sampleName, page] : {std::pair("castle", "sample.md"), std::pair("monastery", "cast.md")}) {
            for (const auto& [name, scenario] : m_worlds.at(sampleName)->definitions.scenarios)
                QTest::addRow("%s: %s", sampleName, name.c_str()) << QString::fromStdString(name) << page;
        }
    }

    void eachScenarioMeetsItsExpectations()
    {
        QFETCH(const QString, name);
        QFETCH(const QString, page);
        const Scenario& scenario = sample()->definitions.scenarios.at(name.toStdString());
        QVERIFY(!scenario.note.empty() && !scenario.expect.empty());
        VERIFY_CONTAINS(readFile(GARRISON_SOURCE_DIR "/docs/" + page.toStdString()).value(),
                        '`' + name.toStdString() + '`');
        QCOMPARE(mistakesIn(sample(), scenario), std::vector<std::string>());
        for (const Judgement& judgement : runScenario(sample(), scenario, scenario.frames).judgements)
            QVERIFY2(judgement.verdict == Judgement::Verdict::Passed, judgement.reason.c_str());
    }

    /// The giant who holds the keep's door goes as soon as the player leaves the graveyard.
    void aSneakingBotGetsOutOfTheCastle()
    {
        QCOMPARE(playtest(m_worlds["castle"], 1, 1, {.style = PlayStyle::Sneak}).value().front().ending,
                 Ending::Finished);
    }

    void theWalkthroughKeepsWithinTheBudgetAndNobodySticks_data()
    {
        QTest::addColumn<int>("placers");
        QTest::newRow("castle") << 100;
        QTest::newRow("monastery") << 15;
    }

    void theWalkthroughKeepsWithinTheBudgetAndNobodySticks()
    {
        QFETCH(const int, placers);
        const std::shared_ptr<const World> world = sample();
        QVERIFY(std::ranges::count(world->entities, Kind::Placer, &Placed::kind) > placers);
        const Scenario& scenario = world->definitions.scenarios.at("walkthrough");
        const StepSchedule steps(scenario.steps);
        Simulation simulation(world, scenario.seed);
        const State& state = simulation.state();
        int peak = 0;
        for (int frame = 0; frame < scenario.frames; ++frame) {
            for (const Event& event : simulation.step(steps.at(frame)))
                QVERIFY2(event.kind != EventKind::SpawnFailed, world->nameOf(event.who).c_str());
            peak = std::max(peak, state.enemies.count());
            for (const BodyId enemy : state.enemies)
                QVERIFY2(!state.isStuck(state.bodies[enemy]), world->nameOf(state.bodies[enemy].entity).c_str());
        }
        VERIFY_BETWEEN(peak, world->settings().liveBudget / 2.0, world->settings().liveBudget);
    }
};

GARRISON_SUITE(SamplesTest);

} // namespace garrison::test

#include "SamplesTest.moc"
