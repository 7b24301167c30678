#include "editor/scene/Shapes.h"

#include "editor/document/Names.h"
#include "editor/document/Operations.h"
#include "editor/scene/SwitchLooks.h"
#include "editor/variants/OverrideMarks.h"
#include "editor/workbench/Theme.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace garrison {

constexpr float kAboveFloor = 0.06f; // metres

std::optional<Box> boxOf(const Document& document, const Entity& entity)
{
    const auto sized = [&](const auto& fields) -> std::optional<Box> {
        if constexpr (requires { fields.size; })
            return Box{document.toLevel(entity.position), Vec3(fields.size), facingOf(static_cast<float>(entity.yaw))};
        return std::nullopt;
    };
    const auto* volume = entity.as<Volume>();
    return volume && volume->shape == Shape::Sphere ? std::nullopt : std::visit(sized, entity.fields);
}

Vec3 anchorOf(const Editing& editing, const Entity& entity)
{
    const Vec3 foot = editing.document.toLevel(entity.position);
    if (const CharacterFields* character = editing.characterOf(entity))
        return raised(foot, editing.look.isPlaying ? 0.1f : static_cast<float>(character->height) + 0.7f);
    if (entity.as<Switch>())
        return raised(foot, editing.look.isPlaying ? 0.1f : kAboveSwitch);
    if (const auto box = boxOf(editing.document, entity))
        return raised(foot, box->size.y + 0.1f);
    if (const auto* sphere = entity.as<Volume>())
        return raised(foot, static_cast<float>(sphere->radius));
    return raised(foot, pointsOf(entity).empty() ? 0.7f : 1.2f);
}

Bounds boundsOf(const Editing& editing, const Entity& entity)
{
    const auto box = boxOf(editing.document, entity);
    Bounds bounds = box ? box->bounds() : Bounds();
    const Vec3 foot = editing.document.toLevel(entity.position);
    bounds.add(foot + Vec3(4, 0, 4));
    bounds.add(foot - Vec3(4, 0, 4));
    bounds.add(anchorOf(editing, entity));
    for (const Position& point : pointsOf(entity))
        bounds.add(editing.document.toLevel(point));
    return bounds;
}

std::vector<Range> rangesOf(const Document& document, const Entity& entity)
{
    static constexpr std::pair<std::string_view, std::uint32_t> kColours[] = {
        {"spawn_range", 0xff9548},  {"despawn_range", 0xb9a79a}, {"ai_range", 0x7fb4ff},
        {"notice_range", 0x6fe0e8}, {"wander_range", 0x8fdc6a},  {"wake_range", 0xcdb0ff}};
    std::vector<Range> ranges;
    for (const Property& property : entity.table().properties) {
        if (!property.isRing || (property.applies && !property.applies(entity)))
            continue;
        Json value = property.get(entity, Notation::Changed);
        if (value.is_null())
            value = property.fallback ? property.fallback(entity) : inheritedValue(document, entity, property);
        if (!value.is_number() || value <= 0)
            continue;
        const Entity* reference =
            property.name.ends_with("spawn_range") ? document.find(entity.as<Placer>()->reference) : nullptr;
        Range range{&property, document.toLevel((reference ? *reference : entity).position), value.get<float>(),
                    infoOf(entity.kind()).colour};
        range.centre.y += kAboveFloor;
        for (const auto& [name, hex] : kColours)
            range.colour = name == property.name ? Colour::rgb(hex) : range.colour;
        ranges.push_back(range);
    }
    return ranges;
}

void warnIfStranded(const Editing& editing, const Entity& entity, DrawList& drawing)
{
    static const CharacterFields walker;
    const CharacterFields* character = editing.characterOf(entity);
    const auto* placer = entity.as<Placer>();
    if (!editing.document.world() || (placer && !placer->markupSet.empty()))
        return;
    for (const Position& point : character ? std::span(&entity.position, 1) : pointsOf(entity)) {
        const Vec3 spot = editing.document.toLevel(point);
        if (!editing.walking.nearest(spot, character ? *character : walker)) {
            drawing.markers.push_back({spot, DrawList::Shape::Cross, theme::kBad, 13});
            drawing.labels.push_back({spot, "off the navmesh", theme::kBad, 200});
        }
    }
}

