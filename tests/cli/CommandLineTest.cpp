#include "tests/cli/Shell.h"
#include "tests/support/Suite.h"

#include <nlohmann/json.hpp>

namespace garrison::test {

class CommandLineTest : public QObject {
    Q_OBJECT

private slots:
    void helpAndVersionExit0AndMisuse2();
    void checkListsEveryBadValueInEveryFile();
    void newConvertAndInfo();
    void newReplacesNothingUnlessForced();
    void checkExitsBySeverity();
    void aMissingIncludeWarnsAndABrokenOneIsBadInput();
    void diffAndMergeKeepPathsRightAcrossFolders();
};

static std::string floorLayout(const std::string& fields)
{
    return R"({"format": "garrison-layout", "level": {"mesh": "floor.obj"}, )" + fields + "}";
}

void CommandLineTest::helpAndVersionExit0AndMisuse2()
{
    const Shell shell;
    QCOMPARE(shell.garrison({"--version"}).out, "garrison " GARRISON_VERSION "\n");
    VERIFY_CONTAINS(shell.garrison({"--help"}).out, "convert");
    VERIFY_EXIT(shell.garrison({"new", "--help"}), 0);
    VERIFY_EXIT(shell.garrison({}), 2);
    VERIFY_EXIT(shell.garrison({"new", "a.json"}), 2);
    const Finished typo = shell.garrison({"chekc", "a.json"});
    VERIFY_EXIT(typo, 2);
    VERIFY_CONTAINS(typo.err, "no command \"chekc\"");
}

void CommandLineTest::checkListsEveryBadValueInEveryFile()
{
    const Shell shell;
    shell.put("ogre.json", R"({"enemy_types": {"ogre": {"health": "lots", "speed": -1}, "imp": {"radius": []}},
        "ability_sets": {"club": {"abilities": [{"name": "a", "range": "far"}, {"name": "b", "amount": "big"}]}}})");
    shell.put("bat.json", R"({"enemy_types": {"bat": {"armor": "thin"}}})");
    shell.put("a.json", floorLayout(R"("include": ["ogre.json", "bat.json"])"));
    const Finished included = shell.garrison({"check", "a.json"});
    VERIFY_EXIT(included, 2);
    for (const char* place :
         {R"(ogre.json: enemy_types "ogre": health)", R"(ogre.json: enemy_types "ogre": speed)",
          R"(ogre.json: enemy_types "imp": radius)", R"("club": abilities[0]: range)",
          R"(ogre.json: ability_sets "club": abilities[1]: amount)", R"(bat.json: enemy_types "bat")"})
        VERIFY_CONTAINS(included.err, place);

    std::string entities;
    for (int i = 0; i < 100; ++i)
        entities += R"({"kind": "marker", "yaw": "left", "name": "m)" + std::to_string(i) + "\"},";
    shell.put("b.json", floorLayout(R"("settings": {"think_frames": 0}, "entities": [)" + entities + "]"));
    const std::string own = shell.garrison({"check", "b.json"}).err;
    VERIFY_CONTAINS(own, "b.json: settings: think_frames");
    VERIFY_CONTAINS(own, R"(b.json: entities[7]: marker "m7": yaw)");
    QVERIFY(own.ends_with("…and more\n") && own.find("m99") == std::string::npos);
}

void CommandLineTest::newConvertAndInfo()
{
    const Shell shell;
    shell.put("art/floor.obj", kFloorMesh);
    VERIFY_EXIT(shell.garrison({"new", "关卡/a.garrison", "--mesh", "art/floor.obj", "--unit", "2", "--up", "Y"}), 0);
    VERIFY_EXIT(shell.garrison({"convert", "关卡/a.garrison", "a.json"}), 0);
    QCOMPARE(nlohmann::ordered_json::parse(shell.read("a.json"))["level"].dump(),
             R"({"mesh":"art/floor.obj","unit":2,"up":"y","forward":"file"})");
    const auto info = nlohmann::ordered_json::parse(shell.garrison({"info", "a.json", "--json"}).out);
    QCOMPARE(info["level"].dump(), R"({"triangles":2,"bounds":[[0,0,0],[40,0,20]]})");
    VERIFY_BETWEEN(info["navmesh"]["area"].get<double>(), 700, 800);
}

void CommandLineTest::newReplacesNothingUnlessForced()
{
    const Shell shell;
    shell.put("floor.obj", kFloorMesh);
    shell.put("a.json", "a day of work");
    VERIFY_EXIT(shell.garrison({"new", "a.json", "--mesh", "floor.obj"}), 2);
    VERIFY_EXIT(shell.garrison({"new", "a.json", "--mesh", "gone.obj", "--force"}), 2);
    QCOMPARE(shell.read("a.json"), "a day of work");
    VERIFY_EXIT(shell.garrison({"new", "a.json", "--mesh", "floor.obj", "--force"}), 0);
}

void CommandLineTest::checkExitsBySeverity()
{
    const Shell shell;
    shell.put("warning.json", floorLayout(R"("entities": [{"kind": "volume", "name": "v"}])"));
    shell.put("error.json", floorLayout(R"("entities": [{"kind": "player", "name": "p", "position": [0, 50, 0]}])"));
    VERIFY_EXIT(shell.garrison({"check", "warning.json"}), 2);
    shell.put("floor.obj", kFloorMesh);
    VERIFY_EXIT(shell.garrison({"check", "warning.json"}), 0);
    VERIFY_EXIT(shell.garrison({"check", "warning.json", "--strict"}), 1);
    const Finished error = shell.garrison({"check", "error.json", "--json"});
    VERIFY_EXIT(error, 1);
    VERIFY_CONTAINS(error.out, R"({"problems":[{"severity":"error","code":"off-navmesh","entity":"p",)");
}

void CommandLineTest::aMissingIncludeWarnsAndABrokenOneIsBadInput()
{
    const Shell shell;
    shell.put("floor.obj", kFloorMesh);
    shell.put("a.json", floorLayout(R"("include": ["imp.json"])"));
    VERIFY_EXIT(shell.garrison({"info", "a.json"}), 0);
    VERIFY_EXIT(shell.garrison({"check", "a.json"}), 1);
    shell.put("imp.json", R"({"enemy_types": {"imp": {"speed": "fast"}}})");
    const Finished broken = shell.garrison({"info", "a.json"});
    VERIFY_EXIT(broken, 2);
    VERIFY_CONTAINS(broken.err, "imp.json: enemy_types \"imp\": speed");
    VERIFY_EXIT(shell.garrison({"convert", "a.json", "a.garrison"}), 0);
}

void CommandLineTest::diffAndMergeKeepPathsRightAcrossFolders()
{
    const Shell shell;
    shell.put("floor.obj", kFloorMesh);
    shell.put("a.json", floorLayout(R"("entities": [])"));
    VERIFY_EXIT(shell.garrison({"convert", "a.json", "b/b.garrison"}), 0);
    VERIFY_EXIT(shell.garrison({"diff", "a.json", "b/b.garrison"}), 0);
    VERIFY_EXIT(shell.garrison({"merge", "a.json", "a.json", "b/b.garrison", "-o", "c/d/merged.json"}), 0);
    VERIFY_CONTAINS(shell.read("c/d/merged.json"), "\"../../floor.obj\"");
}

GARRISON_SUITE(CommandLineTest);

} // namespace garrison::test

#include "CommandLineTest.moc"
