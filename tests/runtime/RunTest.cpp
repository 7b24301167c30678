#include "core/replay/Timeline.h"
#include "core/replay/explain/Explanation.h"
#include "core/replay/runs/RunReader.h"
#include "core/replay/testing/ScenarioRun.h"
#include "tests/allocations/Allocations.h"
#include "tests/stage/CGame.h"
#include "tests/stage/Forgery.h"
#include "tests/support/Suite.h"

namespace garrison::test {

class RunTest : public QObject {
    Q_OBJECT

    static void append(void* run, const void* bytes, size_t size)
    {
        static_cast<std::string*>(run)->append(static_cast<const char*>(bytes), size);
    }

    static Stage yard(std::string_view grunt = {}, std::string_view hero = "player")
    {
        return Stage()
            .type("grunt", grunt)
            .player({0, 0, -12}, "'id':'hero'", hero)
            .enemy("a", {0, 0, 0})
            .enemy("b", {4, 0, 3})
            .add("door", "gate", {15, 0, 15});
    }

    /// The game walks the player round, moves "b" itself, and now and then strikes "a".
    static void play(CGame& game, int frames, double pace = 0.01)
    {
        for (int i = 0; i < frames; ++i) {
            const int frame = garrison_frame(game) + 1;
            const garrison_pose pose{{9 * std::sin(frame * pace), 0, -9 * std::cos(frame * pace)},
                                     game["player"],
                                     frame % 50 == 0 ? GARRISON_UNSET : static_cast<float>(frame) * 1.7f,
                                     frame % 70 == 0 ? -20.0f : 0};
            garrison_set_poses(game, &pose, 1, sizeof pose);
            if (frame % 100 == 10) {
                garrison_control(game, game["b"], GARRISON_OWNER_GAME, 0, 0);
                garrison_damage(game, game["a"], 1.5f, GARRISON_UNSET, game["player"]);
            }
            game.followIntents();
            game.run();
        }
    }

    static std::string hashOf(CGame& game) { return fmt::format("{:016x}", garrison_hash(game)); }

    static std::vector<char> bytesOf(CGame& game, size_t (*save)(const garrison_game*, void*, size_t))
    {
        std::vector<char> bytes(save(game, nullptr, 0));
        save(game, bytes.data(), bytes.size());
        return bytes;
    }

    static Scenario lastOf(const std::string& run) { return scenarioOf(readRun(run).value().sections.back()); }

    /// The last hash, or where it parts.
    static std::string replay(const std::shared_ptr<const World>& world, const Scenario& scenario)
    {
        const ScenarioRun run = runScenario(world, scenario, scenario.frames);
        return run.partsAt ? fmt::format("parts at {}", *run.partsAt) : run.hash;
    }

    static std::string orderOf(LinkOrder order, std::string_view body = {})
    {
        std::string record;
        putRecord(record, static_cast<int>(order), body);
        return record;
    }

    const std::shared_ptr<const World> m_world = yard().world();

private slots:
    void everyFieldOfAStepIsRecorded() { QCOMPARE(recordedStepFieldCount() + 1, Step::table().properties.size()); }

