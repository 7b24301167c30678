#include "core/bake/Bake.h"
#include "core/bake/LeapShelf.h"
#include "core/nav/LeapFinder.h"
#include "tests/support/BlockLevel.h"
#include "tests/support/SameLeaps.h"
#include "tests/support/Suite.h"

namespace garrison::test {

/// A bake that starts from an earlier one against one that starts from nothing.
class RebakeTest : public QObject {
    Q_OBJECT

    static constexpr Agility kAgile{4, 1.5f, 2.5f};

    static Box anyBlock(Random& random)
    {
        constexpr float kHeights[] = {0.3f, 1, 1.4f, 3};
        return {{random.between(-110, 110), random.below(5) == 0 ? 2.5f : 0, random.between(-5, 5)},
                {random.between(0.5f, 4), kHeights[random.below(4)], random.between(1, 6)},
                facingOf(random.between(0, 360))};
    }

    /// Long, so that most of it is far from any one change. Its floor and its mast fix its bounds.
    static Array<Box> street(Random& random)
    {
        Array<Box> blocks{floorOf(230, 18), {{0, 0, 8}, {0.2f, 6, 0.2f}}};
        for (int i = 0; i < 110; ++i)
            blocks.push_back(anyBlock(random));
        return blocks;
    }

    static void changeOne(Array<Box>& blocks, Random& random)
    {
        const int which = 2 + random.below(blocks.count() - 2);
        switch (random.below(4)) {
        case 0:
            blocks.erase(blocks.begin() + which);
            break;
        case 1:
            blocks.insert(blocks.begin() + which, anyBlock(random));
            break;
        case 2:
            blocks[which] = anyBlock(random);
            break;
        default:
            // Too little to move a voxel, but leaps are measured on the triangles.
            blocks[which].base.x += 0.02f;
        }
    }

private slots:
    void afterAnyChangeItIsTheBakeFromNothing()
    {
        const int seeds =
            qEnvironmentVariableIsSet("GARRISON_SEEDS") ? qEnvironmentVariableIntValue("GARRISON_SEEDS") : 3;
        int probed = 0;
        int probedFromNothing = 0;
        for (int seed = 1; seed <= seeds; ++seed) {
            Random random(static_cast<std::uint64_t>(seed));
            const BakeSettings settings{.tileCells = seed % 2 == 0 ? 48 : 24};
            Array<Box> blocks = street(random);
            Bake bake = bakeLevel(*levelOf(blocks), settings, {}).value();
            LeapShelf leaps = findLeapsAgain(*levelOf(blocks), settings, bake.mesh, kAgile, {});
            const int all = leaps.brinksProbed;
            for (int change = 0; change < 5; ++change) {
                changeOne(blocks, random);
                const auto level = levelOf(blocks);
                bake = bakeLevel(*level, settings, {}, bake.shelf).value();
                leaps = findLeapsAgain(*level, settings, bake.mesh, kAgile, leaps);
                probed += leaps.brinksProbed;
                probedFromNothing += all;

                const BakedNavMesh cold = bakeNavMesh(*level, settings, {}).value();
                const auto mesh = finishNavMesh(cold).value();
                const QByteArray where = QString("seed %1, change %2").arg(seed).arg(change).toUtf8();
                QVERIFY2(bake.baked == cold && bake.mesh->data() == mesh->data(), where);
                QVERIFY2(areTheSame(leaps.leaps, findLeaps(*level, settings, mesh, kAgile)), where);
                QVERIFY(bake.tilesReused > 0.8 * bake.shelf.entries.count());
                QVERIFY(leaps.leaps.count() > 200);
            }
        }
        QVERIFY(probed < 0.7 * probedFromNothing);
    }

    void nothingIsDoneAgainIfNothingHasChanged()
    {
        Random random(1);
        const auto level = levelOf(randomYard(random, 30, 12));
        const Bake first = bakeLevel(*level, {}, {}).value();
        QCOMPARE(bakeLevel(*level, {}, {}, first.shelf)->tilesReused, first.shelf.entries.count());
        const LeapShelf leaps = findLeapsAgain(*level, {}, first.mesh, kAgile, {});
        const LeapShelf again = findLeapsAgain(*level, {}, first.mesh, kAgile, leaps);
        QCOMPARE(again.brinksProbed, 0);
        QVERIFY(!leaps.leaps.empty() && areTheSame(again.leaps, leaps.leaps));
    }

    void aShelfOfOtherSettingsIsNotUsed()
    {
        Random random(2);
        const auto level = levelOf(randomYard(random, 30, 12));
        const Bake first = bakeLevel(*level, {}, {}).value();
        QCOMPARE(bakeLevel(*level, {.maxClimb = 0.2f}, {}, first.shelf)->tilesReused, 0);
        QCOMPARE(bakeLevel(*level, {}, {.height = 3}, first.shelf)->tilesReused, 0);
        const LeapShelf drops = findLeapsAgain(*level, {}, first.mesh, {.maxDrop = 2}, {});
        QVERIFY(areTheSame(findLeapsAgain(*level, {}, first.mesh, kAgile, drops).leaps,
                           findLeaps(*level, {}, first.mesh, kAgile)));
    }

    void groundIsUnsealedThoughItsOwnTilesAreUnchanged()
    {
        Array<Box> blocks{floorOf(100, 100), {{45, 0, 45}, {1, 9, 1}}, {{0, 0, 0}, {60, 5, 60}}};
        const Bake sealed = bakeLevel(*levelOf(blocks), {}, {}).value();
        // A ray no longer starts inside the block once a face is gone, however far off that face is.
        Level level = *levelOf(blocks);
        level.mesh.triangles.erase(level.mesh.triangles.begin() + 24, level.mesh.triangles.begin() + 26);
        level.mesh.parts[0].triangleCount -= 2;
        level.rays = RayTree(level.mesh, level.mesh.trianglesWhere(&MeshPart::collides));
        const Bake opened = bakeLevel(level, {}, {}, sealed.shelf).value();
        QVERIFY(opened.tilesReused > 0);
        VERIFY_BETWEEN(opened.mesh->area() - sealed.mesh->area(), 3300, 3700);
    }
};

GARRISON_SUITE(RebakeTest);

} // namespace garrison::test

#include "RebakeTest.moc"
