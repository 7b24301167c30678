#include "editor/document/Operations.h"
#include "editor/panels/Panels.h"
#include "editor/panels/WiringGraph.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>
#include <QScrollArea>

#include <unordered_map>
#include <utility>

namespace garrison {

namespace {

constexpr QSizeF kNodeSize(164, 21);
constexpr QSizeF kNodePitch(194, 29);

/// A click selects, a double click goes there, and a drag from one node to another links them.
class WiringCanvas : public QWidget {
public:
    WiringCanvas(Editing& editing, QScrollArea& scroll)
        : m_editing(editing)
        , m_document(editing.document)
        , m_scroll(scroll)
    {
        setObjectName("wiring");
        connect(&m_document, &Document::changed, this, [this](const Change& change) {
            const bool isRewired = !change.isInPlace() || change.after.header
                || !std::ranges::equal(
                    change.before.entities, change.after.entities,
                    [](const Entity& a, const Entity& b) { return a.name == b.name && a.fields == b.fields; });
            isRewired ? invalidate() : update();
        });
        connect(&m_document, &Document::selectionChanged, this, [this] {
            m_wantsReveal = !m_dragged;
            invalidate();
        });
        connect(&editing, &Editing::wiringLit, this, [this](const std::vector<WiringLight>& lights) {
            m_lights.clear();
            for (const WiringLight& light : lights)
                m_lights.emplace(light.name, light);
            update();
        });
    }

    void setSelectedOnly(bool selectedOnly)
    {
        m_selectedOnly = selectedOnly;
        invalidate();
    }

protected:
    void paintEvent(QPaintEvent* event) override
    {
        arrange();
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        if (m_graph.nodes.empty()) {
            painter.setPen(toQColor(theme::kDimText));
            painter.drawText(rect(), Qt::AlignCenter,
                             "Nothing is wired here. Press L, then drag from one entity to another in the viewport.");
        }
        for (const WiringGraph::Edge& edge : m_graph.edges) {
            if (frameOf(edge.from).united(frameOf(edge.to)).adjusted(-40, -20, 40, 20).intersects(event->rect()))
                paintEdge(painter, edge);
        }
        for (int block = 0; block < m_graph.blocks.count(); ++block) {
            if (m_graph.blocks[block].nodeCount > 1 && frameOf(block).intersects(event->rect())) {
                painter.setPen(Qt::NoPen);
                painter.setBrush(toQColor(theme::kLine));
                painter.drawRoundedRect(frameOf(block), 7, 7);
            }
        }
        for (int node = 0; node < m_graph.nodes.count(); ++node) {
            if (boxOf(node).adjusted(-4, -4, 4, 4).intersects(event->rect()))
                paintNode(painter, node);
        }
        if (m_dragged) {
            painter.setPen(QPen(toQColor(theme::kSelected), 1.6));
            painter.drawLine(*m_dragged);
        }
    }

    void mousePressEvent(QMouseEvent* event) override
    {
        const int entity = entityAt(event->position());
        if (entity == kNone || event->button() != Qt::LeftButton)
            return;
        m_dragged = QLineF(event->position(), event->position());
        std::vector<int> selection =
            event->modifiers().testFlag(Qt::ShiftModifier) ? m_document.selection() : std::vector<int>();
        selection.push_back(entity);
        m_chosen = std::move(selection);
    }

    void mouseMoveEvent(QMouseEvent* event) override
    {
        if (m_dragged)
            m_dragged->setP2(event->position());
        update();
    }

    void mouseReleaseEvent(QMouseEvent* event) override
    {
        const int from = m_dragged ? entityAt(m_dragged->p1()) : kNone;
        const int to = entityAt(event->position());
        if (from == to && from != kNone)
            m_document.select(m_chosen);
        m_dragged.reset();
        if (const auto linked =
                from == kNone || to == kNone || from == to ? Result<>() : linkEntities(m_document, from, to);
            !linked)
            m_editing.workbench.showMessage(toQString(linked.error().message));
        update();
    }

    void mouseDoubleClickEvent(QMouseEvent* event) override
    {
        if (const int entity = entityAt(event->position()); entity != kNone)
            m_editing.workbench.goTo(m_document.entity(entity).name);
    }

private:
    void invalidate()
    {
        m_isStale = true;
        update();
    }

    void arrange()
    {
        if (!std::exchange(m_isStale, false))
            return;
        m_graph = WiringGraph::of(m_document, m_selectedOnly);
        QPoint reveal;
        for (int node = 0; node < m_graph.nodes.count(); ++node)
            reveal = &entityOf(node) == m_document.current() && m_wantsReveal ? boxOf(node).center().toPoint() : reveal;
        m_wantsReveal = false;
        const QSize size =
            QSizeF(m_graph.columns * kNodePitch.width() + 10, m_graph.rows * kNodePitch.height() + 12).toSize();
        // Later, since this may be in the middle of painting.
        const auto fit = [this, size, reveal] {
            setMinimumSize(size.boundedTo({QWIDGETSIZE_MAX, QWIDGETSIZE_MAX}));
            resize(minimumSize().expandedTo(m_scroll.viewport()->size()));
            if (!reveal.isNull())
                m_scroll.ensureVisible(reveal.x(), reveal.y(), 100, 40);
        };
        QMetaObject::invokeMethod(this, fit, Qt::QueuedConnection);
    }

    const Entity& entityOf(int node) const { return m_document.entity(m_graph.nodes[node].entity); }

    QRectF boxOf(int node) const
    {
        return {QPointF(12.5 + m_graph.nodes[node].column * kNodePitch.width(),
                        8.5 + m_graph.nodes[node].row * kNodePitch.height()),
                kNodeSize};
    }

