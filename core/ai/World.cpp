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

Agility agilityOf(const CharacterFields& character)
{
    return {static_cast<float>(character.maxDrop), static_cast<float>(character.maxMantle),
            static_cast<float>(character.maxJump)};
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
    for (const std::string& name : layout.enemyTypesInPlay())
        add(findNamed(definitions.enemyTypes, name));
    return sizes;
}

bool TagFilter::passes(bool isPlayer, bool isEnemy, FactionId faction, std::span<const int> carried) const
{
    return passesAll || (passesPlayers && isPlayer) || (passesEnemies && isEnemy)
        || std::ranges::find(factions, faction) != factions.end()
        || std::ranges::find_first_of(tags, carried) != tags.end();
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
    const auto found = std::ranges::find(agents, rounded, &Agent::size);
    return found == agents.end() ? kNone : static_cast<int>(found - agents.begin());
}

int World::agentLike(const CharacterFields& character) const
{
    const AgentSize size = agentSizeOf(character, settings().nav);
    const auto found = std::ranges::find_if(
        agents, [&](const Agent& agent) { return agent.size == size && agent.agility == agilityOf(character); });
    return found == agents.end() ? std::max(0, agentOf(size)) : static_cast<int>(found - agents.begin());
}

std::vector<std::string> World::usersOf(int agent) const
{
    std::vector<std::string> names;
    for (const EntityId entity : entities.ids()) {
        const TypeId type = entities[entity].type;
        if (type == kNone || types[type].agent != agent)
            continue;
        const std::string& name = types[type].typeName.empty() ? nameOf(entity) : types[type].typeName;
        if (std::ranges::count(names, name) == 0)
            names.push_back(name);
    }
    return names;
}

/// The tightest tier that holds the distance, whatever order they were typed in, or else the widest.
const FoundLeaps* FoundLeaps::among(std::span<const FoundLeaps> known, const NavMesh& mesh, Agility agility)
{
    const auto found = std::ranges::find_if(
        known, [&](const FoundLeaps& leaps) { return leaps.mesh.get() == &mesh && leaps.agility == agility; });
    return found == known.end() ? nullptr : &*found;
}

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

Bounds World::boundsOfVolume(EntityId volume) const
{
    const Volume& shape = fields<Volume>(volume);
    const Placed& placed = entities[volume];
    if (shape.shape == Shape::Box)
        return Box{placed.position, shape.size, placed.facing}.bounds();
    const auto radius = static_cast<float>(shape.radius);
    return {placed.position - radius, placed.position + radius};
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
