#pragma once

#include "core/bake/Bake.h"
#include "core/nav/Leap.h"

namespace garrison {

/// Spreads work over all cores.
void forAllInParallel(int count, const std::function<void(int)>& work);

/// From the cache if these triangles were baked with these settings before. Or else it is baked on all cores, but for
/// the tiles that the cache has from the last level with the same bounds.
Result<std::shared_ptr<const NavMesh>> loadNavMesh(const Level& level, const BakeSettings& settings, AgentSize agent,
                                                   const Progress& progress = {});

/// As findLeaps(), but it looks only where the level differs from the last one with the same bounds.
Array<Leap> loadLeaps(const Level& level, const BakeSettings& settings, const std::shared_ptr<const NavMesh>& mesh,
                      Agility agility);

} // namespace garrison