void drawWalk(const Editing& editing, const Entity& entity, DrawList& drawing)
{
    constexpr std::size_t kMostLegs = 50;
    const Route* route = entity.as<Route>();
    if (!route || route->points.size() < 2 || !editing.document.world())
        return;
    const std::size_t count = route->points.size();
    for (std::size_t i = 0; i < std::min(kMostLegs, route->repeat == Repeat::Loop ? count : count - 1); ++i) {
        const Vec3 from = editing.document.toLevel(route->points[i]);
        const Vec3 to = editing.document.toLevel(route->points[(i + 1) % count]);
        const std::vector<Vec3> way = editing.walking.between(from, to, entity.name);
        for (std::size_t corner = 1; way.size() > 2 && corner < way.size(); ++corner)
            drawing.lines.push_back({way[corner - 1], way[corner], theme::kGood, 1.6f, true});
        if (way.empty())
            drawing.labels.push_back({glm::mix(from, to, 0.5f), "no way on foot", theme::kBad, 150});
    }
}

static SwitchLook lookIn(const Document& document, const Entity& lever)
{
    const auto needsIt = [index = document.indexOf(lever.name)](const EntityLink& link) {
        return link.to == index && link.field == "needs";
    };
    return lookOfSwitch(lever, std::ranges::any_of(document.links(), needsIt));
}

EntityPainter::EntityPainter(Editing& editing, Layer& layer, Emphasis emphasis)
    : m_editing(editing)
    , m_layer(layer)
    , m_emphasis(emphasis)
    , m_width(emphasis == Emphasis::Faint ? 1.3f : 2.2f)
{
}

void EntityPainter::add(const Entity& entity)
{
    const bool isFaint = m_emphasis == Emphasis::Faint;
    const bool isPlaying = m_editing.look.isPlaying;
    const auto* placer = entity.as<Placer>();
    const Colour own = placer ? m_editing.tints.of(placer->enemy) : infoOf(entity.kind()).colour;
    const Colour colour = entity.enabled ? own : theme::kDimText;
    m_colour = colour.faded(isFaint ? (isPlaying ? (entity.as<Volume>() ? 0.7f : 0.35f) : 0.75f) : 1.0f);
    const Vec3 foot = m_editing.document.toLevel(entity.position);
    const Vec3 anchor = anchorOf(m_editing, entity);

    const CharacterFields* character = m_editing.characterOf(entity);
    if (character) {
        addCharacter(entity, *character);
    } else if (const auto box = boxOf(m_editing.document, entity)) {
        addBox(entity, *box);
    } else if (const auto* sphere = entity.as<Volume>()) {
        addSphere(foot, static_cast<float>(sphere->radius));
    } else if (entity.as<Switch>()) {
        addSwitch(entity);
    } else if (!isPlaying || !isFaint) {
        m_layer.drawing.lines.push_back({foot, anchor, m_colour, m_width});
        m_layer.drawing.addPolyline(std::array{foot + Vec3(0.2f, kAboveFloor, 0), foot + Vec3(0, kAboveFloor, 0.2f),
                                               foot + Vec3(-0.2f, kAboveFloor, 0), foot + Vec3(0, kAboveFloor, -0.2f),
                                               foot + Vec3(0.2f, kAboveFloor, 0)},
                                    m_colour, m_width);
    }
    addPoints(entity);
    if (const auto* route = entity.as<Route>(); route && !isPlaying)
        addStops(*route);

    const auto [picture, isNew] = m_badges.try_emplace({entity.kind(), entity.enabled});
    if (isNew) {
        picture->second = kindBadge(entity.kind(), m_emphasis == Emphasis::Selected, entity.enabled,
                                    m_editing.viewport.devicePixelRatioF());
    }
    const bool isPickable = m_emphasis != Emphasis::Ghost && m_editing.layers.canSelect(entity);
    // A player is the first thing looked for, and markup is the most numerous.
    const int rank = !isFaint ? 100 : (entity.as<Player>() ? 2 : (entity.as<Markup>() ? -1 : 0));
    // Without a picture a badge is a dot, which leaves the stage to the run.
    const bool isDot = isPlaying && m_emphasis != Emphasis::Ghost && (isFaint || character || entity.as<Switch>());
    m_layer.badges.push_back(
        {anchor, isDot ? QPixmap() : picture->second, m_emphasis == Emphasis::Selected ? theme::kSelected : colour,
         rank, isPickable ? entity.name : "",
         character && !isPlaying && !entity.as<Player>() ? static_cast<float>(character->height) : 0,
         isFaint && !entity.as<Player>()});
    if (entity.as<Switch>() && !isDot) {
        m_layer.badges.back().picture =
            switchBadge(lookIn(m_editing.document, entity), m_emphasis == Emphasis::Selected, entity.enabled,
                        m_editing.viewport.devicePixelRatioF());
    }
    if (Badge& badge = m_layer.badges.back(); character && !isDot) {
        badge.colour = colour;
        badge.facing = facingOf(static_cast<float>(entity.yaw));
        if (placer) {
            badge.subjectWidth = 2 * static_cast<float>(character->radius);
            badge.picture = tokenOf(placer->enemy, colour);
        }
    }
    const std::string label = entity.onlyIn.empty()
        ? entity.name
        : entity.name + " · " + membershipOf(m_editing.document, entity).toStdString();
    if (m_emphasis == Emphasis::Selected && !isDot)
        m_layer.drawing.labels.push_back(
            {anchor, label, theme::kSelected, &entity == m_editing.document.current() ? rank : Layer::kMinorLabel});
    else if (isFaint && !isPlaying && m_editing.look.showsLabels)
        m_layer.drawing.labels.push_back({anchor, label,
                                          entity.onlyIn.empty() || !entity.enabled ? theme::kDimText : theme::kVariant,
                                          Layer::kMinorLabel + rank - 1});
}

