#include "core/import/Import.h"
#include "core/import/MeshFacts.h"
#include "core/import/assimp/LodGroups.h"
#include "tests/support/FbxText.h"
#include "tests/support/Scratch.h"
#include "tests/support/Suite.h"

namespace garrison::test {

class EngineFilesTest : public QObject {
    Q_OBJECT

private slots:
    void aSkyIsLeftOutWhateverItsNameOrShape();
    void backdropsAreLeftOut();
    void roomsAndWideFloorsStay();
    void charactersAreLeftOutUnlessTheyAreTheGround();
    void aRuleKeepsWhatIsLeftOut();
    void onlyTheFinestDetailStays();
    void binaryLodGroupsAreMarkedInPlace();
    void hullsStandInForTheirMeshes();
    void eachClosedHullFacesOutward();
    void theForwardAxisIsFollowedOnlyIfAsked();

private:
    LevelSource put(const std::vector<FbxNode>& nodes, FbxAxes axes = kUnrealAxes) const
    {
        return LevelSource::following(m_scratch.put("map.fbx", fbxText(nodes, axes)));
    }
    /// The nodes that are not solid, each with its role or the reason why it is left out.
    static QString oddNodesOf(const LevelSource& source)
    {
        const MeshFacts facts = describeMesh(source).value();
        QStringList list;
        for (const NodeFacts& node : facts.nodes) {
            if (node.role != NodeRole::Solid)
                list << QString::fromStdString(fmt::format(
                    "{} {}", node.name, node.role == NodeRole::Ignored ? nameOf(node.leftOut) : nameOf(node.role)));
        }
        return list.join(", ");
    }
    QString oddNodes(const std::vector<FbxNode>& nodes) const { return oddNodesOf(put(nodes)); }

