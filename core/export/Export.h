#pragma once

#include "core/layout/Layout.h"

namespace garrison {

struct World;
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
};

/// What the designer should know before exporting this layout so. Empty if nothing.
std::string exportWarning(const Layout& layout, const ExportFormat& format);

/// Writes the export's files as writeTogether() does, and never over a file that the layout is made from. Gives the
/// files' names. `world` is for a format that needs it.
Result<std::vector<std::string>> exportLayout(const Layout& layout, const ExportRequest& request,
                                              const World* world = nullptr);

} // namespace garrison
