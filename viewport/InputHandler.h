#pragma once

#include "core/base/Math.h"

#include <Qt>

class QKeyEvent;

namespace garrison {

struct Pointer {
    Vec2 pixel{0};
    Qt::KeyboardModifiers modifiers;
};

/// Takes the viewport's left mouse button and keys. Handlers are asked newest first, until one returns true.
/// The other buttons and the wheel always belong to the camera.
class InputHandler {
public:
    virtual ~InputHandler() = default;

    /// Whoever takes the press gets the drags, and then either the release or the cancel.
    virtual bool press(const Pointer&) { return false; }
    virtual void drag(const Pointer&) { }
    virtual void release(const Pointer&) { }
    /// Esc was pressed during a drag.
    virtual void cancel() { }

    virtual bool doubleClick(const Pointer&) { return false; }
    virtual bool hover(const Pointer&) { return false; }
    /// The pointer left the viewport.
    virtual void leave() { }

    /// Whether it takes this key, even from a menu's shortcut.
    virtual bool wantsKey(const QKeyEvent&) const { return false; }
    virtual void keyPress(const QKeyEvent&) { }
    /// Every handler hears of every release.
    virtual void keyRelease(const QKeyEvent&) { }
    /// The viewport lost the keyboard, so no release will come for the keys that are down.
    virtual void focusLost() { }
};

} // namespace garrison
