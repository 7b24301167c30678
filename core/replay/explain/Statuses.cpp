// How each kind of entity stands, and what it waits for.

#include "core/replay/explain/Explainer.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace garrison {

namespace {

constexpr int kDeepestCause = 16;

std::string firedText(const Explainer& why, EntityId entity)
{
    const int frame = why.state.entities[entity].firedAt;
    return frame < 0 ? "" : fmt::format(" It last fired in frame {}.", frame);
}

/// Those who do not yet count as dead, and why.
void explainSurvivors(Explainer& why, const Array<EntityId>& watched)
{
    Array<EntityId> survivors = watched;
    std::erase_if(survivors, [&](EntityId entity) { return why.state.countsAsDead(why.world, entity); });
    for (const EntityId entity : std::span(survivors).first(std::min(survivors.size(), kMostCauses)))
        explainStatus(why, entity);
    if (survivors.size() > kMostCauses)
        why.note(fmt::format("And {}.", mentionAll(std::span(survivors).subspan(kMostCauses))));
}

/// For an actor, relay or wave spawner that is done or waits for a call. False if it is neither.
bool explainDormant(Explainer& why, EntityId entity, std::string_view idle)
{
    const EntityState& state = why.state.entities[entity];
    if (state.status == Status::Done) {
        why.verdict(true,
                    fmt::format("{} fired in frame {}{}, and is used up.", mention(entity), state.firedAt,
                                state.cause.at == state.firedAt ? causeText(why.world, state.cause, "called") : ""));
        return true;
    }
    if (state.status != Status::Idle)
        return false;
    why.verdict(false, fmt::format("{} {}: it waits for a call.{}", mention(entity), idle, firedText(why, entity)));
    explainKeys(why, entity);
    explainCallers(why, entity, Verb::Call);
    return true;
}

Array<EntityId> charactersInside(const Explainer& why, EntityId volume)
{
    Array<EntityId> inside;
    for (const Body& body : why.state.bodies) {
        if (body.alive && body.role != Role::Destructible && why.world.volumeContains(volume, why.frame.middleOf(body)))
            inside.push_back(body.entity);
    }
    return inside;
}

void explainTriggerActor(Explainer& why, EntityId actor)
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
    explainKeys(why, actor);
    const Explainer::Under under(why);
    if (!why.state.entities[placed.volume].enabled)
        return explainStatus(why, placed.volume);
    const Array<EntityId> inside = charactersInside(why, placed.volume);
    for (const EntityId entity : std::span(inside).first(std::min(inside.size(), kMostCauses))) {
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

void explainDeathActor(Explainer& why, EntityId actor)
{
    if (explainDormant(why, actor, "is not armed"))
        return;
    const Array<EntityId>& watched = why.world.wiring.watchedBy(actor);
    if (watched.empty())
        return why.verdict(false, fmt::format("{} watches nobody.", mention(actor)));
    const int need = why.world.wiring.needOf(actor);
    const auto dead =
        std::ranges::count_if(watched, [&](EntityId one) { return why.state.countsAsDead(why.world, one); });
    why.verdict(dead >= need,
                fmt::format("{} needs {} dead of the {} it watches, and has {}.{}", mention(actor), need,
                            watched.count(), dead, firedText(why, actor)));
    const Explainer::Under under(why);
    explainSurvivors(why, watched);
}

void explainRelay(Explainer& why, EntityId relay)
{
    if (explainDormant(why, relay, "has not started"))
        return;
    for (const PendingCall& call : why.state.pendingCalls) {
        if (call.from == relay && call.sort == PendingCall::Sort::Countdown) {
            return why.verdict(true,
                               fmt::format("{} is counting down, and fires in {} (frame {}).", mention(relay),
                                           secondsText(call.frame - why.state.frame), call.frame));
        }
    }
    why.note(fmt::format("{} is {}.", mention(relay), nameOf(why.state.entities[relay].status)));
}

void explainWaveSpawner(Explainer& why, EntityId spawner)
{
    if (explainDormant(why, spawner, "has not started"))
        return;
    const EntityState& state = why.state.entities[spawner];
    const int waves = why.world.entities[spawner].waveCount;
    if (state.status == Status::Pausing || state.wave < 1 || state.wave > waves) {
        return why.verdict(true,
                           fmt::format("{} pauses for {} s after wave {} of {}, from frame {}.", mention(spawner),
                                       numberText(why.world.fields<WaveSpawner>(spawner).pause, 2), state.wave, waves,
                                       state.changedAt));
    }
    why.verdict(false, fmt::format("{} waits for wave {} of {} to be dead.", mention(spawner), state.wave, waves));
    const Explainer::Under under(why);
    explainSurvivors(why, targetsOf(why.world.wiring.ofWave(spawner, state.wave)));
}

std::string sinceText(const EntityState& state)
{
    return state.changedAt < 0 ? "as it was placed" : fmt::format("since frame {}", state.changedAt);
}

void explainDoor(Explainer& why, EntityId door)
{
    const EntityState& state = why.state.entities[door];
    const bool isOpen = state.status == Status::Open;
    why.verdict(isOpen,
                fmt::format("{} is {}, {}{}.", mention(door), nameOf(state.status), sinceText(state),
                            causeText(why.world, state.cause, isOpen ? "opened" : "shut")));
    explainOrigin(why, state.cause);
    const auto shuts = [&](EdgeId edge) { return why.world.wiring[edge].effect == Effect::Shut; };
    if (!isOpen || std::ranges::any_of(why.world.wiring.into(door), shuts))
        explainCallers(why, door, isOpen ? Verb::Shut : Verb::Call);
}

void explainDestructible(Explainer& why, EntityId entity)
{
    const EntityState& state = why.state.entities[entity];
    const Body* body = why.state.bodyOf(entity);
    if (!body) {
        if (state.status == Status::Dead)
            why.note(fmt::format("{} was broken in frame {}{}.", mention(entity), state.changedAt, byText(state)));
        else
            why.note(fmt::format("{} is down, {}{}.", mention(entity), sinceText(state),
                                 causeText(why.world, state.cause, "lowered")));
        explainOrigin(why, state.cause);
        return explainCallers(why, entity, Verb::Call);
    }
    why.verdict(false, fmt::format("{} stands, with {}.", mention(entity), healthText(why.world, *body)));
    const Explainer::Under under(why);
    const auto& fields = why.world.fields<Destructible>(entity);
    if (!why.frame.typeOf(*body).trackedByAi)
        why.note(fmt::format("Enemies never go for it: its lock-on is \"{}\".", nameOf(fields.lockOn)));
    if (!fields.damagedBy.empty())
        why.note(fmt::format("Only a character tagged {} can damage it.", fmt::join(fields.damagedBy, " or ")));
    for (const BodyId index : why.state.enemies) {
        const Body& enemy = why.state.bodies[index];
        for (const Threat& threat : why.frame.threatsOf(enemy)) {
            if (threat.blocker == entity)
                why.note(fmt::format("It keeps {} from {}.", mention(enemy.entity), mention(threat.target)));
        }
    }
}

void explainVolume(Explainer& why, EntityId volume)
{
    const Array<EntityId> inside = charactersInside(why, volume);
    why.note(fmt::format("{} holds {}.", mention(volume), mentionAll(inside)));
    const Explainer::Under under(why);
    if (const Array<EntityId>& placers = why.world.entities[volume].placers; !placers.empty())
        why.note(fmt::format("A player inside spawns {}.", mentionAll(placers)));
    for (const EntityId actor : why.world.actors) {
        if (why.world.entities[actor].volume == volume)
            explainStatus(why, actor);
    }
}

void explainCheckpoint(Explainer& why, EntityId checkpoint)
{
    Array<EntityId> users;
    std::ranges::copy_if(why.world.players, std::back_inserter(users),
                         [&](EntityId player) { return why.state.entities[player].checkpoint == checkpoint; });
    why.note(fmt::format("{} is where {} would respawn.", mention(checkpoint), mentionAll(users)));
}

void explainNavLink(Explainer& why, EntityId link)
{
    const bool isAttached = why.world.navGraphs[0]->links[why.world.entities[link].link].isAttached();
    why.verdict(isAttached,
                fmt::format("{} {}.", mention(link),
                            isAttached ? "joins the navmesh at both ends"
                                       : "has an end that is over 2 m from the navmesh, so nobody takes it"));
    const Placed& placed = why.world.entities[link];
    if (placed.filter.passesAll)
        return;
    Array<EntityId> passed;
    for (const EntityId entity : why.world.entities.ids()) {
        const TypeId type = why.world.entities[entity].type;
        if (why.world.has(entity, Trait::Character) && type != kNone
            && why.world.navGraphs[why.world.types[type].agent]->links[placed.link].isAllowed)
            passed.push_back(entity);
    }
    why.verdict(!passed.empty(), fmt::format("Its filter passes {}.", passed.empty() ? "nobody" : mentionAll(passed)));
}

void explainPlainEntity(Explainer& why, EntityId entity)
{
    Array<EntityId> users;
    for (const EntityId other : why.world.entities.ids()) {
        if (why.world.entities[other].route == entity || why.world.entities[other].reference == entity)
            users.push_back(other);
    }
    why.note(fmt::format("{} decides nothing itself. It is used by {}.", mention(entity), mentionAll(users)));
}

void explainPlayerStatus(Explainer& why, EntityId player)
{
    const EntityState& state = why.state.entities[player];
    if (const Body* body = why.state.bodyOf(player))
        why.verdict(false, fmt::format("{} is alive, with {}.", mention(player), healthText(why.world, *body)));
    else
        why.note(fmt::format("{} was killed in frame {}{}.", mention(player), state.changedAt, byText(state)));
}

} // namespace

void explainStatus(Explainer& why, EntityId entity)
{
    if (why.depth() > kDeepestCause)
        return why.note(fmt::format("The chain goes on from {}.", mention(entity)));
    if (!why.visit(entity))
        return why.note(fmt::format("{} is explained above.", mention(entity)));
    if (explainAbsence(why, entity))
        return;
    if (const Layout& layout = why.world.layout; layout.leavesOut(why.world.authored(entity))) {
        return why.verdict(
            false,
            fmt::format("{} is not in the variant \"{}\", so it does nothing.", mention(entity), layout.variantName()));
    }
    if (!why.state.entities[entity].enabled && !why.state.bodyOf(entity)) {
        why.verdict(false, fmt::format("{} is disabled, so it does nothing.", mention(entity)));
        return explainCallers(why, entity, Verb::Enable);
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
    case Kind::Checkpoint:
        return explainCheckpoint(why, entity);
    case Kind::Switch:
        return explainSwitch(why, entity);
    case Kind::NavLink:
        return explainNavLink(why, entity);
    case Kind::Route:
    case Kind::MarkupSet:
    case Kind::Markup:
    case Kind::Marker:
        return explainPlainEntity(why, entity);
    }
}

} // namespace garrison
