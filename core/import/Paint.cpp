#include "core/import/Paint.h"

#include "core/files/Files.h"
#include "core/import/MeshFile.h"
#include "core/import/NodeRoles.h"
#include "core/import/assimp/MeshFolder.h"

#include <algorithm>
#include <filesystem>
#include <map>

namespace garrison {

namespace {

/// Finds the pictures that a mesh names. A name is often a path on the artist's machine, in any letter case.
class TextureFinder {
public:
    explicit TextureFinder(const std::string& meshPath)
        : m_folder(fromPath(toPath(meshPath).parent_path()))
        , m_ownFolder(fromPath(toPath(meshPath).stem()) + ".fbm")
    {
    }

    FoundTexture find(TextureSource source)
    {
        std::string written = source.name.substr(source.name.starts_with("file://") ? 7 : 0);
        std::ranges::replace(written, '\\', '/');
        if (!source.bytes.empty() || written.starts_with('*'))
            return {"a picture inside the mesh file", std::move(source.bytes), {}};
        for (const std::string& path : {written, percentDecoded(written)}) {
            if (const std::string found = search(path); !found.empty())
                return {fileNameOf(found), {}, found};
        }
        const std::string name = fileNameOf(percentDecoded(written));
        return {name, {}, absolutePath(name, m_folder)};
    }

private:
    std::string search(const std::string& written)
    {
        // Opening a level must not wait on, or sign in to, a server that its artist used.
        if (!written.starts_with("//") && fileExists(absolutePath(written, m_folder)))
            return absolutePath(written, m_folder);
        const std::string name = fileNameOf(written);
        const std::string lastFolder = fileNameOf(fromPath(toPath(written).parent_path()));
        const std::string above = absolutePath("..", m_folder);
        for (const std::string& folder :
             {m_folder, entryIn(m_folder, lastFolder), entryIn(m_folder, "textures"), entryIn(m_folder, m_ownFolder),
              entryIn(above, "textures"), entryIn(entryIn(above, "materials"), "textures")}) {
            if (std::string found = entryIn(folder, name); !found.empty())
                return found;
        }
        return {};
    }

    /// Empty if there is none.
    std::string entryIn(const std::string& folder, const std::string& name)
    {
        const auto [listing, isNew] = m_listings.try_emplace(folder);
        std::error_code error;
        if (isNew && !folder.empty()) {
            for (std::filesystem::directory_iterator entry(toPath(folder), error), end; !error && entry != end;
                 entry.increment(error))
                listing->second.push_back(fromPath(entry->path().filename()));
            std::ranges::sort(listing->second);
        }
        const auto found = std::ranges::find_if(listing->second,
                                                [&](const std::string& own) { return equalsIgnoringCase(own, name); });
        return found == listing->second.end() ? std::string() : absolutePath(*found, folder);
    }

    std::string m_folder;
    std::string m_ownFolder;
    std::map<std::string, std::vector<std::string>> m_listings;
};

/// `list` is empty or covers the first `before` vertices, and `more` is empty or covers the rest.
template <typename T>
void appendByVertex(Array<T>& list, const Array<T>& more, int before, int after)
{
    if (list.empty() && more.empty())
        return;
    list.setCount(before);
    list.insert(list.end(), more.begin(), more.end());
    list.setCount(after);
}

void appendPaint(Paint& paint, MeshFile file, const MeshSource& source)
{
    const int before = paint.vertexCount;
    paint.vertexCount += file.mesh.vertices.count();
    appendByVertex(paint.mesh.texturePoints, file.paint.texturePoints, before, paint.vertexCount);
    appendByVertex(paint.mesh.colours, file.paint.colours, before, paint.vertexCount);

    const std::string path = absolutePath(source.mesh);
    const NodeRoles roles = levelRolesOf(file, source);
    TextureFinder finder(path);
    std::map<int, int> taken;
    for (int index = 0; index < file.mesh.parts.count(); ++index) {
        const NodeRole role = roles.at(file.mesh.parts[index].name).role;
        if (role == NodeRole::Ignored)
            continue;
        MeshPaint::Part& part = paint.mesh.parts.emplace_back();
        if (role == NodeRole::CollisionOnly)
            continue;
        part = file.paint.parts[index];
        if (part.texture == kNone)
            continue;
        const auto [entry, isNew] = taken.try_emplace(part.texture, paint.textures.count());
        if (isNew)
            paint.textures.push_back(finder.find(std::move(file.textures[part.texture])));
        part.texture = entry->second;
    }
    std::ranges::copy(sideFilePathsOf(file, path), std::back_inserter(paint.sideFiles));
}

} // namespace

Result<Paint> loadPaint(const LevelSource& source, const Progress& progress)
{
    Paint paint;
    for (const MeshSource& each : source.files()) {
        auto file = loadMeshFile(each.mesh, progress);
        if (!file)
            return fail(file.error());
        appendPaint(paint, std::move(*file), each);
    }
    return paint;
}

} // namespace garrison
