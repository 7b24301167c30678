#pragma once

#include "core/ai/State.h"

namespace garrison {

/// A player's ground, in pieces within which no step changes anything: each is connected, under one set of doors and
/// walls, and inside one set of sensors. A sensor is a volume or a checkpoint.
class Zones {
public:
    struct Zone {
        Array<EntityId> obstacles; ///< In rising order, as are the sensors.
        Array<EntityId> sensors;
        Array<int> cells;
        Array<int> ways; ///< Those that leave it.
        Bounds bounds;
        Vec3 middle{0}; ///< A point that is well inside.
    };
    /// From one zone into another. One stands for all that the same things bar.
    struct Way {
        int from = kNone;
        int to = kNone;
        Array<EntityId> barriers; ///< Any of these bars it while it stands.
        EntityId link; ///< It must be open, if it is set.
        int linkWay = kNone; ///< In the graph, for a link or a leap.
    };

    Zones(const World& world, EntityId player, std::span<const EntityId> sensors);

    /// With no sensors, it is the world's own.
    const NavGraph& graph() const { return *m_graph; }
    int count() const { return m_zones.count(); }
    const Zone& operator[](int zone) const { return m_zones[zone]; }
    const Array<Way>& ways() const { return m_ways; }
    int zoneOf(int cell) const { return cell == kNone ? kNone : m_zoneOf[cell]; }
    /// The nearest ground of any zone.
    NavPoint groundAt(Vec3 point) const;
    int zoneAt(Vec3 point) const { return zoneOf(groundAt(point).cell); }
    /// Whether a player with its feet anywhere along the line would be inside the sensor.
    bool senses(EntityId sensor, const Ray& feet) const;
    /// The doors and walls in the way of one direction of a link.
    Array<EntityId> barriersAcross(int linkWay) const;
    /// Whether a player may ever take it.
    bool isForPlayer(int linkWay) const;
    /// kNone for a leap.
    EntityId linkOf(int linkWay) const;

private:
    void cutAlong(std::span<const EntityId> sensors);
    Array<EntityId> obstaclesIn(int firstCover) const;
    void label(std::span<const EntityId> sensors);
    void addWay(int fromCell, int toCell, int linkWay);

    const World& m_world;
    float m_height; ///< The player's.
    std::shared_ptr<const NavGraph> m_graph;
    Array<Zone> m_zones;
    Array<int> m_zoneOf;
    Array<Way> m_ways;
};

/// Whether no barrier stands in it, and its link is open.
bool isPassable(const World& world, const State& state, std::span<const EntityId> barriers, EntityId link = kNone);

} // namespace garrison
