#include "core/analysis/playtest/Prowl.h"

namespace garrison {

bool Prowl::headFor(const Frame& frame, const Body& bot, Vec3 goal)
{
    // From this near, it goes straight for a quarry that moves.
    constexpr float kLastRush = 4; // metres
    constexpr float kWary = 15; // Metres beyond an enemy's range.
    constexpr int kTicksForeseen = 192;
    if (isOn() && glm::distance(goal, m_goal) < kLastRush)
        return true;
    stop();
    const auto isNear = [&](BodyId id) {
        const Body& enemy = frame.state.bodies[id];
        const BodyType& type = frame.typeOf(enemy);
        return frame.world.areHostile(enemy.faction, bot.faction)
            && glm::distance(enemy.position, bot.position) < std::max(type.noticeRange, type.hearingRange) + kWary;
    };
    if (frame.now() < m_plansAgainAt || glm::distance(goal, bot.position) < kLastRush
        || std::ranges::none_of(frame.state.enemies, isNear))
        return false;
    if (!m_open)
        m_open.emplace(frame.world.navGraphs[frame.typeOf(bot).agent]);
    m_planner.emplace(
        m_territory.world, m_territory.ground, *m_open, frame.state, bot.entity,
        Lookouts(m_territory.unseen, frame.state, bot.entity, kTicksForeseen, Lookouts::Unspawned::GuardsOnly));
    if (std::optional<SneakPath> path = m_planner->find(goal))
        m_stalk.emplace(std::move(*path));
    else
        m_plansAgainAt = frame.now() + 2 * kFramesPerSecond;
    m_goal = goal;
    return isOn();
}

void Prowl::advance(const Frame& frame, const Body& bot, std::vector<Step>& steps)
{
    const Lookouts& lookouts = m_planner->lookouts();
    const bool isWorthALook = frame.now() % Lookouts::kTick == 0 && frame.now() > lookouts.start + 2 * kFramesPerSecond;
    if ((isWorthALook && !lookouts.holds(frame, bot)) || m_stalk->advance(frame, bot, steps) != Stalk::Going::On)
        stop();
}

} // namespace garrison
