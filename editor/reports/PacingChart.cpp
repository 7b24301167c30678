#include "editor/reports/PacingChart.h"

#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <QMouseEvent>
#include <QPainter>

#include <algorithm>
#include <cmath>
#include <map>

namespace garrison {

PacingChart::PacingChart()
{
    setObjectName("pacing");
    setMouseTracking(true);
    setMinimumSize(200, 90);
    setStatusTip("Click to open the run in the debugger at that moment.");
    setCursor(Qt::PointingHandCursor);
}

void PacingChart::setRun(std::shared_ptr<const BotRun> run, int liveBudget)
{
    m_run = std::move(run);
    m_budget = liveBudget;
    m_hovered = kNone;
    update();
}

QRectF PacingChart::plot() const
{
    const double line = fontMetrics().height();
    return QRectF(rect()).adjusted(32, line + 4, -8, -line - 1);
}

double PacingChart::xOfSecond(double second) const
{
    return plot().left() + plot().width() * second / m_run->pacing.count();
}

int PacingChart::xOfFrame(int frame) const
{
    return static_cast<int>(xOfSecond(static_cast<double>(frame) / kFramesPerSecond));
}

int PacingChart::frameAt(double x) const
{
    const double second = (x - plot().left()) / plot().width() * m_run->pacing.count();
    return std::clamp(static_cast<int>(second * kFramesPerSecond), 0, m_run->frames - 1);
}

void PacingChart::mouseMoveEvent(QMouseEvent* event)
{
    m_hovered = m_run ? frameAt(event->position().x()) / kFramesPerSecond : kNone;
    update();
}

void PacingChart::mousePressEvent(QMouseEvent* event)
{
    if (m_run && event->button() == Qt::LeftButton)
        emit frameChosen(frameAt(event->position().x()));
}

void PacingChart::leaveEvent(QEvent*)
{
    m_hovered = kNone;
    update();
}

void PacingChart::paintEvent(QPaintEvent*)
{
    if (!m_run)
        return;
    QPainter painter(this);
    const QRectF area = plot();
    const double split = area.top() + area.height() * 0.72;
    paintEncounters(painter, area);
    paintClock(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    paintEnemies(painter, QRectF(area.topLeft(), QPointF(area.right(), split)));
    paintDamage(painter, QRectF(QPointF(area.left(), split + 3), area.bottomRight()));
    paintKey(painter);
    if (m_hovered != kNone) {
        painter.setPen(toQColor(theme::kText));
        painter.drawLine(QLineF(xOfSecond(m_hovered + 0.5), area.top(), xOfSecond(m_hovered + 0.5), area.bottom()));
    }
}

/// Encounters overlap and interrupt each other, so each stretch of a few pixels goes to the one that leads in it.
void PacingChart::paintEncounters(QPainter& painter, const QRectF& area) const
{
    constexpr double kStretch = 16; // pixels
    const Array<Pace>& pacing = m_run->pacing;
    const int seconds = std::max(1, static_cast<int>(kStretch * pacing.count() / area.width()));
    const auto leaderFrom = [&](int first) {
        std::map<int, int> shares{{kNone, 0}};
        for (int i = first; i < std::min(first + seconds, pacing.count()); ++i)
            shares[pacing[i].encounter] += pacing[i].fighting;
        return std::ranges::max_element(shares, {}, [](const auto& share) { return share.second; })->first;
    };
    for (int first = 0, end = 0; first < pacing.count(); first = end) {
        const int encounter = leaderFrom(first);
        for (end = first + seconds; end < pacing.count() && leaderFrom(end) == encounter;)
            end += seconds;
        if (encounter == kNone)
            continue;
        const QRectF band(QPointF(xOfSecond(first), area.top()),
                          QPointF(xOfSecond(std::min(end, pacing.count())) - 2, area.bottom()));
        painter.fillRect(band, toQColor(theme::kText.faded(0.06f)));
        painter.setPen(toQColor(theme::kDimText));
        const QString name = toQString(m_run->encounters[encounter].name);
        const QString fitted = fontMetrics().elidedText(name, Qt::ElideRight, static_cast<int>(band.width()) - 2);
        if (fitted == name || fitted.size() > 3)
            painter.drawText(band.adjusted(2, 0, 0, 0), fitted);
    }
}

void PacingChart::paintSeries(QPainter& painter, const QRectF& area, double most,
                              const std::function<double(const Pace&)>& valueOf, Colour colour, float opacity) const
{
    QPolygonF outline{area.bottomLeft()};
    for (int second = 0; second < m_run->pacing.count(); ++second) {
        const double y = area.bottom() - area.height() * valueOf(m_run->pacing[second]) / most;
        outline << QPointF(xOfSecond(second), y) << QPointF(xOfSecond(second + 1), y);
    }
    outline << area.bottomRight();
    painter.setPen(Qt::NoPen);
    painter.setBrush(toQColor(colour.faded(opacity)));
    painter.drawPolygon(outline);
    painter.setPen(QPen(toQColor(colour), 1));
    painter.drawPolyline(outline);
}

void PacingChart::paintScale(QPainter& painter, double y, double value) const
{
    painter.setPen(toQColor(theme::kDimText));
    painter.drawText(QRectF(0, y - 10, plot().left() - 4, 20), Qt::AlignRight | Qt::AlignVCenter,
                     QString::number(std::round(value)));
}

void PacingChart::paintEnemies(QPainter& painter, const QRectF& area) const
{
    // A budget far above the peak would flatten the curve.
    const int top = m_budget <= 3 * m_run->peakLive ? std::max(m_budget, m_run->peakLive) : m_run->peakLive;
    const QRectF curves = area.adjusted(0, fontMetrics().height(), 0, 0);
    const double most = std::max(1, top);
    paintSeries(painter, curves, most, &Pace::live, theme::kAccent, 0.2f);
    paintSeries(painter, curves, most, &Pace::fighting, theme::kWarning, 0.6f);
    paintScale(painter, curves.top(), most);
    if (m_budget <= top) {
        const double y = curves.bottom() - curves.height() * m_budget / most;
        painter.setPen(QPen(toQColor(m_run->peakLive > m_budget ? theme::kBad : theme::kDimText), 1, Qt::DashLine));
        painter.drawLine(QLineF(area.left(), y, area.right(), y));
        painter.drawText(QRectF(area.left(), y, area.width(), 20), Qt::AlignRight | Qt::AlignTop, "budget");
    }
}

void PacingChart::paintDamage(QPainter& painter, const QRectF& area) const
{
    const double most = std::max(1.0f, std::ranges::max(m_run->pacing, {}, &Pace::damage).damage);
    paintSeries(painter, area, most, &Pace::damage, theme::kBad, 0.7f);
    paintScale(painter, area.top() + 4, most);
    painter.setPen(QPen(toQColor(theme::kText), 2));
    for (const Incident& death : m_run->deaths) {
        const QPointF middle(xOfFrame(death.frame), area.top() + 2);
        painter.drawLine(middle - QPointF(4, 4), middle + QPointF(4, 4));
        painter.drawLine(middle - QPointF(4, -4), middle + QPointF(4, -4));
    }
}

void PacingChart::paintClock(QPainter& painter) const
{
    constexpr int kLeastGap = 60; // pixels
    int step = 5; // seconds
    for (const int longer : {10, 30, 60, 120, 300, 600, 1800, 7200})
        step = xOfSecond(step) - xOfSecond(0) < kLeastGap ? longer : step;
    painter.setPen(toQColor(theme::kDimText));
    for (int second = 0; xOfSecond(second) < plot().right() - 12; second += step)
        painter.drawText(QRectF(xOfSecond(second) - 30, plot().bottom() + 1, 60, 20), Qt::AlignHCenter,
                         toQString(clockOf(second * kFramesPerSecond)));
}

/// Under the pointer, it gives that second's values.
void PacingChart::paintKey(QPainter& painter) const
{
    double x = plot().left();
    const auto write = [&](const QString& text, Colour colour) {
        painter.setPen(toQColor(colour));
        painter.drawText(QPointF(x, fontMetrics().ascent() + 2), text);
        x += fontMetrics().horizontalAdvance(text) + 12;
    };
    const Pace* pace = m_hovered == kNone ? nullptr : &m_run->pacing[m_hovered];
    write(pace ? QString("■ %1 live").arg(pace->live) : "■ live", theme::kAccent);
    write(pace ? QString("■ %1 fighting").arg(pace->fighting) : "■ fighting", theme::kWarning);
    write(pace ? QString("■ %1 damage").arg(std::round(pace->damage)) : "■ damage a second", theme::kBad);
    if (pace)
        write(toQString(clockOf(m_hovered * kFramesPerSecond)) + ' '
                  + (pace->encounter == kNone ? "" : toQString(m_run->encounters[pace->encounter].name)),
              theme::kText);
    else if (!m_run->deaths.empty())
        write("✕ death", theme::kText);
}

} // namespace garrison
