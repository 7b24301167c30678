#include "core/analysis/reports/ground/MissedCalls.h"

#include "core/analysis/reports/ground/CallChains.h"

#include <algorithm>
#include <set>

namespace garrison {

namespace {

// Each doubtful call costs a progression of its own, which is work for every entity. Calls beyond this much of it are
// taken to be heard.
constexpr int kMostEntitiesTried = 1'000'000;
constexpr int kFewestTrials = 200;

bool isTold(const World& world, EntityId entity, Effect effect)
{
    return std::ranges::any_of(world.wiring.into(entity),
                               [&](EdgeId edge) { return world.wiring[edge].effect == effect; });
}

/// The only call that starts an entity, or null.
const Edge* soleStarterOf(const World& world, EntityId entity)
{
    const Array<EdgeId> starters = startersOf(world, entity);
    return starters.count() == 1 && !hasTag(world, entity, kCalledByGameTag) ? &world.wiring[starters[0]] : nullptr;
}

const Edge* soleStarterOfRelay(const World& world, EntityId entity)
{
    return world.entities[entity].kind == Kind::Relay ? soleStarterOf(world, entity) : nullptr;
}

bool hasOnce(const World& world, EntityId entity)
{
    const auto isOnce = [](const auto& fields) {
        if constexpr (requires { fields.once; })
            return fields.once;
        return false;
    };
    return std::visit(isOnce, world.authored(entity).fields);
}

/// Whether the call is made at most once between two respawns. A relay that makes it must have `once` itself.
bool isMadeOnce(const World& world, const Edge& call)
{
    std::set<EntityId> seen;
    for (const Edge* edge = &call; edge && seen.insert(edge->from).second; edge = soleStarterOf(world, edge->from)) {
        const EntityId from = edge->from;
        if (edge->moment == Moment::Alerted || edge->moment == Moment::AbilityLands
            || isTold(world, from, Effect::Reset))
            return false;
        if (hasOnce(world, from))
            return true;
        const auto* placer = world.authored(from).as<Placer>();
        if (placer && placer->trigger != Trigger::ExternalCall) {
            return placer->trigger == Trigger::BeginPlay && startersOf(world, from).empty()
                && !hasTag(world, from, kCalledByGameTag) && !isTold(world, from, Effect::Enable);
        }
        // These go through their calls once for each call that they get.
        const Kind kind = world.entities[from].kind;
        if (!placer && kind != Kind::WaveSpawner && (kind != Kind::Relay || edge == &call))
            return false;
    }
    return false;
}

/// The earliest call that is made only once and without which this one is never made, or null.
const Edge* sourceOf(const World& world, const Edge& call)
{
    const Edge* source = nullptr;
    std::set<EntityId> seen;
    for (const Edge* each = &call; each && seen.insert(each->from).second; each = soleStarterOfRelay(world, each->from))
        source = isMadeOnce(world, *each) ? each : source;
    return source;
}

/// The calls that are made together with this one. A hit's go on to those for less health, which come no sooner.
std::span<const Edge> listOf(const World& world, const Edge& call)
{
    const std::span<const Edge> list = world.wiring.from(call.from, call.moment);
    return {std::ranges::find(list, call.percent, &Edge::percent), list.end()};
}

/// Whether the caller's own list disables the target before this call arrives, and nothing can enable it again.
bool isDisabledForGood(const World& world, const Edge& call)
{
    const auto disablesFirst = [&](const Edge& edge) {
        return edge.to == call.to && edge.effect == Effect::Disable && edge.delay < call.delay
            && edge.percent == call.percent && edge.ability == call.ability;
    };
    return call.delay > 0 && std::ranges::any_of(world.wiring.from(call.from, call.moment), disablesFirst)
        && !isTold(world, call.to, Effect::Enable) && !isTold(world, call.to, Effect::Reset)
        && world.authored(call.from).onReset == OnReset::Restore;
}

/// What the caller's own list last did to the target before this call, if nothing else could come between.
Effect switchedJustBefore(const World& world, const Edge& call)
{
    const std::span<const Edge> list = world.wiring.from(call.from, call.moment);
    for (const Edge* edge = &call; edge != list.data();) {
        --edge;
        if (edge->delay != call.delay || edge->percent != call.percent || edge->ability != call.ability)
            continue;
        if (edge->to == call.to && (edge->effect == Effect::Enable || edge->effect == Effect::Disable))
            return edge->effect;
        if (edge->to == call.to && edge->effect == Effect::Reset && !world.authored(call.to).enabled)
            return Effect::Disable;
        if (edge->to == call.to || (edge->starts() && edge->effect != Effect::Open))
            break;
    }
    return Effect::Nothing;
}

/// Whether a respawn would keep something that the withheld calls bring about, and so give a second try.
bool keepsAGain(const World& world, const Progression& with, const Progression& without)
{
    for (const EntityId entity : world.entities.ids()) {
        if (world.authored(entity).onReset == OnReset::Keep
            && (with.prospects[entity].happens != without.prospects[entity].happens
                || with.prospects[entity].dies != without.prospects[entity].dies
                || with.state.entities[entity].enabled != without.state.entities[entity].enabled))
            return true;
    }
    return false;
}

/// A call that is made once is too early if its target cannot be enabled without it and those that follow it.
bool isTooEarly(const World& world, const Edge& call, const Progression& whole, const SolveWithout& solveWithout)
{
    const Edge* source = sourceOf(world, call);
    if (!source || !whole.prospects[call.from].happens || !whole.state.entities[call.to].enabled)
        return false;
    Array<EdgeId> withheld = arrivalsOf(world, listOf(world, *source),
                                        [&](EntityId relay) { return soleStarterOfRelay(world, relay) != nullptr; });
    withheld.erase(withheld.begin(), std::ranges::find(withheld, world.wiring.idOf(call)));
    withheld.insert(withheld.end(), whole.missed.begin(), whole.missed.end());
    const Progression before = solveWithout(withheld);
    const bool isSpentForGood = hasOnce(world, source->from) && world.authored(source->from).onReset == OnReset::Keep;
    return !before.state.entities[call.to].enabled && (isSpentForGood || !keepsAGain(world, whole, before));
}

} // namespace

Array<EdgeId> findMissedCalls(const World& world, const SolveWithout& solveWithout)
{
    Array<EdgeId> missed;
    Array<EdgeId> doubtful;
    for (const Edge& call : world.wiring.edges()) {
        const Effect switched = call.starts() ? switchedJustBefore(world, call) : Effect::Enable;
        if (switched == Effect::Disable || (call.starts() && isDisabledForGood(world, call)))
            missed.push_back(world.wiring.idOf(call));
        else if (switched != Effect::Enable && !world.authored(call.to).enabled
                 && isTold(world, call.to, Effect::Enable))
            doubtful.push_back(world.wiring.idOf(call));
    }
    const int mostTrials = std::max(kFewestTrials, kMostEntitiesTried / std::max(1, world.entities.count()));
    // One missed call may be what would have enabled the target of another.
    for (int trials = 0, known = -1; !doubtful.empty() && std::exchange(known, missed.count()) < missed.count();) {
        const Progression whole = solveWithout(missed);
        std::erase_if(doubtful, [&](EdgeId call) {
            const bool isMissed = ++trials <= mostTrials && isTooEarly(world, world.wiring[call], whole, solveWithout);
            if (isMissed)
                missed.push_back(call);
            return isMissed;
        });
    }
    sortUnique(missed);
    return missed;
}

} // namespace garrison
