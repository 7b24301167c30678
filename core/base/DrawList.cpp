#include "core/base/DrawList.h"

#include <algorithm>

namespace garrison {

void DrawList::addPolyline(std::span<const Vec3> points, Colour colour, float width)
{
    for (std::size_t i = 1; i < points.size(); ++i)
        lines.push_back({points[i - 1], points[i], colour, width});
}

void DrawList::addArrow(Vec3 from, Vec3 to, Colour colour, float width)
{
    const float length = glm::distance(from, to);
    if (length < 1e-4f)
        return;
    const float head = std::min(0.6f, length / 3);
    const Vec3 neck = to + (from - to) * (head / length);
    const Vec3 side = turned(Vec3(head * 0.4f, 0, 0), directionOr(flat(to - from), {0, 1}));
    for (const Vec3 start : {from, neck + side, neck - side})
        lines.push_back({start, to, colour, width});
}

void DrawList::addArc(Vec3 centre, float radius, float yaw, float degrees, Colour colour, float width)
{
    const int steps = std::max(2, static_cast<int>(degrees / (radius > 3 ? 5.0f : 12.0f)));
    const auto point = [&](int step) {
        const float angle = yaw + degrees * (static_cast<float>(step) / static_cast<float>(steps) - 0.5f);
        return centre + atHeight(facingOf(angle) * radius, 0);
    };
    for (int step = 0; step < steps; ++step)
        lines.push_back({point(step), point(step + 1), colour, width});
}

void DrawList::addRing(Vec3 centre, float radius, Colour colour, float width)
{
    addArc(centre, radius, 0, 360, colour, width);
}

void DrawList::addBoxEdges(const Box& box, Colour colour, float width)
{
    const auto corners = box.footprint();
    for (std::size_t i = 0; i < 4; ++i) {
        const Vec3 a = atHeight(corners[i], box.base.y);
        const Vec3 b = atHeight(corners[(i + 1) % 4], box.base.y);
        addPolyline(std::array{b, a, raised(a, box.size.y), raised(b, box.size.y)}, colour, width);
    }
}

void DrawList::addBoxFaces(const Box& box, Colour colour)
{
    const auto corners = box.footprint();
    std::array<Vec3, 4> top{};
    for (std::size_t i = 0; i < 4; ++i) {
        const Vec3 a = atHeight(corners[i], box.base.y);
        const Vec3 b = atHeight(corners[(i + 1) % 4], box.base.y);
        top[i] = raised(a, box.size.y);
        addConvexPolygon(std::array{b, a, top[i], raised(b, box.size.y)}, colour);
    }
    addConvexPolygon(top, colour);
}

void DrawList::addConvexPolygon(std::span<const Vec3> corners, Colour colour)
{
    for (std::size_t i = 2; i < corners.size(); ++i)
        triangles.push_back({corners[0], corners[i - 1], corners[i], colour});
}

void DrawList::append(const DrawList& other)
{
    const auto extend = [](auto& list, const auto& more) { list.insert(list.end(), more.begin(), more.end()); };
    extend(lines, other.lines);
    extend(triangles, other.triangles);
    extend(markers, other.markers);
    extend(labels, other.labels);
    extend(bars, other.bars);
}

} // namespace garrison
