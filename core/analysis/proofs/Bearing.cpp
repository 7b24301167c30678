#include "core/analysis/proofs/Bearing.h"

#include "core/ai/Frame.h"

#include <set>

namespace garrison {

namespace {

bool isAnOrder(const Edge& edge)
{
    return edge.effect >= Effect::Go || edge.effect == Effect::Nothing;
}

/// Calls `visit` on each entity whose standing this one looks at.
template <typename Visit>
void forEachHeededBy(const World& world, EntityId entity, Visit visit)
{
    std::ranges::for_each(world.wiring.keysOf(entity), visit);
    std::ranges::for_each(world.wiring.watchedBy(entity), visit);
    std::ranges::for_each(world.wiring.from(entity, Moment::WaveBegins), visit, &Edge::to);
    if (world.entities[entity].volume != kNone)
        visit(world.entities[entity].volume);
}

} // namespace

class Bearing::Tracer {
public:
    Tracer(const Bearing& bearing, std::span<const EntityId> around)
        : m_bearing(bearing)
        , m_world(bearing.m_world)
        , m_around(around)
    {
    }

    /// It may change, which those who wait for its death must see.
    void touch(EntityId entity)
    {
        if (m_changeable.insert(entity).second)
            forEachMourner(entity, [&](EntityId mourner) { m_changeable.insert(mourner); });
    }

    /// It may make its calls.
    void stir(EntityId entity)
    {
        if (m_bearing.matters[entity] && m_stirred.insert(entity).second)
            m_pending.push_back(entity);
    }

    void mayDie(EntityId entity)
    {
        touch(entity);
        forEachMourner(entity, [&](EntityId mourner) { stir(mourner); });
    }

    void send(std::span<const Edge> edges)
    {
        for (const Edge& edge : edges) {
            if (m_bearing.matters[edge.to] && edge.delay > 0)
                m_started.insert(edge.from);
            else if (m_bearing.matters[edge.to])
                deliver(edge.to, edge.effect);
        }
    }

    void deliver(EntityId entity, Effect effect)
    {
        touch(entity);
        const Kind kind = m_world.entities[entity].kind;
        if (effect == Effect::CountDown && framesIn(m_world.fields<Relay>(entity).delay) > 0)
            m_started.insert(entity);
        else if (effect == Effect::CountDown || kind == Kind::WaveSpawner || kind == Kind::DeathActor)
            stir(entity);
        else if (kind == Kind::TriggerActor)
            stirIfInside(entity);
        else if (kind == Kind::Volume)
            std::ranges::for_each(m_bearing.m_triggersOn[entity], [&](EntityId trigger) { stirIfInside(trigger); });
        if (kind != Kind::Placer)
            return;
        if (effect == Effect::Alert)
            stir(entity);
        // One that cannot appear counts as dead.
        if (!infoOf(effect).starts || !m_bearing.m_progression.prospects[entity].happens)
            mayDie(entity);
    }

    Extent finish()
    {
        while (!m_pending.empty()) {
            const EntityId entity = m_pending.back();
            m_pending.pop_back();
            touch(entity);
            const auto* waves = m_world.authored(entity).as<WaveSpawner>();
            if (waves && waves->waves.size() > 1 && framesIn(waves->pause) > 0)
                m_started.insert(entity);
            send(m_world.has(entity, Trait::Fires) ? m_world.wiring.from(entity)
                                                   : m_world.wiring.from(entity, Moment::Alerted));
            std::ranges::for_each(m_world.wiring.locksOf(entity), [&](EntityId lock) { stirIfInside(lock); });
        }
        Extent extent{{{m_changeable.begin(), m_changeable.end()}}, {m_started.begin(), m_started.end()}};
        Scope& scope = extent.scope;
        scope.heeded = scope.changeable;
        for (const EntityId entity : scope.changeable)
            forEachHeededBy(m_world, entity, [&](EntityId other) { scope.heeded.push_back(other); });
        sortUnique(scope.heeded);
        return extent;
    }

private:
    template <typename Visit>
    void forEachMourner(EntityId entity, Visit visit) const
    {
        for (const EntityId watcher : m_world.wiring.watchersOf(entity)) {
            if (m_bearing.matters[watcher])
                visit(watcher);
        }
        for (const EdgeId edge : m_world.wiring.into(entity)) {
            if (m_world.wiring[edge].moment == Moment::WaveBegins)
                visit(m_world.wiring[edge].from);
        }
    }

    void stirIfInside(EntityId trigger)
    {
        const Placed& placed = m_world.entities[trigger];
        if (placed.kind == Kind::TriggerActor && std::ranges::binary_search(m_around, placed.volume))
            stir(trigger);
    }

