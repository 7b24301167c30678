#include "tests/analysis/BruteForce.h"

#include <map>
#include <set>

namespace garrison::test {

BruteForce::BruteForce(std::shared_ptr<const World> world, Array<Stop> stops, int exit, const std::string& required)
    : m_simulation(std::move(world))
    , m_world(m_simulation.world())
    , m_stops(std::move(stops))
    , m_exit(exit)
    , m_required(m_world.find(required))
    , m_player(m_world.players.front())
{
}

int BruteForce::stopNearest() const
{
    const Vec3 feet = m_simulation.state().bodyOf(m_player)->position;
    const auto gap = [&](const Stop& stop) { return glm::distance(stop.position, feet); };
    return static_cast<int>(std::ranges::min_element(m_stops, {}, gap) - m_stops.begin());
}

bool BruteForce::settle(Node& node, const std::optional<Step>& step)
{
    State& state = m_simulation.state();
    std::span<const Step> inputs = step ? std::span(&*step, 1) : std::span<const Step>();
    for (int frames = 0, quiet = 0; quiet < 3; ++frames) {
        if (frames == 30)
            return false;
        ++quiet;
        for (const Event& event : m_simulation.step(std::exchange(inputs, {}))) {
            quiet = 0;
            node.hasHappened |=
                event.who == m_required && (event.kind == EventKind::Fired || event.kind == EventKind::Died);
        }
        for (PendingCall& call : state.pendingCalls)
            ++call.frame;
    }
    node.state = state;
    node.stop = stopNearest();
    return true;
}

std::vector<int> BruteForce::keyOf(const Node& node) const
{
    const State& state = node.state;
    std::vector<int> key{node.stop, node.hasHappened, state.occupants.count()};
    for (const EntityState& entity : state.entities)
        key.insert(key.end(),
                   {static_cast<int>(entity.status), entity.enabled, entity.hasFired, entity.needWasMet, entity.wave,
                    entity.checkpoint.index()});
    for (const Obstacle& obstacle : state.obstacles)
        key.push_back(obstacle.standing);
    key.insert(key.end(), state.linksOpen.begin(), state.linksOpen.end());
    std::set<std::pair<int, int>> seen;
    for (const PendingCall& call : state.pendingCalls) {
        if (seen.emplace(call.frame, call.cause.edge.index()).second)
            key.insert(key.end(), {call.frame - state.frame, call.cause.edge.index()});
    }
    return key;
}

std::vector<std::optional<Step>> BruteForce::movesFrom(const Node& node)
{
    const std::string& player = m_world.nameOf(m_player);
    const Stop& here = m_stops[node.stop];
    m_simulation.state() = node.state;
    const Frame frame = m_simulation.query();
    const NavView& nav = frame.navOf(*frame.state.bodyOf(m_player));
    std::vector<std::optional<Step>> moves{Step{.kind = StepKind::Respawn, .who = player}};
    for (int other = 0; other < m_stops.count(); ++other) {
        const Stop& there = m_stops[other];
        const bool areHubs = here.hub == node.stop && there.hub == other;
        if (other != node.stop && (areHubs || here.hub == other || there.hub == node.stop)
            && nav.connects(nav.nearest(here.position).cell, nav.nearest(there.position).cell))
            moves.emplace_back(Step{.kind = StepKind::Teleport, .who = player, .to = Position(there.position)});
    }
    if (!here.lever.empty())
        moves.emplace_back(stepOf("use", player, fmt::format("'target':'{}'", here.lever)));
    if (!here.victim.empty() && node.state.bodyOf(m_world.find(here.victim)))
        moves.emplace_back(stepOf("damage", here.victim, fmt::format("'amount':1e6,'by':'{}'", player)));
    if (!node.state.pendingCalls.empty())
        moves.emplace_back();
    return moves;
}

std::optional<BruteForce::Verdict> BruteForce::explore(Node first)
{
    constexpr int kMostStates = 4000;
    if (!settle(first, {}))
        return {};
    std::map<std::vector<int>, int> numbers{{keyOf(first), 0}};
    std::vector<Node> nodes{std::move(first)};
    std::vector<std::pair<int, int>> deeds;
    std::vector<std::pair<int, int>> deaths;
    for (int from = 0; from < std::ssize(nodes); ++from) {
        for (const std::optional<Step>& move : movesFrom(nodes[from])) {
            State& state = m_simulation.state() = nodes[from].state;
            const int skipped = move ? 0 : state.pendingCalls.front().frame - state.frame;
            for (PendingCall& call : state.pendingCalls)
                call.frame -= skipped;
            Node next{.hasHappened = nodes[from].hasHappened};
            if (!settle(next, move) || nodes.size() > kMostStates)
                return {};
            const auto [known, isNew] = numbers.emplace(keyOf(next), static_cast<int>(nodes.size()));
            if (isNew) {
                next.way = fmt::format("{} {}@{}", nodes[from].way, move ? nameOf(move->kind) : "wait", next.stop);
                nodes.push_back(std::move(next));
            }
            (move && move->kind == StepKind::Respawn ? deaths : deeds).emplace_back(from, known->second);
        }
    }

    Verdict verdict{.states = static_cast<int>(nodes.size())};
    std::vector<char> isLive;
    for (const Node& node : nodes) {
        isLive.push_back(node.stop == m_exit);
        verdict.canSkip |= node.stop == m_exit && !node.hasHappened;
    }
    for (bool grows = true; std::exchange(grows, false);) {
        for (auto deed = deeds.rbegin(); deed != deeds.rend(); ++deed)
            grows |= isLive[deed->second] && !std::exchange(isLive[deed->first], 1);
    }
    const auto isFatal = [&](std::pair<int, int> move) { return isLive[move.first] && !isLive[move.second]; };
    verdict.hasWayOut = isLive.front();
    verdict.hasOrderLock = std::ranges::any_of(deeds, isFatal);
    if (verdict.hasOrderLock) {
        const auto [from, to] = *std::ranges::find_if(deeds, isFatal);
        verdict.witness = fmt::format("from{} to{}", nodes[from].way, nodes[to].way);
    }
    verdict.hasRespawnLock = std::ranges::any_of(deaths, isFatal);
    return verdict;
}

std::optional<BruteForce::Verdict> BruteForce::judgeLevel()
{
    return judgeFrom(State::initial(m_world, 1));
}

std::optional<BruteForce::Verdict> BruteForce::judgeFrom(const State& state)
{
    m_simulation.state() = state;
    return explore({});
}

} // namespace garrison::test
