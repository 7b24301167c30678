#include "core/replay/testing/ScenarioRun.h"
#include "tests/editor/play/PlayFixture.h"

#include <QToolButton>

namespace garrison::test {

/// The kit's keys, the close cameras and Play from here.
class PlayingYourselfTest : public QObject {
    Q_OBJECT

    static void openArmed(PlayFixture& editor)
    {
        editor.openYard(R"({"kind": "player", "name": "hero", "position": [105, 0, 235], "ability_set": "player",
                "sprint_speed": 8, "dodge_time": 0.5},
            {"kind": "placer", "name": "post", "enemy": "post", "position": [110, 0, 212], "trigger": "begin_play"})",
                        R"("enemy_types": {"post": {"health": 900, "speed": 0, "melee_range": 0}})");
        lookNorth(editor);
    }

    static void lookNorth(PlayFixture& editor)
    {
        editor.viewport().setCamera(
            {.target = editor.document().toLevel({115, 0, 212}), .distance = 30, .yaw = 0, .pitch = -75});
    }

    static void playFrom(PlayFixture& editor, Position place)
    {
        EditorFixture::chooseFromMenu("Play from here",
                                      [&] { emit editor.viewport().menuRequested(editor.pixelOf(place)); });
        QTRY_VERIFY_WITH_TIMEOUT(editor.frame() > 2, 60'000);
        // With no window manager, nothing gives the focus back after a menu.
        editor.window().activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&editor.window()));
    }

    static void moveMouse(PlayFixture& editor, QPoint by)
    {
        const QPoint centre = editor.viewport().rect().center();
        const int steps = by.manhattanLength() / 20;
        for (int i = 0; i < steps; ++i) {
            EditorFixture::mouse(editor.viewport(), QEvent::MouseMove, centre + by / steps, Qt::NoButton);
            // Taking the mouse again centres it.
            editor.playback().pause();
            editor.playback().play();
        }
    }

    static int stepsOf(PlayFixture& editor, StepKind kind)
    {
        return static_cast<int>(std::ranges::count(editor.playback().playlist().scenario().steps, kind, &Step::kind));
    }

    static Position eyeOf(PlayFixture& editor) { return editor.document().toWorld(editor.viewport().camera().eye()); }

private slots:
    void aFightFromTheShoulderIsRecordedAndTheViewComesBack()
    {
        PlayFixture editor;
        openArmed(editor);
        const Camera before = editor.viewport().camera();
        playFrom(editor, {110, 0, 210});
        VERIFY_AT(editor.positionOf("hero"), 110, 0, 210);
        VERIFY_BETWEEN(eyeOf(editor).z, 206, 207);
        QCOMPARE(QWidget::mouseGrabber(), &editor.viewport());

        QTest::mouseClick(&editor.viewport(), Qt::RightButton);
        QTRY_COMPARE_WITH_TIMEOUT(editor.body("post")->health, 845.0f, 60'000);
        QTRY_VERIFY_WITH_TIMEOUT(editor.body("hero")->ability == kNone, 60'000);
        editor.press(Qt::Key_Space);
        QCOMPARE(stepsOf(editor, StepKind::Dodge), 1);
        QTest::keyPress(&editor.viewport(), Qt::Key_Shift);
        QTest::keyPress(&editor.viewport(), Qt::Key_S, Qt::ShiftModifier);
        QTRY_VERIFY_WITH_TIMEOUT(glm::length(editor.body("hero")->velocity) > 7.9f, 60'000);

        editor.press(Qt::Key_Escape);
        QVERIFY(!editor.playback().isPlaying() && !QWidget::mouseGrabber());
        QCOMPARE(
            runScenario(editor.document().world(), editor.playback().playlist().scenario(), editor.frame() + 1).hash,
            editor.hash());
        editor.goTo(0);
        VERIFY_BETWEEN(eyeOf(editor).z, 206, 207);
        editor.press(Qt::Key_Escape);
        QVERIFY(editor.viewport().camera().eye() == before.eye() && !editor.document().isModified());
    }

    void theMouseTurnsTheCameraWhichStaysOnThisSideOfAWall()
    {
        PlayFixture editor;
        openArmed(editor);
        playFrom(editor, {118, 0, 205});
        moveMouse(editor, {500, 0});
        VERIFY_NEAR(std::remainder(editor.viewport().camera().yaw, 360), -90, 2);
        VERIFY_BETWEEN(eyeOf(editor).x, 119, 119.4);
    }

    void fromTheEyesThePlayerIsUnseenAndFacesWhereItLooks()
    {
        PlayFixture editor;
        openArmed(editor);
        playFrom(editor, {105, 0, 205});
        editor.press(Qt::Key_V);
        moveMouse(editor, {-500, 0});
        QTRY_VERIFY_WITH_TIMEOUT(editor.body("hero")->facing.x > 0.99f, 60'000);
        VERIFY_AT(eyeOf(editor), 105, 1.6, 205);
        QVERIFY(!editor.model("hero") && editor.model("post"));
        editor.press(Qt::Key_V);
        QTRY_VERIFY(editor.model("hero") && !QWidget::mouseGrabber());
    }

    void aLayoutWithNoPlayerGetsAVisitorWhoComesBackToTheSpot()
    {
        PlayFixture editor;
        editor.openYard();
        lookNorth(editor);
        playFrom(editor, {110, 0, 210});
        editor.press(Qt::Key_Z);
        QTRY_VERIFY_WITH_TIMEOUT(editor.positionOf("player").z < 208, 60'000);
        editor.playback().act({{.kind = StepKind::Kill, .who = "player"}});
        QTRY_VERIFY_WITH_TIMEOUT(!editor.body("player"), 60'000);
        editor.press(Qt::Key_Return);
        QTRY_VERIFY_WITH_TIMEOUT(editor.body("player"), 60'000);
        VERIFY_AT(editor.positionOf("player"), 110, 0, 210);
    }

    void oneClickGivesAPlayerAKit()
    {
        PlayFixture editor;
        editor.openFight();
        editor.press(Qt::Key_Y);
        QTRY_VERIFY_WITH_TIMEOUT(editor.frame() > 2, 60'000);
        editor.press(Qt::Key_Space);
        QTest::mouseClick(editor.find<QToolButton>("give kit"), Qt::LeftButton);
        editor.settle();
        editor.press(Qt::Key_2);
        QCOMPARE(editor.playback().playlist().scenario().steps.back().name, "heavy");
        editor.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(!editor.document().isModified());
    }
};

GARRISON_SUITE(PlayingYourselfTest);

} // namespace garrison::test

#include "PlayingYourselfTest.moc"
