#pragma once

// Garrison's AI core, for a game, in C++17. It reports failures as values. <garrison/garrison.h> can do more, and on
// more platforms.
//
// Metres, Y up, right-handed, in the layout's world space. Yaw is in degrees: 0 faces +Z and 90 faces +X.
// Entities go by their names, in UTF-8. A std::string_view from a Game lasts as long as that Game.
// Later releases may add functions, and fields at the end of a struct.

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#ifndef _WIN32
#define GARRISON_AI_API __attribute__((visibility("default")))
#elif defined(GARRISON_AI_BUILDING)
#define GARRISON_AI_API __declspec(dllexport)
#else
#define GARRISON_AI_API __declspec(dllimport)
#endif

namespace garrison::ai {

/// The core runs at this fixed rate, whatever the game's.
inline constexpr int kStepsPerSecond = 60;

struct Vector {
    double x = 0;
    double y = 0;
    double z = 0;
};

/// A question for the game: does level geometry lie between these points? Characters, doors and destructibles do not
/// count; the core tests its own.
struct SightRay {
    Vector from;
    Vector to;
    bool blocked = false;
};

/// Something that happened. A field that its kind has no use for is empty or 0.
struct Event {
    int frame = 0;
    std::string_view kind; ///< As `garrison sim` prints it: "spawned", "ability", "missed", "door_opened"…
    std::string_view who;
    std::string_view other; ///< The target, attacker, healer, killer or markup, or where an order led.
    std::string_view ability;
    double amount = 0; ///< The health lost or restored.
    double health = 0; ///< What is left after that.
    int wave = 0; ///< From 1.
    double percent = 0; ///< Of a threshold, as are the next four.
    std::string_view materialSlot;
    std::string_view socket;
    std::string_view effect;
    double armor = 0; ///< What is left after it.
    /// Why an ability missed: "out_of_range", "out_of_arc", "blocked", "dodged" or "target_gone". Or why a spawn
    /// failed, as a sentence for a log.
    std::string reason;
    std::string_view move; ///< The one that `who` has taken.
};

/// A living player or enemy.
struct Character {
    std::string_view name;
    std::string_view type; ///< Its enemy type. Empty for a player.
    std::string faction;
    Vector position; ///< Its feet.
    double yaw = 0;
    Vector velocity; ///< Metres a second.
    double health = 0;
    double armor = 0;
    std::vector<std::string_view> hiddenSlots;
    int updateEvery = 1; ///< It moves once in this many frames, and may be animated as seldom.

    // Its intent, for a game that moves it.
    std::string_view activity; ///< "standing", "patrolling", "chasing", "fighting"…
    std::string_view target;
    std::optional<Vector> nextWaypoint; ///< Where to head for. Empty if it means to stand.
    double wantedYaw = 0; ///< The way to face while it stands.
    std::string_view ability; ///< The one that it is using.
    bool isWindingUp = false; ///< That ability has not landed yet.

    std::string_view leap; ///< "drop", "mantle" or "jump", while the core moves it through one.
    /// One of those, or "link", if its way leaves the ground at `nextWaypoint`.
    std::string_view nextLeap;
    std::optional<Vector> nextLeapEnd; ///< Where that puts it.

    std::string_view move; ///< The one that it is making.
    std::string_view order; ///< "go", "posted" once it has arrived, "follow" or "hold". Empty if it has none.
    double suspicion = 0; ///< From 0 to 1.
    double poise = 0; ///< What is left of it.
    bool isStaggered = false;
    bool isRooted = false; ///< It must neither turn nor walk: it is staggered, or committed to a blow.
    bool isCrouching = false;
    Vector wantedVelocity; ///< How the core would move it, round walls and other characters.
};

/// A shot or a thrown area in flight.
struct Projectile {
    std::string_view by; ///< Who loosed it, and may since have died.
    std::string_view ability;
    Vector position;
    Vector velocity; ///< Metres a second.
};

/// One run of one level. One thread at a time may use it. A function that gives false has changed nothing, and error()
/// says why.
class GARRISON_AI_API Game {
public:
    /// Takes the bytes of a `runtime` export, and keeps no pointer to them. Gives null, and sets `error`, if they are
    /// damaged or from a newer Garrison.
    static std::unique_ptr<Game> load(const void* bytes, std::size_t size, std::string& error);
    static std::unique_ptr<Game> loadFile(std::string_view path, std::string& error);

    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;
    ~Game();

