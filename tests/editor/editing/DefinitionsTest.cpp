#include "core/files/DefinitionFiles.h"
#include "tests/editor/support/EditorFixture.h"

#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTableWidget>
#include <QToolButton>
#include <QTreeWidget>

namespace garrison::test {

class DefinitionsTest : public QObject {
    Q_OBJECT

    static void turnTo(EditorFixture& editor, const QString& page)
    {
        auto& pages = *editor.find<QTreeWidget>({}, editor.find<QDialog>("definitions"));
        QTest::mouseClick(pages.viewport(), Qt::LeftButton, {}, editor.cellOf(pages, page));
    }

    static void unfold(EditorFixture& editor, const QString& list)
    {
        QTest::mouseClick(editor.find<QToolButton>("fold", editor.find<QWidget>(list)), Qt::LeftButton);
    }

private slots:
    void editingABuiltInEnemyGivesTheLayoutItsOwnCopy()
    {
        EditorFixture editor;
        editor.openYard(R"({"kind": "placer", "name": "guard", "position": [105, 0, 230], "enemy": "knight"})");
        editor.press(Qt::Key_T, Qt::ControlModifier);
        auto* dialog = editor.find<QDialog>("definitions");
        const auto& own = editor.document().layout().definitions.enemyTypes;
        editor.type(editor.find<QWidget>("health", dialog), "321");
        QCOMPARE(own.at("knight").health, 321);
        editor.type(editor.find<QWidget>("percent", editor.find<QWidget>("thresholds", dialog)), "33");
        QCOMPARE(own.at("knight").thresholds.at(0).percent, 33);

        editor.settle();
        QStringList labels;
        for (const auto& label : editor.find<Viewport>("preview")->layer("points")->drawing.labels)
            labels << QString::fromStdString(label.text);
        QVERIFY(labels.contains("target 0") && labels.contains(own.at("knight").thresholds.at(0).socket.c_str()));

        QTest::mouseClick(editor.find<QPushButton>("Delete", dialog), Qt::LeftButton);
        QVERIFY(own.empty());
    }

    void aRenamedTypeKeepsItsPlacersAndShowsInThePalette()
    {
        EditorFixture editor;
        editor.openYard(R"({"kind": "placer", "name": "guard", "position": [105, 0, 230], "enemy": "ogre"})",
                        R"("enemy_types": {"ogre": {"health": 500}})");
        editor.trigger("Enemy types");
        auto* dialog = editor.find<QDialog>("definitions");
        editor.type(editor.find<QLineEdit>("name", editor.find<QWidget>("Enemy")), "troll");
        QCOMPARE(editor.entity("guard").as<Placer>()->enemy, "troll");
        QTest::mouseClick(editor.find<QPushButton>("New enemy, like this one", dialog), Qt::LeftButton);
        dialog->close();
        editor.take("troll_2");
        editor.click({130, 0, 230});
        QCOMPARE(editor.document().definitions().enemyTypes.at(editor.entity("troll_2").as<Placer>()->enemy).health,
                 500);
    }

    void rulesCurvesAbilitiesSettingsAndAlliesAreEdited()
    {
        EditorFixture editor;
        editor.openYard(
            {},
            R"("ability_sets": {"zap": {"abilities": [{"name": "bolt"}]}}, "ai_rules": {"zeal": {"rules": [{"ability": "bolt"}]}})");
        const Layout& layout = editor.document().layout();
        editor.trigger("Layout settings");
        auto* dialog = editor.find<QDialog>("definitions");
        editor.type(editor.find<QWidget>("live_budget", dialog), "12");
        editor.type(editor.find<QWidget>("max_slope", dialog), "30");
        QCOMPARE(layout.settings.liveBudget, 12);
        QCOMPARE(layout.settings.nav.maxSlope, 30);

        turnTo(editor, "zap");
        unfold(editor, "abilities");
        editor.type(editor.find<QWidget>("cooldown", dialog), "4");
        QCOMPARE(layout.definitions.abilitySets.at("zap").abilities.at(0).cooldown, 4);

        turnTo(editor, "zeal");
        unfold(editor, "rules");
        QTest::mouseClick(editor.find<QToolButton>("add", editor.find<QWidget>("heading considerations", dialog)),
                          Qt::LeftButton);
        editor.type(editor.find<QWidget>("to", dialog), "25");
        QCOMPARE(layout.definitions.aiRules.at("zeal").rules.at(0).considerations.at(0).to, 25);

        turnTo(editor, "Factions");
        auto* grid = editor.find<QTableWidget>("factions");
        grid->setCurrentCell(0, 1);
        QTest::keyClick(grid, Qt::Key_Space);
        QCOMPARE(layout.settings.allies.size(), 1U);
    }

    void aRenamedAbilityKeepsItsRuleInOneUndoStep()
    {
        EditorFixture editor;
        editor.openYard({}, R"("enemy_types": {"mage": {"ability_set": "zap", "ai_rules": "zeal"}},
            "ability_sets": {"zap": {"abilities": [{"name": "bolt"}]}},
            "ai_rules": {"zeal": {"rules": [{"ability": "bolt"}]}})");
        const Definitions before = editor.document().layout().definitions;
        editor.trigger("Enemy types");
        turnTo(editor, "mage");
        unfold(editor, "abilities");
        auto* abilities = editor.find<QWidget>("abilities", editor.find<QDialog>("definitions"));
        editor.type(editor.find<QWidget>("name", abilities), "spark");
        QCOMPARE(editor.document().definitions().aiRules.at("zeal").rules.at(0).ability, "spark");
        const auto tellsOfIt = [](const QLabel* label) { return label->text().endsWith("the AI rules: zeal."); };
        QVERIFY(std::ranges::any_of(editor.window().findChildren<QLabel*>(), tellsOfIt));
        editor.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(editor.document().layout().definitions == before);
    }

    void anIncludedFileIsReadAgainAndCanBeWrittenBack()
    {
        EditorFixture editor;
        const QString file = editor.write("ogre.json", R"({"enemy_types": {"ogre": {"health": 500}}})");
        editor.openYard(R"({"kind": "placer", "name": "guard", "position": [105, 0, 230], "enemy": "ogre"})",
                        R"("include": ["ogre.json"])");
        editor.write("ogre.json", R"({"enemy_types": {"ogre": {"health": 60}}})");
        QTRY_COMPARE(editor.document().definitions().enemyTypes.at("ogre").health, 60);
        QVERIFY(!editor.document().isModified());

        editor.trigger("Enemy types");
        editor.type(editor.find<QWidget>("speed", editor.find<QDialog>("definitions")), "9");
        QTest::mouseClick(editor.find<QPushButton>("Write to its file"), Qt::LeftButton);
        QCOMPARE(readDefinitionsFile(file.toStdString())->enemyTypes.at("ogre").speed, 9);
        QVERIFY(editor.document().layout().definitions.enemyTypes.empty());
    }
};

GARRISON_SUITE(DefinitionsTest);

} // namespace garrison::test

#include "DefinitionsTest.moc"
