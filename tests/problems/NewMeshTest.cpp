#include "core/analysis/problems/Problems.h"
#include "core/import/WorldLoader.h"
#include "core/store/Store.h"
#include "core/store/merge/Merge.h"
#include "tests/support/BlockMesh.h"
#include "tests/support/FbxText.h"
#include "tests/support/Scratch.h"
#include "tests/support/Suite.h"

namespace garrison::test {

/// Layouts whose level has turned or risen since their entities were placed.
class NewMeshTest : public QObject {
    Q_OBJECT

private slots:
    void whatIsUnderAFloorIsLifted();
    void aLowerStoreyOrATableIsNoProblem();
    void theTurnTakesEverythingAlong();
    void aMirrorSwapsLeftAndRight();
    void aMergeTurnsWhatTheOtherSidePlaced();

private:
    Layout layoutOn(const std::string& name, const std::string& mesh, const std::string& fields) const
    {
        m_scratch.put(name, mesh);
        return decodeLayout(
                   fmt::format(R"({{"format": "garrison-layout", "level": {{"mesh": "{}"}}, {}}})", name, fields),
                   m_scratch.folder())
            .value();
    }
    /// Gives the problems as "entity code", and applies their fixes.
    static QString mend(Layout& layout)
    {
        const auto world = WorldLoader().world(layout).value();
        QStringList found;
        for (const Problem& problem : findProblems(layout, world->level.get(), world.get())) {
            found << QString::fromStdString(problem.entity + ' ' + problem.code).trimmed();
            if (problem.fix)
                problem.fix->apply(layout);
        }
        return found.join(", ");
    }
    Layout storedOn(FbxAxes axes) const
    {
        return layoutOn("map.fbx", fbxText({{"Floor", boxFaces({0, -1, 0}, {30, 0, 10})}}, axes), R"(
            "settings": {"nav": {"bounds": [[0, -2, 0], [30, 5, 10]]}},
            "editor": {"bookmarks": {"1": {"target": [3, 0, 4], "yaw": 10}}},
            "scenarios": {"s": {"steps": [{"frame": 1, "do": "walk", "who": "hero", "to": [9, 0, 3], "yaw": 0}],
                                "expect": [{"frame": 9, "who": "hero", "fields": {"position": [9, 0, 3]}}]}},
            "entities": [{"kind": "player", "name": "hero", "position": [2.125, 0, 3], "yaw": 30},
                {"kind": "route", "name": "round", "points": [[5, 0, 5], [25, 0, 5]]},
                {"kind": "nav_link", "name": "leap", "position": [4, 0, 2], "to": [8, 0, 2]},
                {"kind": "destructible", "name": "urn", "position": [20, 0, 8], "target_points": [[0.5, 1, 0.25]]}])");
    }

    static constexpr FbxAxes kFrontIsX{1, 1, 0, 1, 2, -1};
    Scratch m_scratch;
};

void NewMeshTest::whatIsUnderAFloorIsLifted()
{
    const std::string entities = R"("entities": [{"kind": "player", "name": "hero", "position": [5, 0, 5]},
        {"kind": "checkpoint", "name": "fine", "position": [9, 1.2, 9]}, {"kind": "marker", "name": "spot", "position": [7, 0, 7]},
        {"kind": "route", "name": "round", "points": [[5, 1.2, 5], [15, 0.5, 5]]},
        {"kind": "nav_link", "name": "leap", "position": [4, 1.2, 2], "to": [8, 0, 2]}])";
    const std::string terrain = "v 0 1.2 0\nv 0 1.2 20\nv 20 1.2 20\nv 20 1.2 0\nf 1 2 3 4\n";
    const std::string slab = blockObj({0, 1.1, 0}, {20, 1.2, 20});
    for (const std::string& mesh : {terrain, slab, slab + blockObj({0, -1, 0}, {20, 0, 20})}) {
        Layout layout = layoutOn("raised.obj", mesh, entities);
        QCOMPARE(mend(layout), "hero under-floor, spot under-floor, round under-floor, leap under-floor");
        QCOMPARE(mend(layout), "");
        QVERIFY(layout.find("hero")->position == Position(5, 1.2, 5));
        QVERIFY(layout.find("round")->as<Route>()->points == std::vector<Position>({{5, 1.2, 5}, {15, 1.2, 5}}));
    }
    Layout deep =
        layoutOn("raised.obj", terrain, R"("entities": [{"kind": "player", "name": "hero", "position": [5, -70, 5]}])");
    QCOMPARE(mend(deep), "hero off-navmesh");
    QVERIFY(deep.find("hero")->position == Position(5, 1.2, 5));
}

