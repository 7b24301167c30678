#include "core/import/Import.h"
#include "core/import/MeshFile.h"
#include "tests/support/Scratch.h"
#include "tests/support/Suite.h"

namespace garrison::test {

class ImportTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { importServices() = {}; }
    void unitAndUpAxisAreApplied();
    void colladaIsConvertedOnce();
    void fbxIsConvertedOnce();
    void plyAndStlAreRead();
    void instancesAndMirrorsKeepTheirFacesUp();
    void aFarLevelKeepsItsPrecision();
    void severalFilesMakeOneLevel();
    void aModelHasSlotsAndSockets();
    void badMeshesNameTheirCause();
    void theCacheFollowsContentAndSideFiles();
    void theCacheDropsWhatWasUsedLongestAgo();
};

constexpr std::string_view kFloorObj = "v 0 0 0\nv 0 0 4\nv 2 0 4\nv 2 0 0\nf 1 2 3 4\n";

static LevelSource sourceOf(const std::string& mesh, std::optional<LengthUnit> unit = {}, std::optional<UpAxis> up = {})
{
    LevelSource source;
    source.mesh = mesh;
    source.unit = unit;
    source.up = up;
    return source;
}

/// The level's corners in world space, or the error.
static std::string extentOf(const LevelSource& source)
{
    const auto level = loadLevel(source);
    if (!level)
        return level.error().message;
    const Position low = glm::round(level->toWorld(level->bounds.min) * 1e3) / 1e3 + 0.0;
    const Position high = glm::round(level->toWorld(level->bounds.max) * 1e3) / 1e3 + 0.0;
    return fmt::format("{} {} {} to {} {} {}", low.x, low.y, low.z, high.x, high.y, high.z);
}

/// One upward triangle in floor.bin, with these nodes.
static std::string writeGltf(const Scratch& scratch, std::string_view nodes, float size = 1)
{
    const float corners[] = {0, 0, 0, 0, 0, size, size, 0, 0};
    scratch.put("my floor.bin", {reinterpret_cast<const char*>(corners), sizeof corners});
    return scratch.put("floor.gltf",
                       R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
        "buffers": [{"uri": "my%20floor.bin", "byteLength": 36}], "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "materials": [{"name": "helmet", "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}], "nodes": [)"
                           + std::string(nodes) + "]}");
}

void ImportTest::unitAndUpAxisAreApplied()
{
    const Scratch scratch;
    const std::string mesh =
        scratch.put("Höhle.OBJ", "\xEF\xBB\xBFv 100 200 0\r\nv 300 200 0\r\nv 100 500 50\r\nf 1 2 3\r\n");
    QCOMPARE(extentOf(sourceOf(mesh)), "100 200 0 to 300 500 50");
    QCOMPARE(extentOf(sourceOf(mesh, LengthUnit{0.01}, UpAxis::Z)), "1 0 -5 to 3 0.5 -2");
}

void ImportTest::colladaIsConvertedOnce()
{
    const Scratch scratch;
    const std::string mesh = scratch.put("a.dae", R"(<?xml version="1.0"?><COLLADA version="1.4.1">
        <asset><unit meter="0.0254"/><up_axis>Z_UP</up_axis></asset><library_geometries><geometry id="g"><mesh>
        <source id="p"><float_array id="a" count="9">0 0 0 100 0 0 0 200 50</float_array><technique_common>
        <accessor source="#a" count="3" stride="3"><param name="X"/><param name="Y"/><param name="Z"/></accessor>
        </technique_common></source><vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
        <triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles></mesh></geometry>
        </library_geometries><library_visual_scenes><visual_scene id="s"><node name="n"><instance_geometry url="#g"/>
        </node></visual_scene></library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>)");
    QCOMPARE(extentOf(sourceOf(mesh)), "0 0 -5.08 to 2.54 1.27 0");
    QCOMPARE(extentOf(sourceOf(mesh, LengthUnit::named("in"), UpAxis::Z)), "0 0 -5.08 to 2.54 1.27 0");
    QCOMPARE(extentOf(sourceOf(mesh, LengthUnit{1}, UpAxis::Y)), "0 0 0 to 100 200 50");
}

