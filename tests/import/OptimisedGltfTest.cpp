#include "core/import/Import.h"
#include "tests/support/Scratch.h"
#include "tests/support/Suite.h"

#include <nlohmann/json.hpp>

namespace garrison::test {

namespace {

/// A glTF file with one mesh of one triangle, whose corners are accessor 0.
struct GltfDraft {
    template <typename T>
    std::size_t add(int componentType, const char* type, std::size_t count, std::vector<T> values,
                    bool isNormalised = false)
    {
        const std::size_t length = values.size() * sizeof(T);
        json["bufferViews"].push_back(
            {{"buffer", 0}, {"byteOffset", bytes.size()}, {"byteLength", length}, {"byteStride", length / count}});
        bytes.append(reinterpret_cast<const char*>(values.data()), length);
        json["accessors"].push_back({{"bufferView", json["bufferViews"].size() - 1},
                                     {"componentType", componentType},
                                     {"count", count},
                                     {"type", type},
                                     {"normalized", isNormalised}});
        return json["accessors"].size() - 1;
    }
    void addFloatCorners() { add<float>(5126, "VEC3", 3, {0, 0, 0, 0, 0, 2, 1, 0, 0}); }

    /// The level's corners or the error, if a .gltf with a .bin, one with its buffer within, and a .glb all agree.
    std::string extent() const
    {
        const Scratch scratch;
        const auto textWith = [&](const std::string& uri) {
            Json file = json;
            file["buffers"][0]["byteLength"] = bytes.size();
            if (!uri.empty())
                file["buffers"][0]["uri"] = uri;
            std::string text = file.dump();
            return text.append(3 - (text.size() + 3) % 4, ' ');
        };
        const auto word = [](std::size_t value) {
            const auto number = static_cast<std::uint32_t>(value);
            return std::string(reinterpret_cast<const char*>(&number), sizeof number);
        };
        const auto measure = [&](const char* name, const std::string& content) {
            const auto level = loadLevel(LevelSource::following(scratch.put(name, content)));
            if (!level)
                return level.error().message.substr(level.error().message.find(": "));
            const Position low = glm::round(level->toWorld(level->bounds.min) * 100.0) / 100.0 + 0.0;
            const Position high = glm::round(level->toWorld(level->bounds.max) * 100.0) / 100.0 + 0.0;
            return fmt::format("{} {} {} to {} {} {}", low.x, low.y, low.z, high.x, high.y, high.z);
        };
        scratch.put("my data.bin", bytes);
        const std::string chunks =
            word(textWith("").size()) + "JSON" + textWith("") + word(bytes.size()) + word(0x4E4942) + bytes;
        const std::string beside = measure("a.gltf", textWith("my%20data.bin"));
        const std::string within = measure("b.gltf",
                                           textWith("data:application/octet-stream;base64,"
                                                    + QByteArray::fromStdString(bytes).toBase64().toStdString()));
        const std::string binary = measure("c.glb", "glTF" + word(2) + word(12 + chunks.size()) + chunks);
        return beside == within && beside == binary ? beside : fmt::format("{} | {} | {}", beside, within, binary);
    }

