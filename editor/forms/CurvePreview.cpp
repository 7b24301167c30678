#include "editor/forms/CurvePreview.h"

#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <QPainter>

#include <algorithm>

namespace garrison {

CurvePreview::CurvePreview()
{
    setFixedHeight(72);
}

void CurvePreview::display(const Consideration& consideration)
{
    m_consideration = consideration;
    update();
}

void CurvePreview::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(toQColor(theme::kField));
    painter.drawRoundedRect(rect(), 4, 4);

    const auto [least, most] = std::minmax(m_consideration.from, m_consideration.to);
    const double margin = most > least ? 0 : 1;
    const double top = std::max({m_consideration.low, m_consideration.high, 1.0});
    const QRectF plot = QRectF(rect()).adjusted(30, 8, -8, -18);
    QPolygonF curve;
    for (int step = 0; step <= 100; ++step) {
        const double factor = m_consideration.respond(glm::mix(least - margin, most + margin, step / 100.0));
        curve << QPointF(plot.left() + plot.width() * step / 100, plot.bottom() - plot.height() * factor / top);
    }
    painter.setBrush(toQColor(theme::kAccent.faded(0.15f)));
    painter.drawPolygon(curve + QPolygonF({plot.bottomRight(), plot.bottomLeft()}));
    painter.setPen(QPen(toQColor(theme::kAccent), 1.8));
    painter.drawPolyline(curve);

    painter.setPen(toQColor(theme::kDimText));
    const QRectF foot(plot.left(), plot.bottom() + 2, plot.width(), 15);
    painter.drawText(foot, Qt::AlignLeft, QString::number(least - margin));
    painter.drawText(foot, Qt::AlignHCenter, titleOf(nameOf(m_consideration.input)));
    painter.drawText(foot, Qt::AlignRight, QString::number(most + margin));
    const QRectF side(0, plot.top() - 6, plot.left() - 5, plot.height() + 12);
    painter.drawText(side, Qt::AlignRight | Qt::AlignTop, QString::number(top));
    painter.drawText(side, Qt::AlignRight | Qt::AlignBottom, "0");
}

} // namespace garrison
