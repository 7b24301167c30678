#pragma once

#include "core/replay/overlays/Overlays.h"

#include <QWidget>

namespace garrison {

/// A chip in the viewport's corner that unfolds into the key to every overlay. A click on a row toggles that overlay.
class Legend : public QWidget {
public:
    /// `toggles` are in the order of allOverlays().
    Legend(QWidget& viewport, std::vector<QAction*> toggles);

    QAction& toggleOf(Overlay overlay) const { return *m_toggles[static_cast<std::size_t>(overlay)]; }
    void setNavmeshNote(const QString& note);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    int rowHeight() const { return fontMetrics().height() + 3; }
    int titleWidth() const;
    QString noteOf(const OverlayInfo& info) const;
    void fit();

    std::vector<QAction*> m_toggles;
    QString m_navmeshNote;
    bool m_isUnfolded = false;
};

} // namespace garrison
