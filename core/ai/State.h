#pragma once

#include "core/ai/World.h"
#include "core/base/Random.h"
#include "core/base/Result.h"
#include "core/layout/EntityFields.h"
#include "core/layout/Scenario.h"
#include "core/nav/Pathfinder.h"

#include <array>
#include <cstdint>

namespace garrison {

using BodyId = Id<struct Body>;

/// Long before frame 0.
inline constexpr int kNever = -1'000'000'000;

enum class Status : std::uint8_t {
    Idle, ///< An empty placer, an actor that is not armed, a relay or wave spawner not started, or a plain entity.
    Queued, ///< A placer in the spawn queue.
    Alive, ///< A placer's enemy, a player, or a standing destructible.
    Dead,
    Failed, ///< A placer whose enemy could not appear.
    Removed, ///< A placer emptied by `despawn`, or a lowered destructible.
    Armed,
    Running, ///< A relay that counts down, or a wave that is being fought.
    Pausing, ///< Between two waves.
    Done, ///< It has fired, and was for one use or is a wave spawner.
    Open,
    Shut,
};
std::span<const std::string_view> choicesOf(Status);

/// The order that says where an enemy belongs.
enum class Order : std::uint8_t {
    None,
    Go,
    Posted, ///< It has gone where it was sent, and guards that.
    Follow,
    Hold,
};
std::span<const std::string_view> choicesOf(Order);

enum class Role : std::uint8_t { Player, Enemy, Destructible };

/// What a character is doing, as its last think decided.
enum class Activity : std::uint8_t {
    Standing,
    Asleep,
    Returning, ///< To its post.
    Patrolling,
    Wandering,
    Chasing,
    Searching, ///< Going to where it last knew an unseen target to be.
    SeekingShot,
    Fighting, ///< In range of its target.
    GoingToMarkup,
    Walking, ///< A player.
    Moving, ///< To the spot of a move, or holding it.
    Suspicious,
    Investigating, ///< Going to a noise, or to where it lost its target.
    Looking, ///< About that place, for its search_time.
    Obeying, ///< The order to go.
    Following,
};
std::span<const std::string_view> choicesOf(Activity);

// State is hashed and saved as bytes, so its structs may have no padding. Each `spare` fills what would be some.
#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"
#endif

/// Why something happened to an entity.
struct Cause {
    enum class Source {
        Itself, ///< By its own rules.
        Step,
        Respawn,
        Call,
        Interrupt, ///< That step, which only events have as their cause.
        Progress, ///< It was so in the progress that was loaded.
    };

    Source source = Source::Itself;
    EdgeId edge; ///< Set if, and only if, the source is a call.
    int at = kNever; ///< The frame in which it arrived. A call set out its edge's delay before that.
    EntityId instigator; ///< The character who set the chain of calls off, or who respawned.

    bool operator==(const Cause&) const = default;
};

/// What a game has said of who is in charge of an enemy, or of all.
struct Control {
    enum class Word : std::uint8_t { Unsaid, Core, Game };

    Word motion = Word::Unsaid;
    Word timing = Word::Unsaid;
    Word outcome = Word::Unsaid;
    std::array<bool, 1> spare{};

