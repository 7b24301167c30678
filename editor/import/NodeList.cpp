#include "editor/import/NodeList.h"

#include "editor/import/ImportDraft.h"
#include "editor/import/LengthText.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QLocale>
#include <QMenu>
#include <QPushButton>
#include <QTreeWidget>

#include <algorithm>
#include <utility>

namespace garrison {

namespace {

enum NodeColumn { NodeName, NodeSize, NodeTriangles, NodeRoleColumn };

/// Sorts sizes and counts as numbers.
class NodeItem : public QTreeWidgetItem {
public:
    void show(const NodeFacts& node)
    {
        const Vec3 size = node.bounds.size();
        m_extent = std::max({size.x, size.y, size.z});
        m_triangles = node.triangles;
        setText(NodeName, toQString(node.name));
        setToolTip(NodeName, plainTip(text(NodeName)));
        setText(NodeSize, lengthText(m_extent));
        setText(NodeTriangles, QLocale().toString(node.triangles));
        setText(NodeRoleColumn, titleOf(nameOf(node.role)));
        for (const int column : {NodeSize, NodeTriangles}) {
            setTextAlignment(column, Qt::Alignment(Qt::AlignRight | Qt::AlignVCenter));
            setForeground(column, toQColor(theme::kDimText));
        }
        const Colour byName = node.role == NodeRole::Solid ? theme::kDimText : theme::kText;
        setForeground(NodeRoleColumn, toQColor(node.role == node.usualRole() ? byName : theme::kAccent));
    }

