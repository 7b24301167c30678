#pragma once

#include <string>
#include <string_view>

namespace garrison {

/// What the name of an FBX LodGroup node begins with, once Assimp has read the bytes that markLodGroups() gives.
inline constexpr std::string_view kLodGroupMark = "Group::";

/// Assimp does not say which nodes are LodGroups. It does keep the class in a node's name unless that is "Model", so
/// this gives them another of the same length, which leaves a binary file's offsets as they are.
std::string markLodGroups(std::string fbx);

} // namespace garrison
