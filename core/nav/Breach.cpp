#include "core/nav/Breach.h"

#include <algorithm>

namespace garrison {

void Breach::search(const NavView& view, NavPoint from, const std::function<bool(int obstacle)>& canBreak)
{
    constexpr float kObstacleCost = 1000; // metres
    const auto breakThrough = [&](Way& way, int obstacle) {
        way.cost += canBreak(obstacle) ? kObstacleCost : kInfinity;
        way.firstObstacle = way.firstObstacle == kNone ? obstacle : way.firstObstacle;
    };
    m_ways.fill(view.regionCount());
    m_tolls.fill(view.regionCount());
    m_ways[view.regionOf(from.cell)] = {0, kNone, flat(from.position)};
    m_queue.assign(1, {0, view.regionOf(from.cell)});
    while (!m_queue.empty()) {
        std::ranges::pop_heap(m_queue, std::greater());
        const auto [cost, region] = m_queue.back();
        m_queue.pop_back();
        if (cost > m_ways[region].cost)
            continue;
        for (const NavView::Crossing& crossing : view.crossingsFrom(region)) {
            if (m_ways[crossing.to].cost <= cost)
                continue;
            Way way{cost + glm::distance(m_ways[region].entry, crossing.position), m_ways[region].firstObstacle,
                    crossing.position};
            view.forEachObstacleAcross(crossing, [&](int obstacle) { breakThrough(way, obstacle); });
            std::optional<Way>& toll = m_tolls[crossing.to];
            if (!toll) {
                toll = Way{0};
                view.forEachObstacleOn(crossing.to, [&](int obstacle) { breakThrough(*toll, obstacle); });
            }
            way.cost += toll->cost;
            way.firstObstacle = way.firstObstacle == kNone ? toll->firstObstacle : way.firstObstacle;
            if (way.cost < m_ways[crossing.to].cost) {
                m_ways[crossing.to] = way;
                m_queue.emplace_back(way.cost, crossing.to);
                std::ranges::push_heap(m_queue, std::greater());
            }
        }
    }
}

} // namespace garrison
