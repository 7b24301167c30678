#include "editor/reports/PacingChart.h"
#include "tests/editor/support/EditorFixture.h"
#include "tests/support/Scratch.h"

#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>
#include <nlohmann/json.hpp>

namespace garrison::test {

class ReportsPanelTest : public QObject {
    Q_OBJECT

private slots:
    void theHeatMapFollowsEdits();
    void aFindingPutsThePlayerThere();
    void aFindingIsAcceptedAndMarkupIsAdded();
    void aClickPlaysAProofWithItsRouteAndSteps();
    void placeMarkupIsOneUndo();
    void aPlaytestIsComparedWithTheRunBefore();
    void thePacingChartOpensTheRunAtAFrame();
    void nothingTurnsTheTopView();
    void playtestsAreMarkedOnceAnEditCouldChangeThem();
};

constexpr const char* kYardWithPopIn = R"({"kind": "player", "name": "p1", "position": [102, 0, 238]},
    {"kind": "placer", "name": "late", "enemy": "raider", "position": [135, 0, 235], "spawn_range": 8})";

static void clickCell(QTreeWidget* list, int row, int column)
{
    QTest::mouseClick(list->viewport(), Qt::LeftButton, {},
                      list->visualRect(list->model()->index(row, column)).center());
}

/// Where the running player is drawn.
static std::optional<Position> livePlayerOf(EditorFixture& editor)
{
    const Layer* layer = editor.viewport().layer("play cast");
    for (const ModelInstance& model : layer ? layer->models : std::vector<ModelInstance>()) {
        if (model.name == "p1")
            return editor.document().toWorld(model.position);
    }
    return {};
}

void ReportsPanelTest::theHeatMapFollowsEdits()
{
    EditorFixture editor;
    editor.openYard(kYardWithPopIn);
    editor.trigger("Pop-in");
    editor.settle();
    auto* findings = editor.find<QTreeWidget>("findings");
    QCOMPARE(findings->topLevelItemCount(), 1);
    QVERIFY(editor.viewport().layer("analysis heat")->drawing.triangles.size() > 1000);
    QVERIFY(editor.find<QWidget>("heat legend")->accessibleName().startsWith("Enemies seen"));

    editor.document().editEntities("Edit", {1}, [](Entity& late) { late.as<Placer>()->trigger = Trigger::BeginPlay; });
    editor.settle();
    QCOMPARE(findings->topLevelItemCount(), 0);
    editor.trigger("Show the heat map");
    QVERIFY(!editor.viewport().layer("analysis heat"));
}

void ReportsPanelTest::aFindingPutsThePlayerThere()
{
    EditorFixture editor;
    editor.openYard(kYardWithPopIn);
    editor.trigger("Pop-in");
    editor.settle();
    clickCell(editor.find<QTreeWidget>("findings"), 0, 1);
    editor.settle();
    QVERIFY(livePlayerOf(editor));
    VERIFY_BETWEEN(glm::distance(*livePlayerOf(editor), editor.entity("late").position), 8, 9.6);
    QVERIFY(!editor.document().isModified());
}

void ReportsPanelTest::aFindingIsAcceptedAndMarkupIsAdded()
{
    EditorFixture editor;
    editor.openYard(QByteArray(kYardWithPopIn)
                    + R"(, {"kind": "markup_set", "name": "set", "position": [130, 0, 230]})");
    editor.trigger("Pop-in");
    editor.settle();
    auto* findings = editor.find<QTreeWidget>("findings");
    clickCell(findings, 0, 2);
    editor.settle();
    QCOMPARE(editor.entity("late").tags, std::vector<std::string>{"accept:popin"});
    QCOMPARE(findings->topLevelItem(0)->text(2), "Reopen");

    editor.trigger("Markup");
    editor.settle();
    findings->scrollToBottom();
    clickCell(findings, findings->topLevelItemCount() - 1, 2);
    QCOMPARE(editor.document().current()->as<Markup>()->set, "set");
}

void ReportsPanelTest::aClickPlaysAProofWithItsRouteAndSteps()
{
    EditorFixture editor;
    editor.openYard(QByteArray(kYardWithPopIn) + R"(,
        {"kind": "switch", "name": "bell", "position": [135, 1, 238], "tags": ["required"]},
        {"kind": "marker", "name": "out", "position": [118, 0, 238], "tags": ["exit"]})");
    editor.trigger("Skips");
    editor.settle();
    auto* steps = editor.panel("Reports").findChild<QTreeWidget*>("proof");
    QVERIFY(!steps->isVisible());
    clickCell(editor.find<QTreeWidget>("findings"), 0, 1);
    QTRY_VERIFY(livePlayerOf(editor) && livePlayerOf(editor)->x > 103);
    QVERIFY(steps->isVisible());
    VERIFY_CONTAINS(steps->topLevelItem(0)->text(2).toStdString(), "out");
    const DrawList& route = editor.viewport().layer("analysis proof")->drawing;
    VERIFY_NEAR(editor.document().toWorld(route.lines.back().to).x, 118, 1.5);

    clickCell(steps, 0, 2);
    editor.settle();
    VERIFY_NEAR(livePlayerOf(editor)->x, 102, 0.5);
    editor.trigger("Stop");
    QVERIFY(!steps->isVisible() && !editor.viewport().layer("analysis proof"));
}