const QPixmap& EntityPainter::tokenOf(const std::string& typeName, Colour colour)
{
    QPixmap& token = m_tokens[{typeName, colour == theme::kDimText}];
    if (token.isNull())
        token = typeToken(typeName, colour, m_emphasis == Emphasis::Selected, m_editing.viewport.devicePixelRatioF());
    return token;
}

void EntityPainter::addModel(ModelInstance model, const Entity& entity)
{
    if (m_emphasis == Emphasis::Ghost)
        model.opacity = 0.6f;
    else if (m_editing.look.isPlaying)
        return;
    else if (m_editing.layers.canSelect(entity))
        model.name = entity.name;
    if (!entity.enabled)
        model.opacity = 0.4f;
    m_layer.models.push_back(std::move(model));
}

void EntityPainter::addCharacter(const Entity& entity, const CharacterFields& character)
{
    ModelInstance model = m_editing.models.character(character);
    model.position = m_editing.document.toLevel(entity.position);
    model.yaw = static_cast<float>(entity.yaw);
    if (m_emphasis == Emphasis::Selected)
        model.tint = theme::kSelected.faded(0.25f);
    else if (const auto* placer = entity.as<Placer>())
        model.tint = coatOf(m_editing.tints.of(placer->enemy), static_cast<const EnemyType&>(character));
    else if (character.model.empty())
        model.tint = infoOf(entity.kind()).colour.faded(0.6f);

    // A ring at its feet, drawn out to a point where it faces.
    constexpr int kSides = 10;
    const Vec3 foot = raised(model.position, kAboveFloor);
    const float radius = static_cast<float>(character.radius) + 0.15f;
    std::array<Vec3, kSides + 1> outline{};
    for (std::size_t i = 0; i <= kSides; ++i) {
        const float reach = i % kSides == 0 ? radius * 1.7f : radius;
        outline[i] = foot + atHeight(facingOf(model.yaw + static_cast<float>(i) * 360 / kSides) * reach, 0);
    }
    m_layer.drawing.addPolyline(outline, m_emphasis == Emphasis::Selected ? theme::kSelected : m_colour,
                                m_width + 0.3f);
    addModel(std::move(model), entity);
}

void EntityPainter::addSwitch(const Entity& entity)
{
    ModelInstance model = switchModel(lookIn(m_editing.document, entity), false);
    model.position = m_editing.document.toLevel(entity.position);
    model.yaw = static_cast<float>(entity.yaw);
    if (!m_editing.look.isPlaying)
        m_layer.drawing.addRing(raised(model.position, kAboveFloor), 0.3f, m_colour, m_width);
    addModel(std::move(model), entity);
}

void EntityPainter::addBox(const Entity& entity, const Box& box)
{
    // The edges of a volume that spans a whole wing would stand out above everything in it.
    constexpr float kRoomSize = 12; // metres
    const float presence =
        m_emphasis == Emphasis::Faint ? std::clamp(kRoomSize / glm::length(box.size), 0.35f, 1.0f) : 1;
    m_layer.drawing.addBoxEdges(box, m_emphasis == Emphasis::Selected ? theme::kSelected : m_colour.faded(presence),
                                m_width);
    const auto* door = entity.as<Door>();
    const auto* destructible = entity.as<Destructible>();
    if ((door && !door->open) || (destructible && destructible->standing))
        addModel(m_editing.models.box(box, infoOf(entity.kind()).colour.faded(0.75f)), entity);
    else if (m_emphasis != Emphasis::Faint)
        m_layer.drawing.addBoxFaces(box, m_colour.faded(0.14f));
}

