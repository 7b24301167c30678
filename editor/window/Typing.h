#pragma once

#include <QApplication>
#include <QLineEdit>

namespace garrison {

/// What is still being typed in a field is an edit too, and a command that is given meanwhile must see it.
inline void finishTyping()
{
    if (auto* field = qobject_cast<QLineEdit*>(QApplication::focusWidget()); field && field->isModified())
        emit field->editingFinished();
}

} // namespace garrison
