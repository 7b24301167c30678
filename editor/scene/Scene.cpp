#include "editor/scene/Scene.h"

#include "editor/scene/Shapes.h"
#include "editor/scene/Viewpoints.h"

#include <algorithm>
#include <utility>

namespace garrison {

Scene::Scene(Editing& editing)
    : m_editing(editing)
{
    Document& document = editing.document;
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, [this] {
        if (std::exchange(m_restIsStale, false))
            drawEntities(false);
        drawEntities(true);
    });
    connect(&document, &Document::closing, this, [this] { rememberViewpoint(m_editing); });
    connect(&document, &Document::opened, this, [this] { m_hasFramed = false; });
    connect(&document, &Document::levelChanged, this, &Scene::showLevel);
    connect(&document, &Document::selectionChanged, this, [this] { invalidate(true); });
    connect(&document, &Document::worldChanged, this, [this, &document] {
        if (document.current() && document.current()->as<Route>())
            invalidate(false);
    });
    connect(&editing, &Editing::toolChanged, this, [this] { invalidate(false); });
    connect(&editing, &Editing::lookChanged, this, [this] { invalidate(true); });
    connect(&document, &Document::changed, this, [this, &document](const Change& change) {
        if (change.after.header && m_hasFramed)
            showLevel();
        invalidate(
            !change.isInPlace() || change.after.header || m_editing.look.showsAllRanges
            || !std::ranges::all_of(change.after.indices, [&](int index) { return document.isSelected(index); }));
    });
}

void Scene::showLevel()
{
    Viewport& viewport = m_editing.viewport;
    const auto& level = m_editing.document.level();
    LevelView view = viewport.levelView();
    Camera camera = viewport.camera();
    if (level && view.level) {
        // A new mesh may have a new origin.
        const Vec3 shift(view.level->origin - level->origin);
        camera.target += shift;
        view.cutHeight += shift.y;
    }
    const bool hasTurned = level && view.level && level->turnsToEngines != view.level->turnsToEngines;
    view.level = level;
    const bool isFirst = level && !std::exchange(m_hasFramed, true);
    if (isFirst)
        view = {level, kInfinity, !isSeenFromInside(*level)};
    if (const bool isTwoSided = m_editing.document.layout().settings.nav.twoSided; isTwoSided != view.isTwoSided) {
        view.isTwoSided = isTwoSided;
        view.showsBackFaces = view.showsBackFaces || isTwoSided;
    }
    viewport.setLevelView(view);
    viewport.setCamera(isFirst ? Camera{.yaw = 205, .pitch = -42} : camera);
    if (isFirst ? !showLastViewpoint(m_editing) && !goToBookmark(m_editing, 1) : hasTurned)
        frameLevel(m_editing);
}

void Scene::invalidate(bool everything)
{
    m_restIsStale = m_restIsStale || everything;
    m_timer.start();
}

void Scene::drawEntities(bool selected)
{
    const Document& document = m_editing.document;
    const Look& look = m_editing.look;
    Layer layer{.behind = selected ? Behind::Faint : Behind::Hidden};
    EntityPainter painter(m_editing, layer, selected ? Emphasis::Selected : Emphasis::Faint);
    for (int index = 0; index < document.count(); ++index) {
        if (document.isSelected(index) != selected || !m_editing.isShown(document.entity(index)))
            continue;
        painter.add(document.entity(index));
        // The rings of a whole squad would hide the level, so those of its leader stand for them.
        const bool isLeader = selected && index == document.selection().back();
        if (!look.isPlaying && isLeader)
            drawWalk(m_editing, document.entity(index), layer.drawing);
        if (!look.isPlaying && (look.showsAllRanges || isLeader))
            painter.addRanges(document.entity(index), !isLeader || document.selection().size() > 1 || m_editing.tool());
    }
    if (selected || (look.showsAllLinks && !look.isPlaying)) {
        for (const EntityLink& link : document.links()) {
            const Entity& cause = document.entity(link.cause());
            const Entity& effect = document.entity(link.effect());
            // In a run, the one whom an order names has left the place that this would lead to.
            if (look.isPlaying && link.field == "with")
                continue;
            if ((document.isSelected(link.from) || document.isSelected(link.to)) == selected && m_editing.isShown(cause)
                && m_editing.isShown(effect))
                painter.addLink(cause, effect, link.isCall);
        }
    }
    // Of what is not selected, only the badges show through walls. Its lines would cover them in scribble.
    if (!selected)
        m_editing.viewport.setLayer(
            "entity badges", {.badges = std::exchange(layer.badges, {}), .behind = m_editing.workbench.overlayDepth()});
    m_editing.viewport.setLayer(selected ? "selection" : "entities", std::move(layer));
}

} // namespace garrison
