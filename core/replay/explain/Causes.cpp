// Follows the wiring backwards, from what has not happened to what it waits for.

#include "core/replay/explain/Explainer.h"

#include <algorithm>

namespace garrison {

namespace {

constexpr int kDeepestCause = 16;
constexpr std::size_t kMostCauses = 8; ///< Of one entity.

struct Caller {
    int entity;
    std::string text;
};

/// What the verb does to the entity, as in "opens".
std::string_view verbText(const World& world, int entity, Verb verb)
{
    static constexpr std::string_view kVerbs[] = {"calls",   "shuts",    "lowers", "despawns",
                                                  "enables", "disables", "resets", "alerts"};
    if (entity != kNone && world.entities[entity].kind == Kind::Door && (verb == Verb::Call || verb == Verb::Alert))
        return "opens";
    return kVerbs[static_cast<std::size_t>(verb)];
}

std::string wireText(const World& world, const Wire& wire, std::string_view whom)
{
    return fmt::format("{} {}{}", verbText(world, wire.to, wire.verb), whom,
                       wire.delay > 0 ? " after " + secondsText(wire.delay) : "");
}

bool isAmong(Verb verb, std::initializer_list<Verb> verbs)
{
    return std::ranges::find(verbs, verb) != verbs.end();
}

std::vector<Caller> callersOf(const World& world, int entity, std::initializer_list<Verb> verbs)
{
    std::vector<Caller> callers;
    for (int from = 0; from < world.entities.count(); ++from) {
        const Placed& placed = world.entities[from];
        const auto add = [&](std::string_view what) {
            callers.push_back({from, fmt::format("{} {}.", mention(from), what)});
        };
        const auto addWires = [&](const Array<Wire>& wires, std::optional<float> percent) {
            for (const Wire& wire : wires) {
                if (wire.to == entity && isAmong(wire.verb, verbs))
                    add(wireText(world, wire, "it")
                        + (percent ? fmt::format(" at {}% health", numberText(*percent)) : ""));
            }
        };
        addWires(placed.targets, std::nullopt);
        for (const auto& [percent, wires] : placed.healthCalls)
            addWires(wires, percent);
        for (int wave = 0; wave < placed.waves.count() && isAmong(Verb::Call, verbs); ++wave) {
            if (std::ranges::count(placed.waves[wave], entity) > 0)
                add(fmt::format("calls it in wave {}", wave + 1));
        }
        if (placed.kind == Kind::WaveSpawner && std::ranges::count(placed.members, entity) > 0) {
            if (isAmong(Verb::Call, verbs))
                add("opens it after the last wave");
            if (isAmong(Verb::Shut, verbs))
                add("shuts it on starting");
        }
    }
    return callers;
}

/// The calls that are on their way, and the scenario's next. Says whether there is any.
bool explainComingCalls(Explainer& why, int entity, std::initializer_list<Verb> verbs)
{
    bool isComing = false;
    for (const PendingCall& call : why.state.pendingCalls) {
        if (call.to != entity || !isAmong(call.verb, verbs))
            continue;
        why.verdict(true,
                    fmt::format("A call from {} {} in frame {}.", mention(call.from),
                                why.world.entities[entity].kind == Kind::Door
                                    ? fmt::format("{} it", verbText(why.world, entity, call.verb))
                                    : "arrives",
                                call.frame));
        isComing = true;
    }
    const Scenario& scenario = why.timeline.scenario();
    int next = scenario.frames;
    for (const Step& step : scenario.steps) {
        if (step.kind == StepKind::Call && step.frame > why.state.frame && isAmong(step.verb, verbs)
            && step.who == why.world.nameOf(entity))
            next = std::min(next, step.frame);
    }
    if (next < scenario.frames)
        why.verdict(true,
                    fmt::format("The scenario {} it in frame {}.", verbText(why.world, entity, *verbs.begin()), next));
    return isComing || next < scenario.frames;
}

std::string firedText(const Explainer& why, int entity)
{
    const int frame = why.state.entities[entity].firedAt;
    return frame < 0 ? "" : fmt::format(" It last fired in frame {}.", frame);
}

/// Those who do not yet count as dead, and why.
void explainSurvivors(Explainer& why, const Array<int>& watched)
{
    Array<int> survivors = watched;
    std::erase_if(survivors, [&](int entity) { return why.state.countsAsDead(why.world, entity); });
    for (const int entity : std::span(survivors).first(std::min(survivors.size(), kMostCauses)))
        explainStatus(why, entity);
    if (survivors.size() > kMostCauses)
        why.note(fmt::format("And {}.", mentionAll(std::span(survivors).subspan(kMostCauses))));
}

/// For an actor, relay or wave spawner that is done or waits for a call. False if it is neither.
bool explainDormant(Explainer& why, int entity, std::string_view idle)
{
    const EntityState& state = why.state.entities[entity];
    if (state.status == Status::Done) {
        why.verdict(true, fmt::format("{} fired in frame {}, and is used up.", mention(entity), state.firedAt));
        return true;
    }
    if (state.status != Status::Idle)
        return false;
    why.verdict(false, fmt::format("{} {}: it waits for a call.{}", mention(entity), idle, firedText(why, entity)));
    explainCallers(why, entity, {Verb::Call, Verb::Alert});
    return true;
}

Array<int> charactersInside(const Explainer& why, int volume)
{
    Array<int> inside;
    for (const Body& body : why.state.bodies) {
        if (body.alive && body.role != Role::Destructible && why.world.volumeContains(volume, why.frame.middleOf(body)))
            inside.push_back(body.entity);
    }
    return inside;
}

void explainTriggerActor(Explainer& why, int actor)
{
    if (explainDormant(why, actor, "is not armed"))
        return;
    const Placed& placed = why.world.entities[actor];
    if (placed.volume == kNone)
        return why.verdict(false, fmt::format("{} has no volume, so it never fires.", mention(actor)));
    const auto& filter = why.world.fields<TriggerActor>(actor).filter;
    why.verdict(false,
                fmt::format("{} waits for {} to enter {}.{}", mention(actor),
                            filter.empty() ? "anyone" : fmt::format("a character tagged {}", fmt::join(filter, " or ")),
                            mention(placed.volume), firedText(why, actor)));
    const Explainer::Under under(why);
    if (!why.state.entities[placed.volume].enabled)
        return explainStatus(why, placed.volume);
    const Array<int> inside = charactersInside(why, placed.volume);
    for (const int entity : std::span(inside).first(std::min(inside.size(), kMostCauses))) {
        why.note(fmt::format("{} is inside{}.", mention(entity),
                             why.frame.passes(placed.filter, *why.state.bodyOf(entity)) ? " already"
                                                                                        : ", but has no such tag"));
    }
    if (const Body* player = why.frame.nearestPlayer(why.world.entities[placed.volume].position);
        player && inside.empty()) {
        why.note(fmt::format("Nobody is inside. {} is {} from its centre.", mention(player->entity),
                             metresText(glm::distance(player->position, why.world.entities[placed.volume].position))));
    }
}

void explainDeathActor(Explainer& why, int actor)
{
    if (explainDormant(why, actor, "is not armed"))
        return;
    const Array<int>& watched = why.world.entities[actor].members;
    if (watched.empty())
        return why.verdict(false, fmt::format("{} watches nobody.", mention(actor)));
    const int need = why.world.fields<DeathActor>(actor).need.value_or(watched.count());
    const auto dead = std::ranges::count_if(watched, [&](int one) { return why.state.countsAsDead(why.world, one); });
    why.verdict(dead >= need,
                fmt::format("{} needs {} dead of the {} it watches, and has {}.{}", mention(actor), need,
                            watched.count(), dead, firedText(why, actor)));
    const Explainer::Under under(why);
    explainSurvivors(why, watched);
}

void explainRelay(Explainer& why, int relay)
{
    if (explainDormant(why, relay, "has not started"))
        return;
    for (const PendingCall& call : why.state.pendingCalls) {
        if (call.from == relay && call.to == kNone) {
            return why.verdict(true,
                               fmt::format("{} is counting down, and fires in {} (frame {}).", mention(relay),
                                           secondsText(call.frame - why.state.frame), call.frame));
        }
    }
    why.note(fmt::format("{} is {}.", mention(relay), nameOf(why.state.entities[relay].status)));
}

void explainWaveSpawner(Explainer& why, int spawner)
{
    if (explainDormant(why, spawner, "has not started"))
        return;
    const EntityState& state = why.state.entities[spawner];
    const auto& waves = why.world.entities[spawner].waves;
    if (state.status == Status::Pausing || state.wave < 1 || state.wave > waves.count()) {
        return why.verdict(true,
                           fmt::format("{} pauses for {} s after wave {} of {}, from frame {}.", mention(spawner),
                                       numberText(why.world.fields<WaveSpawner>(spawner).pause, 2), state.wave,
                                       waves.count(), state.changedAt));
    }
    why.verdict(false,
                fmt::format("{} waits for wave {} of {} to be dead.", mention(spawner), state.wave, waves.count()));
    const Explainer::Under under(why);
    explainSurvivors(why, waves[state.wave - 1]);
}

std::string sinceText(const EntityState& state)
{
    return state.changedAt < 0 ? "as it was placed" : fmt::format("since frame {}", state.changedAt);
}

/// Whether the entity, by what the history holds, sent one of these verbs to the door so that it arrived in `frame`.
bool reachedDoor(const Explainer& why, int from, int door, int frame, std::initializer_list<Verb> verbs)
{
    const Placed& placed = why.world.entities[from];
    const auto happened = [&](int when, const auto& isCause) {
        return when >= 0 && std::ranges::any_of(why.timeline.eventsIn(when), [&](const Event& event) {
                   return event.who == from && isCause(event);
               });
    };
    const auto arrived = [&](const Array<Wire>& wires, const auto& isCause) {
        return std::ranges::any_of(wires, [&](const Wire& wire) {
            return wire.to == door && isAmong(wire.verb, verbs) && happened(frame - wire.delay, isCause);
        });
    };
    const auto isFiring = [](const Event& event) { return event.kind == EventKind::Fired; };
    if (arrived(placed.targets, isFiring))
        return true;
    for (const auto& [percent, wires] : placed.healthCalls) {
        const float line = why.world.archetypes[placed.archetype].health * percent / 100;
        if (arrived(wires, [line](const Event& event) {
                return event.kind == EventKind::Damaged && event.value <= line && event.value + event.amount > line;
            }))
            return true;
    }
    if (placed.kind != Kind::WaveSpawner || std::ranges::count(placed.members, door) == 0)
        return false;
    if (isAmong(Verb::Reset, verbs))
        return false;
    if (isAmong(Verb::Shut, verbs))
        return happened(frame,
                        [](const Event& event) { return event.kind == EventKind::WaveStarted && event.index == 1; });
    // It opens its doors when it is stopped, too.
    const EntityState& spawner = why.state.entities[from];
    return happened(frame, isFiring) || (spawner.status == Status::Idle && spawner.changedAt == frame);
}

/// Who sent one of these verbs in the frame in which the door last moved. Empty if that is not known.
std::string moverText(const Explainer& why, int door, std::initializer_list<Verb> verbs)
{
    const int frame = why.state.entities[door].changedAt;
    if (frame < 0)
        return {};
    // The scenario's steps come first in a frame.
    if (std::ranges::any_of(why.timeline.scenario().steps, [&](const Step& step) {
            return step.kind == StepKind::Call && step.frame == frame && isAmong(step.verb, verbs)
                && step.who == why.world.nameOf(door);
        }))
        return "the scenario";
    for (const Event& event : why.timeline.eventsIn(frame)) {
        if (event.kind == EventKind::Respawned && why.world.authored(door).onReset == OnReset::Restore)
            return "the respawn of " + mention(event.who);
    }
    Array<int> movers;
    for (int from = 0; from < why.world.entities.count(); ++from) {
        if (reachedDoor(why, from, door, frame, verbs))
            movers.push_back(from);
    }
    return movers.empty() ? "" : mentionAll(movers);
}

void explainDoor(Explainer& why, int door)
{
    const EntityState& state = why.state.entities[door];
    const bool isOpen = state.status == Status::Open;
    std::string mover = isOpen ? moverText(why, door, {Verb::Call, Verb::Alert}) : moverText(why, door, {Verb::Shut});
    const std::string_view deed = mover.empty() ? "reset" : (isOpen ? "opened" : "shut");
    if (mover.empty())
        mover = moverText(why, door, {Verb::Reset});
    why.verdict(isOpen,
                fmt::format("{} is {}, {}{}.", mention(door), nameOf(state.status), sinceText(state),
                            mover.empty() ? "" : fmt::format(", when {} {} it", mover, deed)));
    if (!isOpen)
        explainCallers(why, door, {Verb::Call, Verb::Alert});
    else if (!callersOf(why.world, door, {Verb::Shut}).empty())
        explainCallers(why, door, {Verb::Shut});
}

void explainDestructible(Explainer& why, int entity)
{
    const EntityState& state = why.state.entities[entity];
    const Body* body = why.state.bodyOf(entity);
    if (!body) {
        if (state.status == Status::Dead)
            why.note(fmt::format("{} was broken in frame {}{}.", mention(entity), state.changedAt, byText(state)));
        else
            why.note(fmt::format("{} is down, {}.", mention(entity), sinceText(state)));
        return explainCallers(why, entity, {Verb::Call, Verb::Alert});
    }
    why.verdict(false, fmt::format("{} stands, with {}.", mention(entity), healthText(why.world, *body)));
    const Explainer::Under under(why);
    const auto& fields = why.world.fields<Destructible>(entity);
    if (!why.frame.archetypeOf(*body).trackedByAi)
        why.note(fmt::format("Enemies never go for it: its lock-on is \"{}\".", nameOf(fields.lockOn)));
    if (!fields.damagedBy.empty())
        why.note(fmt::format("Only a character tagged {} can damage it.", fmt::join(fields.damagedBy, " or ")));
    for (const int index : why.state.enemies) {
        const Body& enemy = why.state.bodies[index];
        for (const Threat& threat : why.frame.threatsOf(enemy)) {
            if (threat.blocker == entity)
                why.note(fmt::format("It keeps {} from {}.", mention(enemy.entity), mention(threat.target)));
        }
    }
}

void explainVolume(Explainer& why, int volume)
{
    const Array<int> inside = charactersInside(why, volume);
    why.note(fmt::format("{} holds {}.", mention(volume), mentionAll(inside)));
    const Explainer::Under under(why);
    if (const Array<int>& placers = why.world.entities[volume].members; !placers.empty())
        why.note(fmt::format("A player inside spawns {}.", mentionAll(placers)));
    for (const int actor : why.world.actors) {
        if (why.world.entities[actor].volume == volume)
            explainStatus(why, actor);
    }
}

void explainPlainEntity(Explainer& why, int entity)
{
    const Placed& placed = why.world.entities[entity];
    Array<int> users;
    if (placed.kind == Kind::Checkpoint) {
        std::ranges::copy_if(why.world.players, std::back_inserter(users),
                             [&](int player) { return why.state.entities[player].checkpoint == entity; });
        return why.note(fmt::format("{} is where {} would respawn.", mention(entity), mentionAll(users)));
    }
    if (placed.kind == Kind::NavLink) {
        const bool isAttached = why.world.navGraphs[0]->links[placed.link].isAttached();
        return why.verdict(isAttached,
                           fmt::format("{} {}.", mention(entity),
                                       isAttached
                                           ? "joins the navmesh at both ends"
                                           : "has an end that is over 2 m from the navmesh, so nobody takes it"));
    }
    for (int other = 0; other < why.world.entities.count(); ++other) {
        if (why.world.entities[other].route == entity || why.world.entities[other].reference == entity)
            users.push_back(other);
    }
    why.note(fmt::format("{} decides nothing itself. It is used by {}.", mention(entity), mentionAll(users)));
}

void explainPlayerStatus(Explainer& why, int player)
{
    const EntityState& state = why.state.entities[player];
    if (const Body* body = why.state.bodyOf(player))
        why.verdict(false, fmt::format("{} is alive, with {}.", mention(player), healthText(why.world, *body)));
    else
        why.note(fmt::format("{} was killed in frame {}{}.", mention(player), state.changedAt, byText(state)));
}

} // namespace

void explainCallers(Explainer& why, int entity, std::initializer_list<Verb> verbs)
{
    const Explainer::Under under(why);
    const bool isComing = explainComingCalls(why, entity, verbs);
    const std::vector<Caller> callers = callersOf(why.world, entity, verbs);
    if (callers.empty() && !isComing)
        why.verdict(false, fmt::format("Nothing in the layout {} it.", verbText(why.world, entity, *verbs.begin())));
    for (const Caller& caller : std::span(callers).first(std::min(callers.size(), kMostCauses))) {
        why.note(caller.text);
        explainStatus(why, caller.entity);
    }
    if (callers.size() > kMostCauses)
        why.note(fmt::format("And {} more.", callers.size() - kMostCauses));
}

void explainStatus(Explainer& why, int entity)
{
    if (why.depth() > kDeepestCause)
        return why.note(fmt::format("The chain goes on from {}.", mention(entity)));
    if (!why.visit(entity))
        return why.note(fmt::format("{} is explained above.", mention(entity)));
    if (!why.state.entities[entity].enabled && !why.state.bodyOf(entity)) {
        why.verdict(false, fmt::format("{} is disabled, so it does nothing.", mention(entity)));
        return explainCallers(why, entity, {Verb::Enable});
    }
    switch (why.world.entities[entity].kind) {
    case Kind::Player:
        return explainPlayerStatus(why, entity);
    case Kind::Placer:
        return explainPlacer(why, entity);
    case Kind::Volume:
        return explainVolume(why, entity);
    case Kind::TriggerActor:
        return explainTriggerActor(why, entity);
    case Kind::DeathActor:
        return explainDeathActor(why, entity);
    case Kind::Relay:
        return explainRelay(why, entity);
    case Kind::WaveSpawner:
        return explainWaveSpawner(why, entity);
    case Kind::Door:
        return explainDoor(why, entity);
    case Kind::Destructible:
        return explainDestructible(why, entity);
    default:
        return explainPlainEntity(why, entity);
    }
}

void explainTargets(Explainer& why, int entity)
{
    const Array<Wire>& wires = why.world.entities[entity].targets;
    if (wires.empty())
        return;
    why.heading("When it fires");
    const Explainer::Under under(why);
    for (const Wire& wire : wires)
        why.note(fmt::format("It {}.", wireText(why.world, wire, mention(wire.to))));
}

} // namespace garrison
