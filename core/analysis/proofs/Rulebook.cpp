#include "core/analysis/proofs/Rulebook.h"

namespace garrison {

Rulebook::Rulebook(const Playbook& book, std::int64_t mostSteps)
    : playbook(book)
    , sets(mostSteps)
    , m_rehearsal(book.world, book.player, book.bearing.matters, book.bearing.isRequired)
    , m_standings(book.variables.size())
    , m_values(book.variables.size())
{
    const World& world = *book.world;
    const State authored = State::initial(world, 1);
    ById<EntityId, Standing> standings(world.entities.size());
    m_variables.fill(world.entities.count(), kNone);
    for (int variable = 0; variable < book.variables.count(); ++variable) {
        const EntityId entity = book.variables[variable];
        m_variables[entity] = variable;
        m_isWiped.push_back(book.isWiped[entity]);
        standings[entity] = m_rehearsal.standingOf(authored, entity);
    }
    Scope everything{book.variables};
    std::ranges::sort(everything.changeable);
    everything.heeded = everything.changeable;
    const auto asAuthored = [&](EntityId entity) -> const Standing& { return standings[entity]; };
    for (const auto& [entity, standing] :
         m_rehearsal.play({.kind = Deed::Kind::Begin}, everything, {}, {}, asAuthored).consulted)
        valueOf(entity, standing);
}

int Rulebook::valueOf(EntityId entity, const Standing& standing)
{
    const int variable = m_variables[entity];
    const auto [known, isNew] = m_values[variable].emplace(standing, m_standings[variable].count());
    if (isNew)
        m_standings[variable].push_back(standing);
    return known->second;
}

StateSet Rulebook::where(StateSet states, EntityId entity, const std::function<bool(const Standing&)>& holds)
{
    const int variable = m_variables[entity];
    const Array<Standing>& standings = m_standings[variable];
    sets.spend(standings.count());
    const auto holding = std::ranges::count_if(standings, holds);
    // Whichever of the two takes fewer operations.
    const bool gathers = 2 * holding <= standings.count();
    StateSet result = gathers ? StateSet::Empty : states;
    for (int value = 0; value < standings.count(); ++value) {
        if (holds(standings[value]) != gathers)
            continue;
        const StateSet part = sets.having(states, variable, value);
        result = gathers ? sets.unite(result, part) : sets.subtract(result, part);
    }
    return result;
}

void Rulebook::spendAllIfTooWide(int ward)
{
    const World& world = *playbook.world;
    const auto changes = [&](EntityId entity) {
        return (ward == kNone || playbook.wardOf[entity] == ward)
            && (!world.has(entity, Trait::Scenery) || !world.wiring.into(entity).empty());
    };
    if (std::ranges::count_if(playbook.variables, changes) > StateSets::kMostVariables)
        sets.spend(std::numeric_limits<int>::max());
}

StateSet Rulebook::withCheckpoint(StateSet states, EntityId checkpoint)
{
    const int variable = m_variables[playbook.player];
    const int to = valueOf(playbook.player, {.status = Status::Alive, .checkpoint = checkpoint});
    StateSet result = StateSet::Empty;
    for (StateSet left = states; left != StateSet::Empty && !sets.isSpent();) {
        const int from = valueOf(playbook.player, standingIn(left, playbook.player));
        result = sets.unite(result, sets.after(left, sets.addRule({{variable, from, to}})));
        left = sets.subtract(left, sets.having(left, variable, from));
    }
    return result;
}

StateSet Rulebook::without(EntityId required, StateSet states)
{
    return required == kNone ? states : where(states, required, [](const Standing& own) { return !own.hasHappened; });
}

StateSet Rulebook::withNoneWaiting(StateSet states, std::span<const EntityId> senders)
{
    for (const EntityId sender : senders)
        states = where(states, sender, [](const Standing& standing) { return !standing.isWaiting(); });
    return states;
}

StateSet Rulebook::allowing(const Act& act, StateSet states)
{
    for (const EntityId barrier : act.barriers)
        states = where(states, barrier, [](const Standing& standing) { return !standing.isThere; });
    if (act.link != kNone)
        states = where(states, act.link, &Standing::isThere);
    if (act.from == kNone && act.to != kNone)
        states = where(states, playbook.player, [&](const Standing& own) { return own.checkpoint == act.deed.by; });
    return withNoneWaiting(states, act.outrun);
}

Rulebook::Lesson Rulebook::learn(const Act& act, StateSet states)
{
    int last = 0;
    for (const EntityId entity : act.scope.heeded)
        last = std::max(last, m_variables[entity]);
    const StateSets::Values values = sets.plainest(states, last);
    const auto valueNow = [&](EntityId entity) {
        const auto found = std::ranges::lower_bound(values, std::pair(m_variables[entity], 0));
        return found != values.end() && found->first == m_variables[entity] ? found->second : 0;
    };
    const auto now = [&](EntityId entity) -> const Standing& {
        return m_standings[m_variables[entity]][valueNow(entity)];
    };
    const auto middleOf = [&](int zone) {
        return zone == kNone ? std::nullopt : std::optional(playbook.zones[zone].middle);
    };
    Deed deed = act.deed;
    deed.by = act.from == kNone ? EntityId() : deed.by;
    Rehearsal::Outcome outcome = m_rehearsal.play(deed, act.scope, middleOf(act.from), middleOf(act.to), now);
    // A rehearsal takes about as long as this many steps.
    sets.spend(std::int64_t{20} * (act.scope.heeded.count() + 2));

    Lesson lesson{.fired = std::move(outcome.fired)};
    Array<StateSets::Term> terms;
    for (const auto& [entity, standing] : outcome.consulted) {
        terms.push_back({m_variables[entity], valueNow(entity), valueOf(entity, standing)});
        lesson.changesAnything = lesson.changesAnything || terms.back().from != terms.back().to;
    }
    lesson.rule = sets.addRule(std::move(terms));
    return lesson;
}

StateSet Rulebook::after(const Act& act, StateSet states)
{
    if (act.scope.changeable.empty())
        return states;
    Array<Lesson>& lessons = m_lessons[&act];
    StateSet result = StateSet::Empty;
    for (int i = 0; states != StateSet::Empty && !sets.isSpent(); ++i) {
        if (i == lessons.count())
            lessons.push_back(learn(act, states));
        sets.spend(1);
        const StateSet part = sets.matching(states, lessons[i].rule);
        result = sets.unite(result, lessons[i].changesAnything ? sets.after(part, lessons[i].rule) : part);
        states = sets.subtract(states, part);
    }
    return result;
}

StateSet Rulebook::before(const Act& act, StateSet states)
{
    if (act.scope.changeable.empty())
        return states;
    StateSet result = StateSet::Empty;
    for (const Lesson& lesson : m_lessons[&act]) {
        // A deed that changes nothing leads nowhere, unless it is a step.
        if (lesson.changesAnything || act.from != act.to)
            result = sets.unite(result, sets.before(states, lesson.rule));
    }
    return result;
}

StateSet Rulebook::afterDeath(StateSet states, int ward)
{
    const auto undergo = [&](const Act& act) {
        states = ward == kNone || act.ward == ward ? after(act, states) : states;
    };
    undergo(playbook.dying);
    states = sets.wiped(states, m_isWiped);
    std::ranges::for_each(playbook.restorings, undergo);
    return states;
}

const Standing& Rulebook::standingIn(StateSet states, EntityId entity) const
{
    const int variable = m_variables[entity];
    const StateSets::Values values = sets.plainest(states, variable);
    return m_standings[variable][!values.empty() && values.back().first == variable ? values.back().second : 0];
}

StateSet Rulebook::stateOf(const State& state)
{
    StateSets::Values values;
    for (const EntityId entity : playbook.variables) {
        if (const int value = valueOf(entity, standingOf(state, entity)); value != 0)
            values.emplace_back(m_variables[entity], value);
    }
    return sets.only(values);
}

} // namespace garrison
