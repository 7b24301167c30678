#include "core/import/Paint.h"

#include "tests/support/Scratch.h"
#include "tests/support/Suite.h"

namespace garrison::test {

class PaintTest : public QObject {
    Q_OBJECT

    /// The node "junk", and then "floor", whose texture coordinates are half its x and z.
    static LevelSource textured(const Scratch& scratch, const std::string& texture)
    {
        scratch.put("level/a.mtl", "newmtl brick\nmap_Kd " + texture + "\nnewmtl bare\n");
        return LevelSource::following(
            scratch.put("level/a.obj",
                        "mtllib a.mtl\no junk\nusemtl bare\nv 0 1 0\nv 0 1 1\nv 1 1 0\nf 1 2 3\n"
                        "o floor\nusemtl brick\nv 0 0 0\nv 0 0 2\nv 2 0 0\nvt 0 0\nvt 0 1\nvt 1 0\nf 4/1 5/2 6/3\n"));
    }

private slots:
    void aTextureIsFoundWhereArtistsLeaveIt()
    {
        for (const auto& [written, lies] : {std::pair("brick.png", "level/brick.png"),
                                            {"../art/brick.png", "art/brick.png"},
                                            {R"(C:\Users\art\Brick.PNG)", "level/brick.png"},
                                            {R"(D:\game\maps\brick.png)", "level/Maps/brick.png"},
                                            {"brick.png", "level/Textures/brick.png"},
                                            {"brick.png", "level/a.fbm/brick.png"},
                                            {"old%20brick.png", "level/old brick.png"},
                                            {"brick.png", "materials/textures/brick.png"}}) {
            const Scratch scratch;
            scratch.put(lies, "picture");
            const auto paint = loadPaint(textured(scratch, written));
            VERIFY_OK(paint);
            QCOMPARE(paint->textures.at(0).path, scratch.path(lies));
        }
    }

    void aMissingTextureIsNoError()
    {
        const Scratch scratch;
        const LevelSource source = textured(scratch, "far/brick.png");
        VERIFY_OK(loadLevel(source));
        const auto paint = loadPaint(source);
        VERIFY_OK(paint);
        QCOMPARE(paint->textures.at(0).name, "brick.png");
        QCOMPARE(paint->sideFiles, std::vector{scratch.path("level/a.mtl")});
    }

    void itLinesUpWithALevelOfSeveralFilesAndIgnoredNodes()
    {
        const Scratch scratch;
        LevelSource source = LevelSource::following(
            scratch.put("b.obj", "o ramp\nv 5 0 0 1 0 0\nv 5 0 1 0 1 0\nv 6 0 0 0 0 1\nf 1 2 3\n"));
        MeshSource more = textured(scratch, "brick.png");
        more.nodes.push_back({.node = "junk", .role = NodeRole::Ignored});
        source.more.push_back(more);
        const auto level = loadLevel(source);
        const auto paint = loadPaint(source);
        VERIFY_OK(level);
        VERIFY_OK(paint);
        QCOMPARE(paint->mesh.parts.count(), 2);
        QVERIFY(paint->mesh.parts[0].hasVertexColours && paint->mesh.parts[0].texture == kNone);
        QCOMPARE(paint->mesh.parts[1].texture, 0);
        for (int corner = 0; corner < 3; ++corner) {
            const Position first = level->toWorld(level->mesh.corner(0, corner));
            QCOMPARE(paint->mesh.colours[level->mesh.triangles[0][corner]],
                     Colour::rgb(first.x > 5.5 ? 0x0000ff : (first.z > 0.5 ? 0x00ff00 : 0xff0000)));
            const Vec3 second(level->toWorld(level->mesh.corner(1, corner)));
            QCOMPARE(paint->mesh.texturePoints[level->mesh.triangles[1][corner]], flat(second) / 2.0f);
        }
    }

    void aQuantisedGltfKeepsItsPictureAndItsTransform()
    {
        const Scratch scratch;
        const std::array<float, 9> corners{0, 0, 0, 0, 0, 1, 1, 0, 0};
        const std::array<std::uint16_t, 6> points{0, 0, 0, 65535, 65535, 0};
        scratch.put("a.bin",
                    std::string(reinterpret_cast<const char*>(corners.data()), sizeof corners)
                        + std::string(reinterpret_cast<const char*>(points.data()), sizeof points));
        const auto paint = loadPaint(LevelSource::following(scratch.put("a.gltf", R"({"asset": {"version": "2.0"},
            "extensionsUsed": ["KHR_mesh_quantization", "KHR_texture_transform"], "scene": 0, "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
            "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0.218, 0, 1], "baseColorTexture": {"index": 0,
                "extensions": {"KHR_texture_transform": {"offset": [1, 2], "scale": [4, 8]}}}}}],
            "textures": [{"source": 0}], "images": [{"uri": "data:image/png;base64,cGljdHVyZSEh"}],
            "buffers": [{"uri": "a.bin", "byteLength": 48}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}, {"buffer": 0, "byteOffset": 36, "byteLength": 12}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                {"bufferView": 1, "componentType": 5123, "normalized": true, "count": 3, "type": "VEC2"}]})")));
        VERIFY_OK(paint);
        QCOMPARE(paint->textures.at(0).bytes, "picture!!");
        QCOMPARE(paint->mesh.parts.at(0).colour, Colour::rgb(0xff8000));
        // glTF measures down from the top.
        QVERIFY(paint->mesh.texturePoints == (Array<Vec2>{{1, 1 - 2}, {1, 1 - 10}, {5, 1 - 2}}));
    }
};

GARRISON_SUITE(PaintTest);

} // namespace garrison::test

#include "PaintTest.moc"