void ReportsPanelTest::placeMarkupIsOneUndo()
{
    EditorFixture editor;
    editor.openYard(QByteArray(kYardWithPopIn)
                    + R"(, {"kind": "markup_set", "name": "set", "position": [130, 0, 230]})");
    editor.trigger("Place markup…");
    editor.settle();
    const int offered = static_cast<int>(editor.viewport().layer("analysis placement")->drawing.markers.size());
    QVERIFY(offered > 1 && !editor.document().isModified());
    for (QPushButton* button : editor.find<QDialog>("place markup")->findChildren<QPushButton*>()) {
        if (button->text() == "Place")
            button->click();
    }
    QCOMPARE(editor.document().count(), 3 + offered);
    QVERIFY(!editor.viewport().layer("analysis placement"));
    editor.document().history().undo();
    QCOMPARE(editor.document().count(), 3);
}

void ReportsPanelTest::aPlaytestIsComparedWithTheRunBefore()
{
    EditorFixture editor;
    editor.openYard(kYardWithPopIn);
    editor.panel("Playtest").findChild<QComboBox*>("against")->setCurrentText("The run before");
    editor.trigger("Playtest with the bot");
    editor.settle();
    auto* table = editor.panel("Playtest").findChild<QTreeWidget*>("encounters");
    QCOMPARE(table->headerItem()->text(3), "Kills");
    editor.document().editEntities("Edit", {1}, [](Entity& late) { late.as<Placer>()->enemy = "giant"; });
    for (int run = 0; run < 2; ++run) {
        editor.trigger("Playtest with the bot");
        editor.settle();
        QVERIFY(table->isVisible());
        QCOMPARE(table->headerItem()->text(3), "Against the run before");
        VERIFY_CONTAINS(table->topLevelItem(0)->toolTip(3).toStdString(), "% of the player");
    }
}

void ReportsPanelTest::thePacingChartOpensTheRunAtAFrame()
{
    EditorFixture editor;
    editor.openYard(kYardWithPopIn);
    editor.trigger("Playtest with the bot");
    editor.settle();
    QCOMPARE(editor.find<QTreeWidget>("runs")->topLevelItemCount(), 5);
    const auto& route = editor.viewport().layer("analysis route")->drawing.lines;
    const Position after10Seconds = editor.document().toWorld(route[10].from);
    auto* chart = editor.find<PacingChart>();
    QTest::mouseClick(chart, Qt::LeftButton, {}, {chart->xOfFrame(600), chart->height() / 2});
    editor.settle();
    QVERIFY(livePlayerOf(editor));
    VERIFY_BETWEEN(glm::distance(*livePlayerOf(editor), after10Seconds), 0, 2);
}

void ReportsPanelTest::nothingTurnsTheTopView()
{
    EditorFixture editor;
    editor.openYard(kYardWithPopIn);
    editor.lookFromAbove();
    for (const float yaw : {0.0f, 90.0f}) {
        Camera before = editor.viewport().camera();
        before.yaw = yaw;
        editor.viewport().setCamera(before);
        for (const char* command : {"Playtest with the bot", "Pop-in"}) {
            editor.trigger(command);
            editor.settle();
            const Camera& after = editor.viewport().camera();
            QVERIFY(after.isTopView && after.yaw == yaw && after.pitch == before.pitch);
        }
    }
}

void ReportsPanelTest::playtestsAreMarkedOnceAnEditCouldChangeThem()
{
    EditorFixture editor;
    editor.openYard(kYardWithPopIn);
    const auto isMarked = [&] {
        editor.settle();
        return editor.panel("Playtest").findChild<QLabel*>("stale")->isVisible();
    };
    editor.trigger("Playtest with the bot");
    QVERIFY(!isMarked());
    editor.document().setEditorData("Bookmark", "note", "no part of a run");
    QVERIFY(!isMarked());
    editor.document().editEntities("Edit", {1}, [](Entity& late) { late.as<Placer>()->enemy = "knight"; });
    QVERIFY(isMarked());
    editor.trigger("Playtest with the bot");
    QVERIFY(!isMarked());
}

GARRISON_SUITE(ReportsPanelTest);

} // namespace garrison::test

#include "ReportsPanelTest.moc"
