#include "editor/forms/PropertyForm.h"
#include "tests/editor/support/EditorFixture.h"
#include "tests/support/RandomLayout.h"

#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

namespace garrison::test {

class InspectorTest : public QObject {
    Q_OBJECT

    static void open(EditorFixture& editor, const std::vector<std::string>& selection)
    {
        editor.openYard(R"({"kind": "placer", "name": "a", "position": [105, 0, 230], "enemy": "knight"},
        {"kind": "placer", "name": "b", "position": [112, 0, 230], "enemy": "knight", "spawn_range": 20},
        {"kind": "volume", "name": "zone", "position": [130, 0, 210]},
        {"kind": "trigger_actor", "name": "trap", "position": [112, 0, 210], "targets": ["a"]})");
        editor.lookFromAbove();
        editor.document().selectNames(selection);
    }

    static QLineEdit* line(EditorFixture& editor, const QString& field)
    {
        return editor.find<QLineEdit>({}, editor.find<QWidget>(field, &editor.panel("Inspector")));
    }

    static QList<QLineEdit*> axes(EditorFixture& editor)
    {
        return editor.find<QWidget>("position")->findChildren<QLineEdit*>();
    }
    static const Placer& placer(EditorFixture& editor, const std::string& name)
    {
        return *editor.entity(name).as<Placer>();
    }

private slots:
    void manyEntitiesShowMixedValuesAndChangeTogether()
    {
        EditorFixture editor;
        open(editor, {"a", "b"});
        QCOMPARE(line(editor, "spawn_range")->placeholderText(), "mixed");
        QCOMPARE(line(editor, "enemy")->text(), "knight");
        editor.type(line(editor, "spawn_range"), "12 m");
        QCOMPARE(placer(editor, "a").spawnRange, 12);
        QCOMPARE(placer(editor, "b").spawnRange, 12);

        editor.type(axes(editor)[2], "233");
        QCOMPARE(editor.entity("a").position, Position(105, 0, 233));
        QCOMPARE(editor.entity("b").position, Position(112, 0, 233));
        QTest::keyClick(axes(editor)[2], Qt::Key_Up);
        QCOMPARE(editor.entity("b").position.z, 234);
        QCOMPARE(editor.document().history().count(), 3);
    }

    void anOverrideShowsTheTypesValueUntilSetAndCanBeReset()
    {
        EditorFixture editor;
        open(editor, {"a"});
        QCOMPARE(line(editor, "ai_range")->text().toDouble(),
                 editor.document().definitions().enemyTypes.at("knight").aiRange);
        QVERIFY(editor.window().findChild<QToolButton*>("reset ai_range")->isHidden());
        editor.type(line(editor, "ai_range"), "7");
        QCOMPARE(placer(editor, "a").aiRange, 7);
        QTest::mouseClick(editor.find<QToolButton>("reset ai_range"), Qt::LeftButton);
        QVERIFY(!placer(editor, "a").aiRange);
    }

    void aBadValueIsExplainedAndNotTaken()
    {
        EditorFixture editor;
        open(editor, {"a"});
        for (const char* text : {"-4", "far", "1,5", "nan", "inf", "1e300"}) {
            editor.type(line(editor, "spawn_range"), text);
            QVERIFY2(editor.find<QLabel>("error", editor.find<QWidget>("spawn_range")->parentWidget())
                         ->text()
                         .contains("spawn_range"),
                     text);
            editor.type(axes(editor)[0], text[0] == '-' ? "" : text);
        }
        editor.type(line(editor, "name"), "b");
        QVERIFY(!editor.document().isModified());
    }

    void aFieldShowsOnlyWhereItAppliesAndIsPickedInTheViewport()
    {
        EditorFixture editor;
        open(editor, {"a"});
        QVERIFY(line(editor, "spawn_range")->isVisible());
        QVERIFY(editor.panel("Inspector").findChild<QWidget*>("volume")->isHidden());
        auto* trigger = editor.find<QComboBox>({}, editor.find<QWidget>("trigger"));
        trigger->setFocus();
        for (int step = 0; step < 3; ++step)
            QTest::keyClick(trigger, Qt::Key_Down);
        line(editor, "volume")->findChild<QAction*>("pick")->trigger();
        QVERIFY(editor.panel("Inspector").findChild<QWidget*>("spawn_range")->isHidden());
        editor.click({112, 0, 230});
        QCOMPARE(placer(editor, "a").volume, "");
        editor.click({130, 0, 210});
        QCOMPARE(placer(editor, "a").volume, "zone");
        QCOMPARE(editor.selected(), "a");
    }