    const Bearing& m_bearing;
    const World& m_world;
    std::span<const EntityId> m_around;
    std::set<EntityId> m_changeable;
    std::set<EntityId> m_stirred;
    std::set<EntityId> m_started;
    Array<EntityId> m_pending;
};

Bearing::Bearing(const World& world, const Progression& progression)
    : m_world(world)
    , m_progression(progression)
{
    matters.fill(world.entities.count());
    isRequired.fill(world.entities.count());
    m_triggersOn.setCount(world.entities.count());
    Array<EntityId> pending;
    const auto include = [&](EntityId entity) {
        if (!std::exchange(matters[entity], 1))
            pending.push_back(entity);
    };
    for (const EntityId entity : world.entities.ids()) {
        const Placed& placed = world.entities[entity];
        // One that the variant leaves out is not asked for.
        isRequired[entity] = hasTag(world, entity, kRequiredTag) && !world.layout.leavesOut(world.authored(entity))
            && placed.kind != Kind::Player && (world.has(entity, Trait::Fires) || world.has(entity, Trait::Body));
        if (placed.obstacle != kNone || placed.link != kNone || placed.kind == Kind::Checkpoint || isRequired[entity]
            || entity == progression.player)
            include(entity);
    }
    const Body& player = *progression.state.bodyOf(progression.player);
    while (!pending.empty()) {
        const EntityId entity = pending.back();
        pending.pop_back();
        const Placed& placed = world.entities[entity];
        forEachHeededBy(world, entity, include);
        for (const EdgeId edge : world.wiring.into(entity)) {
            if (!isAnOrder(world.wiring[edge]) && placed.kind != Kind::Player)
                include(world.wiring[edge].from);
        }
        if (placed.kind == Kind::Checkpoint)
            sensors.push_back(entity);
        if (placed.kind != Kind::TriggerActor || placed.volume == kNone)
            continue;
        if (placed.filter.passes(true, false, player.faction, world.entities[player.entity].tags)) {
            sensors.push_back(placed.volume);
            m_triggersOn[placed.volume].push_back(entity);
        }
        if (const Array<EntityId>& trippers = progression.prospects[entity].trippers; trippers.count() <= kFewTrippers)
            std::ranges::for_each(trippers, include);
    }
    sortUnique(sensors);
}

Bearing::Extent Bearing::extentOf(const Deed& deed, std::span<const EntityId> around, std::span<const EntityId> entered,
                                  std::span<const EntityId> subjects) const
{
    using enum Deed::Kind;
    Tracer tracer(*this, around);
    const Wiring& wiring = m_world.wiring;
    const auto isCheckpoint = [&](EntityId sensor) { return m_world.entities[sensor].kind == Kind::Checkpoint; };
    for (const EntityId sensor : around) {
        if (isCheckpoint(sensor)) {
            tracer.touch(sensor);
            tracer.touch(m_progression.player);
        }
    }
    for (const EntityId sensor : entered)
        std::ranges::for_each(m_triggersOn[sensor], [&](EntityId trigger) { tracer.stir(trigger); });

    switch (deed.kind) {
    case Walk:
    case Begin:
        break;
    case Trip:
        if (deed.by != kNone)
            tracer.touch(deed.by);
        [[fallthrough]];
    case Use:
    case Rouse:
        tracer.stir(deed.subject);
        break;
    case Strike:
    case Slay:
        tracer.stir(deed.subject);
        tracer.send(wiring.from(deed.subject, Moment::Hurt));
        tracer.mayDie(deed.subject);
        break;
    case Land:
        tracer.touch(deed.subject);
        tracer.send(wiring.from(deed.subject, Moment::AbilityLands));
        break;
    case Summon:
    case Call:
        tracer.deliver(deed.subject, effectOf(m_world.entities[deed.subject].kind, Verb::Call));
        break;
    case Die:
        tracer.mayDie(m_progression.player);
        break;
    case Respawn:
        for (const EntityId subject : subjects) {
            tracer.stir(subject);
            std::ranges::for_each(wiring.watchedBy(subject), [&](EntityId member) { tracer.touch(member); });
        }
        break;
    case Wait:
        for (const EntityId sender : subjects) {
            tracer.touch(sender);
            const Relay* relay = m_world.authored(sender).as<Relay>();
            if ((relay && framesIn(relay->delay) > 0) || m_world.entities[sender].kind == Kind::WaveSpawner)
                tracer.stir(sender);
            for (const Edge& edge : wiring.from(sender)) {
                if (edge.delay > 0 && matters[edge.to])
                    tracer.deliver(edge.to, edge.effect);
            }
        }
        break;
    }
    return tracer.finish();
}

int Bearing::longestWaitOf(EntityId sender) const
{
    int frames = 0;
    for (const Edge& edge : m_world.wiring.from(sender))
        frames = std::max(frames, matters[edge.to] ? edge.delay : 0);
    if (const auto* relay = m_world.authored(sender).as<Relay>())
        frames += framesIn(relay->delay);
    if (const auto* waves = m_world.authored(sender).as<WaveSpawner>())
        frames += framesIn(waves->pause * static_cast<double>(waves->waves.size()));
    return frames;
}

} // namespace garrison
