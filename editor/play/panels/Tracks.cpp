#include "editor/play/panels/Tracks.h"

#include "core/replay/overlays/Overlays.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <QPainter>

#include <algorithm>

namespace garrison {

constexpr Colour kStaggered = Colour::rgb(0xf08bf0);

Tracks::Tracks(double first, double end, int left, int right)
    : m_first(first)
    , m_end(end)
    , m_left(left)
    , m_scale(std::max(1, right - left) / (end - first))
{
}

void Tracks::paintRuler(QPainter& painter, const QRect& row) const
{
    constexpr double kLeastGap = 64; // pixels
    static constexpr int kStrides[] = {1,   2,    5,    10,   30,    60,    120,    300,
                                       600, 1800, 3600, 7200, 18000, 36000, 216000, 864000};
    const int stride = *std::find_if(std::begin(kStrides), std::end(kStrides) - 1,
                                     [&](int frames) { return frames * m_scale >= kLeastGap; });
    painter.setPen(toQColor(theme::kDimText));
    for (int frame = static_cast<int>(m_first) / stride * stride; frame < m_end; frame += stride) {
        const int seconds = frame / kFramesPerSecond;
        const QString text = stride < kFramesPerSecond
            ? QString::number(frame)
            : QString("%1:%2").arg(seconds / 60).arg(seconds % 60, 2, 10, QChar('0'));
        painter.drawLine(QLineF(xOf(frame), row.bottom() - 5, xOf(frame), row.bottom()));
        if (xOf(frame) + 3 + painter.fontMetrics().horizontalAdvance(text) < row.right())
            painter.drawText(QRectF(xOf(frame) + 3, row.top(), kLeastGap, row.height()), Qt::AlignVCenter, text);
    }
}

void Tracks::paintLiveCount(QPainter& painter, const QRect& row, const History& history, int budget) const
{
    const Array<FrameSample>& samples = history.samples();
    const int top = std::max({1, budget + budget / 8, std::ranges::max(samples, {}, &FrameSample::live).live});
    const auto yOf = [&](int live) { return row.bottom() + 1 - (row.height() - 2) * live / top; };
    for (int x = row.left(); x <= row.right(); ++x) {
        const int from = std::max(history.firstFrame(), static_cast<int>(frameAt(x)));
        int live = 0;
        for (int frame = from;
             frame < std::min(history.lastFrame() + 1, std::max(from + 1, static_cast<int>(frameAt(x + 1)))); ++frame)
            live = std::max(live, history.sampleOf(frame).live);
        painter.fillRect(x, yOf(live), 1, yOf(0) - yOf(live),
                         toQColor(live > budget ? theme::kBad : theme::kAccent.faded(0.6f)));
    }
    painter.setPen(QPen(toQColor(theme::kBad.faded(0.8f)), 1, Qt::DashLine));
    painter.drawLine(row.left(), yOf(budget), row.right(), yOf(budget));
}

void Tracks::paintSpans(QPainter& painter, const QRect& row, const World& world, const History& history,
                        EntityId entity) const
{
    const Array<Track::Stretch>& stretches = history.trackOf(entity).stretches;
    for (int i = 0; i < stretches.count(); ++i) {
        const Track::Stretch& stretch = stretches[i];
        const double left = std::max<double>(xOf(stretch.frame), row.left());
        const double right = std::min<double>(
            xOf(i + 1 < stretches.count() ? stretches[i + 1].frame : history.lastFrame() + 1), row.right() + 1);
        if (!stretch.alive || right <= left)
            continue;
        const QRectF span(left, row.top() + 2, right - left, row.height() - 4);
        if (stretch.target == kNone)
            painter.fillRect(span.adjusted(0, span.height() / 2 - 1, 0, 1 - span.height() / 2),
                             toQColor(theme::kDimText.faded(0.7f)));
        else
            painter.fillRect(span, toQColor(targetColour(world, stretch.target).faded(0.45f)));
        if (stretch.stuck)
            painter.fillRect(span, QBrush(toQColor(theme::kWarning), Qt::BDiagPattern));
        const QString name = stretch.target == kNone ? QString() : toQString(world.nameOf(stretch.target));
        if (!name.isEmpty() && painter.fontMetrics().horizontalAdvance(name) + 16 < span.width()) {
            painter.setPen(toQColor(theme::kText));
            painter.drawText(QRectF(left + 9, row.top(), span.width(), row.height()), Qt::AlignVCenter, name);
        }
    }
}

bool Tracks::paintDetail(QPainter& painter, const QRect& row, const World& world, const Event& event) const
{
    const double x = xOf(event.frame + 0.5);
    const double foot = row.bottom() - 3;
    const auto letter = [&](const QString& text, Colour colour) {
        painter.setPen(toQColor(colour));
        painter.drawText(QRectF(x - 8, row.top(), 16, row.height()), Qt::AlignCenter, text);
        return true;
    };
    switch (event.kind) {
    case EventKind::Ability:
        if (event.ability != kNone)
            painter.fillRect(QRectF(x, foot - 1, world.abilities[event.ability].windUp * m_scale, 2),
                             toQColor(theme::kWarning));
        return true;
    case EventKind::Landed:
    case EventKind::Missed:
    case EventKind::Interrupted:
        painter.setPen(QPen(toQColor(event.kind == EventKind::Landed
                                         ? theme::kWarning
                                         : (event.kind == EventKind::Missed ? theme::kText : kStaggered)),
                            1.2));
        painter.setBrush(toQColor(event.kind == EventKind::Landed ? theme::kWarning : theme::kField));
        painter.drawEllipse(QPointF(x, foot), 2.4, 2.4);
        return true;
    case EventKind::Staggered:
        painter.fillRect(QRectF(x, row.top() + 2, std::max(2.0, event.frames * m_scale), row.height() - 4),
                         toQColor(kStaggered.faded(0.6f)));
        return true;
    case EventKind::Moved:
    case EventKind::Arrived:
        painter.setPen(Qt::NoPen);
        painter.setBrush(toQColor(event.kind == EventKind::Moved ? theme::kText : theme::kGood));
        painter.drawPolygon(QPolygonF(QList<QPointF>{{-3, 1}, {3, 1}, {0, 6}}).translated(x, row.top()));
        return true;
    case EventKind::Suspicious:
        return letter("?", theme::kWarning);
    case EventKind::Searching:
        return letter("[", theme::kGood);
    case EventKind::GaveUp:
        return letter("]", theme::kGood);
    default:
        return false;
    }
}

void Tracks::paintEvents(QPainter& painter, const ById<EntityId, QRect>& rows, const World& world,
                         const History& history) const
{
    constexpr double kLeastScaleForDetail = 0.1;
    ById<EntityId, int> lastHitAt; // The pixel, so that a long run's hits are not painted over each other.
    lastHitAt.fill(rows.count(), kNone);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Event& event : history.eventsBetween(static_cast<int>(m_first), static_cast<int>(m_end))) {
        const QRect& row = rows[event.who];
        if (row.isNull() || (m_scale >= kLeastScaleForDetail && paintDetail(painter, row, world, event)))
            continue;
        const QPointF at(xOf(event.frame + 0.5), QRectF(row).center().y());
        const auto fill = [&](Colour colour, const QPolygonF& shape) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(toQColor(colour));
            painter.drawPolygon(shape.translated(at));
        };
        if (event.kind == EventKind::Spawned || event.kind == EventKind::Respawned) {
            fill(theme::kGood, QList<QPointF>{{0, -5}, {6, 0}, {0, 5}});
        } else if (event.kind == EventKind::Threshold) {
            fill(theme::kSelected, QList<QPointF>{{0, -5}, {4, 0}, {0, 5}, {-4, 0}});
        } else if (event.kind == EventKind::Died) {
            painter.setPen(QPen(toQColor(theme::kText), 2));
            painter.drawLine(at + QPointF(-4, -4), at + QPointF(4, 4));
            painter.drawLine(at + QPointF(-4, 4), at + QPointF(4, -4));
        } else if (const int x = static_cast<int>(at.x());
                   event.kind == EventKind::Damaged && x != lastHitAt[event.who]) {
            lastHitAt[event.who] = x;
            painter.fillRect(x, row.top() + 2, 2, row.height() - 4, toQColor(theme::kBad));
        }
    }
    painter.setRenderHint(QPainter::Antialiasing, false);
}

} // namespace garrison
