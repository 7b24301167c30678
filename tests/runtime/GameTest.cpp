#include "core/ai/Simulation.h"
#include "core/export/Export.h"
#include "core/files/Files.h"
#include "core/import/WorldLoader.h"
#include "core/layout/json/JsonText.h"
#include "core/runtime/file/Envelope.h"
#include "core/runtime/file/RuntimeFile.h"
#include "core/runtime/run/Signature.h"
#include "core/store/Store.h"
#include "tests/support/Suite.h"

#include <QTemporaryDir>

#include <garrison/Ai.h>
#include <nlohmann/json.hpp>

namespace garrison::test {

/// A hero at (100, 0, 200) and a knight 10 m along +Z, facing it, on an open floor far from the origin.
constexpr std::string_view kDuel = R"({"format": "garrison-layout", "version": 1, "level": {"mesh": "floor.obj"},
    "entities": [
        {"kind": "player", "name": "hero", "position": [100, 0, 200], "health": 5000},
        {"kind": "placer", "name": "guard", "position": [100, 0, 210], "yaw": 180, "enemy": "knight",
         "trigger": "begin_play", "custom": {"loot": "key"}},
        {"kind": "placer", "name": "idler", "position": [85, 0, 185], "enemy": "raider", "mode": "wander",
         "trigger": "begin_play"},
        {"kind": "door", "name": "gate", "position": [115, 0, 215]}]})";

/// The same floor, with a slinger who backs off, and rules that only the game orders.
constexpr std::string_view kSkirmish = R"({"format": "garrison-layout", "level": {"mesh": "floor.obj"},
    "enemy_types": {"slinger": {"ability_set": "sling", "ai_rules": "sling", "missile_range": 30, "poise": 20,
                                "notice_time": 1, "view_angle": 120, "search_time": 1}},
    "ability_sets": {"sling": {"abilities": [{"name": "stone", "kind": "ranged", "projectile_speed": 10, "aim_lock": 0.1}]},
                     "a last stand": {"abilities": [{"name": "howl", "kind": "custom", "range": 30}]}},
    "ai_rules": {"sling": {"rules": [{"ability": "stone"}], "moves": [
                     {"name": "flee", "when": [{"input": "variable", "name": "fear"}], "near": 14, "far": 16}]},
                 "a last stand": {"rules": [{"ability": "howl"}]}},
    "entities": [
        {"kind": "player", "name": "hero", "position": [100, 0, 200], "health": 5000},
        {"kind": "placer", "name": "guard", "position": [100, 0, 210], "yaw": 180, "enemy": "slinger", "trigger": "begin_play"},
        {"kind": "placer", "name": "idler", "position": [85, 0, 185], "yaw": 225, "enemy": "slinger", "trigger": "begin_play"},
        {"kind": "marker", "name": "post", "position": [105, 0, 210]}]})";

class GameTest : public QObject {
    Q_OBJECT

    std::string path(std::string_view name) const { return absolutePath(name, m_folder.path().toStdString()); }

    std::string errorOfLoading(const std::string& bytes) const
    {
        std::string error;
        return ai::Game::load(bytes.data(), bytes.size(), error) ? "" : error;
    }

    std::vector<ai::Event> run(int frames, std::string_view kind = {})
    {
        std::vector<ai::Event> events;
        for (int i = 0; i < frames; ++i)
            std::ranges::copy_if(m_game->step(), std::back_inserter(events), [&](auto& e) { return e.kind == kind; });
        return events;
    }

    void startSkirmish()
    {
        std::string error;
        m_game = ai::Game::loadFile(path("skirmish/layout.garrison-runtime"), error);
        QVERIFY2(m_game && m_game->startRecording(), error.c_str());
    }

    /// Runs to the next event of that kind, and throws if there is none in ten seconds.
    ai::Event next(std::string_view kind)
    {
        std::vector<ai::Event> events;
        for (int frame = 0; frame < 600 && events.empty(); ++frame)
            events = run(1, kind);
        return events.at(0);
    }

    ai::Character guard() const { return m_game->characters().at(1); }

