#include "tests/editor/play/PlayFixture.h"

#include <QCompleter>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>
#include <QTreeWidget>

namespace garrison::test {

/// Authoring moves, combos, orders, alarms and stops, and giving their steps in a run.
class FightFieldsTest : public QObject {
    Q_OBJECT

    static void open(EditorFixture& editor)
    {
        editor.openYard(R"({"kind": "placer", "name": "boss", "position": [105, 0, 230], "enemy": "ogre"},
            {"kind": "placer", "name": "imp", "position": [112, 0, 230], "enemy": "raider"},
            {"kind": "door", "name": "gate", "position": [130, 0, 230]},
            {"kind": "marker", "name": "roof", "position": [130, 0, 210], "tags": ["perch"]},
            {"kind": "route", "name": "round", "position": [105, 0, 205], "points": [[105, 0, 205], [115, 0, 205], [115, 0, 215]]},
            {"kind": "relay", "name": "horn", "position": [112, 0, 222], "targets": ["gate", {"to": "boss", "do": "go", "with": "roof"}]})",
                        R"("enemy_types": {"ogre": {"ability_set": "blows", "ai_rules": "wits"}},
            "ability_sets": {"blows": {"abilities": [{"name": "slam", "next": "howl"}, {"name": "howl", "kind": "custom"}]}},
            "ai_rules": {"wits": {"rules": [{"ability": "slam"}], "moves": [{"name": "climb", "spots": "markers", "tag": "perch"}]}})");
        editor.lookFromAbove();
    }

    static QDialog* turnTo(EditorFixture& editor, const QString& page)
    {
        editor.trigger("Enemy types");
        auto* dialog = editor.find<QDialog>("definitions");
        auto& pages = *editor.find<QTreeWidget>({}, dialog);
        QTest::mouseClick(pages.viewport(), Qt::LeftButton, {}, editor.cellOf(pages, page));
        return dialog;
    }

    static void choose(QComboBox* box, const QString& text)
    {
        QVERIFY2(box->findText(text) >= 0, qPrintable(text));
        box->setCurrentIndex(box->findText(text));
        emit box->activated(box->currentIndex());
        QApplication::processEvents();
    }

    static void addTo(EditorFixture& editor, const QString& list, QWidget* within)
    {
        QTest::mouseClick(editor.find<QToolButton>("add", editor.find<QWidget>("heading " + list, within)),
                          Qt::LeftButton);
    }

    static QStringList offersOf(EditorFixture& editor, const QString& field, QWidget* within)
    {
        auto* line = editor.find<QLineEdit>({}, editor.find<QWidget>(field, within));
        line->findChild<QAction*>("down")->trigger();
        QStringList names;
        for (int row = 0; row < line->completer()->model()->rowCount(); ++row)
            names << line->completer()->model()->index(row, 0).data().toString();
        line->completer()->popup()->hide();
        return names;
    }

    static QStringList labelsOfSelection(EditorFixture& editor)
    {
        editor.settle();
        QStringList labels;
        for (const auto& label : editor.viewport().layer("selection")->drawing.labels)
            labels << QString::fromStdString(label.text);
        return labels;
    }

    /// Types into the fields of the dialog that `command` opens, and accepts it.
    static void fillIn(EditorFixture& editor, const QString& command, const QList<std::pair<QString, QString>>& fields)
    {
        QTimer::singleShot(0, [&] {
            QWidget* dialog = QApplication::activeModalWidget();
            for (const auto& [field, text] : fields)
                editor.type(editor.find<QWidget>(field, dialog), text);
            dialog->findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok)->click();
        });
        editor.action(command).trigger();
        editor.settle();
    }

