#include "core/files/Files.h"
#include "tests/cli/Shell.h"
#include "tests/support/Suite.h"

#include <QImage>
#include <nlohmann/json.hpp>

namespace garrison::test {

class AnalysisTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase();
    void analyzeExits1OnAFindingAndSavesAScenarioThatShowsIt();
    void thePictureShowsTheHeatWhereItIs();
    void aSavedBotRunEndsInTheSameState();
    void aSavedProofFailsOnceTheLevelIsMended();
    void twoVersionsAreComparedAndPutOnAPage();
    void placeMarkupChangesTheLayoutOnce();
    void badOptionsAreNamed();

private:
    Shell m_shell;
};

void AnalysisTest::initTestCase()
{
    m_shell.put("floor.obj", kFloorMesh);
    m_shell.put("a.json",
                R"({"format": "garrison-layout", "level": {"mesh": "floor.obj"}, "settings": {"live_budget": 1},
        "entities": [{"kind": "player", "name": "p1", "position": [1, 0, 5]},
            {"kind": "placer", "name": "a", "enemy": "raider", "position": [18, 0, 4], "spawn_range": 5, "despawn_range": 6},
            {"kind": "placer", "name": "b", "enemy": "raider", "position": [18, 0, 6], "spawn_range": 5, "despawn_range": 6}]})");
}

void AnalysisTest::analyzeExits1OnAFindingAndSavesAScenarioThatShowsIt()
{
    VERIFY_EXIT(m_shell.garrison({"analyze", "a.json", "--report", "softlock"}), 0);
    const Finished all = m_shell.garrison({"analyze", "a.json", "--save", "found"});
    VERIFY_EXIT(all, 1);
    VERIFY_CONTAINS(all.out, "2 enemies can be alive here, against a budget of 1");
    VERIFY_CONTAINS(m_shell.garrison({"sim", "a.json", "--scenario", "found/popin-2.json", "--json"}).out,
                    R"("event":"spawned","who":"b")");
    const auto json = nlohmann::json::parse(m_shell.garrison({"analyze", "a.json", "--report", "popin", "--json"}).out);
    QCOMPARE(json["findings"][0]["entity"].get<std::string>(), "a");
    QCOMPARE(json["findings"][0]["code"].get<std::string>(), "pop-in");
}

void AnalysisTest::thePictureShowsTheHeatWhereItIs()
{
    VERIFY_EXIT(m_shell.garrison({"analyze", "a.json", "--report", "budget", "--png", "out.png"}), 1);
    const QImage picture(QString::fromStdString(m_shell.path("out.png")));
    QVERIFY(picture.width() > 960);
    const QColor byThePlayer = picture.pixelColor(200, 230);
    const QColor byTheEnemies = picture.pixelColor(850, 230);
    QVERIFY(byThePlayer.blue() > byThePlayer.red() + 50);
    QVERIFY(byTheEnemies.red() > byTheEnemies.blue() + 50);
}

void AnalysisTest::aSavedBotRunEndsInTheSameState()
{
    const Finished played =
        m_shell.garrison({"playtest", "a.json", "--seeds", "5", "--save", "runs", "--json", "--pacing"});
    VERIFY_EXIT(played, 0);
    const auto run = nlohmann::json::parse(played.out);
    QCOMPARE(run["pacing"]["live"].size(), (run["frames"].get<std::size_t>() + 59) / 60);
    VERIFY_CONTAINS(m_shell.garrison({"sim", "a.json", "--scenario", "runs/seed-5.json", "--json"}).out,
                    run["hash"].get<std::string>());
    VERIFY_EXIT(m_shell.garrison({"playtest", "a.json", "--frames", "10"}), 1);
}

void AnalysisTest::aSavedProofFailsOnceTheLevelIsMended()
{
    m_shell.put("skip.json", R"({"format": "garrison-layout", "level": {"mesh": "floor.obj"},
        "entities": [{"kind": "player", "name": "p1", "position": [1, 0, 5]},
            {"kind": "switch", "name": "lever", "position": [5, 1, 1], "tags": ["required"], "targets": ["gate"]},
            {"kind": "door", "name": "gate", "position": [10, 0, 5], "size": [0.4, 3, 30], "open": true},
            {"kind": "marker", "name": "out", "position": [18, 0, 5], "tags": ["exit"]}],
        "variants": {"mended": {"entities": {"gate": {"open": false}}}}})");
    VERIFY_EXIT(m_shell.garrison({"analyze", "skip.json", "--report", "skip", "--save", "proofs"}), 1);
    VERIFY_EXIT(m_shell.garrison({"sim", "skip.json", "--scenario", "proofs/skip-1.json"}), 0);
    VERIFY_EXIT(m_shell.garrison({"sim", "skip.json", "--scenario", "proofs/skip-1.json", "--variant", "mended"}), 1);
}

void AnalysisTest::twoVersionsAreComparedAndPutOnAPage()
{
    m_shell.put("empty.json", R"({"format": "garrison-layout", "level": {"mesh": "floor.obj"},
        "entities": [{"kind": "player", "name": "p1", "position": [1, 0, 5]}]})");
    const Finished compared = m_shell.garrison({"playtest", "a.json", "--against", "empty.json"});
    VERIFY_EXIT(compared, 0);
    VERIFY_CONTAINS(compared.out, "From empty.json to a.json");
    VERIFY_CONTAINS(compared.out, "harder: +");
    VERIFY_EXIT(m_shell.garrison({"review", "a.json", "--against", "empty.json", "-o", "page.html"}), 1);
    const std::string page = readFile(m_shell.path("page.html")).value();
    VERIFY_CONTAINS(page, "harder: +");
    VERIFY_CONTAINS(page, "2 enemies can be alive here");
}

void AnalysisTest::placeMarkupChangesTheLayoutOnce()
{
    m_shell.put("boss.json", R"({"format": "garrison-layout", "level": {"mesh": "floor.obj"},
        "entities": [{"kind": "player", "name": "p1", "position": [1, 0, 5]},
            {"kind": "markup_set", "name": "set", "position": [10, 0, 5], "optimal_distance": 6, "angle_limit": 170}]})");
    const auto added = [&](const QStringList& flags) {
        const Finished placed = m_shell.garrison(QStringList{"place-markup", "boss.json", "--json"} + flags);
        return nlohmann::json::parse(placed.out)["added"].size();
    };
    const std::size_t foreseen = added({"--dry-run"});
    QVERIFY(foreseen > 0);
    QCOMPARE(added({}), foreseen);
    QCOMPARE(added({}), 0U);
}

void AnalysisTest::badOptionsAreNamed()
{
    for (const auto& [words, cause] : {std::pair("playtest --seeds 4..1", "--seeds"),
                                       {"playtest --seeds 1..x", "--seeds"},
                                       {"playtest --damage nan", "--damage"},
                                       {"playtest --skill wizard", "novice"},
                                       {"playtest --against-variant hard", "hard"},
                                       {"review -o a.json", ".html"},
                                       {"place-markup", "--set"},
                                       {"analyze --png x.png", "--report"},
                                       {"analyze --spacing 0.001", "--spacing"},
                                       {"analyze --report budget --png x.png --map hot", "only live"}}) {
        const Finished refused = m_shell.garrison(QString(words).split(' ') << "a.json");
        VERIFY_EXIT(refused, 2);
        VERIFY_CONTAINS(refused.err, cause);
    }
}

GARRISON_SUITE(AnalysisTest);

} // namespace garrison::test

#include "AnalysisTest.moc"
