#include "core/store/Store.h"
#include "editor/definitions/DefinitionsDialog.h"
#include "editor/play/Playback.h"
#include "editor/window/FileCommands.h"
#include "editor/workbench/Resources.h"
#include "tests/editor/support/EditorFixture.h"

#include <QApplication>
#include <QDialog>
#include <QDir>
#include <QDropEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMimeData>
#include <QPushButton>
#include <QStandardPaths>
#include <QTreeWidget>

namespace garrison::test {

class KeepingWorkTest : public QObject {
    Q_OBJECT

    static void openAndEdit(EditorFixture& editor)
    {
        editor.openYard(R"({"kind": "placer", "name": "guard", "position": [105, 0, 230], "enemy": "knight"})");
        editor.press(Qt::Key_A, Qt::ControlModifier);
        editor.press(Qt::Key_PageUp);
    }

    static double savedHeight(const QString& path)
    {
        return loadLayout(path.toStdString()).value().find("guard")->position.y;
    }

    /// What a crash leaves is a running editor's files with nobody holding their lock.
    static void recoverInto(EditorFixture& next, const QStringList& kept = {"*.json", "*.origin", "*.base"})
    {
        const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery");
        for (const QString& file : folder.entryList(kept))
            QVERIFY(QFile::copy(folder.filePath(file), folder.filePath("crashed" + file)));
        next.window().files().offerRecovery();
        QTest::mouseClick(next.find<QPushButton>("Recover"), Qt::LeftButton);
    }

    static Layout onDisk(const EditorFixture& editor)
    {
        return loadLayout(editor.pathOf("yard.json").toStdString()).value();
    }

    static void teammate(const EditorFixture& editor, const std::function<void(Entity&)>& change)
    {
        Layout theirs = onDisk(editor);
        change(theirs.entities[0]);
        VERIFY_OK(saveLayout(theirs, editor.pathOf("yard.json").toStdString()));
    }

    static Playback& record(EditorFixture& editor)
    {
        Playback& playback = *editor.window().findChild<Playback*>();
        playback.seek(10);
        editor.settle();
        Step kill;
        kill.kind = StepKind::Kill;
        kill.who = "guard";
        playback.act({kill});
        return playback;
    }

private slots:
    void aChangeMadeBeforeTheLastAutosaveIsMergedAfterARecovery()
    {
        EditorFixture editor;
        openAndEdit(editor);
        teammate(editor, [](Entity& guard) { guard.yaw = 90; });
        QVERIFY(editor.window().files().recovery().autosave());
        EditorFixture next;
        recoverInto(next);
        QVERIFY(next.find<QPushButton>("Merge"));
        next.answer("Merge and save", [&] { next.trigger("Save"); });
        QCOMPARE(onDisk(editor).find("guard")->yaw, 90);
        QCOMPARE(onDisk(editor).find("guard")->position.y, 0.1);
        QVERIFY(!next.window().isWindowModified());
    }

    void aRecoveryCopyWithoutItsBaseIsNotSavedUnasked()
    {
        EditorFixture editor;
        openAndEdit(editor);
        QVERIFY(editor.window().files().recovery().autosave());
        EditorFixture next;
        recoverInto(next, {"*.json", "*.origin"});
        QVERIFY(next.answer("Cancel", [&] { next.trigger("Save"); }).contains("may have been changed"));
        QCOMPARE(savedHeight(editor.pathOf("yard.json")), 0);
    }

    void aMergeNamesItsConflictsAndUndoingItBringsTheQuestionBack()
    {
        EditorFixture editor;
        openAndEdit(editor);
        teammate(editor, [](Entity& guard) {
            guard.yaw = 90;
            guard.position.y = 2;
        });
        QPushButton* merge = editor.find<QPushButton>("Merge");
        const QString question = editor.answer("Merge", [&] { QTest::mouseClick(merge, Qt::LeftButton); });
        QVERIFY2(question.contains("position") && question.contains("kept yours"), qPrintable(question));
        QCOMPARE(editor.entity("guard").yaw, 90);
        QCOMPARE(editor.entity("guard").position.y, 0.1);
        editor.document().history().undo();
        QCOMPARE(editor.entity("guard").yaw, 0);
        editor.answer("Cancel", [&] { editor.trigger("Save"); });
        editor.document().history().redo();
        editor.trigger("Save");
        QCOMPARE(savedHeight(editor.pathOf("yard.json")), 0.1);
    }

