#pragma once

#include "core/analysis/reports/ground/StandIn.h"

#include <bitset>

namespace garrison {

/// A copy of the world in which no enemy can notice a player. It must not outlast the original.
std::shared_ptr<const World> withPlayersUnseen(const World& world);

/// Where the enemies will stand and look for the next while, if none notices anything: the simulation is run ahead to
/// find out.
class Lookouts {
public:
    static constexpr int kTick = 15; // frames
    static constexpr int kMostTicks = 512;
    /// A bit for each tick from `start`.
    using Times = std::bitset<kMostTicks>;

    struct Exposure {
        Times standing;
        Times crouched;
        int noticeTime = kMostFrames; ///< The shortest among those who see it.
        EntityId watcher; ///< The one who sees it most.
    };
    /// What is made of the placers that wait for a player to come near.
    enum class Unspawned {
        GuardsOnly, ///< A guard is at its post. The others' beats depend on when they appear.
        All, ///< They all appear now.
    };

    Lookouts(const std::shared_ptr<const World>& unseen, const State& now, EntityId player, int ticks,
             Unspawned unspawned);

    /// When the stand-in's player would be noticed at the spot.
    Exposure exposureAt(StandIn& standIn, NavPoint spot) const;
    /// Whether the enemies near the player are still about where, and as many as, was foretold.
    bool holds(const Frame& frame, const Body& player) const;

    int start; ///< The frame of tick 0.
    int length; ///< ticks

private:
    struct Stance {
        Vec3 position;
        Vec2 facing;
        bool isAsleep;
        Times times;
    };
    struct Watcher {
        Body body;
        bool waitsForPlayer = false; ///< It is there only while its trigger keeps it.
        float range = 0; ///< Nothing is noticed from further off.
        Array<Stance> stances;
        Array<int> stanceAt; ///< By tick. kNone while it is not there.
    };

    Watcher& watcherOf(const World& world, const Body& enemy);
    void note(const World& world, const Body& enemy, int tick);

    ById<EntityId, int> m_watcherOf;
    Array<Watcher> m_watchers;
    AreaIndex m_near;
};

} // namespace garrison