    static Control of(std::optional<Owner> motion, std::optional<Owner> timing, std::optional<Owner> outcome)
    {
        const auto wordOf = [](std::optional<Owner> owner) {
            return owner ? (owner == Owner::Game ? Word::Game : Word::Core) : Word::Unsaid;
        };
        return {wordOf(motion), wordOf(timing), wordOf(outcome)};
    }
    /// With what it leaves unsaid taken from `under`.
    Control over(const Control& under) const
    {
        const auto first = [](Word a, Word b) { return a == Word::Unsaid ? b : a; };
        return {first(motion, under.motion), first(timing, under.timing), first(outcome, under.outcome)};
    }
    bool operator==(const Control&) const = default;
};

struct EntityState {
    Status status = Status::Idle;
    bool enabled = true;
    bool called = false; ///< A placer's request cannot lapse, and its enemy does not despawn by itself.
    bool appearsAwake = false; ///< A queued placer has been called again.
    bool needWasMet = false; ///< When a death actor last looked.
    Order order = Order::None; ///< A placer's orders wait here for its enemy, and end with that enemy.
    bool absent = false; ///< A `remove` step has taken it away, or it has yet to be added. It is then disabled too.
    bool hasFired = false; ///< Since it was last reset.
    Control control;
    BodyId body; ///< A placer has one while its enemy lives; a player or a destructible always.
    int changedAt = kNever; ///< The frame in which its status last changed,
    Cause cause; ///< and why.
    int firedAt = kNever;
    Cause lostCall; ///< The latest that would have started it, and found it disabled or lacking a key.
    EntityId killer;
    EntityId givenTarget; ///< For a queued placer's enemy to start with.
    int wave = 0; ///< A wave spawner's present wave, from 1.
    EntityId checkpoint; ///< The last that a player came near.
    int callsOnTheirWay = 0; ///< How many of State::pendingCalls it sent.
    EntityId orderedWith; ///< Where to go, or whom to follow.
    int orderedRules = kNone; ///< In World::ruleNames.
    EntityId orderedMarkup;
    Cause orderedBy; ///< Of the latest order.

    bool operator==(const EntityState&) const = default;
};

/// Its status, or "disabled". A zero follows the text.
inline std::string_view statusWordOf(const EntityState& entity)
{
    return entity.enabled ? nameOf(entity.status) : "disabled";
}

/// Anything that can be seen and hit. What every frame reads of every character is here.
struct Body {
    Vec3 position{0};
    int cell = kNone; ///< On its agent's navmesh, or the far end's while on a link. kNone if it is off the navmesh.
    Vec2 facing{0, 1};
    Vec2 velocity{0}; ///< Metres a second, in its last move.
    Vec3 trailFrom{0}; ///< Where that move began.
    int trailUntil = kNever; ///< The last frame whose triggers have yet to see that move.
    EntityId entity;
    TypeId type;
    BehaviourId behaviour; ///< A character's present ability set and rules.
    FactionId faction;
    EntityId target; ///< Whom it means to attack: an enemy's choice, or a player's lock-on.
    float health = 0;
    float armor = 0;
    int thresholdsPassed = 0; ///< Of its type's.
    int bornAt = 0;
    int updateEvery = 1;
    int thinkPhase = kNone; ///< It thinks in frames with this remainder. kNone while asleep.
    AbilityId ability; ///< The one that it is using.
    int movedAt = 0;
    int restUntil = 0; ///< Hemmed in by others, it does not try to walk until this frame.
    int rootedUntil =
        kNever; ///< It neither turns nor walks before this frame: it is staggered, or committed to a blow.
    float lift = 0; ///< How high a jump has taken it above the ground that it is chased by.
    float rank = 0; ///< Right of way in a crowd: the lower goes first, and 0 cannot be pushed.
    Role role = Role::Enemy;
    Activity activity = Activity::Standing;
    bool alive = false;
    bool jostled = false; ///< Someone may be overlapping it.
    bool mayDespawn = false;
    bool mayWalk = false;
    bool posed = false; ///< A game moves it.
    bool isTimedByGame = false; ///< Its abilities wait for a `land` step.
    bool busyMoving = false; ///< It has somewhere to go or something to face.
    bool crouching = false;
    bool sprinting = false;
    std::array<bool, 1> spare{};
};

/// The way that a character is walking.
struct Course {
    static constexpr int kMostWaypoints = 8;
    static constexpr int kStuckAfter = 3 * kFramesPerSecond;