    void saveAndUndoWorkInTheEnemiesWindowWithTheTypingUnfinished()
    {
        EditorFixture editor;
        openAndEdit(editor);
        showLayoutSettings(editor.window().editing());
        auto* dialog = editor.find<QDialog>("definitions");
        QVERIFY(QTest::qWaitForWindowActive(dialog));
        auto* field = editor.find<QLineEdit>({}, editor.find<QWidget>("live_budget", dialog));
        field->setFocus();
        field->selectAll();
        QTest::keyClicks(field, "7");
        QTest::keyClick(field, Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(onDisk(editor).settings.liveBudget, 7);
        QTest::keyClick(field, Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(editor.document().layout().settings.liveBudget, Settings().liveBudget);
    }

    void closingAsksAboutAnUnsavedRecording()
    {
        EditorFixture editor;
        openAndEdit(editor);
        editor.trigger("Save");
        record(editor);
        QVERIFY(editor.answer("Cancel", [&] { editor.window().close(); }).contains("Recording 1"));
        QVERIFY(editor.window().isVisible());
        editor.answer("Save", [&] { editor.window().close(); });
        QCOMPARE(onDisk(editor).definitions.scenarios.at("Recording 1").steps.size(), 1u);
    }

    void aRecordingIsSavedOnceItIsInTheLayoutOrAFile()
    {
        EditorFixture editor;
        openAndEdit(editor);
        Playback& playback = record(editor);
        playback.storeScenario("kept");
        QCOMPARE(playback.playlist().unsaved(), QStringList());
        editor.document().history().undo();
        QCOMPARE(playback.playlist().unsaved(), QStringList("Recording 1"));
        playback.choose(1);
        VERIFY_OK(playback.writeScenario(editor.pathOf("played.json")));
        QCOMPARE(playback.playlist().unsaved(), QStringList());
    }

    void closingAsksAboutUnsavedEdits()
    {
        EditorFixture editor;
        openAndEdit(editor);
        QVERIFY(editor.window().isWindowModified());
        editor.answer("Cancel", [&] { editor.window().close(); });
        QVERIFY(editor.window().isVisible());
        editor.answer("Save", [&] { editor.window().close(); });
        QVERIFY(!editor.window().isVisible());
        QCOMPARE(savedHeight(editor.pathOf("yard.json")), 0.1);
    }

    void aSavedLayoutIsRecentAndOpensAsItWasLeft()
    {
        EditorFixture editor;
        openAndEdit(editor);
        const QString path = editor.pathOf("Burg ä.garrison");
        editor.chooseFile(path, [&] { editor.trigger("Save as"); });
        QVERIFY(!editor.window().isWindowModified());
        QCOMPARE(FileCommands::recentFiles().value(0), path);
        const Layout saved = editor.document().layout();
        editor.lookFromAbove();

        editor.openSample();
        QVERIFY(!editor.viewport().camera().isTopView);
        QMimeData dropped;
        dropped.setUrls({QUrl::fromLocalFile(path)});
        QDragEnterEvent enter(QPoint(400, 300), Qt::CopyAction, &dropped, {}, {});
        QDropEvent drop({400, 300}, Qt::CopyAction, &dropped, {}, {});
        QApplication::sendEvent(&editor.window(), &enter);
        QApplication::sendEvent(&editor.window(), &drop);
        editor.settle();
        QVERIFY(editor.document().layout() == saved);
        QVERIFY(editor.viewport().camera().isTopView);
    }

    void aFileThatCannotBeReadLeavesTheEditsOpen()
    {
        EditorFixture editor;
        openAndEdit(editor);
        const QString broken = editor.write("broken.json", "{\"format\": ");
        const QString message = editor.answer("OK", [&] { editor.window().files().open(broken); });
        QVERIFY2(message.contains("broken.json"), qPrintable(message));
        QVERIFY(editor.document().isModified());
    }

    void aFailedSaveKeepsTheOldFileAndTheEdits()
    {
        EditorFixture editor;
        openAndEdit(editor);
        QVERIFY(QFile::setPermissions(editor.pathOf("yard.json"), QFile::ReadOwner));
        const QString message = editor.answer("OK", [&] { editor.trigger("Save"); });
        QVERIFY2(message.contains("yard.json"), qPrintable(message));
        QCOMPARE(savedHeight(editor.pathOf("yard.json")), 0);
        QCOMPARE(editor.entity("guard").position.y, 0.1);
        QVERIFY(editor.window().isWindowModified());
    }

    void someoneElsesChangeIsNoticedAndNotSavedOverUnasked()
    {
        EditorFixture editor;
        openAndEdit(editor);
        Layout theirs = editor.document().layout();
        theirs.entities[0].position.y = 2;
        VERIFY_OK(saveLayout(theirs, editor.pathOf("yard.json").toStdString()));
        QPushButton* reload = editor.find<QPushButton>("Reload");
        editor.answer("Cancel", [&] { editor.trigger("Save"); });
        QCOMPARE(savedHeight(editor.pathOf("yard.json")), 2);
        editor.answer("Discard", [&] { QTest::mouseClick(reload, Qt::LeftButton); });
        QCOMPARE(editor.entity("guard").position.y, 2);
    }

    void editsOutliveACrash()
    {
        EditorFixture editor;
        openAndEdit(editor);
        QVERIFY(editor.window().files().recovery().autosave());
        QVERIFY2(Recovery::abandoned().empty(), "A running editor's copy is its own.");

        EditorFixture next;
        recoverInto(next);
        QVERIFY(next.document().layout() == editor.document().layout());
        QCOMPARE(next.document().path(), editor.pathOf("yard.json"));
        QVERIFY(next.window().isWindowModified());
        QVERIFY(Recovery::abandoned().empty());
    }

    void aNewMeshListsWhatIsBuriedFloatingOrCutOff()
    {
        EditorFixture editor;
        editor.openYard(R"({"kind": "player", "name": "hero", "position": [105, 0, 205]},
        {"kind": "placer", "name": "fine", "position": [110, 0, 210], "enemy": "knight"},
        {"kind": "placer", "name": "sunk", "position": [105, 0, 235], "enemy": "knight"},
        {"kind": "marker", "name": "aloft", "position": [120, 3, 210]},
        {"kind": "placer", "name": "beyond", "position": [135, 0, 210], "enemy": "knight"})");
        // The wall is gone, a gap splits the floor, and a terrace covers one corner.
        editor.write("yard.obj",
                     "v 100 0 200\nv 100 0 240\nv 125 0 240\nv 125 0 200\nf 1 2 3 4\n"
                     "v 130 0 200\nv 130 0 240\nv 140 0 240\nv 140 0 200\nf 5 6 7 8\n"
                     "v 100 1 230\nv 100 1 240\nv 110 1 240\nv 110 1 230\nf 9 10 11 12\n");
        QWidget* notice = editor.find<QWidget>("displaced");
        QVERIFY(editor.find<QLabel>({}, notice)->text().contains("1 buried, 1 floating, 1 cut off"));
        QTest::mouseClick(editor.find<QPushButton>({}, notice), Qt::LeftButton);
        QCOMPARE(editor.entity("sunk").position.y, 1);
        QCOMPARE(editor.entity("aloft").position.y, 0);
        editor.settle();
        const auto* list = editor.find<QTreeWidget>({}, &editor.panel("Problems"));
        QCOMPARE(list->topLevelItemCount(), 1);
        QCOMPARE(list->topLevelItem(0)->text(0), "beyond");
    }

    void aSampleIsNeverSavedOver()
    {
        for (const Sample& sample : kSamples) {
            EditorFixture editor;
            QTest::mouseClick(editor.find<QPushButton>(sample.command), Qt::LeftButton);
            QCOMPARE(editor.document().path(), samplePath(sample.name));
            editor.chooseFile(editor.pathOf("mine.garrison"), [&] { editor.trigger("Save"); });
            QCOMPARE(editor.document().path(), editor.pathOf("mine.garrison"));
        }
    }
};

GARRISON_SUITE(KeepingWorkTest);

} // namespace garrison::test

#include "KeepingWorkTest.moc"
