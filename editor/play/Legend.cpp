#include "editor/play/Legend.h"

#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"
#include "viewport/Sprites.h"

#include <QAction>
#include <QMouseEvent>
#include <QPainter>

namespace garrison {

namespace {

constexpr int kLegendMargin = 8; // pixels
constexpr int kSymbolWidth = 18;
constexpr int kEntryGap = 9;

void paintSymbol(QPainter& painter, const LegendEntry& entry, QPointF centre)
{
    using enum LegendEntry::Symbol;
    if (entry.symbol == Patch) {
        painter.fillRect(QRectF(centre - QPointF(6, 3), QSizeF(12, 7)), toQColor(entry.colour));
    } else if (entry.symbol == Line || entry.symbol == Dashes) {
        painter.setPen(QPen(toQColor(entry.colour), 2, entry.symbol == Line ? Qt::SolidLine : Qt::DotLine));
        painter.drawLine(centre - QPointF(6, 0), centre + QPointF(6, 0));
    } else {
        const QPixmap sprite = markerSprite(static_cast<DrawList::Shape>(entry.symbol), entry.colour, 10,
                                            painter.device()->devicePixelRatioF());
        const QSizeF size = sprite.deviceIndependentSize();
        painter.drawPixmap(centre - QPointF(size.width(), size.height()) / 2, sprite);
    }
}

} // namespace

Legend::Legend(QWidget& viewport, std::vector<QAction*> toggles)
    : QWidget(&viewport)
    , m_toggles(std::move(toggles))
{
    setObjectName("legend");
    setCursor(Qt::PointingHandCursor);
    setAttribute(Qt::WA_NoMousePropagation);
    move(kLegendMargin, kLegendMargin);
    for (QAction* toggle : m_toggles)
        connect(toggle, &QAction::toggled, this, [this] { update(); });
    fit();
    hide();
}

void Legend::setNavmeshNote(const QString& note)
{
    m_navmeshNote = note;
    fit();
}

int Legend::titleWidth() const
{
    int widest = 0;
    for (const OverlayInfo& info : allOverlays())
        widest = std::max(widest, fontMetrics().horizontalAdvance(toQString(info.title)));
    return kSymbolWidth + widest + kEntryGap;
}

QString Legend::noteOf(const OverlayInfo& info) const
{
    return info.overlay == Overlay::Navmesh ? m_navmeshNote : QString();
}

void Legend::fit()
{
    int widest = 0;
    for (const OverlayInfo& info : allOverlays()) {
        int row = fontMetrics().horizontalAdvance(noteOf(info));
        for (const LegendEntry& entry : info.legend)
            row += kSymbolWidth + fontMetrics().horizontalAdvance(toQString(entry.text)) + kEntryGap;
        widest = std::max(widest, row);
    }
    const int rows = m_isUnfolded ? static_cast<int>(kOverlayCount) + 1 : 1;
    resize(2 * kLegendMargin + (m_isUnfolded ? titleWidth() + widest : fontMetrics().horizontalAdvance("Legend ▸")),
           rows * rowHeight() + (m_isUnfolded ? kLegendMargin : 2));
    update();
}

void Legend::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(toQColor(theme::kWindow.faded(0.92f)));
    painter.drawRoundedRect(rect(), 5, 5);
    QRect row(kLegendMargin, 1, width(), rowHeight());
    painter.setPen(toQColor(theme::kText));
    painter.drawText(row, Qt::AlignVCenter, m_isUnfolded ? "Legend ▾" : "Legend ▸");
    if (!m_isUnfolded)
        return;
    for (const OverlayInfo& info : allOverlays()) {
        row.moveTo(kLegendMargin, row.top() + rowHeight());
        const bool isOn = toggleOf(info.overlay).isChecked();
        painter.setOpacity(isOn ? 1 : 0.4);
        painter.setPen(toQColor(theme::kText));
        painter.drawText(row, Qt::AlignVCenter, isOn ? "✓" : "");
        painter.drawText(row.translated(kSymbolWidth, 0), Qt::AlignVCenter, toQString(info.title));
        row.translate(titleWidth(), 0);
        for (const LegendEntry& entry : info.legend) {
            paintSymbol(painter, entry, QPointF(row.left() + 7, row.center().y() + 1));
            painter.setPen(toQColor(theme::kDimText));
            painter.drawText(row.translated(kSymbolWidth, 0), Qt::AlignVCenter, toQString(entry.text));
            row.translate(kSymbolWidth + fontMetrics().horizontalAdvance(toQString(entry.text)) + kEntryGap, 0);
        }
        painter.drawText(row, Qt::AlignVCenter, noteOf(info));
    }
}

void Legend::mousePressEvent(QMouseEvent* event)
{
    const auto row = static_cast<std::size_t>(std::max(0, event->pos().y() - 1) / rowHeight());
    if (row == 0 || !m_isUnfolded)
        m_isUnfolded = !m_isUnfolded;
    else if (row <= m_toggles.size())
        m_toggles[row - 1]->toggle();
    fit();
}

} // namespace garrison
