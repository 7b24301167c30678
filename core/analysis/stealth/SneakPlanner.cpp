#include "core/analysis/stealth/SneakPlanner.h"

#include "core/analysis/reports/ground/Presence.h"

#include <map>
#include <queue>

namespace garrison {

namespace {

using Times = Lookouts::Times;
constexpr int kTick = Lookouts::kTick;
constexpr int kLastTick = Lookouts::kMostTicks - 1;
/// As much of a long way as is planned at once.
constexpr float kLongestPart = 150; // metres

bool isSetAt(const Times& times, int frames)
{
    return times[static_cast<std::size_t>(std::min(frames / kTick, kLastTick))];
}

bool isSetBetween(const Times& times, int from, int until)
{
    for (int tick = std::min(from / kTick, kLastTick); tick <= std::min(until / kTick, kLastTick); ++tick) {
        if (times[static_cast<std::size_t>(tick)])
            return true;
    }
    return false;
}

} // namespace

/// A node is a sample during one unbroken spell of being hidden, or of being in view. To wait within a hidden spell
/// costs only time, so the earliest arrival in it stands for all later ones. Times are frames from the forecast's
/// start.
class SneakPlanner::Search {
public:
    Search(SneakPlanner& planner, int first, int goal)
        : m_planner(planner)
        , m_ground(planner.m_ground)
        , m_distances(planner.distancesTo(goal))
        , m_goal(goal)
        , m_speed(std::max(0.1f, planner.m_standIn.frame().typeOf(planner.m_standIn.player()).speed) / kFramesPerSecond)
        , m_enough(m_distances[first] - kLongestPart)
    {
        if (m_distances[first] < kInfinity)
            offer({.sample = first, .spell = spellAt(first, 0)});
    }

    std::optional<SneakPath> run()
    {
        while (!m_queue.empty()) {
            const int index = std::get<2>(m_queue.top());
            m_queue.pop();
            const Node node = m_nodes[index];
            if (m_best[{node.sample, node.spell.from}] != index)
                continue;
            const bool isFarEnough =
                m_distances[node.sample] < m_enough && m_planner.exposureOf(node.sample).standing.none();
            if (node.sample == m_goal || isFarEnough)
                return pathTo(index);
            for (const int next : m_ground[node.sample].next) {
                if (m_distances[next] < kInfinity && m_planner.isOpen(node.sample, next))
                    expand(node, index, next);
            }
        }
        return {};
    }

private:
    struct Spell {
        int from = 0;
        int until = 0;
        bool isHidden = true;
    };
    struct Node {
        int sample = kNone;
        Spell spell;
        int before = kNone;
        int leftAt = 0;
        int arrivesAt = 0;
        bool isCrouched = false;
        float exposure = 0;
        int tripped = 0;
        int unease = 0; ///< Frames that it would give to have kept further from a view's edge.

        std::pair<float, int> cost() const
        {
            return {exposure + static_cast<float>(tripped) / 1000, arrivesAt + unease};
        }
    };

    const Array<Spell>& spellsOf(int sample)
    {
        const auto [known, isNew] = m_spells.try_emplace(sample);
        const Times& seen = m_planner.exposureOf(sample).crouched;
        Array<Spell>& spells = known->second;
        for (int tick = 0; isNew && tick <= (seen.none() || seen.all() ? 0 : kLastTick); ++tick) {
            if (const bool isHidden = !seen[static_cast<std::size_t>(tick)];
                tick == 0 || spells.back().isHidden != isHidden) {
                if (tick > 0)
                    spells.back().until = tick * kTick;
                spells.push_back({tick * kTick, kMostFrames, isHidden});
            }
        }
        return spells;
    }

    Spell spellAt(int sample, int frames)
    {
        return *std::ranges::upper_bound(spellsOf(sample), frames, {}, &Spell::until);
    }

