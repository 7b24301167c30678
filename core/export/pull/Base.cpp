#include "core/export/pull/Base.h"

#include "core/export/WriteTogether.h"
#include "core/export/pull/BaseLayout.h"
#include "core/export/pull/Matching.h"
#include "core/files/Files.h"
#include "core/files/LayoutPaths.h"
#include "core/layout/json/JsonText.h"
#include "core/layout/json/LayoutJson.h"

#include <algorithm>

namespace garrison {

namespace {

constexpr std::string_view kBaseFormat = "garrison-export-base";
constexpr int kBaseVersion = 1;

std::string pathInBase(const std::string& folder, const ExportFormat& format, std::string_view name)
{
    return absolutePath(fmt::format("{}/{}", baseFolderOf(format), name), folder);
}

std::vector<std::string> textsIn(const Json& json, const char* key)
{
    std::vector<std::string> texts;
    for (const Json& item : json.value(key, Json())) {
        if (item.is_string())
            texts.push_back(item.get<std::string>());
    }
    return texts;
}

} // namespace

Result<BaseLayout> BaseLayout::parse(std::string_view bytes)
{
    const Result<Json> json = parseJson(bytes);
    if (!json)
        return fail(json.error());
    if (!json->is_object() || json->value("format", Json()) != kBaseFormat
        || json->value("version", Json()) != kBaseVersion || !json->value("name", Json()).is_string())
        return fail("is not the base of an export, or is from a newer Garrison");
    return layoutFromJson(json->value("layout", Json())).map([&](Layout layout) {
        const std::vector<std::string> deleted = textsIn(*json, "deleted");
        BaseLayout base{(*json)["name"].get<std::string>(),
                        textsIn(*json, "files"),
                        {std::move(layout), textsIn(*json, "ids"), {deleted.begin(), deleted.end()}}};
        // An export's data is never in another folder.
        std::erase_if(base.files, [](const std::string& file) { return file.find_first_of("/\\") != file.npos; });
        return base;
    });
}

std::string BaseLayout::bytes() const
{
    Json json{{"format", kBaseFormat}, {"version", kBaseVersion}, {"name", name}, {"files", files}};
    json["ids"] = exported.ids;
    json["deleted"] = exported.deleted;
    json["layout"] = layoutToJson(exported.layout);
    return formatJson(json);
}

ExportBase makeBase(const Layout& authored, const ExportSource& source, std::span<const ExportFile> files)
{
    BaseLayout kept{source.name, {}, {source.layout}};
    Layout& layout = kept.exported.layout;
    layout.definitions.scenarios = authored.definitions.scenarios;
    layout.entities = authored.entities;
    for (Entity& entity : layout.entities)
        relatePaths(entity.table(), entity, source.folder);
    ExportBase base;
    for (const ExportFile& file : files) {
        if (!file.isCode) {
            base[file.name] = file.bytes;
            kept.files.push_back(file.name);
        }
    }
    base[kBaseLayoutFile] = kept.bytes();
    return base;
}

std::string baseFolderOf(const ExportFormat& format)
{
    return fmt::format(".garrison/{}", format.name);
}

bool hasBase(const std::string& folder, const ExportFormat& format)
{
    return format.reader && fileExists(pathInBase(folder, format, kBaseLayoutFile));
}

Result<ExportBase> readBase(const std::string& folder, const ExportFormat& format)
{
    if (!hasBase(folder, format)) {
        std::string advice = "Export there first: an export by Garrison 0.1 keeps none.";
        for (const ExportFormat& other : exportFormats()) {
            if (hasBase(folder, other))
                advice = fmt::format("It has one for {}.", other.name);
        }
        return fail("{}: has no base in {} to tell the edits by. {}", folder, baseFolderOf(format), advice);
    }
    const std::string path = pathInBase(folder, format, kBaseLayoutFile);
    Result<std::string> bytes = readFile(path);
    if (!bytes)
        return fail(bytes.error());
    const Result<BaseLayout> kept = BaseLayout::parse(*bytes);
    if (!kept)
        return failIn(path, kept.error());
    ExportBase base{{kBaseLayoutFile, std::move(*bytes)}};
    for (const std::string& name : kept->files) {
        Result<std::string> file = readFile(pathInBase(folder, format, name));
        if (!file)
            return fail(file.error());
        base[name] = std::move(*file);
    }
    return base;
}

Result<> writeBase(const std::string& folder, const ExportFormat& format, const ExportBase& base)
{
    std::vector<ExportFile> files;
    files.reserve(base.size());
    for (const auto& [name, bytes] : base)
        files.push_back({fmt::format("{}/{}", baseFolderOf(format), name), bytes});
    return writeTogether(folder, files);
}

std::vector<std::string> editedFiles(const std::string& folder, const ExportFormat& format, const ExportBase& base)
{
    std::vector<std::string> edited;
    for (const auto& [name, kept] : base) {
        const Result<std::string> bytes = name == kBaseLayoutFile ? kept : readFile(absolutePath(name, folder));
        if (!bytes || *bytes == kept)
            continue;
        const Result<Reading> was = format.reader->read(name, kept);
        const Result<Reading> now = format.reader->read(name, *bytes);
        if (!was || !now || holdsEdits(*was, *now, format.reader->habits))
            edited.push_back(name);
    }
    return edited;
}

} // namespace garrison
