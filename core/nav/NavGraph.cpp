#include "core/nav/NavGraph.h"

#include <algorithm>

namespace garrison {

namespace {

// A corner this close to a cutting line counts as on it, so that no cell is thinner than rounding error.
constexpr float kOnLine = 0.002f; // metres
// An obstacle must rise this far above a floor to block it. A door's top may be level with the storey above.
constexpr float kLeastRise = 0.15f; // metres

/// How far the point is outside the line, which is given as an edge of a convex shape.
float beyondLine(const Corner& line, Vec2 point)
{
    const float distance = glm::dot(point - line.position, line.outward);
    return std::abs(distance) < kOnLine ? 0 : distance;
}

Corner reversed(const Corner& line)
{
    return {line.position, -line.outward};
}

/// The part of a convex outline that is inside the line; empty if there is none.
Array<Corner> clipOutline(std::span<const Corner> outline, const Corner& line)
{
    Array<Corner> kept;
    bool anyInside = false;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Corner& corner = outline[i];
        const Vec2 next = outline[(i + 1) % outline.size()].position;
        const float here = beyondLine(line, corner.position);
        const float there = beyondLine(line, next);
        anyInside = anyInside || here < 0;
        if (here <= 0)
            kept.push_back({corner.position, here == 0 && there > 0 ? line.outward : corner.outward});
        if (here * there < 0)
            kept.push_back(
                {glm::mix(corner.position, next, here / (here - there)), here < 0 ? line.outward : corner.outward});
    }
    return anyInside && kept.size() >= 3 ? kept : Array<Corner>();
}

Array<Corner> sidesOf(const Obstacle& obstacle, float margin)
{
    Array<Corner> sides;
    const Box& box = obstacle.box;
    const int count = obstacle.round ? 12 : 4;
    for (int i = 0; i < count; ++i) {
        const Vec2 outward = turned(facingOf(360.0f * static_cast<float>(i) / static_cast<float>(count)), box.facing);
        const float half = (obstacle.round || i % 2 == 1 ? box.size.x : box.size.z) / 2;
        sides.push_back({flat(box.base) + outward * (half + margin), outward});
    }
    return sides;
}

} // namespace

NavGraph::NavGraph(std::shared_ptr<const NavMesh> mesh, std::span<const Obstacle> obstacles,
                   std::span<const Link> links, Array<Leap> leaps)
    : CellMap(mesh->map())
    , m_mesh(std::move(mesh))
    , m_authoredLinks(links.begin(), links.end())
    , m_leaps(std::make_shared<const Array<Leap>>(std::move(leaps)))
{
    for (std::size_t i = 0; i < obstacles.size(); ++i)
        cut(obstacles[i], static_cast<int>(i));
    attachLinks();
    for (std::size_t i = 0; i < obstacles.size(); ++i)
        coverLeaps(obstacles[i], static_cast<int>(i));
}

void NavGraph::cutMoved(std::span<const Obstacle> obstacles)
{
    for (std::size_t i = 0; i < obstacles.size(); ++i) {
        if (obstacles[i].moved && obstacles[i].standing)
            cut(obstacles[i], static_cast<int>(i));
    }
    attachLinks();
    for (std::size_t i = 0; i < obstacles.size(); ++i) {
        if (obstacles[i].moved && obstacles[i].standing)
            coverLeaps(obstacles[i], static_cast<int>(i));
    }
}

NavPoint NavGraph::onPiece(NavPoint bare) const
{
    const Vec2 point = flat(bare.position);
    std::pair<float, int> best{kInfinity, bare.cell};
    for (int cell = bare.cell; cell != kNone; cell = cells[cell].nextPiece)
        best = std::min(best, {lengthSquared(clampInto(cell, point) - point), cell});
    return {bare.position, best.second};
}

void NavGraph::findCells(const Bounds& bounds, Array<int>& found) const
{
    m_mesh->findPolygons(bounds, found);
    // The list grows as it is read, which follows each polygon's chain of pieces to its end.
    for (int i = 0; i < found.count(); ++i) {
        if (const int next = cells[found[i]].nextPiece; next != kNone)
            found.push_back(next);
    }
}

std::span<const NavGraph::LinkEnd> NavGraph::waysFrom(int cell) const
{
    return std::ranges::equal_range(m_linkEnds, cell, {}, &LinkEnd::cell);
}

void NavGraph::cut(const Obstacle& obstacle, int index)
{
    if (!obstacle.cutsNav)
        return;
    const AgentSize agent = m_mesh->agent();
    const Array<Corner> sides = sidesOf(obstacle, agent.radius);
    const Bounds solid = obstacle.box.bounds();
    const Vec3 margin(2 * agent.radius, agent.height, 2 * agent.radius);
    Array<int> nearby;
    findCells({solid.min - margin, solid.max + margin}, nearby);
    std::ranges::sort(nearby);
    nearby.erase(std::unique(nearby.begin(), nearby.end()), nearby.end());

    for (const int cell : nearby) {
        Array<Corner> under(cornersOf(cell).begin(), cornersOf(cell).end());
        for (const Corner& side : sides)
            under = clipOutline(under, side);
        Bounds floor;
        for (const Corner& corner : under)
            floor.add(pointAt(cell, corner.position).position);
        if (under.empty() || solid.max.y < floor.min.y + kLeastRise || solid.min.y >= floor.max.y + agent.height)
            continue;
        for (const Corner& side : sides)
            split(cell, side);
        cells[cell].cover = covers.add({index, obstacle.moved, cells[cell].cover});
    }
}

