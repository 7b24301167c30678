#include "core/store/merge/Versions.h"

#include "core/files/Files.h"
#include "core/files/LayoutPaths.h"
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
Result<Layout> moved(const Layout& layout, std::string_view from, std::string_view to)
{
    return layoutFromJson(layoutToJson(layout, from), to);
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
    auto asWritten = decodeLayout(*bytes, standInFolder());
    if (!asWritten)
        return failIn(path, asWritten.error());
    if (folderOf(path) == folderOf(reference))
        return asWritten;

    // One that was really saved in another folder leads from there to the same mesh, and has its paths rewritten.
    const auto inPlace = decodeLayout(*bytes, folderOf(path));
    const auto other = loadLayout(reference);
    if (inPlace && other && inPlace->level.mesh == other->level.mesh && fileExists(other->level.mesh))
        return moved(*inPlace, folderOf(reference), standInFolder());
    return asWritten;
}

Result<> saveVersion(const Layout& layout, std::string_view path, std::string_view reference)
{
    if (Result<> settled = checkNotBeingChanged(path); !settled)
        return settled;
    const LayoutFormat format = layoutFormatOf(path).value_or(layoutFormatOfBytes(readFile(reference).value_or("")));
    const auto encodeForPath = [&](const Layout& real) { return encodeLayout(real, format, folderOf(path)); };
    const auto bytes = folderOf(path) == folderOf(reference)
        ? encodeLayout(layout, format, standInFolder())
        : moved(layout, standInFolder(), folderOf(reference)).and_then(encodeForPath);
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
