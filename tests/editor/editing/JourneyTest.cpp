#include "core/store/Store.h"
#include "tests/editor/play/PlayFixture.h"

#include <QCheckBox>
#include <QDialog>
#include <QLineEdit>
#include <QPushButton>

namespace garrison::test {

/// A designer's first quarter of an hour, with nothing but the mouse and the keys.
class JourneyTest : public QObject {
    Q_OBJECT

    static void importTheYard(PlayFixture& editor)
    {
        editor.chooseFile(editor.writeYard(),
                          [&] { QTest::mouseClick(editor.find<QPushButton>("Import a level"), Qt::LeftButton); });
        editor.settle();
        QTest::keyClick(editor.find<QDialog>(), Qt::Key_Return);
        editor.settle();
        QVERIFY(editor.document().isWorldCurrent());
        VERIFY_BETWEEN(editor.document().world()->navGraphs[0]->mesh().area(), 1400, 1600);
        editor.lookFromAbove();
    }

    static void buildAnEncounter(PlayFixture& editor)
    {
        const auto place = [&](const char* item, Position spot) {
            editor.take(item);
            editor.drag(spot, spot - Position(4, 0, 0));
        };
        place("Player", {106, 0, 230});
        editor.type(editor.find<QWidget>("health"), "5000");
        place("knight", {114, 0, 230});
        editor.type(editor.find<QWidget>("name"), "guard");
        place("archer", {126, 0, 234});
        place("Volume", {106, 0, 233});
        editor.type(editor.find<QWidget>("size")->findChildren<QLineEdit*>().at(0), "10");
        place("Trigger actor", {104, 0, 222});
        place("raider", {132, 0, 208});
        place("Death actor", {112, 0, 214});
        place("Markup set", {136, 0, 222});
        place("Markup", {116, 0, 237});
        place("Markup", {112, 0, 204});
        editor.press(Qt::Key_L);
        for (const auto& [from, to] : {std::pair("volume", "trigger_actor"),
                                       {"trigger_actor", "archer"},
                                       {"guard", "death_actor"},
                                       {"death_actor", "raider"},
                                       {"archer", "markup_set"}})
            editor.drag(editor.entity(from).position, editor.entity(to).position);

        editor.press(Qt::Key_Escape);
        editor.drag(Position(114, 0, 230), Position(116, 0, 228));
        editor.press(Qt::Key_Z, Qt::ControlModifier);
        VERIFY_AT(editor.entity("guard").position, 114, 0, 230);
        editor.press(Qt::Key_Y, Qt::ControlModifier);
        VERIFY_AT(editor.entity("guard").position, 116, 0, 228);
        editor.settle();
        QCOMPARE(editor.find<QWidget>("problem count")->property("text"), "No problems");
    }

    static void watchTheFight(PlayFixture& editor)
    {
        const Layout before = editor.document().layout();
        QCOMPARE(editor.selected(), "guard");
        editor.press(Qt::Key_Space);
        editor.press(Qt::Key_I);
        editor.press(Qt::Key_I);
        QTRY_VERIFY_WITH_TIMEOUT(editor.frame() > 0 && editor.body("player")->health < 5000, 60'000);
        QTRY_VERIFY_WITH_TIMEOUT(editor.body("guard") && editor.positionOf("guard").x < 110, 60'000);
        editor.press(Qt::Key_Space);
        const int paused = editor.frame();
        editor.press(Qt::Key_Period);
        editor.settle();
        QCOMPARE(editor.frame(), paused + 1);
        QVERIFY(editor.rowsOf("Threat").value(0).startsWith("player|"));
        QVERIFY(editor.model("archer") && !editor.model("raider"));
        QVERIFY(!editor.overlays().lines.empty());

        editor.press(Qt::Key_K);
        for (int frame = 0; frame < 4; ++frame)
            editor.press(Qt::Key_Period);
        editor.settle();
        QVERIFY(editor.body("raider") && !editor.body("guard"));
        editor.press(Qt::Key_Space, Qt::ShiftModifier);
        QVERIFY(!editor.playback().isStarted());
        QVERIFY(editor.document().layout() == before);
    }

    static void saveReopenAndExport(PlayFixture& editor)
    {
        const Layout authored = editor.document().layout();
        const QString path = editor.pathOf("yard.garrison");
        editor.chooseFile(path, [&] { editor.press(Qt::Key_S, Qt::ControlModifier); });
        editor.openYard();
        editor.chooseFile(path, [&] { editor.press(Qt::Key_O, Qt::ControlModifier); });
        editor.settle();
        QVERIFY(editor.document().layout() == authored);

        editor.press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
        auto* json = editor.find<QCheckBox>("json", editor.find<QDialog>());
        QTest::mouseClick(json, Qt::LeftButton, {}, QPoint(8, json->height() / 2));
        QTest::mouseClick(editor.find<QPushButton>("export"), Qt::LeftButton);
        editor.settle();
        const auto exported = loadLayout(editor.pathOf("export/json/layout.json").toStdString());
        VERIFY_OK(exported);
        QCOMPARE(exported->entities.size(), authored.entities.size());
        QCOMPARE(exported->find("guard")->position, authored.find("guard")->position);
    }

private slots:
    void fromAMeshToAFightThatIsSavedAndExported()
    {
        PlayFixture editor;
        for (const auto stage : {importTheYard, buildAnEncounter, watchTheFight, saveReopenAndExport}) {
            if (!QTest::currentTestFailed())
                stage(editor);
        }
    }
};

GARRISON_SUITE(JourneyTest);

} // namespace garrison::test

#include "JourneyTest.moc"