/// The cell keeps what is inside the line, and a new cell gets the rest.
void NavGraph::split(int cell, const Corner& line)
{
    const Array<Corner> inner = clipOutline(cornersOf(cell), line);
    const Array<Corner> outer = clipOutline(cornersOf(cell), reversed(line));
    if (inner.empty() || outer.empty())
        return;
    const int piece = cells.add(cells[cell]);
    cells[cell].nextPiece = piece;
    setCorners(cell, inner);
    setCorners(piece, outer);

    Array<int> innerPortals;
    Array<int> outerPortals;
    const auto handOver = [&](int index) {
        (portals[index].from == cell ? portals[index].from : portals[index].to) = piece;
        outerPortals.push_back(index);
    };
    for (const int index : Array<int>(portalsOf(cell).begin(), portalsOf(cell).end())) {
        const Portal whole = portals[index];
        const float left = beyondLine(line, whole.left);
        const float right = beyondLine(line, whole.right);
        if (left * right >= 0 && left + right > 0) {
            handOver(index);
            continue;
        }
        innerPortals.push_back(index);
        if (left * right < 0) {
            const Vec2 crossing = glm::mix(whole.left, whole.right, left / (left - right));
            const int half = portals.add(whole);
            (left > 0 ? portals[index].left : portals[index].right) = crossing;
            (left > 0 ? portals[half].right : portals[half].left) = crossing;
            handOver(half);
            const int neighbour = whole.beyond(cell);
            Array<int> theirs(portalsOf(neighbour).begin(), portalsOf(neighbour).end());
            theirs.push_back(half);
            setPortals(neighbour, theirs);
        }
    }

    // The new edge runs between the outermost of the corners that lie on the line.
    const auto along = [&](const Corner& corner) { return cross(line.outward, corner.position - line.position); };
    Array<Corner> onLine = inner;
    std::erase_if(onLine,
                  [&](const Corner& corner) { return std::abs(beyondLine(line, corner.position)) > 2 * kOnLine; });
    if (onLine.size() >= 2) {
        const auto [right, left] = std::ranges::minmax(onLine, {}, along);
        const int seam = portals.add({left.position, right.position, line.outward, cell, piece});
        innerPortals.push_back(seam);
        outerPortals.push_back(seam);
    }
    setPortals(cell, innerPortals);
    setPortals(piece, outerPortals);
}

/// Attaching them again keeps the leaps' covers.
void NavGraph::attachLinks()
{
    links.setCount(m_authoredLinks.count() + m_leaps->count());
    Array<int> scratch;
    const auto snap = [&](Vec3 point) { return nearest(point, kSnapRange, scratch, [](int) { return true; }); };
    for (int i = 0; i < m_authoredLinks.count(); ++i) {
        const Link& link = m_authoredLinks[i];
        const NavPoint from = snap(link.from);
        const NavPoint to = snap(link.to);
        links[i] = {from, to, link.twoWay, link.isAllowed, glm::distance(from.position, to.position)};
    }
    for (int i = 0; i < m_leaps->count(); ++i) {
        const Leap& leap = (*m_leaps)[i];
        AttachedLink& link = links[m_authoredLinks.count() + i];
        link = {onPiece(leap.from), onPiece(leap.to), false, true, leap.cost(), &leap, link.cover};
    }

    m_linkEnds.clear();
    for (int i = 0; i < links.count(); ++i) {
        if (links[i].isAttached()) {
            m_linkEnds.push_back({links[i].from.cell, 2 * i});
            m_linkEnds.push_back({links[i].to.cell, 2 * i + 1});
        }
    }
    std::ranges::sort(m_linkEnds);
}

void NavGraph::coverLeaps(const Obstacle& obstacle, int index)
{
    if (!obstacle.cutsNav || m_leaps->empty())
        return;
    // Where feet must not be. A body may brush it, or a door in the wall under a ledge would close the drop.
    const AgentSize agent = m_mesh->agent();
    const Box solid{raised(obstacle.box.base, -agent.height),
                    obstacle.box.size + Vec3(agent.radius, agent.height - kLeastRise, agent.radius),
                    obstacle.box.facing};
    const Bounds bounds = solid.bounds();
    const auto isOver = [&](int cell) {
        int i = cells[cell].cover;
        while (i != kNone && (covers[i].obstacle != index || covers[i].moved != obstacle.moved))
            i = covers[i].next;
        return i != kNone;
    };
    for (AttachedLink& link : std::span(links).last(m_leaps->size())) {
        const Vec3 low = glm::min(link.from.position, link.to.position);
        const Vec3 high = glm::max(link.from.position, link.to.position);
        if (low.x > bounds.max.x || high.x < bounds.min.x || low.z > bounds.max.z || high.z < bounds.min.z
            || isOver(link.from.cell) || isOver(link.to.cell))
            continue;
        const Leap::Trace trace = link.leap->trace();
        if (std::ranges::adjacent_find(trace, [&](Vec3 a, Vec3 b) { return solid.entry(a, b).has_value(); })
            != trace.end())
            link.cover = covers.add({index, obstacle.moved, link.cover});
    }
}

} // namespace garrison
