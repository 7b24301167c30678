#include "core/import/assimp/PlainGltf.h"

#include "core/import/assimp/GltfData.h"

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cstring>

namespace garrison {

namespace {

constexpr const char* kInstancing = "EXT_mesh_gpu_instancing";
constexpr const char* kQuantisation = "KHR_mesh_quantization";
constexpr const char* kFloatsFile = "garrison-floats.bin";
constexpr std::size_t kMostCopies = 1'000'000;

/// What a GLB begins with. Its JSON follows, and then the chunk that holds its buffer.
struct GlbHeader {
    std::array<char, 4> magic;
    std::uint32_t version;
    std::uint32_t length;
    std::uint32_t jsonLength;
    std::uint32_t jsonType;
};
constexpr std::size_t kGlbChunkHeader = 8; // bytes

class GltfSimplifier {
public:
    GltfSimplifier(Json& document, std::string_view binary, const MeshFolder& folder)
        : m_document(document)
        , m_data(document, binary, folder)
    {
    }

    Result<> run()
    {
        for (std::size_t node = 0, count = countOf("nodes"); node < count; ++node) {
            if (Result<> taken = takeCopies(node); !taken)
                return taken;
        }
        for (std::size_t mesh = 0; mesh < countOf("meshes"); ++mesh) {
            for (Json& primitive : m_document["meshes"][mesh].at("primitives")) {
                if (Result<> widened = widen(primitive); !widened)
                    return widened;
            }
        }
        for (std::size_t skin = 0; skin < countOf("skins"); ++skin)
            addBindMatrices(skin);
        addFloatAccessors();
        for (const char* list : {"extensionsUsed", "extensionsRequired"}) {
            if (countOf(list) > 0)
                std::erase_if(m_document[list].get_ref<Json::array_t&>(),
                              [](const Json& name) { return name == kInstancing || name == kQuantisation; });
        }
        return {};
    }

    NodeCopies copies;
    std::vector<float> floats; ///< The content of kFloatsFile.

private:
    std::size_t countOf(const char* list) const { return m_document.contains(list) ? m_document[list].size() : 0; }

    Result<> takeCopies(std::size_t index)
    {
        Json& node = m_document["nodes"][index];
        if (!node.contains("mesh") || !node.contains("extensions") || !node["extensions"].contains(kInstancing))
            return {};
        const Json attributes = node["extensions"][kInstancing].at("attributes");
        std::size_t count = 0;
        for (const Json& accessor : attributes)
            count = std::max(count,
                             m_document.at("accessors").at(accessor.get<std::size_t>()).at("count").get<std::size_t>());
        if (count > kMostCopies - m_copyCount)
            return fail("has more than the limit of {} instances", kMostCopies);
        m_copyCount += count;

        std::vector<glm::dmat4> transforms(count, glm::dmat4(1));
        for (const std::string name : {"TRANSLATION", "ROTATION", "SCALE"}) {
            if (!attributes.contains(name))
                continue;
            const std::size_t width = name == "ROTATION" ? 4 : 3;
            const auto values = m_data.read(attributes[name], width);
            if (!values || values->size() != count * width)
                return values ? fail("is damaged: node {} has instance lists of different lengths", index)
                              : fail(values.error());
            for (std::size_t i = 0; i < count; ++i) {
                const Position xyz(glm::make_vec3(&(*values)[i * width]));
                if (width == 4)
                    transforms[i] *= glm::mat4_cast(glm::normalize(glm::dquat((*values)[i * width + 3], xyz)));
                else
                    transforms[i] =
                        name == "SCALE" ? glm::scale(transforms[i], xyz) : glm::translate(transforms[i], xyz);
            }
        }
        // The mesh moves to a child, since the node's other children are not copied.
        const std::string name = fmt::format("<copies of {}>", index);
        copies[name] = std::move(transforms);
        Json child{{"name", name}, {"mesh", node["mesh"]}};
        node.erase("mesh");
        node.erase("skin");
        node["extensions"].erase(kInstancing);
        node["children"].push_back(countOf("nodes"));
        m_document["nodes"].push_back(std::move(child));
        return {};
    }

