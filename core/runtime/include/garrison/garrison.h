#ifndef GARRISON_H
#define GARRISON_H

/* Garrison's AI core, for a game. This is C99. The library opens no file or socket, starts no thread and prints
 * nothing.
 *
 * Space: metres, Y up, right-handed, in the layout's world space. Yaw is in degrees: 0 faces +Z and 90 faces +X.
 * Text is UTF-8. One thread at a time may use a game.
 *
 * Failure: a function that gives false, or 0 for a handle or a size, has changed nothing, and garrison_error() says
 * why. A reader also gives 0 when there is nothing to read. While a game is inside one of its callbacks it refuses
 * every call but garrison_error() and garrison_text().
 *
 * Arrays are the caller's. A function that fills one takes its `capacity` in items and, if that struct may grow, its
 * `stride`, which is the size of an item as the caller was compiled. It gives how many there are, and writes those that
 * fit. Later releases may add functions, enumerators, and fields at the end of a struct. No struct holds a pointer or
 * any padding, so each has the same layout on every platform. */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(GARRISON_STATIC)
#define GARRISON_API
#elif !defined(_WIN32)
#define GARRISON_API __attribute__((visibility("default")))
#elif defined(GARRISON_BUILDING)
#define GARRISON_API __declspec(dllexport)
#else
#define GARRISON_API __declspec(dllimport)
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-*, readability-identifier-naming, performance-enum-size) */

#define GARRISON_STEPS_PER_SECOND 60

typedef struct garrison_game garrison_game;

/* An entity, or 0 for none. It outlasts deaths, restores and reloads, and goes stale when the entity is removed. A
 * restore to before an `add` takes that handle back, and the next `add` gets it. */
typedef uint32_t garrison_id;
/* A name, or 0 for none. One game gives the same word for the same text, so a word can be compared or be a key. */
typedef uint32_t garrison_word;

typedef struct garrison_vec3 {
    double x, y, z;
} garrison_vec3;

/* ---- Names of things. A struct holds each of these as an int32_t. ---- */

typedef enum garrison_kind {
    GARRISON_KIND_PLAYER,
    GARRISON_KIND_PLACER,
    GARRISON_KIND_VOLUME,
    GARRISON_KIND_TRIGGER_ACTOR,
    GARRISON_KIND_DEATH_ACTOR,
    GARRISON_KIND_RELAY,
    GARRISON_KIND_WAVE_SPAWNER,
    GARRISON_KIND_DOOR,
    GARRISON_KIND_DESTRUCTIBLE,
    GARRISON_KIND_ROUTE,
    GARRISON_KIND_MARKUP_SET,
    GARRISON_KIND_MARKUP,
    GARRISON_KIND_NAV_LINK,
    GARRISON_KIND_CHECKPOINT,
    GARRISON_KIND_MARKER,
    GARRISON_KIND_SWITCH
} garrison_kind;

typedef enum garrison_state {
    GARRISON_STATE_IDLE,
    GARRISON_STATE_QUEUED,
    GARRISON_STATE_ALIVE,
    GARRISON_STATE_DEAD,
    GARRISON_STATE_FAILED,
    GARRISON_STATE_REMOVED,
    GARRISON_STATE_ARMED,
    GARRISON_STATE_RUNNING,
    GARRISON_STATE_PAUSING,
    GARRISON_STATE_DONE,
    GARRISON_STATE_OPEN,
    GARRISON_STATE_SHUT
} garrison_state;

typedef enum garrison_activity {
    GARRISON_ACTIVITY_STANDING,
    GARRISON_ACTIVITY_ASLEEP,
    GARRISON_ACTIVITY_RETURNING,
    GARRISON_ACTIVITY_PATROLLING,
    GARRISON_ACTIVITY_WANDERING,
    GARRISON_ACTIVITY_CHASING,
    GARRISON_ACTIVITY_SEARCHING,
    GARRISON_ACTIVITY_SEEKING_SHOT,
    GARRISON_ACTIVITY_FIGHTING,
    GARRISON_ACTIVITY_GOING_TO_MARKUP,
    GARRISON_ACTIVITY_WALKING,
    GARRISON_ACTIVITY_MOVING,
    GARRISON_ACTIVITY_SUSPICIOUS,
    GARRISON_ACTIVITY_INVESTIGATING,
    GARRISON_ACTIVITY_LOOKING,
    GARRISON_ACTIVITY_OBEYING,
    GARRISON_ACTIVITY_FOLLOWING
} garrison_activity;

