#include "viewport/SpriteBatch.h"

#include "viewport/Submitted.h"

#include <algorithm>
#include <cassert>

namespace garrison {

void SpriteBatch::add(QPainter& painter, const QPixmap& sprite, QPointF topLeft, double opacity)
{
    auto place = m_sprites.find(sprite.cacheKey());
    if (place == m_sprites.end())
        place = m_sprites.emplace(sprite.cacheKey(), copyToSheet(painter, sprite)).first;
    const double scale = 1 / sprite.devicePixelRatio();
    // On whole pixels of the screen, or some of its rows would show twice and others not at all.
    const QPointF corner = QPointF((topLeft / scale).toPoint()) * scale;
    m_waiting.push_back(QPainter::PixmapFragment::create(QRectF(corner, sprite.deviceIndependentSize()).center(),
                                                         place->second, scale, scale, 0, opacity));
}

void SpriteBatch::add(QPainter& painter, const QColor& colour, const QRectF& box, double opacity)
{
    auto place = m_colours.find(colour.rgba());
    if (place == m_colours.end()) {
        // Only its middle is stretched over the box, so that no edge can show.
        QPixmap patch(3, 3);
        patch.fill(colour);
        place = m_colours.emplace(colour.rgba(), copyToSheet(painter, patch).adjusted(1, 1, -1, -1)).first;
    }
    m_waiting.push_back(
        QPainter::PixmapFragment::create(box.center(), place->second, box.width(), box.height(), 0, opacity));
}

void SpriteBatch::flush(QPainter& painter)
{
    if (m_waiting.empty())
        return;
    painter.drawPixmapFragments(m_waiting.data(), static_cast<int>(m_waiting.size()), m_sheet);
    // Qt's OpenGL engine sends the fragments' corners only when it changes mode, which this makes it do.
    painter.beginNativePainting();
    painter.endNativePainting();
    ++tally().drawCalls;
    tally().sprites += static_cast<int>(m_waiting.size());
    m_waiting.clear();
}

QRect SpriteBatch::copyToSheet(QPainter& painter, const QPixmap& sprite)
{
    // The whole sheet goes to the graphics card again after each new sprite.
    constexpr int kSide = 1024; // pixels
    assert(sprite.width() <= kSide && sprite.height() <= kSide);
    if (m_free.x() + sprite.width() > kSide)
        m_free = {0, m_nextRow};
    if (m_sheet.isNull() || m_free.y() + sprite.height() > kSide) {
        flush(painter);
        *this = {};
        m_sheet = QPixmap(kSide, kSide);
        m_sheet.fill(Qt::transparent);
    }
    const QRect place(m_free, sprite.size());
    QPainter(&m_sheet).drawPixmap(place, sprite);
    // A clear pixel between sprites keeps each out of the next, where the screen's pixel ratio is not whole.
    m_free.rx() += sprite.width() + 1;
    m_nextRow = std::max(m_nextRow, m_free.y() + sprite.height() + 1);
    return place;
}

} // namespace garrison
