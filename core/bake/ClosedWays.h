#pragma once

#include "core/nav/NavView.h"

#include <string>

namespace garrison {

/// A door, stair or low passage that a character fits through, and that the bake closed because its voxels are large.
struct ClosedWay {
    Vec3 position{0};
    int character = 0; ///< One of those asked about, whom it holds back.
    /// With these the way is open. That is no guess: its tiles have been baked with them.
    BakeSettings opening;
    /// The settings that differ, as in "nav.cell_size to 0.1 and nav.tile_cells to 96".
    std::string change;

    /// Two sentences: where it is, and what to set.
    std::string inWords(const Level& level, std::string_view who) const;
};

/// Who wants to get through, and on what ground.
struct WayQuestion {
    const Level& level;
    BakeSettings settings; ///< Those that the navmeshes were baked with.
    std::span<const std::shared_ptr<const NavGraph>> graphs; ///< Of every size, since all must still bake.
    AgentSize size; ///< Not rounded to voxels.
    const NavView& view;
    std::span<const Obstacle> obstacles; ///< As the view has them. A way that one of them blocks is not open.
};

// Any thread may ask. What is learnt is kept for as long as the navmesh lives, so only the first question is slow.

/// The ways that keep characters from each other or from a room's worth of ground: at most a dozen, in that order.
Array<ClosedWay> findClosedWays(const WayQuestion& question, std::span<const NavPoint> characters);
/// The first on the way from one place to another, if finer voxels are all that a path between them lacks.
/// Its settings open the later ones too.
std::optional<ClosedWay> findClosedWay(const WayQuestion& question, NavPoint from, NavPoint to);

} // namespace garrison
