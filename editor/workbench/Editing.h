#pragma once

#include "editor/document/Document.h"
#include "editor/document/LayerStates.h"
#include "editor/document/Walking.h"
#include "editor/workbench/Models.h"
#include "editor/workbench/Tints.h"
#include "editor/workbench/Workbench.h"
#include "viewport/Viewport.h"

namespace garrison {

class Tool;
struct Group;

struct Snapping {
    bool toSurface = true; ///< A dragged entity follows the level, and does not keep its height.
    bool toNavmesh = true; ///< Those that walk go to the nearest spot where they can stand.
    bool toGrid = false;
    bool toAngle = true;
    double grid = 0.5; ///< metres
    double angle = 15;

    double length(double metres) const;
    double turn(double degrees) const;
};

struct Look {
    bool isPlaying = false;
    bool showsLabels = true;
    bool showsAllLinks = true; ///< Otherwise only the selection's.
    bool showsAllRanges = false;
    bool showsLeftOut = true; ///< The entities that only other variants have.
    bool seesThroughWalls = true;
    bool showsPaint = true; ///< The level's own textures and colours.
};

/// What the scene, the tools and the panels that edit the layout have in common.
class Editing : public QObject {
    Q_OBJECT

public:
    explicit Editing(Workbench& workbench);
    ~Editing() override;

    Workbench& workbench;
    Document& document;
    Viewport& viewport;
    Models models;
    Tints tints; ///< As of the newest world.
    LayerStates layers;
    Walking walking;
    Snapping snapping;
    int squadSize = 6;
    Look look; ///< Emit lookChanged() after changing it.

    QList<QAction*> selectionCommands; ///< For context menus.

    /// Whether it is not on a hidden layer, above the cut, or hidden for being of another variant.
    /// Nothing is while the level is first being read.
    bool isShown(const Entity& entity) const;
    /// The entity at a pixel that a click may select, or kNone.
    int entityAt(Vec2 pixel) const;
    /// The level's surface at a pixel or, off the level, the plane that the camera orbits in.
    std::optional<Position> pointAt(Vec2 pixel) const;
    /// The first surface below a point.
    std::optional<Position> floorUnder(Position point) const;
    /// The wall on which a point lies, as the camera sees it, if any.
    std::optional<SurfacePoint> wallAt(Position point) const;
    /// Where `entity` would go if put at `point`, by the grid and navmesh snaps. A switch stands out from a wall.
    Position snapped(Position point, const Entity& entity) const;
    /// Null for what is no player or placer. A placer of an unknown type has the bare defaults.
    const CharacterFields* characterOf(const Entity& entity) const;
    /// The nearest spot within a step or two where a character can stand.
    std::optional<Position> walkableNear(Position point, const CharacterFields& character) const;

    /// Selects those that pass, of the entities that are shown and not locked.
    void selectWhere(const std::function<bool(int)>& test);
    /// Adds and selects the entities, on the active layer unless they have one.
    void place(const QString& title, Group group);

    /// The tool that has the viewport, or null while clicks select.
    Tool* tool() const { return m_tool.get(); }
    /// A tool may end itself this way.
    void setTool(std::unique_ptr<Tool> tool);
    void endTool();

signals:
    void lookChanged();
    void toolChanged();
    void wiringLit(const std::vector<garrison::WiringLight>& lights);

private:
    std::unique_ptr<Tool> m_tool;
};

} // namespace garrison