typedef enum garrison_order {
    GARRISON_ORDER_NONE,
    GARRISON_ORDER_GO,
    GARRISON_ORDER_POSTED,
    GARRISON_ORDER_FOLLOW,
    GARRISON_ORDER_HOLD
} garrison_order;

typedef enum garrison_leap {
    GARRISON_LEAP_NONE,
    GARRISON_LEAP_DROP,
    GARRISON_LEAP_MANTLE,
    GARRISON_LEAP_JUMP,
    GARRISON_LEAP_LINK /* A nav link, or a flight. */
} garrison_leap;

typedef enum garrison_ability_kind {
    GARRISON_ABILITY_KIND_MELEE,
    GARRISON_ABILITY_KIND_RANGED,
    GARRISON_ABILITY_KIND_AREA,
    GARRISON_ABILITY_KIND_DEFEND,
    GARRISON_ABILITY_KIND_SUPPORT,
    GARRISON_ABILITY_KIND_CUSTOM
} garrison_ability_kind;

typedef enum garrison_phase {
    GARRISON_PHASE_AIMING, /* It winds up, and still follows its target. */
    GARRISON_PHASE_LOCKED, /* It winds up, and no longer does. */
    GARRISON_PHASE_LASTING, /* A defence is up. */
    GARRISON_PHASE_RECOVERING
} garrison_phase;

typedef enum garrison_event_kind {
    GARRISON_EVENT_KIND_SPAWN_REQUESTED,
    GARRISON_EVENT_KIND_SPAWN_DROPPED,
    GARRISON_EVENT_KIND_SPAWN_FAILED,
    GARRISON_EVENT_KIND_SPAWNED,
    GARRISON_EVENT_KIND_DESPAWNED,
    GARRISON_EVENT_KIND_TARGET_CHANGED,
    GARRISON_EVENT_KIND_ABILITY,
    GARRISON_EVENT_KIND_DAMAGED,
    GARRISON_EVENT_KIND_HEALED,
    GARRISON_EVENT_KIND_THRESHOLD,
    GARRISON_EVENT_KIND_DIED,
    GARRISON_EVENT_KIND_FIRED,
    GARRISON_EVENT_KIND_DOOR_OPENED,
    GARRISON_EVENT_KIND_DOOR_SHUT,
    GARRISON_EVENT_KIND_RAISED,
    GARRISON_EVENT_KIND_LOWERED,
    GARRISON_EVENT_KIND_RESPAWNED,
    GARRISON_EVENT_KIND_WAVE_STARTED,
    GARRISON_EVENT_KIND_MARKUP_CHOSEN,
    GARRISON_EVENT_KIND_CALL_DROPPED,
    GARRISON_EVENT_KIND_LANDED,
    GARRISON_EVENT_KIND_MISSED,
    GARRISON_EVENT_KIND_INTERRUPTED,
    GARRISON_EVENT_KIND_STAGGERED,
    GARRISON_EVENT_KIND_MOVED,
    GARRISON_EVENT_KIND_SUSPICIOUS,
    GARRISON_EVENT_KIND_SEARCHING,
    GARRISON_EVENT_KIND_GAVE_UP,
    GARRISON_EVENT_KIND_ARRIVED,
    GARRISON_EVENT_KIND_STRUCK,
    GARRISON_EVENT_KIND_ADDED,
    GARRISON_EVENT_KIND_REMOVED,
    GARRISON_EVENT_KIND_REFUSED,
    GARRISON_EVENT_KIND_DODGE,
    GARRISON_EVENT_KIND_EVADED
} garrison_event_kind;

typedef enum garrison_owner { GARRISON_OWNER_UNCHANGED, GARRISON_OWNER_CORE, GARRISON_OWNER_GAME } garrison_owner;

/* The name that files use for a value, as in garrison_name_of("event_kind", GARRISON_EVENT_KIND_DIED). `what` is one
 * of the types above without its prefix. Null if there is no such type or value. */
