#pragma once

#include "core/ai/Frame.h"

#include <QWidget>
#include <functional>

class QLabel;
class QToolButton;

namespace garrison {

/// In the viewport's corner while the designer is the player: its health, its kit with the keys and cooldowns, the
/// other controls, and the choice of camera.
class Hud : public QWidget {
public:
    Hud(QWidget& viewport, const QList<QAction*>& cameras, std::function<void()> giveKit);

    /// `player` is null while it is dead.
    void display(const Frame& frame, const Body* player, bool holdsMouse, bool isClose);

protected:
    void paintEvent(QPaintEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Row {
        QString keys;
        QString text;
        float waiting = 0; ///< The share of its cooldown that is left.
        bool isInUse = false;

        bool operator==(const Row&) const = default;
    };
    struct Shown {
        float health = 0;
        float most = 1;
        bool isHurt = false;
        std::vector<Row> rows;

        bool operator==(const Shown&) const = default;
    };

    int rowHeight() const { return fontMetrics().height() + 3; }
    void fit();

    Shown m_shown;
    QWidget* m_foot = new QWidget(this);
    QLabel* m_controls;
    QToolButton* m_giveKit;
};

} // namespace garrison
