#include "viewport/Sprites.h"

#include "viewport/QtTypes.h"

#include <QGuiApplication>
#include <QPainter>
#include <QPainterPath>
#include <QPixmapCache>

#include <cmath>

namespace garrison {

namespace {

constexpr QColor kSpriteInk(16, 18, 23, 215);

QFont spriteFont(int pixels)
{
    QFont font = QGuiApplication::font();
    font.setPixelSize(pixels);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

QPainterPath markerOutline(DrawList::Shape shape, double radius)
{
    using Shape = DrawList::Shape;
    QPainterPath path;
    if (shape == Shape::Dot || shape == Shape::Ring) {
        path.addEllipse(QPointF(), radius, radius);
    } else if (shape == Shape::Cross) {
        for (const double side : {-0.8, 0.8}) {
            path.moveTo(radius * side, -radius * 0.8);
            path.lineTo(-radius * side, radius * 0.8);
        }
    } else {
        const int corners = shape == Shape::Star ? 10 : 4;
        QPolygonF polygon;
        for (int i = 0; i <= corners; ++i) {
            const double reach = shape == Shape::Star && i % 2 == 1 ? radius * 0.5 : radius * 1.15;
            polygon << QPointF(sinDegrees(360.0 * i / corners), -cosDegrees(360.0 * i / corners)) * reach;
        }
        path.addPolygon(polygon);
    }
    return path;
}

QPixmap pillSprite(const QString& text, const QColor& colour, int textPixels, QSizeF padding, double widest,
                   double scale)
{
    constexpr int kFlags = Qt::AlignCenter | Qt::TextWordWrap;
    const auto size = [&] {
        return QFontMetricsF(spriteFont(textPixels)).boundingRect({0, 0, widest, 1000}, kFlags, text).size() + padding;
    };
    const QString key = QString("pill %1 %2 %3 ").arg(colour.rgba()).arg(textPixels).arg(widest) + text;
    return cachedSprite(key, scale, size, [&](QPainter& painter, const QRectF& box) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(kSpriteInk);
        painter.drawRoundedRect(box, 4, 4);
        painter.setFont(spriteFont(textPixels));
        painter.setPen(colour);
        painter.drawText(box, kFlags, text);
    });
}

} // namespace

QPixmap cachedSprite(const QString& key, double scale, const std::function<QSizeF()>& size,
                     const std::function<void(QPainter&, const QRectF&)>& paint)
{
    const QString fullKey = QString::number(scale) + ' ' + key;
    QPixmap sprite;
    if (QPixmapCache::find(fullKey, &sprite))
        return sprite;
    sprite = QPixmap((size() * scale).toSize());
    sprite.setDevicePixelRatio(scale);
    sprite.fill(Qt::transparent);
    {
        QPainter painter(&sprite);
        painter.setRenderHint(QPainter::Antialiasing);
        paint(painter, {QPointF(), sprite.deviceIndependentSize()});
    }
    QPixmapCache::insert(fullKey, sprite);
    return sprite;
}

QPixmap markerSprite(DrawList::Shape shape, Colour colour, float size, double scale)
{
    const double side = std::round(size);
    const QString key = QString("marker %1 %2 %3").arg(static_cast<int>(shape)).arg(toQColor(colour).rgba()).arg(side);
    const auto paint = [&](QPainter& painter, const QRectF& box) {
        const bool isLine = shape == DrawList::Shape::Ring || shape == DrawList::Shape::Cross;
        const QPainterPath path = markerOutline(shape, side / 2).translated(box.center());
        painter.setOpacity(colour.alpha / 255.0);
        painter.strokePath(path, QPen(kSpriteInk, isLine ? 3.8 : 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        const QColor solid(colour.red, colour.green, colour.blue);
        if (isLine)
            painter.strokePath(path, QPen(solid, 2, Qt::SolidLine, Qt::RoundCap));
        else
            painter.fillPath(path, solid);
    };
    return cachedSprite(
        key, scale, [&] { return QSizeF(side + 8, side + 8); }, paint);
}

QPixmap pointerSprite(Vec2 direction, double radius, Colour colour, double scale)
{
    constexpr int kStep = 5; // degrees
    const int degrees = qRound(yawOf(direction) / kStep) * kStep;
    const auto paint = [&](QPainter& painter, const QRectF& box) {
        painter.translate(box.center());
        painter.rotate(-degrees);
        painter.setPen(QPen(kSpriteInk, 1, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.setBrush(toQColor(colour));
        painter.drawPolygon(QPolygonF(QList<QPointF>{{0, radius + 5}, {-6, radius - 5}, {6, radius - 5}}));
    };
    return cachedSprite(
        QString("pointer %1 %2 %3").arg(degrees).arg(radius).arg(toQColor(colour).rgba()), scale,
        [&] { return QSizeF(radius + 6, radius + 6) * 2; }, paint);
}

QPixmap labelSprite(const QString& text, Colour colour, double scale)
{
    constexpr int kLongest = 80;
    const QString shown = text.size() > kLongest ? text.left(kLongest) + "…" : text;
    return pillSprite(shown, toQColor(colour).lighter(115), 11, {10, 3}, 320, scale);
}

QPixmap hintSprite(const QString& text, double widest, double scale)
{
    return pillSprite(text, QColor(222, 227, 235), 12, {22, 10}, widest, scale);
}

QPixmap axesSprite(const Camera& camera, double scale)
{
    const QString key =
        QString("axes %1 %2 %3").arg(qRound(camera.yaw)).arg(qRound(camera.pitch)).arg(camera.isTopView);
    const auto paint = [&](QPainter& painter, const QRectF& box) {
        painter.setFont(spriteFont(9));
        for (int axis = 0; axis < 3; ++axis) {
            const QPointF tip = box.center() + QPointF(camera.right()[axis], -camera.up()[axis]) * 21;
            painter.setPen(QPen(toQColor(axisColour(axis)), 1.6));
            painter.drawLine(box.center(), tip);
            painter.setBrush(toQColor(axisColour(axis)));
            painter.drawEllipse(tip, 5.5, 5.5);
            painter.setPen(kSpriteInk);
            painter.drawText(QRectF(tip - QPointF(6, 6), QSizeF(12, 12)), Qt::AlignCenter, QChar('X' + axis));
        }
    };
    return cachedSprite(
        key, scale, [] { return QSizeF(58, 58); }, paint);
}

Colour axisColour(int axis)
{
    return Colour::rgb(axis == 0 ? 0xf2645f : (axis == 1 ? 0x86d65c : 0x5b9cff));
}

} // namespace garrison
