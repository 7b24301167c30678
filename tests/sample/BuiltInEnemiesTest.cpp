#include "core/import/Import.h"
#include "core/layout/Definitions.h"
#include "tests/stage/Stage.h"
#include "tests/support/Suite.h"

#include <algorithm>
#include <set>

namespace garrison::test {

class BuiltInEnemiesTest : public QObject {
    Q_OBJECT

private slots:
    void eachModelFitsItsTypeAndHasTheSlotsAndSocketsOfItsThresholds()
    {
        QCOMPARE(builtInDefinitions().enemyTypes.size(), 15u);
        for (const auto& [name, type] : builtInDefinitions().enemyTypes) {
            const auto model = loadModel(GARRISON_SOURCE_DIR "/resources/enemies/" + type.model);
            VERIFY_OK(model);
            VERIFY_NEAR(model->mesh.bounds().min.y, 0, 0.05);
            VERIFY_BETWEEN(model->mesh.bounds().max.y / type.height, 0.95, 1.15);
            for (const Threshold& threshold : type.thresholds) {
                QVERIFY2(std::ranges::count(model->mesh.parts, threshold.materialSlot, &MeshPart::name), name.c_str());
                QVERIFY2(std::ranges::count(model->sockets, threshold.socket, &Socket::name), name.c_str());
            }
        }
    }

    /// A rule for an ability that the set lacks is skipped in silence.
    void eachSetOfRulesUsesExactlyTheAbilitiesOfItsNamesake()
    {
        for (const auto& [name, set] : builtInDefinitions().abilitySets) {
            // Steps pick from a player's kit.
            if (name == "player")
                continue;
            std::set<std::string> abilities;
            std::set<std::string> used;
            for (const Ability& ability : set.abilities) {
                abilities.insert(ability.name);
                if (!ability.next.empty())
                    used.insert(ability.next);
            }
            for (const Rule& rule : builtInDefinitions().aiRules.at(name).rules)
                used.insert(rule.ability);
            QVERIFY2(abilities == used, name.c_str());
        }
    }

    /// A layout may be older than a built-in of the same name.
    void aLayoutsOwnDefinitionTakesNothingFromTheBuiltInOfItsName()
    {
        const auto fight = [](const std::string& type, const std::string& set, const std::string& rules) {
            Play play = Stage()
                            .type(type, fmt::format("'ability_set':'{}','ai_rules':'{}'", set, rules))
                            .define("ability_sets", set, "'abilities':[{'name':'poke'}]")
                            .define("ai_rules", rules, "'rules':[{'ability':'poke'}]")
                            .player({0, 0, 0})
                            .enemy("own", {0, 0, 6}, fmt::format("'enemy':'{}'", type))
                            .start();
            play.runSeconds(2).then("damage", "own", "'amount':90,'by':'player'").runSeconds(2);
            return std::tuple(play.frames(EventKind::Damaged, "player"), play.at("own"), play.body("own").health);
        };
        const auto usual = fight("mine", "mine", "mine");
        QVERIFY(std::get<Frames>(usual).size() >= 3);
        for (const auto& [name, type] : builtInDefinitions().enemyTypes) {
            QVERIFY2(fight(name, name, name) == usual, name.c_str());
            QVERIFY2(fight(name, "mine", "mine") == usual, name.c_str());
            QVERIFY2(fight("mine", name, "mine") == usual, name.c_str());
            QVERIFY2(fight("mine", "mine", name) == usual, name.c_str());
        }
    }
};

GARRISON_SUITE(BuiltInEnemiesTest);

} // namespace garrison::test

#include "BuiltInEnemiesTest.moc"
