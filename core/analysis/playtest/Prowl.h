#pragma once

#include "core/analysis/playtest/Territory.h"
#include "core/analysis/stealth/SneakPlanner.h"

namespace garrison {

/// How a bot that sneaks gets to a place: as the stealth report would, but with no second try.
class Prowl {
public:
    explicit Prowl(const Territory& territory)
        : m_territory(territory)
    {
    }

    /// Plans a way, unless it has one. False if a plain walk will do.
    bool headFor(const Frame& frame, const Body& bot, Vec3 goal);
    bool isOn() const { return m_stalk.has_value(); }
    /// Call it after every frame while it is on.
    void advance(const Frame& frame, const Body& bot, std::vector<Step>& steps);
    void stop() { m_stalk.reset(); }

private:
    const Territory& m_territory;
    std::optional<NavView> m_open;
    std::optional<SneakPlanner> m_planner;
    std::optional<Stalk> m_stalk;
    Vec3 m_goal{0};
    int m_plansAgainAt = 0;
};

} // namespace garrison
