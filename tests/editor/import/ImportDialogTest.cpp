#include "editor/import/ImportDialog.h"
#include "core/ai/World.h"
#include "editor/import/LevelPreview.h"
#include "tests/editor/support/EditorFixture.h"
#include "tests/support/BlockMesh.h"
#include "tests/support/FbxText.h"
#include "viewport/QtTypes.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDir>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

namespace garrison::test {

class ImportDialogTest : public QObject {
    Q_OBJECT

private slots:
    void init() { m_editor = std::make_unique<EditorFixture>(); }
    void cleanup() { m_editor.reset(); }
    void aHugeLevelOnItsSideIsSetRight();
    void aBadFileSaysWhyAndCannotBeImported();
    void aClickedNodeGetsARoleInOneUndoStep();
    void filesAreAddedAndTakenOut();
    void boundsAreSuggestedDrawnAndTyped();
    void anUnwalkableLevelLeadsToTheDialog();
    void movedFilesAreFound();
    void oneClickKeepsWhatWasLeftOutEvenIfTheBakeFails();
    void aMapWithASkyAndHullsIsFramedAndCanBeClicked();
    void aStoredLayoutTurnsOnlyWithItsEntities();
    void oneButtonLiftsAllThatAreUnderTheFloor();

private:
    void importFile(const QString& name, const std::string& text)
    {
        m_editor->chooseFile(m_editor->write(name, QByteArray::fromStdString(text)),
                             [&] { m_editor->trigger("Import a level"); });
        m_editor->settle();
    }
    void openLevelMesh()
    {
        m_editor->trigger("Level mesh");
        m_editor->settle();
    }
    ImportDialog* dialog() { return m_editor->find<ImportDialog>(); }
    QString summary() { return m_editor->find<QLabel>("summary", dialog())->text(); }
    void push(const QString& button, QWidget* within = nullptr)
    {
        auto* found = m_editor->find<QAbstractButton>(button, within);
        QTest::mouseClick(found, Qt::LeftButton, {}, {8, found->height() / 2});
        m_editor->settle();
    }
    QPoint previewPixel(Position place)
    {
        const LevelPreview& preview = dialog()->preview();
        return toQPoint(preview.camera().project(preview.levelView().level->toLevel(place)).value()).toPoint();
    }
    double walkableArea() { return m_editor->document().world()->navGraphs[0]->mesh().area(); }

