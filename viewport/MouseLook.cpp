#include "viewport/MouseLook.h"

#include "viewport/QtTypes.h"

#include <QMouseEvent>
#include <QWidget>

#include <algorithm>
#include <utility>

namespace garrison {

MouseLook::MouseLook(QWidget& widget)
    : m_widget(widget)
{
    widget.installEventFilter(this);
}

MouseLook::~MouseLook()
{
    hold(false);
}

void MouseLook::hold(bool isOn)
{
    if (std::exchange(m_isHolding, isOn) == isOn)
        return;
    m_last.reset();
    if (isOn) {
        m_widget.grabMouse(Qt::BlankCursor);
        recentre();
    } else {
        m_widget.releaseMouse();
    }
}

void MouseLook::recentre()
{
    m_isRecentring = true;
    QCursor::setPos(m_widget.mapToGlobal(m_widget.rect().center()));
}

void MouseLook::follow(QPoint place)
{
    const QPoint centre = m_widget.rect().center();
    const int offCentre = (place - centre).manhattanLength();
    const int leeway = std::min(m_widget.width(), m_widget.height()) / 4;
    if (m_isRecentring && offCentre <= (m_last ? (place - *m_last).manhattanLength() : leeway)) {
        m_isRecentring = false;
        m_last = centre;
    }
    if (const std::optional<QPoint> from = std::exchange(m_last, place); from && *from != place)
        moved(toVec2(place - *from));
    // Where a program may not move the pointer, looking still works as far as the screen's edge.
    if (offCentre > leeway)
        recentre();
}

bool MouseLook::eventFilter(QObject*, QEvent* event)
{
    if (!m_isHolding)
        return false;
    switch (event->type()) {
    case QEvent::MouseMove:
        follow(static_cast<QMouseEvent*>(event)->pos());
        return true;
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
        pressed(static_cast<QMouseEvent*>(event)->button());
        return true;
    case QEvent::Wheel:
        return true;
    default:
        return false;
    }
}

} // namespace garrison