    /// Makes floats of a primitive's positions, skin weights and texture coordinates.
    Result<> widen(Json& primitive)
    {
        Json& attributes = primitive.at("attributes");
        for (const auto& [name, index] : attributes.items()) {
            const bool isPaint = name.starts_with("TEXCOORD_");
            if (name != "POSITION" && !name.starts_with("WEIGHTS_") && !isPaint)
                continue;
            const auto accessor = index.get<std::size_t>();
            if (m_widened.contains(accessor)
                || m_document.at("accessors").at(accessor).at("componentType") == GltfData::kFloat)
                continue;
            if (primitive.contains("extensions") && primitive["extensions"].contains("KHR_draco_mesh_compression")) {
                if (name != "POSITION")
                    continue;
                return fail("is quantised and compressed with Draco, which cannot be read. Export it uncompressed.");
            }
            const std::size_t width = name == "POSITION" ? 3 : (isPaint ? 2 : 4);
            const auto values = m_data.read(accessor, width);
            if (!values && isPaint)
                continue;
            if (!values)
                return fail(values.error());
            m_widened[accessor] = {floats.size(), values->size(), width};
            floats.insert(floats.end(), values->begin(), values->end());
        }
        // Nothing else is used, and Assimp would take these for floats too.
        auto& list = attributes.get_ref<Json::object_t&>();
        for (auto entry = list.begin(); entry != list.end();) {
            const bool isUnused = entry->first == "NORMAL" || entry->first == "TANGENT";
            entry = isUnused && !primitive.contains("extensions") ? list.erase(entry) : std::next(entry);
        }
        primitive.erase("targets");
        return {};
    }

    /// A skin may leave them out if they are all the identity, but Assimp 5.2 then crashes.
    void addBindMatrices(std::size_t index)
    {
        Json& skin = m_document["skins"][index];
        if (skin.contains("inverseBindMatrices"))
            return;
        constexpr std::size_t kWidth = 16;
        const std::size_t joints = skin.at("joints").size();
        skin["inverseBindMatrices"] = countOf("accessors");
        m_widened[countOf("accessors")] = {floats.size(), joints * kWidth, kWidth};
        m_document["accessors"].push_back({});
        for (std::size_t i = 0; i < joints * kWidth; ++i)
            floats.push_back(i % kWidth % 5 == 0 ? 1 : 0);
    }

    void addFloatAccessors()
    {
        if (floats.empty())
            return;
        for (const auto& [accessor, run] : m_widened) {
            m_document["accessors"][accessor] = {{"bufferView", countOf("bufferViews")},
                                                 {"componentType", GltfData::kFloat},
                                                 {"count", run.length / run.width},
                                                 {"type", run.width > 4 ? "MAT4" : fmt::format("VEC{}", run.width)}};
            const Json view{{"buffer", countOf("buffers")},
                            {"byteOffset", run.first * sizeof(float)},
                            {"byteLength", run.length * sizeof(float)}};
            m_document["bufferViews"].push_back(view);
        }
        m_document["buffers"].push_back({{"uri", kFloatsFile}, {"byteLength", floats.size() * sizeof(float)}});
    }

    struct FloatRun {
        std::size_t first;
        std::size_t length;
        std::size_t width;
    };

    Json& m_document;
    GltfData m_data;
    std::map<std::size_t, FloatRun> m_widened; ///< By accessor.
    std::size_t m_copyCount = 0;
};

std::string glbWith(GlbHeader header, std::string json, std::string_view binaryChunk)
{
    json.append((4 - json.size() % 4) % 4, ' ');
    header.jsonLength = static_cast<std::uint32_t>(json.size());
    header.length = static_cast<std::uint32_t>(sizeof header + json.size() + binaryChunk.size());
    return std::string(reinterpret_cast<const char*>(&header), sizeof header).append(json).append(binaryChunk);
}

} // namespace

Result<NodeCopies> makePlainGltf(MeshFolder& folder, const std::string& path)
{
    const std::string_view bytes = *folder.bytesOf(path);
    std::string_view text = bytes;
    std::string_view binaryChunk;
    std::optional<GlbHeader> header;
    if (bytes.starts_with("glTF") && bytes.size() >= sizeof(GlbHeader)) {
        std::memcpy(&header.emplace(), bytes.data(), sizeof(GlbHeader));
        if (header->version != 2 || header->length > bytes.size())
            return {};
        text = bytes.substr(sizeof(GlbHeader), header->jsonLength);
        binaryChunk = bytes.substr(sizeof(GlbHeader) + text.size());
    }
    const auto mentions = [&](std::string_view word) { return text.find(word) != std::string_view::npos; };
    if (!mentions(kInstancing) && !mentions(kQuantisation) && !mentions("\"skins\""))
        return {};
    if (mentions("_meshopt_compression\""))
        return fail("is compressed with meshopt, which cannot be read. Export it uncompressed.");

    Json document = Json::parse(text, nullptr, false);
    if (!document.is_object() || (document.contains("nodes") && !document["nodes"].is_array()))
        return {};
    try {
        GltfSimplifier simplifier(document, binaryChunk.substr(std::min(kGlbChunkHeader, binaryChunk.size())), folder);
        if (const Result<> done = simplifier.run(); !done)
            return fail(done.error());
        folder.serve(
            kFloatsFile,
            {reinterpret_cast<const char*>(simplifier.floats.data()), simplifier.floats.size() * sizeof(float)});
        folder.serve(path, header ? glbWith(*header, document.dump(), binaryChunk) : document.dump());
        return std::move(simplifier.copies);
    } catch (const Json::exception& error) {
        return fail("is damaged: {}", error.what());
    }
}

} // namespace garrison
