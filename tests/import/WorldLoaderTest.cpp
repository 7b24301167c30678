#include "core/import/WorldLoader.h"
#include "core/import/MeshFile.h"
#include "core/import/NavMeshLoader.h"
#include "tests/support/BlockMesh.h"
#include "tests/support/SameLeaps.h"
#include "tests/support/Scratch.h"
#include "tests/support/Suite.h"

namespace garrison::test {

class WorldLoaderTest : public QObject {
    Q_OBJECT

private slots:
    void init();
    void cleanup() { importServices() = {}; }
    void anEditToEntitiesBakesOnlyANewSize();
    void aChangedMeshIsReadOnceForgotten();
    void theCacheIsKeyedByTrianglesAndSettings();
    void aMovedCrateGivesTheWorldThatNoCacheDoes();
    void aDamagedCacheIsRebuilt();
    void aLargeLevelsRaysComeFromTheCache();
    void allCoresBakeWhatOneDoes();
    void aCancelledBakeIsNotKept();

private:
    /// Whether a fresh loader has to bake.
    bool bakes() const;

    std::unique_ptr<Scratch> m_scratch;
    Layout m_layout;
};

void WorldLoaderTest::init()
{
    m_scratch = std::make_unique<Scratch>();
    importServices().cache = DiskCache(m_scratch->path("cache"));
    m_layout = {};
    m_layout.level.mesh = m_scratch->put("a.obj", blockObj({0, -1, 0}, {40, 0, 40}) + blockObj({9, 0, 9}, {21, 3, 11}));
}

bool WorldLoaderTest::bakes() const
{
    std::atomic<bool> hasBaked = false;
    const Progress progress([&](std::string_view stage, double) {
        if (stage.starts_with("Baking"))
            hasBaked = true;
    });
    return WorldLoader().world(m_layout, progress).value()->navGraphs[0]->mesh().area() > 1000 && hasBaked;
}

void WorldLoaderTest::anEditToEntitiesBakesOnlyANewSize()
{
    WorldLoader loader;
    const auto first = loader.world(m_layout).value();
    m_layout.entities.push_back(Entity::make(Kind::Player, "giant"));
    m_layout.entities[0].as<Player>()->radius = 1;
    const auto second = loader.world(m_layout).value();
    QVERIFY(second->level == first->level);
    QVERIFY(second->navGraphs[0]->sharedMesh() == first->navGraphs[0]->sharedMesh());
    QVERIFY(second->navGraphs[1]->mesh().area() < first->navGraphs[0]->mesh().area());
    QVERIFY(second->navGraphs[1]->mesh().area() > 1000);
}

void WorldLoaderTest::aChangedMeshIsReadOnceForgotten()
{
    WorldLoader loader;
    VERIFY_OK(loader.world(m_layout));
    m_scratch->put("a.obj", blockObj({0, -1, 0}, {10, 0, 10}));
    loader.forget();
    VERIFY_BETWEEN(loader.world(m_layout).value()->navGraphs[0]->mesh().area(), 60, 100);
}

void WorldLoaderTest::theCacheIsKeyedByTrianglesAndSettings()
{
    QVERIFY(bakes());
    QVERIFY(!bakes());
    m_layout.settings.nav.maxSlope = 30;
    QVERIFY(bakes());
    m_layout.level.unit = LengthUnit{1.1};
    QVERIFY(bakes());
    m_layout.level.mesh = m_scratch->put("moved/b.obj", m_scratch->read("a.obj"));
    QVERIFY(!bakes());
}

void WorldLoaderTest::aMovedCrateGivesTheWorldThatNoCacheDoes()
{
    m_layout.entities.push_back(Entity::make(Kind::Player, "climber"));
    m_layout.entities[0].as<Player>()->maxMantle = 1.5;
    const auto withCrateAt = [&](double x) {
        m_scratch->put("a.obj",
                       blockObj({0, -1, 0}, {160, 0, 20}) + blockObj({140, 0, 5}, {144, 1, 9})
                           + blockObj({x, 0, 5}, {x + 3, 1, 8}));
        return WorldLoader().world(m_layout).value();
    };
    withCrateAt(5);
    const auto again = withCrateAt(12);
    importServices() = {};
    const auto cold = withCrateAt(12);
    QVERIFY(again->meshes[0]->data() == cold->meshes[0]->data());
    QVERIFY(again->foundLeaps[1].leaps->count() >= 8);
    QVERIFY(areTheSame(*again->foundLeaps[1].leaps, *cold->foundLeaps[1].leaps));
}

void WorldLoaderTest::aDamagedCacheIsRebuilt()
{
    QVERIFY(bakes());
    for (const QString& name : QDir(QString::fromStdString(m_scratch->path("cache"))).entryList(QDir::Files)) {
        const std::string entry = "cache/" + name.toStdString();
        m_scratch->put(entry, m_scratch->read(entry).substr(0, 200));
    }
    QVERIFY(bakes());
    QVERIFY(!bakes());
}

void WorldLoaderTest::aLargeLevelsRaysComeFromTheCache()
{
    std::string posts = "o posts\n";
    for (int i = 0; i < 1700; ++i)
        posts += blockObj({500 + 2 * i, 0, 0}, {501 + 2 * i, 3, 1});
    m_layout.level.mesh = m_scratch->put("posts.obj", posts + "o lid\n" + blockObj({500, 4, 0}, {501, 5, 1}));
    int timesIndexed = 0;
    const auto topOfFirstPost = [&] {
        const Progress progress([&](std::string_view stage, double) { timesIndexed += stage.starts_with("Indexing"); });
        const Level level = loadLevel(m_layout.level, progress).value();
        const Ray down{level.toLevel({500.5, 8, 0.25}), level.toLevel({500.5, 0, 0.25})};
        return level.toWorld(level.mesh.corner(level.rays.firstHit(down).triangle, 0)).y;
    };
    QCOMPARE(topOfFirstPost(), 5);
    QCOMPARE(topOfFirstPost(), 5);
    QCOMPARE(timesIndexed, 1);
    m_layout.level.nodes = {{{}, "lid", NodeRole::VisibleOnly}};
    QCOMPARE(topOfFirstPost(), 3);
}

void WorldLoaderTest::allCoresBakeWhatOneDoes()
{
    const Level level = loadLevel(m_layout.level).value();
    QVERIFY(loadNavMesh(level, {}, {}).value()->data()
            == bakeNavMesh(level, {}, {}).and_then(finishNavMesh).value()->data());
}

void WorldLoaderTest::aCancelledBakeIsNotKept()
{
    Progress progress([&](std::string_view stage, double) {
        if (stage.starts_with("Baking"))
            progress.cancel();
    });
    VERIFY_REFUSED(WorldLoader().world(m_layout, progress), "Cancelled");
    QVERIFY(bakes());
}

GARRISON_SUITE(WorldLoaderTest);

} // namespace garrison::test

#include "WorldLoaderTest.moc"
