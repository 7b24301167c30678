#include "editor/workbench/Editing.h"
#include "editor/workbench/Tool.h"
#include "tests/editor/support/EditorFixture.h"
#include "viewport/QtTypes.h"

#include <QApplication>
#include <QClipboard>
#include <QSignalSpy>
#include <QSlider>
#include <QWheelEvent>

namespace garrison::test {

class HandlingTest : public QObject {
    Q_OBJECT

    static void open(EditorFixture& editor)
    {
        editor.openYard(
            R"({"kind": "placer", "name": "a", "position": [105, 0, 230], "enemy": "ogre", "trigger": "external_call"},
        {"kind": "placer", "name": "b", "position": [112, 0, 230], "enemy": "ogre", "trigger": "external_call"},
        {"kind": "volume", "name": "zone", "position": [130, 0, 210]},
        {"kind": "trigger_actor", "name": "trap", "position": [112, 0, 210], "volume": "zone", "targets": ["a", "b"]})",
            R"("enemy_types": {"ogre": {"health": 500}})");
        editor.lookFromAbove();
    }

private slots:
    void clicksAndBoxesSelect()
    {
        EditorFixture editor;
        open(editor);
        editor.click({105, 0, 230});
        QCOMPARE(editor.selected(), "a");
        editor.click({130, 0, 210}, Qt::ShiftModifier);
        QCOMPARE(editor.selected(), "a zone");
        editor.click({105, 0, 230}, Qt::ShiftModifier);
        QCOMPARE(editor.selected(), "zone");
        editor.drag(Position(102, 0, 226), Position(115, 0, 236));
        QCOMPARE(editor.selected(), "a b");
        editor.press(Qt::Key_L, Qt::ShiftModifier);
        QCOMPARE(editor.selected(), "a b trap");
        editor.click({135, 0, 236});
        QCOMPARE(editor.selected(), "");
        QVERIFY(!editor.document().isModified());
    }

    void aDragIsOneUndoStepAndEscapeTakesItBack()
    {
        EditorFixture editor;
        open(editor);
        editor.drag(Position(102, 0, 226), Position(115, 0, 236));
        editor.drag(Position(105, 0, 230), Position(107, 0, 222));
        VERIFY_AT(editor.entity("b").position, 114, 0, 222);
        QCOMPARE(editor.document().history().count(), 1);

        const Layout before = editor.document().layout();
        editor.mouse(editor.viewport(), QEvent::MouseButtonPress, editor.pixelOf({107, 0, 222}));
        editor.mouse(editor.viewport(), QEvent::MouseMove, editor.pixelOf({110, 0, 235}));
        QVERIFY(editor.document().layout() != before);
        editor.press(Qt::Key_Escape);
        editor.mouse(editor.viewport(), QEvent::MouseButtonRelease, editor.pixelOf({110, 0, 235}));
        QVERIFY(editor.document().layout() == before);

        editor.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(editor.entity("b").position, Position(112, 0, 230));
        QVERIFY(!editor.document().isModified());
        editor.press(Qt::Key_Y, Qt::ControlModifier);
        QVERIFY(editor.document().layout() == before);
    }

    void gizmosMoveTurnAndSize()
    {
        EditorFixture editor;
        open(editor);
        editor.click({130, 0, 210});
        const QPoint centre = editor.pixelOf({130, 0, 210});
        const QPoint metres = editor.pixelOf({133, 0, 213}) - centre;
        editor.drag(centre + QPoint(60, 0), centre + QPoint(60, 0) + metres);
        VERIFY_AT(editor.entity("zone").position, 133, 0, 210);
        QCOMPARE(editor.entity("zone").position.z, 210);
        editor.press(Qt::Key_Z, Qt::ControlModifier);

        editor.press(Qt::Key_R);
        editor.drag(Position(132, 0, 210), Position(136, 0, 210));
        VERIFY_AT(editor.entity("zone").as<Volume>()->size, 8, 3, 4);
        VERIFY_AT(editor.entity("zone").position, 132, 0, 210);

        editor.press(Qt::Key_E);
        const QPoint pivot = editor.pixelOf(editor.entity("zone").position);
        editor.drag(pivot + QPoint(0, 62), pivot + QPoint(62, 3));
        QCOMPARE(editor.entity("zone").yaw, 90);
        QCOMPARE(editor.document().history().count(), 2);
    }

