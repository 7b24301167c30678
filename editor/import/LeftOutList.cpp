#include "editor/import/LeftOutList.h"

#include "editor/import/ImportDraft.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <QHeaderView>

#include <algorithm>

namespace garrison {

namespace {

enum LeftOutColumn { LeftOutName, LeftOutWhy, LeftOutAction };

} // namespace

LeftOutList::LeftOutList(ImportDraft& draft)
    : m_draft(draft)
{
    setObjectName("left out");
    setHeaderLabels({"Left out", "Why", ""});
    setTextElideMode(Qt::ElideMiddle);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setSelectionMode(QAbstractItemView::NoSelection);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(LeftOutName, QHeaderView::Stretch);
    setColumnWidth(LeftOutWhy, fontMetrics().horizontalAdvance(toQString(reasonText(LeftOut::CoarseDetail))) + 20);
    setColumnWidth(LeftOutAction, fontMetrics().horizontalAdvance("Leave out") + 20);
    hide();

    connect(this, &QTreeWidget::itemClicked, this, [this](const QTreeWidgetItem* item, int column) {
        if (column == LeftOutAction)
            toggle(*item);
    });
    connect(&draft, &ImportDraft::levelRead, this, &LeftOutList::fill);
    connect(&draft, &ImportDraft::edited, this, [this] {
        if (!m_draft.isReading())
            fill();
    });
}

void LeftOutList::fill()
{
    constexpr int kMostRowsShown = 5;
    std::vector<const NodeFacts*> nodes;
    if (const MeshFacts* facts = m_draft.currentFacts()) {
        for (const NodeFacts& node : facts->nodes) {
            if (node.leftOut != LeftOut::No)
                nodes.push_back(&node);
        }
    }
    // The guesses come before the thousands of levels of detail.
    std::ranges::stable_sort(nodes, {}, &NodeFacts::leftOut);

    // Rows are reused, which keeps the scrolling, and the row that is being clicked.
    while (topLevelItemCount() > std::ssize(nodes))
        delete topLevelItem(topLevelItemCount() - 1);
    int row = 0;
    for (const NodeFacts* node : nodes) {
        QTreeWidgetItem* item = row < topLevelItemCount() ? topLevelItem(row) : new QTreeWidgetItem(this);
        const bool isKept = node->role != NodeRole::Ignored;
        item->setText(LeftOutName, toQString(node->name));
        item->setToolTip(LeftOutName, plainTip(item->text(LeftOutName)));
        item->setText(LeftOutWhy, isKept ? "Kept, as you chose" : titleOf(reasonText(node->leftOut)));
        item->setForeground(LeftOutWhy, toQColor(isKept ? theme::kText : theme::kDimText));
        item->setText(LeftOutAction, isKept ? "Leave out" : "Keep it");
        item->setForeground(LeftOutAction, palette().link());
        ++row;
    }
    setVisible(row > 0);
    if (row > 0)
        setFixedHeight(header()->sizeHint().height() + std::min(row, kMostRowsShown) * sizeHintForRow(0)
                       + 2 * frameWidth() + 2);
}

void LeftOutList::toggle(const QTreeWidgetItem& item)
{
    const MeshFacts* facts = m_draft.currentFacts();
    if (!facts)
        return;
    const auto node = std::ranges::find(facts->nodes, item.text(LeftOutName).toStdString(), &NodeFacts::name);
    if (node != facts->nodes.end())
        m_draft.setRole({node->name}, node->role == NodeRole::Ignored ? std::optional(node->roleIfKept) : std::nullopt);
}

} // namespace garrison
