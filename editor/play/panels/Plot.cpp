#include "editor/play/panels/Plot.h"

#include "editor/play/Playback.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <QMouseEvent>
#include <QPainter>

#include <algorithm>

namespace garrison {

constexpr int kPlotMargin = 6; // pixels

Plot::Plot(Playback& playback)
    : m_playback(playback)
{
    setMinimumSize(80, 60);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void Plot::display(Data data)
{
    m_data = std::move(data);
    update();
}

float Plot::highest() const
{
    float highest = m_data.limit;
    for (int i = 0; i < m_data.frames; ++i) {
        float value = 0;
        for (const Series& series : m_data.series) {
            if (i < series.values.count())
                value = m_data.isStacked ? value + series.values[i] : std::max(value, series.values[i]);
        }
        highest = std::max(highest, value);
    }
    return highest > 0 ? highest : 1;
}

int Plot::paintKey(QPainter& painter) const
{
    constexpr int kSwatch = 11;
    const QFontMetrics metrics = painter.fontMetrics();
    QPoint pen(kPlotMargin, 2 + metrics.ascent());
    painter.setPen(toQColor(theme::kText));
    painter.drawText(pen, m_data.title);
    pen.rx() += metrics.horizontalAdvance(m_data.title) + kSwatch;
    painter.setPen(toQColor(theme::kDimText));
    for (const Series& series : m_data.series) {
        const int needed = kSwatch + metrics.horizontalAdvance(series.name);
        if (pen.x() + needed > width() - kPlotMargin)
            pen = {kPlotMargin, pen.y() + metrics.height()};
        painter.fillRect(pen.x(), pen.y() - 8, 7, 7, toQColor(series.colour));
        painter.drawText(pen + QPoint(kSwatch, 0), series.name);
        pen.rx() += needed + 8;
    }
    return pen.y() + metrics.descent() + 3;
}

void Plot::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    QFont smaller = font();
    smaller.setPointSizeF(smaller.pointSizeF() * 0.9);
    painter.setFont(smaller);
    const QRectF area = QRectF(rect()).adjusted(kPlotMargin, paintKey(painter), -kPlotMargin, -kPlotMargin);
    painter.fillRect(area, toQColor(theme::kField));
    painter.setClipRect(area);
    const float top = highest();
    const double frameWidth = area.width() / m_data.frames;
    const auto xOf = [&](int i) { return area.left() + i * frameWidth; };
    const auto yOf = [&](float value) { return area.bottom() - 1 - (area.height() - 2) * value / (top * 1.1); };

    Array<float> floors;
    floors.fill(m_data.frames);
    for (const Series& series : m_data.series) {
        painter.setPen(QPen(toQColor(series.colour), 1.5));
        for (int i = 0; i < std::min(series.values.count(), m_data.frames); ++i) {
            const float value = series.values[i];
            if (m_data.isStacked && value > 0) {
                painter.fillRect(QRectF(QPointF(xOf(i), yOf(floors[i] + value)),
                                        QPointF(xOf(i) + std::max(frameWidth, 1.0), yOf(floors[i]))),
                                 toQColor(series.colour));
                floors[i] += value;
            } else if (!m_data.isStacked && value >= 0) {
                const float before = i > 0 && series.values[i - 1] >= 0 ? series.values[i - 1] : value;
                painter.drawLine(QPointF(xOf(i), yOf(before)), QPointF(xOf(i + 1), yOf(value)));
            }
        }
    }
    if (m_data.limit > 0) {
        painter.setPen(QPen(toQColor(theme::kBad), 1, Qt::DashLine));
        painter.drawLine(QLineF(area.left(), yOf(m_data.limit), area.right(), yOf(m_data.limit)));
    }
    const double now = xOf(m_playback.frame() - m_data.firstFrame) + frameWidth / 2;
    painter.setPen(toQColor(theme::kText));
    painter.drawLine(QLineF(now, area.top(), now, area.bottom()));
    const QString scale = QString::number(top, top < 10 ? 'g' : 'f', top < 10 ? 2 : 0);
    const QRectF corner = painter.boundingRect(area.adjusted(2, 0, 0, 0), Qt::AlignLeft | Qt::AlignTop, scale);
    painter.fillRect(corner.adjusted(-2, 0, 2, 0), toQColor(theme::kField.faded(0.85f)));
    painter.setPen(toQColor(theme::kDimText));
    painter.drawText(corner, scale);
}

void Plot::mousePressEvent(QMouseEvent* event)
{
    m_dragged = {m_data.firstFrame, m_data.frames};
    m_playback.pause();
    mouseMoveEvent(event);
}

void Plot::mouseMoveEvent(QMouseEvent* event)
{
    const double share = (event->position().x() - kPlotMargin) / (width() - 2 * kPlotMargin);
    m_playback.seek(m_dragged.first + static_cast<int>(std::clamp(share, 0.0, 1.0) * m_dragged.second));
}

} // namespace garrison