    std::unique_ptr<EditorFixture> m_editor;
};

void ImportDialogTest::aHugeLevelOnItsSideIsSetRight()
{
    // In centimetres with Z up, 30 by 20 m, and facing down.
    importFile("yard.obj", "v 0 0 0\nv 0 2000 0\nv 3000 2000 0\nv 3000 0 0\nf 1 2 3 4\n");
    QVERIFY2(summary().startsWith("3 km by 0 cm, and 2 km high"), qPrintable(summary()));
    push("fix level-size");
    push("fix level-up-axis");
    QVERIFY(m_editor->find<QLabel>("navmesh-empty")->text().contains("slope"));
    push("fix floors-face-down");
    QVERIFY2(summary().startsWith("30 m by 20 m"), qPrintable(summary()));
    QVERIFY(m_editor->find<QCheckBox>("two_sided", dialog())->isChecked());
    QCOMPARE(m_editor->find<QComboBox>("unit", dialog())->currentText(), "Centimetres (30 m across)");

    const LevelPreview& preview = dialog()->preview();
    const ModelInstance& person = preview.layer("person")->models.at(0);
    VERIFY_NEAR(person.mesh->bounds().size().y * person.scale.y, 1.8, 0.1);
    VERIFY_NEAR(preview.levelView().level->toWorld(person.position).y, 0, 0.1);
    const QString shown = summary();
    QVERIFY(!m_editor->document().isOpen());

    push("Import");
    VERIFY_BETWEEN(walkableArea(), 500, 600);
    QVERIFY(shown.endsWith(QString("%1 m² walkable").arg(qRound(walkableArea()))));
    QVERIFY(m_editor->document().isModified());
}

void ImportDialogTest::aBadFileSaysWhyAndCannotBeImported()
{
    m_editor->openYard();
    const Layout before = m_editor->document().layout();
    importFile("keep.fbx", "version https://git-lfs.github.com/spec/v1\n");
    QVERIFY(m_editor->find<QLabel>("level-mesh")->text().contains("git lfs pull"));
    QVERIFY(!m_editor->find<QPushButton>("Start a new layout")->isEnabled());
    QVERIFY(!m_editor->find<QPushButton>("Use in the open layout")->isEnabled());
    QTest::keyClick(dialog(), Qt::Key_Escape);
    QVERIFY(m_editor->document().layout() == before);
}

void ImportDialogTest::aClickedNodeGetsARoleInOneUndoStep()
{
    m_editor->openYard();
    const double walled = walkableArea();
    openLevelMesh();
    QTest::mouseClick(&dialog()->preview(), Qt::LeftButton, {}, previewPixel({120, 3, 210}));
    const auto* nodes = m_editor->find<QTreeWidget>("nodes");
    QCOMPARE(nodes->selectedItems().size(), 1);
    QCOMPARE(nodes->selectedItems()[0]->text(0), "wall");
    m_editor->trigger("Visible only");
    m_editor->settle();
    QCOMPARE(nodes->selectedItems().at(0)->text(3), "Visible only");
    push("Apply");
    QVERIFY(walkableArea() > walled + 20);

    m_editor->document().history().undo();
    m_editor->settle();
    QCOMPARE(walkableArea(), walled);
    QVERIFY(!m_editor->document().isModified());
}

void ImportDialogTest::filesAreAddedAndTakenOut()
{
    m_editor->openYard(R"({"kind": "marker", "name": "well", "position": [110, 0, 210]})");
    const QString annex =
        m_editor->write("annex.obj", QByteArray::fromStdString(blockObj({1400, -10, 2000}, {1600, 0, 2400})));
    openLevelMesh();
    m_editor->chooseFile(annex, [&] { push("add", dialog()); });
    QTest::keyClick(m_editor->find<QComboBox>("unit", dialog()), Qt::Key_End);
    m_editor->type(m_editor->find<QDoubleSpinBox>("other unit"), "0.1");
    m_editor->settle();
    QVERIFY2(summary().startsWith("60 m by 40 m"), qPrintable(summary()));

    QTest::keyClick(m_editor->find<QComboBox>("files"), Qt::Key_Up);
    push("delete", dialog());
    QVERIFY2(summary().startsWith("20 m by 40 m"), qPrintable(summary()));
    push("Apply");
    const Layout& layout = m_editor->document().layout();
    QCOMPARE(toQString(layout.level.mesh), annex);
    QCOMPARE(layout.level.unit.value().metres, 0.1);
    QVERIFY(layout.level.more.empty());
    QVERIFY(m_editor->entity("well").position == Position(110, 0, 210));
}

void ImportDialogTest::boundsAreSuggestedDrawnAndTyped()
{
    importFile("pit.obj",
               blockObj({0, -1, 0}, {40, 0, 40}) + blockObj({0, 0, 0}, {1, 1, 1})
                   + blockObj({0, -3000, 0}, {1, -2999, 1}));
    push("fix bake-bounds");
    QVERIFY(summary().contains("walkable"));

    LevelPreview* preview = &dialog()->preview();
    const QPoint end = previewPixel({10, 0, 10});
    QTest::mousePress(preview, Qt::LeftButton, {}, previewPixel({5, 0, 5}));
    QTest::mouseMove(preview, end);
    QTest::mouseRelease(preview, Qt::LeftButton, {}, end);
    m_editor->type(m_editor->find<QDoubleSpinBox>("to x"), "25");
    m_editor->settle();
    push("Import");
    QCOMPARE(m_editor->document().layout().settings.nav.cellSize, 0.1);
    const std::vector<Position>& bounds = m_editor->document().layout().settings.nav.bounds;
    QVERIFY(flat(bounds.at(0)) == Vec2(5, 5) && flat(bounds.at(1)) == Vec2(25, 10));
    VERIFY_BETWEEN(walkableArea(), 70, 100);
}

void ImportDialogTest::anUnwalkableLevelLeadsToTheDialog()
{
    VERIFY_OK(m_editor->window().load(m_editor->write("down.obj", "v 0 0 0\nv 9 0 0\nv 9 0 9\nv 0 0 9\nf 1 2 3 4\n")));
    m_editor->settle();
    push("Level mesh…", m_editor->find<QWidget>("unwalkable"));
    push("two_sided", dialog());
    push("Apply");
    VERIFY_BETWEEN(walkableArea(), 50, 81);
}

void ImportDialogTest::movedFilesAreFound()
{
    const QDir folder(m_editor->pathOf({}));
    QVERIFY(folder.mkpath("art/enemies") && folder.mkpath("shared"));
    QVERIFY(QFile::rename(m_editor->writeYard(), folder.filePath("art/Yard.OBJ")));
    m_editor->write("art/enemies/ogre.json", R"({"enemy_types": {"ogre": {}}})");
    const QString troll = m_editor->write("shared/troll-2.json", R"({"enemy_types": {"troll": {}}})");
    VERIFY_OK(m_editor->window().load(
        m_editor->write("yard.json", R"({"format": "garrison-layout", "level": {"mesh": "yard.obj"},
        "include": ["enemies/ogre.json", "troll.json"]})")));
    m_editor->settle();
    const Document& document = m_editor->document();
    QVERIFY(!document.level());

    // The ogre made the same move as the mesh.
    push("Use that");
    QVERIFY(document.world());
    QVERIFY(document.definitions().enemyTypes.contains("ogre"));

    m_editor->chooseFile(troll, [&] { push("Find it…"); });
    QVERIFY(document.definitions().enemyTypes.contains("troll"));
    QTRY_VERIFY(!m_editor->window().findChild<QWidget*>("missing")
                || !m_editor->window().findChild<QWidget*>("missing")->isVisible());
}

void ImportDialogTest::oneClickKeepsWhatWasLeftOutEvenIfTheBakeFails()
{
    importFile("map.fbx", fbxText({{"Floor", boxFaces({-15, -1, -15}, {15, 0, 15})}, {"Ball", domeFaces(16384)}}));
    QVERIFY2(summary().startsWith("30 m by 30 m"), qPrintable(summary()));
    const auto* list = m_editor->find<QTreeWidget>("left out");
    const auto click = [&] {
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualRect(list->model()->index(0, 2)).center());
        m_editor->settle();
    };
    QCOMPARE(list->topLevelItem(0)->text(1), "A sky");
    click();
    QVERIFY(m_editor->find<QLabel>("bake-bounds"));
    click();
    QVERIFY(summary().contains("walkable"));
    click();
    push("Import");
    const LevelSource& level = m_editor->document().layout().level;
    QVERIFY(level.nodes == std::vector<NodeRule>({{.node = "Ball", .role = NodeRole::Solid}}));
    QVERIFY(level.forward == ForwardAxis::File);
}

void ImportDialogTest::aMapWithASkyAndHullsIsFramedAndCanBeClicked()
{
    importFile("map.fbx",
               fbxText({{"Floor", boxFaces({-15, -1, -15}, {15, 0, 15})},
                        {"UCX_Floor", boxFaces({-15, -1, -15}, {15, 0, 15})},
                        {"Crate", boxFaces({-1, 0, -1}, {1, 2, 1})},
                        {"UCX_Crate", boxFaces({-1, 0, -1}, {1, 2, 1})},
                        {"Ball", domeFaces(16384)}}));
    push("Import");
    const Viewport& viewport = m_editor->viewport();
    VERIFY_BETWEEN(viewport.camera().distance, 20, 100);
    m_editor->lookFromAbove();
    for (const Position place : {Position(0, 2, 0), Position(8, 0, 8)}) {
        const auto surface = viewport.surfaceAt(toVec2(m_editor->pixelOf(place)));
        QVERIFY(surface);
        VERIFY_AT(m_editor->document().toWorld(surface->position), place);
    }
}

void ImportDialogTest::aStoredLayoutTurnsOnlyWithItsEntities()
{
    m_editor->openYard(R"({"kind": "marker", "name": "well", "position": [110, 0, 210]})");
    const Document& document = m_editor->document();
    importFile("yard.fbx", fbxText({{"Floor", boxFaces({100, -1, 200}, {140, 0, 240})}}, {1, 1, 2, -1, 0, -1}));
    push("Use in the open layout");
    QCOMPARE(document.level()->origin.x, 120);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);