    void offer(const Node& node)
    {
        const auto [best, isNew] = m_best.try_emplace({node.sample, node.spell.from}, m_nodes.count());
        if (!isNew && m_nodes[best->second].cost() <= node.cost())
            return;
        best->second = m_nodes.add(node);
        const int ahead = static_cast<int>(m_distances[node.sample] / m_speed);
        m_queue.emplace(node.cost().first, node.cost().second + ahead, best->second);
    }

    /// A forecast is never exact, and a sample stands for a square, so it keeps off the edge of a view if it can.
    int uneaseAt(int sample, int frames)
    {
        constexpr int kUnease = 10;
        const auto isInView = [&](int other) { return isSetAt(m_planner.exposureOf(other).crouched, frames); };
        return std::ranges::any_of(m_ground[sample].next, isInView) ? kUnease : 0;
    }

    void expand(const Node& node, int index, int next)
    {
        const Lookouts::Exposure& here = m_planner.exposureOf(node.sample);
        const Lookouts::Exposure& there = m_planner.exposureOf(next);
        const int walk =
            1 + static_cast<int>(glm::distance(m_ground.positionOf(node.sample), m_ground.positionOf(next)) / m_speed);
        Node step{.sample = next,
                  .before = index,
                  .exposure = node.exposure,
                  .tripped =
                      node.tripped + std::max(0, m_planner.m_tripwires[next] - m_planner.m_tripwires[node.sample])};
        const int lastChance = node.spell.isHidden ? node.spell.until : node.arrivesAt + 1;
        for (const Spell& spell : spellsOf(next)) {
            if (spell.from >= lastChance)
                break;
            step.leftAt = std::max(node.arrivesAt, spell.from);
            step.isCrouched = node.spell.isHidden
                && (isSetBetween(here.standing, step.leftAt, step.leftAt + walk)
                    || isSetBetween(there.standing, step.leftAt, step.leftAt + walk));
            step.arrivesAt = step.leftAt + (step.isCrouched ? 2 * walk : walk);
            if (!spell.isHidden || step.arrivesAt >= spell.until
                || (node.spell.isHidden && (step.leftAt + step.arrivesAt) / 2 >= node.spell.until))
                continue;
            step.spell = spell;
            step.unease = node.unease + uneaseAt(next, step.arrivesAt);
            offer(step);
        }
        // Into view, at a run.
        step.leftAt = node.arrivesAt;
        step.arrivesAt = node.arrivesAt + walk;
        step.isCrouched = false;
        step.spell = spellAt(next, step.arrivesAt);
        step.unease = node.unease;
        step.exposure +=
            static_cast<float>(walk) / static_cast<float>(std::clamp(there.noticeTime, 1, 10 * kFramesPerSecond));
        offer(step);
    }

    /// Whether one walk from `first` to `last` would do for all the nodes between.
    bool isOneStride(const Array<Node>& nodes, int first, int last)
    {
        constexpr float kLongestInView = 6; // metres
        const NavPoint from = m_ground[nodes[first].sample].spot;
        const Ray line{from.position, m_ground.positionOf(nodes[last].sample)};
        bool isQuiet = true;
        for (int i = first; i <= last; ++i) {
            const auto isWatched = [&](int sample) { return m_planner.exposureOf(sample).standing.any(); };
            isQuiet = isQuiet && std::ranges::none_of(m_ground[nodes[i].sample].next, isWatched);
        }
        for (int i = first + 1; i < last; ++i) {
            if (nodes[i + 1].leftAt != nodes[i].arrivesAt || nodes[i + 1].isCrouched != nodes[i].isCrouched
                || nodes[i].tripped != nodes[first].tripped
                || line.distanceTo(m_ground.positionOf(nodes[i].sample)) > m_ground.spacing() * (isQuiet ? 0.5f : 0.1f))
                return false;
        }
        return (isQuiet || glm::distance(line.from, line.to) < kLongestInView)
            && m_planner.m_standIn.nav().canWalkStraight(from, line.to);
    }