    std::array<Waypoint, kMostWaypoints> waypoints{};
    int next = 0;
    int count = 0;
    Vec3 goal{0};
    int navVersion = 0; ///< Of the navmesh that it was planned on.
    Vec3 linkEnd{0};
    int leap = kNone; ///< The link that it is on, if that is a drop, mantle or jump,
    int leaptAt = 0; ///< the frame in which it set out,
    Vec3 leaptFrom{0}; ///< and from where.
    int stalledFor = 0; ///< Frames in which it has tried to walk and got no nearer.
    float bestRemaining = 0;
    int queuedAt = kNever; ///< The last frame in which someone who can move on was in its way.
    int queueMovedAt = 0; ///< The last frame in which it, or the queue that it stands in, got on.
    int metAt = kNever; ///< The last frame in which it, or that queue, met someone coming the other way.
    int pressesUntil = kNever; ///< Until this frame it may push those who fight in a narrow place.
    Vec2 lastStep{0}; ///< The direction of its latest step,
    int steppedAt = kNever; ///< and its frame.
    int retryAt = kNever; ///< Crowded out of its goal, it counts as there until this frame.
    float side = 1; ///< Which way it prefers to step round others.
    bool active = false;
    bool onLink = false;
    bool bumped = false; ///< It met a wall since its last think.
    bool crowded = false; ///< Someone was in its way when it last tried to walk.
    bool isShareable = false; ///< Standing next to someone who is at the same goal is as good as being there.
    bool hasArrived = false; ///< It ended at its goal, or next to such a one.
    std::array<bool, 2> spare{};

    /// Whether it is walking straight to its goal.
    bool isOnLastLeg() const { return active && !onLink && ahead().size() == 1 && ahead()[0].remaining == 0; }
    std::span<const Waypoint> ahead() const
    {
        return std::span(waypoints).first(static_cast<std::size_t>(count)).subspan(static_cast<std::size_t>(next));
    }
};

/// The move that an enemy is making.
struct Manoeuvre {
    int move = kNone; ///< In its behaviour.
    int lastMove = kNone;
    Vec3 spot{0};
    float score = 0; ///< When it was taken.
    int takenAt = kNever;
    int endsAt = kNever; ///< kNever until it has arrived.
    int givesUpAt = kNever; ///< If it has not arrived by then.
    std::uint32_t spotless = 0; ///< A bit for each move that has lately found no spot,
    int triesAgainAt = kNever; ///< and when it may look again.
};

/// An enemy's doubt about someone whom it has not yet noticed.
struct Suspicion {
    static constexpr float kTurnsToLook = 0.5f;

    float level = 0; ///< From 0 to 1.
    EntityId suspect;
    Vec3 where{0};
    int seenAt = kNever;
    float nearness = 0; ///< At that sighting: 0 at the edge of its notice range, and 1 at no distance.

    bool makesItLook() const { return suspect != kNone && level >= kTurnsToLook; }
};

/// An enemy's search round a noise, or round where it lost its target.
struct Hunt {
    enum class Phase { None, Going, Looking };
    enum class Clue { LostTarget, Noise };

    Phase phase = Phase::None;
    Clue clue = Clue::LostTarget;
    Vec3 centre{0};
    int endsAt = kNever;
    int spot = kNone; ///< The hiding place that it is walking to.
    std::array<std::uint32_t, 2> spotsLeft{}; ///< A bit for each hiding place.
    int turnsAt = kNever; ///< When it next looks another way.
};

/// How the core would move an enemy that a game moves.
struct Steering {
    Vec3 velocity{0}; ///< Metres a second.
    Vec2 facing{0, 1};
    NavPoint ground; ///< Where that velocity takes it.
};

/// A player's latest dodge.
struct Dodge {
    int startedAt = kNever;
    int endsAt = kNever; ///< The first frame after it. A stagger or a death brings it forward.
    Vec2 way{0};
};

/// The rest of a character, which is read when it thinks or acts.
struct Mind {
    Course course;
    Vec2 look{0, 1}; ///< The way that it turns to face while it stands.
    int lastThink = kNever;
    int threatCount = 0;
    int targetPoint = 0;
    int steadyUntil = kNever; ///< Having lately turned away from a target, it is slow to do so again until this frame.
    int targetInReachAt = kNever;
    float strikeRange = 0; ///< Of the blow that it is closing in for.
    int guardLiftedUntil = kNever; ///< Its guard range is lifted until this frame.
    int attackedAt = kNever; ///< From within its defense range.
    int healthCallsMade = 0;

