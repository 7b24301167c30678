#pragma once

#include "core/ai/Frame.h"

#include <functional>
#include <optional>

namespace garrison {

/// A stopped simulation in which one player is put down at spot after spot, for the core to be asked about each.
class StandIn {
public:
    StandIn(std::shared_ptr<const World> world, const State& state, EntityId player);
    StandIn(const StandIn&) = delete;
    StandIn& operator=(const StandIn&) = delete;

    const Frame& frame() const { return *m_frame; }
    State& state() { return m_simulation.state(); }
    /// Call it after changing an obstacle or a link.
    void refreshNav();

    Body& player() { return *state().bodyOf(m_player); }
    const NavView& nav() { return frame().navOf(player()); }
    void stand(NavPoint spot);
    /// Whether the player, turning its head, has a clear view of some part of an enemy.
    bool sees(const Body& enemy);

private:
    Simulation m_simulation;
    std::optional<Frame> m_frame;
    EntityId m_player;
};

/// Which cells of a navmesh count.
using CellFilter = std::function<bool(int cell)>;
/// The ground that a search may use.
struct Terrain {
    const NavGraph& graph;
    CellFilter accepts;
};
/// All that a character can walk to from a cell, as the doors are now.
Terrain terrainFrom(const Frame& frame, const Body& character, int cell);

/// Ground on which a character's middle is inside a volume, as near to the volume's own middle as can be. It finds a
/// volume of any thinness.
NavPoint findGroundIn(const Frame& frame, const Body& character, EntityId volume, const Terrain& terrain);
/// The ground on which a player comes nearest to setting off a distance or volume placer, if that is within range.
NavPoint findTriggerGround(const Frame& frame, const Body& player, EntityId placer, const Terrain& terrain);
/// The ground nearest to a target from which an attack of that range hits it.
NavPoint findStrikeGround(const Frame& frame, const Body& player, const Body& target, float range,
                          const Terrain& terrain);
/// The ground nearest to a switch from which a player can reach it.
NavPoint findUseGround(const Frame& frame, const Body& player, EntityId lever, const Terrain& terrain);

/// The point of a volume's footprint, a little inside its outline, that is nearest to `point`.
Vec2 clampIntoVolume(const World& world, EntityId volume, Vec2 point);
/// What a distance placer measures from.
Vec3 referencePointOf(const Frame& frame, EntityId placer);
/// Where a placer's enemy may be found when it has nobody to chase: at its post, or at each markup and the fallback.
Array<Vec3> stationsOf(const Frame& frame, const Body& enemy);

} // namespace garrison
