#include "core/analysis/proofs/WardSearch.h"

namespace garrison {

WardSearch::WardSearch(Rulebook& rules, int ward, std::span<const int> exits, const Progress& progress)
    : m_rules(rules)
    , m_exploration(rules, progress)
{
    const Playbook& book = rules.playbook;
    for (const int exit : exits) {
        if (const int zone = book.towards(exit, ward); zone != book.wards[ward].entry)
            m_waysOn.push_back(zone);
        else
            m_leadsToEveryExit = false;
    }
    sortUnique(m_waysOn);
    if (m_waysOn.empty() && ward > 0)
        m_waysOn.push_back(book.wards[ward].entry);
    rules.sets.startAfresh();
    m_exploration.keepTo(ward);
    m_isComplete = m_exploration.run(Style::Chancy, true);
}

bool WardSearch::neverLocks()
{
    const Exploration::ByZone& reached = m_exploration.reached();
    Exploration::ByZone goals(reached.size());
    for (const int zone : m_waysOn)
        goals[zone] = m_rules.standingAt(zone, reached[zone]);
    return m_isComplete && m_exploration.leadingTo(std::move(goals)) == reached && !m_rules.sets.isSpent();
}

bool WardSearch::demands(EntityId required)
{
    const auto isPassed = [&](int zone) {
        return m_rules.without(required, m_exploration.reached()[zone]) != StateSet::Empty;
    };
    return m_isComplete && m_leadsToEveryExit && std::ranges::none_of(m_waysOn, isPassed) && !m_rules.sets.isSpent();
}

Array<int> findDoubtfulWards(Rulebook& rules, std::span<const int> exits, const Progress& progress)
{
    const Playbook& book = rules.playbook;
    Array<int> doubtful;
    Array<char> isReached(book.wardOfZone.size());
    for (int ward = 0; ward < book.wards.count(); ++ward) {
        if (ward > 0 && !isReached[book.wards[ward].entry])
            continue;
        progress.report("Searching the orders of play", static_cast<double>(ward) / book.wards.count());
        WardSearch search(rules, ward, exits, progress);
        if (!search.neverLocks())
            doubtful.push_back(ward);
        for (const Ward& next : book.wards) {
            if (next.parent == ward)
                isReached[next.entry] = search.exploration().reached()[next.entry] != StateSet::Empty;
        }
    }
    return doubtful;
}

} // namespace garrison
