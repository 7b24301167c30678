#pragma once

#include "core/export/Export.h"

namespace garrison {

/// Replaces all of the files in `folder` or, on a failure, none. One that already holds its bytes is not touched, so
/// that engines and version control see only real changes.
Result<> writeTogether(const std::string& folder, std::span<const ExportFile> files);

} // namespace garrison