void NewMeshTest::aLowerStoreyOrATableIsNoProblem()
{
    Layout layout = layoutOn("house.obj",
                             blockObj({0, -1, 0}, {20, 0, 20}) + blockObj({0, 2.8, 0}, {10, 3.1, 20})
                                 + blockObj({15, 0.7, 5}, {15.8, 0.8, 5.8}),
                             R"("entities": [{"kind": "player", "name": "downstairs", "position": [5, 0, 5]},
        {"kind": "checkpoint", "name": "hovering", "position": [5, 1, 9]}, {"kind": "marker", "name": "lamp", "position": [5, 2.4, 9]},
        {"kind": "volume", "name": "room", "position": [5, 0, 15], "blocks_nav": true},
        {"kind": "marker", "name": "key", "position": [15.4, 0, 5.3]}])");
    QCOMPARE(mend(layout), "");
}

void NewMeshTest::theTurnTakesEverythingAlong()
{
    Layout layout = storedOn(kFrontIsX);
    QCOMPARE(mend(layout), "level-forward");
    QCOMPARE(mend(layout), "");
    QVERIFY(layout.find("hero")->position == Position(-3, 0, 2.125));
    QCOMPARE(layout.find("hero")->yaw, -60);
    QVERIFY(layout.find("round")->as<Route>()->points[1] == Position(-5, 0, 25));
    QVERIFY(layout.find("leap")->as<NavLink>()->to == Position(-2, 0, 8));
    QVERIFY(layout.find("urn")->as<Destructible>()->resolvedTargetPoints()[0] == Position(0.5, 1, 0.25));
    QVERIFY(layout.settings.nav.bounds == std::vector<Position>({{-10, -2, 0}, {0, 5, 30}}));
    const Scenario& scenario = layout.definitions.scenarios.at("s");
    QVERIFY(scenario.steps[0].to == Position(-3, 0, 9) && scenario.steps[0].yaw == -90);
    QCOMPARE(scenario.expect[0].fields.text, R"({"position":[-3,0,9]})");
    VERIFY_CONTAINS(layout.editor.text, R"({"target":[-4,0,3],"yaw":-80})");
    for (const char* name : {"turned.json", "turned.garrison"}) {
        VERIFY_OK(saveLayout(layout, m_scratch.path(name)));
        QVERIFY(loadLayout(m_scratch.path(name)).value() == layout);
    }
    Layout unreal = storedOn(kUnrealAxes);
    QCOMPARE(mend(unreal), "");
}

void NewMeshTest::aMirrorSwapsLeftAndRight()
{
    Layout layout = storedOn({1, 1, 2, 1, 0, -1});
    QCOMPARE(mend(layout), "level-forward");
    QCOMPARE(mend(layout), "");
    QVERIFY(layout.find("hero")->position == Position(-2.125, 0, 3));
    QCOMPARE(layout.find("hero")->yaw, -30);
    QVERIFY(layout.find("urn")->as<Destructible>()->resolvedTargetPoints()[0] == Position(-0.5, 1, 0.25));
}

void NewMeshTest::aMergeTurnsWhatTheOtherSidePlaced()
{
    const Layout base = storedOn(kFrontIsX);
    Layout turned = base;
    mend(turned);
    Layout edited = base;
    edited.entities[0].position = {7, 0, 7};
    edited.entities.emplace_back(Entity::make(Kind::Marker, "new")).position = {28, 0, 1};
    Layout wanted = edited;
    mend(wanted);
    for (const auto& merged :
         {mergeLayouts(base, turned, edited), mergeLayouts(base, edited, turned), mergeLayouts(base, turned, wanted)}) {
        QVERIFY(merged.value().conflicts.empty());
        QVERIFY(merged->layout.entities == wanted.entities && merged->layout.level == wanted.level);
    }
}

GARRISON_SUITE(NewMeshTest);

} // namespace garrison::test

#include "NewMeshTest.moc"
