#include "editor/workbench/Tool.h"

#include <QKeyEvent>

namespace garrison {

Tool::Tool(Editing& editing, const QString& name)
    : m_editing(editing)
{
    setObjectName(name);
}

void Tool::finish()
{
    m_editing.endTool();
}

bool Tool::press(const Pointer& pointer)
{
    if (pointer.modifiers.testFlag(Qt::AltModifier))
        return false;
    start(pointer);
    return true;
}

bool Tool::hover(const Pointer& pointer)
{
    preview(pointer);
    return true;
}

bool Tool::wantsKey(const QKeyEvent& key) const
{
    return key.key() == Qt::Key_Escape || key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter;
}

void Tool::keyPress(const QKeyEvent&)
{
    finish();
}

void Tool::show(Layer layer)
{
    if (m_editing.tool() != this)
        return;
    layer.behind = layer.behind == Behind::Hidden ? Behind::Faint : layer.behind;
    m_editing.viewport.setLayer(kLayer, std::move(layer));
    m_editing.viewport.setHint(hint());
}

} // namespace garrison