GARRISON_API const char* garrison_name_of(const char* what, int32_t value);
/* As in "0.2.0". */
GARRISON_API const char* garrison_version(void);

/* ---- A game ---- */

/* Takes the bytes of a `runtime` export, and keeps no pointer to them. Gives null, with a message, or a game with the
 * seed 1 whose first step runs frame 0. */
GARRISON_API garrison_game* garrison_load(const void* bytes, size_t size, char* error, size_t error_size);
GARRISON_API void garrison_free(garrison_game* game);
/* Why the last call that failed did. It lasts until the next failure. */
GARRISON_API const char* garrison_error(const garrison_game* game);

/* Hears of every failure as it happens, and of enemies that cannot spawn. Null stops it. */
typedef void garrison_log(void* user, const char* message);
GARRISON_API bool garrison_log_to(garrison_game* game, garrison_log* log, void* user);

/* Goes back to before frame 0. */
GARRISON_API bool garrison_restart(garrison_game* game, int32_t seed);
/* Restarts, and from then on takes the steps of one of the layout's scenarios before the game's own inputs. Gives its
 * length in frames, or -1. */
GARRISON_API int32_t garrison_play_scenario(garrison_game* game, const char* name);
/* Changes to another export of the level, keeping the progress and the handles. */
GARRISON_API bool garrison_reload(garrison_game* game, const void* bytes, size_t size);
/* Rises with each reload. What a game has built from the layout or the triangles is then out of date. */
GARRISON_API uint32_t garrison_revision(const garrison_game* game);

/* Runs one frame, with the inputs given since the last. */
GARRISON_API bool garrison_step(garrison_game* game);
/* The last frame that ran, or -1. */
GARRISON_API int32_t garrison_frame(const garrison_game* game);
/* Of the whole state. It is the same on every platform, and `garrison sim` prints it in hex. */
GARRISON_API uint64_t garrison_hash(const garrison_game* game);

/* ---- Names ---- */

GARRISON_API garrison_id garrison_find(const garrison_game* game, const char* name);
/* These last as long as the game. They are empty for 0, and may be for a stale handle. */
GARRISON_API const char* garrison_name(const garrison_game* game, garrison_id entity);
GARRISON_API const char* garrison_text(const garrison_game* game, garrison_word word);
GARRISON_API garrison_word garrison_word_for(const garrison_game* game, const char* text);
/* As in "alive", "dead", "open", "shut" or "disabled". Empty for a stale handle. */
GARRISON_API const char* garrison_status(const garrison_game* game, garrison_id entity);
/* The layout of `garrison export --to json`, unindented, with each entity's `custom` data. It lasts until a reload. */
GARRISON_API const char* garrison_layout(const garrison_game* game);

/* ---- Inputs ----
 *
 * Each is a step of a scenario, and takes effect in the next garrison_step(), in the order given. One that could have
 * no effect is refused, judged as if those before it had run. A `by` or a `target` of 0 is nobody. */

/* A float that is left out. */
#define GARRISON_UNSET (-1e30f)

typedef struct garrison_pose {
    garrison_vec3 position; /* Its feet. The core rounds this to 1 mm, and the angles to 0.1 degrees. */
    garrison_id who;
    float yaw; /* Or GARRISON_UNSET. */
    float pitch; /* How far a player looks up. */
    uint32_t reserved;
} garrison_pose;

/* Says where the game has put players, and enemies that it moves. A character trips the triggers on the way from its
 * last pose, unless that is over 3 m off. Gives how many were taken: one that is refused does not stop the others. */
GARRISON_API size_t garrison_set_poses(garrison_game* game, const garrison_pose* poses, size_t count, size_t stride);

/* Says who moves an enemy, who says when its abilities land, and who applies their results. `enemy` 0 sets the default
 * for all. Each of the three is a garrison_owner. */
GARRISON_API bool garrison_control(garrison_game* game, garrison_id enemy, int32_t motion, int32_t timing,
                                   int32_t outcome);
