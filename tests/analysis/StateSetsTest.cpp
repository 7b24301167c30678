#include "core/analysis/proofs/StateSets.h"

#include "core/base/Random.h"
#include "tests/support/Suite.h"

#include <set>

namespace garrison::test {

/// Holds the diagrams against plain sets of states.
class StateSetsTest : public QObject {
    Q_OBJECT

    static constexpr int kVariables = 4;
    using Plain = std::set<std::array<int, kVariables>>;

    static Plain anyStates(Random& random)
    {
        Plain states;
        for (int count = random.below(40); count > 0; --count)
            states.insert({random.below(3), random.below(3), random.below(3), random.below(3)});
        return states;
    }

    static StateSet setOf(StateSets& sets, const Plain& states)
    {
        StateSet all = StateSet::Empty;
        for (const auto& state : states) {
            StateSets::Values values;
            for (int variable = 0; variable < kVariables; ++variable) {
                if (state[variable] != 0)
                    values.emplace_back(variable, state[variable]);
            }
            all = sets.unite(all, sets.only(values));
        }
        return all;
    }

private slots:
    void eachOperationGivesWhatPlainSetsGive()
    {
        Random random(1);
        StateSets sets(100'000'000);
        Array<char> isWiped;
        isWiped.fill(kVariables);
        isWiped[1] = isWiped[2] = 1;
        for (int round = 0; round < 300; ++round) {
            const Plain a = anyStates(random);
            const Plain b = anyStates(random);
            const StateSets::Term low{random.below(2), random.below(3), random.below(3)};
            const StateSets::Term high{2 + random.below(2), random.below(3), random.below(3)};
            Plain both, onlyA, after, before, wiped;
            for (const auto& state : a) {
                (b.contains(state) ? both : onlyA).insert(state);
                auto changed = state;
                const auto addWith = [&](Plain& states, int lowValue, int highValue) {
                    changed[low.variable] = lowValue;
                    changed[high.variable] = highValue;
                    states.insert(changed);
                };
                if (state[low.variable] == low.from && state[high.variable] == high.from)
                    addWith(after, low.to, high.to);
                if (state[low.variable] == low.to && state[high.variable] == high.to)
                    addWith(before, low.from, high.from);
                wiped.insert({state[0], 0, 0, state[3]});
            }
            const StateSet set = setOf(sets, a);
            const StateSets::Rule rule = sets.addRule({low, high});
            QCOMPARE(sets.intersect(set, setOf(sets, b)), setOf(sets, both));
            QCOMPARE(sets.subtract(set, setOf(sets, b)), setOf(sets, onlyA));
            QCOMPARE(sets.after(set, rule), setOf(sets, after));
            QCOMPARE(sets.before(set, rule), setOf(sets, before));
            QCOMPARE(sets.wiped(set, isWiped), setOf(sets, wiped));
        }
        QVERIFY(!sets.isSpent());
    }
};

GARRISON_SUITE(StateSetsTest);

} // namespace garrison::test

#include "StateSetsTest.moc"
