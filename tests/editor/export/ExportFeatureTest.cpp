#include "core/store/Store.h"
#include "editor/export/ExportTargets.h"
#include "editor/workbench/Resources.h"
#include "tests/editor/support/EditorFixture.h"

#include <QCheckBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>

namespace garrison::test {

class ExportFeatureTest : public QObject {
    Q_OBJECT

    static constexpr const char* kGuard =
        R"({"kind": "player", "name": "hero", "position": [105, 0, 205]},
           {"kind": "placer", "name": "guard", "position": [110, 0, 210], "enemy": "knight"})";
    static constexpr const char* kRemembered =
        R"("editor": {"export": {"targets": {"json": {"on": true, "folder": "out"}}}})";

    static void tick(EditorFixture& editor, const QString& name)
    {
        auto* box = editor.find<QCheckBox>(name, editor.find<QDialog>());
        QTest::mouseClick(box, Qt::LeftButton, {}, QPoint(8, box->height() / 2));
    }

    static double exportedX(EditorFixture& editor, const QString& folder)
    {
        const auto layout = loadLayout(editor.pathOf(folder + "/layout.json").toStdString());
        return layout ? layout->find("guard")->position.x : -1;
    }

private slots:
    void tickingUnrealWarnsOfAnObj()
    {
        EditorFixture editor;
        editor.openYard(kGuard);
        editor.trigger("Export");
        const auto* warning = editor.find<QDialog>()->findChild<QLabel*>("warning");
        tick(editor, "unity");
        QVERIFY(!warning->isVisible());
        tick(editor, "unreal");
        QVERIFY(warning->isVisible() && warning->text().startsWith("yard.obj is an OBJ"));
    }

    void theDialogExportsAndTheLayoutRemembersItsTargetsForEverySave()
    {
        EditorFixture editor;
        editor.openYard(kGuard);
        editor.trigger("Export");
        QVERIFY(!editor.find<QPushButton>("export")->isEnabled());
        for (const char* name : {"json", "runtime", "on_save"})
            tick(editor, name);
        QTest::mouseClick(editor.find<QPushButton>("export"), Qt::LeftButton);
        editor.settle();
        QCOMPARE(exportedX(editor, "export/json"), 110.0);
        QVERIFY(QFile::exists(editor.pathOf("export/runtime/layout.garrison-runtime")));

        editor.document().editEntities("Move", {1}, [](Entity& guard) { guard.position.x = 112; });
        editor.trigger("Save");
        editor.settle();
        QCOMPARE(exportedX(editor, "export/json"), 112.0);
        const Layout saved = loadLayout(editor.pathOf("yard.json").toStdString()).value();
        QVERIFY(saved.editor.text.find("export/runtime") != std::string::npos);
    }

    void theSampleIsNotExportedIntoTheInstallation()
    {
        EditorFixture editor;
        QCOMPARE(exportBaseOf(samplePath().toStdString()), QDir::homePath().toStdString());
    }

    void twoFormatsCannotShareAFolder()
    {
        EditorFixture editor;
        editor.openYard(kGuard, kRemembered);
        editor.trigger("Export");
        QVERIFY(editor.find<QPushButton>("export")->isEnabled());
        editor.find<QLineEdit>("unity_folder")->setText("./out/");
        QVERIFY(!editor.find<QPushButton>("export")->isEnabled());
    }

    void aLayoutWithErrorsIsRefusedWithTheListUnlessForced()
    {
        EditorFixture editor;
        editor.openYard(kGuard, kRemembered);
        editor.document().editEntities("Mistype", {1}, [](Entity& guard) { guard.as<Placer>()->enemy = "nite"; });
        const auto exportAgain = [&] {
            editor.trigger("Export again");
            editor.settle();
        };
        QVERIFY(editor.answer("Cancel", exportAgain).contains("nite"));
        QCOMPARE(exportedX(editor, "out"), -1.0);
        editor.answer("Export anyway", exportAgain);
        editor.settle();
        QCOMPARE(exportedX(editor, "out"), 110.0);
    }
};

GARRISON_SUITE(ExportFeatureTest);

} // namespace garrison::test

#include "ExportFeatureTest.moc"