    openLevelMesh();
    push("fix level-forward");
    push("Apply");
    QCOMPARE(document.level()->origin.x, -120);
    QVERIFY(m_editor->entity("well").position == Position(-110, 0, -210));
    m_editor->document().history().undo();
    QVERIFY(!document.layout().level.forward && m_editor->entity("well").position == Position(110, 0, 210));
}

void ImportDialogTest::oneButtonLiftsAllThatAreUnderTheFloor()
{
    m_editor->write("hill.obj", "v 0 1 0\nv 0 1 20\nv 20 2 20\nv 20 2 0\nf 1 2 3 4\n");
    VERIFY_OK(m_editor->window().load(
        m_editor->write("hill.json", R"({"format": "garrison-layout", "level": {"mesh": "hill.obj"}, "entities": [
        {"kind": "player", "name": "hero", "position": [4, 0, 5]}, {"kind": "marker", "name": "well", "position": [10, 0, 5]}]})")));
    m_editor->settle();
    m_editor->panel("Problems");
    push("Lift all onto the floor");
    QCOMPARE(m_editor->entity("hero").position.y, 1.2);
    QCOMPARE(m_editor->entity("well").position.y, 1.5);
    m_editor->document().history().undo();
    QVERIFY(!m_editor->document().isModified());
}

GARRISON_SUITE(ImportDialogTest);

} // namespace garrison::test

#include "ImportDialogTest.moc"