    Json json = Json::parse(R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
        "extensionsUsed": ["KHR_mesh_quantization", "EXT_mesh_gpu_instancing"],
        "extensionsRequired": ["KHR_mesh_quantization"], "accessors": [], "bufferViews": [],
        "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]})");
    std::string bytes;
};

} // namespace

class OptimisedGltfTest : public QObject {
    Q_OBJECT

private slots:
    void everyIntegerTypeIsRead()
    {
        const auto extentAs = []<typename T>(int type, T low, T high, bool isNormalised) {
            GltfDraft file;
            file.add<T>(type, "VEC3", 3, {low, 0, 0, 9, low, 0, high, 9, high, 0, 0, 9}, isNormalised);
            file.json["nodes"][0]["scale"] = {0.5, 0.5, 0.5};
            return file.extent();
        };
        QCOMPARE(extentAs(5120, std::int8_t(-128), std::int8_t(100), false), "-64 0 0 to 50 0 50");
        QCOMPARE(extentAs(5121, std::uint8_t(2), std::uint8_t(200), false), "1 0 0 to 100 0 100");
        QCOMPARE(extentAs(5122, std::int16_t(-300), std::int16_t(500), false), "-150 0 0 to 250 0 250");
        QCOMPARE(extentAs(5123, std::uint16_t(2), std::uint16_t(40000), false), "1 0 0 to 20000 0 20000");
        QCOMPARE(extentAs(5120, std::int8_t(-128), std::int8_t(127), true), "-0.5 0 0 to 0.5 0 0.5");
        QCOMPARE(extentAs(5121, std::uint8_t(51), std::uint8_t(255), true), "0.1 0 0 to 0.5 0 0.5");
        QCOMPARE(extentAs(5122, std::int16_t(-32768), std::int16_t(32767), true), "-0.5 0 0 to 0.5 0 0.5");
        QCOMPARE(extentAs(5123, std::uint16_t(13107), std::uint16_t(65535), true), "0.1 0 0 to 0.5 0 0.5");
    }

    void copiesAreScaledTurnedAndMovedWithinTheirNode()
    {
        GltfDraft file;
        file.addFloatCorners();
        const Json copies{
            {"TRANSLATION", file.add<float>(5126, "VEC3", 2, {0, 0, 0, 10, 1, 0})},
            {"ROTATION", file.add<std::int16_t>(5122, "VEC4", 2, {0, 0, 0, 32767, 0, 23170, 0, 23170}, true)},
            {"SCALE", file.add<float>(5126, "VEC3", 2, {1, 1, 1, 3, 1, 2})}};
        file.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = copies;
        file.json["nodes"][0]["translation"] = {100, 0, 0};
        QCOMPARE(file.extent(), "100 0 -3 to 114 1 2");

        // A child is not copied.
        file.json["nodes"][0]["children"] = {1};
        file.json["nodes"].push_back({{"mesh", 0}, {"translation", {0, 5, 0}}});
        QCOMPARE(file.extent(), "100 0 -3 to 114 5 2");

        file.json["accessors"][1]["count"] = 1;
        VERIFY_CONTAINS(file.extent(), "different lengths");
        file.json["accessors"][1]["count"] = 3;
        VERIFY_CONTAINS(file.extent(), "past the end");
        file.json["accessors"][1]["count"] = 2'000'000;
        VERIFY_CONTAINS(file.extent(), "limit of 1000000 instances");
        file.json["accessors"][1] = "none";
        VERIFY_CONTAINS(file.extent(), "is damaged");
    }

    void aSkinnedMeshFollowsItsJointsAndNotItsNode()
    {
        GltfDraft file;
        file.addFloatCorners();
        Json& attributes = file.json["meshes"][0]["primitives"][0]["attributes"];
        attributes["JOINTS_0"] = file.add<std::uint8_t>(5121, "VEC4", 3, std::vector<std::uint8_t>(12));
        attributes["WEIGHTS_0"] =
            file.add<std::uint8_t>(5121, "VEC4", 3, {255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0}, true);
        file.json["nodes"] = Json::parse(R"([{"mesh": 0, "skin": 0, "name": "body", "translation": [50, 0, 0]},
            {"name": "body", "translation": [0, 3, 0]}])");
        file.json["scenes"][0]["nodes"] = {0, 1};
        file.json["skins"] = Json::parse(R"([{"joints": [1]}])");
        QCOMPARE(file.extent(), "0 3 0 to 1 3 2");
        const std::size_t binds = file.add<float>(5126, "MAT4", 1, {2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, -3, 0, 1});
        file.json["skins"][0]["inverseBindMatrices"] = binds;
        QCOMPARE(file.extent(), "0 0 0 to 2 0 4");
    }
};

GARRISON_SUITE(OptimisedGltfTest);

} // namespace garrison::test

#include "OptimisedGltfTest.moc"
