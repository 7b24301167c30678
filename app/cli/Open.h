#pragma once

#include "core/ai/World.h"
#include "core/files/DefinitionFiles.h" // pickScenario()

namespace garrison {

/// For a command that uses the layout's definitions. A missing include gets a warning, and one with a mistake in it
/// is bad input.
Result<Layout> openLayout(const std::string& path);

/// Imports the level and bakes its navmeshes, with progress on a terminal. An empty navmesh gets a warning.
Result<std::shared_ptr<const World>> openWorld(const Layout& layout);
/// Both steps. The layout is the world's `layout`.
Result<std::shared_ptr<const World>> openWorld(const std::string& path);

} // namespace garrison
