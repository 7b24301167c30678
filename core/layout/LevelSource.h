#pragma once

#include "core/layout/Property.h"

#include <optional>

namespace garrison {

enum class UpAxis { Y, Z };
std::span<const std::string_view> choicesOf(UpAxis);

/// The direction in a mesh file that becomes +Z. `File` follows all the axes that the file declares, as engines do.
enum class ForwardAxis { File, X, MinusX, Y, MinusY, Z, MinusZ };
std::span<const std::string_view> choicesOf(ForwardAxis);

/// How long one unit of a mesh file is. Files give it by name, as in "cm", or as a number.
struct LengthUnit {
    double metres = 1;

    static std::span<const std::string_view> names();
    /// Ignores letter case.
    static std::optional<LengthUnit> named(std::string_view name);
    /// Empty if it has none.
    std::string_view name() const;

    bool operator==(const LengthUnit&) const = default;
};

enum class NodeRole { Solid, VisibleOnly, CollisionOnly, Ignored };
std::span<const std::string_view> choicesOf(NodeRole);

/// Overrides the role that a node's name and shape give it.
struct NodeRule : Record {
    std::string node;
    NodeRole role = NodeRole::Solid;

    static const PropertyTable& table();
    bool operator==(const NodeRule&) const = default;
};

/// One mesh file, and how to read it.
struct MeshSource : Record {
    std::string mesh;
    std::optional<LengthUnit> unit;
    std::optional<UpAxis> up;
    std::vector<NodeRule> nodes;
    std::optional<ForwardAxis> forward; ///< If not set, only the up axis is applied.

    static const PropertyTable& table();
    bool operator==(const MeshSource&) const = default;
};

/// The mesh files that make up a level.
struct LevelSource : MeshSource {
    std::vector<MeshSource> more;

    /// For a new layout, which follows the file in everything.
    static LevelSource following(std::string mesh);

    /// The first file and then the others.
    std::vector<MeshSource> files() const;

    static const PropertyTable& table();
    bool operator==(const LevelSource&) const = default;
};

} // namespace garrison
