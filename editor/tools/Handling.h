#pragma once

#include "editor/tools/Grips.h"

namespace garrison {

/// What the mouse does while no tool has it: selects, and drags entities and their handles.
class Handling : public QObject, public InputHandler {
public:
    explicit Handling(Editing& editing);
    ~Handling() override;

    GizmoMode mode() const { return m_mode; }
    void setMode(GizmoMode mode);

    bool press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void cancel() override;
    bool doubleClick(const Pointer& pointer) override;
    bool hover(const Pointer& pointer) override;
    void leave() override;

private:
    void refresh();
    void draw();
    int gripAt(Vec2 pixel) const;
    void beginDrag();
    void selectInBox(const Pointer& pointer);
    bool editRoute(Vec2 pixel);
    /// The selected route's point after which the line under a pixel starts.
    std::optional<int> legAt(Vec2 pixel) const;

    Editing& m_editing;
    GizmoMode m_mode = GizmoMode::Move;
    std::vector<Grip> m_grips;
    int m_hotGrip = kNone;
    std::string m_hovered;

    Pointer m_pressed;
    int m_pressedEntity = kNone;
    std::optional<Grip> m_held;
    bool m_isDragging = false;
    std::vector<int> m_dragged; ///< Ascending.
    std::vector<Entity> m_originals; ///< Of m_dragged.
};

} // namespace garrison
