// The navmesh, with its links, drops, mantles and jumps.

#include "core/replay/overlays/Sketch.h"

#include <algorithm>

namespace garrison {

namespace {

/// A thin arrow along the way that the feet go.
void drawLeap(DrawList& list, const Leap& leap, bool isOpen)
{
    constexpr float kHead = 0.25f; // metres
    constexpr float kWidth = 1.5f; // pixels
    const Colour colour = isOpen ? ink::kLeaps[static_cast<std::size_t>(leap.kind)] : ink::kFail.faded(0.5f);
    Leap::Trace trace = leap.trace();
    const Vec3 side = turned(Vec3(kHead / 2, 0, 0), directionOr(flat(trace.back() - trace.front()), {0, 1}));
    // A drop and a mantle at one place keep to their own sides.
    for (Vec3& corner : trace)
        corner = raised(corner, kOffTheGround) + (leap.kind == Leap::Kind::Jump ? Vec3(0) : side);
    list.addPolyline(trace, colour, kWidth);
    const Vec3 tip = trace.back();
    const Vec3 behind = trace[trace.size() - (leap.kind == Leap::Kind::Drop ? 3 : 2)];
    const Vec3 neck = glm::mix(tip, behind, kHead / std::max(kHead, glm::distance(tip, behind)));
    list.addPolyline(std::array{neck + side, tip, neck - side}, colour, kWidth);
}

} // namespace

DrawList drawNavmesh(const NavView& view, float cutHeight)
{
    const NavGraph& graph = view.graph();
    Array<float> areas;
    areas.fill(view.regionCount());
    for (int cell = 0; cell < graph.cells.count(); ++cell)
        areas[view.regionOf(cell)] += view.isOpen(cell) ? graph.areaOf(cell) : 0;
    // By size, so that the main island keeps its colour when a door opens.
    Array<int> bySize;
    Array<int> ranks;
    for (int region = 0; region < areas.count(); ++region)
        bySize.push_back(region);
    std::ranges::stable_sort(bySize, std::greater(), [&](int region) { return areas[region]; });
    ranks.fill(areas.count());
    for (int rank = 0; rank < bySize.count(); ++rank)
        ranks[bySize[rank]] = rank == 0 ? 0 : 1 + (rank - 1) % 7;

    const auto isCutAway = [&](Vec3 point) { return point.y > cutHeight; };
    DrawList list;
    Array<Vec3> outline;
    for (int cell = 0; cell < graph.cells.count(); ++cell) {
        outline.clear();
        for (const Corner& corner : graph.cornersOf(cell))
            outline.push_back(raised(graph.pointAt(cell, corner.position).position, kOffTheGround / 2));
        if (outline.count() < 3 || std::ranges::all_of(outline, isCutAway))
            continue;
        const Colour colour = view.isOpen(cell) ? seriesColour(ranks[view.regionOf(cell)]) : ink::kFail;
        list.addConvexPolygon(outline, colour.faded(0.28f));
        outline.push_back(outline.front());
        list.addPolyline(outline, colour.faded(0.35f), 1);
    }
    for (int i = 0; i < graph.links.count(); ++i) {
        const NavGraph::AttachedLink& link = graph.links[i];
        if (isCutAway(link.from.position) || isCutAway(link.to.position))
            continue;
        if (link.leap)
            drawLeap(list, *link.leap,
                     view.isOpenWay(2 * i) && view.isOpen(link.from.cell) && view.isOpen(link.to.cell));
        else if (link.isAttached())
            list.lines.push_back(
                {link.from.position, link.to.position, view.isOpenWay(2 * i) ? ink::kPass : ink::kFail, 2, true});
    }
    return list;
}

} // namespace garrison
