#include "core/export/Export.h"

#include "core/export/ExportSource.h"
#include "core/export/WriteTogether.h"
#include "core/files/Files.h"

#include <algorithm>

namespace garrison {

namespace {

constexpr ExportFormat kFormats[] = {
    {"unreal", "Unreal Engine", "DataTables, row structs, actors and an editor script", exportUnreal, true},
    {"unity", "Unity", "JSON, components and an editor importer", exportUnity, true},
    {"godot4", "Godot 4", "A scene with a node for each entity", exportGodot4},
    {"godot3", "Godot 3", "A scene with a node for each entity", exportGodot3},
    {"runtime", "AI library", "Layout, navmeshes and collision in one file, for garrison::ai", exportRuntime, false,
     true},
    {"gltf", "glTF", "A node for each entity, with its fields as extras", exportGltf},
    {"json", "JSON", "One layout file with every field written out", exportJson},
    {"csv", "CSV", "A spreadsheet for each kind", exportCsv},
};

Result<> checkSparesSources(const Layout& layout, const ExportRequest& request, std::span<const ExportFile> files)
{
    std::vector<std::string> sources{request.layoutPath};
    for (const IncludedFile& file : layout.includes)
        sources.push_back(file.path);
    for (const MeshSource& file : layout.level.files())
        sources.push_back(file.mesh);
    for (const ExportFile& file : files) {
        const std::string path = absolutePath(file.name, request.folder);
        for (const std::string& source : sources) {
            if (std::error_code absent; std::filesystem::equivalent(toPath(path), toPath(source), absent))
                return fail("{}: the layout is made from this file, and the export would replace it. Export to another "
                            "folder.",
                            path);
        }
    }
    return {};
}

} // namespace

std::span<const ExportFormat> exportFormats()
{
    return kFormats;
}

const ExportFormat* exportFormatNamed(std::string_view name)
{
    const auto* found = std::ranges::find(kFormats, name, &ExportFormat::name);
    return found == std::end(kFormats) ? nullptr : found;
}

std::string exportWarning(const Layout& layout, const ExportFormat& format)
{
    for (const MeshSource& file : layout.level.files()) {
        if (format.make == exportUnreal && extensionOf(file.mesh) == ".obj") {
            return fmt::format("{} is an OBJ, which declares no axes, and Unreal reads it otherwise than an FBX. The "
                               "layout may not line up with the level there. Check it in Unreal, or use an FBX of the "
                               "level in both.",
                               fileNameOf(file.mesh));
        }
    }
    return {};
}

Result<std::vector<std::string>> exportLayout(const Layout& layout, const ExportRequest& request, const World* world)
{
    if (request.folder.empty())
        return fail("the export needs a folder");
    if (request.format->needsWorld && !world)
        return fail("the {} export needs the level and its navmeshes", request.format->name);
    const std::string folder = folderOf(absolutePath("layout", request.folder));
    const std::string name = fromPath(toPath(request.layoutPath).stem());
    std::vector<ExportFile> files = request.format->make({layout, name.empty() ? "layout" : name, folder, world});
    std::erase_if(files, [&](const ExportFile& file) { return file.isCode && request.isDataOnly; });

    std::vector<std::string> names;
    names.reserve(files.size());
    for (const ExportFile& file : files)
        names.push_back(file.name);
    return checkSparesSources(layout, request, files).and_then([&] { return writeTogether(folder, files); }).map([&] {
        return names;
    });
}

} // namespace garrison
