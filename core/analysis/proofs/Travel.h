#pragma once

#include "core/analysis/proofs/Performance.h"
#include "core/analysis/reports/ground/Zones.h"

#include <set>

namespace garrison {

/// A walk that must set off nothing on its way.
struct Journey {
    int zone = kNone; ///< Where it ends:
    std::optional<Vec3> spot; ///< here,
    int enteredFrom = kNone; ///< or just after the step from that zone, or else as soon as it is in.
    std::set<std::pair<int, int>> harmless; ///< Steps into sensors that it may take, from zone to zone.
};

/// From the player's feet to the journey's end, over ground that is open now. Empty if there is no such way.
Array<Vec3> findWaypoints(const Zones& zones, const Performance& performance, const Journey& journey);
/// Walks it, in as few steps as keep clear of the sensors, and waits for a door while one may yet open. It stops early
/// once `isDone`.
bool travel(const Zones& zones, Performance& performance, const Journey& journey, const std::function<bool()>& isDone);

} // namespace garrison