/* The enemy's animation has reached the moment of the hit. */
GARRISON_API bool garrison_land(garrison_game* game, garrison_id enemy);
/* Cancels a character's ability, and staggers it for that long. */
GARRISON_API bool garrison_interrupt(garrison_game* game, garrison_id who, float seconds);
/* `amount` is before armor. A `poise_damage` of GARRISON_UNSET is the same as `amount`. */
GARRISON_API bool garrison_damage(garrison_game* game, garrison_id who, float amount, float poise_damage,
                                  garrison_id by);
/* The game's own figure. A fall counts as a hit of that size with no armor. */
GARRISON_API bool garrison_set_health(garrison_game* game, garrison_id who, float health, garrison_id by);
GARRISON_API bool garrison_kill(garrison_game* game, garrison_id who, garrison_id by);
/* At its last checkpoint. Unless it is `alone`, the level is put back too. */
GARRISON_API bool garrison_respawn(garrison_game* game, garrison_id player, bool alone);

/* A new player, placer, destructible or marker. `fields_json` is null, or an object with the fields of a layout entity.
 * The handle can be used for further inputs at once. */
GARRISON_API garrison_id garrison_add(garrison_game* game, const char* name, int32_t kind,
                                      const garrison_vec3* position, float yaw, const char* fields_json);
/* Takes away what was added, or a player. */
GARRISON_API bool garrison_remove(garrison_game* game, garrison_id who);

/* `verb` is as in a layout's calls: "call", "shut", "despawn", "alert", "go"... `with` is null, or the name that an
 * order takes. */
GARRISON_API bool garrison_call(garrison_game* game, garrison_id entity, const char* verb, const char* with);
/* With a null `position` it rises where it was placed. */
GARRISON_API bool garrison_raise(garrison_game* game, garrison_id destructible, const garrison_vec3* position,
                                 float yaw);
GARRISON_API bool garrison_lower(garrison_game* game, garrison_id destructible);
GARRISON_API bool garrison_teleport(garrison_game* game, garrison_id who, const garrison_vec3* position, float yaw);
GARRISON_API bool garrison_set_faction(garrison_game* game, garrison_id who, const char* faction);
GARRISON_API bool garrison_give_target(garrison_game* game, garrison_id enemy, garrison_id target);
/* Below 0 takes the target out of the enemy's table. */
GARRISON_API bool garrison_set_threat(garrison_game* game, garrison_id enemy, garrison_id target, float threat);
/* For the input `variable`: an enemy's own or, with `enemy` 0, the level's. */
GARRISON_API bool garrison_set_variable(garrison_game* game, garrison_id enemy, const char* name, float value);
/* Draws the idle enemies within `range`. */
GARRISON_API bool garrison_noise(garrison_game* game, const garrison_vec3* position, float range);
GARRISON_API bool garrison_crouch(garrison_game* game, garrison_id player, bool on);
/* Works a switch. One that is in reach but lacks what it needs is taken, and sends `refused`. */
GARRISON_API bool garrison_use(garrison_game* game, garrison_id player, garrison_id target);
/* The nearest switch that a living player can reach, for a prompt, or 0. The export's triangles judge that. */
GARRISON_API garrison_id garrison_switch_at_hand(const garrison_game* game, garrison_id player);

/* For a player that the core moves and fights for, such as a bot. A `heading` of GARRISON_UNSET stops it. */
GARRISON_API bool garrison_walk(garrison_game* game, garrison_id player, const garrison_vec3* to, float yaw);
GARRISON_API bool garrison_steer(garrison_game* game, garrison_id player, float heading, float yaw);
GARRISON_API bool garrison_attack(garrison_game* game, garrison_id player, garrison_id target, float amount,
                                  float poise_damage, float range);
GARRISON_API bool garrison_lock_on(garrison_game* game, garrison_id player, garrison_id target, int32_t point);

/* A player's kit, whoever moves the player. An ability with no `target` takes the player's lock-on, or else the best in
 * reach along `yaw`, or with a `yaw` of GARRISON_UNSET the nearest. With nobody there it goes along `yaw` and `pitch`.
 * Asking for it again while it lasts makes its `next` follow. */
GARRISON_API bool garrison_use_ability(garrison_game* game, garrison_id player, const char* ability, garrison_id target,
                                       float yaw, float pitch);
