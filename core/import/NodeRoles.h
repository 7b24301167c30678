#pragma once

#include "core/layout/LevelSource.h"

#include <map>

namespace garrison {

struct MeshFile;

/// Why a node is not part of the level unless a rule says so.
enum class LeftOut { No, Sky, Backdrop, Character, Hint, CoarseDetail };
std::span<const std::string_view> choicesOf(LeftOut);
/// For people, as in "a sky".
std::string_view reasonText(LeftOut why);

struct NodeVerdict {
    NodeRole role = NodeRole::Solid; ///< The one in force: a rule's, or else usualRole().
    NodeRole roleIfKept = NodeRole::Solid;
    LeftOut leftOut = LeftOut::No;

    NodeRole usualRole() const { return leftOut == LeftOut::No ? roleIfKept : NodeRole::Ignored; }
};

/// Has each node with triangles, by name.
using NodeRoles = std::map<std::string, NodeVerdict, std::less<>>;

/// The roles that nodes have in the engines, by their names and levels of detail.
NodeRoles modelRolesOf(const MeshFile& file);
/// The same, without skies, backdrops and characters, and then with the source's rules.
NodeRoles levelRolesOf(const MeshFile& file, const MeshSource& source);

} // namespace garrison