    /// Plays the recording on the world that was exported, as the editor would.
    std::string hashOfReplay() const { return hashOfReplay(m_world); }
    std::string hashOfReplay(const std::shared_ptr<const World>& world) const
    {
        const Scenario scenario = parseJson(m_game->recording()).and_then(scenarioFromJson).value();
        const StepSchedule steps(scenario.steps);
        Simulation simulation(world, scenario.seed);
        for (int frame = 0; frame < scenario.frames; ++frame)
            simulation.step(steps.at(frame));
        return simulation.state().hash();
    }

    QTemporaryDir m_folder;
    std::shared_ptr<const World> m_world;
    std::shared_ptr<const World> m_skirmish;
    std::string m_bytes;
    std::unique_ptr<ai::Game> m_game;

private slots:
    void initTestCase()
    {
        VERIFY_OK(writeFile(path("floor.obj"), "v 80 0 180\nv 80 0 220\nv 120 0 220\nv 120 0 180\nf 1 2 3 4\n"));
        VERIFY_OK(writeFile(path("duel.json"), kDuel));
        const Layout layout = loadLayout(path("duel.json")).value();
        m_world = WorldLoader().world(layout).value();
        for (const char* folder : {"out", "again"})
            VERIFY_OK(exportLayout(layout, {exportFormatNamed("runtime"), path(folder)}, m_world.get()));
        m_bytes = readFile(path("out/layout.garrison-runtime")).value();
        QVERIFY(readFile(path("again/layout.garrison-runtime")) == m_bytes);
        const Layout skirmish = decodeLayout(kSkirmish, m_folder.path().toStdString()).value();
        m_skirmish = WorldLoader().world(skirmish).value();
        VERIFY_OK(exportLayout(skirmish, {exportFormatNamed("runtime"), path("skirmish")}, m_skirmish.get()));
        QVERIFY(QFile::remove(m_folder.filePath("floor.obj")));
    }

    void init()
    {
        std::string error;
        m_game = ai::Game::loadFile(path("out/layout.garrison-runtime"), error);
        QVERIFY2(m_game, error.c_str());
    }

    void theFileHoldsTheJsonExportWithoutItsIndentation()
    {
        VERIFY_OK(exportLayout(m_world->layout, {exportFormatNamed("json"), path("json")}));
        QCOMPARE(m_game->layoutJson(), parseJson(readFile(path("json/layout.json")).value()).value().dump());
    }

    void aDamagedForeignOrNewerFileIsRefusedWithTheCause()
    {
        std::string flipped = m_bytes;
        flipped[flipped.size() / 2] ^= 1;
        std::string newer = m_bytes;
        ++newer[8];
        QVERIFY(errorOfLoading(flipped).find("checksum") != std::string::npos);
        QVERIFY(errorOfLoading(newer).find("newer Garrison") != std::string::npos);
        QVERIFY(errorOfLoading(std::string(kDuel)).find("not a Garrison runtime file") != std::string::npos);
        for (std::size_t size = 8; size < m_bytes.size(); size += size < 40 ? 1 : 997) {
            QVERIFY(errorOfLoading(m_bytes.substr(0, size)).find("is damaged") != std::string::npos);
            const std::string_view body = std::string_view(m_bytes).substr(Envelope::kHeaderSize);
            QVERIFY(!decodeRuntimeBody(body.substr(0, std::min(size - 8, body.size() - 1))));
        }
    }

    /// A checksum stops accidents only. Behind a right one, changed bytes must be refused or harmless.
    void changedNumbersAreRefusedOrHarmless()
    {
        const std::string body = m_bytes.substr(Envelope::kHeaderSize);
        const std::size_t firstNumber = 8 + m_game->layoutJson().size();
        constexpr int kRounds = 200;
        Random random(1);
        int loaded = 0;
        for (int round = 0; round < kRounds; ++round) {
            std::string changed = body;
            for (int i = 0; i <= round % 4; ++i)
                changed[firstNumber + random.next() % (body.size() - firstNumber)] = static_cast<char>(random.next());
            if (const auto level = decodeRuntimeBody(changed)) {
                ++loaded;
                Simulation simulation(level->world);
                for (int frame = 0; frame < 200; ++frame)
                    simulation.step();
            }
        }
        VERIFY_BETWEEN(loaded, 1, kRounds - 1);
    }