GARRISON_API bool garrison_sprint(garrison_game* game, garrison_id player, bool on);
/* A `heading` of GARRISON_UNSET is the way that it is going, or else backwards. */
GARRISON_API bool garrison_dodge(garrison_game* game, garrison_id player, float heading);

/* Any step, without its frame: {"do": "damage", "who": "guard", "amount": 20}. It allocates. */
GARRISON_API bool garrison_submit(garrison_game* game, const char* step_json);

/* ---- What the last frame left ---- */

/* A field that its kind has no use for is 0. */
typedef struct garrison_event {
    int32_t kind;
    int32_t frame;
    garrison_id who;
    garrison_id other; /* The target, attacker, healer, killer or markup, or where an order led. */
    garrison_word ability;
    garrison_word move;
    /* Of a miss: "out_of_range", "out_of_arc", "blocked", "dodged", "target_gone", "evaded" or "no_target". Of a failed
     * spawn: a sentence. */
    garrison_word reason;
    float amount; /* The health lost or restored. For `struck`, the blow before armor. */
    float poise_damage; /* For `struck`. */
    float health; /* What is left. */
    int32_t wave; /* From 1. */
    float percent; /* Of a threshold, as are the rest. */
    float armor;
    garrison_word material_slot;
    garrison_word socket;
    garrison_word effect;
} garrison_event;

GARRISON_API size_t garrison_events(const garrison_game* game, garrison_event* out, size_t capacity, size_t stride);

#define GARRISON_FLAG_PLAYER 1u
#define GARRISON_FLAG_CROUCHING 2u
#define GARRISON_FLAG_STAGGERED 4u
#define GARRISON_FLAG_ROOTED 8u /* It neither turns nor walks, but for a lunge. */
#define GARRISON_FLAG_GAME_MOVES 16u
#define GARRISON_FLAG_GAME_TIMES 32u
#define GARRISON_FLAG_SPRINTING 64u
#define GARRISON_FLAG_DODGING 128u
#define GARRISON_FLAG_SAFE 256u /* It is in the frames of a dodge in which no blow or shot hits it. */

typedef struct garrison_character {
    garrison_vec3 position; /* Its feet. */
    garrison_vec3 velocity; /* Metres a second, on the ground plane. */
    garrison_id id;
    garrison_word type; /* Its enemy type. 0 for a player. */
    garrison_word faction;
    uint32_t flags;
    float yaw;
    float radius;
    float height;
    float health;
    float max_health;
    float armor;
    float poise; /* What is left of it. */
    float suspicion; /* From 0 to 1. */
    int32_t activity;
    int32_t order;
    int32_t leap; /* The one that it is in. */
    garrison_id target;
    garrison_word move; /* The one that it is making. */
    int32_t thresholds_passed;
    int32_t update_every; /* It moves once in this many frames, and may be animated as seldom. */
    int32_t born_at; /* The frame in which this life began. */
} garrison_character;

/* The living: the players, and then the enemies. */
GARRISON_API size_t garrison_characters(const garrison_game* game, garrison_character* out, size_t capacity,
                                        size_t stride);

/* How the core would move an enemy that the game moves. */
typedef struct garrison_intent {
    garrison_vec3 position; /* Its feet, where it was last posed. */
    /* Metres a second. It avoids walls and other characters, follows slopes, and takes lunges and leaps. A game that
     * adds a sixtieth of it to `position` in each frame gets the core's own crowd. */
    garrison_vec3 wanted_velocity;
    garrison_vec3 next_waypoint; /* Its own position if it means to stand. */
    garrison_vec3 leap_end; /* Where `leap` or `next_leap` puts it. */
    garrison_id id;
    float wanted_yaw;
    int32_t leap; /* The one that `wanted_velocity` is taking it through. */
    int32_t next_leap; /* The one that starts at `next_waypoint`. */
} garrison_intent;

GARRISON_API size_t garrison_intents(const garrison_game* game, garrison_intent* out, size_t capacity, size_t stride);

