#pragma once

#include "core/ai/Simulation.h"
#include "core/base/Progress.h"

namespace garrison {

struct Shutting;

/// An entity with this tag is taken to be called by the game.
inline constexpr std::string_view kCalledByGameTag = "called_by_game";

/// One with this marks where the level is left.
inline constexpr std::string_view kExitTag = "exit";
/// One with this must have fired or died before that.
inline constexpr std::string_view kRequiredTag = "required";
/// There must be a way to one with this on which the player is not noticed.
inline constexpr std::string_view kSneakTag = "sneak";

inline constexpr int kFewTrippers = 8;

/// What can become of one entity in the hands of a player who tries everything.
struct Prospect {
    bool isCalled = false;
    bool isStopped = false; ///< It is disabled or reset.
    bool isFought = false; ///< The player or an enemy can get at it.
    bool isAlerted = false; ///< A placer's enemy can come to know of a hostile.
    bool happens = false; ///< A placer spawns, an actor or relay fires, a wave spawner finishes, a door opens.
    bool hasFired = false; ///< It is so for a `needs`, even where `happens` has been put off until after a shutting.
    bool dies = false; ///< Waves and death actors can come to count it as dead.
    int wavesOver = 0;
    EntityId waitsFor; ///< The placer that holds up a wave spawner.
    NavPoint spot; ///< Where the player stands when it is called or happens, if that is known.
    NavPoint strikeSpot; ///< Where the player stands to kill it.
    Array<EdgeId> orders; ///< Those that a placer can be given, and the calls that alert it.
    Array<EntityId> trippers; ///< The placers whose enemies can set a trigger actor off, up to one more than a few.
};

/// How far a level can be played: what the wiring can be made to do, and the ground that this opens up.
///
/// It is an optimist: what is once open stays open, apart from a wave spawner's doors during its waves. So what it
/// rules out cannot happen in any order of play.
struct Progression {
    enum class Doors { ThatCanOpen, All };

    /// Fails if no player starts on the navmesh. `attackRange` is how far the player's attacks reach.
    static Result<Progression> find(const std::shared_ptr<const World>& world, float attackRange, Doors doors,
                                    const Progress& progress);
    /// What is left to a player who stands at `spot` as those doors shut, having done all that could be done before.
    Progression afterShutting(const std::shared_ptr<const World>& world, float attackRange, const Shutting& shutting,
                              NavPoint spot) const;

    EntityId player; ///< The first enabled one on the navmesh, who stands for them all.
    Array<NavPoint> starts;
    ById<EntityId, Prospect> prospects;
    Array<EdgeId> missed; ///< The calls that never find their target enabled, in rising order.
    Array<std::uint8_t> reached; ///< By cell of the player's navmesh.
    /// With every way opened, and every enemy that can spawn standing at its post.
    State state;
    /// The steps that open the same ways in a scenario.
    std::vector<Step> setUp;
};

bool hasTag(const World& world, EntityId entity, std::string_view tag);
/// Those that are enabled, or can be.
Array<EntityId> placesTagged(const World& world, const Progression& progression, std::string_view tag);

} // namespace garrison
