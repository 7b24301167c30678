#pragma once

// What an export keeps in DIR/.garrison/TARGET/ for a pull to start from.

#include "core/export/Export.h"

namespace garrison {

/// By name: the export's data files as they were last written or pulled, and base.json, the layout that they stand for.
using ExportBase = Named<std::string>;

inline constexpr const char* kBaseLayoutFile = "base.json";

/// From the export's folder.
std::string baseFolderOf(const ExportFormat& format);
bool hasBase(const std::string& folder, const ExportFormat& format);
Result<ExportBase> readBase(const std::string& folder, const ExportFormat& format);
Result<> writeBase(const std::string& folder, const ExportFormat& format, const ExportBase& base);

/// The files in `folder` that hold edits which were never pulled, or can no longer be read.
std::vector<std::string> editedFiles(const std::string& folder, const ExportFormat& format, const ExportBase& base);

} // namespace garrison
