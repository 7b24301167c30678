#include "editor/import/LevelPreview.h"

#include "core/ai/World.h"
#include "core/replay/overlays/Overlays.h"
#include "editor/import/ImportDraft.h"
#include "editor/workbench/Theme.h"
#include "editor/workbench/Workbench.h"

#include <algorithm>
#include <utility>

namespace garrison {

namespace {

constexpr float kPersonHeight = 1.8f; // metres
constexpr int kMostTintedTriangles = 100'000;

Box boxAround(const Bounds& bounds)
{
    return {atHeight(flat(bounds.centre()), bounds.min.y), bounds.size()};
}

void tintParts(DrawList& drawing, const Mesh& mesh, Colour colour, const std::function<bool(const MeshPart&)>& isTinted)
{
    for (const MeshPart& part : mesh.parts) {
        if (!isTinted(part) || std::ssize(drawing.triangles) + part.triangleCount > kMostTintedTriangles)
            continue;
        for (int i = part.firstTriangle; i < part.firstTriangle + part.triangleCount; ++i)
            drawing.triangles.push_back({mesh.corner(i, 0), mesh.corner(i, 1), mesh.corner(i, 2), colour});
    }
}

/// Roomy ground near the middle of the view, and in sight if any is.
Vec3 spotForPerson(const NavGraph& graph, const LevelView& view, const Camera& camera)
{
    Vec3 best(0);
    float bestScore = 0;
    for (int cell = 0; cell < graph.cells.count(); cell += 1 + graph.cells.count() / 2000) {
        const Vec3 spot = graph.centreOf(cell);
        const float score = std::min(graph.areaOf(cell), 12.0f) / (glm::distance(spot, camera.target) + 5);
        if (score <= bestScore)
            continue;
        if (const float seen = view.hides(raised(spot, 0.5f), camera.eye()) ? score / 1000 : score; seen > bestScore) {
            bestScore = seen;
            best = spot;
        }
    }
    return best;
}

} // namespace

LevelPreview::LevelPreview(Workbench& workbench, ImportDraft& draft, std::vector<Position> entities)
    : m_workbench(workbench)
    , m_draft(draft)
    , m_entities(std::move(entities))
{
    addInputHandler(this);
    connect(&draft, &ImportDraft::levelRead, this, &LevelPreview::showLevel);
    connect(&draft, &ImportDraft::findingsChanged, this, &LevelPreview::showGround);
    connect(&draft, &ImportDraft::edited, this, &LevelPreview::drawBounds);
}

void LevelPreview::turnEntities(const Turn& turn)
{
    for (Position& place : m_entities)
        place = turn.point(place);
}

void LevelPreview::showLevel()
{
    const auto& level = m_draft.findings().level;
    const auto old = levelView().level;
    setLevelView({level, kInfinity, !level || !isSeenFromInside(*level), levelView().isTwoSided});
    setCut(m_cut);
    Layer marks{.behind = Behind::Faint};
    Layer unseen;
    if (level) {
        for (const Position& place : m_entities)
            marks.drawing.markers.push_back({level->toLevel(place), DrawList::Shape::Diamond, theme::kBad, 8});
        tintParts(unseen.drawing, level->mesh, theme::kWarning.faded(0.25f),
                  [](const MeshPart& part) { return !part.visible; });
    }
    setLayer("entities", std::move(marks));
    setLayer("collision", std::move(unseen));

    // A change of role that leaves the level's size alone leaves the camera alone too.
    if (level && !(old && old->origin == level->origin && old->bounds == level->bounds)) {
        const Bounds& bounds = level->bounds;
        m_person = level->toWorld({bounds.min.x - 0.8f, bounds.min.y, bounds.centre().z});
        m_isPersonPlaced = false;
        frameLevel();
    }
    drawBounds();
    drawHighlight();
}

void LevelPreview::showGround()
{
    LevelView view = levelView();
    view.isTwoSided = m_draft.layout().settings.nav.twoSided;
    setLevelView(view);

    const auto& mesh = m_draft.findings().navMesh;
    const auto graph = mesh ? std::make_shared<const NavGraph>(mesh) : nullptr;
    setLayer("ground", {.drawing = graph ? drawNavmesh(NavView(graph)) : DrawList()});

    const auto& level = levelView().level;
    const auto bounds = bakeBounds();
    // The first bounds on a vast ground plane would be a speck.
    if (bounds && glm::length(bounds->size()) * 4 < glm::length(m_framed.size())) {
        frameLevel();
        m_isPersonPlaced = false;
    }
    if (mesh && mesh->polygonCount() > 0 && !std::exchange(m_isPersonPlaced, true))
        m_person = level->toWorld(spotForPerson(*graph, levelView(), camera()));
    drawPerson();
}

void LevelPreview::drawPerson()
{
    Layer layer{.behind = Behind::Shown};
    if (const auto& level = levelView().level) {
        CharacterFields person;
        person.model = "player.glb";
        ModelInstance& model = layer.models.emplace_back(m_workbench.characterModel(person));
        model.position = level->toLevel(m_person);
        model.yaw = 200;
        model.tint = theme::kGood.faded(0.6f);
        const Vec3 head = raised(model.position, kPersonHeight);
        layer.drawing.labels.push_back({head, "Person, 1.8 m", theme::kGood});
    }
    setLayer("person", std::move(layer));
}

std::optional<Bounds> LevelPreview::bakeBounds() const
{
    const auto& level = levelView().level;
    if (m_dragged || !level)
        return m_dragged;
    return bakeSettingsOf(m_draft.layout().settings.nav, *level).bounds;
}

void LevelPreview::drawBounds()
{
    Layer layer{.behind = Behind::Faint};
    const auto bounds = bakeBounds();
    if (bounds)
        layer.drawing.addBoxEdges(boxAround(*bounds), theme::kAccent, 2);
    setLayer("bounds", std::move(layer));
    if (!levelView().level)
        setHint({});
    else
        setHint(bounds ? "Drag over the level to draw the part to bake."
                       : "Click to pick a node. Double-click to move the person.");
}

void LevelPreview::highlight(std::vector<std::string> nodes)
{
    m_highlighted = std::move(nodes);
    std::ranges::sort(m_highlighted);
    drawHighlight();
}

void LevelPreview::drawHighlight()
{
    Layer layer{.behind = Behind::Faint};
    const auto& level = levelView().level;
    const auto isHighlighted = [this](const auto& node) {
        return std::ranges::binary_search(m_highlighted, node.name);
    };
    if (const MeshFacts* facts = m_draft.currentFacts(); facts && level) {
        const Vec3 shift = level->toLevel(facts->origin);
        for (const NodeFacts& node : facts->nodes) {
            if (isHighlighted(node))
                layer.drawing.addBoxEdges(boxAround({node.bounds.min + shift, node.bounds.max + shift}),
                                          theme::kSelected);
        }
        tintParts(layer.drawing, level->mesh, theme::kSelected.faded(0.35f), isHighlighted);
    }
    setLayer("highlight", std::move(layer));
}

void LevelPreview::frameLevel()
{
    const auto& level = levelView().level;
    if (!level)
        return;
    m_framed = bakeBounds().value_or(level->bounds);
    m_framed.max.y += kPersonHeight;
    // A level in the wrong unit may not reach the person's knee.
    if (glm::length(m_framed.size()) < 10 * kPersonHeight) {
        m_framed.add(level->toLevel(m_person) - Vec3(0.8f));
        m_framed.add(raised(level->toLevel(m_person) + Vec3(0.8f), kPersonHeight));
    }
    setCamera({.yaw = 25, .pitch = -38});
    frame(m_framed);
}

void LevelPreview::framePerson()
{
    if (const auto& level = levelView().level) {
        const Vec3 waist = raised(level->toLevel(m_person), kPersonHeight / 2);
        frame({waist - Vec3(2.5f), waist + Vec3(2.5f)});
    }
}

void LevelPreview::setCut(float share)
{
    m_cut = share;
    LevelView view = levelView();
    view.cutHeight =
        view.level && share < 1 ? glm::mix(view.level->bounds.min.y, view.level->bounds.max.y, share) : kInfinity;
    setLevelView(view);
}

bool LevelPreview::press(const Pointer& pointer)
{
    if (pointer.modifiers & Qt::AltModifier)
        return false;
    m_pressedPixel = pointer.pixel;
    const auto surface = surfaceAt(pointer.pixel);
    m_pressedPoint = surface ? surface->position : camera().pointAtHeight(pointer.pixel, camera().target.y);
    return true;
}

void LevelPreview::drag(const Pointer& pointer)
{
    constexpr float kLeastDrag = 5; // pixels
    const auto old = bakeBounds();
    if (!old || !m_pressedPoint || (!m_dragged && glm::distance(pointer.pixel, m_pressedPixel) < kLeastDrag))
        return;
    if (const auto corner = camera().pointAtHeight(pointer.pixel, m_pressedPoint->y)) {
        m_dragged.emplace();
        m_dragged->add(atHeight(flat(*m_pressedPoint), old->min.y));
        m_dragged->add(atHeight(flat(*corner), old->max.y));
        drawBounds();
    }
}

void LevelPreview::release(const Pointer& pointer)
{
    const auto level = levelView().level;
    const auto dragged = std::exchange(m_dragged, std::nullopt);
    if (!level)
        return;
    if (dragged) {
        m_draft.edit([&](Layout& layout) {
            layout.settings.nav.bounds = {glm::round(level->toWorld(dragged->min)),
                                          glm::round(level->toWorld(dragged->max))};
        });
        return;
    }
    const Ray ray = camera().rayThrough(pointer.pixel);
    const auto surface = surfaceAt(pointer.pixel);
    std::string name;
    for (const RayHit& hit : level->rays.allHits(ray)) {
        if (surface && ray.at(hit.fraction) == surface->position && level->mesh.partOf(hit.triangle).visible)
            name = level->mesh.partOf(hit.triangle).name;
    }
    emit nodeClicked(name, (pointer.modifiers & (Qt::ShiftModifier | Qt::ControlModifier)) != 0);
}

void LevelPreview::cancel()
{
    m_dragged.reset();
    drawBounds();
}

bool LevelPreview::doubleClick(const Pointer& pointer)
{
    if (const auto surface = surfaceAt(pointer.pixel)) {
        m_person = levelView().level->toWorld(surface->position);
        m_isPersonPlaced = true;
        drawPerson();
        emit nodeClicked({}, false);
    }
    return true;
}

} // namespace garrison
