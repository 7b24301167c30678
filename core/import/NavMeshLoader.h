#pragma once

#include "core/bake/Bake.h"

namespace garrison {

/// Spreads work over all cores.
void forAllInParallel(int count, const std::function<void(int)>& work);

/// From the cache if these triangles were baked with these settings before, or else baked on all cores.
Result<std::shared_ptr<const NavMesh>> loadNavMesh(const Level& level, const BakeSettings& settings, AgentSize agent,
                                                   const Progress& progress = {});

} // namespace garrison
