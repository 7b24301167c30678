#include "core/store/Store.h"

#include "core/files/DefinitionFiles.h"
#include "core/files/Files.h"
#include "core/files/LayoutPaths.h"
#include "core/layout/Mistakes.h"
#include "core/layout/json/JsonText.h"
#include "core/store/sqlite/Journal.h"
#include "core/store/sqlite/SqliteFile.h"

#include <nlohmann/json.hpp>

namespace garrison {

std::optional<LayoutFormat> layoutFormatOf(std::string_view path)
{
    const std::string extension = extensionOf(path);
    if (extension == ".garrison")
        return LayoutFormat::Sqlite;
    return extension == ".json" ? std::optional(LayoutFormat::Json) : std::nullopt;
}

LayoutFormat layoutFormatOfBytes(std::string_view bytes)
{
    return bytes.starts_with("SQLite format 3") ? LayoutFormat::Sqlite : LayoutFormat::Json;
}

Result<Json> decodeDocument(std::string_view bytes)
{
    return layoutFormatOfBytes(bytes) == LayoutFormat::Sqlite ? readSqlite(bytes) : parseJson(bytes);
}

Result<Layout> decodeLayout(std::string_view bytes, std::string_view folder)
{
    const auto json = decodeDocument(bytes);
    if (!json)
        return fail(json.error());
    return layoutFromJson(*json, folder);
}

Result<std::string> encodeLayout(const Layout& layout, LayoutFormat format, std::string_view folder)
{
    const Json json = layoutToJson(layout, folder);
    Result<std::string> bytes = format == LayoutFormat::Sqlite ? writeSqlite(json) : formatJson(json);
    // Edits, a merge or another format can take a layout past the reader's limits, and only the reader knows them all.
    if (const Result<Layout> read = bytes ? decodeLayout(*bytes, folder) : Layout(); !read)
        return failIn("not written, since it could not be opened again", read.error());
    return bytes;
}

Result<Layout> loadLayout(std::string_view path)
{
    const auto bytes = readFile(path);
    if (!bytes)
        return fail(bytes.error());
    if (const Result<> settled = checkNotBeingChanged(path); !settled)
        return fail(settled.error());
    auto layout = decodeLayout(*bytes, folderOf(path));
    if (!layout) {
        const bool isForeign = !bytes->empty() && layoutFormatOf(path) != LayoutFormat::Json
            && layoutFormatOfBytes(*bytes) != LayoutFormat::Sqlite && !bytes->starts_with('{');
        return isForeign ? fail("{}: is not a Garrison layout", path) : failEachIn(path, layout.error());
    }
    readIncludes(*layout);
    return layout;
}

Result<> saveLayout(const Layout& layout, std::string_view path)
{
    const auto format = layoutFormatOf(path);
    if (!format)
        return fail("{}: a layout's name must end in .garrison or .json", path);
    if (Result<> settled = checkNotBeingChanged(path); !settled)
        return settled;
    const auto bytes = encodeLayout(layout, *format, folderOf(path));
    if (!bytes)
        return failIn(path, bytes.error());
    return writeFile(path, *bytes);
}

} // namespace garrison
