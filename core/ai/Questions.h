#pragma once

// What Why, the reports, the bot and the editor may ask of a frame (Simulation::query()). Each answer comes from the
// function that decides the matter in a run, and is defined in that stage's folder.

#include "core/ai/Frame.h"

namespace garrison {

// Spawning

/// Whether a placer's trigger holds, and the numbers behind that.
struct TriggerCheck {
    enum class Verdict {
        PlayerInRange,
        PlayerInVolume,
        NoPlayerInRange,
        NoPlayerInVolume,
        NoVolume,
        VolumeDisabled,
        NotAutomatic
    };

    Verdict verdict = Verdict::NotAutomatic;
    EntityId player; ///< The one inside the volume, or the nearest to the reference.
    float distance = kInfinity;
    float range = 0;

    bool holds() const { return verdict == Verdict::PlayerInRange || verdict == Verdict::PlayerInVolume; }
};

/// Whether the players ask for a placer's enemy, whatever the placer's status.
TriggerCheck checkSpawnTrigger(const Frame& frame, EntityId placer);
/// Whether the players keep it. A despawn range below the spawn range counts as the spawn range.
TriggerCheck checkKeepTrigger(const Frame& frame, EntityId placer);

struct DespawnCheck {
    enum class Verdict { Despawns, NeverDespawns, WasCalled, PlacerDisabled, TriggerHolds, HasThreat };

    Verdict verdict = Verdict::Despawns;
    TriggerCheck trigger;
    EntityId threat; ///< The character that keeps it.
};

DespawnCheck checkDespawn(const Frame& frame, const Body& enemy);

/// Makes an empty placer's enemy at once. Null if it cannot appear. Other bodies may move in memory.
Body* spawnEnemy(const Frame& frame, EntityId placer);

// Switches

/// What would come of a use, and the numbers behind that.
struct UseCheck {
    enum class Verdict { Fires, LacksAKey, Blocked, TooFar, UsedUp, Disabled };

    Verdict verdict = Verdict::Fires;
    float distance = 0; ///< From the player's feet.
    Ray ray; ///< From its eye.

