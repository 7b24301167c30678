#include "core/files/MovedFiles.h"

#include "core/files/DefinitionFiles.h"
#include "core/files/Files.h"

#include <algorithm>

namespace garrison {

std::vector<std::string> missingFilesOf(const Layout& layout)
{
    std::vector<std::string> missing;
    const auto noteIfMissing = [&](const std::string& path) {
        if (!path.empty() && !fileExists(path) && std::ranges::count(missing, path) == 0)
            missing.push_back(path);
    };
    for (const MeshSource& source : layout.level.files())
        noteIfMissing(source.mesh);
    for (const IncludedFile& file : layout.includes)
        noteIfMissing(file.path);
    return missing;
}

std::string lookForFile(std::string_view missing, std::string_view folder)
{
    using Walker = std::filesystem::recursive_directory_iterator;
    constexpr int kMostEntries = 50'000; // The layout may lie at the top of a whole disk.
    const std::string wanted = fileNameOf(missing);
    std::vector<std::string> matches;
    std::error_code error;
    Walker entry(toPath(folder), std::filesystem::directory_options::skip_permission_denied, error);
    for (int seen = 0; !error && entry != Walker() && seen < kMostEntries; entry.increment(error), ++seen) {
        const std::string name = fromPath(entry->path().filename());
        if (name.starts_with('.'))
            entry.disable_recursion_pending();
        else if (equalsIgnoringCase(name, wanted) && fileExists(fromPath(entry->path())))
            matches.push_back(fromPath(entry->path()));
    }
    return matches.size() == 1 ? matches[0] : std::string();
}

void followMovedFile(Layout& layout, const std::string& missing, const std::string& found)
{
    const std::string oldFolder = fromPath(toPath(missing).parent_path());
    const std::string newFolder = fromPath(toPath(found).parent_path());
    const auto follow = [&](std::string& path) {
        const std::string moved = path == missing ? found : absolutePath(relativePath(path, oldFolder), newFolder);
        const bool hasMoved = !fileExists(path) && fileExists(moved);
        if (hasMoved)
            path = moved;
        return hasMoved;
    };
    follow(layout.level.mesh);
    for (MeshSource& source : layout.level.more)
        follow(source.mesh);
    bool includesMoved = false;
    for (IncludedFile& file : layout.includes)
        includesMoved = follow(file.path) || includesMoved;
    if (includesMoved)
        readIncludes(layout);
}

} // namespace garrison
