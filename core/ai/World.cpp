#include "core/ai/World.h"

#include <algorithm>

namespace garrison {

static BakeSettings voxelSettingsOf(const NavSettings& settings)
{
    return {.cellSize = static_cast<float>(settings.cellSize),
            .cellHeight = static_cast<float>(settings.cellHeight),
            .tileCells = settings.tileCells,
            .maxClimb = static_cast<float>(settings.maxClimb),
            .maxSlope = static_cast<float>(settings.maxSlope),
            .twoSided = settings.twoSided};
}

BakeSettings bakeSettingsOf(const NavSettings& settings, const Level& level)
{
    BakeSettings bake = voxelSettingsOf(settings);
    if (!settings.bounds.empty())
        bake.bounds.emplace();
    for (const Position& corner : settings.bounds)
        bake.bounds->add(level.toLevel(corner));
    return bake;
}

AgentSize agentSizeOf(const CharacterFields& character, const NavSettings& settings)
{
    return voxelSettingsOf(settings).round(
        {static_cast<float>(character.radius), static_cast<float>(character.height)});
}

std::vector<AgentSize> agentSizesOf(const Layout& layout)
{
    const Definitions definitions = layout.allDefinitions();
    std::vector<AgentSize> sizes;
    const auto add = [&](const CharacterFields* character) {
        if (!character)
            return;
        if (const AgentSize size = agentSizeOf(*character, layout.settings.nav);
            std::ranges::find(sizes, size) == sizes.end())
            sizes.push_back(size);
    };
    const CharacterFields usual;
    add(&usual);
    for (const Entity& entity : layout.entities) {
        add(entity.as<Player>());
        if (const Placer* placer = entity.as<Placer>())
            add(findNamed(definitions.enemyTypes, placer->enemy));
    }
    return sizes;
}

int World::findRules(std::string_view name) const
{
    const auto found = std::ranges::lower_bound(ruleNames, name, std::less<>());
    return found != ruleNames.end() && *found == name ? static_cast<int>(found - ruleNames.begin()) : kNone;
}

EntityId World::find(std::string_view name) const
{
    const auto found = named.find(name);
    return found == named.end() ? kNone : found->second;
}

int World::agentOf(AgentSize rounded) const
{
    for (int agent = 0; agent < navGraphs.count(); ++agent) {
        if (navGraphs[agent]->mesh().agent() == rounded)
            return agent;
    }
    return kNone;
}

/// The tightest tier that holds the distance, whatever order they were typed in, or else the widest.
int World::tierAt(double distance) const
{
    const auto limitOf = [](const SignificanceTier& tier) { return tier.within.value_or(kInfinity); };
    const SignificanceTier* best = nullptr;
    for (const SignificanceTier& tier : settings().significance) {
        if (!best
            || (distance <= limitOf(*best) ? distance <= limitOf(tier) && limitOf(tier) < limitOf(*best)
                                           : limitOf(tier) > limitOf(*best)))
            best = &tier;
    }
    return best ? best->every : 1;
}

NavView World::authoredNav(int agent) const
{
    Array<std::uint8_t> open;
    for (const EntityId link : linkEntities)
        open.push_back(authored(link).enabled);
    return NavView(navGraphs[agent], obstacles, open);
}

bool World::volumeContains(EntityId volume, Vec3 point) const
{
    const Volume& shape = fields<Volume>(volume);
    const Placed& placed = entities[volume];
    if (shape.shape == Shape::Sphere)
        return glm::distance(point, placed.position) <= static_cast<float>(shape.radius);
    return Box{placed.position, shape.size, placed.facing}.contains(point);
}

bool World::volumeMeets(EntityId volume, const Ray& segment) const
{
    const Volume& shape = fields<Volume>(volume);
    const Placed& placed = entities[volume];
    if (shape.shape == Shape::Sphere)
        return segment.distanceTo(placed.position) <= static_cast<float>(shape.radius);
    return Box{placed.position, shape.size, placed.facing}.entry(segment.from, segment.to).has_value();
}

bool World::areHostile(FactionId faction, FactionId other) const
{
    return faction != other && !std::ranges::binary_search(allies, std::pair(faction, other));
}

} // namespace garrison
