#include "core/analysis/problems/Problems.h"
#include "editor/panels/WiringGraph.h"
#include "tests/editor/support/EditorFixture.h"

#include <QComboBox>
#include <QDockWidget>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QTableView>
#include <QTextBlock>
#include <QTextBrowser>
#include <QToolBar>
#include <QTreeWidget>

namespace garrison::test {

class PanelsTest : public QObject {
    Q_OBJECT

    static QTableView& openOutliner(EditorFixture& editor)
    {
        editor.openYard(
            R"({"kind": "placer", "name": "guard", "position": [105, 0, 230], "enemy": "knight", "layer": "Keep", "tags": ["bossy"]},
        {"kind": "placer", "name": "captain", "position": [112, 0, 230], "enemy": "knight", "layer": "Keep", "tags": ["boss"]},
        {"kind": "volume", "name": "zone", "position": [130, 0, 210]})");
        editor.lookFromAbove();
        return *editor.find<QTableView>({}, &editor.panel("Outliner"));
    }

private slots:
    void theManualOpensAndItsLinksLeadToTheirHeadings()
    {
        EditorFixture editor;
        editor.trigger("Manual");
        auto* page = editor.find<QTextBrowser>({}, editor.find<QWidget>("manual"));
        QCOMPARE(page->document()->begin().text(), "The window");
        page->setSource(QUrl("placing.md#links"));
        QCOMPARE(page->textCursor().block().text(), "Links");
        auto* contents = editor.find<QListWidget>({}, page->parentWidget());
        QCOMPARE(contents->currentItem()->text(), "Placing");
        contents->setCurrentItem(contents->findItems("Wiring", Qt::MatchExactly).at(0));
        QVERIFY(page->toPlainText().contains("Nobody is locked in"));
    }

    void theOutlinerSearchesAndFilters()
    {
        EditorFixture editor;
        QTableView& list = openOutliner(editor);
        auto* search = editor.find<QLineEdit>("search", &editor.panel("Outliner"));
        editor.type(search, "KNIGHT");
        QCOMPARE(editor.selected(), "captain guard");
        editor.type(search, "tag:boss");
        QCOMPARE(editor.selected(), "captain");
        search->clear();

        auto* filter = editor.find<QComboBox>("kind", &editor.panel("Outliner"));
        while (filter->currentText() != "Volume" && filter->currentIndex() + 1 < filter->count())
            QTest::keyClick(filter, Qt::Key_Down);
        QCOMPARE(list.model()->rowCount(), 2);
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, editor.cellOf(list, "zone"));
        QCOMPARE(editor.selected(), "zone");

        filter->showPopup();
        filter->hidePopup();
        filter->setCurrentText("#boss");
        QCOMPARE(list.model()->index(1, 0).data(), "captain");
        QCOMPARE(list.model()->rowCount(), 2);
    }

