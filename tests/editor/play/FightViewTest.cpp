#include "tests/editor/play/PlayFixture.h"

#include <QDialog>
#include <QLineEdit>
#include <QMenu>
#include <QTimer>
#include <QToolTip>

namespace garrison::test {

class FightViewTest : public QObject {
    Q_OBJECT

    /// "brute" winds up from frame 0, misses in frame 60, and is staggered in frame 150.
    static void openDuel(PlayFixture& editor)
    {
        editor.openYard(
            R"({"kind": "player", "name": "hero", "position": [110, 0, 230], "yaw": 90, "health": 5000},
            {"kind": "marker", "name": "R&D", "position": [130, 0, 230]},
            {"kind": "placer", "name": "brute", "enemy": "brute", "position": [111.5, 0, 230], "yaw": 270, "trigger": "begin_play", "ready": true})",
            R"("enemy_types": {"brute": {"poise": 30, "melee_range": 3, "ability_set": "brute", "ai_rules": "brute"}},
            "ability_sets": {"brute": {"abilities": [{"name": "smash", "wind_up": 1, "aim_lock": 0.5, "arc": 60, "range": 3, "recovery": 0.5, "cooldown": 60}]}},
            "ai_rules": {"brute": {"rules": [{"ability": "smash"}]}},
            "scenarios": {"duel": {"frames": 300, "steps": [{"frame": 40, "do": "teleport", "who": "hero", "to": [110, 0, 232]},
                {"frame": 120, "do": "damage", "who": "brute", "by": "hero", "amount": 10},
                {"frame": 150, "do": "damage", "who": "brute", "by": "hero", "amount": 20}]}})");
    }

private slots:
    void posesTellTheFightAndRewind()
    {
        PlayFixture editor;
        openDuel(editor);
        const auto bendAt = [&](int frame) {
            editor.goTo(frame);
            return editor.model("brute")->bend;
        };
        const Bend drawn = bendAt(45);
        QVERIFY(drawn.lean.y < -10 && !editor.overlays().triangles.empty());
        const Bend spent = bendAt(61);
        QVERIFY(spent.lean.y > 10 && spent.twist * drawn.twist < 0);
        QVERIFY(bendAt(160).lean.y < -20);
        QVERIFY(bendAt(45) == drawn);
    }

    void aChosenCharacterHasALaneOfBars()
    {
        PlayFixture editor;
        openDuel(editor);
        editor.goTo(299, "brute");
        QWidget& tracks = *editor.find<QWidget>("tracks", &editor.panel("Timeline"));
        editor.settle();
        const auto at = [&](int frame, int row) {
            return QPoint(140 + (tracks.width() - 144) * frame / 300, 50 + 17 * row);
        };
        const auto colourAt = [&](int frame) { return tracks.grab().toImage().pixelColor(at(frame, 1)); };
        VERIFY_BETWEEN(colourAt(20).hue(), 25, 45);
        VERIFY_BETWEEN((colourAt(45).hue() + 20) % 360, 10, 30);
        VERIFY_BETWEEN(colourAt(80).hue(), 130, 170);
        VERIFY_BETWEEN(colourAt(200).hue(), 280, 310);
        QVERIFY(colourAt(120).value() < 50);

        QHelpEvent help(QEvent::ToolTip, at(45, 1), tracks.mapToGlobal(at(45, 1)));
        QApplication::sendEvent(&tracks, &help);
        QVERIFY2(QToolTip::text().contains("30 to 59  smash: aim locked, 0.5 s"), qPrintable(QToolTip::text()));
        QToolTip::hideText();
        QTest::mouseClick(&tracks, Qt::LeftButton, Qt::ControlModifier, {20, at(0, 2).y()});
        QCOMPARE(editor.selected(), "brute hero");
    }

    void theSelectionsViewIsShownWhileEditingAndFollowsIt()
    {
        PlayFixture editor;
        editor.openYard(R"({"kind": "placer", "name": "it", "enemy": "sentry", "position": [115, 0, 205], "yaw": 90})");
        editor.document().selectNames({"it"});
        const auto reach = [&] {
            editor.settle();
            Bounds noticed;
            for (const DrawList::Line& line : editor.viewport().layer("field of view 0")->drawing.lines)
                noticed.add(line.width > 1 ? Bounds{line.from, line.from} : Bounds());
            return editor.document().toWorld(noticed.max).x;
        };
        VERIFY_BETWEEN(reach(), 118, 119.5);
        editor.document().editEntities("Move", {0}, [](Entity& it) { it.position.z = 232; });
        VERIFY_BETWEEN(reach(), 125, 135);
        editor.trigger("View cones and ranges");
        editor.settle();
        QVERIFY(!editor.viewport().layer("field of view 0"));
    }

    void thePanelShowsPoiseAndOrders()
    {
        PlayFixture editor;
        openDuel(editor);
        editor.goTo(45, "brute");
        QVERIFY(editor.rowsOf("Character").contains("Ability|smash, aim locked (0.25 s)"));
        editor.goTo(125, "brute");
        QVERIFY(editor.rowsOf("Character").contains("Poise|20 of 30"));

        QMenu& places = *editor.action("Go to").menu();
        emit places.aboutToShow();
        QCOMPARE(places.actions().front()->text(), "R&&D");
        places.actions().front()->trigger();
        editor.settle();
        QVERIFY(editor.rowsOf("Character").contains("Order|go to R&D"));
    }

    void anEventIsFoundAndPausedOnByItsFields()
    {
        PlayFixture editor;
        openDuel(editor);
        editor.goTo(0);
        editor.find<QLineEdit>({}, &editor.panel("Events"))->setText("brute OUT_OF_ARC");
        QCOMPARE(editor.rowsOf("Events"), QStringList{"60|Missed|brute missed hero with smash: out of arc"});
        editor.clickRow("Events", 0);
        const auto pauseOnIt = [&](const QString& reason) {
            QTimer::singleShot(0, [reason] {
                auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
                dialog->findChild<QComboBox*>("reason")->setCurrentText(reason);
                dialog->accept();
            });
            editor.trigger("Pause on events like this");
            editor.goTo(0);
            editor.press(Qt::Key_F9);
            return editor.frame();
        };
        QCOMPARE(pauseOnIt("blocked"), 0);
        QCOMPARE(pauseOnIt("out_of_arc"), 60);
        QCOMPARE(editor.playback().breakpoints.size(), 2U);
    }

    void thePlayerCrouchesAndMakesANoise()
    {
        PlayFixture editor;
        openDuel(editor);
        editor.goTo(10);
        const float standing = editor.model("hero")->scale.y;
        editor.press(Qt::Key_Y);
        editor.playback().pause();
        editor.settle();
        editor.press(Qt::Key_C);
        editor.press(Qt::Key_X);
        editor.settle();
        QVERIFY(editor.body("hero")->crouching && editor.model("hero")->scale.y < 0.7f * standing);
        QCOMPARE(std::ranges::count(editor.overlays().labels, "noise", &DrawList::Label::text), 1);
    }
};

GARRISON_SUITE(FightViewTest);

} // namespace garrison::test

#include "FightViewTest.moc"
