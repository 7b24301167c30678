#include "core/ai/senses/Reach.h"
#include "core/ai/senses/Senses.h"

#include <utility>

namespace garrison {

namespace {

/// Floods the navmesh outward from the attacker until no spot with a shot can be nearer than the best so far.
class ShotSearch {
public:
    ShotSearch(const Frame& frame, const Attacker& attacker, const Body& target)
        : m_frame(frame)
        , m_attacker(attacker)
        , m_target(target)
        , m_nav(frame.nav(attacker.type->agent))
        // Short of the range, so that a step by either does not lose the shot.
        , m_range(0.95f * std::min({attacker.shotRange, attacker.missileRange, attacker.type->aiRange}))
    {
    }

    NavPoint run()
    {
        Search& search = m_frame.workspace.senses->shotSearch;
        Array<int>& isTried = m_frame.workspace.senses->cells;
        isTried.fill(m_nav.graph().cells.count(), 0);
        const Vec2 start = flat(m_attacker.ground.position);
        search.begin(m_nav, m_attacker.ground, Search::Direction::FromRoot);
        Search::Node node{start, start, start, 0, 0, kNone, m_attacker.ground.cell};
        // No way to a spot within a guardRange is worth more than a few times its length.
        while (node.key < std::min(m_leastCost, 6 * m_attacker.guardRange)) {
            if (std::exchange(isTried[node.cell], 1) == 0)
                tryCell(node);
            const int next = search.advance(m_nav);
            if (next == kNone)
                break;
            node = search.node(next);
            ++m_frame.workspace.senses->shotWork;
        }
        return m_best;
    }

private:
    void tryCell(const Search::Node& node)
    {
        constexpr float kSpacing = 2; // metres
        const NavGraph& graph = m_nav.graph();
        const Vec2 centre = flat(m_target.position);
        const Vec2 nearest = graph.clampInto(node.cell, centre);
        if (glm::distance(nearest, centre) > m_range + m_frame.typeOf(m_target).pointSpread)
            return;
        // Along straight walks from where it would come in: to the target, and to each corner.
        const Vec2 entry = graph.clampInto(node.cell, node.apex);
        const auto tryWalk = [&](Vec2 end) {
            const int steps = static_cast<int>(glm::distance(entry, end) / kSpacing) + 1;
            for (int step = 1; step <= steps; ++step)
                trySpot(node, glm::mix(entry, end, static_cast<float>(step) / static_cast<float>(steps)));
        };
        tryWalk(nearest);
        const Vec2 middle = middleOf(graph.cornersOf(node.cell));
        for (const Corner& corner : graph.cornersOf(node.cell))
            tryWalk(glm::mix(corner.position, middle, 0.05f));
    }

    void trySpot(const Search::Node& node, Vec2 spot)
    {
        const float cost = node.costTo(spot);
        if (cost >= m_leastCost)
            return;
        const NavPoint ground = m_nav.graph().pointAt(node.cell, spot);
        if (glm::distance(ground.position, m_attacker.post) > m_attacker.guardRange)
            return;
        const Vec3 eye = raised(ground.position, m_attacker.type->eyeHeight);
        for (int point = 0; point < m_frame.typeOf(m_target).targetPoints.count(); ++point) {
            const Ray ray{eye, m_frame.targetPointOf(m_target, point)};
            if (glm::distance(ray.from, ray.to) > m_range)
                continue;
            ++m_frame.workspace.senses->shotWork;
            if (isClear(m_frame, ray, m_target.entity)) {
                m_best = ground;
                m_leastCost = cost;
                return;
            }
        }
    }

    const Frame& m_frame;
    const Attacker& m_attacker;
    const Body& m_target;
    const NavView& m_nav;
    float m_range;
    NavPoint m_best;
    float m_leastCost = kInfinity;
};

} // namespace

NavPoint findShotSpot(const Frame& frame, const Attacker& attacker, const Body& target)
{
    const bool shoots = attacker.shotRange > 0 && attacker.missileRange > 0;
    return shoots && attacker.mayWalk && attacker.ground ? ShotSearch(frame, attacker, target).run() : NavPoint();
}

} // namespace garrison
