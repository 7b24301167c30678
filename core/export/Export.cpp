#include "core/export/Export.h"

#include "core/export/ExportSource.h"
#include "core/export/WriteTogether.h"
#include "core/export/pull/BaseLayout.h"
#include "core/files/Files.h"

#include <algorithm>

namespace garrison {

namespace {

constexpr ExportFormat kFormats[] = {
    {"unreal", "Unreal Engine", "DataTables, row structs, actors and an editor script", exportUnreal, &kUnrealReader,
     true},
    {"unity", "Unity", "JSON, components and an editor importer", exportUnity, &kUnityReader, true},
    {"godot4", "Godot 4", "A scene with a node for each entity", exportGodot4, &kGodotReader},
    {"godot3", "Godot 3", "A scene with a node for each entity", exportGodot3, &kGodotReader},
    {"runtime", "AI library", "Layout, navmeshes and collision in one file, for libgarrison", exportRuntime, nullptr,
     false, true},
    {"gltf", "glTF", "A node for each entity, with its fields as extras", exportGltf, &kGltfReader},
    {"json", "JSON", "One layout file with every field written out", exportJson},
    {"csv", "CSV", "A spreadsheet for each kind", exportCsv, &kCsvReader},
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

/// Whether an export in one format replaces the data of the other.
bool sharesFiles(const ExportFormat& a, const ExportFormat& b)
{
    const auto writesLayoutJson = [](const ExportFormat& f) { return f.make == exportJson || f.make == exportUnity; };
    return (a.reader && a.reader == b.reader) || (writesLayoutJson(a) && writesLayoutJson(b));
}

/// What a damaged base cannot vouch for is taken as edited.
std::vector<std::string> filesUnlikeTheirCopies(const std::string& folder, const ExportFormat& format)
{
    std::vector<std::string> names;
    std::error_code absent;
    for (const auto& copy : std::filesystem::directory_iterator(toPath(folder) / baseFolderOf(format), absent)) {
        const std::string name = fromPath(copy.path().filename());
        const Result<std::string> bytes = readFile(absolutePath(name, folder));
        if (name != kBaseLayoutFile && bytes && readFile(fromPath(copy.path())) != *bytes)
            names.push_back(name);
    }
    return names;
}

/// An earlier NAME.edited moves to NAME.2.edited, or the next number that is free.
Result<> keepEdited(const std::string& folder, const std::string& name, std::vector<ExportFile>& files)
{
    return readFile(absolutePath(name, folder)).map([&](std::string bytes) {
        if (auto earlier = readFile(absolutePath(name + ".edited", folder)); earlier && *earlier != bytes) {
            int number = 2;
            while (fileExists(absolutePath(fmt::format("{}.{}.edited", name, number), folder)))
                ++number;
            files.push_back({fmt::format("{}.{}.edited", name, number), std::move(*earlier)});
        }
        files.push_back({name + ".edited", std::move(bytes)});
    });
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

std::string exportNameOf(const std::string& layoutPath)
{
    const std::string name = fromPath(toPath(layoutPath).stem());
    return name.empty() ? "layout" : name;
}

std::string exportFolderOf(const std::string& folder)
{
    return folderOf(absolutePath("layout", folder));
}

std::vector<std::string> unpulledFiles(const ExportRequest& request)
{
    const std::string folder = exportFolderOf(request.folder);
    std::vector<std::string> names;
    for (const ExportFormat& format : kFormats) {
        if (!sharesFiles(format, *request.format) || !hasBase(folder, format))
            continue;
        const bool isPulled = &format == request.format && request.pulledBase;
        const Result<ExportBase> base = isPulled ? *request.pulledBase : readBase(folder, format);
        for (std::string& name : base ? editedFiles(folder, format, *base) : filesUnlikeTheirCopies(folder, format))
            names.push_back(std::move(name));
    }
    return names;
}

std::string keptEditsWarning(const ExportRequest& request, const std::string& file)
{
    return fmt::format("{0} in {1} was edited and never pulled. The edited file is kept as {0}.edited", file,
                       request.folder);
}

Result<std::vector<std::string>> exportLayout(const Layout& layout, const ExportRequest& request, const World* world)
{
    if (request.folder.empty())
        return fail("the export needs a folder");
    if (request.format->needsWorld && !world)
        return fail("the {} export needs the level and its navmeshes", request.format->name);
    const std::string folder = exportFolderOf(request.folder);
    const ExportSource source(layout, exportNameOf(request.layoutPath), folder, world);
    std::vector<ExportFile> own = request.format->make(source);
    std::erase_if(own, [&](const ExportFile& file) { return file.isCode && request.isDataOnly; });

    // In this order, so that an export that is killed midway has lost no edit.
    std::vector<ExportFile> files;
    for (const std::string& name : unpulledFiles(request)) {
        if (const Result<> kept = keepEdited(folder, name, files); !kept)
            return fail(kept.error());
    }
    std::vector<std::string> names;
    for (const ExportFile& file : own) {
        names.push_back(file.name);
        files.push_back(file);
    }
    for (auto& [name, bytes] : request.format->reader ? makeBase(layout, source, own) : ExportBase())
        files.push_back({fmt::format("{}/{}", baseFolderOf(*request.format), name), std::move(bytes)});

    return checkSparesSources(layout, request, files).and_then([&] { return writeTogether(folder, files); }).map([&] {
        for (const ExportFormat& other : kFormats) {
            if (std::error_code absent; &other != request.format && sharesFiles(other, *request.format))
                std::filesystem::remove(toPath(folder) / baseFolderOf(other) / kBaseLayoutFile, absent);
        }
        return names;
    });
}

} // namespace garrison