    bool operator<(const QTreeWidgetItem& item) const override
    {
        const auto& other = static_cast<const NodeItem&>(item);
        switch (treeWidget()->sortColumn()) {
        case NodeSize:
            return m_extent < other.m_extent;
        case NodeTriangles:
            return m_triangles < other.m_triangles;
        default:
            return QTreeWidgetItem::operator<(item);
        }
    }

private:
    float m_extent = 0;
    int m_triangles = 0;
};

} // namespace

NodeList::NodeList(ImportDraft& draft)
    : m_draft(draft)
    , m_search(new QLineEdit)
    , m_tree(new QTreeWidget)
    , m_setRole(new QPushButton("Set role"))
{
    m_search->setObjectName("search nodes");
    m_search->setPlaceholderText("Search the nodes");
    m_search->setClearButtonEnabled(true);
    m_tree->setObjectName("nodes");
    m_tree->setHeaderLabels({"Node", "Size", "Triangles", "Role"});
    m_tree->setTextElideMode(Qt::ElideMiddle);
    m_tree->setRootIsDecorated(false);
    m_tree->setUniformRowHeights(true);
    m_tree->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_tree->setContextMenuPolicy(Qt::CustomContextMenu);
    m_tree->header()->setStretchLastSection(false);
    m_tree->header()->setSectionResizeMode(NodeName, QHeaderView::Stretch);
    m_tree->setColumnWidth(NodeSize, fontMetrics().horizontalAdvance("0.00 cm") + 20);
    m_tree->setColumnWidth(NodeTriangles, fontMetrics().horizontalAdvance("Triangles") + 16);
    m_tree->setColumnWidth(NodeRoleColumn, fontMetrics().horizontalAdvance("Collision only") + 16);
    // A sky dome or a ground plane comes first.
    m_tree->sortByColumn(NodeSize, Qt::DescendingOrder);

    auto* roles = new QMenu(this);
    for (const auto& [role, text] : {std::pair(NodeRole::Solid, "Solid"),
                                     {NodeRole::VisibleOnly, "Visible only"},
                                     {NodeRole::CollisionOnly, "Collision only"},
                                     {NodeRole::Ignored, "Ignored"}})
        roles->addAction(text, this, [this, chosen = role] { m_draft.setRole(selectedNodes(), chosen); });
    roles->addSeparator();
    roles->addAction("As its name and shape say", this, [this] { m_draft.setRole(selectedNodes(), std::nullopt); });
    m_setRole->setMenu(roles);
    m_setRole->setAutoDefault(false);
    m_setRole->setEnabled(false);
    m_setRole->setToolTip("Whether the selected nodes are drawn, and whether they stop rays and can be walked on");

    auto* row = new QHBoxLayout;
    row->addWidget(m_search, 1);
    row->addWidget(m_setRole);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->addLayout(row);
    column->addWidget(m_tree, 1);

    connect(m_search, &QLineEdit::textChanged, this, &NodeList::filter);
    connect(m_tree, &QTreeWidget::itemSelectionChanged, this, &NodeList::selectionChanged);
    connect(this, &NodeList::selectionChanged, this, [this] { m_setRole->setEnabled(!selectedNodes().empty()); });
    connect(m_tree, &QWidget::customContextMenuRequested, this, [this, roles](QPoint pixel) {
        if (m_setRole->isEnabled())
            roles->popup(m_tree->viewport()->mapToGlobal(pixel));
    });
    connect(&draft, &ImportDraft::levelRead, this, &NodeList::fill);
    connect(&draft, &ImportDraft::edited, this, [this] {
        if (m_listedMesh != m_draft.currentSource().mesh)
            fill();
    });
}

void NodeList::fill()
{
    const std::string mesh = m_draft.currentSource().mesh;
    const MeshFacts* facts = m_draft.currentFacts();
    if (std::exchange(m_listedMesh, mesh) != mesh || !facts)
        m_tree->clear();
    if (!facts)
        return;

    // Rows are reused, which keeps the selection and the scrolling.
    QHash<QString, NodeItem*> old;
    for (int row = 0; row < m_tree->topLevelItemCount(); ++row)
        old[m_tree->topLevelItem(row)->text(NodeName)] = static_cast<NodeItem*>(m_tree->topLevelItem(row));
    m_tree->setSortingEnabled(false);
    QList<QTreeWidgetItem*> added;
    for (const NodeFacts& node : facts->nodes) {
        NodeItem* item = old.take(toQString(node.name));
        if (!item)
            added << (item = new NodeItem);
        item->show(node);
    }
    qDeleteAll(old);
    m_tree->addTopLevelItems(added);
    m_tree->setSortingEnabled(true);
    filter();
}

void NodeList::filter()
{
    for (int row = 0; row < m_tree->topLevelItemCount(); ++row) {
        QTreeWidgetItem* item = m_tree->topLevelItem(row);
        if (const bool isLeftOut = !item->text(NodeName).contains(m_search->text(), Qt::CaseInsensitive);
            isLeftOut != item->isHidden())
            item->setHidden(isLeftOut);
    }
    emit selectionChanged();
}

std::vector<std::string> NodeList::selectedNodes() const
{
    std::vector<std::string> names;
    for (const QTreeWidgetItem* item : m_tree->selectedItems())
        names.push_back(item->text(NodeName).toStdString());
    return names;
}

void NodeList::select(const std::string& name, bool addsToSelection)
{
    const auto hasNode = [&](const MeshFacts& facts) {
        return std::ranges::binary_search(facts.nodes, name, {}, &NodeFacts::name);
    };
    const std::vector<MeshFacts>& files = m_draft.findings().files;
    const auto owner = std::ranges::find_if(files, hasNode);
    const MeshFacts* current = m_draft.currentFacts();
    if (!m_draft.isReading() && owner != files.end() && !(current && hasNode(*current)))
        m_draft.setCurrentFile(static_cast<int>(owner - files.begin()));
    if (!addsToSelection)
        m_tree->clearSelection();
    if (QTreeWidgetItem* item = m_tree->findItems(toQString(name), Qt::MatchExactly, NodeName).value(0)) {
        if (item->isHidden())
            m_search->clear();
        item->setSelected(!item->isSelected());
        m_tree->scrollToItem(item);
    }
}

} // namespace garrison
