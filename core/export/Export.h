#pragma once

#include "core/layout/Layout.h"

namespace garrison {

struct World;
struct ExportReader;
struct ExportSource;

struct ExportFile {
    std::string name; ///< From the export's folder.
    std::string bytes;
    bool isCode = false; ///< The same for every layout.
};

struct ExportFormat {
    std::string_view name; ///< As in `--to`.
    std::string_view title;
    std::string_view summary;
    std::vector<ExportFile> (*make)(const ExportSource&);
    const ExportReader* reader = nullptr; ///< Null if edits cannot be pulled from it.
    bool hasCode = false;
    bool needsWorld = false;
};

std::span<const ExportFormat> exportFormats();
/// Null if there is none.
const ExportFormat* exportFormatNamed(std::string_view name);

struct ExportRequest {
    const ExportFormat* format = nullptr;
    std::string folder;
    /// The layout's own file. Its name tells this layout's objects from another's in an engine.
    std::string layoutPath;
    /// Leaves out the classes and importer, of which an engine project can hold only one copy.
    bool isDataOnly = false;
    /// The base of a pull that the layout has had, while the one in the folder is still that from before it.
    std::optional<Named<std::string>> pulledBase;
};

/// What an export calls the layout.
std::string exportNameOf(const std::string& layoutPath);
/// Absolute, with links followed.
std::string exportFolderOf(const std::string& folder);

/// The files in the folder with edits that were never pulled, which this export would replace.
std::vector<std::string> unpulledFiles(const ExportRequest& request);
/// Tells what an export has done with one of those.
std::string keptEditsWarning(const ExportRequest& request, const std::string& file);

/// What the designer should know before exporting this layout so. Empty if nothing.
std::string exportWarning(const Layout& layout, const ExportFormat& format);

/// Writes the export's files as writeTogether() does, and never over a file that the layout is made from. Keeps a
/// base to pull from, and each unpulled file as NAME.edited. Gives the names of the export's own files. `world` is for
/// a format that needs it.
Result<std::vector<std::string>> exportLayout(const Layout& layout, const ExportRequest& request,
                                              const World* world = nullptr);

} // namespace garrison