    void anyInputsReplayExactly_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= 6; ++seed)
            QTest::addRow("%d", seed) << seed;
    }
    void anyInputsReplayExactly()
    {
        QFETCH(int, seed);
        Brawl brawl(seed);
        CGame game(brawl.simulation.world());
        garrison_restart(game, seed);
        std::string run;
        for (int frame = 0; frame < 700; ++frame) {
            if (frame == (seed - 1) * 97)
                QVERIFY(garrison_record(game, append, &run));
            for (const Step& step : brawl.nextSteps())
                garrison_submit(game, Step::table().write(step).dump().c_str());
            game.followIntents();
            game.run();
        }
        garrison_record(game, nullptr, nullptr);
        QCOMPARE(replay(brawl.simulation.sharedWorld(), lastOf(run)), hashOf(game));

        // Why has no history from before a late start, and must do without.
        Timeline timeline(brawl.simulation.sharedWorld(), lastOf(run));
        QCOMPARE(timeline.script().mismatch(), "");
        for (const int frame : {699, timeline.firstFrame(), timeline.firstFrame() + 30}) {
            timeline.seek(frame);
            for (const EntityId entity : timeline.world().entities.ids())
                QVERIFY(!explanationText(timeline.world(), explain(timeline, entity)).empty());
        }
    }

    void theGamesAnswersToRaysAreInIt()
    {
        CGame game(*m_world);
        std::string run;
        garrison_record(game, append, &run);
        garrison_answer_rays(
            game,
            [](void*, const garrison_ray* rays, uint8_t* blocked, size_t count) {
                std::transform(rays, rays + count, blocked, [](const garrison_ray& ray) { return ray.to.x > 3; });
                return true;
            },
            nullptr);
        play(game, 300);
        CGame plain(*m_world);
        play(plain, 300);
        QVERIFY(hashOf(game) != hashOf(plain));
        QCOMPARE(replay(m_world, lastOf(run)), hashOf(game));
    }

    void cutAnywhereItPlaysUpToTheCut()
    {
        CGame game(*m_world);
        std::string run;
        garrison_record(game, append, &run);
        std::map<std::size_t, std::string> hashAt{{run.size(), hashOf(game)}};
        for (int frame = 0; frame < 70; ++frame) {
            play(game, 1);
            hashAt[run.size()] = hashOf(game);
        }
        for (const auto& [size, hash] : hashAt)
            QCOMPARE(replay(m_world, lastOf(run.substr(0, size + 1))), hash);

        RunReader reader;
        for (const char byte : run)
            VERIFY_OK(reader.feed({&byte, 1}));
        QCOMPARE(replay(m_world, scenarioOf(reader.section(0))), hashOf(game));
    }

    void damageIsNamedOrHarmless()
    {
        CGame game(*m_world);
        std::string run;
        play(game, 20);
        garrison_record(game, append, &run);
        play(game, 160);
        for (std::size_t at = 0; at < run.size(); at += 13) {
            std::string damaged = run;
            damaged[at] = static_cast<char>(damaged[at] ^ 1 << at % 8);
            const Result<RunFile> read = readRun(damaged);
            if (!read || !read->damage.empty())
                continue;
            // A changed length may swallow the rest, which is then taken for a run that was cut short.
            const Scenario scenario = scenarioOf(read->sections.back());
            QVERIFY(scenario.frames < 180 || replay(m_world, scenario) == hashOf(game));
        }
        QCOMPARE(readRun("{}").error().message, "is not a Garrison run");
        QVERIFY(readRun("GRSNRUN\n\7").error().message.starts_with("is version 7"));
    }

    void anotherLayoutIsNamedWithTheFrameInWhichItParts()
    {
        CGame game(*m_world);
        std::string run;
        garrison_record(game, append, &run);
        play(game, 300);
        const auto faster = yard("'speed':7").world();
        Timeline recorded(m_world, lastOf(run));
        Timeline changed(faster, lastOf(run));
        recorded.seek(299);
        changed.seek(299);
        QCOMPARE(changed.script().mismatch(), "It was made with another layout: enemy type \"grunt\" was changed.");
        QVERIFY(!recorded.partsAt() && changed.partsAt());
        QCOMPARE(changed.partsAt(), firstDifference(recorded.history(), changed.history()));
    }

    void aRenamedPlayerStillGetsItsPoses()
    {
        CGame game(*m_world);
        std::string run;
        garrison_record(game, append, &run);
        play(game, 200);
        const auto renamed = yard({}, "knight").world();
        QVERIFY(Script(renamed, lastOf(run)).mismatch().ends_with("player \"player\" was renamed \"knight\"."));
        QCOMPARE(replay(renamed, lastOf(run)), hashOf(game));
    }

    void aLateRunStartsFromItsProgressInAnotherLayout()
    {
        CGame game(*m_world);
        garrison_call(game, game["gate"], "call", nullptr);
        play(game, 200);
        std::string run;
        garrison_record(game, append, &run);
        play(game, 100);
        Timeline timeline(yard("'speed':7").world(), lastOf(run));
        timeline.seek(200);
        QCOMPARE(timeline.firstFrame(), 200);
        QVERIFY(timeline.script().mismatch().ends_with("which is not exact."));
        QCOMPARE(timeline.state().entities[timeline.world().find("gate")].status, Status::Open);
    }

    void itCanBeKeptAsAScenario()
    {
        for (const int late : {0, 150}) {
            CGame game(*m_world);
            play(game, late);
            std::string run;
            garrison_record(game, append, &run);
            play(game, 200);
            const Scenario kept = Script(m_world, lastOf(run)).spelledOut().value();
            const Scenario stored = scenarioFromJson(Scenario::table().write(kept)).value();
            Timeline timeline(m_world, stored);
            timeline.seek(late + 199);
            QCOMPARE(timeline.firstFrame(), late);
            QCOMPARE(timeline.state().hash() == hashOf(game), late == 0);
            const Vec3 feet = timeline.state().bodyOf(m_world->find("player"))->position;
            QCOMPARE(m_world->level->toWorld(feet).x, game.all(garrison_characters)[0].position.x);
        }
    }

    void rollbackLeavesOneSectionWithWhatHappenedInTheEnd()
    {
        CGame game(*m_world);
        std::string run;
        garrison_record(game, append, &run);
        garrison_keep(game, 2);
        RunReader live;
        std::optional<Timeline> timeline;
        std::size_t fed = 0;
        for (int round = 0; round < 60; ++round) {
            const std::vector<char> save = bytesOf(game, garrison_save);
            for (const double pace : {0.011, 0.01}) {
                QVERIFY(garrison_restore(game, save.data(), save.size()));
                play(game, pace == 0.01 ? 7 : 25, pace);
                VERIFY_OK(live.feed(std::string_view(run).substr(std::exchange(fed, run.size()))));
                timeline ? timeline->rewrite(scenarioOf(live.section(0)))
                         : void(timeline.emplace(m_world, scenarioOf(live.section(0))));
                timeline->seek(garrison_frame(game));
                QCOMPARE(timeline->state().hash(), hashOf(game));
            }
        }
        QCOMPARE(live.sectionCount(), 1);
        QVERIFY(!timeline->partsAt());
        std::string kept;
        garrison_write_kept(game, append, &kept);
        QCOMPARE(replay(m_world, lastOf(kept)), hashOf(game));
    }

    void eachJumpBeginsASection()
    {
        CGame game(*m_world);
        play(game, 30);
        const std::vector<char> save = bytesOf(game, garrison_save);
        const std::vector<char> progress = bytesOf(game, garrison_save_progress);
        std::string run;
        garrison_record(game, append, &run);
        garrison_keep(game, 60);
        std::vector<std::string> hashes;
        const auto playOn = [&] {
            play(game, 45);
            hashes.push_back(hashOf(game));
        };
        playOn();
        garrison_restore(game, save.data(), save.size());
        playOn();
        garrison_load_progress(game, progress.data(), progress.size());
        playOn();
        garrison_restart(game, 4);
        playOn();
        std::string kept;
        garrison_write_kept(game, append, &kept);
        for (const std::string& bytes : {run, kept}) {
            const RunFile file = readRun(bytes).value();
            QCOMPARE(file.sections.size(), hashes.size());
            for (std::size_t i = 0; i < hashes.size(); ++i)
                QCOMPARE(replay(m_world, scenarioOf(file.sections[i])), hashes[i]);
            QCOMPARE(file.partWith(50), 2);
        }
    }

    void keepingHoldsTheLastSecondsInMemoryThatDoesNotGrow()
    {
        CGame game(*m_world);
        std::string kept;
        QVERIFY(!garrison_write_kept(game, append, &kept));
        QVERIFY(garrison_keep(game, 4) && !garrison_keep(game, -1));
        garrison_record(
            game, [](void*, const void*, size_t) {}, nullptr);
        play(game, 1200);
        const std::int64_t held = heapBytesInUse();
        play(game, 4817);
        VERIFY_BETWEEN(heapBytesInUse() - held, -4000, 20000);
        QVERIFY(garrison_write_kept(game, append, &kept));
        const Scenario scenario = lastOf(kept);
        VERIFY_BETWEEN(scenario.frames - firstFrameOf(scenario), 240, 360);
        QCOMPARE(replay(m_world, scenario), hashOf(game));
    }

    void recordingAndRollbackAllocateNothingInAWarmFrame()
    {
        CGame game(*m_world);
        garrison_record(
            game, [](void*, const void*, size_t) {}, nullptr);
        std::vector<char> save(100'000);
        const auto round = [&] {
            const size_t size = garrison_save(game, save.data(), save.size());
            play(game, 5);
            garrison_restore(game, save.data(), size);
            play(game, 8);
        };
        for (int i = 0; i < 100; ++i)
            round();
        const std::int64_t before = allocationsSoFar();
        for (int i = 0; i < 20; ++i)
            round();
        QCOMPARE(allocationsSoFar() - before, 0);
    }

    void theEditorPausesStepsAndReloads()
    {
        CGame game(*m_world);
        const auto receive = [&](const std::string& bytes) {
            return std::ranges::all_of(bytes, [&](char byte) { return garrison_link_receive(game, &byte, 1); });
        };
        QVERIFY(!receive(orderOf(LinkOrder::Pause)));
        std::string stream;
        garrison_link(game, append, &stream);
        play(game, 100);
        QVERIFY(receive(orderOf(LinkOrder::Pause)) && garrison_link_is_paused(game));
        QVERIFY(receive(orderOf(LinkOrder::Step)) && !garrison_link_is_paused(game));
        QVERIFY(garrison_link_is_paused(game.run()));
        QVERIFY(receive(orderOf(LinkOrder::Resume)) && !garrison_link_is_paused(game));

        const std::string before = hashOf(game);
        QVERIFY(!receive(orderOf(LinkOrder::Reload, "nonsense")));
        QCOMPARE(hashOf(game), before);

        const garrison_character hero = game.all(garrison_characters)[0];
        const garrison_id victim = game["a"];
        QVERIFY(garrison_kill(game, victim, 0));
        const auto patched =
            Stage().enemy("new", {9, 0, 9}).enemy("a", {0, 0, 0}).player({0, 0, -12}, "'id':'hero'").world();
        QVERIFY(receive(orderOf(LinkOrder::Reload, runtimeFileOf(*patched))));
        QCOMPARE(garrison_revision(game), 1);
        QCOMPARE(game["player"], hero.id);
        QCOMPARE(game.all(garrison_characters)[0].position.x, hero.position.x);
        QCOMPARE(garrison_status(game.run(), victim), "dead");
        play(game, 100);
        QCOMPARE(garrison_status(game, game["new"]), "alive");
        QCOMPARE(replay(patched, lastOf(stream)), hashOf(game));
    }

    void aTimelineCanForgetItsOlderHalf()
    {
        CGame game(*m_world);
        std::string run;
        garrison_record(game, append, &run);
        play(game, 600);
        Timeline timeline(m_world, lastOf(run));
        timeline.seek(400);
        const std::string hash = timeline.state().hash();
        timeline.seek(599);
        const std::size_t size = timeline.byteSize();
        timeline.forgetOlderHalf();
        QCOMPARE(timeline.firstFrame(), 300);
        VERIFY_BETWEEN(timeline.byteSize(), 0, 0.65 * static_cast<double>(size));
        timeline.seek(400);
        QCOMPARE(timeline.state().hash(), hash);
    }
};

GARRISON_SUITE(RunTest);

} // namespace garrison::test

#include "RunTest.moc"
