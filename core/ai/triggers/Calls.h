#pragma once

// How calls travel along the wiring. `instigator` is the character who set the chain off, or kNone.

#include "core/ai/Frame.h"

namespace garrison {

/// Makes the calls in order, each with all that it sets off before the next.
void sendCalls(const Frame& frame, std::span<const Edge> edges, EntityId instigator);
/// Makes one call that has no delay, whatever other calls are waiting their turn.
void deliverNow(const Frame& frame, const Edge& edge, EntityId instigator);
/// Has an entity call its targets, unless it has already fired in this frame.
void fire(const Frame& frame, EntityId entity, EntityId instigator);

void startRelay(const Frame& frame, EntityId relay);
void stopRelay(const Frame& frame, EntityId relay);
/// Takes back the delayed calls and the countdowns of those for which `isCancelled` holds.
void cancelCalls(const Frame& frame, const std::function<bool(const PendingCall&)>& isCancelled);
/// It must be due in a later frame. One for which there is no room is dropped.
void schedule(const Frame& frame, const PendingCall& call);
/// Makes the delayed calls, and fires the relays, whose time has come.
void deliverDueCalls(const Frame& frame);

} // namespace garrison