    void aRingSetsItsRange()
    {
        EditorFixture editor;
        editor.openYard(
            R"({"kind": "placer", "name": "a", "position": [110, 0, 230], "enemy": "knight", "spawn_range": 10})");
        editor.lookFromAbove();
        editor.click({110, 0, 230});
        editor.drag(Position(120, 0, 230), Position(123, 0, 230));
        VERIFY_NEAR(editor.entity("a").as<Placer>()->spawnRange, 13, 0.25);
        QCOMPARE(editor.entity("a").position, Position(110, 0, 230));
    }

    void keysNudgeDropAndDelete()
    {
        EditorFixture editor;
        open(editor);
        editor.click({105, 0, 230});
        editor.press(Qt::Key_Right);
        editor.press(Qt::Key_Up, Qt::ShiftModifier);
        editor.press(Qt::Key_PageUp, Qt::ShiftModifier);
        editor.press(Qt::Key_Z);
        QCOMPARE(editor.entity("a").position, Position(105.1, 1, 229));
        QCOMPARE(editor.entity("a").yaw, 15);
        editor.press(Qt::Key_End);
        QCOMPARE(editor.entity("a").position, Position(105.1, 0, 229));
        editor.press(Qt::Key_Delete);
        QVERIFY(!editor.document().find("a"));
        QCOMPARE(editor.entity("trap").as<TriggerActor>()->targets.size(), 1U);
    }

    void copiesAreWiredToEachOtherAndKeepTheirOutsideReferences()
    {
        EditorFixture editor;
        open(editor);
        editor.click({112, 0, 210});
        editor.click({105, 0, 230}, Qt::ShiftModifier);
        editor.press(Qt::Key_D, Qt::ControlModifier);
        const TriggerActor copy = *editor.entity("trap_2").as<TriggerActor>();
        QCOMPARE(copy.targets.at(0).to, "a_2");
        QCOMPARE(copy.targets.at(1).to, "b");
        QCOMPARE(copy.volume, "zone");
        QVERIFY(editor.entity("a_2").id != editor.entity("a").id);

        editor.click({130, 0, 210});
        editor.drag(Position(130, 0, 210), Position(130, 0, 230), Qt::AltModifier);
        VERIFY_AT(editor.entity("zone").position, 130, 0, 210);
        VERIFY_AT(editor.entity("zone_2").position, 130, 0, 230);
        QCOMPARE(editor.document().history().count(), 2);
    }

