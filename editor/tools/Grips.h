#pragma once

#include "editor/workbench/Editing.h"
#include "viewport/Gizmo.h"

namespace garrison {

enum class GizmoMode { Select, Move, Rotate, Size };

/// A handle on the selection, and what dragging it does.
struct Grip {
    /// Where the pointer was at the press, and where it is.
    struct Drag {
        Vec2 from;
        Vec2 to;
    };
    /// Takes a selected entity as it was at the press.
    using Edit = std::function<void(Entity&)>;

    Handle handle;
    QString title; ///< Of the undo step.
    /// Gives null while the pointer is where it means nothing.
    std::function<Edit(const Drag&)> editFor;
    std::string label;
    int point = kNone; ///< Which of a route's points it is.
};

std::vector<Grip> gripsFor(const Editing& editing, GizmoMode mode);
/// Slides the selection over the level, led by one of its entities.
Grip slideGrip(const Editing& editing, const Entity& leader);

} // namespace garrison
