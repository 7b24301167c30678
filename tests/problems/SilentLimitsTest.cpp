#include "core/layout/Following.h"
#include "tests/problems/Listing.h"
#include "tests/support/Suite.h"

#include <fmt/format.h>

namespace garrison::test {

class SilentLimitsTest : public QObject {
    Q_OBJECT

    /// An "ogre" whose set and rules are both called "own".
    static QString ogre(const QString& abilities, const QString& rules, const QString& type = {})
    {
        return QString("'enemy_types': {'ogre': {'ability_set': 'own', 'ai_rules': 'own', %3}},"
                       "'ability_sets': {'own': {'abilities': [%1]}, 'small': {'abilities': [{'name': 'slash'}]}},"
                       "'ai_rules': {'own': {'rules': [%2]}},")
            .arg(abilities, rules, type);
    }

    static QString duellist(const QString& type = {})
    {
        return ogre("{'name': 'slash'}, {'name': 'stab'}", "{'ability': 'slash'}, {'ability': 'stab', 'weight': 2}",
                    type);
    }

    static QString placer(const QString& fields)
    {
        return QString("'entities': [{'kind': 'placer', 'name': 'e', %1}]").arg(fields);
    }

    static QString abilitiesInRules(const Layout& layout, const std::string& name)
    {
        QStringList names;
        for (const Rule& rule : layout.definitions.aiRules.at(name).rules)
            names << QString::fromStdString(fmt::format("{}×{:g}", rule.ability, rule.weight));
        return names.join(' ');
    }

    static std::vector<std::string> rename(Layout& layout, const std::string& set, std::size_t index, const char* name)
    {
        const AbilitySet before = layout.allDefinitions().abilitySets.at(set);
        (layout.definitions.abilitySets[set] = before).abilities.at(index).name = name;
        return followAbilityRename(layout, set, before);
    }

private slots:
    void areListed_data()
    {
        QTest::addColumn<QString>("fields");
        QTest::addColumn<QString>("wanted");
        QTest::addColumn<bool>("isFixed");
        const auto row = [](const char* name, const QString& fields, const char* wanted, bool isFixed = false) {
            QTest::newRow(name) << fields << QString(wanted) << isFixed;
        };
        row("sound", duellist(), "");
        row("renamed", ogre("{'name': 'slash'}, {'name': 'stab'}", "{'ability': 'slash'}, {'ability': 'thrust'}"),
            "missing-ability: ai_rules 'own': the rule for 'thrust' never runs for 'ogre', whose ability set 'own' "
            "lacks it. Is it 'stab'?",
            true);
        row("misspelt", ogre("{'name': 'slash'}", "{'ability': 'slash'}, {'ability': 'slahs'}"), "Is it 'slash'?",
            true);
        row("deleted", ogre("{'name': 'slash'}", "{'ability': 'slash'}, {'ability': 'kick'}"), "'kick' never", true);
        row("lacking in a special slot", duellist("'special_2': {'ability_set': 'small'}"),
            "'stab' never runs for 'ogre' in the mode special_2, whose ability set 'small'");
        row("lacking after a threshold", duellist("'thresholds': [{'percent': 50, 'ability_set': 'small'}]"),
            "'stab' never runs");
        row("a disabled threshold",
            duellist("'thresholds': [{'percent': 50, 'ability_set': 'small', 'enabled': false}]"), "");
        row("lacking by an override", duellist() + placer("'enemy': 'ogre', 'ability_set': 'small'"),
            "e missing-ability: ai_rules 'own': the rule for 'stab' never runs for this placer");
        row("built-in rules", placer("'enemy': 'raider', 'ai_rules': 'arena'"), "");
        row("every default", "'enemy_types': {'grunt': {}}", "");
        row("built-in rules with a renamed ability",
            "'ability_sets': {'raider': {'abilities': [{'name': 'cut'}]}}," + placer("'enemy': 'raider'"),
            "unused-ability: ability_sets 'raider': none of the AI rules used with it has a rule for 'cut'");
        row("no rule", ogre("{'name': 'slash'}, {'name': 'stab'}", "{'ability': 'slash'}"), "a rule for 'stab'");
        row("one name twice", ogre("{'name': 'slash'}, {'name': 'slash'}", "{'ability': 'slash'}"),
            "duplicate-ability");
        row("a long strike", ogre("{'name': 'lunge', 'range': 5}", "{'ability': 'lunge'}"),
            "'lunge' does not reach its 5 m, because the melee_range of 'ogre' is 2 m");
        row("a short strike", ogre("{'name': 'jab', 'range': 1}", "{'ability': 'jab'}"), "");
        row("a shot with no range", ogre("{'name': 'spit', 'kind': 'ranged'}", "{'ability': 'spit'}"),
            "'spit' is never used, because the missile_range of 'ogre' is 0 m");
        row("a blast with no radius", ogre("{'name': 'pop', 'kind': 'area', 'radius': 0}", "{'ability': 'pop'}"),
            "'pop' is never used, because it reaches 0 m");
        row("a block", ogre("{'name': 'block', 'kind': 'defend', 'range': 3}", "{'ability': 'block'}"), "");
        row("notices beyond sight", duellist("'notice_range': 80"), "notice_range is 80 m, but ai_range cuts it to 50",
            true);
        row("shoots beyond sight", duellist("'missile_range': 80"), "missile_range is 80 m", true);
        row("a placer notices beyond sight", placer("'enemy': 'knight', 'notice_range': 60"), "e beyond-sight", true);
        row("a short-sighted placer", placer("'enemy': 'archer', 'ai_range': 5"), "");
        row("an empty slot", placer("'enemy': 'raider', 'mode': 'special_2'"), "e empty-special-slot");
        row("twice in a wave",
            "'entities': [{'kind': 'placer', 'name': 'e', 'enemy': 'raider'},"
            "{'kind': 'wave_spawner', 'name': 'w', 'tags': ['called_by_game'], 'waves': [['e'], ['e', 'e']]}]",
            "w listed-twice: wave 2", true);
        row("watched twice",
            "'entities': [{'kind': 'placer', 'name': 'e', 'enemy': 'raider'},"
            "{'kind': 'death_actor', 'name': 'd', 'watch': ['e', 'e']}]",
            "d listed-twice", true);
        const auto wall = [](const char* tags) {
            return QString("'entities': [{'kind': 'destructible', 'name': 'w', 'damaged_by': [%1]}]").arg(tags);
        };
        row("tags that someone has", wall("'player', 'large', 'faction:rebels'"), "");
        row("a misspelt tag", wall("'playr'"), "w unknown-tag: damaged_by", true);
        row("a misspelt faction", wall("'faction:enemis'"), "Is it 'faction:enemies'?", true);
        row("a tag that nobody has", wall("'siege'"), "no player or enemy has the tag 'siege'");
    }