    SneakPath pathTo(int index)
    {
        Array<Node> nodes;
        for (; index != kNone; index = m_nodes[index].before)
            nodes.push_back(m_nodes[index]);
        std::ranges::reverse(nodes);
        SneakPath path{.isPart = nodes.back().sample != m_goal, .exposure = nodes.back().exposure};
        const int start = m_planner.m_lookouts.start;
        for (int first = 0, last = 1; last < nodes.count(); first = last++) {
            while (last + 1 < nodes.count() && isOneStride(nodes, first, last + 1))
                ++last;
            const Node& step = nodes[first + 1];
            const Times& seen = m_planner.exposureOf(nodes[first].sample).standing;
            path.strides.push_back({.to = m_ground.positionOf(nodes[last].sample),
                                    .leavesAt = start + step.leftAt,
                                    .arrivesAt = start + nodes[last].arrivesAt,
                                    .waitsCrouched = isSetBetween(seen, nodes[first].arrivesAt, step.leftAt),
                                    .isCrouched = step.isCrouched,
                                    .watcher = m_planner.exposureOf(step.sample).watcher});
        }
        return path;
    }

    struct KeyHash {
        std::size_t operator()(std::pair<int, int> key) const
        {
            return static_cast<std::size_t>(key.first) * 7919 + static_cast<std::size_t>(key.second);
        }
    };
    using Entry = std::tuple<float, int, int>;