    /// Goes back to before frame 0. A loaded game starts there, with the seed 1.
    void restart(int seed);
    const std::string& error() const;

    // Inputs. They take effect in the next step(), in the order given.

    /// Puts a player or an enemy somewhere. Once an enemy has been posed, the game moves it and lands its abilities
    /// for as long as it lives, unless a `control` step says otherwise.
    /// `pitch` is how far a player looks up. It trips the triggers on the way from its
    /// last pose, unless that is over 3 m off.
    bool setPose(std::string_view who, Vector position, double yaw, double pitch = 0);
    /// The animation of a posed enemy has reached the moment of the hit.
    bool landAbility(std::string_view enemy);
    /// `amount` is before armor.
    bool damage(std::string_view who, double amount, std::string_view by = {});
    /// The same for a hit that takes more or less poise than its `amount`.
    bool damageWithPoise(std::string_view who, double amount, double poiseDamage, std::string_view by = {});
    /// `verb` is "call", "shut", "lower", "despawn", "enable", "disable", "reset", "alert", "hold" or "release".
    bool call(std::string_view entity, std::string_view verb = "call");
    /// A call that names something: "go" an entity, "follow" a character, "use_rules" AI rules, "use_markup" a set.
    bool order(std::string_view placer, std::string_view verb, std::string_view with);
    /// For the input `variable`: an enemy's own or, with no `placer`, the level's.
    bool setVariable(std::string_view name, double value, std::string_view placer = {});
    /// Draws the idle enemies within `range`.
    bool makeNoise(Vector position, double range);
    bool crouch(std::string_view player, bool isOn);
    bool respawn(std::string_view player);
    bool raise(std::string_view destructible, Vector position, double yaw);
    /// Any other step of a scenario, without its frame: {"do": "set_faction", "who": "guard", "faction": "rebels"}.
    bool submit(std::string_view stepJson);
    /// Restarts, and from then on adds the steps of one of the layout's scenarios to the inputs. Gives its length in
    /// frames.
    std::optional<int> playScenario(std::string_view name);

    /// Has the game answer sight rays, in batches, during step(). `answer` sets each ray's `blocked`, on any threads,
    /// before it returns. This Game refuses its calls. If it throws, so does step(), with the frame not run and its
    /// inputs still waiting. Without one, the export's triangles answer.
    void answerRaysWith(std::function<void(SightRay* rays, std::size_t count)> answer);

    /// Runs one frame. Its events last until the next call.
    const std::vector<Event>& step();
    /// The last frame that ran, or -1.
    int frame() const;

    /// The players and then the enemies, each in layout order.
    std::vector<Character> characters() const;
    /// Oldest first.
    std::vector<Projectile> projectiles() const;
    /// As in "alive", "dead", "open" or "shut". Empty if there is no such entity.
    std::string_view statusOf(std::string_view entity) const;
    /// The layout of `garrison export --to json`, unindented, with each entity's `custom` data.
    const std::string& layoutJson() const;
    /// The same as `garrison sim` ends with, for the same inputs and release.
    std::string stateHash() const;

    /// The state, and the recording if there is one, but not the inputs that wait for the next step().
    std::vector<std::byte> save() const;
    /// Takes what save() gave, in the same release and for the same export. The recording becomes the save's. If
    /// that has none, recording stops, and error() says so.
    bool restore(const void* bytes, std::size_t size);

    /// Keeps every input from here on, the game's answers to rays included. Only before frame 0.
    bool startRecording();
    bool isRecording() const;
    /// The run so far as a scenario file, for `garrison sim` and the editor. Empty if it was not recorded.
    std::string recording() const;

private:
    struct Private;

    explicit Game(std::unique_ptr<Private> parts);

    std::unique_ptr<Private> m;
};

} // namespace garrison::ai
