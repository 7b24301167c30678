#include "core/ai/world/WorldBuilder.h"

#include "core/ai/world/TypeBuilder.h"
#include "core/nav/LeapFinder.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace garrison {

/// Turns a layout's names into indices. There is one place() for each kind of entity.
class WorldBuilder {
public:
    /// Names refer to the entities of `original`, which is `world` itself until that is built.
    WorldBuilder(World& world, const World& original)
        : m_world(world)
        , m_original(original)
        , m_types(world)
    {
    }

    void build(const NavMeshes& navMeshes, std::span<const FoundLeaps> known)
    {
        takeDefinitions(navMeshes);
        for (const Entity& entity : m_world.layout.entities) {
            const Placed placed{entity.kind(), m_world.level->toLevel(entity.position),
                                facingOf(static_cast<float>(entity.yaw))};
            m_world.named.emplace(entity.name, m_world.entities.add(placed));
        }
        m_world.authoredCount = m_world.entities.count();
        m_world.wiring = Wiring(m_world.layout);
        // Before the characters, whose agents depend on them.
        for (const EntityId entity : m_world.entities.ids()) {
            if (const auto* link = m_world.authored(entity).as<NavLink>())
                addLink(entity, *link);
        }
        for (const EntityId entity : m_world.entities.ids()) {
            m_entity = entity;
            std::visit([&](const auto& fields) { place(fields); }, authored().fields);
            if (m_world.has(entity, Trait::Watches))
                m_world.actors.push_back(entity);
        }

        for (const auto& pair : m_world.settings().allies) {
            m_world.allies.emplace_back(faction(pair[0]), faction(pair[1]));
            m_world.allies.emplace_back(faction(pair[1]), faction(pair[0]));
        }
        std::ranges::sort(m_world.allies);
        addGraphs(known);
    }

    void add(const Entity& entity, const WorldGrower::FactionNamer& nameFaction)
    {
        m_world.layout.entities.push_back(entity);
        m_entity = m_world.entities.add({entity.kind()});
        m_world.wiring.add(entity, [&](std::string_view name) {
            const EntityId found = name == entity.name ? m_entity : m_original.find(name);
            return std::pair(found, found == kNone ? Kind::Marker : m_world.entities[found].kind);
        });
        m_nameFaction = &nameFaction;
        std::visit([&](const auto& fields) { place(fields); }, authored().fields);
        m_nameFaction = nullptr;
        if (entity.as<Marker>())
            m_types.addMarker(m_entity);
        if (placed().obstacle != kNone) {
            m_world.obstacles.back().standing = false;
            // The graphs were cut without it.
            m_world.obstacles.back().moved = true;
        }
        addGraphs({});
    }

    void prepareAgents(std::span<const FoundLeaps> known)
    {
        for (const std::string& name : m_world.enemyTypesInPlay)
            agentFor(*findNamed(m_world.definitions.enemyTypes, name), {});
        addGraphs(known);
    }

private:
    void takeDefinitions(const NavMeshes& navMeshes)
    {
        for (const AgentSize size : agentSizesOf(m_world.layout)) {
            const auto mesh = std::ranges::find(navMeshes, size, &NavMesh::agent);
            m_world.meshes.push_back(mesh == navMeshes.end() ? NavMesh::empty(size) : *mesh);
        }
        m_world.agents.push_back({.size = m_world.meshes.front()->agent()});
        for (const auto& [name, rules] : m_world.definitions.aiRules)
            m_world.ruleNames.push_back(name);
        for (const auto& [name, set] : m_world.definitions.abilitySets)
            m_world.mostAbilities = std::max(m_world.mostAbilities, static_cast<int>(set.abilities.size()));
    }

    const Entity& authored() const { return m_world.authored(m_entity); }
    Placed& placed() { return m_world.entities[m_entity]; }

    FactionId faction(const std::string& name)
    {
        if (m_nameFaction)
            return (*m_nameFaction)(name);
        const auto [entry, isNew] = m_factions.emplace(name, FactionId(m_world.factions.count()));
        if (isNew)
            m_world.factions.push_back(name);
        return entry->second;
    }

    int tag(const std::string& name)
    {
        return m_world.tags.emplace(name, static_cast<int>(m_world.tags.size())).first->second;
    }

    /// kNone unless the name is that of an entity of the kind.
    EntityId find(const std::string& name, Kind kind) const
    {
        const EntityId found = m_original.find(name);
        return found != kNone && m_world.entities[found].kind == kind ? found : kNone;
    }

    TagFilter filter(const std::vector<std::string>& words)
    {
        constexpr std::string_view kFactionPrefix = "faction:";
        TagFilter made{.passesAll = words.empty()};
        for (const std::string& word : words) {
            made.passesPlayers = made.passesPlayers || word == "player";
            made.passesEnemies = made.passesEnemies || word == "enemy";
            if (word.starts_with(kFactionPrefix))
                made.factions.push_back(faction(word.substr(kFactionPrefix.size())));
            // A filter without a tag need not look at enemies.
            if (word != "player" || isCarried(word))
                made.tags.push_back(tag(word));
        }
        return made;
    }