    void areListed()
    {
        QFETCH(QString, fields);
        QFETCH(QString, wanted);
        QFETCH(bool, isFixed);
        Layout layout = layoutWith(fields);
        const std::vector<Problem> problems = findProblems(layout, nullptr, nullptr);
        QVERIFY2(problems.size() == (wanted.isEmpty() ? 0 : 1) && linesOf(problems).contains(wanted),
                 qPrintable(linesOf(problems)));
        for (const Problem& problem : problems) {
            QCOMPARE(problem.severity, Severity::Warning);
            QCOMPARE(problem.fix.has_value(), isFixed);
            if (problem.fix) {
                problem.fix->apply(layout);
                QCOMPARE(linesOf(findProblems(layout, nullptr, nullptr)), "");
            }
        }
    }

    void theBuiltInEnemiesHaveNoneEvenAsALayoutsOwn()
    {
        Layout layout = layoutWith("");
        layout.definitions = builtInDefinitions();
        QCOMPARE(linesOf(findProblems(layout, nullptr, nullptr)), "");
    }

    void aRenameFollowsIntoRulesAndExpectations()
    {
        Layout layout = layoutWith(duellist()
                                   + "'scenarios': {'s': {'expect': [{'event': 'ability', 'fields': {'ability': "
                                     "'stab'}}]}}");
        QCOMPARE(rename(layout, "own", 1, "thrust"), std::vector<std::string>{"own"});
        QCOMPARE(abilitiesInRules(layout, "own"), "slash×1 thrust×2");
        QCOMPARE(layout.definitions.scenarios.at("s").expect.at(0).fields.text, R"({"ability":"thrust"})");
        QVERIFY(rename(layout, "own", 1, "slash").empty());
        QVERIFY(rename(layout, "small", 0, "cut").empty());
    }

    void aRuleThatAnotherSetNeedsIsKept()
    {
        Layout layout = layoutWith(duellist("'special_1': {'ability_set': 'small'}"));
        rename(layout, "own", 0, "cut");
        QCOMPARE(abilitiesInRules(layout, "own"), "slash×1 cut×1 stab×2");
        rename(layout, "own", 0, "slash");
        QCOMPARE(abilitiesInRules(layout, "own"), "slash×1 stab×2");
    }

    void builtInRulesFollowInACopy()
    {
        Layout layout = layoutWith(placer("'enemy': 'knight'"));
        QCOMPARE(rename(layout, "knight", 2, "parry"), (std::vector<std::string>{"knight", "knight_shield_wall"}));
        QCOMPARE(abilitiesInRules(layout, "knight"), "parry×3 heavy_strike×2 strike×1");
        QCOMPARE(linesOf(findProblems(layout, nullptr, nullptr)), "");
    }
};

GARRISON_SUITE(SilentLimitsTest);

} // namespace garrison::test

#include "SilentLimitsTest.moc"
