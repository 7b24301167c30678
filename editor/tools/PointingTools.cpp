#include "editor/document/Names.h"
#include "editor/scene/Shapes.h"
#include "editor/tools/Tools.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

namespace garrison {

namespace {

void circleEntity(Layer& layer, const Editing& editing, const Entity& entity, Colour colour)
{
    layer.drawing.markers.push_back({anchorOf(editing, entity), DrawList::Shape::Ring, colour, 28});
    layer.drawing.labels.push_back({anchorOf(editing, entity), entity.name, colour, 200});
}

class LinkTool : public Tool {
public:
    explicit LinkTool(Editing& editing)
        : Tool(editing, "Link")
    {
    }

    QString hint() const override
    {
        return m_from.empty() ? "Drag from a cause to its effect · a selected squad is linked as a whole · Esc to stop"
                              : QString("Click what %1 leads to · Shift links several").arg(toQString(m_from));
    }
    void drag(const Pointer& pointer) override { preview(pointer); }
    void cancel() override { finish(); }

    void release(const Pointer& pointer) override
    {
        Document& document = m_editing.document;
        const int from = document.indexOf(m_from);
        const int to = m_editing.entityAt(pointer.pixel);
        if (from == to)
            return;
        if (from != kNone && to != kNone) {
            if (const auto linked = linkEntities(document, from, to); !linked)
                m_editing.workbench.showMessage(toQString(linked.error().message));
            if (document.selection().size() < 2)
                document.select({from});
        }
        if (!pointer.modifiers.testFlag(Qt::ShiftModifier))
            m_from.clear();
        preview(pointer);
    }

protected:
    void start(const Pointer& pointer) override
    {
        if (const int index = m_editing.entityAt(pointer.pixel); index != kNone && !m_editing.document.find(m_from))
            m_from = m_editing.document.entity(index).name;
        preview(pointer);
    }

    void preview(const Pointer& pointer) override
    {
        const Document& document = m_editing.document;
        Layer layer{.behind = Behind::Shown};
        const int under = m_editing.entityAt(pointer.pixel);
        if (under != kNone)
            circleEntity(layer, m_editing, document.entity(under), theme::kSelected);
        const auto point = m_editing.pointAt(pointer.pixel);
        if (const Entity* from = document.find(m_from); from && (point || under != kNone)) {
            const Vec3 end = under != kNone ? anchorOf(m_editing, document.entity(under)) : document.toLevel(*point);
            layer.drawing.addArrow(anchorOf(m_editing, *from), end, theme::kSelected, 2.4f);
        }
        show(std::move(layer));
    }

private:
    std::string m_from;
};

class PickTool : public Tool {
public:
    PickTool(Editing& editing, const Property& property, std::function<void(const std::string&)> picked)
        : Tool(editing, "Pick")
        , m_property(property)
        , m_picked(std::move(picked))
    {
        // The field that asked belongs to the present selection.
        connect(&editing.document, &Document::selectionChanged, this, [this] {
            if (m_editing.tool() == this)
                finish();
        });
    }

    QString hint() const override
    {
        QStringList kinds;
        for (const Kind kind : m_property.kinds)
            kinds << toQString(infoOf(kind).title).toLower();
        return QString("Click %1 · Shift picks several · Esc to cancel")
            .arg(kinds.empty() ? "an entity" : "a " + kinds.join(" or "));
    }

protected:
    void start(const Pointer& pointer) override
    {
        const int index = m_editing.entityAt(pointer.pixel);
        if (index == kNone || !accepts(m_property, m_editing.document.entity(index)))
            return;
        m_picked(std::string(m_editing.document.entity(index).name));
        if (!pointer.modifiers.testFlag(Qt::ShiftModifier))
            finish();
    }

    void preview(const Pointer& pointer) override
    {
        Layer layer{.behind = Behind::Shown};
        if (const int index = m_editing.entityAt(pointer.pixel); index != kNone) {
            const Entity& entity = m_editing.document.entity(index);
            if (accepts(m_property, entity))
                circleEntity(layer, m_editing, entity, theme::kGood);
            else
                layer.drawing.labels.push_back({anchorOf(m_editing, entity), "wrong kind", theme::kBad, 200});
        }
        show(std::move(layer));
    }

private:
    const Property& m_property;
    std::function<void(const std::string&)> m_picked;
};

class RulerTool : public Tool {
public:
    explicit RulerTool(Editing& editing)
        : Tool(editing, "Ruler")
    {
    }

    QString hint() const override
    {
        return m_reading.isEmpty() ? "Drag between two points, or click each · Esc to stop" : m_reading;
    }
    void drag(const Pointer& pointer) override { preview(pointer); }
    void cancel() override { finish(); }

    void release(const Pointer& pointer) override
    {
        preview(pointer);
        if (glm::distance(pointer.pixel, m_firstPixel) > 4)
            m_from.reset();
    }

protected:
    void start(const Pointer& pointer) override
    {
        if (m_from)
            return;
        m_from = endAt(pointer.pixel);
        m_firstPixel = pointer.pixel;
    }

    void preview(const Pointer& pointer) override
    {
        if (const auto to = endAt(pointer.pixel); m_from && to)
            measure(*m_from, *to);
    }

private:
    std::optional<Vec3> endAt(Vec2 pixel) const
    {
        const int index = m_editing.entityAt(pixel);
        const auto point = index != kNone ? m_editing.document.entity(index).position : m_editing.pointAt(pixel);
        return point ? std::optional(m_editing.document.toLevel(*point)) : std::nullopt;
    }

    void measure(Vec3 from, Vec3 to)
    {
        const std::vector<Vec3> way = m_editing.walking.between(from, to);
        float walk = 0;
        for (std::size_t i = 1; i < way.size(); ++i)
            walk += glm::distance(way[i - 1], way[i]);
        const std::string straight = fmt::format("{:.1f} m", glm::distance(from, to));
        const std::string onFoot =
            way.empty() ? "no way on foot" : fmt::format("{:.1f} m on foot, {:.1f} s", walk, walk / Player().speed);
        m_reading = toQString(fmt::format("{} straight · {:+.1f} m in height · {}", straight, to.y - from.y, onFoot));

        Layer layer{.behind = Behind::Shown};
        layer.drawing.addPolyline(way, theme::kGood, 2.4f);
        layer.drawing.lines.push_back({from, to, theme::kSelected, 2, true});
        for (const Vec3 end : {from, to})
            layer.drawing.markers.push_back({end, DrawList::Shape::Ring, theme::kSelected, 9});
        layer.drawing.labels.push_back({glm::mix(from, to, 0.5f), straight, theme::kSelected, 201});
        layer.drawing.labels.push_back({to, onFoot, way.empty() ? theme::kBad : theme::kGood, 200});
        show(std::move(layer));
    }

    std::optional<Vec3> m_from;
    Vec2 m_firstPixel{0};
    QString m_reading;
};

} // namespace

std::unique_ptr<Tool> makeLinkTool(Editing& editing)
{
    return std::make_unique<LinkTool>(editing);
}

std::unique_ptr<Tool> makePickTool(Editing& editing, const Property& property,
                                   std::function<void(const std::string&)> picked)
{
    return std::make_unique<PickTool>(editing, property, std::move(picked));
}

std::unique_ptr<Tool> makeRulerTool(Editing& editing)
{
    return std::make_unique<RulerTool>(editing);
}

} // namespace garrison
