#include "core/import/MeshFile.h"
#include "core/import/assimp/Conventions.h"
#include "core/import/assimp/MeshFolder.h"
#include "core/layout/files/Files.h"
#include "core/layout/files/JsonText.h"

#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cstring>

namespace garrison {

namespace {

std::span<const aiFace> facesOf(const aiMesh& mesh)
{
    return {mesh.mFaces, mesh.mFaces ? mesh.mNumFaces : 0};
}

/// Gathers the triangles of every node of a scene.
class SceneFlattener {
public:
    explicit SceneFlattener(const aiScene& scene)
        : m_scene(scene)
    {
    }

    Result<MeshFile> run(const std::string& path)
    {
        const Conventions conventions = conventionsOf(m_scene, extensionOf(path));
        m_file.unit = conventions.unit;
        m_file.up = conventions.up;
        const aiNode& root = *m_scene.mRootNode;
        const glm::dmat4 transform = conventions.rootConverts ? glm::dmat4(1) : transformOf(root);
        if (const Result<> added = addNode(root, transform, validUtf8(fileNameOf(path))); !added)
            return fail(added.error());
        if (m_file.mesh.triangles.empty())
            return fail("has no triangles");
        centre();
        return std::move(m_file);
    }

private:
    static glm::dmat4 transformOf(const aiNode& node)
    {
        return glm::transpose(glm::dmat4(glm::make_mat4(&node.mTransformation.a1)));
    }

    Result<> addNode(const aiNode& node, const glm::dmat4& transform, const std::string& parentName)
    {
        const std::string ownName = validUtf8(node.mName.C_Str());
        // Assimp makes up nodes for FBX pivots, and names such as <STL_BINARY>.
        const bool isNamed = !ownName.empty() && ownName[0] != '<' && ownName.find("$AssimpFbx$") == std::string::npos;
        const std::string& name = isNamed ? ownName : parentName;
        if (isNamed)
            m_sockets.emplace_back(name, transform[3]);
        for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
            if (index >= m_scene.mNumMeshes)
                return fail("is damaged: node \"{}\" refers to a mesh that is not there", name);
            if (Result<> added = addMesh(*m_scene.mMeshes[index], transform, name); !added)
                return added;
        }
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
            if (Result<> added = addNode(*child, transform * transformOf(*child), name); !added)
                return added;
        }
        return {};
    }

    Result<> addMesh(const aiMesh& source, const glm::dmat4& transform, const std::string& name)
    {
        Mesh& mesh = m_file.mesh;
        if (mesh.triangles.size() + source.mNumFaces > kMostTriangles)
            return fail("has more than the limit of {} triangles", kMostTriangles);
        MeshPart part{.name = name, .firstTriangle = mesh.triangles.count()};
        // A mirror turns the faces inside out, unless their corners are taken the other way round.
        const bool isMirrored = glm::determinant(transform) < 0;
        std::vector<int> kept(source.mNumVertices, kNone);
        for (const aiFace& face : facesOf(source)) {
            if (face.mNumIndices != 3)
                continue;
            std::array<Position, 3> corners;
            for (std::size_t i = 0; i < 3; ++i) {
                const aiVector3D& vertex = source.mVertices[face.mIndices[i]];
                corners[i] = transform * glm::dvec4(vertex.x, vertex.y, vertex.z, 1);
                if (!(glm::length(corners[i]) < 1e30))
                    return fail("node \"{}\" has a vertex that is infinite or not a number", name);
            }
            if (glm::cross(corners[1] - corners[0], corners[2] - corners[0]) == Position(0))
                continue;
            const auto keep = [&](std::size_t i) {
                int& index = kept[face.mIndices[i]];
                return index = index == kNone ? m_vertices.add(corners[i]) : index;
            };
            mesh.triangles.push_back({keep(0), keep(isMirrored ? 2 : 1), keep(isMirrored ? 1 : 2)});
        }
        part.triangleCount = mesh.triangles.count() - part.firstTriangle;
        if (part.triangleCount > 0)
            addPart(std::move(part), source.mMaterialIndex);
        return {};
    }

    void addPart(MeshPart part, unsigned materialIndex)
    {
        aiString name;
        if (materialIndex < m_scene.mNumMaterials) {
            const aiMaterial& material = *m_scene.mMaterials[materialIndex];
            material.Get(AI_MATKEY_NAME, name);
            if (aiColor3D colour; material.Get(AI_MATKEY_COLOR_DIFFUSE, colour) == AI_SUCCESS)
                part.colour = {colour.r, colour.g, colour.b};
        }
        m_file.mesh.parts.push_back(std::move(part));
        m_file.materials.push_back(validUtf8(name.C_Str()));
    }

