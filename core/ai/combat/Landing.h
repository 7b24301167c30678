#pragma once

// What comes of an ability when its wind-up or its flight ends.

#include "core/ai/combat/Aim.h"

namespace garrison {

/// One use of an ability. Its enemy may be gone by the time that it lands.
struct Blow {
    AbilityId ability;
    EntityId by;
    FactionId faction;
    EntityId target;
    Vec3 from{0};
};

/// Null once it is dead or removed, or has changed sides.
const Body* targetOf(const Frame& frame, const Blow& blow);

/// Reports the outcome, lets the blow act on `victim` if there is one, and makes the on_ability calls.
void strike(const Frame& frame, const Blow& blow, const Judgement& judged, EntityId victim);
/// The same for an `area` that bursts at the blow's `from`. It has missed, as `judged` says, if it catches neither its
/// target nor any character.
void burst(const Frame& frame, const Blow& blow, const Judgement& judged, EntityId certain);

/// Lands or looses the ability that an enemy has wound up.
void land(const Frame& frame, const Body& enemy);

} // namespace garrison
