#include "core/replay/testing/ScenarioRun.h"
#include "tests/replay/Yard.h"

#include <QXmlStreamReader>

namespace garrison::test {

class ExpectationsTest : public QObject {
    Q_OBJECT

    static ScenarioRun runExpecting(const std::string& expect, int frames = 100)
    {
        return runScenario(Yard::world(Yard::hero() + Yard::placer("guard", "0, 0, -20")),
                           Yard::scenario("{'frame': 50, 'do': 'kill', 'who': 'guard', 'by': 'hero'}", expect, 100),
                           frames);
    }

private slots:
    void areJudged_data()
    {
        QTest::addColumn<QString>("expect");
        QTest::addColumn<QString>("failure");
        const auto row = [](const char* expect, const char* failure) { QTest::newRow(expect) << expect << failure; };
        row("'event': 'died', 'who': 'guard', 'by': 50", "");
        row("'event': 'died', 'who': 'guard', 'by': 49", "had not happened by frame 49");
        row("'event': 'died', 'fields': {'by': 'hero'}", "");
        row("'event': 'died', 'fields': {'by': 'guard'}", "had not happened by frame 99");
        row("'event': 'died', 'who': 'hero', 'never': true", "");
        row("'event': 'died', 'never': true", "in frame 50, guard was killed by hero");
        row("'event': 'died', 'never': true, 'by': 49", "");
        row("'who': 'guard', 'frame': 49, 'fields': {'target': 'hero', 'health': 100}", "");
        row("'who': 'guard', 'frame': 50, 'fields': {'status': 'alive'}", "status is \"dead\", not \"alive\"");
        row("'frame': 60, 'fields': {'live': 0}", "");
        row("'event': 'dead', 'never': true", "event must be one of");
        row("'event': 'died', 'who': 'gaurd', 'never': true", "no entity called");
        row("'event': 'died', 'never': true, 'fields': {'killer': 'hero'}", "has no field");
        row("'who': 'guard', 'frame': 100, 'fields': {'status': 'dead'}", "is never run");
    }

    void areJudged()
    {
        QFETCH(QString, expect);
        QFETCH(QString, failure);
        const Judgement judgement = runExpecting("{" + expect.toStdString() + "}").judgements[0];
        QCOMPARE(judgement.verdict, failure.isEmpty() ? Judgement::Verdict::Passed : Judgement::Verdict::Failed);
        VERIFY_CONTAINS(judgement.reason, failure.toStdString());
    }

    void aRunCutShortLeavesThemUndecided()
    {
        QCOMPARE(runExpecting("{'event': 'died'}, {'event': 'died', 'never': true}", 20)
                     .count(Judgement::Verdict::Undecided),
                 2);
    }

    void thoseMadeFromARunPassInThatRun()
    {
        const auto world = Yard::world(Yard::hero() + Yard::placer("knight", "0, 0, 5", "'enemy': 'knight'"));
        Scenario scenario =
            Yard::scenario("{'frame': 150, 'do': 'damage', 'who': 'knight', 'by': 'hero', 'amount': 133.3}", {}, 300);
        Timeline timeline(world, scenario);
        timeline.seek(299);
        for (const Event& event : timeline.history().events())
            scenario.expect.push_back(expectationOf(*world, event, false));
        scenario.expect.push_back(expectationOfState(timeline.query(), EntityId(1)));
        QVERIFY(scenario.expect.size() > 6);
        QCOMPARE(runScenario(world, scenario, 300).count(Judgement::Verdict::Passed), std::ssize(scenario.expect));
    }

    void thoseMadeFromARunBearASmallShiftButNoLargeOne()
    {
        const auto world = Yard::world(Yard::hero() + Yard::placer("knight", "0, 0, 5", "'enemy': 'knight'"));
        const auto killingAt = [](int frame) {
            return Yard::scenario(fmt::format("{{'frame': {}, 'do': 'kill', 'who': 'knight', 'by': 'hero'}}", frame),
                                  {}, 600);
        };
        Timeline timeline(world, killingAt(150));
        timeline.seek(150);
        const auto& events = timeline.history().events();
        const Event& death = *std::ranges::find(events, EventKind::Died, &Event::kind);
        const std::vector expect{expectationOf(*world, death, false),
                                 expectationOfState(timeline.query(), EntityId(1))};
        for (const auto& [frame, passed] : {std::pair(100, 2), {270, 2}, {271, 0}}) {
            Scenario shifted = killingAt(frame);
            shifted.expect = expect;
            const ScenarioRun run = runScenario(world, shifted, 600);
            QCOMPARE(run.count(Judgement::Verdict::Passed), passed);
            QCOMPARE(run.count(Judgement::Verdict::Failed), 2 - passed);
        }
    }

    void namesStayTextInJunit()
    {
        ScenarioRun run = runExpecting("{'event': 'died', 'by': 3}, {'event': 'spawned'}");
        run.name = "<a & \"b\">";
        QXmlStreamReader xml(QByteArray::fromStdString(junitXml("yard", {&run, 1})));
        QStringList elements;
        while (!xml.atEnd()) {
            if (xml.readNext() == QXmlStreamReader::StartElement)
                elements << xml.name().toString() + xml.attributes().value("classname").toString();
        }
        QVERIFY(!xml.hasError());
        QCOMPARE(elements,
                 QStringList({"testsuites", "testsuite", "testcase<a & \"b\">", "failure", "testcase<a & \"b\">"}));
    }
};

GARRISON_SUITE(ExpectationsTest);

} // namespace garrison::test

#include "ExpectationsTest.moc"
