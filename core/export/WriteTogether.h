#pragma once

#include "core/export/Export.h"

namespace garrison {

/// Replaces all of the files in `folder` or, on a failure, none: the error names any that could not be put back. One
/// that already holds its bytes is not touched, so that engines and version control see only real changes.
///
/// No system replaces several files in one step. If the program is killed between the first and the last, each file
/// is whole but some are old.
Result<> writeTogether(const std::string& folder, std::span<const ExportFile> files);

} // namespace garrison