    void renamingKeepsReferencesAndTheId()
    {
        EditorFixture editor;
        open(editor, {"a"});
        const std::string id = editor.entity("a").id;
        editor.type(line(editor, "name"), "<b>Wächter</b> & co");
        QCOMPARE(editor.entity("<b>Wächter</b> & co").id, id);
        QCOMPARE(editor.entity("trap").as<TriggerActor>()->targets.at(0).to, "<b>Wächter</b> & co");
    }

    void listsAndCustomDataAreEdited()
    {
        EditorFixture editor;
        open(editor, {"trap"});
        editor.type(editor.find<QLineEdit>("adder", editor.find<QWidget>("targets")), "b");
        QCOMPARE(editor.entity("trap").as<TriggerActor>()->targets.at(1).to, "b");
        QTest::mouseClick(editor.find<QToolButton>("close", editor.find<QWidget>("targets")), Qt::LeftButton);
        QCOMPARE(editor.entity("trap").as<TriggerActor>()->targets.at(0).to, "b");

        QTest::mouseClick(editor.find<QToolButton>("add", editor.find<QWidget>("heading custom")), Qt::LeftButton);
        editor.type(line(editor, "custom"), "gold");
        editor.type(editor.find<QWidget>("custom")->findChildren<QLineEdit*>().at(1), "25");
        QCOMPARE(editor.entity("trap").custom.text, R"({"gold":25})");
    }

    void aPlacerPickedAsATargetWaitsForTheCall()
    {
        EditorFixture editor;
        open(editor, {"trap"});
        editor.find<QLineEdit>("adder", editor.find<QWidget>("targets"))->findChild<QAction*>("pick")->trigger();
        editor.click({112, 0, 230});
        QCOMPARE(placer(editor, "b").trigger, Trigger::ExternalCall);
        QCOMPARE(placer(editor, "a").trigger, Trigger::Distance); // a target already, and left as it was authored
        QCOMPARE(editor.document().history().count(), 1);
        editor.document().history().undo();
        QCOMPARE(placer(editor, "b").trigger, Trigger::Distance);
    }

    void aTargetShowsItsVerbInWordsThatSuitIt()
    {
        EditorFixture editor;
        editor.openYard(R"({"kind": "placer", "name": "a", "position": [105, 0, 230], "enemy": "knight"},
        {"kind": "placer", "name": "b", "position": [112, 0, 230], "enemy": "knight"},
        {"kind": "door", "name": "gate", "position": [130, 0, 210]},
        {"kind": "relay", "name": "r", "position": [112, 0, 210],
         "targets": ["gate", {"to": "a", "do": "despawn"}, {"to": "gate", "do": "lower"}]})");
        editor.document().selectNames({"r"});
        auto* targets = editor.find<QWidget>("targets");
        const auto verbs = targets->findChildren<QComboBox*>("verb");
        const auto offered = [](const QComboBox* box) {
            QStringList words;
            for (int i = 0; i < box->count(); ++i)
                words << box->itemText(i);
            return words.join(' ');
        };
        QCOMPARE(verbs.size(), 3);
        QCOMPARE(offered(verbs[0]), "open shut enable disable reset");
        QCOMPARE(offered(verbs[1]),
                 "spawn alert despawn go to follow hold release use rules use markup enable disable reset");
        QCOMPARE(verbs[0]->currentText(), "open");
        QCOMPARE(verbs[1]->currentText(), "despawn");
        QCOMPARE(verbs[2]->currentIndex(), -1);
        verbs[0]->setFocus();
        QTest::keyClick(verbs[0], Qt::Key_Down);
        QCOMPARE(editor.entity("r").as<Relay>()->targets.at(0).verb, Verb::Shut);

        // A placer that is only taken away must still spawn by itself.
        editor.type(editor.find<QLineEdit>({}, verbs[1]->parentWidget()->parentWidget()), "b");
        QCOMPARE(editor.entity("r").as<Relay>()->targets.at(1).to, "b");
        QCOMPARE(placer(editor, "b").trigger, Trigger::Distance);
    }

