#include "editor/scene/Scene.h"

#include "editor/scene/Shapes.h"

#include <algorithm>
#include <utility>

namespace garrison {

/// With more selected, their rings would hide the level.
constexpr std::size_t kMostRanged = 8;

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
    connect(&document, &Document::opened, this, [this] { m_hasFramed = false; });
    connect(&document, &Document::levelChanged, this, &Scene::showLevel);
    connect(&document, &Document::selectionChanged, this, [this] { invalidate(true); });
    connect(&editing, &Editing::lookChanged, this, [this] { invalidate(true); });
    connect(&document, &Document::changed, this, [this, &document](const Change& change) {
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
    view.level = level;
    if (level && !std::exchange(m_hasFramed, true)) {
        view = {level, kInfinity, !isSeenFromInside(*level)};
        camera = {.yaw = 25, .pitch = -42, .pixels = camera.pixels};
        camera.frame(level->bounds);
    }
    viewport.setLevelView(view);
    viewport.setCamera(camera);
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
    Layer layer{.behind = selected ? Behind::Faint : m_editing.workbench.overlayDepth()};
    EntityPainter painter(m_editing, layer, selected ? Emphasis::Selected : Emphasis::Faint);
    const bool showsRanges =
        !look.isPlaying && (look.showsAllRanges || (selected && document.selection().size() <= kMostRanged));
    for (int index = 0; index < document.count(); ++index) {
        if (document.isSelected(index) != selected || !m_editing.isShown(document.entity(index)))
            continue;
        painter.add(document.entity(index));
        if (showsRanges)
            painter.addRanges(document.entity(index));
    }
    if (selected || (look.showsAllLinks && !look.isPlaying)) {
        for (const EntityLink& link : document.links()) {
            const Entity& cause = document.entity(link.cause());
            const Entity& effect = document.entity(link.effect());
            if ((document.isSelected(link.from) || document.isSelected(link.to)) == selected && m_editing.isShown(cause)
                && m_editing.isShown(effect))
                painter.addLink(cause, effect, link.isCall());
        }
    }
    m_editing.viewport.setLayer(selected ? "selection" : "entities", std::move(layer));
}

} // namespace garrison
