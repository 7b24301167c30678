#include "core/ai/ArchetypeBuilder.h"
#include "core/ai/World.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace garrison {

namespace {

/// Turns a layout's names into indices. There is one place() for each kind of entity.
class WorldBuilder {
public:
    explicit WorldBuilder(World& world)
        : m_world(world)
    {
    }

    void build(const NavMeshes& navMeshes)
    {
        m_sizes = agentSizesOf(m_world.layout);
        for (const Entity& entity : m_world.layout.entities) {
            const Placed placed{entity.kind(), m_world.level->toLevel(entity.position),
                                facingOf(static_cast<float>(entity.yaw))};
            m_world.indices.emplace(entity.name, m_world.entities.add(placed));
        }
        for (m_index = 0; m_index < m_world.entities.count(); ++m_index)
            std::visit([&](const auto& fields) { place(fields); }, authored().fields);

        for (const auto& pair : m_world.settings().allies) {
            m_world.allies.emplace_back(faction(pair[0]), faction(pair[1]));
            m_world.allies.emplace_back(faction(pair[1]), faction(pair[0]));
        }
        std::ranges::sort(m_world.allies);

        for (const AgentSize size : m_sizes) {
            const auto mesh = std::ranges::find(navMeshes, size, &NavMesh::agent);
            m_world.navGraphs.push_back(std::make_shared<const NavGraph>(
                mesh == navMeshes.end() ? NavMesh::empty(size) : *mesh, m_world.obstacles, m_links));
        }
    }

private:
    const Entity& authored() const { return m_world.authored(m_index); }
    Placed& placed() { return m_world.entities[m_index]; }

    int faction(const std::string& name)
    {
        const auto [entry, isNew] = m_factions.emplace(name, m_world.factions.count());
        if (isNew)
            m_world.factions.push_back(name);
        return entry->second;
    }

    int tag(const std::string& name) { return m_tags.emplace(name, static_cast<int>(m_tags.size())).first->second; }

    /// kNone unless the name is that of an entity of one of the kinds.
    int find(const std::string& name, std::initializer_list<Kind> kinds) const
    {
        const int index = m_world.indexOf(name);
        return index != kNone && std::ranges::find(kinds, m_world.entities[index].kind) != kinds.end() ? index : kNone;
    }

    Array<int> findAll(const std::vector<std::string>& names, std::initializer_list<Kind> kinds) const
    {
        Array<int> found;
        for (const std::string& name : names) {
            if (const int index = find(name, kinds); index != kNone && std::ranges::find(found, index) == found.end())
                found.push_back(index);
        }
        return found;
    }