    EntityId abilityTarget;
    int abilityPoint = 0;
    int landsAt = kNever; ///< kNever once it has landed.
    int windUpLeft = kNone; ///< Frames, as of when a game took its timing over.
    int freeAt = kNever; ///< When its ability is over.
    int appearsUntil = kNever; ///< The end of its spawn time.
    float guardArmor = 0; ///< Added by a `defend` ability while that lasts.
    int startedAt = kNever; ///< Its latest ability.
    Vec3 aim{0}; ///< It follows the target until the ability locks.
    int hitAt = kNever;
    float poiseLost = 0; ///< As of that hit.
    int staggeredUntil = kNever;
    int reactsUntil = kNever;
    EntityId turnTarget;
    int turnEndsAt = kNever; ///< It counts towards max_attackers on `turnTarget` until this frame.
    int waitingSince = kNever; ///< For its turn to strike.

    Vec3 home{0}; ///< Where it appeared.
    Vec3 post{0}; ///< That, or where an order has put it.
    Vec2 postFacing{0, 1};
    Vec2 stopFacing{0}; ///< At the route's stop where it waits, if that has one.
    Manoeuvre manoeuvre;
    Suspicion suspicion;
    Hunt hunt;
    int routePoint = 0;
    int routeStep = 1; ///< -1 on the way back, and 0 at the end of a route that is walked once.
    int idleUntil = 0;
    EntityId markup; ///< The markup that it has taken; kNone for the fallback.
    int askMarkupAt = 0;

    Vec3 shotSpot{0};
    Vec3 shotTarget{0}; ///< Where the target was when it last looked for a spot to shoot from.
    int shotSoughtAt = kNever;
    int shotNavVersion = 0;

    Steering steering;
    int posedAt = kNever;
    float pitch = 0; ///< A player's, in degrees.
    Vec2 heading{0}; ///< The way that a player is being steered.
    Dodge dodge;
    bool hasShotSpot = false;
    bool keepsFacing = false; ///< A walking player ends up facing `look`.
    bool closing = false; ///< It is near enough to its target to stop or follow between thinks.
    bool hasUnusedTurn = false; ///< It queued for the turn that it holds, and has not struck yet.
    bool isAlerted = false; ///< It has made its on_alert calls, and its table has had a character ever since.
    bool hasReacted = false; ///< Likewise for its reaction_time.
    bool isGoingHome = false; ///< Released from an order, it walks back even if its placer holds position.
    bool goesOn = false; ///< A player has asked for the `next` of the ability that it is using.
};

/// Metres a second. For anyone but an enemy that a game moves, it is the velocity that it has.
inline Vec3 wantedVelocityOf(const Body& character, const Mind& mind)
{
    return character.role == Role::Enemy && character.posed ? mind.steering.velocity : atHeight(character.velocity, 0);
}

/// One entry of a threat table, as of the enemy's last think.
struct Threat {
    EntityId target;
    float threat = 0;
    int point = 0;
    EntityId blocker; ///< The destructible that cuts the way to it.
    int forgetAt = 0;
    Vec3 lastKnown{0};
    bool visible = false;
    bool meleeReachable = false;
    bool rangedReachable = false;
    bool isBlocker = false;

    bool isReachable() const { return meleeReachable || rangedReachable; }
};

/// A call that is on its way, or a relay's countdown.
struct PendingCall {
    enum class Sort { Call, Countdown };

