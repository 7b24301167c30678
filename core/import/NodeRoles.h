#pragma once

#include "core/geometry/Mesh.h"
#include "core/layout/LevelSource.h"

#include <map>

namespace garrison {

using NodeRoles = std::map<std::string, NodeRole, std::less<>>;

/// The role of each node of a mesh file: the one that a rule gives, or else the one that its name has in the engines.
NodeRoles nodeRolesOf(const Mesh& mesh, std::span<const NodeRule> rules = {});

} // namespace garrison