    void aZeroThatMeansSomethingElseSaysSo()
    {
        EditorFixture editor;
        editor.openYard(R"({"kind": "placer", "name": "a", "position": [105, 0, 230], "enemy": "knight"},
        {"kind": "death_actor", "name": "d", "position": [112, 0, 210], "watch": ["a"]})");
        const auto reading = [&](const QString& field) {
            return line(editor, field)->text() + line(editor, field)->placeholderText();
        };
        editor.document().selectNames({"a"});
        QCOMPARE(reading("guard_range"), "no limit");
        editor.type(line(editor, "guard_range"), "8");
        QTRY_COMPARE(reading("guard_range"), "8");
        editor.type(line(editor, "guard_range"), "no limit");
        QCOMPARE(placer(editor, "a").guardRange, 0);

        editor.document().selectNames({"d"});
        QCOMPARE(reading("need"), "all");
        QTest::keyClick(line(editor, "need"), Qt::Key_Up);
        QCOMPARE(editor.entity("d").as<DeathActor>()->need, 1);
        editor.type(line(editor, "need"), "0");
        QVERIFY(!editor.entity("d").as<DeathActor>()->need);
        QTRY_COMPARE(reading("need"), "all");
    }

    void dropDownListsHaveABorder()
    {
        EditorFixture editor;
        open(editor, {"a"});
        const auto edgeOfPopup = [] {
            QWidget* popup = QApplication::activePopupWidget();
            if (!popup)
                return 0;
            const QImage picture = popup->grab().toImage();
            popup->hide();
            return picture.pixelColor(0, picture.height() / 2).lightness();
        };
        editor.find<QComboBox>({}, editor.find<QWidget>("trigger"))->showPopup();
        QVERIFY(edgeOfPopup() > 90);
        line(editor, "enemy")->findChild<QAction*>("down")->trigger();
        QVERIFY(edgeOfPopup() > 90);
    }

    void positionsAreShownAndTypedInAnEnginesSpace()
    {
        EditorFixture editor;
        open(editor, {"a"});
        editor.trigger("Unreal's space (cm, Z up)");
        QCOMPARE(axes(editor)[0]->text() + ' ' + axes(editor)[1]->text() + ' ' + axes(editor)[2]->text(),
                 "10500 23000 0");
        QCOMPARE(line(editor, "yaw")->text(), "90");
        editor.type(axes(editor)[2], "150");
        editor.type(line(editor, "yaw"), "0");
        QCOMPARE(editor.entity("a").position, Position(105, 1.5, 230));
        QCOMPARE(editor.entity("a").yaw, 90);

        editor.trigger("Unity's space (m, X mirrored)");
        QCOMPARE(axes(editor)[0]->text(), "-105");
        QCOMPARE(line(editor, "yaw")->text(), "-90");
    }

    void whatIsBeingTypedGoesToTheEntityThatItWasTypedFor()
    {
        EditorFixture editor;
        open(editor, {"a"});
        QLineEdit* field = line(editor, "spawn_range");
        field->setFocus();
        field->selectAll();
        QTest::keyClicks(field, "17");
        editor.click({112, 0, 230});
        QCOMPARE(placer(editor, "a").spawnRange, 17);
        QCOMPARE(placer(editor, "b").spawnRange, 20);
        QTRY_COMPARE(line(editor, "spawn_range")->text(), "20");
    }

    void undoAndEscapeWorkFromWithinAField()
    {
        EditorFixture editor;
        open(editor, {"a"});
        QLineEdit* field = line(editor, "spawn_range");
        editor.type(field, "17");
        QVERIFY(!field->hasFocus());
        field->setFocus();
        QTest::keyClicks(field, "99");
        QTest::keyClick(field, Qt::Key_Escape);
        QCOMPARE(field->text(), "17");
        QCOMPARE(editor.selected(), "a");
        QTest::keyClick(field, Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(placer(editor, "a").spawnRange, 30);
    }

    void aFormShowsAnyLegalRecordWithoutChangingIt()
    {
        for (unsigned seed = 1; seed <= 4; ++seed) {
            Layout layout = RandomLayouts(seed).layout(20);
            const Layout before = layout;
            forEachRecord(layout,
                          [](const PropertyTable& table, Record& record) { PropertyForm().bind(table, record); });
            QVERIFY(layout == before);
        }
    }
};

GARRISON_SUITE(InspectorTest);

} // namespace garrison::test

#include "InspectorTest.moc"