    bool isCarried(const std::string& word)
    {
        const auto carries = [&](const auto& holder) {
            return std::ranges::find(holder.tags, word) != holder.tags.end();
        };
        const auto [entry, isNew] = m_carried.emplace(word, false);
        if (isNew)
            entry->second = std::ranges::any_of(m_world.layout.entities, carries)
                || std::ranges::any_of(m_world.definitions.enemyTypes,
                                       [&](const auto& type) { return carries(type.second); });
        return entry->second;
    }

    void addLink(EntityId entity, const NavLink& link)
    {
        Placed& self = m_world.entities[entity];
        self.filter = filter(link.filter);
        self.link = m_world.linkEntities.add(entity);
    }

    /// Those that pass the present entity, whose tags must have been added.
    Array<int> filteredLinksFor(const std::string& factionName)
    {
        const bool isPlayer = placed().kind == Kind::Player;
        Array<int> links;
        for (const EntityId entity : m_world.linkEntities) {
            const Placed& link = m_world.entities[entity];
            if (!link.filter.passesAll && link.filter.passes(isPlayer, !isPlayer, faction(factionName), placed().tags))
                links.push_back(link.link);
        }
        return links;
    }

    FoundLeaps leapsOf(Agility agility, const std::shared_ptr<const NavMesh>& mesh,
                       std::span<const FoundLeaps> known) const
    {
        for (const auto list : {std::span<const FoundLeaps>(m_world.foundLeaps), known}) {
            if (const FoundLeaps* found = FoundLeaps::among(list, *mesh, agility))
                return *found;
        }
        const BakeSettings settings = bakeSettingsOf(m_world.settings().nav, *m_world.level);
        return {mesh, agility, std::make_shared<const Array<Leap>>(findLeaps(*m_world.level, settings, mesh, agility))};
    }

    /// For the agents that have none.
    void addGraphs(std::span<const FoundLeaps> known)
    {
        for (const Agent& agent : std::span(m_world.agents).subspan(m_world.navGraphs.size())) {
            Array<Link> links;
            for (const EntityId entity : m_world.linkEntities) {
                const auto& link = m_world.fields<NavLink>(entity);
                const Placed& self = m_world.entities[entity];
                links.push_back({self.position, m_world.level->toLevel(link.to), link.twoWay, self.filter.passesAll});
            }
            for (const int link : agent.filteredLinks)
                links[link].isAllowed = true;
            const auto& mesh = *std::ranges::find(m_world.meshes, agent.size, &NavMesh::agent);
            const Array<Obstacle>& obstacles = m_original.obstacles;
            m_world.foundLeaps.push_back(leapsOf(agent.agility, mesh, known));
            m_world.navGraphs.push_back(std::make_shared<const NavGraph>(
                mesh, obstacles, links, leapsWorthTaking(*m_world.foundLeaps.back().leaps, mesh, obstacles)));
        }
    }

    int agentFor(const CharacterFields& character, const Array<int>& filteredLinks)
    {
        Array<Agent>& agents = m_world.agents;
        const Agent agent{agentSizeOf(character, m_world.settings().nav), agilityOf(character), filteredLinks};
        const auto found = std::ranges::find(agents, agent);
        return found == agents.end() ? agents.add(agent) : static_cast<int>(found - agents.begin());
    }

    TypeId addCharacter(BodyType type, const Array<int>& filteredLinks)
    {
        type.agent = agentFor(type.authored, filteredLinks);
        type.faction = faction(type.authored.faction);
        return m_world.types.add(std::move(type));
    }

    void addTags(const std::vector<std::string>& words)
    {
        for (const std::string& word : words)
            placed().tags.push_back(tag(word));
    }

    void addObstacle(Obstacle obstacle)
    {
        obstacle.standing = obstacle.standing && authored().enabled;
        placed().obstacle = m_world.obstacles.add(obstacle);
        m_world.obstacleEntities.push_back(m_entity);
    }

    Box box(Position size) { return {placed().position, size, placed().facing}; }

    TypeId enemyType(const Placer& placer)
    {
        const EnemyType* named = findNamed(m_world.definitions.enemyTypes, placer.enemy);
        if (!named)
            return kNone;
        addTags(named->tags);
        const bool hasOwnFaction = placer.faction && !placer.faction->empty();
        const Array<int> links = filteredLinksFor(hasOwnFaction ? *placer.faction : named->faction);
        const auto [entry, isNew] =
            m_enemies.emplace(EnemyKey(placer.enemy, std::max(placer.mode, Mode::Debug), placer.aiRange,
                                       placer.noticeRange, placer.faction, placer.abilitySet, placer.aiRules, links),
                              kNone);
        if (const auto type = isNew ? resolveEnemy(placer, m_world.definitions) : std::nullopt) {
            entry->second = addCharacter(m_types.build(*type), links);
            m_world.types.back().typeName = placer.enemy;
        }
        return entry->second;
    }

