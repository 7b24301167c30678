#include "editor/play/panels/Plot.h"
#include "tests/editor/play/PlayFixture.h"

#include <QLabel>
#include <QLineEdit>
#include <QTextBlock>
#include <QTextBrowser>

#include <QLineEdit>

namespace garrison::test {

/// Watching a run: the transport, the panels and the overlays.
class TimeTravelTest : public QObject {
    Q_OBJECT

private slots:
    void playsPausesStepsAndStopsWithoutChangingTheLayout()
    {
        PlayFixture editor;
        editor.openFight();
        const Layout before = editor.document().layout();
        editor.press(Qt::Key_Space);
        QTRY_VERIFY_WITH_TIMEOUT(editor.frame() > 60, 60'000);
        editor.press(Qt::Key_Space);
        editor.settle();
        const int paused = editor.frame();
        const std::string hash = editor.hash();
        QVERIFY(editor.document().toWorld(editor.model("guard")->position).x < 124);
        QVERIFY(editor.find<QLabel>("run status")->text().startsWith(QString("frame %1 · ").arg(paused)));

        editor.press(Qt::Key_Period);
        QCOMPARE(editor.frame(), paused + 1);
        editor.press(Qt::Key_Comma);
        QCOMPARE(editor.hash(), hash);

        for (int i = 0; i < 4; ++i)
            editor.press(Qt::Key_I);
        QCOMPARE(editor.find<QComboBox>("speed")->currentText(), "16×");
        editor.press(Qt::Key_Space);
        QTRY_VERIFY_WITH_TIMEOUT(!editor.playback().isPlaying(), 60'000);
        QCOMPARE(editor.frame(), 419);

        editor.press(Qt::Key_Space, Qt::ShiftModifier);
        editor.settle();
        QVERIFY(!editor.model("hero"));
        QVERIFY(editor.document().layout() == before && !editor.document().isModified());
    }

    void theCameraFindsAScenarioUntilTheDesignerTakesIt()
    {
        PlayFixture editor;
        editor.openFight();
        editor.viewport().setCamera({.target = editor.document().toLevel({138, 0, 202}), .distance = 5, .pitch = -80});
        editor.press(Qt::Key_Space);
        editor.press(Qt::Key_Space);
        QVERIFY(editor.viewport().rect().contains(editor.pixelOf(editor.positionOf("hero"))));
        QVERIFY(editor.action("Follow with the camera").isChecked());
        editor.drag({300, 200}, {400, 200}, {}, Qt::MiddleButton);
        QVERIFY(!editor.action("Follow with the camera").isChecked());
    }

    void noTwoCommandsShareAKey()
    {
        EditorFixture editor;
        QMap<QKeySequence, QString> taken;
        for (const QAction* action : editor.window().findChildren<QAction*>()) {
            for (const QKeySequence& keys : action->shortcuts()) {
                QVERIFY2(!taken.contains(keys), qPrintable(action->text() + " and " + taken.value(keys)));
                taken[keys] = action->text();
            }
        }
    }

    void scrubbingRewindsDoorsAndArmor()
    {
        PlayFixture editor;
        editor.openFight();
        editor.goTo(0);
        auto* tracks = editor.find<QWidget>("tracks");
        QTest::mouseClick(tracks, Qt::LeftButton, {}, {tracks->width() - 10, 10});
        editor.settle();
        QVERIFY(editor.frame() > 400);
        QVERIFY(!editor.model("gate") && !editor.model("guard"));

        QTest::mouseClick(tracks, Qt::LeftButton, {}, {150, 10});
        editor.settle();
        VERIFY_BETWEEN(editor.frame(), 1, 20);
        QVERIFY(editor.model("gate"));
        QCOMPARE(editor.model("guard")->hiddenParts, 0U);

        editor.goTo(205);
        const ModelInstance& guard = *editor.model("guard");
        for (int part = 0; part < guard.mesh->parts.count(); ++part)
            QCOMPARE((guard.hiddenParts >> part & 1) != 0, guard.mesh->parts[part].name == "shield");
        const auto effect = std::ranges::find(editor.overlays().labels, "splinters", &DrawList::Label::text);
        QVERIFY(guard.hiddenParts != 0 && effect != editor.overlays().labels.end());
        const auto socket =
            editor.window().socketOf(editor.document().definitions().enemyTypes.at("knight"), "hand_left");
        QVERIFY(socket);
        VERIFY_NEAR(glm::distance(effect->position, guard.position + turned(*socket, editor.body("guard")->facing)), 0,
                    0.001);
    }

    void stepsToThinksEventsAndBreakpoints()
    {
        PlayFixture editor;
        editor.openFight();
        editor.goTo(100, "guard");
        editor.trigger("Next think");
        const int think = editor.frame();
        QCOMPARE(editor.playback().run()->state().mindOf(*editor.body("guard")).lastThink, think);
        editor.trigger("Previous think");
        QCOMPARE(editor.frame(), think - 10);

        editor.document().selectNames({"gate"});
        editor.press(Qt::Key_Period, Qt::ControlModifier);
        QCOMPARE(editor.message(), "gate opened");

        editor.goTo(280, "hero");
        editor.trigger("Died");
        editor.press(Qt::Key_Space);
        QTRY_VERIFY_WITH_TIMEOUT(!editor.playback().isPlaying(), 60'000);
        QCOMPARE(editor.frame(), 300);
        QCOMPARE(editor.message(), "Paused: guard was killed by hero");

        editor.goTo(0, "reserve");
        editor.trigger("Only for the selection");
        editor.press(Qt::Key_F9);
        QCOMPARE(editor.frame(), 0);

        editor.trigger("The live count passing the budget");
        editor.press(Qt::Key_J);
        editor.settle();
        editor.goTo(0);
        editor.press(Qt::Key_F9);
        QCOMPARE(editor.message(), "2 are alive, over the budget of 1");
    }

    void whyFollowsTheWiringAndItsNamesSelect()
    {
        PlayFixture editor;
        editor.openFight();
        editor.goTo(100, "reserve");
        auto* why = editor.find<QTextBrowser>({}, &editor.panel("Why"));
        QVERIFY2(why->toPlainText().contains("<b>watcher spawns it"), qPrintable(why->toPlainText()));
        QTextCursor name = why->document()->find("guard");
        name.setPosition(name.selectionStart() + 2);
        why->setTextCursor(name);
        QTest::mouseClick(why->viewport(), Qt::LeftButton, {}, why->cursorRect(name).center());
        editor.settle();
        QCOMPARE(editor.document().current()->name, "guard");
        QVERIFY2(why->toPlainText().startsWith("guard is going after hero"), qPrintable(why->toPlainText()));
    }

    void panelsShowThePresentFrame()
    {
        PlayFixture editor;
        editor.openFight();
        editor.goTo(250, "guard");
        QCOMPARE(editor.rowsOf("Threat"), QStringList{"hero|45|✓|✓|✕"});
        const Plot::Data& threat = static_cast<Plot*>(editor.find<QWidget>("threat"))->shown();
        QCOMPARE(threat.series.at(0).values[199 - threat.firstFrame], 10.0f);
        QCOMPARE(threat.series.at(0).values[200 - threat.firstFrame], 45.0f);

        QVERIFY(editor.rowsOf("Factions").contains("enemies (1)|hostile to players"));
        QVERIFY(editor.rowsOf("Spawn queue").value(0).startsWith("guard|spawned in frame 0|knight"));

        editor.goTo(20);
        editor.panel("Profiler");
        editor.settle();
        const Plot::Data& spawns = static_cast<Plot*>(editor.find<QWidget>("spawns"))->shown();
        QCOMPARE(spawns.series.at(0).values[0], 3.0f);
        QCOMPARE(spawns.limit, 8.0f);
        QVERIFY(std::ranges::max(static_cast<Plot*>(editor.find<QWidget>("work"))->shown().series.at(0).values) >= 1);

        editor.type(editor.find<QLineEdit>({}, &editor.panel("Events")), "RESERVE");
        const QStringList events = editor.rowsOf("Events");
        QVERIFY2(events.value(1).endsWith("reserve spawned"), qPrintable(events.join('\n')));
        editor.clickRow("Events", 1);
        QCOMPARE(editor.frame(), events[1].section('|', 0, 0).toInt());
        QCOMPARE(editor.document().current()->name, "reserve");
    }

    void overlaysToggleFromTheMenuAndTheLegend()
    {
        PlayFixture editor;
        editor.openFight();
        editor.goTo(100, "guard");
        const std::size_t lines = editor.overlays().lines.size();
        editor.trigger("Sight rays");
        editor.settle();
        QCOMPARE(editor.overlays().lines.size(), lines - 1);

        auto* legend = editor.find<QWidget>("legend");
        QTest::mouseClick(legend, Qt::LeftButton);
        QTest::mouseClick(legend, Qt::LeftButton, {}, {20, (legend->fontMetrics().height() + 3) * 5 / 2});
        editor.settle();
        QVERIFY(!editor.action("Health and armor").isChecked());
        QVERIFY(editor.overlays().bars.empty());

        editor.trigger("Stop");
        editor.press(Qt::Key_N);
        editor.settle();
        QVERIFY(!editor.viewport().layer("navmesh")->drawing.triangles.empty());
    }

    void draggingAPlayerScoresMarkupWithoutPlaying()
    {
        PlayFixture editor;
        editor.openFight(R"({"kind": "markup_set", "name": "perches", "position": [130, 0, 238]},
            {"kind": "markup", "name": "near", "set": "perches", "position": [125, 2, 230]},
            {"kind": "markup", "name": "far", "set": "perches", "position": [135, 2, 230]})");
        QVERIFY(editor.rowsOf("Markup").value(0).startsWith("near|0.98"));
        editor.drag(editor.pixelOf({110, 1, 230}), editor.pixelOf({120, 1, 230}));
        editor.settle();
        QVERIFY(editor.rowsOf("Markup").value(0).startsWith("far|"));
        const auto star = std::ranges::find(editor.overlays().markers, DrawList::Shape::Star, &DrawList::Marker::shape);
        QVERIFY(star != editor.overlays().markers.end() && !editor.playback().isStarted());
        VERIFY_NEAR(editor.document().toWorld(star->position).x, 135, 0.01);
    }

    void anEditReplaysToTheSameFrameBesideItsGhost()
    {
        PlayFixture editor;
        editor.openFight();
        editor.goTo(150, "guard");
        const std::string hash = editor.hash();
        const Vec3 was = editor.body("guard")->position;
        editor.type(editor.find<QWidget>("spawn_range", &editor.panel("Inspector")), "5");
        editor.settle();
        QCOMPARE(editor.frame(), 150);
        QVERIFY(!editor.body("guard"));
        QCOMPARE(editor.playback().firstDifference(), 0);
        QCOMPARE(editor.model("")->position, was);
        QVERIFY(editor.model("")->opacity < 1);

        editor.press(Qt::Key_Z, Qt::ControlModifier);
        editor.settle();
        QCOMPARE(editor.hash(), hash);
    }

    void aSavedMeshReplaysToTheSameFrame()
    {
        PlayFixture editor;
        editor.openFight();
        editor.goTo(150, "guard");
        const double before = editor.positionOf("guard").x;
        QFile mesh(editor.pathOf("yard.obj"));
        QVERIFY(mesh.open(QFile::Append));
        mesh.write("o screen\nv 117 0 221\nv 117 0 240\nv 117 3 240\nv 117 3 221\nf -4 -3 -2 -1\n");
        mesh.close();
        QTRY_VERIFY_WITH_TIMEOUT(editor.playback().firstDifference(), 30'000);
        QCOMPARE(editor.frame(), 150);
        QVERIFY(editor.positionOf("guard").x > before + 1);
    }

    void aCommandSeesWhatIsStillBeingTyped()
    {
        PlayFixture editor;
        editor.openFight();
        editor.document().selectNames({"guard"});
        editor.settle();
        QWidget* field = editor.find<QWidget>("spawn_range", &editor.panel("Inspector"));
        auto* line =
            qobject_cast<QLineEdit*>(field) ? static_cast<QLineEdit*>(field) : editor.find<QLineEdit>({}, field);
        line->setFocus();
        line->selectAll();
        QTest::keyClicks(line, "7");
        editor.trigger("Run all reports");
        QCOMPARE(editor.entity("guard").as<Placer>()->spawnRange, 7);
    }

    void aChangedEnemyFileReplays()
    {
        PlayFixture editor;
        editor.write("ogre.json", R"({"enemy_types": {"ogre": {"spawn_time": 1}}})");
        editor.openYard(R"({"kind": "player", "name": "hero", "position": [110, 0, 230]},
            {"kind": "placer", "name": "ogre", "enemy": "ogre", "position": [135, 0, 230]})",
                        R"("include": ["ogre.json"])");
        editor.goTo(150);
        const double before = editor.positionOf("ogre").x;
        editor.write("ogre.json", R"({"enemy_types": {"ogre": {"spawn_time": 1, "speed": 1}}})");
        QTRY_VERIFY_WITH_TIMEOUT(editor.playback().firstDifference(), 30'000);
        QCOMPARE(editor.frame(), 150);
        QVERIFY(editor.positionOf("ogre").x > before + 2);
        editor.trigger("Go to the first difference");
        VERIFY_BETWEEN(editor.frame(), 60, 80);
    }
};

GARRISON_SUITE(TimeTravelTest);

} // namespace garrison::test

#include "TimeTravelTest.moc"
