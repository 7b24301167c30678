#include "core/layout/Wiring.h"

#include <algorithm>
#include <unordered_map>

namespace garrison {

namespace {

class CallLister {
public:
    void list(const Placer& placer)
    {
        for (const HealthCall& entry : placer.onHealth)
            add("on_health", entry.targets, {.moment = Moment::Hurt, .percent = static_cast<float>(entry.percent)});
        std::ranges::stable_sort(calls, std::greater(), &NamedCall::percent);
        add("on_alert", placer.onAlert, {.moment = Moment::Alerted});
        for (const AbilityCall& entry : placer.onAbility)
            add("on_ability", entry.targets, {.moment = Moment::AbilityLands, .ability = entry.ability});
    }

    void list(const WaveSpawner& spawner)
    {
        addEach("doors", spawner.doors, Kind::Door, {.moment = Moment::WavesBegin, .verb = Verb::Shut});
        int wave = 0;
        for (const std::vector<std::string>& placers : spawner.waves)
            addEach("waves", placers, Kind::Placer, {.moment = Moment::WaveBegins, .wave = ++wave});
        addEach("doors", spawner.doors, Kind::Door, {.moment = Moment::WavesEnd});
        add("targets", spawner.targets, {});
    }

    template <typename Fields>
    void list(const Fields& fields)
    {
        if constexpr (requires { fields.targets; })
            add("targets", fields.targets, {});
    }

    std::vector<NamedCall> calls;

private:
    void add(std::string_view field, const std::vector<Call>& targets, CallTerms terms)
    {
        for (const Call& call : targets) {
            terms.verb = call.verb;
            terms.with = call.with;
            terms.delay = framesIn(call.delay);
            calls.push_back({terms, field, call.to});
        }
    }

    /// A name that is there twice counts once.
    void addEach(std::string_view field, const std::vector<std::string>& names, Kind kind, CallTerms terms)
    {
        for (auto name = names.begin(); name != names.end(); ++name) {
            if (std::find(names.begin(), name, *name) == name)
                calls.push_back({terms, field, *name, kind});
        }
    }
};

} // namespace

std::vector<NamedCall> callsOf(const Entity& entity)
{
    CallLister lister;
    std::visit([&](const auto& fields) { lister.list(fields); }, entity.fields);
    return std::move(lister.calls);
}

const std::vector<std::string>* needsOf(const Entity& entity)
{
    const auto needsIn = [](const auto& fields) -> const std::vector<std::string>* {
        if constexpr (requires { fields.needs; })
            return &fields.needs;
        return nullptr;
    };
    return std::visit(needsIn, entity.fields);
}

Array<EntityId> targetsOf(std::span<const Edge> edges)
{
    Array<EntityId> targets;
    std::ranges::transform(edges, std::back_inserter(targets), &Edge::to);
    return targets;
}

Wiring::Wiring(const Layout& layout)
{
    std::unordered_map<std::string_view, std::pair<EntityId, Kind>> named;
    for (const Entity& entity : layout.entities)
        named.try_emplace(entity.name, m_ends.add({.isLeftOut = layout.leavesOut(entity)}), entity.kind());

    const Finder find = [&](std::string_view name) {
        const auto found = named.find(name);
        return found == named.end() ? std::pair<EntityId, Kind>() : found->second;
    };
    for (const EntityId caller : m_ends.ids())
        connect(caller, layout.entities[static_cast<std::size_t>(caller.index())], find);
}

void Wiring::connect(EntityId caller, const Entity& entity, const Finder& find)
{
    Ends& own = m_ends[caller];
    own.firstEdge = m_edges.count();
    for (const NamedCall& call : callsOf(entity)) {
        const auto [target, kind] = find(call.to);
        if (target == kNone || (call.verb == Verb::Enable && m_ends[target].isLeftOut))
            continue;
        if (call.onlyTo.value_or(kind) == kind)
            m_ends[target].incoming.push_back(m_edges.add({call, caller, target, effectOf(kind, call.verb)}));
    }
    own.edgeCount = m_edges.count() - own.firstEdge;

    const std::vector<std::string>* needs = needsOf(entity);
    for (const std::string& name : needs ? std::span(*needs) : std::span<const std::string>()) {
        if (const auto [key, kind] = find(name);
            key != kNone && has(kind, Trait::Fires) && std::ranges::count(own.keys, key) == 0) {
            own.keys.push_back(key);
            m_ends[key].locks.push_back(caller);
        }
    }

    const auto* actor = entity.as<DeathActor>();
    for (const std::string& name : actor ? std::span(actor->watch) : std::span<const std::string>()) {
        const auto [body, kind] = find(name);
        if (body == kNone || !has(kind, Trait::Body))
            continue;
        if (Array<EntityId>& watchers = m_ends[body].watchers; watchers.empty() || watchers.back() != caller) {
            watchers.push_back(caller);
            own.watched.push_back(body);
        }
    }
    own.need = actor ? actor->need.value_or(own.watched.count()) : 0;
}

std::span<const Edge> Wiring::from(EntityId caller) const
{
    return {m_edges.data() + m_ends[caller].firstEdge, static_cast<std::size_t>(m_ends[caller].edgeCount)};
}

std::span<const Edge> Wiring::from(EntityId caller, Moment moment) const
{
    return std::ranges::equal_range(from(caller), moment, {}, &Edge::moment);
}

std::span<const Edge> Wiring::ofWave(EntityId spawner, int wave) const
{
    return std::ranges::equal_range(from(spawner, Moment::WaveBegins), wave, {}, &Edge::wave);
}

} // namespace garrison