void ImportTest::fbxIsConvertedOnce()
{
    const Scratch scratch;
    const std::string mesh = scratch.put("a.fbx", R"(FBXHeaderExtension: {
        FBXVersion: 7400
    }
    GlobalSettings: {
        Properties70: {
            P: "UpAxis", "int", "Integer", "",2
            P: "UnitScaleFactor", "double", "Number", "",1
        }
    }
    Objects: {
        Geometry: 1, "Geometry::", "Mesh" {
            Vertices: *9 {
                a: 0,0,0,100,0,0,0,200,50
            }
            PolygonVertexIndex: *3 {
                a: 0,1,-3
            }
        }
        Model: 2, "Model::floor", "Mesh" {
            Version: 232
        }
    }
    Connections: {
        C: "OO",2,0
        C: "OO",1,2
    }
    )");
    QCOMPARE(extentOf(sourceOf(mesh)), "0 0 -2 to 1 0.5 0");
    QCOMPARE(extentOf(sourceOf(mesh, LengthUnit{1}, UpAxis::Y)), "0 0 0 to 100 200 50");
}

void ImportTest::plyAndStlAreRead()
{
    const Scratch scratch;
    QCOMPARE(
        extentOf(sourceOf(scratch.put(
            "a.ply",
            "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\n"
            "property float y\nproperty float z\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n"
            "0 0 0\n0 1 2\n3 0 0\n3 0 1 2\n"))),
        "0 0 0 to 3 1 2");
    QCOMPARE(extentOf(sourceOf(scratch.put(
                 "a.stl",
                 "solid a\nfacet normal 0 1 0\nouter loop\nvertex 0 0 0\n"
                 "vertex 0 1 2\nvertex 3 0 0\nendloop\nendfacet\nendsolid a\nsolid empty\nendsolid empty\n"))),
             "0 0 0 to 3 1 2");
}

