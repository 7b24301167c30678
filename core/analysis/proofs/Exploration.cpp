#include "core/analysis/proofs/Exploration.h"

#include <queue>

namespace garrison {

/// The acts that have new states to be tried in. The deepest go first, so that a side room is finished before the next
/// is begun, and the rest take turns. In any other order, sets such as "any five of thirty rooms" would come up.
class Exploration::Agenda {
public:
    explicit Agenda(int acts) { m_isListed.fill(acts); }

    bool isEmpty() const { return m_queue.empty(); }
    void add(int act, int depth)
    {
        if (!std::exchange(m_isListed[act], 1))
            m_queue.emplace(depth, --m_turn, act);
    }
    int take()
    {
        const int act = std::get<2>(m_queue.top());
        m_queue.pop();
        m_isListed[act] = 0;
        return act;
    }

private:
    std::priority_queue<std::tuple<int, std::int64_t, int>> m_queue;
    Array<char> m_isListed;
    std::int64_t m_turn = 0;
};

Exploration::Exploration(Rulebook& rules, const Progress& progress, Filter filter, std::span<const Act> extra)
    : m_rules(rules)
    , m_book(rules.playbook)
    , m_sets(rules.sets)
    , m_progress(progress)
    , m_filter(std::move(filter))
    , m_extra(extra)
    , m_reached(m_book.actsFrom.size())
    , m_seen(m_book.acts.size() + extra.size())
    , m_taken(m_seen)
    , m_discoveriesIn(m_reached.size())
{
}

const Act& Exploration::actAt(int index) const
{
    return index < m_book.acts.count() ? m_book.acts[index]
                                       : m_extra[static_cast<std::size_t>(index - m_book.acts.count())];
}

bool Exploration::isTried(const Act& act) const
{
    return (m_ward == kNone || act.ward == m_ward) && (!m_filter || m_filter(act));
}

bool Exploration::add(const Discovery& discovery)
{
    const StateSet added = m_sets.subtract(discovery.added, m_reached[discovery.zone]);
    if (added == StateSet::Empty)
        return false;
    m_reached[discovery.zone] = m_sets.unite(m_reached[discovery.zone], added);
    m_discoveriesIn[discovery.zone].push_back(m_discoveries.add(discovery));
    m_discoveries.back().added = added;
    return true;
}

void Exploration::startWithLevel()
{
    const Act& start = m_book.acts[m_book.arrivals.front()];
    add({start.to, m_rules.after(start, StateSet::AllZero), m_book.arrivals.front(), StateSet::Empty});
}

void Exploration::startFrom(int zone, StateSet states)
{
    add({zone, states, kNone, StateSet::Empty});
}

void Exploration::keepTo(int ward)
{
    m_ward = ward;
    m_rules.spendAllIfTooWide(ward);
    if (ward == 0)
        startWithLevel();
    else
        startFrom(m_waysBackIn.emplace_back(Act{.to = m_book.wards[ward].entry}).to, StateSet::AllZero);
    for (const Ward& other : m_book.wards) {
        if (other.parent == ward && other.checkpoint != kNone)
            m_waysBackIn.push_back({.deed = {.by = other.checkpoint}, .to = other.entry});
    }
}

void Exploration::spread(Style style)
{
    Agenda agenda(m_seen.count());
    const auto listActsFrom = [&](int zone) {
        for (const int act : m_book.actsFrom[zone])
            agenda.add(act, m_book.depths[zone]);
        for (int act = m_book.acts.count(); act < m_seen.count(); ++act) {
            if (actAt(act).from == zone)
                agenda.add(act, m_book.depths[zone]);
        }
    };
    for (int zone = 0; zone < m_reached.count(); ++zone) {
        if (m_reached[zone] != StateSet::Empty)
            listActsFrom(zone);
    }
    while (!agenda.isEmpty() && !m_sets.isSpent() && !m_progress.isCancelled()) {
        const int index = agenda.take();
        const Act& act = actAt(index);
        if ((!act.isSure && style != Style::Chancy) || !isTried(act))
            continue;
        m_sets.spend(1);
        StateSet fresh = m_sets.subtract(m_reached[act.from], m_seen[index]);
        if (style == Style::Patient && act.deed.kind != Deed::Kind::Wait && fresh != StateSet::Empty)
            fresh = m_rules.withNoneWaiting(fresh, m_book.timersIn[act.from]);
        if (fresh == StateSet::Empty)
            continue;
        m_seen[index] = style == Style::Patient ? m_sets.unite(m_seen[index], fresh) : m_reached[act.from];
        const StateSet taken = m_rules.allowing(act, fresh);
        m_taken[index] = m_sets.unite(m_taken[index], taken);
        if (add({act.to, m_rules.after(act, taken), index, taken}))
            listActsFrom(act.to);
    }
}

/// Gives whether that led to anything new.
bool Exploration::die()
{
    bool isAnyNew = false;
    for (const Act& edge : m_waysBackIn)
        isAnyNew = add({edge.to, m_rules.withCheckpoint(m_reached[edge.to], edge.deed.by), kNone}) || isAnyNew;
    StateSet all = m_dead;
    // In the order found, each adds to the top of the set and shares the rest.
    for (; m_discoveriesDiedIn < m_discoveries.count(); ++m_discoveriesDiedIn)
        all = m_sets.unite(all, m_discoveries[m_discoveriesDiedIn].added);
    const StateSet fresh = m_sets.subtract(all, std::exchange(m_dead, all));
    const StateSet reborn = m_rules.afterDeath(fresh, m_ward);
    for (const int index : m_book.arrivals) {
        if (const Act& arrival = m_book.acts[index]; isTried(arrival))
            isAnyNew =
                add({arrival.to, m_rules.after(arrival, m_rules.allowing(arrival, reborn)), index, fresh}) || isAnyNew;
    }
    for (const Act& edge : m_waysBackIn)
        isAnyNew = add({edge.to, m_rules.allowing(edge, reborn), kNone}) || isAnyNew;
    return isAnyNew;
}

bool Exploration::run(Style last, bool mayDie)
{
    for (const Style style : std::span(kStyles).first(static_cast<std::size_t>(last) + 1)) {
        do {
            spread(style);
        } while (mayDie && style >= Style::Mortal && !m_progress.isCancelled() && die());
        m_byStyle[static_cast<std::size_t>(style)] = m_reached;
    }
    return !m_sets.isSpent() && !m_progress.isCancelled();
}

Exploration::ByZone Exploration::leadingTo(ByZone goals)
{
    Array<int> depths;
    depths.fill(goals.count(), kNone);
    Array<int> zones;
    for (int zone = 0; zone < goals.count(); ++zone) {
        if (goals[zone] != StateSet::Empty)
            depths[zones[zones.add(zone)]] = 0;
    }
    for (int i = 0; i < zones.count(); ++i) {
        for (const int act : m_book.actsInto[zones[i]]) {
            if (const int from = actAt(act).from; from != kNone && depths[from] == kNone)
                depths[zones[zones.add(from)]] = depths[zones[i]] + 1;
        }
    }

    Agenda agenda(m_seen.count());
    const auto listActsInto = [&](int zone) {
        for (const int act : m_book.actsInto[zone]) {
            if (m_taken[act] != StateSet::Empty)
                agenda.add(act, depths[zone]);
        }
    };
    for (const int zone : zones) {
        if (depths[zone] == 0)
            listActsInto(zone);
    }
    Array<StateSet> seen(m_seen.size());
    while (!agenda.isEmpty() && !m_sets.isSpent() && !m_progress.isCancelled()) {
        const int index = agenda.take();
        const Act& act = actAt(index);
        if (goals[act.from] == m_reached[act.from])
            continue;
        const StateSet fresh = m_sets.subtract(goals[act.to], std::exchange(seen[index], goals[act.to]));
        const StateSet grown =
            m_sets.unite(goals[act.from], m_sets.intersect(m_rules.before(act, fresh), m_taken[index]));
        if (std::exchange(goals[act.from], grown) != grown)
            listActsInto(act.from);
    }
    return goals;
}

const Exploration::Discovery& Exploration::discoveryOf(int zone, StateSet state)
{
    const Array<int>& known = m_discoveriesIn[zone];
    const auto holdsIt = [&](int index) { return m_sets.intersect(m_discoveries[index].added, state) == state; };
    const auto found = std::ranges::find_if(known, holdsIt);
    assert(found != known.end() || m_sets.isSpent());
    return m_discoveries[found == known.end() ? 0 : *found];
}

int Exploration::firstZoneOf(StateSet state, const ByZone& among)
{
    const auto found = std::ranges::find_if(m_discoveries, [&](const Discovery& discovery) {
        return m_sets.intersect(discovery.added, state) == state
            && m_sets.intersect(among[discovery.zone], state) == state;
    });
    return (found == m_discoveries.end() ? m_discoveries.front() : *found).zone;
}

/// A death forgets too much to be run backwards, so the states are halved until one is left.
StateSet Exploration::dyingInto(const Act& arrival, StateSet states, StateSet goals)
{
    const auto leadsThere = [&](StateSet some) {
        const StateSet reborn = m_rules.after(arrival, m_rules.allowing(arrival, m_rules.afterDeath(some)));
        return m_sets.intersect(reborn, goals) != StateSet::Empty;
    };
    if (!leadsThere(states))
        return StateSet::Empty;
    for (StateSet part = m_sets.somePartOf(states); part != StateSet::Empty; part = m_sets.somePartOf(states)) {
        const StateSet rest = m_sets.subtract(states, part);
        states = leadsThere(rest) ? rest : part;
    }
    return states;
}

Plan Exploration::planTo(int zone, StateSet states)
{
    Plan plan;
    for (StateSet state = m_rules.plainest(states); !m_sets.isSpent();) {
        const Discovery discovery = discoveryOf(zone, state);
        plan.first = state;
        if (discovery.act == kNone) {
            plan.firstZone = zone;
            break;
        }
        const Act& act = actAt(discovery.act);
        plan.entries.push_back({&act, state, true});
        if (discovery.source == StateSet::Empty)
            break;
        if (act.from == kNone) {
            state = dyingInto(act, discovery.source, state);
            zone = firstZoneOf(state, m_reached);
        } else {
            state = m_rules.plainest(m_sets.intersect(m_rules.before(act, state), discovery.source));
            plan.entries.back().changesAnything = state != plan.entries.back().after;
            zone = act.from;
        }
    }
    std::ranges::reverse(plan.entries);
    return plan;
}

Plan Exploration::planToReach(int zone, StateSet states)
{
    Plan plan = planTo(zone, states);
    const auto arrival = std::ranges::find_if(plan.entries, [&](const Plan::Entry& entry) {
        return entry.act->to == zone && m_rules.standingAt(zone, entry.after) != StateSet::Empty;
    });
    plan.entries.erase(arrival == plan.entries.end() ? arrival : arrival + 1, plan.entries.end());
    return plan;
}

std::optional<Plan> planFromStart(Rulebook& rules, int zone, const Progress& progress,
                                  const Exploration::Filter& preferred, EntityId shunned)
{
    Plan whole;
    const auto crossing = [&](int ward, int goal, const Exploration::Filter& filter) -> std::optional<Plan> {
        Exploration search(rules, progress, filter);
        search.keepTo(ward);
        for (const Style style : {Style::Patient, Style::Hasty}) {
            if (!search.run(style, false))
                break;
            const StateSet states = rules.without(shunned, rules.standingAt(goal, search.reached()[goal]));
            if (states == StateSet::Empty)
                continue;
            whole.isARace = whole.isARace || style == Style::Hasty;
            return search.planToReach(goal, states);
        }
        return {};
    };
    for (int ward = rules.playbook.wardOfZone[zone]; ward != kNone; ward = rules.playbook.wards[ward].parent) {
        std::optional<Plan> part = preferred ? crossing(ward, zone, preferred) : std::nullopt;
        if (part = part ? part : crossing(ward, zone, {}); !part)
            return {};
        whole.entries.insert(whole.entries.begin(), part->entries.begin(), part->entries.end());
        zone = rules.playbook.wards[ward].entry;
    }
    return whole;
}

} // namespace garrison
