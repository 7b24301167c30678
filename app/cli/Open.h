#pragma once

#include "core/layout/Layout.h"
#include "core/layout/files/DefinitionFiles.h" // pickScenario()

namespace garrison {

/// For a command that uses the layout's definitions. A missing include gets a warning, and one with a mistake in it
/// is bad input.
Result<Layout> openLayout(const std::string& path);

} // namespace garrison