    int frame = 0; ///< In which it is due.
    Sort sort = Sort::Call;
    EntityId from;
    Cause cause; ///< What the entity that it acts on will be told: a call's own edge, or what started the relay.
};

/// A shot or a thrown area in flight.
struct Projectile {
    Vec3 position{0};
    Vec3 direction{0, 0, 1};
    float left = 0; ///< Metres to the end of its range, or to where it bursts.
    AbilityId ability;
    EntityId by; ///< May be dead or gone.
    FactionId faction;
    EntityId target;
    EntityId evadedBy; ///< The last whose dodge it has flown through, and whom it can no longer hit.
    float wide = 0; ///< By how much it has passed its target's middle,
    bool hasPassed = false; ///< if it has.
    std::array<bool, 3> spare{};
};

/// A number that the game has set.
struct Variable {
    std::uint64_t name = 0; ///< See variableKey().
    EntityId owner; ///< A placer, or kNone for the level.
    float value = 0;
};
std::uint64_t variableKey(std::string_view name);

/// A character that is inside a trigger actor's volume.
struct Occupant {
    EntityId trigger;
    EntityId entity;
    int bornAt = 0;

    auto operator<=>(const Occupant&) const = default;
};

/// An entity that is not the layout's: see Roster.
struct Addition {
    std::uint64_t key = 0; ///< Of all that decides what it and those before it are.
    int textAt = 0; ///< In State::additionTexts.
    int textSize = 0;
    int serial = 0; ///< Which of the run's `add` steps last added it, from 1.
    Vec3 position{0};
    Vec2 facing{0, 1};
};

struct Counters {
    Random random;
    std::uint64_t seed = 0;
    std::uint64_t additionsStamp = 0; ///< Changes with each `add`.
    int addsMade = 0;
    int entitiesInUse = 0; ///< The entities and obstacles after these are a Roster's padding, and no part of the state.
    int obstaclesInUse = 0;
    Control control; ///< The default for all enemies.
    int frame = -1; ///< The last frame that ran.
    int navVersion = 0; ///< Rises whenever an obstacle or link changes.
    int deathsChangedAt = 0; ///< Death actors look only in this frame and the next.
    int navChangedAt = kNever;
};

#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

/// All that changes during a run, as one copyable value.
struct State : Counters {
    ById<EntityId, EntityState> entities;
    /// The layout's destructibles', then its players', then the rest. An enemy's is used again once it is gone.
    ById<BodyId, Body> bodies;
    Array<Mind> minds; ///< For the bodies after the layout's destructibles'.
    Array<Threat> threats; ///< max_threats for each mind.
    Array<int> readyAt; ///< World::mostAbilities for each mind: the frame in which each cooldown ends.
    Array<BodyId> players; ///< Living or not.
    Array<BodyId> enemies; ///< The live enemies' bodies, in layout order.
    Array<BodyId> freeBodies;
    Array<int> thinkLoad; ///< How many enemies think in each phase.
    Array<EntityId> spawnQueue; ///< Placers, oldest first.
    Array<EntityId> heldBack; ///< Placers emptied by `despawn`, whose condition must lapse before it counts again.
    Array<PendingCall> pendingCalls; ///< Soonest first.
    Array<Occupant> occupants; ///< Sorted.
    Array<Projectile> projectiles; ///< Oldest first.
    Array<Variable> variables; ///< By name, and then by owner.
    Array<Obstacle> obstacles;
    Array<std::uint8_t> linksOpen;
    Array<char> newFactions; ///< The names that only a step has used, each ended by a zero.
    Array<Addition> additions; ///< For the entities after the layout's.
    Array<char> additionTexts;

    /// The state before frame 0.
    static State initial(const World& world, int seed);

    /// Calls `visit` on each array. Hashing, saving and measuring all go through here.
    template <typename Self, typename Visit>
    static void forEachArray(Self& state, Visit visit)
    {
        [&](auto&... arrays) {
            (visit(arrays), ...);
        }(state.entities, state.bodies, state.minds, state.threats, state.readyAt, state.players, state.enemies,
          state.freeBodies, state.thinkLoad, state.spawnQueue, state.heldBack, state.pendingCalls, state.occupants,
          state.projectiles, state.variables, state.obstacles, state.linksOpen, state.newFactions, state.additions,
          state.additionTexts);
    }

