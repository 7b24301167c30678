#include "editor/export/ExportTargets.h"

#include "core/files/Files.h"
#include "editor/document/Document.h"
#include "editor/workbench/Resources.h"

#include <QDir>

#include <QRegularExpression>
#include <nlohmann/json.hpp>

namespace garrison {

namespace {

/// Each variant has targets of its own, so that one's export never lands on another's.
std::string exportKeyOf(const std::string& variant)
{
    return variant.empty() ? "export" : "export " + variant;
}

/// Null unless it is there: the file may have been typed.
Json memberOf(const Json& object, std::string_view key)
{
    return object.contains(key) ? object[key] : Json();
}

ExportTarget defaultTarget(const ExportFormat& format, const std::string& variant)
{
    const QString suffix = QString::fromStdString(variant).replace(QRegularExpression(R"([\\/:*?"<>|\s.])"), "_");
    return {&format, false,
            fmt::format("export/{}{}{}", format.name, variant.empty() ? "" : "-", suffix.toStdString())};
}

} // namespace

ExportTargets ExportTargets::of(const Document& document)
{
    return of(document, document.variant());
}

ExportTargets ExportTargets::of(const Document& document, const std::string& variant)
{
    const Json stored = document.editorData(exportKeyOf(variant));
    ExportTargets targets{.isOnSave = memberOf(stored, "on_save") == true};
    for (const ExportFormat& format : exportFormats()) {
        const Json fields = memberOf(memberOf(stored, "targets"), format.name);
        ExportTarget& target = targets.all.emplace_back(defaultTarget(format, variant));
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
        if (target != defaultTarget(*target.format, document.variant())) {
            stored["targets"][target.format->name] = {
                {"on", target.isOn}, {"folder", target.folder}, {"data_only", target.isDataOnly}};
        }
    }
    document.setEditorData("Change export targets", exportKeyOf(document.variant()), stored);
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

void moveExportTargets(Layout& layout, const std::string& from, const std::string& to)
{
    Json all = layout.editor.toJson();
    const Json stored = memberOf(all, exportKeyOf(from));
    all.erase(exportKeyOf(from));
    if (!to.empty() && !stored.is_null())
        all[exportKeyOf(to)] = stored;
    layout.editor = JsonObject::from(all);
}

std::string exportBaseOf(const std::string& layoutPath)
{
    const bool hasOwnFolder = !layoutPath.empty() && !isResource(QString::fromStdString(layoutPath));
    return hasOwnFolder ? folderOf(layoutPath) : QDir::homePath().toStdString();
}

} // namespace garrison
