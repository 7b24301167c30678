#pragma once

#include "core/base/Array.h"

#include <cstdint>
#include <span>

namespace garrison {

/// Sets of states, where a state gives each variable a small number. They are zero-suppressed decision diagrams: what
/// does not depend on each other is stored apart, so thirty independent rooms cost thirty times one room, and a
/// variable at 0 costs nothing. Work is quickest on the lowest variables.
///
/// A library would not do: BuDDy has one table for the whole process, and CUDD is not packaged.
class StateSets {
public:
    /// Equal sets have equal numbers.
    enum class Set : int { Empty, AllZero };

    struct Term {
        int variable = 0;
        int from = 0;
        int to = 0;
    };
    /// Names a list of terms.
    enum class Rule : int {};

    /// Operations recurse once for each variable that is not 0.
    static constexpr int kMostVariables = 5000;

    explicit StateSets(std::int64_t mostSteps);

    /// Forgets every set, and all the steps taken. The rules stay.
    void startAfresh();
    /// Once it is, every later result is meaningless.
    bool isSpent() const { return m_stepsLeft < 0; }
    void spend(std::int64_t steps) { m_stepsLeft -= steps; }

    Set unite(Set a, Set b);
    Set intersect(Set a, Set b);
    Set subtract(Set a, Set b);

    /// No two terms may have one variable.
    Rule addRule(Array<Term> terms);
    /// The states that have each term's `from`.
    Set matching(Set set, Rule rule) { return change(set, static_cast<int>(rule), Operation::Match); }
    /// Those, with each term's `to` instead.
    Set after(Set set, Rule rule) { return change(set, static_cast<int>(rule), Operation::Forward); }
    Set before(Set set, Rule rule) { return change(set, static_cast<int>(rule), Operation::Backward); }
    Set having(Set set, int variable, int value);
    /// With 0 for each variable for which `isWiped` is not 0. That list must be the same in every call.
    Set wiped(Set set, const Array<char>& isWiped);

    /// The variables that are not 0, in rising order, and their values.
    using Values = Array<std::pair<int, int>>;
    /// Of a state with the fewest such, as far as the variable `last`.
    Values plainest(Set set, int last) const;
    Set only(const Values& values);
    /// Those that have the first value in which its states differ. Empty if it is one state.
    Set somePartOf(Set set);

private:
    enum class Operation : int { Unite = 1, Intersect, Subtract, Match, Forward, Backward, Wipe };

    struct Node {
        std::uint64_t atom; ///< A variable and, in the low half, its value.
        Set with; ///< The rest of the states that have it.
        Set without;
        int fewest; ///< Variables that are not 0, in any of its states.
    };
    struct Memo {
        Operation operation{};
        Set a{};
        int b = 0;
        Set result{};
    };

    const Node& nodeOf(Set set) const { return m_nodes[static_cast<int>(set)]; }
    Set makeNode(std::uint64_t atom, Set with, Set without);
    void grow();
    Memo& memoFor(Operation operation, Set a, int b);
    template <typename Work>
    Set remembered(Operation operation, Set a, int b, Work work);
    Set change(Set set, int term, Operation operation);

    Array<Node> m_nodes;
    std::vector<Set> m_table; ///< Open addressing, with Empty for a free slot.
    std::vector<Memo> m_memos;
    Array<Term> m_terms; ///< Rule after rule, each in rising order and ended by a variable of kNone.
    Array<Array<int>> m_tests; ///< By variable and value: the rule that having() made, or kNone.
    std::int64_t m_mostSteps;
    std::int64_t m_stepsLeft = 0;
};

using StateSet = StateSets::Set;

} // namespace garrison