/* An ability that a character is using: all that an animation or a telegraph needs. */
typedef struct garrison_action {
    garrison_vec3 aim; /* It follows the target until the phase is locked. */
    garrison_id who;
    garrison_id target;
    garrison_word ability;
    int32_t kind; /* A garrison_ability_kind. */
    int32_t phase;
    int32_t started_at; /* A frame. */
    float progress; /* From 0 to 1 through the wind-up, and again through what follows it. */
    float seconds_left; /* Of that. */
    float wind_up; /* Seconds, as authored. */
    float range;
    float arc; /* Degrees. */
    float radius; /* Of an area. */
    float lunge_left; /* Metres that it will yet advance. */
    uint32_t is_shot; /* 1 if it is shot or thrown at `aim`. */
} garrison_action;

GARRISON_API size_t garrison_actions(const garrison_game* game, garrison_action* out, size_t capacity, size_t stride);

/* One ability of a character's present set. Times are in seconds, in whole frames. */
typedef struct garrison_ability {
    garrison_word name;
    garrison_word next;
    int32_t kind; /* A garrison_ability_kind. */
    uint32_t is_shot;
    float amount;
    float range;
    float arc; /* Degrees. */
    float radius; /* Of an area. */
    float advance;
    float wind_up;
    float aim_lock;
    float duration; /* Of a defence. */
    float recovery;
    float cooldown;
    float cooldown_left; /* As of the next frame. */
    uint32_t opens; /* 1 unless it only follows another, and so needs no button of its own. */
    uint32_t holds_still; /* 1 if it does not walk during this. Otherwise GARRISON_FLAG_ROOTED says when it does not. */
} garrison_ability;

/* Those of a living player or enemy, in the order of its set. */
GARRISON_API size_t garrison_abilities(const garrison_game* game, garrison_id who, garrison_ability* out,
                                       size_t capacity, size_t stride);

/* How a player's kit moves it. A game that poses the player does that itself, from these. */
typedef struct garrison_kit {
    /* Metres a second, of the dodge or lunge that the next frame would carry it on with. Otherwise 0. */
    garrison_vec3 carried_velocity;
    float speed;
    float sprint_speed; /* 0 if it has no sprint. */
    float dodge_time; /* Seconds, in whole frames, as are the other times. 0 if it has no dodge. */
    float dodge_distance;
    float dodge_safe_from;
    float dodge_safe_time;
    float dodge_cooldown;
    float dodge_cooldown_left; /* As of the next frame. */
} garrison_kit;

/* Of a living player. */
GARRISON_API bool garrison_get_kit(const garrison_game* game, garrison_id player, garrison_kit* out, size_t size);

typedef struct garrison_projectile {
    garrison_vec3 position;
    garrison_vec3 velocity; /* Metres a second. */
    garrison_id by; /* It may since have died. */
    garrison_word ability;
} garrison_projectile;

/* Oldest first. */
GARRISON_API size_t garrison_projectiles(const garrison_game* game, garrison_projectile* out, size_t capacity,
                                         size_t stride);

typedef struct garrison_entity {
    garrison_vec3 position; /* Of its body if it has one. For a box, the centre of its bottom face. */
    garrison_vec3 size; /* Of a door or a destructible, before its yaw. */
    garrison_id id;
    garrison_word name;
    int32_t kind;
    int32_t state;
    uint32_t enabled;
    float yaw;
    float health; /* Of a living body. */
    float max_health;
    garrison_word type; /* A placer's enemy type. */
    garrison_id checkpoint; /* The last that a player came near. */
} garrison_entity;

/* All of them: the layout's, and then those that were added. */
GARRISON_API size_t garrison_entities(const garrison_game* game, garrison_entity* out, size_t capacity, size_t stride);
GARRISON_API bool garrison_get_entity(const garrison_game* game, garrison_id id, garrison_entity* out, size_t size);

typedef struct garrison_triangle {
    garrison_vec3 a, b, c;
} garrison_triangle;

/* The level's triangles that collide. */
GARRISON_API size_t garrison_triangles(const garrison_game* game, garrison_triangle* out, size_t capacity,
                                       size_t stride);

/* ---- The navmesh ----
 *
 * Each answers for the size, agility and links of `who`, a player or a placer, with doors and walls as they stand.
 * `who` 0 is someone of the default size who only walks. A point must be within 2 m of the navmesh. None of them
 * changes the game. */

GARRISON_API bool garrison_nav_nearest(const garrison_game* game, garrison_id who, const garrison_vec3* point,
                                       float range, garrison_vec3* out);
