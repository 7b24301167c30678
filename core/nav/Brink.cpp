#include "core/nav/Brink.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace garrison {

namespace {

Array<Brink> openEdgesOf(const CellMap& map)
{
    constexpr float kOnEdge = 0.02f; // metres
    constexpr float kShortest = 0.05f; // metres
    Array<Brink> brinks;
    Array<std::pair<float, float>> shared;
    for (int cell = 0; cell < map.cells.count(); ++cell) {
        const std::span<const Corner> corners = map.cornersOf(cell);
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Corner& corner = corners[i];
            const Vec2 end = corners[(i + 1) % corners.size()].position;
            const auto isOnEdge = [&](Vec2 point) {
                return std::abs(glm::dot(point - corner.position, corner.outward)) < kOnEdge;
            };
            shared.assign(1, {1.0f, 1.0f});
            for (const int index : map.portalsOf(cell)) {
                if (const Portal& portal = map.portals[index]; isOnEdge(portal.left) && isOnEdge(portal.right))
                    shared.emplace_back(std::minmax({nearestFraction(portal.left, corner.position, end),
                                                     nearestFraction(portal.right, corner.position, end)}));
            }
            std::ranges::sort(shared);
            float from = 0;
            for (const auto& [low, high] : shared) {
                const Brink brink{cell, glm::mix(corner.position, end, from), glm::mix(corner.position, end, low),
                                  corner.outward};
                if (low > from && brink.length() > kShortest)
                    brinks.push_back(brink);
                from = std::max(from, high);
            }
        }
    }
    std::ranges::stable_sort(brinks, std::greater(), &Brink::length);
    return brinks;
}

Array<Brink> sharpCornersOf(const Array<Brink>& edges)
{
    constexpr float kLeastTurn = 0.5f; // A sine.
    const auto startOf = [](const Brink& edge) { return std::pair(edge.start.x, edge.start.y); };
    Array<Brink> byStart = edges;
    std::ranges::stable_sort(byStart, {}, startOf);
    Array<Brink> corners;
    for (const Brink& edge : edges) {
        for (const Brink& next : std::ranges::equal_range(byStart, std::pair(edge.end.x, edge.end.y), {}, startOf)) {
            if (cross(edge.outward, next.outward) >= kLeastTurn)
                corners.push_back({edge.cell, edge.start, edge.end, edge.outward, next.outward});
        }
    }
    return corners;
}

} // namespace

Array<Brink> brinksOf(const CellMap& map, Agility agility)
{
    Array<Brink> brinks = openEdgesOf(map);
    const Array<Brink> corners = agility.maxJump > 0 ? sharpCornersOf(brinks) : Array<Brink>();
    brinks.insert(brinks.end(), corners.begin(), corners.end());
    return brinks;
}

} // namespace garrison