    /// The duel as the first release exported it. Never write it again.
    void aVersion1FileStillPlays()
    {
        std::string error;
        m_game = ai::Game::loadFile(GARRISON_SOURCE_DIR "/tests/runtime/version-1.garrison-runtime", error);
        QVERIFY2(m_game, error.c_str());
        QVERIFY(run(400, "damaged").at(0).other == "guard");
    }

    void eventsAndCharactersAreInWorldSpaceAndByName()
    {
        QCOMPARE(run(2, "spawned").size(), 2u);
        QVERIFY(guard().name == "guard" && guard().type == "knight" && guard().faction == "enemies");
        VERIFY_NEAR(guard().position.z, 210, 0.01);
        QVERIFY(m_game->damage("guard", 60, "hero") && m_game->call("gate"));
        const ai::Event threshold = run(1, "threshold").at(0);
        QVERIFY(threshold.materialSlot == "shield" && threshold.socket == "hand_left");
        QVERIFY(threshold.percent == 80 && threshold.armor == 70);
        QVERIFY(guard().hiddenSlots == std::vector<std::string_view>{"shield"});
        QCOMPARE(guard().health, 120.0);
        QVERIFY(m_game->statusOf("gate") == "open" && m_game->statusOf("nobody").empty());
        QVERIFY(m_game->layoutJson().find("\"loot\"") != std::string::npos);
    }

    void aBadInputIsRefusedAndChangesNothing()
    {
        QVERIFY(!m_game->damage("nobody", 1) && m_game->error().find("nobody") != std::string::npos);
        QVERIFY(!m_game->setPose("hero", {std::nan(""), 0, 0}, 0));
        QVERIFY(!m_game->call("gate", "explode"));
        QVERIFY(!m_game->submit("[1]") && !m_game->submit("{") && !m_game->submit(R"({"do": "walk", "who": "hero"})"));
        QVERIFY(!m_game->submit(R"({"do": "damage", "who": "hero", "amuont": 5})"));
        QVERIFY(!m_game->playScenario("nothing"));
        run(60);
        Simulation untouched(m_world);
        for (int frame = 0; frame < 60; ++frame)
            untouched.step();
        QCOMPARE(m_game->stateHash(), untouched.state().hash());
    }

    void theGamesAnswersDecideSightAndReplayWithoutIt()
    {
        bool isSmoky = true;
        QVERIFY(m_game->startRecording());
        m_game->answerRaysWith([&](ai::SightRay* rays, std::size_t count) {
            for (ai::SightRay& ray : std::span(rays, count))
                ray.blocked = isSmoky && ray.from.z > 205;
        });
        run(120);
        QVERIFY(guard().target.empty());
        isSmoky = false;
        run(120);
        QVERIFY(guard().target == "hero");
        QCOMPARE(hashOfReplay(), m_game->stateHash());
    }

    void aCallFromInsideTheAnswerToRaysIsRefused()
    {
        bool wasTaken = false;
        m_game->answerRaysWith([&](ai::SightRay*, std::size_t) {
            wasTaken =
                wasTaken || m_game->damage("hero", 1) || !m_game->step().empty() || !m_game->characters().empty();
            m_game->restart(5);
        });
        run(100);
        QVERIFY(!wasTaken);
        QCOMPARE(m_game->frame(), 99);
        QCOMPARE(m_game->error(), "a game cannot be called from inside its own callback");
    }

    void anAnswerThatThrowsLeavesTheFrameToRunOnce()
    {
        QVERIFY(m_game->startRecording());
        m_game->answerRaysWith([](ai::SightRay*, std::size_t) { throw std::runtime_error("no physics"); });
        for (bool hasThrown = false; !hasThrown && m_game->frame() < 100;) {
            m_game->damage("hero", 1);
            try {
                m_game->step();
            } catch (const std::runtime_error&) {
                hasThrown = true;
            }
        }
        m_game->answerRaysWith({});
        QCOMPARE(run(1, "damaged").size(), 1U);
        QCOMPARE(m_game->characters().at(0).health, 5000 - (m_game->frame() + 1));
        QCOMPARE(hashOfReplay(), m_game->stateHash());
    }

