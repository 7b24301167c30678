#pragma once

#include "editor/workbench/Editing.h"

namespace garrison {

/// Has the viewport's clicks until Esc, a right click or another tool ends it.
class Tool : public QObject, public InputHandler {
public:
    /// Where a tool draws. It is cleared when the tool ends.
    static constexpr const char* kLayer = "~tool";

    /// The name says which toolbar button or palette item it belongs to.
    Tool(Editing& editing, const QString& name);

    /// What a click will do.
    virtual QString hint() const = 0;
    /// Esc, Enter or a right click.
    virtual void finish();

    /// Leaves Alt to the camera.
    bool press(const Pointer& pointer) final;
    bool hover(const Pointer& pointer) final;
    bool wantsKey(const QKeyEvent& key) const override;
    void keyPress(const QKeyEvent& key) override;

protected:
    virtual void start(const Pointer& pointer) = 0;
    virtual void preview(const Pointer& pointer) = 0;
    void show(Layer layer);

    Editing& m_editing;
};

} // namespace garrison
