#include "core/import/Import.h"
#include "core/layout/Definitions.h"
#include "tests/support/Suite.h"

#include <algorithm>

namespace garrison::test {

class BuiltInEnemiesTest : public QObject {
    Q_OBJECT

private slots:
    void eachModelFitsItsTypeAndHasTheSlotsAndSocketsOfItsThresholds()
    {
        QCOMPARE(builtInDefinitions().enemyTypes.size(), 6u);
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
            std::vector<std::string> abilities;
            std::vector<std::string> ruled;
            std::ranges::transform(set.abilities, std::back_inserter(abilities), &Ability::name);
            std::ranges::transform(builtInDefinitions().aiRules.at(name).rules, std::back_inserter(ruled),
                                   &Rule::ability);
            QVERIFY2(std::ranges::is_permutation(abilities, ruled), name.c_str());
        }
    }
};

GARRISON_SUITE(BuiltInEnemiesTest);

} // namespace garrison::test

#include "BuiltInEnemiesTest.moc"
