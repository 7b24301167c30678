#pragma once

#include "core/base/Math.h"

#include <QObject>
#include <QPoint>

#include <functional>
#include <optional>

class QWidget;

namespace garrison {

/// Holds the mouse inside a widget, unseen, as a game does. Meanwhile the widget hears nothing of it.
class MouseLook : public QObject {
public:
    explicit MouseLook(QWidget& widget);
    ~MouseLook() override;

    std::function<void(Vec2 pixels)> moved;
    std::function<void(Qt::MouseButton)> pressed;

    bool isHolding() const { return m_isHolding; }
    void hold(bool isOn);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void follow(QPoint place);
    void recentre();

    QWidget& m_widget;
    bool m_isHolding = false;
    bool m_isRecentring = false; ///< Events from before the pointer's jump may still be on their way.
    std::optional<QPoint> m_last;
};

} // namespace garrison
