#include "editor/export/ExportTargets.h"

#include "core/files/Files.h"
#include "editor/document/Document.h"
#include "editor/workbench/Resources.h"

#include <QDir>

#include <nlohmann/json.hpp>

namespace garrison {

namespace {

constexpr const char* kExportKey = "export";

/// Null unless it is there: the file may have been typed.
Json memberOf(const Json& object, std::string_view key)
{
    return object.contains(key) ? object[key] : Json();
}

ExportTarget defaultTarget(const ExportFormat& format)
{
    return {&format, false, fmt::format("export/{}", format.name)};
}

} // namespace

ExportTargets ExportTargets::of(const Document& document)
{
    const Json stored = document.editorData(kExportKey);
    ExportTargets targets{.isOnSave = memberOf(stored, "on_save") == true};
    for (const ExportFormat& format : exportFormats()) {
        const Json fields = memberOf(memberOf(stored, "targets"), format.name);
        ExportTarget& target = targets.all.emplace_back(defaultTarget(format));
        target.isOn = memberOf(fields, "on") == true;
        target.isDataOnly = memberOf(fields, "data_only") == true;
        if (const Json folder = memberOf(fields, "folder"); folder.is_string())
            target.folder = folder.get<std::string>();
    }
    return targets;
}

void ExportTargets::storeIn(Document& document) const
{
    if (*this == of(document))
        return;
    Json stored{{"on_save", isOnSave}, {"targets", Json::object()}};
    for (const ExportTarget& target : all) {
        if (target != defaultTarget(*target.format)) {
            stored["targets"][target.format->name] = {
                {"on", target.isOn}, {"folder", target.folder}, {"data_only", target.isDataOnly}};
        }
    }
    document.setEditorData("Change export targets", kExportKey, stored);
}

Result<std::vector<ExportRequest>> ExportTargets::requests(const std::string& layoutPath) const
{
    std::vector<ExportRequest> result;
    for (const ExportTarget& target : all) {
        if (!target.isOn)
            continue;
        if (target.folder.empty())
            return fail("{} needs a folder.", target.format->title);
        const std::string folder = absolutePath(target.folder + "/", exportBaseOf(layoutPath));
        if (const auto other = std::ranges::find(result, folder, &ExportRequest::folder); other != result.end())
            return fail("{} and {} need a folder each.", other->format->title, target.format->title);
        result.push_back({target.format, folder, layoutPath, target.isDataOnly});
    }
    return result;
}

std::string exportBaseOf(const std::string& layoutPath)
{
    const bool hasOwnFolder = !layoutPath.empty() && !isResource(QString::fromStdString(layoutPath));
    return hasOwnFolder ? folderOf(layoutPath) : QDir::homePath().toStdString();
}

} // namespace garrison