    /// The body of a living character or a standing destructible, or null.
    const Body* bodyOf(EntityId entity) const
    {
        const BodyId body = entity == kNone ? BodyId() : entities[entity].body;
        return body != kNone && bodies[body].alive ? &bodies[body] : nullptr;
    }
    Body* bodyOf(EntityId entity) { return const_cast<Body*>(static_cast<const State&>(*this).bodyOf(entity)); }

    BodyId idOf(const Body& body) const { return bodies.idOf(body); }
    int mindIndexOf(const Body& character) const { return idOf(character).index() - (bodies.count() - minds.count()); }
    const Mind& mindOf(const Body& character) const { return minds[mindIndexOf(character)]; }
    Mind& mindOf(const Body& character) { return minds[mindIndexOf(character)]; }

    /// An enemy's threat table, in the order of entry.
    std::span<const Threat> threatsOf(const World& world, const Body& enemy) const
    {
        return {threats.data() + std::ptrdiff_t{mindIndexOf(enemy)} * world.settings().maxThreats,
                static_cast<std::size_t>(mindOf(enemy).threatCount)};
    }
    std::span<Threat> threatsOf(const World& world, const Body& enemy)
    {
        const auto table = static_cast<const State&>(*this).threatsOf(world, enemy);
        return {const_cast<Threat*>(table.data()), table.size()};
    }

    /// The frames in which an enemy's cooldowns end, by AbilityPlan::slot.
    std::span<int> cooldownsOf(const World& world, const Body& enemy)
    {
        return {readyAt.data() + std::ptrdiff_t{mindIndexOf(enemy)} * world.mostAbilities,
                static_cast<std::size_t>(world.mostAbilities)};
    }

    /// The owner's, else the level's, else 0.
    float variableOf(EntityId owner, std::string_view name) const;
    void setVariable(const Variable& variable);

    std::string_view factionName(const World& world, FactionId faction) const;
    /// Numbers it, if it is new.
    FactionId factionNamed(const World& world, const std::string& name);
    /// kNone if there is none of that name, or it is absent.
    EntityId find(const World& world, std::string_view name) const
    {
        const EntityId entity = world.find(name);
        return entity == kNone || entities[entity].absent ? kNone : entity;
    }
    /// Null for one of the layout's, or one that has never been added.
    const Addition* additionOf(const World& world, EntityId entity) const
    {
        const int index = entity.index() - world.authoredCount;
        return index >= 0 && index < additions.count() ? &additions[index] : nullptr;
    }
    std::string_view textOf(const Addition& addition) const
    {
        return {additionTexts.data() + addition.textAt, static_cast<std::size_t>(addition.textSize)};
    }
    Control controlOf(EntityId placer) const { return entities[placer].control.over(control); }
    /// The first of an entity's `needs` that has not fired, or kNone.
    EntityId keyMissingFor(const World& world, EntityId entity) const;
    /// Whether waves and death actors count the entity as dead.
    bool countsAsDead(const World& world, EntityId entity) const;
    /// Whether an enemy has been trying to walk for seconds, and not because it waits in a queue.
    bool isStuck(const Body& enemy) const;

    /// The first promise that a state between two frames breaks. The tests ask after every frame.
    Result<> checkInvariants(const World& world) const;

    /// Hashes compare runs of one release only.
    std::uint64_t hashValue() const;
    /// The same in sixteen hexadecimal digits.
    std::string hash() const;
    std::size_t byteSize() const;

    /// Calls `visit` on the bytes of each array, without a Roster's padding.
    template <typename Visit>
    void forEachPart(Visit visit) const
    {
        forEachArray(*this, [&]<typename List>(const List& array) {
            auto items = std::span(array);
            if constexpr (std::is_same_v<List, decltype(entities)>)
                items = items.first(static_cast<std::size_t>(entitiesInUse));
            if constexpr (std::is_same_v<List, decltype(obstacles)>)
                items = items.first(static_cast<std::size_t>(obstaclesInUse));
            visit(std::as_bytes(items));
        });
    }
};

} // namespace garrison