void EntityPainter::addSphere(Vec3 centre, float radius)
{
    DrawList ring;
    ring.addRing(Vec3(0), radius, m_colour, m_width);
    for (const DrawList::Line& line : ring.lines) {
        const auto upright = [&](auto turn) {
            m_layer.drawing.lines.push_back({centre + turn(line.from), centre + turn(line.to), m_colour, m_width});
        };
        upright([](Vec3 point) { return raised(point, kAboveFloor); });
        upright([](Vec3 point) { return Vec3(point.x, point.z, 0); });
        upright([](Vec3 point) { return Vec3(0, point.x, point.z); });
    }
}

void EntityPainter::addPoints(const Entity& entity)
{
    std::vector<Vec3> points;
    const auto* link = entity.as<NavLink>();
    if (link)
        points.push_back(raised(m_editing.document.toLevel(entity.position), 0.15f));
    for (const Position& point : pointsOf(entity))
        points.push_back(raised(m_editing.document.toLevel(point), 0.15f));
    if (points.empty())
        return;
    for (const Vec3 point : points)
        m_layer.drawing.markers.push_back({point, DrawList::Shape::Dot, m_colour, 5});

    const auto* route = entity.as<Route>();
    if (route && route->repeat == Repeat::Loop && points.size() > 2)
        points.push_back(points.front());
    const bool isTwoWay = link ? link->twoWay : route->repeat == Repeat::PingPong;
    m_layer.drawing.addPolyline(points, m_colour, m_width + 0.4f);
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Vec3 middle = glm::mix(points[i - 1], points[i], 0.5f);
        m_layer.drawing.addArrow(glm::mix(middle, points[i - 1], 0.5f), glm::mix(middle, points[i], 0.3f), m_colour,
                                 m_width);
        if (isTwoWay)
            m_layer.drawing.addArrow(glm::mix(middle, points[i], 0.5f), glm::mix(middle, points[i - 1], 0.3f), m_colour,
                                     m_width);
    }
}

void EntityPainter::addStops(const Route& route)
{
    const bool isNumbered = m_emphasis == Emphasis::Selected && m_editing.document.selection().size() == 1;
    for (int index = 0; const Position& point : route.points) {
        const Vec3 spot = raised(m_editing.document.toLevel(point), 0.15f);
        std::string text = std::to_string(index);
        if (const auto stop = std::ranges::find(route.stops, index++, &RouteStop::point); stop != route.stops.end()) {
            text += fmt::format(" · {:g} s", stop->wait.value_or(route.wait));
            m_layer.drawing.addRing(spot, 0.4f, m_colour, m_width);
            if (stop->yaw)
                m_layer.drawing.addArrow(spot, spot + atHeight(facingOf(static_cast<float>(*stop->yaw)) * 1.5f, 0),
                                         m_colour, m_width);
        }
        if (isNumbered)
            m_layer.drawing.labels.push_back({spot, std::move(text), theme::kText, 40});
    }
}

void EntityPainter::addRanges(const Entity& entity, bool isFaint)
{
    for (const Range& range : rangesOf(m_editing.document, entity)) {
        // These rings are only there to be dragged. What the enemy sees is its view cone's to say.
        const bool isOfSight = range.property->name == "ai_range" || range.property->name == "notice_range";
        m_layer.drawing.addRing(range.centre, range.radius, range.colour.faded(isFaint || isOfSight ? 0.22f : 0.8f),
                                isFaint || isOfSight ? 1 : 1.6f);
    }
}

void EntityPainter::addLink(const Entity& cause, const Entity& effect, bool isCall)
{
    const bool isFaint = m_emphasis == Emphasis::Faint;
    const Colour colour = infoOf(cause.kind()).colour.faded(isFaint ? 0.3f : 1.0f);
    const Vec3 from = anchorOf(m_editing, cause);
    const Vec3 to = anchorOf(m_editing, effect);
    m_layer.drawing.lines.push_back({from, to, colour, isFaint ? 1.1f : 2.0f, !isCall});
    // The head stops short, or the badge would cover it.
    if (isCall && !isFaint)
        m_layer.drawing.addArrow(glm::mix(from, to, 0.4f), glm::mix(from, to, 0.65f), colour, 2);
    if (isFaint || m_editing.look.isPlaying || m_editing.document.selection().size() != 1)
        return;
    if (std::string caption = isCall ? captionOf(cause, effect) : captionOf(effect, cause); !caption.empty())
        m_layer.drawing.labels.push_back({glm::mix(from, to, 0.5f), std::move(caption), theme::kText, 50});
}

} // namespace garrison