    void hiddenAndLockedLayersCannotBeClicked()
    {
        EditorFixture editor;
        QTableView& list = openOutliner(editor);
        for (const int column : {1, 2}) {
            const auto toggle = [&] {
                QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, editor.cellOf(list, "Keep", column));
            };
            toggle();
            editor.click({105, 0, 230});
            QCOMPARE(editor.selected(), "");
            QCOMPARE(editor.viewport().layer("entities")->models.size(), column == 1 ? 0U : 2U);
            editor.press(Qt::Key_A, Qt::ControlModifier);
            QCOMPARE(editor.selected(), "zone");
            toggle();
            editor.click({105, 0, 230});
            QCOMPARE(editor.selected(), "guard");
        }
    }

    void newEntitiesGoOnTheChosenLayerWhichCanBeRenamed()
    {
        EditorFixture editor;
        QTableView& list = openOutliner(editor);
        const auto openMenu = [&] { emit list.customContextMenuRequested(editor.cellOf(list, "Keep")); };
        editor.chooseFromMenu("Place new entities on this layer", openMenu);
        editor.enterText("Tower", [&] { editor.chooseFromMenu("Rename", openMenu); });
        editor.take("archer");
        editor.click({130, 0, 230});
        QCOMPARE(editor.entity("archer").layer, "Tower");
        QCOMPARE(editor.entity("guard").layer, "Tower");
        QCOMPARE(editor.document().history().count(), 2);
    }

    void problemsAreThoseOfTheCheckWithGoToAndQuickFix()
    {
        EditorFixture editor;
        editor.openYard(R"({"kind": "placer", "name": "lost", "position": [146, 0, 230], "enemy": "knight"},
        {"kind": "placer", "name": "jumpy", "position": [110, 0, 230], "enemy": "knight", "despawn_range": 5},
        {"kind": "volume", "name": "spare", "position": [130, 0, 210]})");
        auto& list = *editor.find<QTreeWidget>({}, &editor.panel("Problems"));
        const Document& document = editor.document();
        const auto expected = findProblems(document.layout(), document.level().get(), document.world().get());
        QCOMPARE(expected.size(), 3U);
        for (int row = 0; const Problem& problem : expected)
            QCOMPARE(list.topLevelItem(row++)->text(1).toStdString(), problem.message);

        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, editor.cellOf(list, "lost", 1));
        QCOMPARE(editor.selected(), "lost");
        QVERIFY((editor.pixelOf({146, 0, 230}) - editor.viewport().rect().center()).manhattanLength() < 100);
        for (const char* name : {"lost", "jumpy", "spare"}) {
            QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, editor.cellOf(list, name, 2));
            editor.settle();
        }
        QCOMPARE(list.topLevelItemCount(), 0);
        editor.press(Qt::Key_Z, Qt::ControlModifier);
        editor.settle();
        QCOMPARE(list.topLevelItemCount(), 1);
    }

    void theWiringGraphRunsFromCauseToEffectAndSurvivesACycle()
    {
        EditorFixture editor;
        editor.openYard(R"({"kind": "volume", "name": "zone"},
        {"kind": "trigger_actor", "name": "trap", "volume": "zone", "targets": ["a", "b", "echo"]},
        {"kind": "placer", "name": "a"}, {"kind": "placer", "name": "b"}, {"kind": "marker", "name": "alone"},
        {"kind": "relay", "name": "echo", "targets": ["trap", "echo"]})");
        const WiringGraph graph = WiringGraph::of(editor.document(), false);
        QStringList places;
        for (const WiringGraph::Node& node : graph.nodes)
            places << QString("%1 %2,%3")
                          .arg(editor.document().entity(node.entity).name.c_str())
                          .arg(node.column)
                          .arg(node.row);
        QCOMPARE(places.join("; "), "zone 0,0; trap 1,0; a 2,0; b 2,1; echo 2,2");
        QCOMPARE(graph.edges.count(), 5);

        QWidget* canvas = editor.find<QWidget>("wiring", &editor.panel("Wiring"));
        const QPoint first(60, 18);
        QTest::mouseClick(canvas, Qt::LeftButton, {}, first);
        QCOMPARE(editor.selected(), "zone");
        const QImage unlit = canvas->grab().toImage();
        editor.window().setWiringLights({{"trap", Colour::rgb(0x00ff00), "fired", 1}});
        QVERIFY(canvas->grab().toImage() != unlit);

        editor.mouse(*canvas, QEvent::MouseButtonPress, first);
        editor.mouse(*canvas, QEvent::MouseButtonRelease, first + QPoint(388, 0));
        QCOMPARE(editor.entity("a").as<Placer>()->volume, "zone");
    }

    void theWholeWindowFitsASmallScreen()
    {
        EditorFixture editor;
        editor.openSample();
        QCOMPARE(editor.window().size(), QSize(1366, 768));
        QVERIFY(editor.viewport().width() >= 740 && editor.viewport().height() >= 420);
        for (const QToolBar* tools : editor.window().findChildren<QToolBar*>(Qt::FindDirectChildrenOnly))
            QVERIFY2(tools->width() >= tools->sizeHint().width(), qPrintable(tools->objectName()));
    }

    void noTwoCommandsShareAKey()
    {
        EditorFixture editor;
        QMap<QString, QString> owners;
        for (const QAction* action : editor.window().findChildren<QAction*>() + editor.viewport().actions()) {
            for (const QKeySequence& keys : action->shortcuts()) {
                const QString owner = owners.value(keys.toString(), action->text());
                QVERIFY2(owner == action->text(), qPrintable(keys.toString() + ": " + owner + ", " + action->text()));
                owners[keys.toString()] = owner;
            }
        }
        QVERIFY(owners.contains("Ctrl+D"));
    }

    void closedPanelsComeBackWithAReset()
    {
        EditorFixture editor;
        editor.openYard();
        auto* dock = editor.window().findChild<QDockWidget*>("Inspector");
        editor.press(Qt::Key_Space, Qt::ControlModifier);
        QTRY_COMPARE(editor.viewport().width(), 1366);
        editor.press(Qt::Key_Space, Qt::ControlModifier);
        QVERIFY(dock->isVisible());
        dock->close();
        editor.trigger("Reset the panels");
        QVERIFY(dock->isVisible());
    }
};

GARRISON_SUITE(PanelsTest);

} // namespace garrison::test

#include "PanelsTest.moc"