    void aSaveFitsTheSameLevelExportedToAnotherFolderAndNoOther()
    {
        VERIFY_OK(exportLayout(m_world->layout, {exportFormatNamed("runtime"), path("deep/er")}, m_world.get()));
        run(30);
        const std::vector<std::byte> save = m_game->save();
        const auto fits = [&](const std::string& folder) {
            std::string error;
            return ai::Game::loadFile(path(folder + "/layout.garrison-runtime"), error)
                ->restore(save.data(), save.size());
        };
        QVERIFY(fits("deep/er"));

        Layout harder = m_world->layout;
        harder.entities[1].as<Placer>()->aiRange = 33;
        const auto world = World::create(harder, m_world->level, m_world->meshes);
        VERIFY_OK(exportLayout(harder, {exportFormatNamed("runtime"), path("harder")}, world.get()));
        QVERIFY(!fits("harder"));
    }

    void anExportHasItsLayoutsSignatureWhateverItsPlacersInherit()
    {
        Layout layout = m_skirmish->layout;
        layout.definitions.enemyTypes["slinger"].special1.abilitySet = "a last stand";
        layout.definitions.enemyTypes["slinger"].special1.aiRules = "a last stand";
        layout.entities[1].as<Placer>()->mode = Mode::Special1;
        layout.entities[2].as<Placer>()->aiRange = 33;
        const auto world = World::create(layout, m_skirmish->level, m_skirmish->meshes);
        VERIFY_OK(exportLayout(layout, {exportFormatNamed("runtime"), path("special")}, world.get()));
        const RuntimeLevel level = decodeRuntimeFile(readFile(path("special/layout.garrison-runtime")).value()).value();
        QVERIFY(Signature::of(*level.world).playsLike(Signature::of(*world)));
    }

    void aRestoreThatStopsTheRecordingSaysSo()
    {
        const std::vector<std::byte> atFirst = m_game->save();
        run(5);
        const std::vector<std::byte> later = m_game->save();
        m_game->restart(1);
        QVERIFY(m_game->startRecording() && m_game->restore(atFirst.data(), atFirst.size()) && m_game->isRecording());
        QVERIFY(m_game->restore(later.data(), later.size()) && !m_game->isRecording());
        QVERIFY(m_game->error().starts_with("the recording has stopped"));
    }

    void namesOutlastWhatIsAddedLater()
    {
        QVERIFY(m_game->startRecording());
        std::vector<std::string_view> names;
        for (int i = 0; i < 40; ++i) {
            QVERIFY(m_game->submit(fmt::format(R"({{"do": "add", "who": "p{}", "kind": "player"}})", i)));
            QVERIFY(m_game->setPose(fmt::format("p{}", i), {90, 0, 190.0 + i / 2.0}, 0));
            names.push_back(run(1, "added").at(0).who);
        }
        QCOMPARE(names.front(), "p0");
        QCOMPARE(hashOfReplay(), m_game->stateHash());
    }

    void aPosedEnemyShowsItsIntentAndHitsOnlyWhenTold()
    {
        QVERIFY(m_game->startRecording());
        run(1);
        QVERIFY(m_game->setPose("guard", {100, 0, 208}, 180));
        run(90);
        VERIFY_NEAR(guard().position.z, 208, 0.01);
        QVERIFY(guard().nextWaypoint.value_or(ai::Vector{0, 0, 999}).z < 203);

        QVERIFY(m_game->setPose("guard", {100, 0, 201.2}, 180));
        QVERIFY(run(180, "damaged").empty());
        QVERIFY(guard().isWindingUp && guard().ability == "strike");
        QVERIFY(m_game->landAbility("guard"));
        QVERIFY(run(1, "damaged").at(0).other == "guard");
        QCOMPARE(hashOfReplay(), m_game->stateHash());
    }

