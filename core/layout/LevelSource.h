#pragma once

#include "core/layout/Property.h"

#include <optional>

namespace garrison {

enum class UpAxis { Y, Z };
std::span<const std::string_view> choicesOf(UpAxis);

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

/// Overrides the role that a node's name gives it.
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

    static const PropertyTable& table();
    bool operator==(const MeshSource&) const = default;
};

/// The mesh files that make up a level.
struct LevelSource : MeshSource {
    std::vector<MeshSource> more;

    /// The first file and then the others.
    std::vector<MeshSource> files() const;

    static const PropertyTable& table();
    bool operator==(const LevelSource&) const = default;
};

} // namespace garrison
