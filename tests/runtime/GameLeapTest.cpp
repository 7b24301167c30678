#include "core/ai/Simulation.h"
#include "core/import/WorldLoader.h"
#include "core/runtime/file/RuntimeFile.h"
#include "core/store/Store.h"
#include "tests/support/BlockMesh.h"
#include "tests/support/Scratch.h"
#include "tests/support/Suite.h"

#include <garrison/Ai.h>

namespace garrison::test {

class GameLeapTest : public QObject {
    Q_OBJECT

private slots:
    void anExportLeapsAsTheEditorDoesAndSaysSo()
    {
        const std::string text = R"({"format": "garrison-layout", "level": {"mesh": "gap.obj"},
            "enemy_types": {"cat": {"max_jump": 2}}, "entities": [
                {"kind": "player", "name": "hero", "position": [100, 0, 12]},
                {"kind": "placer", "name": "e", "position": [100, 0, 0], "enemy": "cat", "trigger": "begin_play"}]})";
        Scratch scratch;
        scratch.put("gap.obj", blockObj({95, -1, -5}, {105, 0, 5}) + blockObj({95, -1, 7}, {105, 0, 17}));
        const auto world = WorldLoader().world(decodeLayout(text, scratch.folder()).value()).value();
        const std::string bytes = encodeRuntimeFile(text, *world);
        std::string error;
        const auto game = ai::Game::load(bytes.data(), bytes.size(), error);
        QVERIFY2(game, error.c_str());

        Simulation simulation(world, 1);
        double announcedEnd = 0;
        int framesInTheAir = 0;
        for (int frame = 0; frame < 300; ++frame) {
            game->step();
            simulation.step();
            const ai::Character cat = game->characters().back();
            if (cat.nextLeap == "jump" && framesInTheAir == 0)
                announcedEnd = cat.nextLeapEnd.value().z;
            framesInTheAir += cat.leap == "jump" ? 1 : 0;
        }
        VERIFY_BETWEEN(announcedEnd, 7, 8);
        VERIFY_BETWEEN(framesInTheAir, 20, 80);
        QCOMPARE(game->stateHash(), simulation.state().hash());
    }
};

GARRISON_SUITE(GameLeapTest);

} // namespace garrison::test

#include "GameLeapTest.moc"
