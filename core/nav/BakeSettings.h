#pragma once

#include "core/geometry/Level.h"

#include <compare>
#include <optional>

namespace garrison {

struct AgentSize {
    float radius = 0.4f;
    float height = 1.8f;

    auto operator<=>(const AgentSize&) const = default;
};

struct BakeSettings {
    float cellSize = 0.2f;
    float cellHeight = 0.1f;
    int tileCells = 48;
    float maxClimb = 0.4f;
    float maxSlope = 45; ///< degrees
    bool twoSided = false;
    std::optional<Bounds> bounds; ///< In level space.

    /// The size rounded up to whole voxels. Agents that round alike share a navmesh.
    AgentSize round(AgentSize agent) const;

    bool operator==(const BakeSettings&) const = default;
};

} // namespace garrison