    void pastingIntoAnotherLayoutBringsTheEnemyTypesAlong()
    {
        EditorFixture editor;
        open(editor);
        editor.press(Qt::Key_A, Qt::ControlModifier);
        editor.press(Qt::Key_C, Qt::ControlModifier);
        editor.openYard(R"({"kind": "marker", "name": "b", "position": [101, 0, 201]})");
        editor.press(Qt::Key_V, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(editor.selected(), "a b_2 trap zone");
        QCOMPARE(editor.entity("trap").as<TriggerActor>()->targets.at(1).to, "b_2");
        QCOMPARE(editor.entity("a").position, Position(105, 0, 230));
        QCOMPARE(editor.document().layout().definitions.enemyTypes.at("ogre").health, 500);

        QApplication::clipboard()->setText("a shopping list");
        editor.press(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(editor.document().history().count(), 1);
    }

    void theRulerWalksRoundTheWall()
    {
        EditorFixture editor;
        editor.openYard();
        editor.lookFromAbove();
        editor.press(Qt::Key_M);
        editor.drag(Position(115, 0, 208), Position(125, 0, 208));
        const QStringList words = editor.window().editing().tool()->hint().split(' ');
        VERIFY_NEAR(words[0].toDouble(), 10, 0.2);
        VERIFY_BETWEEN(words[words.indexOf("foot,") - 3].toDouble(), 26, 29);
    }

    void theCutHidesWhatIsAboveItAndABookmarkBringsItBack()
    {
        EditorFixture editor;
        editor.openYard(R"({"kind": "marker", "name": "high", "position": [120, 3, 210]})");
        editor.lookFromAbove();
        auto* slider = editor.find<QSlider>("cut");
        QTest::mouseClick(slider, Qt::LeftButton, {}, slider->rect().center());
        editor.click({120, 3, 210});
        QCOMPARE(editor.selected(), "");
        QVERIFY(editor.window().editing().pointAt(toVec2(editor.pixelOf({120, 3, 210})))->y < 0.01);
        editor.press(Qt::Key_3, Qt::ControlModifier);

        editor.press(Qt::Key_C);
        editor.click({120, 3, 210});
        QCOMPARE(editor.selected(), "high");
        editor.press(Qt::Key_T);
        editor.press(Qt::Key_F);
        editor.press(Qt::Key_3);
        QVERIFY(editor.viewport().camera().isTopView);
        VERIFY_NEAR(editor.document().toWorld({0, editor.viewport().levelView().cutHeight, 0}).y, 1.5, 0.2);
    }

    void aCutAlsoOpensTheCeilingsBelowIt()
    {
        EditorFixture editor;
        const QString room = editor.write(
            "room.obj",
            "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\n"
            "v 0 3 0\nv 0 3 9\nv 9 3 9\nv 9 3 0\nf 8 7 6 5\nv 0 6 0\nv 0 6 9\nv 9 6 9\nv 9 6 0\nf 9 10 11 12\n");
        VERIFY_OK(editor.window().load(room));
        editor.settle();
        editor.lookFromAbove();
        editor.take("Marker");
        editor.click({4, 0, 4});
        QCOMPARE(editor.entity("marker").position.y, 6);
        editor.press(Qt::Key_BracketLeft);
        editor.click({4, 0, 4});
        QCOMPARE(editor.entity("marker_2").position.y, 0);
    }

    void theCameraFliesOrbitsPansAndZoomsToThePointer()
    {
        EditorFixture editor;
        editor.openYard();
        Viewport& viewport = editor.viewport();
        const Position spot(110, 0, 230);
        const QPoint pixel = editor.pixelOf(spot);
        const float distance = viewport.camera().distance;
        QWheelEvent wheel(pixel, viewport.mapToGlobal(pixel), {}, {0, 360}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&viewport, &wheel);
        QVERIFY(viewport.camera().distance < distance * 0.7f);
        QVERIFY((editor.pixelOf(spot) - pixel).manhattanLength() < 3);

        editor.drag(pixel, pixel + QPoint(-40, 30), {}, Qt::MiddleButton);
        QVERIFY((editor.pixelOf(spot) - pixel - QPoint(-40, 30)).manhattanLength() < 3);
        const float yaw = viewport.camera().yaw;
        editor.drag(pixel, pixel + QPoint(50, 0), Qt::AltModifier);
        VERIFY_NEAR(wrapDegrees(viewport.camera().yaw - yaw), -15, 0.1);

        const Camera start = viewport.camera();
        editor.mouse(viewport, QEvent::MouseButtonPress, pixel, Qt::RightButton);
        QTest::keyPress(&viewport, Qt::Key_W);
        QTRY_VERIFY(glm::dot(viewport.camera().eye() - start.eye(), start.forward()) > 0.5f);
        QTest::keyRelease(&viewport, Qt::Key_W);
        editor.mouse(viewport, QEvent::MouseButtonRelease, pixel, Qt::RightButton);
    }

    void aPictureOfTheWindowHasTheBadges()
    {
        EditorFixture editor;
        open(editor);
        const QPoint badge = editor.viewport().mapTo(&editor.window(), editor.pixelOf({112, 0, 210}));
        QVERIFY(editor.picture().pixelColor(badge + QPoint(-8, 0)).lightness() < 70);
    }

    void nothingIsDrawnWhileNothingChanges()
    {
        EditorFixture editor;
        open(editor);
        editor.settle();
        QTRY_VERIFY(!editor.viewport().isRough());
        QTest::qWait(50);
        const QSignalSpy frames(&editor.viewport(), &QOpenGLWidget::frameSwapped);
        QTest::qWait(300);
        QCOMPARE(frames.count(), 0);
        editor.click({105, 0, 230});
        QTRY_VERIFY(!frames.empty());
    }
};

GARRISON_SUITE(HandlingTest);

} // namespace garrison::test

#include "HandlingTest.moc"
