#include "editor/reports/ProofView.h"

#include "core/analysis/playtest/Playtest.h"
#include "editor/document/Document.h"
#include "editor/play/Playback.h"
#include "editor/reports/Widgets.h"
#include "editor/workbench/Theme.h"
#include "editor/workbench/Workbench.h"
#include "viewport/QtTypes.h"
#include "viewport/Viewport.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QMainWindow>
#include <QTreeWidget>

namespace garrison {

namespace {

constexpr const char* kProofLayer = "analysis proof";

} // namespace

ProofView::ProofView(Workbench& workbench)
    : m_workbench(workbench)
    , m_playback(*workbench.mainWindow().findChild<Playback*>())
    , m_list(makeBareList("proof"))
{
    m_list->setColumnCount(3);
    m_list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_list->header()->setSectionResizeMode(2, QHeaderView::Stretch);
    m_list->setToolTip("Click a step to go to it.");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(2, 0, 0, 0);
    setProperty("role", "group");
    column->addWidget(m_list);
    hide();

    const auto seek = [this] {
        if (const int line = m_list->indexOfTopLevelItem(m_list->currentItem()); m_proof && line >= 0) {
            m_playback.pause();
            m_playback.seek(m_proof->lines[line].frame);
        }
    };
    connect(m_list, &QTreeWidget::itemClicked, this, seek);
    onEnter(m_list, seek);
    connect(&m_playback, &Playback::changed, this, &ProofView::follow);
    connect(&m_playback, &Playback::playlistChanged, this, &ProofView::follow);
}

void ProofView::play(const QString& title, Scenario scenario, Proof proof, Bounds alsoShown)
{
    m_proof.reset();
    m_playback.open(title, std::move(scenario), 0);
    m_title = m_playback.playlist().title();
    m_list->clear();
    for (const Proof::Line& line : proof.lines) {
        const QString number = QString::number(m_list->topLevelItemCount() + 1);
        auto* item = new QTreeWidgetItem(m_list, {number, toQString(clockOf(line.frame)), toQString(line.words())});
        item->setForeground(1, toQColor(theme::kDimText));
    }
    Array<Vec3> route;
    for (const Proof::Footstep& step : proof.route)
        alsoShown.add(route[route.add(m_workbench.document().toLevel(step.position))]);
    lookOver(m_workbench.viewport(), {alsoShown.min - Vec3(5, 0, 5), alsoShown.max + Vec3(5, 2, 5)});
    uncover(m_workbench.viewport(), route);
    m_proof = std::move(proof);
    m_line = kNone;
    m_playback.play();
    follow();
}

void ProofView::forget()
{
    m_proof.reset();
    follow();
}

int ProofView::lineAt(int frame) const
{
    const auto next = std::ranges::upper_bound(m_proof->lines, frame, {}, &Proof::Line::frame);
    return std::max(0, static_cast<int>(next - m_proof->lines.begin()) - 1);
}

void ProofView::follow()
{
    const bool isOnShow = m_proof && m_playback.isStarted() && m_playback.playlist().title() == m_title;
    setVisible(isOnShow);
    const int line = isOnShow ? lineAt(m_playback.frame()) : kNone;
    if (std::exchange(m_line, line) == line && isOnShow)
        return;
    if (!isOnShow)
        return m_workbench.viewport().removeLayer(kProofLayer);
    m_list->setCurrentItem(m_list->topLevelItem(line));
    drawRoute(line);
}

void ProofView::drawRoute(int line)
{
    constexpr int kAbovePins = 1001;
    const auto at = [&](Position position) { return raised(m_workbench.document().toLevel(position), 0.3f); };
    const auto colourOf = [&](int other) { return other == line ? theme::kSelected : theme::kText; };
    Layer layer{.behind = Behind::Faint};
    for (int i = 1; i < m_proof->route.count(); ++i) {
        const Proof::Footstep& before = m_proof->route[i - 1];
        const Proof::Footstep& step = m_proof->route[i];
        if (!step.isAfterGap)
            layer.drawing.lines.push_back(
                {at(before.position), at(step.position), colourOf(lineAt(before.frame)), 3, step.isCrouched});
    }
    for (int i = 0; i < m_proof->lines.count(); ++i) {
        const Vec3 end = at(m_proof->lines[i].position);
        layer.drawing.markers.push_back({end, DrawList::Shape::Dot, colourOf(i), 11});
        layer.drawing.labels.push_back(
            {raised(end, 0.5f), std::to_string(i + 1), colourOf(i), kAbovePins + (i == line ? 1 : 0)});
    }
    m_workbench.viewport().setLayer(kProofLayer, std::move(layer));
}

} // namespace garrison
