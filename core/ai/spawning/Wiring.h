#pragma once

// How calls travel. `instigator` is the character who set the chain off, or kNone.

#include "core/ai/Frame.h"

namespace garrison {

/// Makes the calls in order, each with all that it sets off before the next.
void sendCalls(const Frame& frame, int from, std::span<const Wire> wires, int instigator);
/// Has an entity call its targets, unless it has already fired in this frame.
void fire(const Frame& frame, int entity, int instigator);

void startRelay(const Frame& frame, int relay, int instigator);
void stopRelay(const Frame& frame, int relay);

/// Makes the delayed calls, and fires the relays, whose time has come.
void deliverDueCalls(const Frame& frame);

} // namespace garrison