    Array<Wire> wires(const std::vector<Call>& calls) const
    {
        Array<Wire> found;
        for (const Call& call : calls) {
            if (const int to = m_world.indexOf(call.to); to != kNone)
                found.push_back({to, call.verb, framesIn(call.delay)});
        }
        return found;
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
            // Only a word that someone carries can match, and a filter without one need not look at enemies.
            if (isCarried(word))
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

    int addCharacter(Archetype archetype)
    {
        const AgentSize size = agentSizeOf(archetype.type, m_world.settings().nav);
        archetype.agent = static_cast<int>(std::ranges::find(m_sizes, size) - m_sizes.begin());
        archetype.faction = faction(archetype.type.faction);
        return m_world.archetypes.add(std::move(archetype));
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
        m_world.obstacleEntities.push_back(m_index);
    }

    Box box(Position size) { return {placed().position, size, placed().facing}; }

    int enemyArchetype(const Placer& placer)
    {
        const auto [entry, isNew] =
            m_enemies.emplace(EnemyKey(placer.enemy, std::max(placer.mode, Mode::Debug), placer.aiRange,
                                       placer.noticeRange, placer.faction, placer.abilitySet, placer.aiRules),
                              kNone);
        if (const auto type = isNew ? resolveEnemy(placer, m_world.definitions) : std::nullopt) {
            entry->second = addCharacter(archetypeOf(*type, m_world.definitions));
            m_world.archetypes.back().typeName = placer.enemy;
        }
        return entry->second;
    }

    void place(const Player& player)
    {
        m_world.players.push_back(m_index);
        placed().archetype = addCharacter(archetypeOf(player));
        addTags(authored().tags);
    }

    void place(const Placer& placer)
    {
        Placed& self = placed();
        self.archetype = enemyArchetype(placer);
        self.volume = find(placer.volume, {Kind::Volume});
        self.route = find(placer.route, {Kind::Route});
        self.markupSet = find(placer.markupSet, {Kind::MarkupSet});
        self.reference = m_world.indexOf(placer.reference);
        if (self.reference == m_index)
            self.reference = kNone;
        addTags(authored().tags);
        if (self.archetype != kNone)
            addTags(m_world.archetypes[self.archetype].type.tags);
        for (const HealthCall& call : placer.onHealth)
            self.healthCalls.emplace_back(static_cast<float>(call.percent), wires(call.targets));
        std::ranges::stable_sort(self.healthCalls, std::greater(), [](const auto& call) { return call.first; });

        if (placer.trigger == Trigger::Volume && self.volume != kNone)
            m_world.entities[self.volume].members.push_back(m_index);
        if (placer.trigger == Trigger::Distance) {
            const Placed& centre = self.reference == kNone ? self : m_world.entities[self.reference];
            const bool moves = self.reference != kNone
                && find(placer.reference, {Kind::Player, Kind::Placer, Kind::Destructible}) != kNone;
            m_world.nearPlayer.add(m_index, flat(centre.position),
                                   moves ? kInfinity : static_cast<float>(placer.spawnRange));
        }
    }

    void place(const Volume& volume)
    {
        const bool round = volume.shape == Shape::Sphere;
        Box shape = box(round ? Position(2 * volume.radius) : volume.size);
        shape.base.y -= round ? shape.size.y / 2 : 0;
        m_world.nearPlayer.add(m_index, flat(shape.base), glm::length(flat(shape.size)) / 2 + kLongestStride);
        if (volume.blocksNav)
            addObstacle({.box = shape, .round = round});
    }

    void place(const TriggerActor& trigger)
    {
        m_world.actors.push_back(m_index);
        placed().volume = find(trigger.volume, {Kind::Volume});
        placed().filter = filter(trigger.filter);
        placed().targets = wires(trigger.targets);
    }

    void place(const DeathActor& actor)
    {
        m_world.actors.push_back(m_index);
        placed().members = findAll(actor.watch, {Kind::Placer, Kind::Player, Kind::Destructible});
        placed().targets = wires(actor.targets);
    }

    void place(const Relay& relay) { placed().targets = wires(relay.targets); }

    void place(const WaveSpawner& spawner)
    {
        m_world.actors.push_back(m_index);
        for (const auto& wave : spawner.waves)
            placed().waves.push_back(findAll(wave, {Kind::Placer}));
        placed().members = findAll(spawner.doors, {Kind::Door});
        placed().targets = wires(spawner.targets);
    }

    void place(const Door& door) { addObstacle({.box = box(door.size), .standing = !door.open}); }

    void place(const Destructible& destructible)
    {
        m_world.destructibles.push_back(m_index);
        placed().archetype = m_world.archetypes.add(archetypeOf(destructible));
        placed().filter = filter(destructible.damagedBy);
        addObstacle(
            {.box = box(destructible.size), .cutsNav = destructible.blocksNav, .standing = destructible.standing});
    }

    void place(const Route& route)
    {
        for (const Position& point : route.points)
            placed().points.push_back(m_world.level->toLevel(point));
    }

    void place(const MarkupSet&) { m_world.markupSets.push_back(m_index); }

    void place(const Markup& markup)
    {
        placed().markupSet = find(markup.set, {Kind::MarkupSet});
        if (placed().markupSet != kNone)
            m_world.entities[placed().markupSet].members.push_back(m_index);
    }

    void place(const NavLink& link)
    {
        placed().link = m_links.add({placed().position, m_world.level->toLevel(link.to), link.twoWay});
        m_world.linkEntities.push_back(m_index);
    }

    void place(const Checkpoint& checkpoint)
    {
        m_world.nearPlayer.add(m_index, flat(placed().position),
                               static_cast<float>(checkpoint.radius) + kLongestStride);
    }

    void place(const Marker&) { }

    using Override = std::optional<std::string>;
    using EnemyKey =
        std::tuple<std::string, Mode, std::optional<double>, std::optional<double>, Override, Override, Override>;

    World& m_world;
    int m_index = 0;
    std::vector<AgentSize> m_sizes;
    Array<Link> m_links;
    std::map<std::string, int> m_factions;
    std::map<std::string, int> m_tags;
    std::map<std::string, bool> m_carried;
    std::map<EnemyKey, int> m_enemies;
};

} // namespace

std::shared_ptr<const World> World::create(Layout layout, std::shared_ptr<const Level> level,
                                           const NavMeshes& navMeshes)
{
    auto world = std::make_shared<World>();
    world->definitions = layout.allDefinitions();
    world->layout = std::move(layout);
    world->level = std::move(level);
    WorldBuilder(*world).build(navMeshes);
    return world;
}

} // namespace garrison
