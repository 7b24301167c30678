#include "editor/workbench/Editing.h"

#include "editor/document/Operations.h"
#include "editor/workbench/Tool.h"

#include <cmath>
#include <utility>

namespace garrison {

double Snapping::length(double metres) const
{
    return tidyNumber(toGrid ? std::round(metres / grid) * grid : std::round(metres * 100) / 100);
}

double Snapping::turn(double degrees) const
{
    return tidyNumber(toAngle ? std::round(degrees / angle) * angle : std::round(degrees));
}

Editing::Editing(Workbench& workbench)
    : workbench(workbench)
    , document(workbench.document())
    , viewport(workbench.viewport())
    , models(document.jobs())
    , layers(document)
    , walking(document)
{
    connect(&layers, &LayerStates::changed, this, &Editing::lookChanged);
    connect(&models, &Models::loaded, this, &Editing::lookChanged);
    connect(&viewport, &Viewport::levelViewChanged, this, &Editing::lookChanged);
    connect(&document, &Document::opened, this, &Editing::endTool);
    connect(&document, &Document::buildErrorChanged, this, &Editing::lookChanged);
    connect(&document, &Document::worldChanged, this, [this] {
        if (const Tints now = document.world() ? Tints(*document.world()) : tints; std::exchange(tints, now) != now)
            emit lookChanged();
    });
}

Editing::~Editing()
{
    viewport.removeInputHandler(m_tool.get());
}

bool Editing::isShown(const Entity& entity) const
{
    // If the level cannot be read, they are all that there is to see.
    if (!document.level() && document.buildError().isEmpty())
        return false;
    if ((look.isPlaying || !look.showsLeftOut) && document.layout().leavesOut(entity))
        return false;
    return !layers.isHidden(entity.layer) && document.toLevel(entity.position).y <= viewport.levelView().cutHeight;
}

int Editing::entityAt(Vec2 pixel) const
{
    const int index = document.indexOf(viewport.nameAt(pixel));
    return index != kNone && layers.canSelect(document.entity(index)) ? index : kNone;
}

std::optional<Position> Editing::pointAt(Vec2 pixel) const
{
    const auto surface = viewport.surfaceAt(pixel);
    // What is put above the cut would vanish at once.
    const float height = std::min(viewport.camera().target.y, viewport.levelView().cutHeight - 1);
    const auto point = surface ? surface->position : viewport.camera().pointAtHeight(pixel, height);
    return point ? std::optional(tidyPosition(document.toWorld(*point))) : std::nullopt;
}

std::optional<Position> Editing::floorUnder(Position point) const
{
    constexpr float kHeadroom = 0.5f; // metres, so that what has sunk a little comes back up
    const auto& level = document.level();
    if (!level)
        return std::nullopt;
    const Vec3 from = raised(level->toLevel(point), kHeadroom);
    const Ray ray{from, atHeight(flat(from), std::min(from.y, level->bounds.min.y) - 1)};
    const RayHit hit = level->rays.firstHit(ray);
    if (!hit)
        return std::nullopt;
    return Position(point.x, tidyNumber(level->toWorld(ray.at(hit.fraction)).y), point.z);
}

const CharacterFields* Editing::characterOf(const Entity& entity) const
{
    static const EnemyType bare;
    const auto* placer = entity.as<Placer>();
    if (!placer)
        return entity.as<Player>();
    const EnemyType* type = findNamed(document.definitions().enemyTypes, placer->enemy);
    return type ? type : &bare;
}

std::optional<Position> Editing::walkableNear(Position point, const CharacterFields& character) const
{
    const auto spot = walking.nearest(document.toLevel(point), character);
    if (!spot)
        return std::nullopt;
    // The navmesh floats a little above the floor.
    const Position found = flat(*spot) == flat(document.toLevel(point))
        ? Position(point.x, document.toWorld(*spot).y, point.z)
        : document.toWorld(*spot);
    const auto floor = floorUnder(tidyPosition(found));
    return floor && found.y - floor->y < 0.5 ? *floor : tidyPosition(found);
}

std::optional<SurfacePoint> Editing::wallAt(Position point) const
{
    constexpr float kNear = 0.4f; // metres
    const Vec3 spot = document.toLevel(point);
    const Vec3 back = glm::normalize(viewport.camera().eyeFor(spot) - spot) * kNear;
    const auto surface = viewport.levelView().firstHit({spot + back, spot - back});
    return surface && std::abs(surface->normal.y) < 0.5f ? surface : std::nullopt;
}

Position Editing::snapped(Position point, const Entity& entity) const
{
    static const CharacterFields walker;
    // On the wall itself, the wall would be in the way of every use.
    constexpr float kOffTheWall = 0.2f; // metres
    if (const auto wall = entity.as<Switch>() ? wallAt(point) : std::nullopt)
        return tidyPosition(document.toWorld(wall->position + wall->normal * kOffTheWall));
    point = {snapping.length(point.x), tidyNumber(point.y), snapping.length(point.z)};
    if (const auto floor = snapping.toSurface ? floorUnder(point) : std::nullopt; floor && point.y - floor->y < 0.5)
        point = *floor;
    const CharacterFields* character = entity.as<Route>() || entity.as<NavLink>() ? &walker : characterOf(entity);
    return snapping.toNavmesh && character ? walkableNear(point, *character).value_or(point) : point;
}

void Editing::selectWhere(const std::function<bool(int)>& test)
{
    std::vector<int> indices;
    for (int index = 0; index < document.count(); ++index) {
        if (isShown(document.entity(index)) && layers.canSelect(document.entity(index)) && test(index))
            indices.push_back(index);
    }
    document.select(indices);
}

void Editing::place(const QString& title, Group group)
{
    for (Entity& entity : group.entities) {
        if (entity.layer.empty())
            entity.layer = layers.active();
        if (!layers.canSelect(entity))
            workbench.showMessage("That went on a layer which is hidden or locked. The outliner can change either.");
    }
    addGroup(document, title, std::move(group));
}

void Editing::setTool(std::unique_ptr<Tool> tool)
{
    if (!tool && !m_tool)
        return;
    viewport.cancelDrag();
    if (m_tool) {
        viewport.removeInputHandler(m_tool.get());
        m_tool.release()->deleteLater();
    }
    viewport.removeLayer(Tool::kLayer);
    m_tool = std::move(tool);
    viewport.setHint(m_tool ? m_tool->hint() : QString());
    viewport.setCursor(m_tool ? Qt::CrossCursor : Qt::ArrowCursor);
    if (m_tool) {
        viewport.addInputHandler(m_tool.get());
        viewport.setFocus();
    }
    emit toolChanged();
}

void Editing::endTool()
{
    setTool(nullptr);
}

} // namespace garrison
