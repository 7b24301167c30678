#include "editor/play/panels/Table.h"

#include "viewport/QtTypes.h"

#include <QHeaderView>

namespace garrison {

class Table::Rows : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : m_count; }
    int columnCount(const QModelIndex&) const override { return static_cast<int>(titles.size()); }

    QVariant headerData(int column, Qt::Orientation, int role) const override
    {
        return role == Qt::DisplayRole ? titles.value(column) : QVariant();
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        const TableRow& row = at(index.row());
        if (role == Qt::DisplayRole)
            return row.cells.value(index.column());
        if (role == Qt::ForegroundRole)
            return toQColor(row.colour);
        if (role == Qt::ToolTipRole)
            return plainTip(row.tip.isEmpty() ? row.cells.value(index.column()) : row.tip);
        return role == Qt::DecorationRole && index.column() == 0 && !row.icon.isNull() ? row.icon : QVariant();
    }

    const TableRow& at(int row) const
    {
        if (row != m_cachedRow)
            m_cached = row >= 0 && row < m_available ? m_rowAt(row) : TableRow();
        m_cachedRow = row;
        return m_cached;
    }

    void replace(int count, std::function<TableRow(int)> rowAt)
    {
        m_rowAt = std::move(rowAt);
        m_available = count;
        m_cachedRow = -1;
        if (count < m_count) {
            beginRemoveRows({}, count, m_count - 1);
            m_count = count;
            endRemoveRows();
        } else if (count > m_count) {
            beginInsertRows({}, m_count, count - 1);
            m_count = count;
            endInsertRows();
        }
    }

    QStringList titles;

private:
    int m_count = 0;
    int m_available = 0; ///< Less than m_count while views hear that rows are about to go.
    std::function<TableRow(int)> m_rowAt;
    mutable int m_cachedRow = -1;
    mutable TableRow m_cached;
};

Table::Table(const std::vector<Column>& columns)
    : m_rows(new Rows(this))
{
    for (const Column& column : columns)
        m_rows->titles << column.title;
    setModel(m_rows);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setIconSize({14, 14});
    setFocusPolicy(Qt::NoFocus); // Space and the step keys stay the run's.
    header()->setStretchLastSection(false);
    header()->setMinimumSectionSize(24);
    int index = 0;
    for (const Column& column : columns) {
        header()->setSectionResizeMode(index, column.width == 0 ? QHeaderView::Stretch : QHeaderView::Interactive);
        setColumnWidth(index++, column.width);
    }
}

void Table::setRows(int count, std::function<TableRow(int)> rowAt)
{
    m_rows->replace(count, std::move(rowAt));
    viewport()->update();
}

void Table::setRows(std::vector<TableRow> rows)
{
    const auto count = static_cast<int>(rows.size());
    setRows(count, [rows = std::move(rows)](int row) { return rows[static_cast<std::size_t>(row)]; });
}

TableRow Table::rowAt(int row) const
{
    return m_rows->at(row);
}

int Table::selectedRow() const
{
    return selectionModel()->selectedRows().value(0).row();
}

void Table::selectRow(int row)
{
    setCurrentIndex(m_rows->index(row, 0));
}

void Table::onClick(std::function<void(int)> clicked)
{
    connect(this, &QTreeView::clicked, this,
            [clicked = std::move(clicked)](const QModelIndex& index) { clicked(index.row()); });
}

QIcon verdictIcon(bool passes)
{
    return passes ? themeIcon("check", theme::kGood) : themeIcon("close", theme::kBad);
}

} // namespace garrison
