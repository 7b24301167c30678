#pragma once

#include "editor/workbench/Workbench.h"

#include <QByteArray>

#include <vector>

namespace garrison {

/// The window's panels, and their arrangement.
class Docks {
public:
    explicit Docks(QMainWindow& window);

    QDockWidget& add(Dock where, const QString& title, QWidget* content, int order);
    void raise(const QString& title);
    void fillMenu(QMenu& menu);

    /// Puts every panel where it was added.
    void reset();
    /// Shows the panels as they were when save() was last called.
    void restore();
    void save() const;

private:
    struct Panel {
        Dock where;
        int order;
        QDockWidget* dock;
    };

    void showTitlesWhereNeeded();
    void toggleAll();

    QMainWindow& m_window;
    std::vector<Panel> m_panels;
    QByteArray m_beforeHiding; ///< The arrangement, while every panel is hidden.
};

} // namespace garrison