    Scratch m_scratch;
    const FbxNode m_floor{"Floor", boxFaces({-15, -1, -15}, {15, 0, 15})};
    const FbxNode m_plain{"Plain", boxFaces({-400, -1, -400}, {400, 0, 400})};
    const Faces m_crate = boxFaces({0, 0, 0}, {1, 1, 1});
};

void EngineFilesTest::aSkyIsLeftOutWhateverItsNameOrShape()
{
    const Faces cube = insideOut(boxFaces(Position(-500), Position(500)));
    for (const Faces& sky : {domeFaces(16384), insideOut(domeFaces(16384)), domeFaces(80), domeFaces(300, 0, 6), cube,
                             joined(cube, insideOut(cube))})
        QCOMPARE(oddNodes({m_floor, {"Thing", sky}}), "Thing sky");
    QCOMPARE(oddNodes({m_plain, {"Thing", domeFaces(500, 0, 6)}}), "Thing sky");
    QCOMPARE(oddNodes({m_floor, {"A", domeFaces(16384)}, {"B", domeFaces(16000)}, {"UCX_A", domeFaces(16384)}}),
             "A sky, B sky, UCX_A sky");
    QCOMPARE(oddNodes({m_floor, {"Sky_Sphere", m_crate}}), "");
}

void EngineFilesTest::backdropsAreLeftOut()
{
    QCOMPARE(
        oddNodes({m_plain, {"Card", {{{-2000, 0, 3000}, {-2000, 900, 3000}, {2000, 900, 3000}, {2000, 0, 3000}}}}}),
        "Card backdrop");
    QCOMPARE(oddNodes({m_floor, {"City", boxFaces({2000, 0, 0}, {2600, 500, 600})}}), "City backdrop");
    QCOMPARE(oddNodes({m_floor, {"Hills", domeFaces(3000, 5, 6)}}), "Hills backdrop");
}

void EngineFilesTest::roomsAndWideFloorsStay()
{
    const FbxNode hall{"Hall", insideOut(boxFaces({-150, 0, -150}, {150, 80, 150}))};
    QCOMPARE(oddNodes({hall}), "");
    QCOMPARE(oddNodes({hall, {"Crate", m_crate}}), "");
    QCOMPARE(oddNodes({hall, {"Lamp", boxFaces({0, 40, 0}, {1, 41, 1})}}), "");
    QCOMPARE(oddNodes({hall, m_floor, {"Sky", domeFaces(16384)}}), "Sky sky");
    QCOMPARE(oddNodes({hall, {"Sky", insideOut(boxFaces(Position(-5000), Position(5000)))}}), "Sky sky");
    QCOMPARE(oddNodes({{"Arena", domeFaces(100, 0, 6)}, {"Sand", boxFaces({-100, -1, -100}, {100, 0, 100})}}), "");
    QCOMPARE(oddNodes({m_plain, {"Crate", m_crate}, {"Wall", boxFaces({-400, 0, 400}, {400, 50, 401})}}), "");
    QCOMPARE(oddNodes({m_floor, {"Far", boxFaces({3000, -1, 0}, {3800, 0, 800})}}), "");
    QCOMPARE(oddNodes({m_floor, {"Dungeon", insideOut(boxFaces({80, 0, 0}, {200, 40, 60}))}}), "");

    // In the wrong unit, a room is as large as a sky.
    LevelSource source = put({{"Room", insideOut(boxFaces({-9, 0, -9}, {9, 5, 9}))}, {"Crate", m_crate}});
    source.unit = LengthUnit{1};
    QCOMPARE(oddNodesOf(source), "");
}

void EngineFilesTest::charactersAreLeftOutUnlessTheyAreTheGround()
{
    const auto skinned = [](const char* name, const Faces& faces) {
        return FbxNode{.name = name, .faces = faces, .isSkinned = true};
    };
    const Faces body = boxFaces({0, 0, 0}, {0.6, 1.8, 0.4});
    QCOMPARE(oddNodes({m_floor,
                       skinned("Quinn_LOD0", body),
                       skinned("Quinn_LOD1", body),
                       {"Statue", body},
                       skinned("Bridge", boxFaces({15, -1, 0}, {35, 0, 2}))}),
             "Quinn_LOD0 character, Quinn_LOD1 coarse_detail");
    QCOMPARE(oddNodes({skinned("Quinn", body)}), "");
    QCOMPARE(loadModel(put({{"Sword", m_crate}, skinned("Quinn", body)}).mesh)->mesh.triangles.count(), 24);
}

void EngineFilesTest::aRuleKeepsWhatIsLeftOut()
{
    LevelSource source = put({m_floor, {"Dome", domeFaces(100)}});
    QCOMPARE(loadLevel(source)->bounds.size().x, 30.0f);
    source.nodes = {{.node = "Dome", .role = NodeRole::Solid}};
    QCOMPARE(loadLevel(source)->bounds.size().x, 200.0f);
}

void EngineFilesTest::onlyTheFinestDetailStays()
{
    QCOMPARE(oddNodes({{"Rock", {}, -1, "LodGroup"},
                       {"z", m_crate, 0},
                       {"a", m_crate, 0},
                       {"last", {}, 0, "Null"},
                       {"within", m_crate, 3},
                       {"Pile", {}, -1, "Null"},
                       {"one", m_crate, 5},
                       {"two", m_crate, 5}}),
             "a coarse_detail, within coarse_detail");
    QCOMPARE(oddNodes({{"A_LOD0.001", m_crate},
                       {"A_LOD1.001", m_crate},
                       {"A_LOD2.007", m_crate},
                       {"A_LOD0.002", m_crate},
                       {"A_LOD1.003", boxFaces(Position(8), Position(9))},
                       {"B_LOD1", m_crate},
                       {"B_LOD2", m_crate}}),
             "A_LOD1.001 coarse_detail, A_LOD2.007 coarse_detail, B_LOD2 coarse_detail");
    QCOMPARE(oddNodes({{"A_LOD0001", m_crate}, {"A_LOD1001", m_crate}}), "A_LOD1001 coarse_detail");
    QCOMPARE(oddNodes({{"Rock", {}, -1, "LodGroup"}, {"Rock", m_crate, 0}, {"Rock", m_crate, 0}}),
             "Rock (coarse) coarse_detail");
}

void EngineFilesTest::binaryLodGroupsAreMarkedInPlace()
{
    using namespace std::string_literals;
    const std::string mesh = "Rock\0\1ModelS\4\0\0\0Mesh"s;
    QCOMPARE(markLodGroups("Rock\0\1ModelS\x08\0\0\0LodGroup"s + mesh), "Rock\0\1GroupS\x08\0\0\0LodGroup"s + mesh);
}

void EngineFilesTest::hullsStandInForTheirMeshes()
{
    const Faces elsewhere = boxFaces(Position(8), Position(9));
    QCOMPARE(oddNodes({{"Arch", m_crate}, {"UCX_Arch_left_01", m_crate}}),
             "Arch visible_only, UCX_Arch_left_01 collision_only");
    QCOMPARE(oddNodes({{"Arch", m_crate}, {"UCX_Arch_gate", elsewhere}}), "UCX_Arch_gate collision_only");
    QCOMPARE(oddNodes({{"Rock", m_crate}, {"Rock_02", m_crate}, {"UBX_Rock_02", m_crate}}),
             "Rock_02 visible_only, UBX_Rock_02 collision_only");
    QCOMPARE(oddNodes({{"Wall", elsewhere}, {"Wall.001", m_crate}, {"UCX_Wall_01.001", m_crate}}),
             "UCX_Wall_01.001 collision_only, Wall.001 visible_only");
    QCOMPARE(oddNodes({{"Tree_LOD0", m_crate}, {"UCX_Tree", m_crate}}),
             "Tree_LOD0 visible_only, UCX_Tree collision_only");
    QCOMPARE(oddNodes({{"Hut", {}, -1, "LodGroup"}, {"UCX_Hut", m_crate, 0}, {"fine", m_crate, 0}}),
             "UCX_Hut collision_only, fine visible_only");
    QCOMPARE(oddNodes({m_floor, {"UCX_Floor", {}}}), "");
    QCOMPARE(oddNodes({{"ramp-colonly.001", m_crate}, {"Hut-col", m_crate}, {"guide-noimp", m_crate}}),
             "guide-noimp import_hint, ramp-colonly.001 collision_only");
}

void EngineFilesTest::eachClosedHullFacesOutward()
{
    // Nine tiles in one node, which share corners and sides. Some are inside out, and one has only its top so.
    Faces tiles;
    for (int i = 0; i < 9; ++i) {
        const int row = i / 3;
        const Position low(2 * (i % 3), -1, 2 * row);
        Faces tile = boxFaces(low, low + Position(2, 1, 2));
        if (i == 1)
            std::ranges::reverse(tile[3]);
        tiles = joined(tiles, i % 2 == 0 ? insideOut(tile) : tile);
    }
    const Faces room = insideOut(boxFaces({10, 0, 0}, {16, 3, 6}));
    const Faces sheet{{{20, 0, 0}, {20, 0, 6}, {26, 0, 6}, {26, 0, 0}}};
    const Level level = loadLevel(put({{"UCX_Tiles", tiles}, {"Room-colonly", room}, {"UCX_Sheet", sheet}})).value();
    const auto facesUp = [&](double x, double z) {
        const RayHit hit = level.rays.firstHit({level.toLevel({x, 1, z}), level.toLevel({x, -2, z})});
        return hit && level.mesh.areaNormal(hit.triangle).y > 0;
    };
    for (const double x : {0.7, 2.7, 4.7, 12.0, 22.0}) {
        for (const double z : {1.1, 3.1, 5.1})
            QVERIFY2(facesUp(x, z), fmt::format("{}, {}", x, z).c_str());
    }
}

void EngineFilesTest::theForwardAxisIsFollowedOnlyIfAsked()
{
    const Faces triangle{{{1, 0, 2}, {1, 0, 6}, {4, 0, 2}}};
    const auto cornerOf = [](const Level& level) { return level.toWorld(level.mesh.corner(0, 0)); };
    const std::pair<FbxAxes, Position> cases[] = {
        {kUnrealAxes, {1, 0, 2}},         {{1, 1, 2, -1, 0, -1}, {-1, 0, -2}}, {{1, 1, 0, 1, 2, -1}, {-2, 0, 1}},
        {{2, 1, 0, 1, 1, 1}, {-2, 0, 1}}, {{1, 1, 2, 1, 0, -1}, {-1, 0, 2}},   {{2, 1, 2, 1, 0, 1}, {1, 0, 2}}};
    for (const auto& [axes, wanted] : cases) {
        LevelSource source = put({{"Floor", triangle}}, axes);
        const Level following = loadLevel(source).value();
        QVERIFY(cornerOf(following) == wanted && following.mesh.areaNormal(0).y > 0);
        QVERIFY(following.turnsToEngines[0] == Turn());
        source.forward.reset();
        const Level stored = loadLevel(source).value();
        QVERIFY(cornerOf(stored) == Position(1, 0, 2));
        QVERIFY(stored.turnsToEngines[0].point({1, 0, 2}) == wanted);
    }
    LevelSource source = put({{"Floor", triangle}});
    source.forward = ForwardAxis::Y;
    QVERIFY(cornerOf(loadLevel(source).value()) == Position(-1, 0, -2));
    source.forward = ForwardAxis::MinusZ;
    VERIFY_REFUSED(loadLevel(source), "along the up axis");
}

GARRISON_SUITE(EngineFilesTest);

} // namespace garrison::test

#include "EngineFilesTest.moc"
