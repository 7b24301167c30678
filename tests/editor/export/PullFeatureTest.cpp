#include "core/files/Files.h"
#include "editor/export/PullDialog.h"
#include "tests/editor/support/EditorFixture.h"

#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

namespace garrison::test {

class PullFeatureTest : public QObject {
    Q_OBJECT

    static void exportAgain(EditorFixture& editor)
    {
        editor.trigger("Export again");
        editor.settle();
    }

    static void retype(EditorFixture& editor, const QByteArray& from, const QByteArray& to)
    {
        QByteArray table = QByteArray::fromStdString(readFile(editor.pathOf("out/placer.csv").toStdString()).value());
        QVERIFY(table.contains(from));
        editor.write("out/placer.csv", table.replace(from, to));
    }

    /// The guard has been moved from 110 to 112 in the spreadsheet, and the spare renamed.
    static void openEdited(EditorFixture& editor)
    {
        editor.openYard(R"({"kind": "player", "name": "hero", "position": [105, 0, 205]},
            {"kind": "placer", "name": "guard", "position": [110, 0, 210], "enemy": "knight"},
            {"kind": "placer", "name": "spare", "position": [115, 0, 230], "enemy": "knight"})",
                        R"("editor": {"export": {"targets": {"csv": {"on": true, "folder": "out"}}}})");
        exportAgain(editor);
        retype(editor, ",110,", ",112,");
        retype(editor, "spare", "<b>reserve");
    }

    /// The rows of the review, which is left open.
    static QStringList review(EditorFixture& editor)
    {
        editor.trigger("Pull edits");
        editor.settle();
        const auto* tree = editor.find<QTreeWidget>({}, editor.find<PullDialog>());
        QStringList rows;
        for (int i = 0; i < tree->topLevelItemCount(); ++i)
            rows << tree->topLevelItem(i)->text(0) + '|' + tree->topLevelItem(i)->text(3);
        return rows;
    }

    static void accept(EditorFixture& editor)
    {
        QTest::mouseClick(editor.find<QPushButton>("pull"), Qt::LeftButton);
        editor.settle();
    }

    static bool isUnpulledOnDisk(EditorFixture& editor)
    {
        return !unpulledFiles({exportFormatNamed("csv"), editor.pathOf("out").toStdString()}).empty();
    }

private slots:
    void aPullIsReviewedAndIsOneUndoAfterWhichItCanBeMadeAgain()
    {
        EditorFixture editor;
        openEdited(editor);
        const Layout before = editor.document().layout();
        const QStringList rows{"placer \"guard\"|112, 0, 210", "placer \"<b>reserve\"|<b>reserve"};
        QCOMPARE(review(editor), rows);
        QVERIFY(editor.document().layout() == before);
        accept(editor);
        QCOMPARE(editor.entity("guard").position.x, 112.0);
        QCOMPARE(editor.selected(), "<b>reserve guard");
        QCOMPARE(review(editor), QStringList());
        QVERIFY(!editor.find<QPushButton>("pull")->isEnabled());
        editor.find<PullDialog>()->reject();

        editor.document().history().undo();
        QVERIFY(editor.document().layout() == before);
        QCOMPARE(review(editor), rows);
    }

    void theFolderCountsEditsAsPulledOnlyWhileTheSavedLayoutHasThem()
    {
        EditorFixture editor;
        openEdited(editor);
        review(editor);
        accept(editor);
        QVERIFY(isUnpulledOnDisk(editor));
        editor.trigger("Save");
        QVERIFY(!isUnpulledOnDisk(editor));
        editor.document().history().undo();
        editor.trigger("Save");
        QVERIFY(isUnpulledOnDisk(editor));
    }

    void anExportOverEditsOffersToPullFirstAndThenGoesOn()
    {
        EditorFixture editor;
        openEdited(editor);
        editor.document().editEntities("Turn", {1}, [](Entity& guard) { guard.yaw = 77; });
        QVERIFY(editor.answer("Pull first…", [&] { exportAgain(editor); }).contains("placer.csv"));
        editor.settle();
        accept(editor);
        QVERIFY(readFile(editor.pathOf("out/placer.csv").toStdString())->find(",112,0,210,77,") != std::string::npos);
        QVERIFY(!QFile::exists(editor.pathOf("out/placer.csv.edited")));

        // The export's base is not the one that the undone pull started from.
        editor.document().history().undo();
        QCOMPARE(review(editor), QStringList());
    }

    void exportingWithoutThemKeepsTheFile()
    {
        EditorFixture editor;
        openEdited(editor);
        editor.answer("Export without them", [&] { exportAgain(editor); });
        editor.settle();
        QCOMPARE(editor.entity("guard").position.x, 110.0);
        QVERIFY(readFile(editor.pathOf("out/placer.csv.edited").toStdString())->find("reserve") != std::string::npos);
    }

    void aConflictIsListedFirstAndABadValueStopsThePull()
    {
        EditorFixture editor;
        openEdited(editor);
        editor.document().editEntities("Move", {1}, [](Entity& guard) { guard.position.x = 111; });
        QVERIFY(review(editor).front().contains("kept Garrison"));
        editor.find<PullDialog>()->reject();
        retype(editor, ",112,", ",far,");
        review(editor);
        QVERIFY(editor.find<QLabel>("summary")->text().contains("placer.csv: line 2"));
        QVERIFY(!editor.find<QPushButton>("pull")->isEnabled());
    }
};

GARRISON_SUITE(PullFeatureTest);

} // namespace garrison::test

#include "PullFeatureTest.moc"
