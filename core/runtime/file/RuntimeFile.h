#pragma once

// The one file that a game loads: a layout, its finished navmeshes and the triangles that stop rays.

#include "core/nav/NavMesh.h"
#include "core/runtime/file/Envelope.h"

#include <memory>
#include <string_view>

namespace garrison {

struct World;

inline constexpr Envelope kRuntimeFile{"GRSNLVL\n", 3, "runtime file"};
/// Those before it hold Detour's tiles.
inline constexpr std::uint32_t kFirstFinishedRuntimeFile = 3;

/// Round progressOf().
inline constexpr Envelope kProgressFile{"GRSNPRG\n", 1, "progress file"};

struct RuntimeLevel {
    std::shared_ptr<const World> world;
    std::string layoutJson;
};

/// What a file holds, not yet checked but for the navmeshes.
struct RuntimeParts {
    std::string layoutJson;
    Position origin{0};
    Bounds bounds;
    Array<Vec3> vertices;
    Array<int> triangles; ///< Vertices, in threes.
    std::vector<std::shared_ptr<const NavMesh>> navMeshes;
};

/// `layoutJson` is the world's layout, with every definition that it uses inline.
std::string encodeRuntimeFile(const std::string& layoutJson, const World& world);
/// Bakes nothing and reads no other file.
Result<RuntimeLevel> decodeRuntimeFile(std::string_view bytes);
/// What follows the header. It trusts none of it, whatever the checksum said.
Result<RuntimeLevel> decodeRuntimeBody(std::string_view body);
Result<RuntimeLevel> assembleRuntimeLevel(RuntimeParts parts);

} // namespace garrison
