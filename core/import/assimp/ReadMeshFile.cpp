#include "core/files/Files.h"
#include "core/import/MeshFile.h"
#include "core/import/assimp/FlattenScene.h"
#include "core/import/assimp/LodGroups.h"
#include "core/import/assimp/MeshFolder.h"
#include "core/layout/json/JsonText.h"

#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <cstring>

namespace garrison {

namespace {

/// Assimp's own validation would also refuse a level for one stray point or empty object.
bool hasSoundFaces(const aiScene& scene)
{
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
        const auto isMissing = [&](unsigned index) { return !mesh->mVertices || index >= mesh->mNumVertices; };
        for (const aiFace& face : std::span(mesh->mFaces, mesh->mFaces ? mesh->mNumFaces : 0)) {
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

    const std::string extension = extensionOf(path);
    if (extension == ".fbx" && bytes->find("LodGroup") != std::string::npos)
        folder->serve(absolute, markLodGroups(*bytes));
    const auto copies = extension.starts_with(".gl") ? makePlainGltf(*folder, absolute) : NodeCopies();
    if (!copies)
        return failIn(path, copies.error());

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

    auto file = flattenScene(*scene, path, *copies);
    if (!file)
        return failIn(path, file.error());
    file->hash = contentHashOf(*bytes);
    file->sideFiles = folder->sideFiles();
    return file;
}

} // namespace garrison