    void aGameSeesSuspicionShotsMissesAndStaggers()
    {
        startSkirmish();
        QVERIFY(next("suspicious").other == "hero");
        VERIFY_BETWEEN(guard().suspicion, 0.5, 0.9);
        next("ability");
        run(20);
        const ai::Projectile stone = m_game->projectiles().at(0);
        QVERIFY(stone.by == "guard" && stone.ability == "stone" && guard().isRooted);
        VERIFY_BETWEEN(stone.position.z, 208, 210);
        VERIFY_NEAR(stone.velocity.z, -10, 0.1);
        QVERIFY(m_game->setPose("hero", {102, 0, 200}, 0));
        const ai::Event miss = next("missed");
        QVERIFY(miss.who == "guard" && miss.ability == "stone" && miss.other == "hero" && miss.reason == "dodged");

        next("ability");
        QVERIFY(m_game->damageWithPoise("guard", 30, 5, "hero") && run(1, "staggered").empty());
        QCOMPARE(guard().poise, 15.0);
        QVERIFY(m_game->damageWithPoise("guard", 1, 15, "hero") && run(1, "interrupted").at(0).ability == "stone");
        QVERIFY(guard().isStaggered);
        QCOMPARE(hashOfReplay(m_skirmish), m_game->stateHash());
    }

    void aGameGivesOrdersVariablesNoisesAndCrouches()
    {
        startSkirmish();
        QVERIFY(!m_game->order("guard", "go", "nowhere") && !m_game->order("guard", "follow", "post")
                && !m_game->call("guard", "go"));
        QVERIFY(!m_game->crouch("guard", true) && !m_game->setVariable("", 1) && !m_game->makeNoise({0, 0, 0}, -1));
        run(10);
        QVERIFY(m_game->crouch("hero", true) && m_game->makeNoise({83, 0, 183}, 5));
        QVERIFY(next("searching").who == "idler" && m_game->characters().at(0).isCrouching);
        QVERIFY(m_game->setVariable("fear", 1, "guard"));
        QVERIFY(next("moved").move == "flee" && guard().move == "flee");
        QVERIFY(m_game->order("guard", "go", "post") && run(1).empty() && guard().order == "go");
        QVERIFY(next("arrived").other == "post");
        QVERIFY(m_game->order("guard", "use_rules", "a last stand") && next("ability").ability == "howl");
        QCOMPARE(hashOfReplay(m_skirmish), m_game->stateHash());
    }

    void aNegativeZeroReplaysAsItRan()
    {
        QVERIFY(m_game->startRecording() && m_game->setPose("hero", {100, -0.0, 200}, -0.0));
        run(1);
        QCOMPARE(hashOfReplay(), m_game->stateHash());
    }

    void theManualsCodeIsTheExamples()
    {
        const auto text = [](const std::string& name) {
            return QString::fromStdString(readFile(GARRISON_SOURCE_DIR + name).value());
        };
        const QString game = text("/resources/examples/c/arena.c");
        const QStringList blocks = text("/docs/integration.md").split("```c\n").mid(1);
        QVERIFY(blocks.size() >= 5);
        for (const QString& block : blocks) {
            for (const QString& line : block.section("```", 0, 0).split('\n'))
                QVERIFY2(game.contains(line.trimmed()), qPrintable(line));
        }
    }

    void aSaveRunsOnIdenticallyAndKeepsItsRecording()
    {
        m_game->restart(42);
        QVERIFY(m_game->startRecording() && m_game->setPose("hero", {103, 0, 201}, 20));
        run(200);
        std::vector<std::byte> saved = m_game->save();
        run(200);
        const std::string straight = m_game->stateHash();

        init();
        run(5);
        QVERIFY(!m_game->startRecording());
        QVERIFY(!m_game->restore(saved.data(), saved.size() - 1) && m_game->frame() == 4);
        QVERIFY(m_game->restore(saved.data(), saved.size()));
        run(200);
        QCOMPARE(m_game->stateHash(), straight);
        QCOMPARE(hashOfReplay(), straight);
    }
};

GARRISON_SUITE(GameTest);

} // namespace garrison::test

#include "GameTest.moc"
