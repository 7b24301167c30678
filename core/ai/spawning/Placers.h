#pragma once

#include "core/ai/Frame.h"

namespace garrison {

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
    int player = kNone; ///< The one inside the volume, or the nearest to the reference.
    float distance = kInfinity;
    float range = 0;

    bool holds() const { return verdict == Verdict::PlayerInRange || verdict == Verdict::PlayerInVolume; }
};

/// Whether the players ask for a placer's enemy, whatever the placer's status.
TriggerCheck checkSpawnTrigger(const Frame& frame, int placer);
/// Whether the players keep it. A despawn range below the spawn range counts as the spawn range.
TriggerCheck checkKeepTrigger(const Frame& frame, int placer);

struct DespawnCheck {
    enum class Verdict { Despawns, NeverDespawns, WasCalled, PlacerDisabled, TriggerHolds, HasThreat };

    Verdict verdict = Verdict::Despawns;
    TriggerCheck trigger;
    int threat = kNone; ///< The character that keeps it.
};

DespawnCheck checkDespawn(const Frame& frame, const Body& enemy);

/// Appends the placers that the players set off in this frame, and notes the checkpoints that they are near.
void findTriggeredPlacers(const Frame& frame, Array<int>& placers);
void dropLapsedRequests(const Frame& frame);
void despawnAbandonedEnemies(const Frame& frame);

/// Queues an empty placer.
void requestSpawn(const Frame& frame, int placer);
/// The same for a placer whose trigger holds, unless it is disabled, not empty or waiting for a call.
void offerSpawn(const Frame& frame, int placer);
/// A call, which for `alert` also names a target.
void callPlacer(const Frame& frame, int placer, int target = kNone);
/// Takes away its enemy or its request, and leaves it with that status.
void emptyPlacer(const Frame& frame, int placer, Status status);
/// The `despawn` verb.
void dismissPlacer(const Frame& frame, int placer);

} // namespace garrison