private slots:
    void aMoveIsMadeFromNothing()
    {
        EditorFixture editor;
        open(editor);
        QDialog* dialog = turnTo(editor, "ogre");
        auto* moves = editor.find<QWidget>("moves", dialog);
        addTo(editor, "moves", dialog);
        editor.type(editor.find<QWidget>("name", moves), "flee");
        editor.type(editor.find<QWidget>("far", moves), "16");
        addTo(editor, "when", moves);
        auto* when = editor.find<QWidget>("when", moves);
        choose(editor.find<QComboBox>({}, editor.find<QWidget>("input", when)), "variable");
        editor.type(editor.find<QWidget>("name", when), "fear");
        const std::vector<Move>& made = editor.document().definitions().aiRules.at("wits").moves;
        QCOMPARE(made.size(), 2U);
        QVERIFY(made[1]
                == (Move{.name = "flee", .when = {{.input = Measure::Variable, .name = "fear"}}, .farthest = 16}));
        QCOMPARE(moves->findChildren<QToolButton*>("fold").first()->text(), "climb · markers, 0 to 10 m");
    }

    void anAbilityShowsOnlyWhatItsKindUsesAndItsNameIsFollowed()
    {
        EditorFixture editor;
        open(editor);
        editor.document().editEntities("Summon", {0},
                                       [](Entity& boss) { boss.as<Placer>()->onAbility = {{.ability = "howl"}}; });
        auto* abilities = editor.find<QWidget>("abilities", turnTo(editor, "ogre"));
        QTest::mouseClick(abilities->findChildren<QToolButton*>("fold").at(1), Qt::LeftButton);
        const auto shows = [&](const char* field) {
            return std::ranges::any_of(abilities->findChildren<QWidget*>(field), &QWidget::isVisible);
        };
        QVERIFY(shows("aim_lock") && !shows("projectile_speed") && !shows("sweep"));
        choose(editor.find<QComboBox>({}, editor.find<QWidget>("kind", abilities)), "ranged");
        QVERIFY(shows("projectile_speed") && shows("sweep"));
        QCOMPARE(offersOf(editor, "next", abilities), (QStringList{"slam", "howl"}));

        editor.type(editor.find<QWidget>("name", abilities), "roar");
        QCOMPARE(editor.document().definitions().abilitySets.at("blows").abilities.at(0).next, "roar");
        QCOMPARE(editor.entity("boss").as<Placer>()->onAbility.at(0).ability, "roar");
    }

    void withOffersWhatTheVerbTakes()
    {
        EditorFixture editor;
        open(editor);
        editor.document().selectNames({"horn"});
        QVERIFY(labelsOfSelection(editor).contains("go to roof"));
        auto* targets = editor.find<QWidget>("targets", &editor.panel("Inspector"));
        const auto order = [&] { return editor.entity("horn").as<Relay>()->targets.at(1); };
        QCOMPARE(offersOf(editor, "with", targets).size(), editor.document().count());
        choose(targets->findChildren<QComboBox*>("verb").at(1), "follow");
        editor.settle();
        QCOMPARE(order().with, "");
        QCOMPARE(offersOf(editor, "with", targets), (QStringList{"boss", "imp"}));
        choose(targets->findChildren<QComboBox*>("verb").at(1), "use rules");
        editor.settle();
        QVERIFY(offersOf(editor, "with", targets).contains("wits"));
        QVERIFY(!editor.find<QWidget>("with", targets)->findChild<QAction*>("pick")->isVisible());
        editor.type(editor.find<QWidget>("with", targets), "wits");
        QVERIFY(order() == (Call{.to = "boss", .verb = Verb::UseRules, .with = "wits"}));
    }

    void anOrderGoesWithItsPlaceAndAMoveFollowsItsTag()
    {
        EditorFixture editor;
        open(editor);
        editor.document().selectNames({"roof"});
        editor.settle();
        const auto lines = editor.find<QWidget>("tags", &editor.panel("Inspector"))->findChildren<QLineEdit*>();
        editor.type(*std::ranges::find(lines, "perch", &QLineEdit::text), "nest");
        QCOMPARE(editor.document().definitions().aiRules.at("wits").moves.at(0).tag, "nest");
        QCOMPARE(editor.document().history().count(), 1);
        editor.press(Qt::Key_Delete);
        QVERIFY(editor.entity("horn").as<Relay>()->targets == std::vector<Call>{{.to = "gate"}});
    }

    void aPlacerIsLinkedByItsAlarmAndThenByItsAbility()
    {
        EditorFixture editor;
        open(editor);
        const auto boss = [&] { return *editor.entity("boss").as<Placer>(); };
        editor.press(Qt::Key_L);
        editor.drag(Position(105, 0, 230), Position(112, 0, 230));
        QVERIFY(boss().onAlert == (std::vector<Call>{{.to = "imp", .verb = Verb::Alert}}));
        QCOMPARE(editor.entity("imp").as<Placer>()->trigger, Trigger::ExternalCall);

        QWidget* inspector = &editor.panel("Inspector");
        editor.settle();
        addTo(editor, "on_ability", inspector);
        editor.settle();
        QCOMPARE(offersOf(editor, "ability", inspector), (QStringList{"howl", "slam"}));
        editor.type(editor.find<QWidget>("ability", inspector), "howl");
        editor.drag(Position(105, 0, 230), Position(130, 0, 230));
        QVERIFY(boss().onAbility == (std::vector<AbilityCall>{{.ability = "howl", .targets = {{.to = "gate"}}}}));
        const QStringList labels = labelsOfSelection(editor);
        QVERIFY2(labels.contains("on alert: alert") && labels.contains("on howl"), qPrintable(labels.join('|')));
    }

    void aStopIsDrawnAndKeepsToItsPoint()
    {
        EditorFixture editor;
        open(editor);
        editor.document().selectNames({"round"});
        editor.settle();
        QWidget* inspector = &editor.panel("Inspector");
        addTo(editor, "stops", inspector);
        editor.settle();
        editor.type(editor.find<QWidget>("point", inspector), "2");
        editor.type(editor.find<QWidget>("wait", editor.find<QWidget>("stops", inspector)), "3");
        QVERIFY(labelsOfSelection(editor).contains("2 · 3 s"));
        editor.doubleClick({110, 0, 205});
        QCOMPARE(editor.entity("round").as<Route>()->stops.at(0).point, 3);
    }

    void aVariableIsSetForTheSelectionOrElseTheLevel()
    {
        PlayFixture editor;
        editor.openFight();
        editor.goTo(10, "guard");
        fillIn(editor, "Set a variable", {{"name", "rage"}, {"value", "2"}});
        editor.document().select({});
        fillIn(editor, "Set a variable", {{"name", "rage"}});
        const State& state = editor.playback().run()->state();
        QCOMPARE(state.variableOf(editor.body("guard")->entity, "rage"), 2);
        QCOMPARE(state.variableOf(kNone, "rage"), 1);
    }

    void aStepThatLacksAFieldIsNotKeptUntilItHasIt()
    {
        PlayFixture editor;
        editor.openFight();
        choose(&editor.scenarios(), "fight");
        editor.clickRow("Scenario", 2);
        QWidget* panel = &editor.panel("Scenario");
        const auto step = [&] { return editor.document().layout().definitions.scenarios.at("fight").steps.at(1); };
        choose(editor.find<QComboBox>({}, editor.find<QWidget>("do", panel)), "set");
        editor.settle();
        QCOMPARE(step().kind, StepKind::Kill);
        editor.type(editor.find<QWidget>("name", panel), "rage");
        QVERIFY(step().kind == StepKind::Set && step().name == "rage");
    }
};

GARRISON_SUITE(FightFieldsTest);

} // namespace garrison::test

#include "FightFieldsTest.moc"
