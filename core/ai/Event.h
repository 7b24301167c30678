#pragma once

#include "core/ai/World.h"

namespace garrison {

enum class EventKind {
    SpawnRequested,
    SpawnDropped,
    SpawnFailed, ///< `index` is a SpawnFailure.
    Spawned,
    Despawned,
    TargetChanged, ///< `other` is the target, or kNone.
    Ability, ///< `other` is its target, or kNone. See abilityOf().
    Damaged, ///< `other` is the attacker, or kNone; `amount` is the health lost and `value` what is left.
    Healed, ///< As Damaged.
    Threshold, ///< `value` is the armor after it. See thresholdOf().
    Died, ///< `other` is the killer, or kNone.
    Fired,
    DoorOpened,
    DoorShut,
    Raised,
    Lowered,
    Respawned,
    WaveStarted, ///< `index` is the wave, from 1.
    MarkupChosen, ///< `other` is the markup, or kNone for the fallback.
    CallDropped, ///< `who` has too many delayed calls on their way. `other` is the one that it would have called.
};
/// The names that output uses.
std::span<const std::string_view> choicesOf(EventKind);

enum class SpawnFailure { NoSuchEnemy, OffNavMesh };

/// Something that happened in a frame. `who` and `other` are entities.
struct Event {
    int frame = 0;
    EventKind kind = EventKind::Fired;
    int who = kNone;
    int other = kNone;
    int index = kNone;
    int phase = 0; ///< How many thresholds `who` had passed.
    float amount = 0;
    float value = 0;

    bool operator==(const Event&) const = default;
};

/// The name of an Ability event's ability. A player's is "attack".
std::string_view abilityOf(const World& world, const Event& event);
const Threshold& thresholdOf(const World& world, const Event& event);
/// Why a SpawnFailed event happened, as a sentence.
std::string spawnFailureOf(const World& world, const Event& event);

} // namespace garrison
