#pragma once

#include "core/ai/World.h"
#include "core/files/DefinitionFiles.h" // pickScenario()

namespace garrison {

/// For a command that uses the layout's definitions. A missing include gets a warning, and one with a mistake in it
/// is bad input.
Result<Layout> openLayout(const std::string& path);
/// One variant of the layout from `path`, or the plain one if `name` is empty. An override with a bad value is bad
/// input, and one that names nothing gets a warning.
Result<Layout> pickVariant(Layout layout, const std::string& path, const std::string& name);
/// Both steps.
Result<Layout> openVariant(const std::string& path, const std::string& name);

/// Imports the level and bakes its navmeshes, with progress on a terminal. An empty navmesh gets a warning.
Result<std::shared_ptr<const World>> openWorld(const Layout& layout);
/// Every step. The variant is the world's `layout`.
Result<std::shared_ptr<const World>> openWorld(const std::string& path, const std::string& variant = {});

} // namespace garrison
