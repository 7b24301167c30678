#pragma once

#include "core/layout/EntityFields.h"
#include "core/layout/Kind.h"

#include <cmath>
#include <memory>

namespace garrison {

inline constexpr int kFramesPerSecond = 60;
/// A day of play.
inline constexpr int kMostFrames = 24 * 60 * 60 * kFramesPerSecond;

/// Frames are ints, and timers are set ahead of them.
inline constexpr int kLastFrame = 900'000'000;

inline int framesIn(double seconds)
{
    return static_cast<int>(std::lround(seconds * kFramesPerSecond));
}

/// Runs hold these by number, so new ones go at the end.
enum class StepKind {
    Teleport,
    Walk,
    Damage,
    Kill,
    Call,
    Respawn,
    Raise,
    Lower,
    SetFaction,
    GiveTarget,
    SetThreat,
    Steer, ///< A player walks along `heading` until told otherwise, or stops if there is none.
    Attack, ///< A player strikes `target`, its lock-on or the nearest hostile, if that is within `range` and in the
            ///< open.
    LockOn, ///< A player keeps facing `point` of `target`, or lets go if there is none.
    Pose, ///< A game puts a player, or an enemy that it moves, at `to`.
    Land, ///< A game's animation lands the ability that an enemy is winding up.
    Ray, ///< A game answered this frame's ray number `ray` otherwise than the level's triangles would.
    Set, ///< Writes the variable `name` of the enemy `who`, or else of the level.
    Noise, ///< Draws the idle enemies within `range` of `to`.
    Crouch,
    Control,
    SetHealth,
    Interrupt,
    Add,
    Remove,
    Use, ///< A player works the switch `target`.
    Ability, ///< A player starts the ability `name` of its kit.
    Sprint,
    Dodge, ///< Along `heading`, or else the way that the player is going, or else backwards.
};
std::span<const std::string_view> choicesOf(StepKind);

enum class Owner { Core, Game };
std::span<const std::string_view> choicesOf(Owner);

/// The kinds that a step can add.
enum class AddedKind { Player, Placer, Destructible, Marker };
std::span<const std::string_view> choicesOf(AddedKind);
Kind kindOf(AddedKind kind);

/// One input to the simulation.
struct Step : Record {
    int frame = 0;
    StepKind kind = StepKind::Teleport;
    std::string who;
    std::optional<Position> to;
    std::optional<double> yaw;
    std::optional<double> pitch;
    std::optional<double> heading;
    std::optional<double> amount;
    double range = 2.5;
    std::string by;
    Verb verb = Verb::Call;
    std::string faction;
    std::string target;
    int point = 0;
    double threat = 0;
    int ray = 0;
    bool blocked = false;
    std::string with;
    std::optional<double> poiseDamage;
    std::string name;
    double value = 0;
    bool on = true;
    std::optional<Owner> motion;
    std::optional<Owner> timing;
    std::optional<Owner> outcome;
    double time = 0;
    std::optional<AddedKind> added;
    JsonObject fields;
    bool alone = false;

    double resolvedAmount() const { return amount.value_or(10); }
    /// What a step of this kind needs and does not have, or empty.
    std::string_view missingField() const;

    static const PropertyTable& table();
    bool operator==(const Step&) const = default;
};

inline bool changesCast(const Step& step)
{
    return step.kind == StepKind::Add || step.kind == StepKind::Remove;
}

/// Something that must hold for a run to pass: an event by a frame, never an event, or a state at a frame.
struct Expectation : Record {
    std::string event;
    std::string who;
    std::optional<int> by;
    bool never = false;
    std::optional<int> frame;
    JsonObject fields;
    int within = 0; ///< frames

    static const PropertyTable& table();
    bool operator==(const Expectation&) const = default;
};

struct Recording;

struct Scenario : Record {
    int seed = 1;
    int frames = 600;
    std::vector<Step> steps;
    std::vector<Expectation> expect;
    std::string note;
    std::string variant;
    JsonObject progress;
    /// A section of a run, whose inputs come before the steps in each frame. No file holds it: see Script.
    std::shared_ptr<const Recording> recording;

    bool suits(std::string_view variantName) const { return variant.empty() || variant == variantName; }

    static const PropertyTable& table();
    bool operator==(const Scenario&) const = default;
};

} // namespace garrison
