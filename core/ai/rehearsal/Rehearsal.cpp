#include "core/ai/Rehearsal.h"

#include "core/ai/combat/Damage.h"
#include "core/ai/senses/Threats.h"
#include "core/ai/shared/Bodies.h"
#include "core/ai/shared/Workspace.h"
#include "core/ai/spawning/Placers.h"
#include "core/ai/thinking/Alerts.h"
#include "core/ai/triggers/Actors.h"
#include "core/ai/triggers/Calls.h"
#include "core/ai/triggers/Switches.h"
#include "core/ai/triggers/Verbs.h"

namespace garrison {

namespace {

/// Where enemies are kept, so that none is inside a volume.
constexpr Vec3 kOffStage(0, -1e7f, 0);
/// Each deed starts in this frame. Frame 0 has rules of its own.
constexpr int kRehearsedFrame = 10;

void appear(const Frame& frame, EntityId placer)
{
    if (Body* enemy = spawnEnemy(frame, placer))
        enemy->position = kOffStage;
}

/// The order of calls that are due together is counted within a scope, so another scope may number them otherwise.
bool differsInOrderAtMost(Standing one, Standing other)
{
    for (Standing* standing : {&one, &other}) {
        for (Timer& timer : standing->timers)
            timer.order = 0;
    }
    return one == other;
}

} // namespace

Rehearsal::Rehearsal(std::shared_ptr<const World> world, EntityId player, ById<EntityId, char> matters,
                     ById<EntityId, char> remembers)
    : m_simulation(std::move(world))
    , m_world(m_simulation.world())
    , m_player(player)
    , m_matters(std::move(matters))
    , m_remembers(std::move(remembers))
    , m_bare(m_simulation.state())
{
    // Whoever gives it a deed has seen to what is in the way, so its navmeshes and rays never learn of any obstacle.
    State& state = m_simulation.state();
    for (Obstacle& obstacle : state.obstacles)
        obstacle.standing = false;
    m_workspace = &m_simulation.query().workspace;
    for (EntityState& entity : state.entities)
        entity.absent = true;
    for (const BodyId id : state.players)
        state.bodies[id].alive = false;
}

bool Rehearsal::callsMatter(EntityId entity, Moment moment) const
{
    return std::ranges::any_of(m_world.wiring.from(entity, moment),
                               [&](const Edge& edge) { return m_matters[edge.to]; });
}

Standing Rehearsal::standingOf(const State& state, EntityId entity) const
{
    const EntityState& own = state.entities[entity];
    const Placed& placed = m_world.entities[entity];
    if (placed.kind == Kind::Player)
        return {.status = Status::Alive, .enabled = own.enabled, .checkpoint = own.checkpoint};
    Standing standing{.status = own.status == Status::Queued ? Status::Alive : own.status,
                      .enabled = own.enabled,
                      .isThere = placed.obstacle != kNone ? state.obstacles[placed.obstacle].standing
                                                          : placed.link != kNone && state.linksOpen[placed.link] != 0,
                      .hasFired = own.hasFired && !m_world.wiring.locksOf(entity).empty(),
                      .needWasMet = own.needWasMet};
    if (own.status == Status::Running || own.status == Status::Pausing)
        standing.wave = own.wave;
    if (own.status == Status::Pausing)
        standing.pauseLeft = own.changedAt + framesIn(m_world.fields<WaveSpawner>(entity).pause) - state.frame;
    if (const Body* enemy = placed.kind == Kind::Placer ? state.bodyOf(entity) : nullptr) {
        standing.isAlerted = state.mindOf(*enemy).isAlerted && callsMatter(entity, Moment::Alerted);
        standing.wounds = callsMatter(entity, Moment::Hurt) ? state.mindOf(*enemy).healthCallsMade : 0;
    }

    int order = 0;
    for (int i = 0; own.callsOnTheirWay > 0 && i < state.pendingCalls.count(); ++i) {
        const PendingCall& call = state.pendingCalls[i];
        order = i > 0 && state.pendingCalls[i - 1].frame == call.frame ? order + 1 : 0;
        const Timer timer{call.frame - state.frame, order,
                          call.sort == PendingCall::Sort::Call ? call.cause.edge : EdgeId()};
        if (call.from != entity || (timer.edge != kNone && !m_matters[m_world.wiring[timer.edge].to]))
            continue;
        // A deed that is done again and again in no time would otherwise never run out of new states.
        if (std::ranges::none_of(standing.timers, [&](const Timer& twin) {
                return twin.frames == timer.frames && twin.edge == timer.edge;
            }))
            standing.timers.push_back(timer);
    }
    return standing;
}

void Rehearsal::load(const Frame& frame, EntityId entity, const Standing& standing)
{
    const Placed& placed = m_world.entities[entity];
    EntityState& own = frame.state.entities[entity];
    own = {.body = own.body};
    if (placed.kind == Kind::Placer && standing.status == Status::Alive)
        appear(frame, entity);
    if (placed.kind == Kind::Destructible)
        frame.state.bodies[own.body] = freshBody(m_world, entity);
    own = {.status = standing.status,
           .enabled = standing.enabled,
           .needWasMet = standing.needWasMet,
           .absent = true,
           .hasFired = standing.hasFired,
           .body = own.body,
           .wave = standing.wave,
           .checkpoint = standing.checkpoint};
    if (standing.status == Status::Pausing)
        own.changedAt = frame.now() + standing.pauseLeft - framesIn(m_world.fields<WaveSpawner>(entity).pause);
    if (placed.kind != Kind::Player)
        updatePresence(frame, entity);
    if (const Body* enemy = placed.kind == Kind::Placer ? frame.state.bodyOf(entity) : nullptr) {
        frame.state.mindOf(*enemy).isAlerted = standing.isAlerted;
        frame.state.mindOf(*enemy).healthCallsMade = standing.wounds;
    }
}

void Rehearsal::loadTimers(const Frame& frame, const Scope& scope, const Standings& before)
{
    Array<std::pair<Timer, EntityId>> timers;
    for (const EntityId entity : scope.changeable) {
        for (const Timer& timer : before(entity).timers)
            timers.emplace_back(timer, entity);
    }
    std::ranges::sort(timers);
    for (const auto& [timer, sender] : timers) {
        const bool isCall = timer.edge != kNone;
        const int due = frame.now() + timer.frames;
        schedule(frame,
                 {due, isCall ? PendingCall::Sort::Call : PendingCall::Sort::Countdown, sender,
                  isCall ? Cause{Cause::Source::Call, timer.edge, due, m_player} : Cause()});
    }
}

void Rehearsal::putPlayer(const Frame& frame, std::optional<Vec3> place) const
{
    Body& player = frame.state.bodies[frame.state.entities[m_player].body];
    player.alive = place.has_value();
    player.position = place.value_or(kOffStage);
    player.trailUntil = kNever;
}

void Rehearsal::strike(const Frame& frame, Body& victim) const
{
    const EntityId entity = victim.entity;
    if (victim.role == Role::Enemy && callsMatter(entity, Moment::Alerted) && !frame.state.mindOf(victim).isAlerted)
        return provoke(frame, victim, frame.state.bodyOf(m_player), 1);
    float health = 0;
    if (victim.role == Role::Enemy && callsMatter(entity, Moment::Hurt)) {
        constexpr float kScratched = 99.99f; // percent
        const auto calls = m_world.wiring.from(entity, Moment::Hurt);
        if (const auto made = static_cast<std::size_t>(frame.state.mindOf(victim).healthCallsMade); made < calls.size())
            health = frame.typeOf(victim).health * std::clamp(calls[made].percent, 0.0f, kScratched) / 100;
    }
    setHealth(frame, victim, health, m_player);
}

void Rehearsal::perform(const Frame& frame, const Deed& deed, const Scope& scope)
{
    using enum Deed::Kind;
    State& state = frame.state;
    Body& player = state.bodies[state.entities[m_player].body];
    const Vec3 place = player.position;
    Body* subject = state.bodyOf(deed.subject);
    switch (deed.kind) {
    case Walk:
        return;
    case Use:
    case Summon:
        player.position = deed.spot;
        if (deed.kind == Use)
            useSwitch(frame, player, deed.subject);
        else if (checkSpawnTrigger(frame, deed.subject).holds())
            offerSpawn(frame, deed.subject);
        player.position = place;
        return;
    case Strike:
        return subject ? strike(frame, *subject) : void();
    case Slay:
        return subject ? setHealth(frame, *subject, 0, m_player) : void();
    case Rouse:
        if (subject) {
            state.mindOf(*subject).isAlerted = false;
            provoke(frame, *subject, &player, 1);
        }
        return;
    case Land:
        for (const Edge& edge : subject ? m_world.wiring.from(deed.subject, Moment::AbilityLands) : std::span<Edge>()) {
            if (edge.ability == m_world.wiring[deed.edge].ability)
                sendCalls(frame, {&edge, 1}, m_player);
        }
        return;
    case Trip:
        return deed.by == kNone || state.bodyOf(deed.by) ? tripActor(frame, deed.subject, deed.by) : void();
    case Call:
        return applyEffect(frame, deed.subject, effectOf(m_world.entities[deed.subject].kind, Verb::Call));
    case Wait: {
        int next = state.pendingCalls.empty() ? kLastFrame : state.pendingCalls.front().frame;
        for (const EntityId entity : scope.changeable) {
            if (state.entities[entity].status == Status::Pausing)
                next = std::min(next, frame.now() + standingOf(state, entity).pauseLeft);
        }
        state.frame = next == kLastFrame ? state.frame : next;
        return;
    }
    case Die:
        player.alive = true;
        return kill(frame, player, kNone);
    case Respawn:
        respawn(frame, m_player, false);
        return putPlayer(frame, {});
    case Begin:
        for (const EntityId entity : scope.changeable)
            beginPlay(frame, entity);
        return;
    }
}

/// Runs the wiring's part of frame after frame, with every timer held, until nothing more happens.
void Rehearsal::settle(const Frame& frame, const Scope& scope)
{
    // Wiring can feed itself for ever.
    constexpr int kMostFramesToSettle = 40;
    State& state = frame.state;
    for (int left = kMostFramesToSettle, quiet = 0; left > 0 && quiet < 2; --left) {
        const int events = frame.workspace.events.count();
        deliverDueCalls(frame);
        // This is how checkpoints are noted. The placers wait to be summoned.
        frame.workspace.placers.clear();
        findTriggeredPlacers(frame, frame.workspace.placers);
        for (const EntityId entity : scope.changeable) {
            if (m_world.has(entity, Trait::Watches))
                runActor(frame, entity);
        }
        for (const EntityId placer : std::exchange(state.spawnQueue, {}))
            appear(frame, placer);
        soundAlarms(frame);
        quiet = frame.workspace.events.count() > events || state.deathsChangedAt == frame.now() ? 0 : quiet + 1;

        ++state.frame;
        for (PendingCall& call : state.pendingCalls)
            ++call.frame;
        for (const EntityId entity : scope.changeable)
            state.entities[entity].changedAt += state.entities[entity].status == Status::Pausing ? 1 : 0;
    }
}

/// An entity that waits for all of a list needs to see only one that is not ready. Leaving out the others is what keeps
/// a search from trying every subset of twenty keys, or of a wave.
Array<EntityId> Rehearsal::consultedFor(const Scope& scope, Array<EntityId> touched, const Array<EntityId>& examined,
                                        const Standings& before)
{
    sortUnique(touched);
    const auto isTouched = [&](EntityId entity) { return std::ranges::binary_search(touched, entity); };
    const auto isUnfired = [&](EntityId key) { return !before(key).hasFired; };
    const auto isLiving = [&](EntityId member) {
        m_bare.entities[member] = {.status = before(member).status, .enabled = before(member).enabled};
        return !m_bare.countsAsDead(m_world, member);
    };
    Array<EntityId> consulted = touched;
    const auto consultEnough = [&](const Array<EntityId>& list, int enough, const auto& holdsBack) {
        Array<EntityId> found;
        for (int i = 0; i < list.count() && found.count() < enough; ++i) {
            if (!isTouched(list[i]) && holdsBack(list[i]))
                found.push_back(list[i]);
        }
        std::ranges::copy(found.count() < enough ? list : found, std::back_inserter(consulted));
    };

    const Wiring& wiring = m_world.wiring;
    for (const EntityId entity : scope.changeable) {
        const Standing& own = before(entity);
        const EntityId volume = m_world.entities[entity].volume;
        const Array<EntityId> wave = own.wave > 0 ? targetsOf(wiring.ofWave(entity, own.wave)) : Array<EntityId>();
        const auto isMember = [&](const Edge& edge) { return edge.moment == Moment::WaveBegins && isTouched(edge.to); };
        const bool hasNews = std::ranges::any_of(wiring.keysOf(entity), isTouched)
            || std::ranges::any_of(wiring.watchedBy(entity), isTouched)
            || std::ranges::any_of(wiring.from(entity), isMember) || (volume != kNone && isTouched(volume));
        if (!isTouched(entity) && !hasNews && !std::ranges::binary_search(examined, entity))
            continue;
        consulted.push_back(entity);
        if (!isTouched(entity) && (!own.enabled || own.status == Status::Idle || own.status == Status::Done))
            continue;
        if (volume != kNone)
            consulted.push_back(volume);
        consultEnough(wiring.keysOf(entity), 1, isUnfired);
        consultEnough(wave, 1, isLiving);
        consultEnough(wiring.watchedBy(entity),
                      wiring.watchedBy(entity).count() - std::max(1, wiring.needOf(entity)) + 1, isLiving);
    }
    sortUnique(consulted);
    return consulted;
}

Rehearsal::Outcome Rehearsal::play(const Deed& deed, const Scope& scope, std::optional<Vec3> was,
                                   std::optional<Vec3> place, const Standings& before)
{
    State& state = m_simulation.state();
    const Frame frame{m_world, state, *m_workspace, m_hooks};
    const auto mayChange = [&](EntityId entity) { return std::ranges::binary_search(scope.changeable, entity); };
    state.frame = kRehearsedFrame;
    state.entities[m_player].status = Status::Alive;
    putPlayer(frame, was);
    for (const EntityId entity : scope.heeded)
        load(frame, entity, before(entity));
    loadTimers(frame, scope, before);

    Array<EntityId> touched;
    Array<EntityId> examined;
    const bool startsAfresh = deed.kind == Deed::Kind::Respawn || deed.kind == Deed::Kind::Begin;
    const auto isInside = [&](EntityId volume, std::optional<Vec3> feet) {
        const float height = m_world.types[m_world.entities[m_player].type].height;
        return volume != kNone && feet && m_world.volumeContains(volume, raised(*feet, height / 2));
    };
    for (const EntityId entity : scope.changeable) {
        const Placed& placed = m_world.entities[entity];
        // No call moves the player, or takes it away.
        state.entities[entity].absent = placed.kind == Kind::Player;
        if (placed.kind == Kind::TriggerActor && before(entity).status == Status::Armed && before(entity).enabled)
            noteOccupants(frame, entity);
        if (startsAfresh || deed.kind == Deed::Kind::Wait || placed.kind == Kind::Player
            || placed.kind == Kind::Checkpoint
            || (placed.kind == Kind::TriggerActor && isInside(placed.volume, place) && !isInside(placed.volume, was)))
            examined.push_back(entity);
        if (startsAfresh && m_world.authored(entity).onReset == OnReset::Restore)
            touched.push_back(entity);
    }
    for (const EntityId entity : {deed.subject, deed.by}) {
        if (entity != kNone)
            touched.push_back(entity);
    }

    frame.workspace.events.clear();
    frame.workspace.called = &touched;
    putPlayer(frame, place);
    perform(frame, deed, scope);
    state.deathsChangedAt = frame.now();
    settle(frame, scope);
    frame.workspace.called = nullptr;

    Outcome outcome;
    Array<EntityId> happened;
    for (const Event& event : frame.workspace.events) {
        if (event.kind == EventKind::Fired)
            outcome.fired.push_back(event.who);
        if ((event.kind == EventKind::Fired || event.kind == EventKind::Died) && m_remembers[event.who])
            happened.push_back(event.who);
    }
    const auto after = [&](EntityId entity) {
        Standing standing = standingOf(state, entity);
        standing.hasHappened = before(entity).hasHappened || std::ranges::count(happened, entity) > 0;
        const bool isAsItWas = !mayChange(entity) || differsInOrderAtMost(standing, before(entity));
        return isAsItWas ? before(entity) : standing;
    };
    std::ranges::copy(outcome.fired, std::back_inserter(touched));
    std::ranges::copy_if(scope.changeable, std::back_inserter(touched),
                         [&](EntityId entity) { return after(entity) != before(entity); });
    for (const EntityId entity : consultedFor(scope, std::move(touched), examined, before))
        outcome.consulted.emplace_back(entity, after(entity));

    cancelCalls(frame, [](const PendingCall&) { return true; });
    state.occupants.clear();
    state.heldBack.clear();
    while (!state.enemies.empty())
        removeBody(frame, state.bodies[state.enemies.back()]);
    for (const EntityId entity : scope.changeable)
        state.entities[entity].absent = true;
    return outcome;
}

} // namespace garrison