/* Whether a path leads all the way. It needs no search. */
GARRISON_API bool garrison_nav_connects(const garrison_game* game, garrison_id who, const garrison_vec3* from,
                                        const garrison_vec3* to);
/* The corners of a path, both ends included, or 0. One that is not `complete` ends as near to `to` as it can. */
GARRISON_API size_t garrison_nav_path(const garrison_game* game, garrison_id who, const garrison_vec3* from,
                                      const garrison_vec3* to, garrison_vec3* out, size_t capacity, bool* complete);
/* A point within `radius` of `centre` that can be reached from there. The same `seed` gives the same point. */
GARRISON_API bool garrison_nav_random(const garrison_game* game, garrison_id who, const garrison_vec3* centre,
                                      float radius, uint32_t seed, garrison_vec3* out);

typedef struct garrison_nav_hit {
    garrison_vec3 position; /* Where the walk ended. */
    garrison_vec3 normal; /* Of the edge that stopped it, facing the walker. */
    uint32_t blocked;
    float distance;
} garrison_nav_hit;

/* Walks straight along the ground towards `to`. */
GARRISON_API bool garrison_nav_ray(const garrison_game* game, garrison_id who, const garrison_vec3* from,
                                   const garrison_vec3* to, garrison_nav_hit* out, size_t size);
/* The spot that a move in a living enemy's rules would take it to now, against its target. */
GARRISON_API bool garrison_nav_spot(const garrison_game* game, garrison_id enemy, const char* move, garrison_vec3* out);

/* ---- Rays ---- */

/* Does level geometry lie between these points? Characters, doors and destructibles do not count: the core tests its
 * own. */
typedef struct garrison_ray {
    garrison_vec3 from, to;
} garrison_ray;

/* Sets each `blocked[i]` to 0 or 1, on any threads, before it returns. False abandons the frame: garrison_step() then
 * fails, and keeps its inputs. A garrison_ray never grows. */
typedef bool garrison_answer(void* user, const garrison_ray* rays, uint8_t* blocked, size_t count);
/* Has the game's physics answer the core's rays, in a few large batches a frame. With null, the export's triangles do.
 */
GARRISON_API bool garrison_answer_rays(garrison_game* game, garrison_answer* answer, void* user);

/* ---- Saving ----
 *
 * The two that write give the size needed, and write only if it fits. Neither holds inputs that wait for a step. */

/* Exact and quick, for rollback, within one release and level. A restore drops the inputs that wait, and the last
 * step's events. */
GARRISON_API size_t garrison_save(const garrison_game* game, void* buffer, size_t size);
GARRISON_API bool garrison_restore(garrison_game* game, const void* bytes, size_t size);
/* A player's save file. It loads into a patched level, and in every later release. */
GARRISON_API size_t garrison_save_progress(const garrison_game* game, void* buffer, size_t size);
GARRISON_API bool garrison_load_progress(garrison_game* game, const void* bytes, size_t size);

/* ---- Runs and the live link ---- */

typedef void garrison_write(void* user, const void* bytes, size_t size);

/* Writes a run (.garrison-run) as the game goes, from any frame. Null flushes and stops. */
GARRISON_API bool garrison_record(garrison_game* game, garrison_write* write, void* user);
/* Keeps at least the last `seconds` in memory, for garrison_write_kept() to write as a run. 0 stops. */
GARRISON_API bool garrison_keep(garrison_game* game, float seconds);
GARRISON_API bool garrison_write_kept(const garrison_game* game, garrison_write* write, void* user);

/* The same stream as garrison_record(), and apart from it, for a WebSocket to the editor. Null ends the link. */
GARRISON_API bool garrison_link(garrison_game* game, garrison_write* send, void* user);
/* Takes what the editor sent, split anywhere. It may pause the game, or reload it. */
GARRISON_API bool garrison_link_receive(garrison_game* game, const void* bytes, size_t size);
/* Whether the editor asks the game not to step. A single step that it grants makes this false for one frame. */
GARRISON_API bool garrison_link_is_paused(const garrison_game* game);

/* NOLINTEND(modernize-*, readability-identifier-naming, performance-enum-size) */

#ifdef __cplusplus
}
#endif

#endif
