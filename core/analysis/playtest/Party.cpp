#include "core/analysis/playtest/Party.h"

namespace garrison {

Party::Party(const Territory& territory, const PlaytestOptions& options, int seed, Explorer& explorer,
             const Scorekeeper& scorekeeper)
    : m_territory(territory)
    , m_options(options)
    , m_explorer(explorer)
    , m_scorekeeper(scorekeeper)
{
    for (const EntityId player : territory.players)
        m_bots.emplace_back(territory, options, player,
                            static_cast<std::uint64_t>(seed) + (std::uint64_t{m_bots.size()} << 32U), explorer,
                            scorekeeper);
}

/// The map is the first player's, so only one who walks as that one does can lead. Null if no such one is alive.
const Bot* Party::chooseLeader(const Frame& frame)
{
    const auto agentOf = [&](const Bot& bot) {
        return frame.world.types[frame.world.entities[bot.player()].type].agent;
    };
    const auto canLead = [&](const Bot& bot) {
        return frame.state.bodyOf(bot.player()) && agentOf(bot) == agentOf(m_bots.front());
    };
    if (!m_leader || !canLead(*m_leader)) {
        const auto found = std::ranges::find_if(m_bots, canLead);
        m_leader = found == m_bots.end() ? nullptr : &*found;
    }
    return m_leader;
}

bool Party::hasStragglers(const Frame& frame, const Bot& leader)
{
    constexpr float kTogether = 4; // metres
    constexpr int kLongestWait = 30 * kFramesPerSecond;
    const Vec3 place = frame.positionOf(leader.player());
    const bool isAnyComing = std::ranges::any_of(m_bots, [&](const Bot& bot) {
        const Body* body = frame.state.bodyOf(bot.player());
        return body && body->velocity != Vec2(0) && glm::distance(body->position, place) > kTogether;
    });
    m_togetherAt = isAnyComing ? m_togetherAt : frame.now();
    return isAnyComing && frame.now() - m_togetherAt < kLongestWait;
}

/// A fight that it cannot win would otherwise leave all that comes after unmeasured.
void Party::waive(const Frame& frame, std::vector<Step>& steps) const
{
    for (const BodyId id : frame.state.enemies) {
        const Body& enemy = frame.state.bodies[id];
        if (m_territory.isBot(enemy.target) && m_scorekeeper.isWaived(enemy.entity))
            steps.push_back({.frame = frame.now() + 1,
                             .kind = StepKind::Kill,
                             .who = frame.world.nameOf(enemy.entity),
                             .by = frame.world.nameOf(enemy.target)});
    }
}

/// Between fights the wounded are healed, and the fallen come back. The level is put back only if nobody can go on.
void Party::recover(const Frame& frame, bool isStranded, std::vector<Step>& steps)
{
    constexpr int kCalmAfter = 2 * kFramesPerSecond;
    const State& state = frame.state;
    const auto isOnABot = [&](BodyId id) { return m_territory.isBot(state.bodies[id].target); };
    const auto isRunningWaves = [&](EntityId actor) {
        return state.entities[actor].wave > 0 && state.entities[actor].status != Status::Done;
    };
    const auto hasJustFallen = [&](EntityId player) {
        return state.entities[player].status == Status::Dead
            && frame.now() + 1 - state.entities[player].changedAt < kFramesPerSecond;
    };
    if (std::ranges::any_of(state.enemies, isOnABot) && !isStranded)
        m_foughtAt = frame.now();
    const bool isCalm =
        frame.now() - m_foughtAt >= kCalmAfter && std::ranges::none_of(frame.world.actors, isRunningWaves);
    if ((!isCalm && !isStranded) || std::ranges::any_of(m_territory.players, hasJustFallen))
        return;
    bool resets = isStranded;
    for (const EntityId player : m_territory.players) {
        const Body* body = state.bodyOf(player);
        Step step{.frame = frame.now() + 1, .kind = StepKind::Respawn, .who = frame.world.nameOf(player)};
        if (state.entities[player].enabled && (!body || isStranded)) {
            step.alone = !std::exchange(resets, false);
            steps.push_back(std::move(step));
        } else if (body && m_options.rests && body->health < frame.typeOf(*body).health) {
            step.kind = StepKind::SetHealth;
            step.amount = frame.typeOf(*body).health;
            steps.push_back(std::move(step));
        }
    }
}

std::vector<Step> Party::act(const Frame& frame, std::span<const Event> events)
{
    // Enemies that come without end would keep it busy for ever.
    constexpr int kLongestRut = 8 * 60 * kFramesPerSecond;
    const Bot* leader = chooseLeader(frame);
    const bool waits = leader && hasStragglers(frame, *leader);
    std::vector<Step> steps;
    for (Bot& bot : m_bots) {
        // With nobody to lead, it follows itself, and so only fights.
        bot.act(frame, events, &bot == leader ? nullptr : leader ? leader : &bot, waits, steps);
    }
    const auto isFallen = [&](EntityId player) { return frame.state.entities[player].status == Status::Dead; };
    const auto isGone = [&](EntityId player) { return !frame.state.entities[player].enabled; };
    const bool isAnyFallen = std::ranges::any_of(m_territory.players, isFallen);
    const bool isAtAnEnd = leader && leader->isDone();
    const bool areAllOut = std::ranges::none_of(m_territory.players,
                                                [&](EntityId player) { return frame.state.bodyOf(player) != nullptr; });
    m_isDone = (isAtAnEnd && (!isAnyFallen || m_explorer.hasLeft())) || std::ranges::all_of(m_territory.players, isGone)
        || frame.now() - m_explorer.lastProgress() > kLongestRut;
    waive(frame, steps);
    recover(frame, areAllOut || (isAtAnEnd && isAnyFallen), steps);
    return steps;
}

} // namespace garrison
