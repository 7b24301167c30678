#pragma once

#include "core/ai/AreaIndex.h"
#include "core/ai/BodyType.h"
#include "core/layout/Wiring.h"
#include "core/nav/NavView.h"

#include <cmath>
#include <unordered_map>

namespace garrison {

/// A pose that is farther than this from the last is a teleport. Metres.
inline constexpr float kLongestStride = 3;

/// A filter of tags.
struct TagFilter {
    bool passesAll = true;
    bool passesPlayers = false;
    bool passesEnemies = false;
    Array<FactionId> factions;
    Array<int> tags;

    bool mayPassEnemies() const { return passesAll || passesEnemies || !factions.empty() || !tags.empty(); }
    bool passes(bool isPlayer, bool isEnemy, FactionId faction, std::span<const int> carried) const;
};

/// All that decides where a character can go. Those who are alike in it share a NavGraph.
struct Agent {
    AgentSize size; ///< Rounded to voxels. Agents of one size share a navmesh.
    Agility agility;
    Array<int> filteredLinks; ///< Those whose filters pass it, in order.

    bool operator==(const Agent&) const = default;
};

/// An entity with its references turned into indices and its position into level space. The lists and references
/// that its kind has no use for stay empty.
struct Placed {
    Kind kind = Kind::Marker;
    Vec3 position{0};
    Vec2 facing{0, 1};
    TypeId type; ///< A player's, a destructible's, or a placer's if its enemy type exists.
    int obstacle = kNone; ///< Its index in State::obstacles: a door, a destructible or a volume that blocks navigation.
    int link = kNone;
    EntityId volume;
    EntityId reference;
    EntityId route;
    EntityId markupSet;
    Array<int> tags;
    TagFilter filter; ///< Who sets off a trigger actor, or takes a link.
    TagFilter damagedBy; ///< Who can hurt a destructible.
    Array<EntityId> placers; ///< Those that a player inside a volume spawns.
    Array<EntityId> markups; ///< A set's.
    Array<Vec3> points; ///< A route's.
    int waveCount = 0;
};

/// The navmeshes of one level, one for each agent size.
using NavMeshes = std::vector<std::shared_ptr<const NavMesh>>;

/// What findLeaps() gave for one navmesh and agility.
struct FoundLeaps {
    std::shared_ptr<const NavMesh> mesh;
    Agility agility;
    std::shared_ptr<const Array<Leap>> leaps;

    /// Null if they are not among those.
    static const FoundLeaps* among(std::span<const FoundLeaps> known, const NavMesh& mesh, Agility agility);
};

/// The bake settings of a layout on its level.
BakeSettings bakeSettingsOf(const NavSettings& settings, const Level& level);
/// The sizes of the players and of the enemy types in play, rounded to voxels and without repeats. The default
/// size comes first.
std::vector<AgentSize> agentSizesOf(const Layout& layout);
/// One character's size, rounded in the same way.
AgentSize agentSizeOf(const CharacterFields& character, const NavSettings& settings);
Agility agilityOf(const CharacterFields& character);

/// Everything that stays fixed during a run. Threads may share one.
///
/// A simulation that adds entities does so in a copy of its own: see Roster. A copy keeps views of its original's
/// names.
struct World {
    /// A size of agentSizesOf() that `navMeshes` lacks gets an empty navmesh, so a level that cannot be baked still
    /// opens. Leaps that are `known` for one of these navmeshes are not looked for again.
    static std::shared_ptr<const World> create(Layout layout, std::shared_ptr<const Level> level,
                                               const NavMeshes& navMeshes, std::span<const FoundLeaps> known = {});

    Layout layout;
    Definitions definitions; ///< Built in, included and inline together.
    std::set<std::string, std::less<>> enemyTypesInPlay;
    std::shared_ptr<const Level> level;
    NavMeshes meshes; ///< For each of agentSizesOf().
    Array<Agent> agents; ///< Agent 0 is of the default size, only walks, and passes no filter.
    Array<std::shared_ptr<const NavGraph>> navGraphs; ///< By agent.
    Array<FoundLeaps> foundLeaps; ///< By agent.

    ById<EntityId, Placed> entities; ///< The layout's, and then those that a game has added.
    int authoredCount = 0;
    Wiring wiring;
    ById<TypeId, BodyType> types;
    ById<BehaviourId, Behaviour> behaviours;
    ById<AbilityId, AbilityPlan> abilities;
    int mostAbilities = 0; ///< In any one set.
    Array<Obstacle> obstacles; ///< As authored.
    Array<EntityId> obstacleEntities;
    Array<EntityId> linkEntities;
    Array<std::string> ruleNames; ///< Of all the AI rules, sorted.
    ById<FactionId, std::string> factions;
    Named<int> tags;
    Array<std::pair<FactionId, FactionId>> allies; ///< Sorted, and each pair both ways round.

    Array<EntityId> players;
    Array<EntityId> destructibles;
    Array<EntityId> markupSets;
    Array<EntityId> switches;
    Array<EntityId> actors; ///< Those with Trait::Watches.
    /// The distance placers, spawning volumes and checkpoints that a player at some point might set off.
    AreaIndex nearPlayer;

    const Settings& settings() const { return layout.settings; }
    const Entity& authored(EntityId entity) const { return layout.entities[static_cast<std::size_t>(entity.index())]; }
    /// The entity must be of that kind.
    template <typename Fields>
    const Fields& fields(EntityId entity) const
    {
        assert(authored(entity).as<Fields>());
        return *authored(entity).as<Fields>();
    }
    const std::string& nameOf(EntityId entity) const { return authored(entity).name; }
    /// kNone if there is no such entity.
    EntityId find(std::string_view name) const;
    /// In `ruleNames`, or kNone.
    int findRules(std::string_view name) const;
    bool has(EntityId entity, Trait trait) const { return garrison::has(entities[entity].kind, trait); }
    /// The first agent of that size, or kNone.
    int agentOf(AgentSize rounded) const;
    /// For a character that may not be in the layout: the first agent of its size and agility, or else of its size, or
    /// 0.
    int agentLike(const CharacterFields& character) const;
    /// The names of the players and the enemy types that go by it.
    std::vector<std::string> usersOf(int agent) const;
    /// Null if the link is kNone or an authored one.
    const Leap* leapOf(TypeId type, int link) const
    {
        return link == kNone ? nullptr : navGraphs[types[type].agent]->links[link].leap;
    }
    /// Without repeats, and the default size's first.
    const NavMeshes& navMeshes() const { return meshes; }
    bool wasAdded(EntityId entity) const { return entity.index() >= authoredCount; }

    /// How often an enemy moves at that distance from the nearest player, in frames.
    int tierAt(double distance) const;
    /// A navmesh with doors, walls and links as they are before frame 0.
    NavView authoredNav(int agent = 0) const;
    Bounds boundsOfVolume(EntityId volume) const;
    /// Whether the point is inside a volume, enabled or not.
    bool volumeContains(EntityId volume, Vec3 point) const;
    /// The same for any point of a segment.
    bool volumeMeets(EntityId volume, const Ray& segment) const;
    /// The faction of a destructible, kNone, is hostile to all.
    bool areHostile(FactionId faction, FactionId other) const;

    std::unordered_map<std::string_view, EntityId> named; ///< Views of the layout's names.
};

} // namespace garrison