    SneakPlanner& m_planner;
    const WalkableGround& m_ground;
    Array<float> m_distances;
    int m_goal;
    float m_speed; ///< Metres a frame.
    float m_enough; ///< A part may end once the goal is nearer than this.
    std::unordered_map<int, Array<Spell>> m_spells;
    Array<Node> m_nodes;
    std::unordered_map<std::pair<int, int>, int, KeyHash> m_best; ///< By sample and the start of a spell.
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> m_queue;
};

SneakPlanner::SneakPlanner(const std::shared_ptr<const World>& world, const WalkableGround& ground, const NavView& open,
                           const State& now, EntityId player, Lookouts lookouts)
    : m_ground(ground)
    , m_open(open)
    , m_standIn(world, now, player)
    , m_start(m_standIn.nav().nearest(m_standIn.player().position))
    , m_lookouts(std::move(lookouts))
{
    m_tripwires.fill(ground.count());
    for (const EntityId actor : world->actors) {
        const Placed& placed = world->entities[actor];
        if (placed.kind != Kind::TriggerActor || placed.volume == kNone || now.entities[actor].status != Status::Armed
            || !m_standIn.frame().passes(placed.filter, m_standIn.player()))
            continue;
        for (const int sample : presenceInVolume(m_standIn, ground, placed.volume).starting)
            ++m_tripwires[sample];
    }
}

const Lookouts::Exposure& SneakPlanner::exposureOf(int sample)
{
    const auto [known, isNew] = m_exposures.try_emplace(sample);
    if (!isNew)
        return known->second;
    known->second = m_lookouts.exposureAt(m_standIn, m_ground[sample].spot);
    for (Times* times : {&known->second.standing, &known->second.crouched}) {
        // A tick either side is kept clear. Past the forecast, what was ever in view is taken to stay so.
        *times |= *times << 1U | *times >> 1U;
        if (times->any())
            *times |= ~Times() << static_cast<std::size_t>(m_lookouts.length - 1);
    }
    return known->second;
}

void SneakPlanner::blot(Vec3 place, int from, int until)
{
    Times times;
    for (int tick = std::max(0, (from - m_lookouts.start) / kTick);
         tick <= std::min(kLastTick, (until - m_lookouts.start) / kTick); ++tick)
        times.set(static_cast<std::size_t>(tick));
    for (const int sample : m_ground.around(flat(place), 0)) {
        if (glm::distance(m_ground.positionOf(sample), place) > 1.2f * m_ground.spacing())
            continue;
        exposureOf(sample);
        Lookouts::Exposure& exposure = m_exposures[sample];
        exposure.standing |= times;
        exposure.crouched |= times;
        exposure.noticeTime = 0;
    }
}

/// Neighbouring samples may lie either side of a shut door.
bool SneakPlanner::isOpen(int from, int to)
{
    const NavView& nav = m_standIn.nav();
    const NavPoint a = m_ground[from].spot;
    const NavPoint b = m_ground[to].spot;
    const auto isBlocked = [&](const NavView& view) {
        return view.walkStraight(a.cell, flat(a.position), flat(b.position)).blocked;
    };
    if (a.cell == b.cell || !nav.isOpen(a.cell))
        return nav.isOpen(b.cell);
    return nav.connects(a.cell, b.cell) && (!isBlocked(nav) || isBlocked(m_open));
}

Array<float> SneakPlanner::distancesTo(int goal)
{
    Array<float> distances;
    distances.fill(m_ground.count(), kInfinity);
    std::priority_queue<std::pair<float, int>, std::vector<std::pair<float, int>>, std::greater<>> queue;
    for (queue.emplace(distances[goal] = 0, goal); !queue.empty();) {
        const auto [metres, sample] = queue.top();
        queue.pop();
        for (const int from : metres > distances[sample] ? std::span<const int>() : m_ground[sample].previous) {
            const float total = metres + glm::distance(m_ground.positionOf(from), m_ground.positionOf(sample));
            if (total < distances[from] && m_standIn.nav().isOpen(m_ground[from].spot.cell) && isOpen(from, sample))
                queue.emplace(distances[from] = total, from);
        }
    }
    return distances;
}

std::optional<SneakPath> SneakPlanner::find(Vec3 goal)
{
    // A sample's own spot may be under a door, or beyond one.
    const auto sampleBy = [&](NavPoint point) {
        std::pair<float, int> nearest{kInfinity, kNone};
        for (const int sample : point ? m_ground.around(flat(point.position), 0) : Array<int>()) {
            const NavPoint spot = m_ground[sample].spot;
            if (m_standIn.nav().isOpen(spot.cell)
                && (sample == m_ground.sampleAt(point) ? m_standIn.nav().connects(point.cell, spot.cell)
                                                       : m_standIn.nav().canWalkStraight(point, spot.position)))
                nearest = std::min(nearest, {glm::distance(spot.position, point.position), sample});
        }
        return nearest.second;
    };
    const NavPoint end = m_standIn.nav().nearest(goal);
    const int first = sampleBy(m_start);
    const int last = sampleBy(end);
    std::optional<SneakPath> path = first == kNone || last == kNone ? std::nullopt : Search(*this, first, last).run();
    if (path && !path->isPart) {
        const int now = path->strides.empty() ? m_lookouts.start : path->strides.back().arrivesAt;
        const bool isInView = isSetAt(exposureOf(last).standing, now - m_lookouts.start);
        path->strides.push_back({end.position, now, now + kFramesPerSecond, isInView, isInView});
    }
    return path;
}

Stalk::Going Stalk::advance(const Frame& frame, const Body& player, std::vector<Step>& steps)
{
    // A stride takes a little less than was planned, and to wait out each gain would look like a limp.
    constexpr int kLeeway = 8; // frames
    constexpr int kLate = 45; // frames
    const Course& course = frame.state.mindOf(player).course;
    if (m_isWalking && (course.active || course.onLink))
        return frame.now() > stride()->arrivesAt + kLate && !course.onLink ? Going::Astray : Going::On;
    if (std::exchange(m_isWalking, false)
        && glm::distance(flat(player.position), flat(m_path.strides[m_next++].to)) > 1)
        return Going::Astray;
    if (!stride())
        return m_path.isPart ? Going::Astray : Going::Arrived;
    m_isWalking = frame.now() + kLeeway >= stride()->leavesAt;
    if (const bool crouches = m_isWalking ? stride()->isCrouched : stride()->waitsCrouched;
        crouches != player.crouching)
        steps.push_back({.kind = StepKind::Crouch, .on = crouches});
    if (m_isWalking)
        steps.push_back(
            {.kind = StepKind::Walk, .to = glm::round(frame.world.level->toWorld(stride()->to) * 1000.0) / 1000.0});
    else if (course.active)
        steps.push_back({.kind = StepKind::Steer});
    return Going::On;
}

} // namespace garrison
