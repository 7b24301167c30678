// The property tables of the entities that take up space or change where characters can go.

#include "core/layout/EntityFields.h"
#include "core/layout/PropertyBuilder.h"

namespace garrison {

constexpr std::string_view kSizeHelp = "Width, height and depth. The box stands on its position.";

std::span<const std::string_view> choicesOf(Shape)
{
    static constexpr std::string_view kNames[] = {"box", "sphere"};
    return kNames;
}

const PropertyTable& Volume::table()
{
    using V = Volume;
    static const PropertyTable table = tableFor<V>({
        property("shape", &V::shape).help("A character is inside when its middle is."),
        property("size", &V::size).size().onlyIf(+[](const V& v) { return v.shape == Shape::Box; }).help(kSizeHelp),
        property("radius", &V::radius)
            .metres()
            .drawnAsRing()
            .onlyIf(+[](const V& v) { return v.shape == Shape::Sphere; })
            .help("The sphere's radius about its position."),
        property("blocks_nav", &V::blocksNav).help("Nobody walks into it while it is enabled."),
    });
    return table;
}

const PropertyTable& Door::table()
{
    static const PropertyTable table = tableFor<Door>({
        property("size", &Door::size).size().help(kSizeHelp),
        property("open", &Door::open).help("It starts open."),
    });
    return table;
}

std::vector<Position> Destructible::resolvedTargetPoints() const
{
    constexpr double kSpacing = 2; // metres
    constexpr double kMostPerSide = 500;
    if (targetPoints)
        return *targetPoints;
    std::vector<Position> points;
    const double y = std::min(1.0, size.y / 2);
    for (const int along : {0, 2}) {
        const double count = std::clamp(std::ceil(size[along] / kSpacing), 1.0, kMostPerSide);
        for (const double side : {0.5, -0.5}) {
            for (int i = 0; i < count; ++i) {
                Position point(0, y, 0);
                point[along] = size[along] * ((i + 0.5) / count - 0.5);
                point[2 - along] = size[2 - along] * side;
                points.push_back(point);
            }
        }
    }
    return points;
}

const PropertyTable& Destructible::table()
{
    using D = Destructible;
    static const PropertyTable table = tableFor<D>({
        property("size", &D::size).size().help(kSizeHelp),
        property("health", &D::health).atLeast(0.001).help("Its health each time it rises."),
        property("lock_on", &D::lockOn).help("Who may target it. Enemies break their way only through `ai` and `all`."),
        property("base_threat", &D::baseThreat)
            .help("The threat at which it enters an enemy's table. At 0 it is never chosen."),
        property("damaged_by", &D::damagedBy).help("An attacker needs one of these tags. Empty passes all."),
        property("blocks_sight", &D::blocksSight).help("It stops sight rays, shots and strikes while it stands."),
        property("blocks_nav", &D::blocksNav).help("It cuts the navmesh while it stands."),
        property("standing", &D::standing).help("It starts raised."),
        property("target_points", &D::targetPoints)
            .localPoint()
            .otherwise(&D::resolvedTargetPoints)
            .help("The points that attackers aim at. By default along its sides, at most 2 m apart and 500 to a side."),
    });
    return table;
}

const PropertyTable& NavLink::table()
{
    static const PropertyTable table = tableFor<NavLink>({
        property("to", &NavLink::to).help("The far end, in world space."),
        property("two_way", &NavLink::twoWay).help("It can also be taken from the far end."),
        property("filter", &NavLink::filter)
            .help("Only a character with one of these tags takes it. Empty passes all."),
    });
    return table;
}

} // namespace garrison
