#include "editor/panels/OutlinerModel.h"
#include "editor/panels/Panels.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTableView>

namespace garrison {

namespace {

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
        auto* kinds = new QComboBox;
        kinds->setObjectName("kind");
        kinds->addItem("All kinds");
        for (const KindInfo& info : allKinds())
            kinds->addItem(kindIcon(info.kind), toQString(info.title));
        kinds->setMaxVisibleItems(kinds->count());
        kinds->view()->setMinimumWidth(kinds->sizeHint().width());
        kinds->setFixedWidth(92);

        const auto filter = [this, search, kinds] {
            const int kind = kinds->currentIndex() - 1;
            m_model->setFilter(search->text(), kind < 0 ? std::nullopt : std::optional(static_cast<Kind>(kind)));
        };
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