    bool isInReach() const { return verdict <= Verdict::LacksAKey; }
};

/// For a player who stands at `feet`.
UseCheck checkUse(const Frame& frame, const Body& player, Vec3 feet, EntityId lever);
/// What a blocked use met first.
Obstruction solidAlong(const Frame& frame, const Ray& ray);
/// The nearest switch that is in a living player's reach, or kNone.
EntityId switchAtHand(const Frame& frame, const Body& player);

// Targets

// An enemy that has just turned away from a character is steady for a while, or it would flit between two who take
// turns to hit it, and forget a fight whenever a pillar came between.
inline constexpr int kSteadyFor = 8 * kFramesPerSecond;
inline constexpr int kSteadyWaitsFor = 2 * kFramesPerSecond; ///< For a target that is out of reach.
inline constexpr float kSteadyTurnsFor = 1.5f; ///< Times its target's threat.

inline Threat* findThreat(std::span<Threat> table, EntityId target)
{
    for (Threat& threat : table) {
        if (threat.target == target)
            return &threat;
    }
    return nullptr;
}

/// The character with the highest threat above 0, reachable or not, or null.
Threat* mostWanted(const Frame& frame, const Body& enemy);

/// Whether nothing that stops sight lies along the ray.
bool isInSight(const Frame& frame, const Ray& ray);
/// How far along the ray, from 0 to 1, sight gets.
float sightAlong(const Frame& frame, const Ray& ray);

/// What an enemy's eyes make of a hostile. Each includes the one before.
enum class View { None, KeepsInSight, Notices };
/// Neither body need be in the state, so either may be put anywhere.
View viewOf(const Frame& frame, const Body& enemy, const Body& hostile);
/// Whether an enemy that is awake would hear the hostile, or begin to notice it. Either may be put anywhere.
bool wouldNotice(const Frame& frame, const Body& enemy, const Body& hostile);
/// Whether a think that may notice it looks at only a few of its points. That is so of a long wall at no threat, which
/// matters only when it is in the way, and is then found as a blocker.
bool isNoticedByGlances(const BodyType& target);

/// The point of a body axis, feet to head, that is nearest to `point`.
inline Vec3 nearestOnAxis(Vec3 feet, float height, Vec3 point)
{
    return {feet.x, glm::clamp(point.y, feet.y, feet.y + height), feet.z};
}

/// Whether a strike from these feet gets to the point: it is in range, with nothing solid between.
bool canStrike(const Frame& frame, Vec3 feet, float height, float range, Vec3 point, EntityId target);

/// Whether the enemy could strike or shoot the target from where it is, or after walking or breaking through to it.
bool canGetAt(const Frame& frame, const Body& enemy, const Body& target);
/// The destructible that the enemy would break to get at a character, or kNone.
EntityId blockerBetween(const Frame& frame, const Body& enemy, const Body& wanted);

// Hits

/// Whether a destructible's damaged_by lets the hit through. Characters take every hit.
bool takesDamageFrom(const Frame& frame, const Body& victim, EntityId by);

/// Whether the target is hostile, within `range` and in the open.
bool playerCanHit(const Frame& frame, const Body& player, const Body& target, float range);

/// Whether a player may lock on to the body: it is hostile, and its lock_on is `players` or `all`.
bool mayLockOn(const Frame& frame, const Body& player, const Body& target);

/// The frames until the blow that an enemy is winding up, or a projectile, hits a character who stays where it is.
/// Nothing if it would not, or if the enemy is yet to loose a projectile.
std::optional<int> framesUntilHit(const Frame& frame, const Body& enemy, const Body& victim);
std::optional<int> framesUntilHit(const Frame& frame, const Projectile& shot, const Body& victim);

/// How far an enemy would get in a lunge of that ability along `facing`, walls, ledges and its guard range allowing.
/// It is below 0 for a step back.
float lungeRoomOf(const Frame& frame, const Body& enemy, const AbilityPlan& ability, Vec2 facing);
/// The same for what is left of the lunge that it is winding up.
float lungeLeftOf(const Frame& frame, const Body& enemy);

// A player's kit

/// The one of that name in a character's present set, or kNone.
AbilityId findAbility(const Frame& frame, const Body& character, std::string_view name);
/// Why a step in the frame `when` would not start the ability, if nothing else happened first. Empty if it would.
Idle whyNotUsable(const Frame& frame, const Body& player, AbilityId ability, int when);
/// Whether a step for that ability would make the one in use go on to its `next`.
bool continuesCombo(const Frame& frame, const Body& player, AbilityId ability);
Idle whyNoDodge(const Frame& frame, const Body& player, int when);
/// Metres a second, of the dodge or lunge that the next frame carries a player on with. Zero if it has neither.
Vec2 carriedVelocityOf(const Frame& frame, const Body& player);
/// Whether the ability, with its lunge, gets to a hostile body from where the player stands.
bool abilityReaches(const Frame& frame, const Body& player, const AbilityPlan& ability, const Body& target);

// Moves and searches

inline constexpr int kSeeksSpotsAgainAfter = kFramesPerSecond / 2; ///< A search that found none.

/// From its last think until its suspicion is full or gone, if it goes on seeing what it saw then.
int framesToSettleSuspicion(const Frame& frame, const Body& enemy);

/// The best spot above 0 for that move of its behaviour, against its target, which it must have.
NavPoint bestSpotFor(const Frame& frame, const Body& enemy, int move);

/// A place beside a solid, on a character's navmesh.
struct CoverSpot {
    NavPoint ground;
    Vec2 towardsSolid{0};
};
/// Replaces `found` with the places within `range` of the character, nearest first.
void findCoverNear(const Frame& frame, const Body& character, float range, Array<CoverSpot>& found);
/// The hiding places that a searcher has yet to look into.
Array<Vec3> hidingPlacesLeft(const Frame& frame, const Body& enemy);

// Markup

/// Whom markup is scored against.
struct Viewer {
    Vec3 eye{0};
    Vec3 view{0, 0, 1};
};

Viewer viewerOf(const Frame& frame, const Body& player);

/// The score of a markup of the set at `spot`, if sightRayTo() it is clear and nothing vetoes it. It is for the enemy
/// of `placer`, if that has one. `markup` is kNone for one that is yet to be placed.
MarkupScore scoreSpot(const Frame& frame, EntityId set, EntityId placer, const Body& player, Vec3 spot,
                      EntityId markup);
Ray sightRayTo(const Viewer& viewer, Vec3 spot);

/// Scores a set against the living player nearest to it. With a `placer`, it is scored for that placer's enemy: markup
/// that another has taken or that it cannot walk to is vetoed, and considerations about the enemy count.
/// With `explain`, blocked rays say what they met.
MarkupRanking rankMarkup(const Frame& frame, EntityId set, EntityId placer = kNone, bool explain = true);

/// Where the enemy would stand at that markup or the fallback; on the navmesh if it walks, and then maybe nowhere.
std::optional<NavPoint> standAtMarkup(const Frame& frame, EntityId placer, EntityId markup);
} // namespace garrison
