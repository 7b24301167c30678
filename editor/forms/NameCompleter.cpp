#include "editor/forms/NameCompleter.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QLineEdit>
#include <QMouseEvent>
#include <QPointer>

namespace garrison {

static void passClickOn(const QMouseEvent& press, QWidget& field)
{
    const QPoint global = press.globalPosition().toPoint();
    const QPointer<QWidget> clicked = field.window()->childAt(field.window()->mapFromGlobal(global));
    // The field's own arrow would open the list again.
    if (!clicked || field.isAncestorOf(clicked))
        return;
    const QPoint local = clicked->mapFromGlobal(global);
    for (QWidget* taker = clicked; taker; taker = taker->parentWidget()) {
        if ((taker->focusPolicy() & Qt::ClickFocus) != 0) {
            taker->setFocus(Qt::MouseFocusReason);
            break;
        }
    }
    // Qt drops the real release, since no widget had its press.
    for (const QEvent::Type type : {QEvent::MouseButtonPress, QEvent::MouseButtonRelease}) {
        QMouseEvent again(type, local, global, press.button(),
                          type == QEvent::MouseButtonPress ? press.buttons() : Qt::NoButton, press.modifiers());
        if (clicked)
            QApplication::sendEvent(clicked, &again);
    }
}

NameCompleter::NameCompleter(QAbstractItemModel* names, QLineEdit* field)
    : QCompleter(names, field)
{
    setCaseSensitivity(Qt::CaseInsensitive);
    setFilterMode(Qt::MatchContains);
    setMaxVisibleItems(14);
    field->setCompleter(this);
    popup()->setProperty("role", "popup");
}

bool NameCompleter::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::MouseButtonPress && watched == popup()) {
        const auto& press = *static_cast<QMouseEvent*>(event);
        if (popup()->rect().contains(popup()->mapFromGlobal(press.globalPosition().toPoint())))
            return false;
        popup()->hide();
        passClickOn(press, *widget());
        return true;
    }
    // Enter on a name that the arrow keys have reached takes that name, and not what was typed.
    if (event->type() == QEvent::KeyPress && watched == popup() && popup()->selectionModel()->hasSelection()) {
        if (const int key = static_cast<QKeyEvent*>(event)->key(); key == Qt::Key_Return || key == Qt::Key_Enter) {
            const QString name = popup()->currentIndex().data().toString();
            popup()->hide();
            emit activated(name);
            return true;
        }
    }
    return QCompleter::eventFilter(watched, event);
}

} // namespace garrison