void ImportTest::instancesAndMirrorsKeepTheirFacesUp()
{
    const Scratch scratch;
    const LevelSource source = sourceOf(writeGltf(scratch, R"({"translation": [10, 0, 0], "children": [1, 2]},
        {"mesh": 0, "translation": [0, 3, 0]}, {"mesh": 0, "scale": [-2, 1, 1]})"));
    QCOMPARE(extentOf(source), "8 0 0 to 11 3 1");
    const Mesh mesh = loadLevel(source)->mesh;
    QVERIFY(mesh.areaNormal(0).y > 0 && mesh.areaNormal(1).y > 0);
}

void ImportTest::aFarLevelKeepsItsPrecision()
{
    const Scratch scratch;
    QCOMPARE(extentOf(sourceOf(writeGltf(scratch, R"({"mesh": 0, "translation": [4000000, 0, 0]})", 0.123f))),
             "4000000 0 0 to 4000000.123 0 0.123");
}

void ImportTest::severalFilesMakeOneLevel()
{
    const Scratch scratch;
    LevelSource source = sourceOf(scratch.put("a.obj", kFloorObj));
    source.more.push_back(sourceOf(scratch.put("b.obj",
                                               "o roof\nv 0 300 0\nv 0 300 900\nv 900 300 0\nf 1 2 3\n"
                                               "o sky\nv 0 9e4 0\nf 1 2 4\n"),
                                   LengthUnit{0.01}));
    source.more[0].nodes = {{.node = "sky", .role = NodeRole::Ignored},
                            {.node = "roof", .role = NodeRole::VisibleOnly}};
    QCOMPARE(extentOf(source), "0 0 0 to 9 3 9");
    const Level level = loadLevel(source).value();
    QVERIFY(!level.rays.isBlocked({level.toLevel({1, 5, 1}), level.toLevel({1, 1, 1})}));
    QVERIFY(level.rays.isBlocked({level.toLevel({1, 5, 1}), level.toLevel({1, -1, 1})}));
}

void ImportTest::aModelHasSlotsAndSockets()
{
    const Scratch scratch;
    const auto model = loadModel(writeGltf(scratch, R"({"mesh": 0, "children": [1, 2]}, {"mesh": 0},
        {"name": "head", "translation": [0, 1.5, 0]})"));
    VERIFY_OK(model);
    QCOMPARE(model->mesh.parts.count(), 1);
    QCOMPARE(model->mesh.parts[0].name, "helmet");
    QCOMPARE(model->mesh.parts[0].triangleCount, 2);
    QCOMPARE(model->mesh.parts[0].colour, Vec3(1, 0, 0));
    QCOMPARE(model->sockets.back().name, "head");
    QCOMPARE(model->sockets.back().position, Vec3(0, 1.5f, 0));
}

void ImportTest::badMeshesNameTheirCause()
{
    using namespace std::string_view_literals;
    const Scratch scratch;
    const auto load = [&](const std::string& name, std::string_view bytes) {
        return loadLevel(sourceOf(scratch.put(name, bytes)));
    };
    VERIFY_REFUSED(load("a.obj", ""), "a.obj: is empty");
    VERIFY_REFUSED(load("a.obj", "\xFF\xFEv\0 \0"sv), "UTF-16");
    VERIFY_REFUSED(load("a.umap", "\xC1\x83\x2A\x9E"), "Export it as FBX");
    VERIFY_REFUSED(load("a.obj", "v 0 0 0\nv 1 0 0\nl 1 2\n"), "has no triangles");
    VERIFY_REFUSED(load("a.ply",
                        "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nelement face 1\n"
                        "property list uchar int vertex_indices\nend_header\n0\n3 0 1 99\n"),
                   "vertex that is not there");
    VERIFY_REFUSED(load("a.obj", "v nan 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\n"), "not a number");
    VERIFY_REFUSED(load("a.obj", "v 0 0 0\nv 0 0 9\nv 9e6 0 0\nf 1 2 3\n"), "level.unit");
    VERIFY_REFUSED(load("a.glb", "glTF\2\0\0\0\xff\xff\0\0"sv), "cut short");
    VERIFY_REFUSED(
        load("a.gltf", R"({"asset": {"version": "2.0"}, "extensionsRequired": ["EXT_meshopt_compression"]})"),
        "compressed");

    const LevelSource gltf = sourceOf(writeGltf(scratch, R"({"mesh": 0})"));
    scratch.put("my floor.bin", "version https://git-lfs.github.com/spec/v1\n");
    VERIFY_REFUSED(loadLevel(gltf), "my floor.bin: is a Git LFS pointer");
    QFile::remove(QString::fromStdString(scratch.path("my floor.bin")));
    VERIFY_REFUSED(loadLevel(gltf), "floor.bin");
}

void ImportTest::theCacheFollowsContentAndSideFiles()
{
    const Scratch scratch;
    int reads = 0;
    importServices() = {[&](const std::string& path, const Progress&) { return ++reads, readMeshFile(path); },
                        DiskCache(scratch.path("cache"))};
    const LevelSource source = sourceOf(writeGltf(scratch, R"({"mesh": 0})"));
    QCOMPARE(extentOf(source), "0 0 0 to 1 0 1");
    QCOMPARE(extentOf(source), "0 0 0 to 1 0 1");
    QCOMPARE(reads, 1);

    writeGltf(scratch, R"({"mesh": 0})", 2);
    QCOMPARE(extentOf(source), "0 0 0 to 2 0 2");
    QCOMPARE(reads, 2);

    const std::string entry =
        "cache/" + QDir(QString::fromStdString(scratch.path("cache"))).entryList(QDir::Files).at(0).toStdString();
    std::string bytes = scratch.read(entry);
    bytes[20] ^= 1;
    scratch.put(entry, bytes);
    QCOMPARE(extentOf(source), "0 0 0 to 2 0 2");
    QCOMPARE(extentOf(source), "0 0 0 to 2 0 2");
    QCOMPARE(reads, 3);
}

void ImportTest::theCacheDropsWhatWasUsedLongestAgo()
{
    const Scratch scratch;
    const DiskCache cache(scratch.folder(), 2500);
    scratch.put("someone else's", std::string(5000, 'x'));
    for (const char* key : {"a", "b", "a", "c"}) {
        if (!cache.find(Hash().add(key)))
            cache.store(Hash().add(key), std::string(1000, *key));
        QTest::qSleep(20);
    }
    QVERIFY(cache.find(Hash().add("a")) && cache.find(Hash().add("c")));
    QVERIFY(!cache.find(Hash().add("b")));
    QCOMPARE(scratch.read("someone else's").size(), 5000U);
}

GARRISON_SUITE(ImportTest);

} // namespace garrison::test

#include "ImportTest.moc"
