#pragma once

#include "core/ai/State.h"

namespace garrison {

enum class EventKind {
    SpawnRequested,
    SpawnDropped,
    SpawnFailed,
    Spawned,
    Despawned,
    TargetChanged,
    Ability,
    Damaged,
    Healed,
    Threshold,
    Died,
    Fired,
    DoorOpened,
    DoorShut,
    Raised,
    Lowered,
    Respawned,
    WaveStarted,
    MarkupChosen,
    CallDropped,
    Landed,
    Missed,
    Interrupted,
    Staggered,
    Moved,
    Suspicious,
    Searching,
    GaveUp,
    Arrived,
    Struck,
    Added,
    Removed,
    Refused,
    Dodge,
    Evaded,
};
/// The names that output uses.
std::span<const std::string_view> choicesOf(EventKind);

/// A field that an event has in output, beside `frame`, `event`, `who` and `cause`.
enum class Detail {
    Target,
    By,
    Markup,
    Ability,
    Amount,
    Health,
    Percent,
    MaterialSlot,
    Socket,
    Effect,
    Armor,
    Wave,
    Reason,
    Move
};
std::span<const std::string_view> choicesOf(Detail);
/// In the order in which they are written.
std::span<const Detail> detailsOf(EventKind kind);

enum class Reason {
    None,
    NoSuchEnemy,
    OffNavMesh,
    OutOfRange,
    OutOfArc,
    Blocked,
    Dodged,
    TargetGone,
    Evaded,
    NoTarget
};
inline constexpr std::array kReasonsForAMiss{Reason::OutOfRange, Reason::OutOfArc, Reason::Blocked, Reason::Dodged,
                                             Reason::TargetGone, Reason::Evaded,   Reason::NoTarget};

/// Something that happened in a frame. A field that its kind has no use for keeps its default.
struct Event {
    int frame = 0;
    EventKind kind = EventKind::Fired;
    EntityId who; ///< Always set.
    EntityId target; ///< Whom `who` aims at or calls.
    EntityId by; ///< Who did it to `who`: the attacker, healer or killer, or whoever set an actor off.
    EntityId
        place; ///< The markup, checkpoint or ordered place that `who` goes to. kNone for the fallback or the start.
    AbilityId ability; ///< kNone for an `attack` step.
    int threshold = kNone; ///< In BodyType::thresholds.
    BehaviourId behaviour; ///< The one that has the move.
    int move = kNone;
    int wave = 0; ///< From 1.
    int frames = 0; ///< That a stagger lasts.
    Reason reason = Reason::None;
    float amount = 0; ///< The health lost or restored, or a `struck` blow before armor.
    float health = 0; ///< What is left.
    float armor = 0; ///< What is left.
    Cause cause;

    /// The one entity, if any, that it is about beside `who`.
    EntityId other() const { return target != kNone ? target : (by != kNone ? by : place); }

    bool operator==(const Event&) const = default;
};

/// That of an `attack` step is "attack".
std::string_view abilityOf(const World& world, const Event& event);
const Threshold& thresholdOf(const World& world, const Event& event);
const std::string& moveOf(const World& world, const Event& event);
/// As output gives it: a sentence for a spawn, and a word for a miss.
std::string reasonOf(const World& world, const Event& event);

} // namespace garrison
