#include "core/ai/triggers/Calls.h"

#include "core/ai/shared/Bodies.h"
#include "core/ai/shared/Workspace.h"
#include "core/ai/triggers/Verbs.h"

#include <algorithm>
#include <utility>

namespace garrison {

namespace {

// A loop can send delayed calls faster than they arrive. Each sender has a share, so that it starves no other.
constexpr int kMostCallsFromOne = 1000;
constexpr int kMostCallsFromAll = 50'000;

bool hasRoomToCall(const Frame& frame, EntityId from)
{
    const int sent = frame.state.entities[from].callsOnTheirWay;
    return sent <= std::ssize(frame.world.wiring.from(from))
        || (sent < kMostCallsFromOne && frame.state.pendingCalls.count() < kMostCallsFromAll);
}

Cause causeOf(const Frame& frame, const Edge& edge, EntityId instigator)
{
    return {Cause::Source::Call, frame.world.wiring.idOf(edge), frame.now() + edge.delay, instigator};
}

void deliver(const Frame& frame, const Cause& call)
{
    const Edge& edge = frame.world.wiring[call.edge];
    const Because called(frame, call);
    applyEffect(frame, edge.to, edge.effect, edge.with);
}

auto countdownOf(EntityId relay)
{
    return [relay](const PendingCall& call) { return call.from == relay && call.sort == PendingCall::Sort::Countdown; };
}

void fireRelay(const Frame& frame, EntityId relay)
{
    const EntityState& state = frame.state.entities[relay];
    const bool isCounting =
        state.callsOnTheirWay > 0 && std::ranges::any_of(frame.state.pendingCalls, countdownOf(relay));
    const Status next = isCounting ? Status::Running : Status::Idle;
    if (state.firedAt != frame.now())
        setStatus(frame, relay, frame.world.fields<Relay>(relay).once ? Status::Done : next);
    else if (state.status == Status::Running)
        setStatus(frame, relay, next);
    fire(frame, relay, frame.workspace.cause.instigator);
}

} // namespace

void schedule(const Frame& frame, const PendingCall& call)
{
    assert(call.frame > frame.now());
    if (!hasRoomToCall(frame, call.from)) {
        const EntityId target =
            call.sort == PendingCall::Sort::Call ? frame.world.wiring[call.cause.edge].to : call.from;
        return frame.report({.kind = EventKind::CallDropped, .who = call.from, .target = target});
    }
    ++frame.state.entities[call.from].callsOnTheirWay;
    Array<PendingCall>& pending = frame.state.pendingCalls;
    pending.insert(std::ranges::upper_bound(pending, call.frame, {}, &PendingCall::frame), call);
}

void sendCalls(const Frame& frame, std::span<const Edge> edges, EntityId instigator)
{
    auto& chains = frame.workspace.chains;
    if (edges.empty())
        return;
    chains.push_back({edges, instigator});
    if (std::exchange(frame.workspace.isCalling, true))
        return;
    while (!chains.empty()) {
        const Edge& edge = chains.back().edges.front();
        const Cause call = causeOf(frame, edge, chains.back().instigator);
        chains.back().edges = chains.back().edges.subspan(1);
        if (chains.back().edges.empty())
            chains.pop_back();
        if (edge.delay > 0)
            schedule(frame, {frame.now() + edge.delay, PendingCall::Sort::Call, edge.from, call});
        else
            deliver(frame, call);
    }
    frame.workspace.isCalling = false;
}

void deliverNow(const Frame& frame, const Edge& edge, EntityId instigator)
{
    assert(edge.delay == 0);
    deliver(frame, causeOf(frame, edge, instigator));
}

void fire(const Frame& frame, EntityId entity, EntityId instigator)
{
    assert(frame.world.has(entity, Trait::Fires));
    if (std::exchange(frame.state.entities[entity].firedAt, frame.now()) == frame.now())
        return;
    frame.state.entities[entity].hasFired = true;
    frame.report({.kind = EventKind::Fired, .who = entity, .by = instigator});
    sendCalls(frame, frame.world.wiring.from(entity, Moment::Fires), instigator);
}

void startRelay(const Frame& frame, EntityId relay)
{
    const Relay& fields = frame.world.fields<Relay>(relay);
    EntityState& own = frame.state.entities[relay];
    if (fields.once && own.status != Status::Idle)
        return;
    if (frame.state.keyMissingFor(frame.world, relay) != kNone) {
        own.lostCall = frame.workspace.cause;
        return;
    }
    if (const int delay = framesIn(fields.delay); delay > 0) {
        setStatus(frame, relay, Status::Running);
        schedule(frame, {frame.now() + delay, PendingCall::Sort::Countdown, relay, frame.workspace.cause});
    } else {
        fireRelay(frame, relay);
    }
}

void stopRelay(const Frame& frame, EntityId relay)
{
    const int before = frame.state.entities[relay].callsOnTheirWay;
    if (before > 0)
        cancelCalls(frame, countdownOf(relay));
    if (frame.state.entities[relay].callsOnTheirWay < before)
        setStatus(frame, relay, Status::Idle);
}

void cancelCalls(const Frame& frame, const std::function<bool(const PendingCall&)>& isCancelled)
{
    std::erase_if(frame.state.pendingCalls, [&](const PendingCall& call) {
        const bool goes = isCancelled(call);
        frame.state.entities[call.from].callsOnTheirWay -= goes ? 1 : 0;
        return goes;
    });
}

void deliverDueCalls(const Frame& frame)
{
    Array<PendingCall>& pending = frame.state.pendingCalls;
    while (!pending.empty() && pending.front().frame <= frame.now()) {
        const PendingCall call = pending.front();
        pending.erase(pending.begin());
        --frame.state.entities[call.from].callsOnTheirWay;
        if (call.sort == PendingCall::Sort::Call) {
            deliver(frame, call.cause);
        } else {
            const Because started(frame, call.cause);
            fireRelay(frame, call.from);
        }
    }
}

} // namespace garrison
