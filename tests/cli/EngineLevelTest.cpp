#include "tests/cli/Shell.h"
#include "tests/support/FbxText.h"
#include "tests/support/Suite.h"

namespace garrison::test {

class EngineLevelTest : public QObject {
    Q_OBJECT

private slots:
    void nodesAreListedAlthoughTheBakeFails()
    {
        const Shell shell;
        shell.put("map.fbx",
                  fbxText({{"Floor", boxFaces({0, -1, 0}, {30, 0, 30})},
                           {"Ball", domeFaces(90000)},
                           {"Mast", boxFaces({0, 0, 0}, {1, 50000, 1})}}));
        VERIFY_EXIT(shell.garrison({"new", "map.json", "--mesh", "map.fbx"}), 0);
        VERIFY_CONTAINS(shell.read("map.json"), R"("forward": "file")");
        const Finished info = shell.garrison({"info", "map.json", "--nodes"});
        VERIFY_EXIT(info, 2);
        VERIFY_CONTAINS(info.out, "Mast  (1.0 by 1.0 m and 50000.0 m high)");
        VERIFY_CONTAINS(info.out, "left out: a sky");
        VERIFY_CONTAINS(shell.garrison({"info", "map.json", "--nodes", "--json"}).out, R"("left_out":"sky")");
    }

    void checkAppliesTheFixesThatAreAskedFor()
    {
        const Shell shell;
        shell.put("map.fbx", fbxText({{"Floor", boxFaces({0, 1.1, 0}, {30, 1.2, 30})}}, {1, 1, 2, -1, 0, -1}));
        shell.put("map.json", R"({"format": "garrison-layout", "level": {"mesh": "map.fbx"}, "entities": [
            {"kind": "player", "name": "a", "position": [5, 0, 5]}, {"kind": "player", "name": "b", "position": [9, -2, 5]}]})");
        VERIFY_EXIT(shell.garrison({"check", "map.json", "--fix", "under-floor"}), 0);
        VERIFY_CONTAINS(shell.read("map.json"), "[9, 1.2, 5]");
        VERIFY_CONTAINS(shell.garrison({"export", "map.json", "--to", "json", "-o", "out"}).err, "turned by 180°");
        VERIFY_EXIT(shell.garrison({"check", "map.json", "--strict", "--fix", "level-forward"}), 0);
        VERIFY_EXIT(shell.garrison({"export", "map.json", "--to", "json", "-o", "out"}), 0);
        VERIFY_CONTAINS(shell.read("out/layout.json"), "[-5, 1.2, -5]");
        VERIFY_CONTAINS(shell.read("out/layout.json"), R"("forward": "file")");
    }
};

GARRISON_SUITE(EngineLevelTest);

} // namespace garrison::test

#include "EngineLevelTest.moc"
