#pragma once

#include "core/export/ExportSource.h"

namespace garrison {

/// "spawn_range" gives "SpawnRange".
std::string pascalCase(std::string_view name);

/// The name of the struct or enum that holds one value of a Record or Choice property, as in "Threshold".
std::string typeNameOf(const Property& property);

/// The Record and Choice properties that need a type in an engine, one for each type, and each after those it uses.
std::vector<const Property*> typesUsedBy(std::span<const Sheet> sheets);

/// What an engine accepts as the name of a node or row.
struct NameRules {
    std::string_view forbidden; ///< Beside control characters. Each becomes an underscore.
    std::vector<std::string> reserved;
    bool ignoresCase = false;
};

/// Each name and what the engine calls it. Those that it accepts stay as they are, and all are distinct.
Named<std::string> engineNames(const std::vector<std::string>& names, const NameRules& rules);

/// A file of resources/engines.
std::string engineSource(std::string_view name);

} // namespace garrison
