#pragma once

#include "core/ai/Archetype.h"
#include "core/ai/AreaIndex.h"
#include "core/layout/Layout.h"
#include "core/nav/NavView.h"

#include <cmath>
#include <unordered_map>

namespace garrison {

/// A pose that is farther than this from the last is a teleport. Metres.
inline constexpr float kLongestStride = 3;

/// A Call with its target found. Calls to names that do not exist are left out.
struct Wire {
    int to = kNone;
    Verb verb = Verb::Call;
    int delay = 0; ///< frames
};

/// A filter of tags.
struct TagFilter {
    bool passesAll = true;
    bool passesPlayers = false;
    bool passesEnemies = false;
    Array<int> factions;
    Array<int> tags;
};

/// An entity with its references turned into indices and its position into level space. The lists and references
/// that its kind has no use for stay empty.
struct Placed {
    Kind kind = Kind::Marker;
    Vec3 position{0};
    Vec2 facing{0, 1};
    int archetype = kNone; ///< A player's, a destructible's, or a placer's if its enemy type exists.
    int obstacle = kNone; ///< Its index in State::obstacles: a door, a destructible or a volume that blocks navigation.
    int link = kNone;
    int volume = kNone;
    int reference = kNone;
    int route = kNone;
    int markupSet = kNone;
    Array<int> tags;
    TagFilter filter; ///< A trigger actor's filter, or a destructible's damaged_by.
    Array<Wire> targets;
    /// Whom a death actor watches, a wave spawner's doors, a set's markup, or the placers that a volume spawns.
    Array<int> members;
    Array<Array<int>> waves;
    Array<Vec3> points;
    Array<std::pair<float, Array<Wire>>> healthCalls; ///< By percent, highest first.
};

/// The navmeshes of one level, one for each agent size.
using NavMeshes = std::vector<std::shared_ptr<const NavMesh>>;

/// The bake settings of a layout on its level.
BakeSettings bakeSettingsOf(const NavSettings& settings, const Level& level);
/// The sizes that need a navmesh, rounded to voxels and without repeats. The default size comes first.
std::vector<AgentSize> agentSizesOf(const Layout& layout);
/// One character's size, rounded in the same way.
AgentSize agentSizeOf(const CharacterFields& character, const NavSettings& settings);

/// Everything that stays fixed during a run. Entities go by their index in the layout. Threads may share one.
struct World {
    /// A size of agentSizesOf() that `navMeshes` lacks gets an empty navmesh, so a level that cannot be baked still
    /// opens.
    static std::shared_ptr<const World> create(Layout layout, std::shared_ptr<const Level> level,
                                               const NavMeshes& navMeshes);

    Layout layout;
    Definitions definitions; ///< Built in, included and inline together.
    std::shared_ptr<const Level> level;
    Array<std::shared_ptr<const NavGraph>> navGraphs; ///< By agent; the default size is agent 0.

    Array<Placed> entities;
    Array<Archetype> archetypes;
    Array<Obstacle> obstacles; ///< As authored.
    Array<int> obstacleEntities;
    Array<int> linkEntities;
    Array<std::string> factions;
    Array<std::pair<int, int>> allies; ///< Sorted, and each pair both ways round.

    Array<int> players;
    Array<int> destructibles;
    Array<int> markupSets;
    Array<int> actors; ///< Trigger actors, death actors and wave spawners.
    /// The distance placers, spawning volumes and checkpoints that a player at some point might set off.
    AreaIndex nearPlayer;

    const Settings& settings() const { return layout.settings; }
    const Entity& authored(int entity) const { return layout.entities[static_cast<std::size_t>(entity)]; }
    /// The entity must be of that kind.
    template <typename Fields>
    const Fields& fields(int entity) const
    {
        return *authored(entity).as<Fields>();
    }
    const std::string& nameOf(int entity) const { return authored(entity).name; }
    /// kNone if there is no such entity.
    int indexOf(const std::string& name) const;
    /// kNone if no character of the layout has that size.
    int agentOf(AgentSize rounded) const;

    /// A navmesh with doors, walls and links as they are before frame 0.
    NavView authoredNav(int agent = 0) const;
    /// Whether the point is inside a volume, enabled or not.
    bool volumeContains(int volume, Vec3 point) const;
    /// The same for any point of a segment.
    bool volumeMeets(int volume, const Ray& segment) const;
    /// The faction of a destructible, kNone, is hostile to all.
    bool areHostile(int faction, int other) const;

    std::unordered_map<std::string, int> indices;
};

inline int framesIn(double seconds)
{
    return static_cast<int>(std::lround(seconds * kFramesPerSecond));
}

} // namespace garrison
