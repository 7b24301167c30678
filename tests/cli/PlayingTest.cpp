#include "tests/cli/Shell.h"
#include "tests/support/Suite.h"

#include <nlohmann/json.hpp>

namespace garrison::test {

class PlayingTest : public QObject {
    Q_OBJECT

    static nlohmann::json lineOf(const Finished& finished, qsizetype index)
    {
        const QStringList lines = QString::fromStdString(finished.out).trimmed().split('\n');
        return nlohmann::json::parse(lines.value(index < 0 ? lines.size() + index : index).toStdString());
    }

    Shell m_shell;

private slots:
    void initTestCase()
    {
        m_shell.put("floor.obj", kFloorMesh);
        m_shell.put("yard.json", R"({"format": "garrison-layout", "level": {"mesh": "floor.obj"},
            "entities": [{"kind": "player", "name": "hero", "position": [2, 0, 5]},
                         {"kind": "placer", "name": "guard", "enemy": "raider", "position": [12, 0, 5], "yaw": 270}],
            "scenarios": {"good": {"frames": 60, "expect": [{"event": "spawned", "who": "guard", "by": 0}]},
                          "bad": {"frames": 60, "expect": [{"event": "spawned", "never": true}]}}})");
    }

    void simEndsWithTheHashThatInspectReaches()
    {
        const Finished sim = m_shell.garrison({"sim", "yard.json", "--scenario", "good", "--json"});
        VERIFY_EXIT(sim, 0);
        QVERIFY(lineOf(sim, 0)["event"] == "spawn_requested");
        const Finished inspect = m_shell.garrison(
            {"inspect", "yard.json", "--scenario", "good", "--frame", "90", "--frame", "59", "--json"});
        VERIFY_EXIT(inspect, 0);
        QVERIFY(lineOf(inspect, 0)["frame"] == 90);
        QVERIFY(lineOf(inspect, 1)["hash"] == lineOf(sim, -1)["hash"]);
    }

    void aFailedExpectationExitsOne()
    {
        const Finished sim = m_shell.garrison({"sim", "yard.json", "--scenario", "bad", "--json"});
        VERIFY_EXIT(sim, 1);
        VERIFY_CONTAINS(sim.err, "in frame 0, guard spawned");
        QVERIFY(lineOf(sim, -1)["event"] == "end");

        const Finished all = m_shell.garrison({"sim", "yard.json", "--all", "--junit", "out/results.xml"});
        VERIFY_EXIT(all, 1);
        VERIFY_CONTAINS(all.out, "FAILED  bad");
        VERIFY_CONTAINS(m_shell.read("out/results.xml"), R"(<testsuite name="bad" tests="1" failures="1")");
        VERIFY_CONTAINS(m_shell.read("out/results.xml"), R"(<testsuite name="good" tests="1" failures="0")");
    }

    void simWithoutAScenarioNamesTheLayouts()
    {
        const Finished still = m_shell.garrison({"sim", "yard.json", "--frames", "1", "--json"});
        VERIFY_EXIT(still, 0);
        VERIFY_CONTAINS(still.err, "2 scenarios: bad, good");
        QVERIFY(lineOf(still, 0)["event"] == "spawn_requested");
        QVERIFY(m_shell.garrison({"sim", "yard.json", "--scenario", "good"}).err.empty());
    }

    void whyExplains()
    {
        const Finished why = m_shell.garrison({"why", "yard.json", "--frame", "59", "guard"});
        VERIFY_EXIT(why, 0);
        VERIFY_CONTAINS(why.out, "guard is going after hero");
    }

    void badInputNamesItsCause()
    {
        const std::pair<QStringList, const char*> cases[] = {
            {{"why", "yard.json", "--frame", "1", "gaurd"}, "no entity called \"gaurd\". Is it \"guard\"?"},
            {{"sim", "yard.json", "--scenario", "god"}, "which has bad, good"},
            {{"sim", "yard.json", "--scenario", "good", "--all"}, "not both"},
            {{"inspect", "yard.json", "--frame=-1"}, "--frame"}};
        for (const auto& [arguments, message] : cases) {
            const Finished refused = m_shell.garrison(arguments);
            VERIFY_EXIT(refused, 2);
            VERIFY_CONTAINS(refused.err, message);
        }
    }
};

GARRISON_SUITE(PlayingTest);

} // namespace garrison::test

#include "PlayingTest.moc"
