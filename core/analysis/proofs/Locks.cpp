#include "core/analysis/proofs/Locks.h"

#include "core/analysis/reports/ground/CallChains.h"

#include <set>

namespace garrison {

LevelSearch::LevelSearch(const Playbook& book, const Progress& progress, std::int64_t mostSteps)
    : m_book(book)
    , m_progress(progress)
{
    for (const Extent extent : {Extent::Whole, Extent::WithoutDeaths}) {
        m_exploration.emplace(m_rules.emplace(book, mostSteps), progress);
        m_rules->spendAllIfTooWide(kNone);
        m_exploration->startWithLevel();
        if (!m_exploration->run(Style::Chancy, extent == Extent::Whole))
            continue;
        Exploration::ByZone goals(m_exploration->reached().size());
        for (const EntityId exit : m_book.exits)
            goals[book.zoneAt(exit)] = statesAt(exit, m_exploration->reached());
        m_live = m_exploration->leadingTo(std::move(goals));
        if (!m_rules->sets.isSpent() && !progress.isCancelled()) {
            m_extent = extent;
            // What is asked of it afterwards has a limit of its own.
            m_rules->sets.spend(-mostSteps);
            return;
        }
    }
}

StateSet LevelSearch::statesAt(EntityId entity, const Exploration::ByZone& states)
{
    const int zone = m_book.zoneAt(entity);
    return zone == kNone ? StateSet::Empty : m_rules->standingAt(zone, states[zone]);
}

bool LevelSearch::hasWayOut()
{
    const Act& start = m_book.acts[m_book.arrivals.front()];
    return m_rules->sets.intersect(m_rules->after(start, StateSet::AllZero), m_live[start.to]) != StateSet::Empty;
}

Exploration::ByZone LevelSearch::liveIn(Style style)
{
    Exploration::ByZone live = m_exploration->reachedBy(style);
    for (int zone = 0; zone < live.count(); ++zone)
        live[zone] = m_rules->sets.intersect(live[zone], m_live[zone]);
    return live;
}

EntityId LevelSearch::causeOf(const Act& act, const Array<EntityId>& fired, StateSet before)
{
    constexpr int kLongestChain = 100;
    const World& world = *m_book.world;
    if (act.deed.kind != Deed::Kind::Wait)
        return !fired.empty() ? fired.front() : act.way == kNone ? act.deed.subject : act.link;
    const auto sender = std::ranges::find_if(
        act.scope.changeable, [&](EntityId entity) { return m_rules->standingIn(before, entity).isWaiting(); });
    EntityId cause = sender == act.scope.changeable.end() ? EntityId() : *sender;
    // A relay only passes on what its one caller began.
    for (int left = kLongestChain; left > 0 && cause != kNone && world.entities[cause].kind == Kind::Relay; --left) {
        if (const Array<EdgeId> starters = startersOf(world, cause); starters.count() == 1)
            cause = world.wiring[starters.front()].from;
    }
    return cause;
}

void LevelSearch::addLocksOf(int index, const Exploration::ByZone& stuck, Array<Lock>& locks)
{
    StateSets& sets = m_rules->sets;
    const Act& act = m_book.acts[index];
    const StateSet live = sets.intersect(m_exploration->takenBy(index), m_live[act.from]);
    const auto add = [&](StateSet fatal, const Array<EntityId>& fired) {
        for (const Style style : kStyles) {
            const StateSet before = sets.intersect(fatal, m_exploration->reachedBy(style)[act.from]);
            if (before == StateSet::Empty)
                continue;
            locks.push_back({&act, causeOf(act, fired, before), act.isSure ? style : Style::Chancy, before});
            return;
        }
    };
    if (act.scope.changeable.empty())
        return add(sets.intersect(live, stuck[act.to]), {});
    for (const Rulebook::Lesson& lesson : m_rules->lessonsOf(act))
        add(sets.intersect(live, sets.before(stuck[act.to], lesson.rule)), lesson.fired);
}

Array<Lock> LevelSearch::findLocks()
{
    StateSets& sets = m_rules->sets;
    Exploration::ByZone stuck = m_exploration->reached();
    for (int zone = 0; zone < stuck.count(); ++zone)
        stuck[zone] = sets.subtract(stuck[zone], m_live[zone]);
    Array<Lock> locks;
    for (int index = 0; index < m_book.acts.count(); ++index) {
        if (const Act& act = m_book.acts[index]; act.from != kNone && stuck[act.to] != StateSet::Empty)
            addLocksOf(index, stuck, locks);
    }

    std::set<int> arrivals(m_book.arrivals.begin(), m_book.arrivals.end());
    std::erase_if(arrivals, [&](int index) {
        return m_extent != Extent::Whole || stuck[m_book.acts[index].to] == StateSet::Empty;
    });
    for (const Style style : arrivals.empty() ? std::span<const Style>() : kStyles) {
        StateSet live = StateSet::Empty;
        for (const StateSet states : liveIn(style))
            live = sets.unite(live, states);
        std::erase_if(arrivals, [&](int index) {
            const Act& arrival = m_book.acts[index];
            const StateSet before = m_exploration->dyingInto(arrival, live, stuck[arrival.to]);
            if (before != StateSet::Empty)
                locks.push_back({&arrival, arrival.deed.by, style, before});
            return before != StateSet::Empty;
        });
    }
    std::ranges::stable_sort(locks, {}, [](const Lock& lock) { return std::pair(lock.style, lock.cause == kNone); });
    return locks;
}

Plan LevelSearch::planOf(const Lock& lock)
{
    const Act& act = *lock.act;
    const StateSet before = m_rules->plainest(lock.before);
    const bool isDeath = act.from == kNone;
    Plan plan =
        m_exploration->planTo(isDeath ? m_exploration->firstZoneOf(before, liveIn(lock.style)) : act.from, before);
    plan.entries.push_back({&act, m_rules->after(act, isDeath ? m_rules->afterDeath(before) : before), true});
    return plan;
}

bool LevelSearch::hasWayOutFrom(const State& state, std::span<const EntityId> lured)
{
    const Body* player = state.bodyOf(m_book.player);
    const int zone = player ? m_book.zones.zoneAt(player->position) : kNone;
    if (zone == kNone)
        return true;
    Array<Act> slayings;
    for (const EntityId placer : lured)
        slayings.push_back(m_book.slaying(placer, zone));
    Exploration onward(*m_rules, m_progress, {}, slayings);
    onward.startFrom(zone, m_rules->stateOf(state));
    const bool isComplete = onward.run(Style::Chancy, false);
    std::ranges::for_each(slayings, [&](const Act& act) { m_rules->forget(act); });
    return !isComplete || std::ranges::any_of(m_book.exits, [&](EntityId exit) {
        return statesAt(exit, onward.reached()) != StateSet::Empty;
    });
}

} // namespace garrison