    /// Only now do the doubles become floats, measured from their middle.
    void centre()
    {
        Position low = m_vertices[0];
        Position high = low;
        for (const Position& vertex : m_vertices) {
            low = glm::min(low, vertex);
            high = glm::max(high, vertex);
        }
        m_file.offset = glm::round((low + high) / 2.0);
        m_file.mesh.vertices.reserve(m_vertices.size());
        for (const Position& vertex : m_vertices)
            m_file.mesh.vertices.emplace_back(vertex - m_file.offset);
        for (const auto& [name, position] : m_sockets)
            m_file.sockets.push_back({name, Vec3(position - m_file.offset)});
    }

    const aiScene& m_scene;
    MeshFile m_file;
    Array<Position> m_vertices;
    std::vector<std::pair<std::string, Position>> m_sockets;
};

/// Assimp's own validation would also refuse a level for one stray point or empty object.
bool hasSoundFaces(const aiScene& scene)
{
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
        const auto isMissing = [&](unsigned index) { return !mesh->mVertices || index >= mesh->mNumVertices; };
        for (const aiFace& face : facesOf(*mesh)) {
            if (std::ranges::any_of(std::span(face.mIndices, face.mNumIndices), isMissing))
                return false;
        }
    }
    return true;
}

/// Why Assimp gave up, in better words than its own where the cause is a common one.
std::string whyUnreadable(std::string_view bytes, const MeshFolder& folder, const std::string& complaint)
{
    if (std::string error = folder.sideFileError(); !error.empty())
        return error;
    if (bytes.size() >= 12 && bytes.starts_with("glTF")) {
        std::uint32_t length = 0;
        std::memcpy(&length, &bytes[8], sizeof length);
        if (length > bytes.size())
            return fmt::format("is cut short: it has {} of its {} bytes", bytes.size(), length);
    }
    if (complaint.find("referenced file") == std::string::npos) {
        for (const char* method : {"KHR_draco_mesh_compression", "EXT_meshopt_compression"}) {
            if (bytes.find(method) != std::string_view::npos)
                return fmt::format("is compressed with {}, which cannot be read. Export it uncompressed.", method);
        }
    }
    if (complaint.starts_with("No suitable reader"))
        return "is not in a format that can be read. Export it as FBX, glTF, OBJ, COLLADA, PLY or STL.";
    if (complaint.find("bad_alloc") != std::string::npos)
        return "needs more memory than the mesh reader may take. It may be damaged.";
    return fmt::format("cannot be read as a mesh: {}", validUtf8(complaint));
}

} // namespace

Result<MeshFile> readMeshFile(const std::string& path)
{
    Assimp::Importer importer;
    const std::string absolute = absolutePath(path);
    auto* folder = new MeshFolder(absolute);
    importer.SetIOHandler(folder); // takes it over
    const Result<std::string>& bytes = folder->bytesOf(absolute);
    if (!bytes)
        return fail(bytes.error());
    if (bytes->empty())
        return fail("{}: is empty", path);
    // Assimp would find no triangles in it, or call it malformed.
    if (bytes->starts_with("\xFF\xFE") || bytes->starts_with("\xFE\xFF"))
        return fail("{}: is UTF-16 text. Save it as UTF-8.", path);

    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    for (const char* unused : {AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, AI_CONFIG_IMPORT_FBX_READ_CAMERAS,
                               AI_CONFIG_IMPORT_FBX_READ_LIGHTS, AI_CONFIG_IMPORT_FBX_READ_TEXTURES})
        importer.SetPropertyBool(unused, false);
    const aiScene* scene = importer.ReadFile(absolute, 0);
    if (scene && !hasSoundFaces(*scene))
        return fail("{}: is damaged: a face refers to a vertex that is not there", path);
    scene = scene ? importer.ApplyPostProcessing(aiProcess_Triangulate) : nullptr;
    if (!scene || !scene->mRootNode)
        return fail("{}: {}", path, whyUnreadable(*bytes, *folder, importer.GetErrorString()));

    auto file = SceneFlattener(*scene).run(path);
    if (!file)
        return failIn(path, file.error());
    file->hash = contentHashOf(*bytes);
    file->sideFiles = folder->sideFiles();
    return file;
}

} // namespace garrison