    QRectF frameOf(int index) const
    {
        const WiringGraph::Block& block = m_graph.blocks[index];
        const double margin = block.nodeCount > 1 ? 3 : 0;
        return (boxOf(block.firstNode) | boxOf(block.firstNode + block.columns - 1)
                | boxOf(block.firstNode + block.nodeCount - 1))
            .adjusted(-margin, -margin, margin, margin);
    }

    int entityAt(QPointF pixel)
    {
        arrange();
        for (int node = 0; node < m_graph.nodes.count(); ++node) {
            if (boxOf(node).contains(pixel) && m_editing.layers.canSelect(entityOf(node)))
                return m_graph.nodes[node].entity;
        }
        return kNone;
    }

    const WiringLight* lightOf(int node) const
    {
        const auto found = m_lights.find(entityOf(node).name);
        return found == m_lights.end() ? nullptr : &found->second;
    }

    void paintEdge(QPainter& painter, const WiringGraph::Edge& edge) const
    {
        const WiringGraph::Block& cause = m_graph.blocks[edge.from];
        const WiringGraph::Block& effect = m_graph.blocks[edge.to];
        const QPointF from(frameOf(edge.from).right(), boxOf(cause.firstNode).center().y());
        const QPointF to(frameOf(edge.to).left() - 1, boxOf(effect.firstNode).center().y());
        // An edge that runs backwards, or past a column, dips under the nodes in between.
        const double dip = std::abs(to.x() - from.x()) > kNodeSize.width() - 1 ? 20 : 0;
        QPainterPath path(from);
        path.cubicTo(from + QPointF(20, dip), to + QPointF(-26, dip), to - QPointF(5, 0));

        float glow = 0;
        bool isChosen = false;
        for (const WiringGraph::Block* block : {&cause, &effect}) {
            for (int node = block->firstNode; node < block->firstNode + block->nodeCount; ++node) {
                glow = std::max(glow, block == &cause && lightOf(node) ? lightOf(node)->glow : 0);
                isChosen = isChosen || m_document.isSelected(m_graph.nodes[node].entity);
            }
        }
        const QColor colour = toQColor(
            glow > 0 || isChosen ? theme::kSelected : infoOf(entityOf(cause.firstNode).kind()).colour.faded(0.7f));
        painter.strokePath(path, QPen(colour, 1.3 + glow * 2, edge.isCall ? Qt::SolidLine : Qt::DashLine));
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        painter.drawPolygon(QPolygonF({to, to + QPointF(-6, -3.5), to + QPointF(-6, 3.5)}));
    }

    void paintNode(QPainter& painter, int node) const
    {
        const Entity& entity = entityOf(node);
        const WiringLight* light = lightOf(node);
        const bool isChosen = m_document.isSelected(m_graph.nodes[node].entity);
        QRectF box = boxOf(node);
        painter.setPen(
            QPen(toQColor(isChosen ? theme::kSelected : (light ? light->colour : theme::kLine)), isChosen ? 1.6 : 1));
        painter.setBrush(toQColor(theme::kField));
        painter.drawRoundedRect(box, 5, 5);
        kindIcon(entity.kind()).paint(&painter, QRectF(box.topLeft() + QPointF(5, 4), QSizeF(14, 14)).toRect());
        if (light) {
            painter.setBrush(toQColor(light->colour.faded(0.1f + light->glow * 0.45f)));
            painter.drawRoundedRect(box, 5, 5);
            painter.setPen(toQColor(light->colour));
            QFont smaller = font();
            smaller.setPointSizeF(smaller.pointSizeF() - 1.5);
            painter.setFont(smaller);
            painter.drawText(box.adjusted(0, 0, -6, 0), Qt::AlignRight | Qt::AlignVCenter, toQString(light->status));
            box.adjust(0, 0, -painter.fontMetrics().horizontalAdvance(toQString(light->status)) - 4, 0);
            painter.setFont(font());
        }
        box.adjust(24, 0, -5, 0);
        painter.setPen(toQColor(entity.enabled ? theme::kText : theme::kDimText));
        painter.drawText(box, Qt::AlignVCenter,
                         fontMetrics().elidedText(toQString(entity.name), Qt::ElideMiddle, qRound(box.width())));
    }

    Editing& m_editing;
    Document& m_document;
    QScrollArea& m_scroll;
    WiringGraph m_graph;
    std::unordered_map<std::string, WiringLight> m_lights;
    std::optional<QLineF> m_dragged;
    std::vector<int> m_chosen; ///< What the press selects, unless it turns out to draw a link.
    bool m_isStale = true;
    bool m_wantsReveal = false;
    bool m_selectedOnly = false;
};

} // namespace

QWidget* makeWiringPanel(Editing& editing)
{
    auto* scroll = new QScrollArea;
    auto* canvas = new WiringCanvas(editing, *scroll);
    scroll->setWidget(canvas);
    scroll->setWidgetResizable(true);
    auto* selectedOnly = new QCheckBox("Only the selection's wiring");
    QObject::connect(selectedOnly, &QCheckBox::toggled, canvas, &WiringCanvas::setSelectedOnly);

    auto* row = new QHBoxLayout;
    row->setContentsMargins(12, 4, 12, 0);
    row->addWidget(selectedOnly);
    QLabel* legend = makeHintLabel("Solid: calls. Dashed: listens to. Drag between two to link them.");
    legend->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    row->addWidget(legend, 1);
    auto* panel = new QWidget;
    auto* column = new QVBoxLayout(panel);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addLayout(row);
    column->addWidget(scroll, 1);
    return panel;
}

} // namespace garrison
