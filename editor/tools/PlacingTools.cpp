#include "editor/scene/Shapes.h"
#include "editor/tools/Openings.h"
#include "editor/tools/Rooms.h"
#include "editor/tools/Tools.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <QKeyEvent>

#include <algorithm>
#include <cmath>

namespace garrison {

namespace {

Layer ghostsOf(Editing& editing, const std::vector<Entity>& entities)
{
    Layer layer;
    EntityPainter painter(editing, layer, Emphasis::Ghost);
    for (const Entity& entity : entities) {
        painter.add(entity);
        warnIfStranded(editing, entity, layer.drawing);
        drawWalk(editing, entity, layer.drawing);
    }
    return layer;
}

/// New markup joins the selected markup's set, the selected set, or else the nearest.
std::string markupSetFor(const Document& document, Position point)
{
    if (const Entity* current = document.current(); current && current->as<MarkupSet>())
        return current->name;
    else if (current && current->as<Markup>() && document.find(current->as<Markup>()->set))
        return current->as<Markup>()->set;
    const Entity* nearest = nullptr;
    for (const Entity& entity : document.layout().entities) {
        if (entity.as<MarkupSet>()
            && (!nearest || glm::distance(entity.position, point) < glm::distance(nearest->position, point)))
            nearest = &entity;
    }
    return nearest ? nearest->name : "";
}

class PlaceTool : public Tool {
public:
    PlaceTool(Editing& editing, const QString& name, Group group, bool fitsRoom)
        : Tool(editing, name)
        , m_group(std::move(group))
        , m_fitsRoom(fitsRoom)
    {
    }

    QString hint() const override
    {
        return QString("Click to place %1 · drag to face it · Esc to stop").arg(objectName());
    }
    void leave() override { show({}); }
    void cancel() override { finish(); }

    void drag(const Pointer& pointer) override
    {
        constexpr float kLeastTurnDrag = 12; // pixels
        const Vec3 foot = m_editing.document.toLevel(m_point.value_or(Position(0)));
        const auto aim = m_editing.viewport.camera().pointAtHeight(pointer.pixel, foot.y);
        if (m_point && aim && glm::distance(pointer.pixel, m_pressed) > kLeastTurnDrag) {
            m_yaw = m_editing.snapping.turn(yawOf(flat(*aim - foot)));
            m_isTurnedByHand = true;
        }
        show(ghostsOf(m_editing, placed().entities));
    }

    void release(const Pointer&) override
    {
        if (m_point)
            m_editing.place("Place " + objectName(), placed());
        show({});
    }

protected:
    void start(const Pointer& pointer) override
    {
        m_pressed = pointer.pixel;
        preview(pointer);
    }

    void preview(const Pointer& pointer) override
    {
        m_isTurnedByHand = false;
        m_point = m_editing.pointAt(pointer.pixel);
        if (const auto wall =
                m_point && m_group.entities.front().as<Switch>() ? m_editing.wallAt(*m_point) : std::nullopt)
            m_yaw = std::round(yawOf(flat(wall->normal)));
        if (m_point)
            m_point = m_editing.snapped(*m_point, m_group.entities.front());
        show(ghostsOf(m_editing, placed().entities));
    }

private:
    Group placed() const
    {
        if (!m_point)
            return {};
        Group group = m_group;
        if (m_fitsRoom && m_editing.snapping.toSurface && m_editing.document.level()) {
            fitToRoom(*m_editing.document.level(), group, *m_point, m_yaw, m_isTurnedByHand);
            for (Entity& entity : group.entities) {
                if (entity.as<Placer>())
                    entity.position = m_editing.snapped(entity.position, entity);
            }
            return group;
        }
        for (Entity& entity : group.entities) {
            const bool wasOnFloor = std::abs(entity.position.y) < 0.05;
            Motion{*m_point, m_yaw}.applyTo(entity);
            if (group.entities.size() > 1 && wasOnFloor && m_editing.snapping.toSurface)
                settle(entity);
            if (auto* markup = entity.as<Markup>(); markup && markup->set.empty())
                markup->set = markupSetFor(m_editing.document, *m_point);
        }
        if (isPlainDoor() && !m_isTurnedByHand && m_editing.document.level())
            fitToOpening(*m_editing.document.level(), group.entities.front());
        return group;
    }

    /// The door of a saved template keeps the size and the place that it was given.
    bool isPlainDoor() const
    {
        const auto* door = m_group.entities.front().as<Door>();
        return door && m_group.entities.size() == 1 && door->size == Door().size;
    }

