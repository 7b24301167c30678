#pragma once

// The one file that a game loads: a layout, its baked navmeshes and the triangles that stop rays.

#include "core/base/Result.h"

#include <memory>
#include <string_view>

namespace garrison {

struct World;

struct RuntimeLevel {
    std::shared_ptr<const World> world;
    std::string layoutJson;
};

/// `layoutJson` is the world's layout, with every definition that it uses inline.
std::string encodeRuntimeFile(const std::string& layoutJson, const World& world);
/// Bakes nothing and reads no other file.
Result<RuntimeLevel> decodeRuntimeFile(std::string_view bytes);
/// What follows the header. It trusts none of it, whatever the checksum said.
Result<RuntimeLevel> decodeRuntimeBody(std::string_view body);

} // namespace garrison
