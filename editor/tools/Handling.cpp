#include "editor/tools/Handling.h"

#include "core/layout/Following.h"
#include "editor/document/Operations.h"
#include "editor/scene/Shapes.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <algorithm>
#include <utility>

namespace garrison {

constexpr float kLeastDrag = 4; // pixels

static bool extendsSelection(const Pointer& pointer)
{
    return pointer.modifiers.testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
}

Handling::Handling(Editing& editing)
    : m_editing(editing)
{
    editing.viewport.addInputHandler(this);
    connect(&editing.document, &Document::changed, this, &Handling::refresh);
    connect(&editing.document, &Document::selectionChanged, this, &Handling::refresh);
    connect(&editing.document, &Document::opened, &editing.viewport, &Viewport::cancelDrag);
    connect(&editing, &Editing::lookChanged, this, &Handling::refresh);
    connect(&editing, &Editing::toolChanged, this, &Handling::refresh);
    connect(&editing.viewport, &Viewport::cameraChanged, this, &Handling::refresh);
}

Handling::~Handling()
{
    m_editing.viewport.removeInputHandler(this);
}

void Handling::setMode(GizmoMode mode)
{
    m_mode = mode;
    refresh();
}

void Handling::refresh()
{
    m_grips = m_editing.tool() ? std::vector<Grip>() : gripsFor(m_editing, m_mode);
    if (!m_held) {
        m_hotGrip = kNone;
        m_hovered.clear();
    }
    draw();
}

void Handling::draw()
{
    const Camera& camera = m_editing.viewport.camera();
    Layer layer{.behind = Behind::Shown, .holdsHandles = true};
    for (int index = 0; const Grip& grip : m_grips) {
        grip.handle.draw(layer.drawing, camera, index++ == m_hotGrip);
        if (!grip.label.empty())
            layer.drawing.labels.push_back({grip.handle.grip(camera), grip.label, grip.handle.colour, 90});
    }
    if (const Entity* entity = m_editing.document.find(m_hovered); entity && !m_editing.look.isPlaying) {
        const auto* placer = entity->as<Placer>();
        const std::string_view what = placer ? placer->enemy : infoOf(entity->kind()).title;
        layer.drawing.labels.push_back(
            {anchorOf(m_editing, *entity), fmt::format("{} · {}", entity->name, what), Colour(), 150});
    }
    if (m_held && m_editing.document.current())
        warnIfStranded(m_editing, *m_editing.document.current(), layer.drawing);
    m_editing.viewport.setLayer("~gizmo", std::move(layer));

    const Entity* current = m_editing.document.current();
    if (!m_editing.tool() && !m_editing.look.isPlaying) {
        const bool isRoute = current && current->as<Route>() && !m_grips.empty();
        m_editing.viewport.setHint(isRoute ? "Drag a point · double-click the line to add one, or a point to remove it"
                                           : "");
    }
}

int Handling::gripAt(Vec2 pixel) const
{
    std::vector<Handle> handles;
    handles.reserve(m_grips.size());
    for (const Grip& grip : m_grips)
        handles.push_back(grip.handle);
    const int index = handleAt(handles, pixel, m_editing.viewport.camera());
    // A ring runs past many other entities, which must stay clickable.
    const bool isRing = index != kNone && handles[static_cast<std::size_t>(index)].type == Handle::Type::Range;
    return isRing && m_editing.entityAt(pixel) != kNone ? kNone : index;
}

bool Handling::hover(const Pointer& pointer)
{
    const int grip = gripAt(pointer.pixel);
    const std::string name = grip == kNone ? m_editing.viewport.nameAt(pointer.pixel) : "";
    if (grip != m_hotGrip || name != m_hovered) {
        m_hotGrip = grip;
        m_hovered = name;
        draw();
    }
    return true;
}

void Handling::leave()
{
    if (!m_hovered.empty())
        refresh();
}

bool Handling::press(const Pointer& pointer)
{
    Document& document = m_editing.document;
    if (m_editing.tool())
        return false;
    const int grip = extendsSelection(pointer) ? kNone : gripAt(pointer.pixel);
    const int entity = grip == kNone ? m_editing.entityAt(pointer.pixel) : kNone;
    // Alt duplicates what is selected, and anywhere else it orbits.
    const bool movesSelection = grip != kNone ? m_grips[static_cast<std::size_t>(grip)].title == "Move"
                                              : entity != kNone && document.isSelected(entity);
    if (pointer.modifiers.testFlag(Qt::AltModifier) && !movesSelection)
        return false;

    m_pressed = pointer;
    m_pressedEntity = entity;
    m_isDragging = false;
    m_held.reset();
    if (grip != kNone) {
        m_hotGrip = grip;
        m_held = m_grips[static_cast<std::size_t>(grip)];
    } else if (entity != kNone && !extendsSelection(pointer)) {
        if (!document.isSelected(entity))
            document.select({entity});
        if (m_mode != GizmoMode::Select && !m_editing.look.isPlaying)
            m_held = slideGrip(m_editing, document.entity(entity));
    }
    return true;
}

void Handling::beginDrag()
{
    Document& document = m_editing.document;
    const bool duplicates = m_pressed.modifiers.testFlag(Qt::AltModifier);
    document.beginGesture((duplicates ? "Duplicate" : m_held->title) + ' ' + describeSelection(document));
    if (duplicates)
        addGroup(document, {}, copySelection(document));
    m_dragged = document.selection();
    std::ranges::sort(m_dragged);
    m_originals.clear();
    for (const int index : m_dragged)
        m_originals.push_back(document.entity(index));
}

void Handling::drag(const Pointer& pointer)
{
    if (!m_isDragging && glm::distance(pointer.pixel, m_pressed.pixel) < kLeastDrag)
        return;
    if (!std::exchange(m_isDragging, true) && m_held)
        beginDrag();
    if (!m_held) {
        m_editing.viewport.setRubberBand(QRectF(toQPoint(m_pressed.pixel), toQPoint(pointer.pixel)).normalized());
    } else if (const Grip::Edit edit = m_held->editFor({m_pressed.pixel, pointer.pixel});
               edit && m_editing.document.isInGesture()) {
        auto original = m_originals.begin();
        m_editing.document.editEntities({}, m_dragged, [&](Entity& entity) { edit(entity = *original++); });
    }
}

void Handling::release(const Pointer& pointer)
{
    Document& document = m_editing.document;
    const bool heldHandle = m_held && m_pressedEntity == kNone;
    if (m_isDragging && m_held) {
        document.endGesture();
    } else if (m_isDragging) {
        selectInBox(pointer);
    } else if (extendsSelection(m_pressed)) {
        std::vector<int> selection = document.selection();
        if (std::erase(selection, m_pressedEntity) == 0)
            selection.push_back(m_pressedEntity);
        document.select(selection);
    } else if (const int index = m_editing.entityAt(pointer.pixel); index != kNone) {
        if (!heldHandle || m_held->point == kNone)
            document.select({index});
    } else if (!heldHandle && !legAt(pointer.pixel)) {
        document.select({});
    }
    cancel();
}

void Handling::cancel()
{
    m_editing.document.cancelGesture();
    m_editing.viewport.setRubberBand({});
    m_held.reset();
    m_originals.clear();
    refresh();
}

void Handling::selectInBox(const Pointer& pointer)
{
    Document& document = m_editing.document;
    const QRectF band = QRectF(toQPoint(m_pressed.pixel), toQPoint(pointer.pixel)).normalized();
    const Projector project(m_editing.viewport.camera());
    const auto isInside = [&](Vec3 point) {
        const auto pixel = project(point);
        return pixel && band.contains(toQPoint(*pixel));
    };
    std::vector<int> selection = extendsSelection(m_pressed) ? document.selection() : std::vector<int>();
    for (int index = 0; index < document.count(); ++index) {
        const Entity& entity = document.entity(index);
        if (m_editing.isShown(entity) && m_editing.layers.canSelect(entity)
            && (isInside(anchorOf(m_editing, entity)) || isInside(document.toLevel(entity.position))))
            selection.push_back(index);
    }
    document.select(selection);
}

bool Handling::doubleClick(const Pointer& pointer)
{
    if (m_editing.tool() || extendsSelection(pointer))
        return false;
    if (editRoute(pointer.pixel))
        return true;
    const int index = m_editing.entityAt(pointer.pixel);
    if (index != kNone)
        m_editing.workbench.goTo(m_editing.document.entity(index).name);
    return index != kNone;
}

bool Handling::editRoute(Vec2 pixel)
{
    Document& document = m_editing.document;
    const Entity* entity = document.selection().size() == 1 ? document.current() : nullptr;
    if (!entity || !entity->as<Route>() || m_grips.empty())
        return false;
    std::vector<Position> points = entity->as<Route>()->points;
    const int grip = gripAt(pixel);
    if (const int point = grip == kNone ? kNone : m_grips[static_cast<std::size_t>(grip)].point; point != kNone) {
        points.erase(points.begin() + point);
    } else if (const auto leg = legAt(pixel); leg && m_editing.pointAt(pixel)) {
        points.insert(points.begin() + *leg + 1, m_editing.snapped(*m_editing.pointAt(pixel), *entity));
    } else {
        return false;
    }
    document.editEntities("Edit " + describeSelection(document), document.selection(), [&](Entity& edited) {
        Route& route = *edited.as<Route>();
        followRoutePoints(route, std::exchange(route.points, points));
    });
    return true;
}

std::optional<int> Handling::legAt(Vec2 pixel) const
{
    constexpr float kReach = 8; // pixels
    const Entity* entity = m_editing.document.current();
    const Route* route = entity ? entity->as<Route>() : nullptr;
    const Projector project(m_editing.viewport.camera());
    const auto pixelOf = [&](std::size_t i) {
        return project(raised(m_editing.document.toLevel(route->points[i % route->points.size()]), 0.15f));
    };
    for (std::size_t i = 0; route && i + (route->repeat == Repeat::Loop ? 0 : 1) < route->points.size(); ++i) {
        const auto a = pixelOf(i);
        const auto b = pixelOf(i + 1);
        if (a && b && glm::distance(pixel, glm::mix(*a, *b, nearestFraction(pixel, *a, *b))) < kReach)
            return static_cast<int>(i);
    }
    return std::nullopt;
}

} // namespace garrison
