#include "editor/forms/CurvePreview.h"

#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace garrison {

static QString briefNumber(double value)
{
    constexpr double kAsGoodAsEndless = 1e4;
    return std::abs(value) >= kAsGoodAsEndless ? "∞" : QString::number(value, 'g', std::abs(value) < 100 ? 2 : 4);
}

CurvePreview::CurvePreview(const Readings* readings, bool isSmall)
    : m_readings(readings)
    , m_isSmall(isSmall)
{
    setObjectName("curve");
    setProperty(kShowsReadings, true);
    setFixedHeight(isSmall ? 52 : 72);
    if (isSmall) {
        QFont smaller = font();
        smaller.setPixelSize(11);
        setFont(smaller);
    }
}

void CurvePreview::display(const Consideration& consideration, const std::string& owner, const QString& prefix)
{
    m_consideration = consideration;
    m_owner = owner;
    const bool isNamed = consideration.input == Measure::Variable && !consideration.name.empty();
    m_title = prefix + (isNamed ? toQString(consideration.name) : titleOf(nameOf(consideration.input)));
    update();
}

std::optional<double> CurvePreview::present() const
{
    return m_readings ? m_readings->measured(m_owner, m_consideration) : std::nullopt;
}

void CurvePreview::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(toQColor(theme::kField));
    painter.drawRoundedRect(rect(), 4, 4);

    // The margin shows what lies beyond the ends, where a step often is.
    const auto [least, most] = std::minmax(m_consideration.from, m_consideration.to);
    const double margin = most > least ? (m_isSmall ? (most - least) / 8 : 0) : 1;
    const double left = least - margin;
    const double right = most + margin;
    const double top = std::max({m_consideration.low, m_consideration.high, 1.0});
    const QRectF plot = m_isSmall ? QRectF(rect()).adjusted(6, 17, -6, -16) : QRectF(rect()).adjusted(30, 8, -8, -18);
    const auto pointAt = [&](double measured) {
        return QPointF(plot.left() + plot.width() * std::clamp((measured - left) / (right - left), 0.0, 1.0),
                       plot.bottom() - plot.height() * m_consideration.respond(measured) / top);
    };
    QPolygonF curve;
    for (int step = 0; step <= 100; ++step)
        curve << pointAt(glm::mix(left, right, step / 100.0));
    painter.setBrush(toQColor(theme::kAccent.faded(0.15f)));
    painter.drawPolygon(curve + QPolygonF({plot.bottomRight(), plot.bottomLeft()}));
    painter.setPen(QPen(toQColor(theme::kAccent), 1.8));
    painter.drawPolyline(curve);

    painter.setPen(toQColor(theme::kDimText));
    const QRectF foot(plot.left(), plot.bottom() + 2, plot.width(), 15);
    painter.drawText(foot, Qt::AlignLeft, QString::number(m_isSmall ? least : left));
    painter.drawText(foot, Qt::AlignRight, QString::number(m_isSmall ? most : right));
    if (m_isSmall) {
        painter.drawText(QRectF(plot.left(), 0, plot.width(), 15), Qt::AlignLeft,
                         fontMetrics().elidedText(m_title, Qt::ElideRight, width() - 12));
    } else {
        const QRectF side(0, plot.top() - 6, plot.left() - 5, plot.height() + 12);
        painter.drawText(side, Qt::AlignRight | Qt::AlignTop, QString::number(top));
        painter.drawText(side, Qt::AlignRight | Qt::AlignBottom, "0");
    }
    QString caption = m_isSmall ? "" : m_title;
    if (const std::optional<double> measured = present()) {
        const double factor = m_consideration.respond(*measured);
        const QColor colour = toQColor(factor > 0 ? theme::kSelected : theme::kBad);
        painter.setPen(colour);
        painter.setBrush(colour);
        painter.drawEllipse(pointAt(*measured), 3, 3);
        caption += QString(" %1 → %2").arg(briefNumber(*measured), QString::number(std::round(factor * 100) / 100));
    }
    painter.drawText(foot, Qt::AlignHCenter, caption);
}

} // namespace garrison
