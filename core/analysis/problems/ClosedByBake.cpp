// The doors, stairs and low passages that the navmesh lacks only because its voxels are large.

#include "core/analysis/problems/Survey.h"
#include "core/analysis/problems/Walkers.h"
#include "core/bake/ClosedWays.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace garrison {

namespace {

/// The characters of one exact size and one agent that walk about.
struct Party {
    Array<EntityId> entities;
    Array<NavPoint> places;
};

using Parties = std::map<std::pair<AgentSize, int>, Party>;

Parties partiesOf(const World& world, const Array<NavView>& views)
{
    Parties parties;
    for (const EntityId i : world.entities.ids()) {
        const int agent = walkingAgentOf(world, i);
        if (agent == kNone)
            continue;
        const BodyType& type = world.types[world.entities[i].type];
        const Placer* placer = world.authored(i).as<Placer>();
        const NavPoint place = views[agent].nearest(world.entities[i].position);
        if (!place || type.speed <= 0 || (placer && placer->holdPosition))
            continue;
        Party& party = parties[{{type.radius, type.height}, agent}];
        party.entities.push_back(i);
        party.places.push_back(place);
    }
    return parties;
}

QuickFix bakeFiner(const BakeSettings& present, const BakeSettings& finer)
{
    const bool isNarrower = finer.cellSize < present.cellSize;
    const bool isLower = finer.cellHeight < present.cellHeight;
    const std::string title = isNarrower && isLower ? std::string("Bake with finer voxels")
        : isNarrower                                ? fmt::format("Set the cell size to {:g} m", finer.cellSize)
                                                    : fmt::format("Set the cell height to {:g} m", finer.cellHeight);
    return {title, [=](Layout& layout) {
                const auto typed = [](float metres) { return std::round(metres * 1000.0) / 1000; };
                NavSettings& nav = layout.settings.nav;
                if (isNarrower && typed(finer.cellSize) < nav.cellSize) {
                    nav.cellSize = typed(finer.cellSize);
                    nav.tileCells = finer.tileCells;
                }
                if (isLower)
                    nav.cellHeight = std::min(nav.cellHeight, typed(finer.cellHeight));
            }};
}

} // namespace

void checkClosedWays(Survey& survey, const World& world)
{
    constexpr float kSameWay = 2; // metres
    const Level& level = *world.level;
    const BakeSettings settings = bakeSettingsOf(world.settings().nav, level);
    const Array<Obstacle> obstacles = fewestObstacles(world);
    const Array<NavView> views = openestGround(world);
    const Parties parties = partiesOf(world, views);
    Array<Vec3> reported;
    // The largest first, since what opens a way to them opens it to the rest.
    for (auto entry = parties.rbegin(); entry != parties.rend(); ++entry) {
        const auto& [size, agent] = entry->first;
        const Party& party = entry->second;
        const WayQuestion question{level, settings, world.navGraphs, size, views[agent], obstacles};
        for (const ClosedWay& way : findClosedWays(question, party.places)) {
            if (std::ranges::any_of(reported,
                                    [&](Vec3 other) { return glm::distance(other, way.position) < kSameWay; }))
                continue;
            reported.push_back(way.position);
            Problem& problem = survey.report(Severity::Warning, "way-closed", nullptr,
                                             way.inWords(level, world.nameOf(party.entities[way.character])));
            problem.position = level.toWorld(way.position);
            problem.fix = bakeFiner(settings, way.opening);
        }
    }
}

} // namespace garrison