    /// The members of a group follow uneven ground, and step out of walls.
    void settle(Entity& entity) const
    {
        const auto land = [&](Position& point) {
            const auto floor = m_editing.floorUnder(point + Position(0, 1, 0));
            point = m_editing.snapped(floor && std::abs(floor->y - point.y) < 3 ? *floor : point, entity);
        };
        land(entity.position);
        std::ranges::for_each(pointsOf(entity), land);
    }

    Group m_group;
    bool m_fitsRoom;
    std::optional<Position> m_point;
    Vec2 m_pressed{0};
    double m_yaw = 0;
    bool m_isTurnedByHand = false;
};

class PathTool : public Tool {
public:
    PathTool(Editing& editing, Kind kind)
        : Tool(editing, toQString(infoOf(kind).title))
        , m_blank(Entity::make(kind, std::string(infoOf(kind).name)))
    {
    }

    QString hint() const override
    {
        if (m_blank.as<NavLink>())
            return m_points.empty() ? "Click where the link starts · Esc to stop" : "Click where it ends";
        return "Click each point of the route · Backspace takes one back · Enter to finish";
    }

    bool doubleClick(const Pointer&) override
    {
        if (m_points.size() > 1)
            finish();
        return true;
    }

    bool wantsKey(const QKeyEvent& key) const override { return key.key() == Qt::Key_Backspace || Tool::wantsKey(key); }

    void keyPress(const QKeyEvent& key) override
    {
        if (key.key() == Qt::Key_Escape)
            m_points.clear();
        if (key.key() != Qt::Key_Backspace) {
            finish();
        } else if (!m_points.empty()) {
            m_points.pop_back();
            draw(m_points);
        }
    }

    void finish() override
    {
        if (m_points.size() > 1)
            commit();
        Tool::finish();
    }

protected:
    void start(const Pointer& pointer) override
    {
        if (const auto point = m_editing.pointAt(pointer.pixel))
            m_points.push_back(m_editing.snapped(*point, m_blank));
        draw(m_points);
        if (m_blank.as<NavLink>() && m_points.size() == 2)
            finish();
    }

    void preview(const Pointer& pointer) override
    {
        std::vector<Position> points = m_points;
        if (const auto point = m_editing.pointAt(pointer.pixel))
            points.push_back(m_editing.snapped(*point, m_blank));
        draw(points);
    }

private:
    void draw(const std::vector<Position>& points)
    {
        show(points.empty() ? Layer() : ghostsOf(m_editing, {through(points)}));
    }

    Entity through(const std::vector<Position>& points) const
    {
        Entity entity = m_blank;
        entity.position = points.front();
        if (auto* route = entity.as<Route>())
            route->points = points;
        else
            entity.as<NavLink>()->to = points.back();
        return entity;
    }

    void commit()
    {
        Document& document = m_editing.document;
        const std::vector<int> selected = document.selection();
        document.beginGesture("Draw " + objectName().toLower());
        m_editing.place({}, {{through(m_points)}, {}});
        if (m_blank.as<Route>()) {
            document.editEntities({}, selected, [route = *document.current()](Entity& entity) {
                if (entity.as<Placer>())
                    connectTo(entity, route);
            });
        }
        document.endGesture();
    }

    Entity m_blank;
    std::vector<Position> m_points;
};

class ScatterTool : public Tool {
public:
    ScatterTool(Editing& editing, Entity placer)
        : Tool(editing, "Scatter")
        , m_placer(std::move(placer))
    {
    }

    QString hint() const override
    {
        return QString("Click or drag a circle to scatter %1 × %2 · + and − change the number · Esc to stop")
            .arg(m_editing.squadSize)
            .arg(toQString(m_placer.as<Placer>()->enemy));
    }
    void leave() override { show({}); }
    void cancel() override { finish(); }

    bool wantsKey(const QKeyEvent& key) const override { return stepFor(key) != 0 || Tool::wantsKey(key); }

    void keyPress(const QKeyEvent& key) override
    {
        constexpr int kLargestSquad = 200;
        m_editing.squadSize = std::clamp(m_editing.squadSize + stepFor(key), 1, kLargestSquad);
        if (stepFor(key) == 0)
            finish();
        draw();
    }

    void drag(const Pointer& pointer) override
    {
        const Vec3 centre = m_editing.document.toLevel(m_centre.value_or(Position(0)));
        const auto edge = m_editing.viewport.camera().pointAtHeight(pointer.pixel, centre.y);
        if (edge && glm::distance(*edge, centre) > 1)
            m_radius = glm::distance(*edge, centre);
        draw();
    }

