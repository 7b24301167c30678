#pragma once

// What the engines' naming conventions say of a node.

#include <optional>
#include <string>
#include <string_view>

namespace garrison {

/// For Unreal's UCX_Wall and UCX_Wall_02, the text after the prefix.
std::optional<std::string_view> collisionSubject(std::string_view name);
/// Whether it ends in one of Godot's import hints, such as "colonly".
bool hasImportHint(std::string_view name, std::string_view hint);
/// Whether engines take its pieces as convex solids. A "-colonly" mesh may be any shape, such as the inside of a room.
bool isConvexHull(std::string_view name);
/// Without the "_02" or ".001" that tools add to tell copies apart.
std::string_view unnumbered(std::string_view name);

/// Rock_LOD2.001 is level 2 of "Rock", in the copy ".001".
struct DetailName {
    std::string_view stem;
    int level = 0;
    std::string_view copy;
};
std::optional<DetailName> detailNameOf(std::string_view name);

} // namespace garrison
