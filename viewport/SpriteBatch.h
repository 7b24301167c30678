#pragma once

#include <QPainter>
#include <QPixmap>

#include <unordered_map>
#include <vector>

namespace garrison {

/// Paints many small pictures in one call, in the order in which they were added. It copies each to a sheet that it
/// keeps from frame to frame, so it is for those that come again and again.
class SpriteBatch {
public:
    /// May paint what was added before.
    void add(QPainter& painter, const QPixmap& sprite, QPointF topLeft, double opacity);
    /// A box of one colour.
    void add(QPainter& painter, const QColor& colour, const QRectF& box, double opacity);
    /// Paints all that was added. Nothing else may be painted between add() and this.
    void flush(QPainter& painter);

private:
    QRect copyToSheet(QPainter& painter, const QPixmap& sprite);

    QPixmap m_sheet;
    QPoint m_free; ///< The sheet fills in rows.
    int m_nextRow = 0;
    std::unordered_map<qint64, QRect> m_sprites; ///< By cache key.
    std::unordered_map<QRgb, QRect> m_colours;
    std::vector<QPainter::PixmapFragment> m_waiting;
};

} // namespace garrison
