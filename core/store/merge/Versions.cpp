#include "core/store/merge/Versions.h"

#include "core/files/Files.h"
#include "core/files/LayoutPaths.h"
#include "core/layout/References.h"
#include "core/layout/json/LayoutJson.h"
#include "core/store/sqlite/Journal.h"

#include <nlohmann/json.hpp>

namespace garrison {

namespace {

constexpr int kStandInDepth = 64;

/// A folder so deep, and so oddly named, that any relative path from it is written back unchanged.
std::string standInFolder(int depth = kStandInDepth)
{
    std::string folder;
    for (int i = 0; i < depth; ++i)
        folder += "/?";
    return folder;
}

/// The same file, read as though it lay in another folder.
Layout moved(Layout layout, std::string_view from, std::string_view to)
{
    forEachRecord(layout, [&](const PropertyTable& table, Record& record) {
        relatePaths(table, record, from);
        resolvePaths(table, record, to);
    });
    for (IncludedFile& file : layout.includes)
        file.path = absolutePath(relativePath(file.path, from), to);
    return layout;
}

/// Empty if it names none. Reads none of the entities.
std::string meshOf(const Json& document, std::string_view path)
{
    if (!document.contains("level"))
        return {};
    const Json alone{{"format", kLayoutFormat}, {"level", document["level"]}};
    return layoutFromJson(alone, folderOf(path)).value_or(Layout()).level.mesh;
}

/// Whether it was really saved in another folder than the reference's, and so leads from there to the same mesh.
bool isAtHomeElsewhere(const Json& document, std::string_view path, std::string_view reference)
{
    if (folderOf(path) == folderOf(reference))
        return false;
    const std::string mesh = meshOf(document, path);
    if (!fileExists(mesh))
        return false;
    const auto other = readFile(reference).and_then(decodeDocument);
    return other && meshOf(*other, reference) == mesh;
}

} // namespace

Result<Layout> loadVersion(std::string_view path, std::string_view reference, bool mayBeAbsent)
{
    const auto bytes = readFile(path);
    if (mayBeAbsent && (path == "/dev/null" || (bytes && bytes->empty())))
        return Layout();
    if (!bytes)
        return fail(bytes.error());
    if (const Result<> settled = checkNotBeingChanged(path); !settled)
        return fail(settled.error());
    const auto document = decodeDocument(*bytes);
    if (!document)
        return failIn(path, document.error());
    const bool isMoved = isAtHomeElsewhere(*document, path, reference);
    auto layout = layoutFromJson(*document, isMoved ? folderOf(path) : standInFolder());
    if (!layout)
        return failIn(path, layout.error());
    if (isMoved)
        return moved(std::move(*layout), folderOf(reference), standInFolder());
    return layout;
}

Result<> saveVersion(const Layout& layout, std::string_view path, std::string_view reference)
{
    if (Result<> settled = checkNotBeingChanged(path); !settled)
        return settled;
    const std::optional<LayoutFormat> named = layoutFormatOf(path);
    const LayoutFormat format = named ? *named : layoutFormatOfBytes(readFile(reference).value_or(""));
    const auto bytes = folderOf(path) == folderOf(reference)
        ? encodeLayout(layout, format, standInFolder())
        : encodeLayout(moved(layout, standInFolder(), folderOf(reference)), format, folderOf(path));
    if (!bytes)
        return failIn(path, bytes.error());
    return writeFile(path, *bytes);
}

std::string withWrittenPaths(std::string text)
{
    std::string steps;
    for (int depth = kStandInDepth; depth > kStandInDepth / 2; --depth, steps += "../") {
        const std::string folder = standInFolder(depth) + '/';
        for (std::size_t at = text.find(folder); at != std::string::npos; at = text.find(folder, at))
            text.replace(at, folder.size(), steps);
    }
    return text;
}

} // namespace garrison