    void place(const Player& player)
    {
        m_world.players.push_back(m_entity);
        addTags(authored().tags);
        placed().type = addCharacter(m_types.build(player), filteredLinksFor(player.faction));
    }

    void place(const Placer& placer)
    {
        Placed& self = placed();
        addTags(authored().tags);
        self.type = enemyType(placer);
        self.volume = find(placer.volume, Kind::Volume);
        self.route = find(placer.route, Kind::Route);
        self.markupSet = find(placer.markupSet, Kind::MarkupSet);
        self.reference = m_original.find(placer.reference);
        if (self.reference == m_entity)
            self.reference = kNone;
        if (placer.trigger == Trigger::Volume && self.volume != kNone)
            m_world.entities[self.volume].placers.push_back(m_entity);
        if (placer.trigger == Trigger::Distance) {
            const Placed& centre = self.reference == kNone ? self : m_world.entities[self.reference];
            const bool moves =
                self.reference == kNone ? m_world.wasAdded(m_entity) : m_world.has(self.reference, Trait::Body);
            m_world.nearPlayer.add(m_entity, flat(centre.position),
                                   moves ? kInfinity : static_cast<float>(placer.spawnRange));
        }
    }

    void place(const Volume& volume)
    {
        const bool round = volume.shape == Shape::Sphere;
        Box shape = box(round ? Position(2 * volume.radius) : volume.size);
        shape.base.y -= round ? shape.size.y / 2 : 0;
        m_world.nearPlayer.add(m_entity, flat(shape.base), glm::length(flat(shape.size)) / 2 + kLongestStride);
        if (volume.blocksNav)
            addObstacle({.box = shape, .round = round});
    }

    void place(const TriggerActor& trigger)
    {
        placed().volume = find(trigger.volume, Kind::Volume);
        placed().filter = filter(trigger.filter);
    }

    void place(const DeathActor&) { }
    void place(const Relay&) { }
    void place(const WaveSpawner& spawner) { placed().waveCount = static_cast<int>(spawner.waves.size()); }

    void place(const Door& door) { addObstacle({.box = box(door.size), .standing = !door.open}); }

    void place(const Destructible& destructible)
    {
        m_world.destructibles.push_back(m_entity);
        placed().type = m_world.types.add(m_types.build(destructible));
        placed().damagedBy = filter(destructible.damagedBy);
        addObstacle(
            {.box = box(destructible.size), .cutsNav = destructible.blocksNav, .standing = destructible.standing});
    }

    void place(const Route& route)
    {
        for (const Position& point : route.points)
            placed().points.push_back(m_world.level->toLevel(point));
    }

    void place(const MarkupSet&) { m_world.markupSets.push_back(m_entity); }

    void place(const Markup& markup)
    {
        placed().markupSet = find(markup.set, Kind::MarkupSet);
        if (placed().markupSet != kNone)
            m_world.entities[placed().markupSet].markups.push_back(m_entity);
    }

    void place(const NavLink&) { }

    void place(const Checkpoint& checkpoint)
    {
        m_world.nearPlayer.add(m_entity, flat(placed().position),
                               static_cast<float>(checkpoint.radius) + kLongestStride);
    }

    void place(const Marker&) { }
    void place(const Switch&) { m_world.switches.push_back(m_entity); }

    using Override = std::optional<std::string>;
    using EnemyKey = std::tuple<std::string, Mode, std::optional<double>, std::optional<double>, Override, Override,
                                Override, std::vector<int>>;

    World& m_world;
    const World& m_original;
    TypeBuilder m_types;
    EntityId m_entity;
    const WorldGrower::FactionNamer* m_nameFaction = nullptr;
    std::map<std::string, FactionId> m_factions;
    std::map<std::string, bool> m_carried;
    std::map<EnemyKey, TypeId> m_enemies;
};

WorldGrower::WorldGrower(World& copy, const World& original)
    : m_builder(std::make_unique<WorldBuilder>(copy, original))
{
}

WorldGrower::~WorldGrower() = default;

void WorldGrower::add(const Entity& entity, const FactionNamer& nameFaction)
{
    m_builder->add(entity, nameFaction);
}

void WorldGrower::prepareAgents(std::span<const FoundLeaps> known)
{
    m_builder->prepareAgents(known);
}

std::shared_ptr<const World> World::create(Layout layout, std::shared_ptr<const Level> level,
                                           const NavMeshes& navMeshes, std::span<const FoundLeaps> known)
{
    auto world = std::make_shared<World>();
    world->definitions = layout.allDefinitions();
    world->enemyTypesInPlay = layout.enemyTypesInPlay();
    world->layout = std::move(layout);
    world->level = std::move(level);
    WorldBuilder(*world, *world).build(navMeshes, known);
    return world;
}

} // namespace garrison
