#include "editor/panels/OutlinerModel.h"
#include "editor/panels/Panels.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QInputDialog>
#include <QLineEdit>
#include <QMenu>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QTableView>

#include <set>

namespace garrison {

namespace {

/// Adds a placer's enemy type, where the name leaves room and does not already say it.
class DetailDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::paint(painter, option, index);
        const QString name = index.data().toString();
        const QString detail = index.data(OutlinerModel::kDetailRole).toString();
        if (!name.contains(detail) && option.fontMetrics.horizontalAdvance(name + detail) + 36 < option.rect.width()) {
            painter->setPen(toQColor(theme::kDimText));
            painter->drawText(option.rect, Qt::AlignRight | Qt::AlignVCenter, detail);
        }
    }
};

/// The kinds, and then the tags that are in use when it is opened.
class FilterBox : public QComboBox {
public:
    explicit FilterBox(const Document& document)
        : m_document(document)
    {
        addItem("All");
        for (const KindInfo& info : allKinds())
            addItem(kindIcon(info.kind), toQString(info.title));
        setToolTip("Show only one kind, or one tag");
        setMaxVisibleItems(24);
        view()->setMinimumWidth(sizeHint().width() + 12);
        setFixedWidth(92);
    }

    std::optional<Kind> kind() const
    {
        return currentIndex() > 0 && tag().isEmpty() ? std::optional(static_cast<Kind>(currentIndex() - 1))
                                                     : std::nullopt;
    }
    QString tag() const { return currentData().toString(); }

    void showPopup() override
    {
        std::set<std::string> tags;
        for (const Entity& entity : m_document.layout().entities)
            tags.insert(entity.tags.begin(), entity.tags.end());
        for (int row = count() - 1; row > std::ssize(allKinds()); --row) {
            if (tags.erase(itemData(row).toString().toStdString()) == 0 && row != currentIndex())
                removeItem(row);
        }
        for (const std::string& name : tags)
            addItem('#' + toQString(name), toQString(name));
        QComboBox::showPopup();
    }

private:
    const Document& m_document;
};

class Outliner : public QWidget {
public:
    explicit Outliner(Editing& editing)
        : m_editing(editing)
        , m_model(new OutlinerModel(editing.document, editing.layers))
    {
        m_model->setParent(this);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(0, 0, 0, 0);
        column->setSpacing(4);
        column->addLayout(makeFilters());
        column->addWidget(m_view);
        setUpView();

        connect(m_model, &QAbstractItemModel::modelReset, this, &Outliner::showSelection);
        connect(&editing.document, &Document::selectionChanged, this, [this] {
            showSelection();
            revealCurrent();
        });
        connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this, &Outliner::takeSelection);
        connect(m_view, &QTableView::clicked, m_model, &OutlinerModel::toggle);
        connect(m_view, &QTableView::doubleClicked, this, [this](const QModelIndex& index) {
            if (index.flags().testFlag(Qt::ItemIsSelectable))
                m_editing.workbench.goTo(m_editing.document.entity(m_model->entityAt(index.row())).name);
        });
    }

