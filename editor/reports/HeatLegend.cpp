#include "editor/reports/HeatLegend.h"

#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <QEvent>
#include <QPainter>

#include <cmath>

namespace garrison {

namespace {

constexpr int kLegendPadding = 8;
constexpr int kSwatchWidth = 14;

} // namespace

HeatLegend::HeatLegend(QWidget* viewport)
    : QWidget(viewport)
{
    setObjectName("heat legend");
    setAttribute(Qt::WA_TransparentForMouseEvents);
    viewport->installEventFilter(this);
    hide();
}

void HeatLegend::showMap(const HeatMap& map, bool isStale)
{
    m_title = toQString(map.title) + (isStale ? " (out of date)" : "");
    m_stops = map.stops;
    m_reading.clear();
    setAccessibleName(m_title);
    const int width = std::max(190, fontMetrics().horizontalAdvance(m_title));
    resize(width + 2 * kLegendPadding, (m_stops.count() + 1) * (fontMetrics().height() + 2) + 2 * kLegendPadding);
    place();
    show();
    update();
}

void HeatLegend::setReading(float value)
{
    const QString reading = std::isnan(value) ? QString() : QString("here: %1").arg(std::round(value * 100) / 100);
    if (std::exchange(m_reading, reading) != reading)
        update();
}

void HeatLegend::place()
{
    move(parentWidget()->width() - width() - kLegendPadding, kLegendPadding);
}

bool HeatLegend::eventFilter(QObject*, QEvent* event)
{
    if (event->type() == QEvent::Resize)
        place();
    return false;
}

void HeatLegend::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(toQColor(theme::kWindow.faded(0.95f)));
    painter.drawRoundedRect(rect(), 5, 5);

    QRect row(kLegendPadding, kLegendPadding, width() - 2 * kLegendPadding, fontMetrics().height() + 2);
    painter.setPen(toQColor(theme::kText));
    painter.drawText(row, Qt::AlignTop, m_title);
    painter.setPen(toQColor(theme::kDimText));
    for (const HeatMap::Stop& stop : m_stops) {
        row.translate(0, row.height());
        painter.fillRect(QRect(row.topLeft(), QSize(kSwatchWidth, row.height())), toQColor(stop.colour));
        painter.drawText(row.adjusted(kSwatchWidth + 6, 0, 0, 0), Qt::AlignVCenter, toQString(stop.label));
    }
    painter.setPen(toQColor(theme::kText));
    painter.drawText(row, Qt::AlignVCenter | Qt::AlignRight, m_reading);
}

} // namespace garrison
