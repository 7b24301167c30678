#include "core/ai/spawning/Wiring.h"

#include "core/ai/Bodies.h"
#include "core/ai/Workspace.h"
#include "core/ai/spawning/Verbs.h"

#include <utility>

namespace garrison {

namespace {

// A loop can send delayed calls faster than they arrive. Each sender has a share, so that it starves no other.
constexpr int kMostCallsFromOne = 1000;
constexpr int kMostCallsFromAll = 50'000;

bool hasRoomToCall(const Frame& frame, int from)
{
    const Placed& placed = frame.world.entities[from];
    int oneFiring = 1 + placed.targets.count();
    for (const auto& [percent, wires] : placed.healthCalls)
        oneFiring += wires.count();
    const int sent = frame.state.entities[from].callsOnTheirWay;
    return sent < oneFiring || (sent < kMostCallsFromOne && frame.state.pendingCalls.count() < kMostCallsFromAll);
}

void schedule(const Frame& frame, const PendingCall& call)
{
    if (!hasRoomToCall(frame, call.from))
        return frame.report({.kind = EventKind::CallDropped, .who = call.from, .other = call.to});
    ++frame.state.entities[call.from].callsOnTheirWay;
    Array<PendingCall>& pending = frame.state.pendingCalls;
    pending.insert(std::ranges::upper_bound(pending, call.frame, {}, &PendingCall::frame), call);
}

auto countdownOf(int relay)
{
    return [relay](const PendingCall& call) { return call.from == relay && call.to == kNone; };
}

void fireRelay(const Frame& frame, int relay, int instigator)
{
    const bool isCounting = frame.state.entities[relay].callsOnTheirWay > 0
        && std::ranges::any_of(frame.state.pendingCalls, countdownOf(relay));
    const Status next = isCounting ? Status::Running : Status::Idle;
    if (frame.state.entities[relay].firedAt != frame.now())
        setStatus(frame, relay, frame.world.fields<Relay>(relay).once ? Status::Done : next);
    else if (frame.state.entities[relay].status == Status::Running)
        setStatus(frame, relay, next);
    fire(frame, relay, instigator);
}

} // namespace

void sendCalls(const Frame& frame, int from, std::span<const Wire> wires, int instigator)
{
    auto& chains = frame.workspace.chains;
    chains.push_back({from, wires, instigator});
    if (std::exchange(frame.workspace.isCalling, true))
        return;
    while (!chains.empty()) {
        const Workspace::Chain chain = chains.back();
        if (chain.wires.empty()) {
            chains.pop_back();
            continue;
        }
        chains.back().wires = chain.wires.subspan(1);
        const Wire& wire = chain.wires.front();
        if (wire.delay > 0)
            schedule(frame, {frame.now() + wire.delay, chain.from, wire.to, wire.verb, chain.instigator});
        else
            applyVerb(frame, wire.to, wire.verb, chain.instigator);
    }
    frame.workspace.isCalling = false;
}

void fire(const Frame& frame, int entity, int instigator)
{
    if (std::exchange(frame.state.entities[entity].firedAt, frame.now()) == frame.now())
        return;
    frame.report({.kind = EventKind::Fired, .who = entity, .other = instigator});
    sendCalls(frame, entity, frame.world.entities[entity].targets, instigator);
}

void startRelay(const Frame& frame, int relay, int instigator)
{
    const Relay& fields = frame.world.fields<Relay>(relay);
    if (fields.once && frame.state.entities[relay].status != Status::Idle)
        return;
    if (const int delay = framesIn(fields.delay); delay > 0) {
        setStatus(frame, relay, Status::Running);
        schedule(frame, {.frame = frame.now() + delay, .from = relay, .instigator = instigator});
    } else {
        fireRelay(frame, relay, instigator);
    }
}

void stopRelay(const Frame& frame, int relay)
{
    const auto stopped = static_cast<int>(std::erase_if(frame.state.pendingCalls, countdownOf(relay)));
    frame.state.entities[relay].callsOnTheirWay -= stopped;
    if (stopped > 0)
        setStatus(frame, relay, Status::Idle);
}

void deliverDueCalls(const Frame& frame)
{
    Array<PendingCall>& pending = frame.state.pendingCalls;
    while (!pending.empty() && pending.front().frame <= frame.now()) {
        const PendingCall call = pending.front();
        pending.erase(pending.begin());
        --frame.state.entities[call.from].callsOnTheirWay;
        if (call.to == kNone)
            fireRelay(frame, call.from, call.instigator);
        else
            applyVerb(frame, call.to, call.verb, call.instigator);
    }
}

} // namespace garrison
