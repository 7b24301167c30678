#pragma once

// The JSON files beside a layout: included definitions, and scenarios. Errors name the file.

#include "core/layout/Layout.h"

namespace garrison {

Result<Definitions> readDefinitionsFile(std::string_view path);
/// Keeps the other top-level keys of the file that it replaces, such as "$schema".
Result<> writeDefinitionsFile(std::string_view path, Definitions definitions);
/// Reads each included file afresh. One that cannot be read gets its `error`, and keeps the definitions that it had.
void readIncludes(Layout& layout);

Result<Scenario> readScenarioFile(std::string_view path);
Result<> writeScenarioFile(std::string_view path, const Scenario& scenario);
/// The layout's scenario of that name, or else the one in that file.
Result<Scenario> pickScenario(const Layout& layout, std::string_view nameOrFile);

} // namespace garrison
