#include "core/analysis/proofs/StateSets.h"

#include "core/base/Random.h"

#include <limits>

namespace garrison {

namespace {

constexpr std::uint64_t kNoAtom = std::numeric_limits<std::int64_t>::max();
constexpr int kMostNodes = 6'000'000;

std::uint64_t atomOf(int variable, int value)
{
    return std::uint64_t{static_cast<std::uint32_t>(variable)} << 32U | static_cast<std::uint32_t>(value);
}

int variableOf(std::uint64_t atom)
{
    return static_cast<int>(atom >> 32U);
}

int valueOf(std::uint64_t atom)
{
    return static_cast<int>(atom & 0xffffffffU);
}

std::size_t slotOf(std::uint64_t first, int second, int third, std::size_t size)
{
    return mixBits(first * 0x9e3779b97f4a7c15 + atomOf(second, third)) & (size - 1);
}

} // namespace

StateSets::StateSets(std::int64_t mostSteps)
    : m_mostSteps(mostSteps)
{
    startAfresh();
}

void StateSets::startAfresh()
{
    constexpr std::size_t kFirstSize = 512;
    m_nodes = {{kNoAtom, Set::Empty, Set::Empty, std::numeric_limits<int>::max() / 2},
               {kNoAtom, Set::Empty, Set::Empty, 0}};
    m_table.assign(kFirstSize, Set::Empty);
    m_memos.assign(kFirstSize, {});
    m_stepsLeft = m_mostSteps;
}

void StateSets::grow()
{
    m_table.assign(2 * m_table.size(), Set::Empty);
    m_memos.assign(m_table.size(), {});
    for (int index = 2; index < m_nodes.count(); ++index) {
        const Node& node = m_nodes[index];
        std::size_t slot =
            slotOf(node.atom, static_cast<int>(node.with), static_cast<int>(node.without), m_table.size());
        while (m_table[slot] != Set::Empty)
            slot = (slot + 1) & (m_table.size() - 1);
        m_table[slot] = Set(index);
    }
}

StateSet StateSets::makeNode(std::uint64_t atom, Set with, Set without)
{
    if (with == Set::Empty)
        return without;
    std::size_t slot = slotOf(atom, static_cast<int>(with), static_cast<int>(without), m_table.size());
    for (; m_table[slot] != Set::Empty; slot = (slot + 1) & (m_table.size() - 1)) {
        if (const Node& node = nodeOf(m_table[slot]); node.atom == atom && node.with == with && node.without == without)
            return m_table[slot];
    }
    const Set made = m_table[slot] =
        Set(m_nodes.add({atom, with, without, std::min(nodeOf(with).fewest + 1, nodeOf(without).fewest)}));
    if (m_nodes.count() == kMostNodes)
        m_stepsLeft = -1;
    if (2 * m_nodes.size() > m_table.size())
        grow();
    return made;
}

StateSets::Memo& StateSets::memoFor(Operation operation, Set a, int b)
{
    return m_memos[slotOf(static_cast<std::uint64_t>(operation), static_cast<int>(a), b, m_memos.size())];
}

template <typename Work>
StateSet StateSets::remembered(Operation operation, Set a, int b, Work work)
{
    if (const Memo& memo = memoFor(operation, a, b); memo.operation == operation && memo.a == a && memo.b == b)
        return memo.result;
    if (--m_stepsLeft < 0)
        return Set::Empty;
    // The nodes and the memos may move while it works.
    const Set result = work(Node(nodeOf(a)));
    memoFor(operation, a, b) = {operation, a, b, result};
    return result;
}

StateSet StateSets::unite(Set a, Set b)
{
    if (a == Set::Empty || b == Set::Empty || a == b)
        return a == Set::Empty ? b : a;
    if (std::pair(nodeOf(b).atom, b) < std::pair(nodeOf(a).atom, a))
        std::swap(a, b);
    return remembered(Operation::Unite, a, static_cast<int>(b), [&](const Node& top) {
        const Node other = nodeOf(b);
        if (top.atom < other.atom)
            return makeNode(top.atom, top.with, unite(top.without, b));
        const Set with = unite(top.with, other.with);
        return makeNode(top.atom, with, unite(top.without, other.without));
    });
}

StateSet StateSets::intersect(Set a, Set b)
{
    if (a == Set::Empty || b == Set::Empty || a == b)
        return a == b ? a : Set::Empty;
    if (std::pair(nodeOf(b).atom, b) < std::pair(nodeOf(a).atom, a))
        std::swap(a, b);
    return remembered(Operation::Intersect, a, static_cast<int>(b), [&](const Node& top) {
        const Node other = nodeOf(b);
        if (top.atom < other.atom)
            return intersect(top.without, b);
        const Set with = intersect(top.with, other.with);
        return makeNode(top.atom, with, intersect(top.without, other.without));
    });
}

StateSet StateSets::subtract(Set a, Set b)
{
    if (a == Set::Empty || b == Set::Empty || a == b)
        return a == b ? Set::Empty : a;
    return remembered(Operation::Subtract, a, static_cast<int>(b), [&](const Node& top) {
        const Node other = nodeOf(b);
        if (top.atom != other.atom)
            return top.atom < other.atom ? makeNode(top.atom, top.with, subtract(top.without, b))
                                         : subtract(a, other.without);
        const Set with = subtract(top.with, other.with);
        return makeNode(top.atom, with, subtract(top.without, other.without));
    });
}

StateSets::Rule StateSets::addRule(Array<Term> terms)
{
    const auto rule = Rule(m_terms.count());
    std::ranges::sort(terms, {}, &Term::variable);
    m_terms.insert(m_terms.end(), terms.begin(), terms.end());
    m_terms.push_back({kNone});
    return rule;
}

StateSet StateSets::change(Set set, int term, Operation operation)
{
    const Term next = m_terms[term];
    if (set == Set::Empty || next.variable == kNone)
        return set;
    return remembered(operation, set, term, [&](const Node& top) {
        if (variableOf(top.atom) < next.variable) {
            const Set with = change(top.with, term, operation);
            return makeNode(top.atom, with, change(top.without, term, operation));
        }
        const int needs = operation == Operation::Backward ? next.to : next.from;
        const int gives = operation == Operation::Forward ? next.to : next.from;
        Set rest = set;
        while (variableOf(nodeOf(rest).atom) == next.variable && valueOf(nodeOf(rest).atom) != needs)
            rest = nodeOf(rest).without;
        if (needs != 0)
            rest = variableOf(nodeOf(rest).atom) == next.variable ? nodeOf(rest).with : Set::Empty;
        rest = change(rest, term + 1, operation);
        return gives == 0 ? rest : makeNode(atomOf(next.variable, gives), rest, Set::Empty);
    });
}

StateSet StateSets::having(Set set, int variable, int value)
{
    m_tests.setCount(std::max(m_tests.count(), variable + 1));
    Array<int>& tests = m_tests[variable];
    tests.resize(std::max(tests.size(), static_cast<std::size_t>(value) + 1), kNone);
    if (tests[value] == kNone)
        tests[value] = static_cast<int>(addRule({{variable, value, value}}));
    return matching(set, Rule(tests[value]));
}

StateSet StateSets::wiped(Set set, const Array<char>& isWiped)
{
    if (nodeOf(set).atom == kNoAtom)
        return set;
    return remembered(Operation::Wipe, set, 0, [&](const Node& top) {
        const Set with = wiped(top.with, isWiped);
        const Set without = wiped(top.without, isWiped);
        return isWiped[variableOf(top.atom)] ? unite(with, without) : makeNode(top.atom, with, without);
    });
}

StateSets::Values StateSets::plainest(Set set, int last) const
{
    Values values;
    while (nodeOf(set).atom != kNoAtom && variableOf(nodeOf(set).atom) <= last) {
        const Node& node = nodeOf(set);
        const bool hasIt = node.fewest < nodeOf(node.without).fewest;
        if (hasIt)
            values.emplace_back(variableOf(node.atom), valueOf(node.atom));
        set = hasIt ? node.with : node.without;
    }
    return values;
}

StateSet StateSets::only(const Values& values)
{
    Set set = Set::AllZero;
    for (int i = values.count() - 1; i >= 0; --i)
        set = makeNode(atomOf(values[i].first, values[i].second), set, Set::Empty);
    return set;
}

StateSet StateSets::somePartOf(Set set)
{
    for (Set rest = set; nodeOf(rest).atom != kNoAtom; rest = nodeOf(rest).with) {
        if (const Node node = nodeOf(rest); node.without != Set::Empty)
            return having(set, variableOf(node.atom), valueOf(node.atom));
    }
    return Set::Empty;
}

} // namespace garrison
