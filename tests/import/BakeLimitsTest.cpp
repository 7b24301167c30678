#include "core/bake/Bake.h"
#include "core/import/Import.h"
#include "core/import/NavMeshLoader.h"
#include "core/nav/NavView.h"
#include "tests/support/BlockMesh.h"
#include "tests/support/Scratch.h"
#include "tests/support/Suite.h"

namespace garrison::test {

class BakeLimitsTest : public QObject {
    Q_OBJECT

private slots:
    void anEmptyNavMeshNamesItsStage();
    void everyStoreyIsBakedOrTheLimitIsNamed();
    void aTallAgentIsBakedOrTheLimitIsNamed();
    void theHighestFloorThatFitsKeepsItsHeight();
    void boundsLeaveOutGroundButNotWhatStandsOnIt();
    void noGroundIsLeftInsideASolid();
    void aFarLevelBakesAsANearOne();

private:
    static Level levelOf(const std::string& obj)
    {
        const Scratch scratch;
        LevelSource source;
        source.mesh = scratch.put("level.obj", obj);
        return loadLevel(source).value();
    }
    static double areaOf(const Level& level, const BakeSettings& settings = {}, AgentSize agent = {})
    {
        return loadNavMesh(level, settings, agent).value()->area();
    }
    static std::string slab(double top, double side = 10) { return blockObj({0, top - 0.2, 0}, {side, top, side}); }
};

void BakeLimitsTest::anEmptyNavMeshNamesItsStage()
{
    const auto why = [](const std::string& obj) { return bakeNavMesh(levelOf(obj), {}, {}).value().whyEmpty; };
    const std::string lid = "v 0 1 0\nv 10 1 0\nv 10 1 10\nv 0 1 10\nf -4 -3 -2 -1\n";
    VERIFY_CONTAINS(why("v 0 0 0\nv 0 20 10\nv 10 20 10\nv 10 0 0\nf 1 2 3 4\n"), "slope");
    VERIFY_CONTAINS(why(slab(0) + lid), "headroom");
    VERIFY_CONTAINS(why(blockObj({0, -1, 0}, {20, 0, 0.6})), "radius");
    QVERIFY(why(slab(0)).empty());
}

void BakeLimitsTest::everyStoreyIsBakedOrTheLimitIsNamed()
{
    std::string tower;
    for (int storey = 0; storey < 63; ++storey)
        tower += slab(3 * storey, 4);
    VERIFY_NEAR(areaOf(levelOf(tower)) / areaOf(levelOf(slab(0, 4))), 63, 0.1);
    VERIFY_REFUSED(bakeNavMesh(levelOf(tower + slab(3 * 63, 4)), {}, {}), "64 floors");
}

void BakeLimitsTest::aTallAgentIsBakedOrTheLimitIsNamed()
{
    const Level level = levelOf(slab(0));
    QVERIFY(areaOf(level, {.cellHeight = 0.02f}, {.height = 5}) > 60);
    VERIFY_REFUSED(bakeNavMesh(level, {.cellHeight = 0.02f}, {.height = 6}), "nav.cell_height");
}

void BakeLimitsTest::theHighestFloorThatFitsKeepsItsHeight()
{
    const Level level = levelOf(slab(0) + slab(789));
    const auto mesh = loadNavMesh(level, {}, {}).value();
    const NavPoint top = NavView(std::make_shared<const NavGraph>(mesh)).nearest(level.toLevel({5, 789, 5}));
    QVERIFY(top);
    VERIFY_NEAR(level.toWorld(top.position).y, 789, 0.1);
    VERIFY_REFUSED(bakeNavMesh(levelOf(slab(0) + slab(791)), {}, {}), "nav.bounds");
}

void BakeLimitsTest::boundsLeaveOutGroundButNotWhatStandsOnIt()
{
    // A wall, a beam too low to pass under, and a roof, all reaching above the bounds.
    const std::string room = slab(0) + blockObj({3, 0, 0}, {4, 3, 10}) + blockObj({7, 1.2, 0}, {7.4, 1.6, 10});
    const Level level = levelOf(room + slab(6));
    const auto upTo = [&](Position corner) {
        return BakeSettings{.bounds = Bounds{level.toLevel({-1, -1, -1}), level.toLevel(corner)}};
    };
    const double whole = areaOf(level, upTo({11, 2.5, 11}));
    VERIFY_BETWEEN(whole, 35, 55);
    QCOMPARE(areaOf(level, upTo({11, 0.1, 11})), whole);
    VERIFY_BETWEEN(areaOf(level, upTo({11, 0.1, 5})), 0.4 * whole, 0.5 * whole);
}

void BakeLimitsTest::noGroundIsLeftInsideASolid()
{
    const auto groundUnderBlock = [](double bottom) {
        const Level level = levelOf(slab(0, 30) + blockObj({10, bottom, 10}, {20, 9, 20}));
        const NavView view(std::make_shared<const NavGraph>(loadNavMesh(level, {}, {}).value()));
        return static_cast<bool>(view.nearest(level.toLevel({15, 0, 15})));
    };
    QVERIFY(!groundUnderBlock(0));
    QVERIFY(!groundUnderBlock(-3));
    QVERIFY(groundUnderBlock(3));
}

void BakeLimitsTest::aFarLevelBakesAsANearOne()
{
    const auto bakedAt = [](Position at) {
        const std::string yard = blockObj(at - Position(0, 1, 0), at + Position(20, 0, 20))
            + blockObj(at + Position(5.5, 0, 5), at + Position(14, 3, 6.25));
        return bakeNavMesh(levelOf(yard), {}, {}).value();
    };
    QVERIFY(!bakedAt({0, 0, 0}).tiles.empty());
    QVERIFY(bakedAt({70'000, 3000, -90'000}) == bakedAt({0, 0, 0}));
}

GARRISON_SUITE(BakeLimitsTest);

} // namespace garrison::test

#include "BakeLimitsTest.moc"
