#pragma once

#include "core/base/Turn.h"
#include "viewport/Viewport.h"

namespace garrison {

class ImportDraft;
class Workbench;

/// The draft's level with a person standing in it, its walkable ground and its bake bounds. A click picks a node, a
/// double click moves the person, and a drag draws the bounds while there are any.
class LevelPreview : public Viewport, private InputHandler {
    Q_OBJECT

public:
    /// `entities` are marked, so that a new mesh can be lined up with them.
    LevelPreview(Workbench& workbench, ImportDraft& draft, std::vector<Position> entities);

    /// Of the draft's current file.
    void highlight(std::vector<std::string> nodes);
    /// Shown once the level has been read again.
    void turnEntities(const Turn& turn);
    void frameLevel();
    void framePerson();
    /// Cuts away what is above this share of the level's height.
    void setCut(float share);
    /// Also for when the person's model has been read.
    void drawPerson();

signals:
    void nodeClicked(const std::string& name, bool addsToSelection);

private:
    bool press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void cancel() override;
    bool doubleClick(const Pointer& pointer) override;

    void showLevel();
    void showGround();
    void drawBounds();
    void drawHighlight();
    /// The ones being dragged, or else the draft's.
    std::optional<Bounds> bakeBounds() const;

    Workbench& m_workbench;
    ImportDraft& m_draft;
    std::vector<Position> m_entities;
    std::vector<std::string> m_highlighted;
    Position m_person{0};
    bool m_isPersonPlaced = false; ///< On walkable ground, or by the designer.
    float m_cut = 1;
    Bounds m_framed;
    Vec2 m_pressedPixel{0};
    std::optional<Vec3> m_pressedPoint;
    std::optional<Bounds> m_dragged;
};

} // namespace garrison
