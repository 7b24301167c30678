#include "tests/stage/Forgery.h"
#include "tests/support/Suite.h"

#include <bit>

namespace garrison::test {

class SaveTest : public QObject {
    Q_OBJECT

    static void addSeeds()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= std::max(qEnvironmentVariableIntValue("GARRISON_SEEDS"), 8); ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    static std::uint32_t awkwardWord(Random& random)
    {
        static constexpr float kFloats[] = {0, -0.5f, 1, 1e-30f, 7, -300, 1e6f, 1e9f, -1e9f, kInfinity};
        static constexpr int kInts[] = {kNever, -kNever, 1000, -2, 0x100, 0x10000, 0x1000000, 0x1010101};
        switch (random.below(4)) {
        case 0:
            return std::bit_cast<std::uint32_t>(kFloats[random.below(std::size(kFloats))]);
        case 1:
            return static_cast<std::uint32_t>(kInts[random.below(std::size(kInts))]);
        case 2:
            return static_cast<std::uint32_t>(random.below(12) - 1);
        default:
            return static_cast<std::uint32_t>(random.next() >> random.below(64));
        }
    }

private slots:
    void oneThatIsDamagedOrForAnotherLayoutIsRefused()
    {
        const auto world = Stage().enemy("e", {0, 0, 0}).world();
        const std::uint64_t fingerprint = fingerprintOf(*world);
        auto bytes = saveOf(Play(world).run(5).state(), fingerprint);
        Simulation simulation(world);
        const std::uint64_t before = simulation.state().hashValue();
        State spare;
        QVERIFY(!restoreSave(simulation, bytes, fingerprintOf(*Stage().enemy("e", {1, 0, 0}).world()), spare));
        QVERIFY(!restoreSave(simulation, std::span(bytes).first(bytes.size() - 1), fingerprint, spare));
        for (std::byte& byte : bytes) {
            byte ^= std::byte{1};
            QVERIFY(!restoreSave(simulation, bytes, fingerprint, spare));
            byte ^= std::byte{1};
        }
        QCOMPARE(simulation.state().hashValue(), before);
        VERIFY_OK(restoreSave(simulation, bytes, fingerprint, spare));
        QCOMPARE(simulation.state().frame, 4);
    }

    void everyTrueStateIsTaken_data() { addSeeds(); }
    void everyTrueStateIsTaken()
    {
        QFETCH(int, seed);
        Brawl brawl(seed);
        Simulation other(brawl.simulation.sharedWorld());
        State spare;
        for (int frame = 0; frame < 900; ++frame, brawl.run(1))
            VERIFY_OK(
                restoreSave(other, saveOf(brawl.simulation.state(), brawl.fingerprint), brawl.fingerprint, spare));
    }

    /// The sanitizers and the asserts judge the ones that are taken.
    void aForgedOneIsRefusedOrRuns_data() { addSeeds(); }
    void aForgedOneIsRefusedOrRuns()
    {
        QFETCH(int, seed);
        Brawl brawl(seed);
        Random random(static_cast<std::uint64_t>(seed));
        Simulation other(brawl.simulation.sharedWorld());
        State spare;
        int refused = 0;
        constexpr int kTries = 300;
        for (int i = 0; i < kTries; ++i) {
            State forged = brawl.run(3).simulation.state();
            for (int left = 1 + random.below(3); left > 0; --left)
                forge(forged, static_cast<unsigned>(random.next()), static_cast<unsigned>(random.next()),
                      awkwardWord(random));
            const std::uint64_t before = other.state().hashValue();
            if (!restoreSave(other, saveOf(forged, brawl.fingerprint), brawl.fingerprint, spare)) {
                ++refused;
                QCOMPARE(other.state().hashValue(), before);
            }
            for (int frame = 0; frame < 20; ++frame)
                other.step(brawl.nextSteps());
        }
        VERIFY_BETWEEN(refused, kTries * 0.1, kTries * 0.95);
    }
};

GARRISON_SUITE(SaveTest);

} // namespace garrison::test

#include "SaveTest.moc"
