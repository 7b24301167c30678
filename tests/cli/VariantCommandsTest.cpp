#include "tests/cli/Shell.h"
#include "tests/support/Difficulties.h"
#include "tests/support/Suite.h"

#include <nlohmann/json.hpp>

namespace garrison::test {

class VariantCommandsTest : public QObject {
    Q_OBJECT

    void putChanged(const char* pointer, const char* value)
    {
        Json json = Json::parse(kDifficulties);
        json[Json::json_pointer(pointer)] = Json::parse(value);
        m_shell.put("changed.json", json.dump());
    }

    Shell m_shell;

private slots:
    void initTestCase()
    {
        m_shell.put("floor.obj", kFloorMesh);
        m_shell.put("yard.json", kDifficulties);
    }

    void whatIsLeftOutCannotBeEnabledAndWhySaysSo()
    {
        const Finished why = m_shell.garrison({"why", "yard.json", "--scenario", "any", "--frame", "19", "extra"});
        VERIFY_CONTAINS(why.out, "extra is not in the variant \"default\"");
        VERIFY_EXIT(m_shell.garrison({"sim", "yard.json", "--scenario", "both", "--variant", "easy"}), 1);
    }

    void eachScenarioRunsInItsOwnVariant()
    {
        const Finished all = m_shell.garrison({"sim", "yard.json", "--all"});
        VERIFY_EXIT(all, 0);
        VERIFY_CONTAINS(all.out, "both");
        const Finished easy = m_shell.garrison({"sim", "yard.json", "--all", "--variant", "easy"});
        VERIFY_EXIT(easy, 0);
        QVERIFY(easy.out.find("both") == std::string::npos);
        m_shell.garrison(
            {"playtest", "yard.json", "--variant", "hard", "--seeds", "1", "--frames", "9", "--save", "runs"});
        QVERIFY(Json::parse(m_shell.read("runs/seed-1.json"))["variant"] == "hard");
    }

    void aMisspeltVariantListsTheRealOnes()
    {
        for (const QString line : {"sim", "check", "info", "analyze", "playtest", "inspect --frame 1",
                                   "why hero --frame 1", "path --from 1,0,1 --to 2,0,2", "export --to csv -o out"}) {
            QStringList arguments = line.split(' ') << "--variant"
                                                    << "hrad";
            arguments.insert(1, "yard.json");
            const Finished refused = m_shell.garrison(arguments);
            VERIFY_EXIT(refused, 2);
            VERIFY_CONTAINS(refused.err, "default, easy, hard");
        }
    }

    void anExportSaysWhichVariantItIs()
    {
        VERIFY_EXIT(m_shell.garrison({"export", "yard.json", "--variant", "hard", "--to", "json", "-o", "hard"}), 0);
        const Json exported = Json::parse(m_shell.read("hard/layout.json"));
        QVERIFY(exported["variant"] == "hard" && !exported.contains("variants"));
        VERIFY_EXIT(m_shell.garrison({"sim", "hard/layout.json", "--all"}), 0);
        VERIFY_EXIT(m_shell.garrison({"export", "yard.json", "--to", "json", "-o", "plain"}), 0);
        VERIFY_EXIT(m_shell.garrison({"check", "plain/layout.json"}), 0);
    }

    void checkNamesTheVariantAndAFixGoesToIt()
    {
        putChanged("/variants/hard/entities/sentry/enemy", R"("knigth")");
        const Finished check = m_shell.garrison({"check", "changed.json"});
        VERIFY_EXIT(check, 1);
        VERIFY_CONTAINS(check.out, "error in hard: sentry: ");
        VERIFY_EXIT(m_shell.garrison({"check", "changed.json", "--variant", "easy"}), 0);
        VERIFY_EXIT(m_shell.garrison({"check", "changed.json", "--fix", "dangling-reference"}), 0);
        const Json fixed = Json::parse(m_shell.read("changed.json"));
        QVERIFY(fixed["variants"]["hard"]["entities"]["sentry"]["enemy"] == "knight");
        QVERIFY(fixed["entities"][1]["enemy"] == "grunt");
    }

    void checkFindsWhatOnlyVariantsCanGetWrong()
    {
        const std::array<const char*, 3> cases[] = {
            {"/variants/hard/entities/sentry/yaw", R"("left")", "[bad-override]"},
            {"/variants/hard/entities/sentyr", R"({"yaw": 1})", "[dangling-override]"},
            {"/entities/2/only_in", R"(["hrad"])", "Is it \"hard\"? [unknown-variant]"}};
        for (const auto& [pointer, value, wanted] : cases) {
            putChanged(pointer, value);
            VERIFY_CONTAINS(m_shell.garrison({"check", "changed.json"}).out, wanted);
        }
    }

    void aLockWhoseKeyIsLeftOutGetsAWarning()
    {
        Json json = Json::parse(kDifficulties);
        json["entities"].push_back({{"kind", "switch"}, {"name", "key"}, {"only_in", {"hard"}}});
        json["entities"][3]["needs"] = {"key"};
        m_shell.put("changed.json", json.dump());
        VERIFY_CONTAINS(m_shell.garrison({"check", "changed.json"}).out,
                        "warning in default, easy: bell: needs \"key\"");
    }
};

GARRISON_SUITE(VariantCommandsTest);

} // namespace garrison::test

#include "VariantCommandsTest.moc"
