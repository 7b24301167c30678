#include "core/runtime/session/Session.h"
#include "core/base/Hash.h"
#include "tests/stage/RandomScene.h"
#include "tests/support/Suite.h"

namespace garrison::test {

class SessionTest : public QObject {
    Q_OBJECT

    static void addSeeds()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= std::max(qEnvironmentVariableIntValue("GARRISON_SEEDS"), 6); ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    static std::vector<Step> someSteps(Random& random, const World& world)
    {
        std::vector<Step> steps;
        while (random.below(3) == 0)
            steps.push_back(random.below(2) == 0 ? randomStep(random, world, Cast::Tactical)
                                                 : randomGameStep(random, world));
        return steps;
    }

private slots:
    void batchedRaysGiveWhatAskingOneByOneWould_data() { addSeeds(); }
    /// The game disagrees with the triangles never, now and then, or half the time, by its seed.
    void batchedRaysGiveWhatAskingOneByOneWould()
    {
        QFETCH(int, seed);
        Random random(static_cast<std::uint64_t>(seed));
        const auto world = randomScene(random, Cast::Tactical).world();
        const std::uint64_t oneIn = std::array<std::uint64_t, 3>{~0ULL, 30, 2}[seed % 3];
        int batches = 0;
        const auto answer = [&](std::span<const Ray> rays, std::span<std::uint8_t> blocked) {
            ++batches;
            for (std::size_t i = 0; i < rays.size(); ++i)
                blocked[i] = world->level->rays.isBlocked(rays[i]) != (Hash().addValue(rays[i]).value() % oneIn == 0);
            return true;
        };
        Session batched(world);
        batched.answerRaysWith(answer);
        Simulation oneByOne(world);
        Simulation replay(world);
        constexpr int kLength = 300;
        int batchesAsked = 0;
        for (int frame = 0; frame < kLength; ++frame) {
            const std::vector<Step> steps = someSteps(random, *world);
            for (const Step& step : steps)
                batched.queue(step);
            batches = 0;
            QVERIFY(batched.step());
            batchesAsked += batches;
            QVERIFY(seed % 3 != 0 || batches <= 1);
            QVERIFY(std::ranges::equal(oneByOne.step(steps, {.answerRays = answer}), batched.events()));
            QCOMPARE(batched.state().hashValue(), oneByOne.state().hashValue());
            replay.step(batched.taken());
            QCOMPARE(replay.state().hashValue(), oneByOne.state().hashValue());
        }
        VERIFY_BETWEEN(batchesAsked, kLength * 0.5, 4 * kLength);
    }

    void anAbandonedFrameKeepsItsInputsAndAppliesThemOnce()
    {
        const auto world = Stage().player({0, 0, 5}).enemy("e", {0, 0, 0}).world();
        Session session(world);
        bool goesOn = false;
        session.answerRaysWith([&](auto, auto) { return goesOn; });
        const std::uint64_t before = session.state().hashValue();
        session.queue(stepOf("damage", "player"));
        QVERIFY(!session.step());
        QCOMPARE(session.state().hashValue(), before);
        goesOn = true;
        QVERIFY(session.step());
        QCOMPARE(session.state().bodyOf(world->find("player"))->health, 1e6f - 10);
    }

    void theInputsThatAreRefusedWouldHaveDoneNothing_data() { addSeeds(); }
    void theInputsThatAreRefusedWouldHaveDoneNothing()
    {
        QFETCH(int, seed);
        Random random(static_cast<std::uint64_t>(seed));
        const auto world = randomScene(random, Cast::Tactical).world();
        Session judged(world);
        judged.prepareToAdd();
        Simulation unjudged(world);
        const auto describe = [](const Event& event) {
            return std::tuple(event.kind, event.who, event.other(), event.amount);
        };
        int refused = 0;
        for (int frame = 0; frame < 600; ++frame) {
            const std::vector<Step> steps = someSteps(random, *world);
            for (const Step& step : steps)
                refused += checkStep(judged.ahead().world(), step) && !judged.offer(step).empty();
            judged.step();
            QVERIFY2(std::ranges::equal(unjudged.step(steps), judged.events(), {}, describe, describe),
                     qPrintable(QString::number(frame)));
        }
        QVERIFY(refused > 10);
    }
};

GARRISON_SUITE(SessionTest);

} // namespace garrison::test

#include "SessionTest.moc"
