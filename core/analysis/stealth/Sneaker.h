#pragma once

#include "core/analysis/proofs/Performance.h"
#include "core/analysis/stealth/SneakPlanner.h"

namespace garrison {

/// Gets a performance's player from place to place unnoticed. If it is noticed, it goes back and tries another way.
class Sneaker {
public:
    Sneaker(const std::shared_ptr<const World>& world, const WalkableGround& ground, Performance& performance);
    Sneaker(const Sneaker&) = delete;
    Sneaker& operator=(const Sneaker&) = delete;
    ~Sneaker() { m_performance.onFrame = {}; }

    /// If there is no way, the performance ends as the way that is least in view does: with the player noticed.
    bool sneakTo(Vec3 spot);

private:
    struct Stage {
        Performance::Bookmark bookmark;
        std::unique_ptr<SneakPlanner> planner;
    };
    struct Blot {
        Vec3 place;
        int from;
        int until;
    };

    Stage plan(std::span<const Blot> blots);
    Stalk::Going follow(const SneakPath& path, const Lookouts& lookouts);

    std::shared_ptr<const World> m_world;
    std::shared_ptr<const World> m_unseen;
    const WalkableGround& m_ground;
    Performance& m_performance;
    NavView m_open;
};

/// An enemy that has the player in its threat table, or kNone.
EntityId whoKnowsOf(const World& world, const State& state, EntityId player);

} // namespace garrison
