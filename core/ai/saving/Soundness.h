#pragma once

// Whether a state from outside is one that the simulation can run. A checksum finds damage, and these find forgery.

#include "core/ai/Simulation.h"

namespace garrison {

/// Whether the simulation can make its world fit the state.
bool canBeFollowed(const Simulation& simulation, const State& state);
/// Of the simulation's own state, which must have passed that.
Result<> checkSoundness(Simulation& simulation);

} // namespace garrison
