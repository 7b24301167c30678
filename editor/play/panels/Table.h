#pragma once

#include "core/layout/Entity.h"
#include "editor/workbench/Theme.h"

#include <QTreeView>

#include <functional>

namespace garrison {

struct TableRow {
    QStringList cells;
    Colour colour = theme::kText;
    QIcon icon;
    QString tip;
    EntityId entity; ///< What a click on it selects, if anything.
};

/// Rows of plain text. It keeps its scroll position and current row as they are replaced.
class Table : public QTreeView {
public:
    struct Column {
        QString title;
        int width = 0; ///< pixels; 0 takes what is left
    };

    explicit Table(const std::vector<Column>& columns);

    /// Asks only for the rows that come into view, whenever they do, so `rowAt` must own what it reads.
    void setRows(int count, std::function<TableRow(int)> rowAt);
    void setRows(std::vector<TableRow> rows);
    TableRow rowAt(int row) const;
    /// -1 if none is selected.
    int selectedRow() const;
    void selectRow(int row);
    void onClick(std::function<void(int row)> clicked);

    QSize minimumSizeHint() const override { return {60, 40}; }

private:
    class Rows;
    Rows* m_rows;
};

/// A tick or a cross, which differ in shape as well as in colour.
QIcon verdictIcon(bool passes);

} // namespace garrison
