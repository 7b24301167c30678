#include "core/ai/senses/Cover.h"

#include "core/ai/senses/Senses.h"

#include <tuple>

namespace garrison {

namespace {

bool leadsOn(const NavView& nav, int cell, Vec2 onEdge)
{
    constexpr float kOnPortal = 0.02f; // metres
    return std::ranges::any_of(nav.graph().portalsOf(cell), [&](int index) {
        const Portal& portal = nav.graph().portals[index];
        const Vec2 nearest = glm::mix(portal.left, portal.right, nearestFraction(onEdge, portal.left, portal.right));
        return nav.isOpen(portal.beyond(cell)) && lengthSquared(nearest - onEdge) < square(kOnPortal);
    });
}

void addRimOf(const NavView& nav, int cell, Vec3 centre, const CoverWanted& wanted, Array<CoverSpot>& rim)
{
    constexpr float kSpacing = 1; // metres
    constexpr float kInset = 0.05f; // metres
    constexpr float kOnThatSide = 0.1f; // A cosine.
    const auto corners = nav.graph().cornersOf(cell);
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Corner& corner = corners[i];
        const Vec2 end = corners[(i + 1) % corners.size()].position;
        if (wanted.from
            && glm::dot(directionOr(flat(*wanted.from) - end, corner.outward), corner.outward) < kOnThatSide)
            continue;
        const int count = static_cast<int>(glm::distance(corner.position, end) / kSpacing) + 1;
        for (int step = 0; step < count; ++step) {
            const Vec2 onEdge =
                glm::mix(corner.position, end, (static_cast<float>(step) + 0.5f) / static_cast<float>(count));
            if (lengthSquared(onEdge - flat(centre)) > square(wanted.farthest) || leadsOn(nav, cell, onEdge))
                continue;
            const NavPoint ground =
                nav.graph().pointAt(cell, nav.graph().clampInto(cell, onEdge - corner.outward * kInset));
            if (const float distance = glm::distance(ground.position, centre);
                distance >= wanted.nearest && distance <= wanted.farthest)
                rim.push_back({ground, corner.outward});
        }
    }
}

bool isBesideSolid(const Frame& frame, const BodyType& type, const CoverSpot& spot)
{
    // The bake keeps the ground a radius from a wall, and rounds that up.
    constexpr float kBeyondRadius = 0.8f; // metres
    const Vec3 middle = raised(spot.ground.position, type.height / 3);
    return firstSolidAlong(frame, {middle, middle + atHeight(spot.towardsSolid * (type.radius + kBeyondRadius), 0)})
        < 1;
}

} // namespace

void findCover(const Frame& frame, const Body& character, const CoverWanted& wanted, Array<CoverSpot>& found)
{
    constexpr float kSameSpot = 0.4f; // metres
    const NavView& nav = frame.navOf(character);
    const NavPoint from = frame.groundOf(character);
    Array<int>& cells = frame.workspace.senses->cells;
    found.clear();
    nav.graph().findCells({from.position - wanted.farthest, from.position + wanted.farthest}, cells);
    for (const int cell : cells) {
        if (from ? nav.connects(from.cell, cell) : nav.isOpen(cell))
            addRimOf(nav, cell, from.position, wanted, found);
    }
    std::ranges::sort(found, {}, [&](const CoverSpot& spot) {
        const Vec3 at = spot.ground.position;
        return std::tuple(lengthSquared(at - from.position), spot.ground.cell, at.x, at.z, spot.towardsSolid.x,
                          spot.towardsSolid.y);
    });
    int kept = 0;
    for (int i = 0; i < found.count() && kept < wanted.most; ++i) {
        const auto isTheSame = [&](const CoverSpot& other) {
            return lengthSquared(other.ground.position - found[i].ground.position) < square(kSameSpot);
        };
        if (std::none_of(found.begin(), found.begin() + kept, isTheSame)
            && isBesideSolid(frame, frame.typeOf(character), found[i]))
            found[kept++] = found[i];
    }
    found.setCount(kept);
}

void findCoverNear(const Frame& frame, const Body& character, float range, Array<CoverSpot>& found)
{
    findCover(frame, character, {.farthest = range}, found);
}

} // namespace garrison
