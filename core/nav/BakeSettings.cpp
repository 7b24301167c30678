#include "core/nav/BakeSettings.h"

#include <algorithm>
#include <cmath>

namespace garrison {

AgentSize BakeSettings::round(AgentSize agent) const
{
    const auto up = [](float length, float voxel) { return std::max(1.0f, std::ceil(length / voxel - 1e-3f)) * voxel; };
    return {up(agent.radius, cellSize), up(agent.height, cellHeight)};
}

} // namespace garrison