private:
    QLayout* makeFilters()
    {
        auto* search = new QLineEdit;
        search->setObjectName("search");
        search->setPlaceholderText("Search");
        search->setToolTip("Words of a name, kind, enemy type or tag. Enter selects all that match.\ntag:boss asks for "
                           "that very tag.");
        search->setClearButtonEnabled(true);
        search->addAction(themeIcon("search", theme::kDimText), QLineEdit::LeadingPosition);
        auto* kinds = new FilterBox(m_editing.document);
        kinds->setObjectName("kind");
        const auto filter = [this, search, kinds] { m_model->setFilter(search->text(), kinds->kind(), kinds->tag()); };
        connect(search, &QLineEdit::textChanged, this, filter);
        connect(kinds, &QComboBox::currentIndexChanged, this, filter);
        connect(search, &QLineEdit::returnPressed, m_view, &QTableView::selectAll);
        auto* row = new QHBoxLayout;
        row->setContentsMargins(6, 0, 6, 0);
        row->addWidget(search, 1);
        row->addWidget(kinds);
        return row;
    }

    void setUpView()
    {
        m_view->setModel(m_model);
        m_view->setItemDelegateForColumn(OutlinerModel::Name, new DetailDelegate(this));
        m_view->setContextMenuPolicy(Qt::CustomContextMenu);
        connect(m_view, &QWidget::customContextMenuRequested, this, &Outliner::showMenuAt);
        m_view->setShowGrid(false);
        m_view->setWordWrap(false);
        m_view->setTabKeyNavigation(false);
        m_view->setIconSize({14, 14});
        m_view->setSelectionBehavior(QAbstractItemView::SelectRows);
        m_view->setSelectionMode(QAbstractItemView::ExtendedSelection);
        for (QHeaderView* header : {m_view->verticalHeader(), m_view->horizontalHeader()}) {
            header->hide();
            header->setMinimumSectionSize(1);
            header->setDefaultSectionSize(fontMetrics().height() + 7);
            header->setSectionResizeMode(QHeaderView::Fixed);
        }
        m_view->horizontalHeader()->setSectionResizeMode(OutlinerModel::Name, QHeaderView::Stretch);
    }

    void showMenuAt(QPoint pixel)
    {
        const int row = m_view->rowAt(pixel.y());
        if (row < 0)
            return;
        QMenu menu;
        if (m_model->entityAt(row) == kNone)
            addLayerCommands(menu, m_model->layerAt(row));
        else
            menu.addActions(m_editing.selectionCommands);
        menu.exec(m_view->viewport()->mapToGlobal(pixel));
    }

    void addLayerCommands(QMenu& menu, const std::string& layer)
    {
        LayerStates& layers = m_editing.layers;
        menu.addAction("Place new entities on this layer", [&layers, layer] { layers.setActive(layer); });
        menu.addAction("Select its entities", [this, layer] {
            m_editing.selectWhere([&](int index) { return m_editing.document.entity(index).layer == layer; });
        });
        menu.addAction("Show only this layer, or all again", [&layers, layer] { layers.isolate(layer); });
        menu.addAction("Rename…", [this, layer] {
            bool isAccepted = false;
            const QString name = QInputDialog::getText(this, "Rename the layer", "Its new name:", QLineEdit::Normal,
                                                       toQString(layer), &isAccepted);
            if (isAccepted)
                m_editing.layers.rename(layer, name.trimmed().toStdString());
        });
    }

    void showSelection()
    {
        if (m_isSyncing)
            return;
        const QScopedValueRollback syncing(m_isSyncing, true);
        // Qt would compare each old range with each new one.
        m_view->selectionModel()->reset();
        m_view->selectionModel()->select(m_model->selectedRows(), QItemSelectionModel::Select);
        m_view->viewport()->update();
    }

    void revealCurrent()
    {
        // Until the view is laid out again, it cannot scroll as far as a row that has just been added.
        m_view->doItemsLayout();
        const std::vector<int>& selection = m_editing.document.selection();
        if (const int row = m_isSyncing || selection.empty() ? kNone : m_model->rowOf(selection.back()); row != kNone)
            m_view->selectionModel()->setCurrentIndex(m_model->index(row, 0), QItemSelectionModel::NoUpdate);
    }

    void takeSelection()
    {
        if (m_isSyncing)
            return;
        const QScopedValueRollback syncing(m_isSyncing, true);
        std::vector<int> entities;
        for (const QItemSelectionRange& range : m_view->selectionModel()->selection()) {
            for (int row = range.top(); row <= range.bottom(); ++row) {
                if (m_model->index(row, 0).flags().testFlag(Qt::ItemIsSelectable))
                    entities.push_back(m_model->entityAt(row));
            }
        }
        m_editing.document.select(entities);
    }

    Editing& m_editing;
    OutlinerModel* m_model;
    QTableView* m_view = new QTableView;
    bool m_isSyncing = false;
};

} // namespace

QWidget* makeOutliner(Editing& editing)
{
    return new Outliner(editing);
}

} // namespace garrison