    void release(const Pointer&) override
    {
        const std::vector<Entity> members = squad();
        if (!members.empty())
            m_editing.place(QString("Scatter %1 enemies").arg(members.size()), {members, {}});
        if (std::ssize(members) < m_editing.squadSize)
            m_editing.workbench.showMessage(
                QString("There is room for only %1 of %2 there.").arg(members.size()).arg(m_editing.squadSize));
        m_twist += 47;
        show({});
    }

protected:
    void start(const Pointer& pointer) override { preview(pointer); }

    void preview(const Pointer& pointer) override
    {
        m_centre = m_editing.pointAt(pointer.pixel);
        draw();
    }

private:
    static int stepFor(const QKeyEvent& key)
    {
        return key.key() == Qt::Key_Plus || key.key() == Qt::Key_Equal ? 1 : (key.key() == Qt::Key_Minus ? -1 : 0);
    }

    void draw()
    {
        Layer layer = ghostsOf(m_editing, squad());
        if (m_centre)
            layer.drawing.addRing(raised(m_editing.document.toLevel(*m_centre), 0.1f), m_radius, theme::kSelected, 2);
        show(std::move(layer));
    }

    /// The spots of a sunflower spiral where the enemy can stand.
    std::vector<Position> freeSpots(int tries, const std::vector<Position>& taken) const
    {
        constexpr double kGoldenAngle = 137.50776;
        const CharacterFields& character = *m_editing.characterOf(m_placer);
        const auto isCutOff = [&](Position spot) {
            return m_editing.walking.areApart(m_editing.document.toLevel(*m_centre), m_editing.document.toLevel(spot),
                                              character);
        };
        std::vector<Position> spots;
        for (int i = 0; i < tries; ++i) {
            const double angle = i * kGoldenAngle + m_twist;
            const Position arm =
                Position(sinDegrees(angle), 0, cosDegrees(angle)) * (m_radius * std::sqrt((i + 0.5) / tries));
            const auto floor = m_editing.floorUnder(*m_centre + arm + Position(0, 1, 0));
            if (!floor || std::abs(floor->y - m_centre->y) > 1.5 + m_radius * 0.2)
                continue;
            const auto spot = m_editing.document.world() ? m_editing.walkableNear(*floor, character) : floor;
            const auto crowds = [&](Position other) { return glm::distance(other, *spot) < character.radius * 2.2; };
            if (spot && !isCutOff(*spot) && glm::distance(*spot, *floor) < 0.6 && std::ranges::none_of(spots, crowds)
                && std::ranges::none_of(taken, crowds))
                spots.push_back(tidyPosition(*spot));
        }
        return spots;
    }

    std::vector<Entity> squad() const
    {
        std::vector<Position> taken;
        for (const Entity& entity : m_editing.document.layout().entities) {
            if (m_centre && (entity.as<Placer>() || entity.as<Player>())
                && glm::distance(entity.position, *m_centre) < m_radius + 2)
                taken.push_back(entity.position);
        }
        // Where walls or other enemies take up part of the circle, a tighter spiral makes up the number.
        std::vector<Position> best;
        for (int tries = m_editing.squadSize;
             m_centre && std::ssize(best) < m_editing.squadSize && tries <= m_editing.squadSize * 8;
             tries += tries / 3 + 1) {
            if (auto spots = freeSpots(tries, taken); spots.size() > best.size())
                best = std::move(spots);
        }
        std::vector<Entity> members(std::min(best.size(), static_cast<std::size_t>(m_editing.squadSize)), m_placer);
        for (std::size_t i = 0; i < members.size(); ++i)
            members[i].position = best[i];
        return members;
    }

    Entity m_placer;
    std::optional<Position> m_centre;
    float m_radius = 4;
    double m_twist = 0;
};

} // namespace

std::unique_ptr<Tool> makePlaceTool(Editing& editing, const QString& name, Group group)
{
    return std::make_unique<PlaceTool>(editing, name, std::move(group), false);
}

std::unique_ptr<Tool> makeFittingTool(Editing& editing, const QString& name, Group group)
{
    return std::make_unique<PlaceTool>(editing, name, std::move(group), true);
}

std::unique_ptr<Tool> makePathTool(Editing& editing, Kind kind)
{
    return std::make_unique<PathTool>(editing, kind);
}

std::unique_ptr<Tool> makeScatterTool(Editing& editing, Entity placer)
{
    return std::make_unique<ScatterTool>(editing, std::move(placer));
}

} // namespace garrison
