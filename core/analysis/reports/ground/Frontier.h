#pragma once

#include "core/analysis/reports/ground/Zones.h"

#include <functional>

namespace garrison {

/// The ground that a player can get to while ways only ever open. Each opening costs what it adds, and no more.
class Frontier {
public:
    /// It keeps `reached` up to date, by cell, and calls `wake` with each entity near ground that is new.
    Frontier(const World& world, const State& state, EntityId player, float attackRange, Array<std::uint8_t>& reached,
             std::function<void(EntityId)> wake);

    const NavGraph& graph() const { return m_zones.graph(); }
    /// Forgets what was reached before.
    void startFrom(std::span<const NavPoint> starts);
    /// Call it once a door or wall no longer stands, or a link has opened.
    void open(EntityId entity);
    /// Whether all the spots can be walked to from one, with those doors shut.
    bool joins(NavPoint from, std::span<const NavPoint> spots, std::span<const EntityId> shut) const;
    /// The fewest destructibles for which `canBreak` holds, on each way to ground that only such ones bar.
    Array<EntityId> wallsInTheWay(const std::function<bool(EntityId)>& canBreak) const;

private:
    bool isOpen(const Zones::Way& way) const { return isPassable(m_world, m_state, way.barriers, way.link); }
    void flood(int zone);

    const World& m_world;
    const State& m_state;
    Zones m_zones;
    Array<std::uint8_t>& m_reached;
    std::function<void(EntityId)> m_wake;
    Array<char> m_isReached; ///< By zone.
    Array<Array<EntityId>> m_near; ///< By zone.
    ById<EntityId, Array<int>> m_waysThrough;
};

} // namespace garrison
