#include "core/replay/testing/ScenarioRun.h"
#include "editor/play/OpenScenario.h"
#include "tests/editor/play/PlayFixture.h"

#include <QInputDialog>
#include <QLabel>
#include <QToolButton>

namespace garrison::test {

/// Changing a run: being the player, branches, scenarios and their expectations.
class ActingTest : public QObject {
    Q_OBJECT

    static void saveAs(PlayFixture& editor, const QString& name)
    {
        QTimer::singleShot(0, [name] {
            auto* dialog = qobject_cast<QInputDialog*>(QApplication::activeModalWidget());
            const int spare = dialog->width() - dialog->fontMetrics().horizontalAdvance(dialog->windowTitle());
            dialog->setTextValue(name);
            dialog->accept();
            QVERIFY2(spare > 180, "the title needs room beside the window's buttons");
        });
        editor.trigger("Save the scenario in the layout");
        editor.settle();
    }

private slots:
    void livePlayIsRecordedAndReplaysExactly()
    {
        PlayFixture editor;
        editor.openFight();
        editor.press(Qt::Key_Y);
        QTest::keyPress(&editor.viewport(), Qt::Key_W);
        QTRY_VERIFY_WITH_TIMEOUT(editor.positionOf("hero").z > 231, 60'000);
        QTest::keyRelease(&editor.viewport(), Qt::Key_W);
        VERIFY_NEAR(editor.positionOf("hero").x, 110, 0.1);
        VERIFY_NEAR(glm::distance(editor.viewport().camera().target, editor.body("hero")->position), 1, 0.01);

        const Position goal = editor.positionOf("hero") + Position(0, 0, -4);
        editor.click(goal);
        QTRY_VERIFY_WITH_TIMEOUT(glm::distance(editor.positionOf("hero"), goal) < 0.6, 60'000);
        editor.press(Qt::Key_Tab);
        QTRY_VERIFY_WITH_TIMEOUT(editor.body("hero")->target == editor.body("guard")->entity, 60'000);
        QTRY_VERIFY_WITH_TIMEOUT(glm::distance(editor.positionOf("hero"), editor.positionOf("guard")) < 2.3, 60'000);
        editor.press(Qt::Key_Space);
        editor.press(Qt::Key_E);
        QVERIFY(editor.body("guard")->health < 150);
        editor.press(Qt::Key_R);
        editor.settle();
        VERIFY_NEAR(glm::distance(editor.model("wall")->position, editor.body("hero")->position), 2.5, 0.2);
        editor.press(Qt::Key_Escape);
        QVERIFY(!editor.action("Be the player").isChecked() && !editor.document().isModified());

        const std::string hash = editor.hash();
        const int frame = editor.frame();
        saveAs(editor, "my run");
        QCOMPARE(editor.scenarios().currentText(), "my run");
        const Scenario& saved = editor.document().layout().definitions.scenarios.at("my run");
        QCOMPARE(std::ranges::count(saved.steps, StepKind::Kill, &Step::kind), 0);
        QCOMPARE(runScenario(editor.document().world(), saved, frame + 1).hash, hash);
    }

    void aKeyAndAClickUseSwitches()
    {
        PlayFixture editor;
        editor.openYard(R"({"kind": "player", "name": "hero", "position": [110, 0, 230]},
            {"kind": "switch", "name": "key", "position": [111, 0, 230]},
            {"kind": "switch", "name": "lock", "position": [116, 0, 230], "needs": ["key"]})");
        editor.viewport().setCamera({.target = editor.document().toLevel({113, 0, 230}), .distance = 20, .pitch = -60});
        editor.goTo(20);
        editor.press(Qt::Key_Y);
        const auto hasFired = [&](const char* name) {
            const Timeline& run = *editor.playback().run();
            return run.state().entities[run.world().find(name)].hasFired;
        };
        editor.press(Qt::Key_G);
        QTRY_VERIFY_WITH_TIMEOUT(hasFired("key"), 60'000);
        editor.click({116, 0, 230});
        QTRY_VERIFY_WITH_TIMEOUT(hasFired("lock"), 60'000);
    }

    void aMissSaysHowFarAndAClickWalksUpAndStrikes()
    {
        PlayFixture editor;
        editor.openYard(R"({"kind": "player", "name": "hero", "position": [110, 0, 230]},
            {"kind": "placer", "name": "dummy", "enemy": "knight", "mode": "debug", "position": [116, 0, 230]})");
        editor.viewport().setCamera({.target = editor.document().toLevel({113, 0, 230}), .distance = 20, .pitch = -60});
        editor.goTo(20);
        editor.press(Qt::Key_Y);
        editor.press(Qt::Key_Space);
        editor.press(Qt::Key_E);
        QCOMPARE(editor.message(), "Missed: dummy is 6 m away, and the reach is 2.5 m.");
        QCOMPARE(editor.body("dummy")->health, 150.0f);

        editor.settle();
        editor.click({116, 1, 230});
        QTRY_VERIFY_WITH_TIMEOUT(editor.body("dummy")->health < 150, 20'000);
        const int struck = editor.frame();
        QTRY_VERIFY_WITH_TIMEOUT(editor.frame() > struck + 30, 20'000);
        VERIFY_BETWEEN(editor.positionOf("hero").x, 113.4, 115.6);
        QCOMPARE(std::ranges::count(editor.playback().playlist().scenario().steps, StepKind::Attack, &Step::kind), 2);
    }

    void lockOnCyclesAGiantsTargetPoints()
    {
        PlayFixture editor;
        editor.openFight(
            R"({"kind": "placer", "name": "giant", "enemy": "giant", "mode": "debug", "position": [105, 0, 225]})");
        editor.goTo(20);
        editor.press(Qt::Key_Y);
        editor.press(Qt::Key_Space);
        editor.press(Qt::Key_Tab);
        QCOMPARE(editor.body("hero")->target, editor.body("giant")->entity);
        editor.press(Qt::Key_Q);
        QCOMPARE(editor.playback().run()->state().mindOf(*editor.body("hero")).targetPoint, 1);
    }

    void actingInThePastStartsABranch()
    {
        PlayFixture editor;
        editor.openFight();
        editor.goTo(100, "guard");
        editor.press(Qt::Key_H);
        QCOMPARE(editor.scenarios().currentText(), "fight, branch 1 (unsaved)");
        QCOMPARE(editor.body("guard")->health, 137.5f);
        QCOMPARE(editor.playback().firstDifference(), 101);
        editor.press(Qt::Key_K);
        QVERIFY(!editor.body("guard"));
        QCOMPARE(editor.scenarios().currentText(), "fight, branch 1 (unsaved)");

        editor.goTo(50, "reserve");
        editor.press(Qt::Key_J);
        QVERIFY(editor.body("reserve"));
        QCOMPARE(editor.scenarios().currentText(), "fight, branch 2 (unsaved)");

        editor.scenarios().setCurrentText("fight, branch 1 (unsaved)");
        editor.goTo(101);
        QVERIFY(!editor.body("reserve") && editor.body("guard")->health == 137.5f);
        QVERIFY(!editor.document().isModified());

        editor.document().selectNames({"guard"});
        editor.type(editor.find<QWidget>("name", &editor.panel("Inspector")), "sentry");
        editor.settle();
        QCOMPARE(editor.body("sentry")->health, 137.5f);
    }

    void draggingThePausedPlayerIsOneStep()
    {
        PlayFixture editor;
        editor.openFight();
        editor.goTo(30);
        editor.drag(editor.pixelOf({110, 1, 230}), editor.pixelOf({128, 0, 236}));
        QCOMPARE(editor.frame(), 31);
        VERIFY_NEAR(glm::distance(editor.positionOf("hero"), Position(128, 0, 236)), 0, 0.3);
        QCOMPARE(std::ranges::count(editor.playback().playlist().scenario().steps, StepKind::Teleport, &Step::kind), 1);
        QVERIFY(!editor.document().isModified());
    }

    void anEventBecomesAnExpectationThatOnlyALargeEditBreaks()
    {
        PlayFixture editor;
        editor.openFight();
        editor.goTo(0);
        const QStringList events = editor.rowsOf("Events");
        editor.clickRow("Events", static_cast<int>(events.indexOf(QRegularExpression(".*gate opened"))));
        editor.trigger("Expect this event by about then");
        editor.trigger("Expect the selection's state");
        editor.settle();
        QCOMPARE(editor.document().layout().definitions.scenarios.at("fight").expect.size(), 2U);
        QVERIFY(!editor.rowsOf("Scenario").join('\n').contains("—"));

        // The last row is the kill.
        editor.clickRow("Scenario", 4);
        editor.type(editor.find<QWidget>("frame", &editor.panel("Scenario")), "350");
        editor.settle();
        QVERIFY(!editor.rowsOf("Scenario").join('\n').contains("—"));
        editor.type(editor.find<QWidget>("frame", &editor.panel("Scenario")), "500");
        editor.settle();
        QVERIFY2(editor.rowsOf("Scenario").value(1).contains("had not happened by frame"),
                 qPrintable(editor.rowsOf("Scenario").join('\n')));
        QVERIFY(editor.body("guard"));

        editor.trigger("Test all scenarios");
        editor.settle();
        QVERIFY(std::ranges::any_of(editor.window().findChildren<QLabel*>(), [](const QLabel* label) {
            return label->text() == "1 of 1 scenarios fail: fight.";
        }));

        QTest::mouseClick(editor.find<QToolButton>("close", &editor.panel("Scenario")), Qt::LeftButton);
        QCOMPARE(editor.document().layout().definitions.scenarios.at("fight").steps.size(), 1U);
    }

    void whateverIsDoneTheWindowShowsWhatTheScenarioGives()
    {
        PlayFixture editor;
        editor.openFight();
        Random random(qEnvironmentVariableIntValue("GARRISON_SEED"));
        const QStringList panels{"Why",      "Threat",      "Markup",   "Timeline", "Events",
                                 "Scenario", "Spawn queue", "Factions", "Profiler"};
        const Qt::Key keys[] = {Qt::Key_Space, Qt::Key_Period, Qt::Key_Comma, Qt::Key_Greater, Qt::Key_Less,
                                Qt::Key_Home,  Qt::Key_H,      Qt::Key_K,     Qt::Key_J,       Qt::Key_Y,
                                Qt::Key_V,     Qt::Key_N,      Qt::Key_F,     Qt::Key_Delete};
        const std::function<void()> deeds[] = {
            [&] { editor.press(keys[random.below(std::ssize(keys))]); },
            [&] { editor.press(keys[random.below(std::ssize(keys))]); },
            [&] { editor.playback().seek(random.below(900)); },
            [&] { editor.window().showPanel(panels[random.below(9)]); },
            [&] {
                editor.document().select(editor.document().count() > 0
                                             ? std::vector{random.below(editor.document().count())}
                                             : std::vector<int>());
            },
            [&] { editor.scenarios().setCurrentIndex(random.below(editor.scenarios().count())); },
            [&] { editor.press(Qt::Key_Z, Qt::ControlModifier); },
            [&] {
                editor.playback().editScenario("Seed", [&](Scenario& scenario) { scenario.seed = random.below(9); });
            },
            [&] {
                random.below(4) == 0 ? editor.playback().removeScenario()
                                     : void(editor.playback().storeScenario("fight"));
            }};
        for (int round = 0; round < 10; ++round) {
            for (int deed = 0; deed < 12; ++deed)
                deeds[random.below(std::ssize(deeds))]();
            editor.goTo(std::max(0, editor.frame()));
            QCOMPARE(editor.hash(),
                     runScenario(editor.document().world(), editor.playback().playlist().scenario(), editor.frame() + 1)
                         .hash);
        }
    }

    void scenariosGoToFilesAndBack()
    {
        PlayFixture editor;
        editor.openFight();
        const Scenario fight = editor.playback().playlist().scenario();
        editor.chooseFile(editor.pathOf("fight.json"), [&] { editor.trigger("Write the scenario to a file"); });
        editor.chooseFile(editor.pathOf("fight.json"), [&] { editor.trigger("Open a scenario file"); });
        QCOMPARE(editor.scenarios().currentText(), "fight.json (unsaved)");
        QVERIFY(editor.playback().playlist().scenario() == fight);

        openScenario(editor.window(), "A finding", fight, 400);
        editor.settle();
        QCOMPARE(editor.frame(), 400);
        QVERIFY(!editor.body("guard"));

        editor.openYard();
        QVERIFY(!editor.playback().isStarted());
        QCOMPARE(editor.scenarios().count(), 1);
    }
};

GARRISON_SUITE(ActingTest);

} // namespace garrison::test

#include "ActingTest.moc"
