#pragma once

// Small pictures for the viewport. They are painted in software, which smooths their edges without multisampling.

#include "core/base/DrawList.h"
#include "viewport/Camera.h"

#include <QPixmap>

#include <functional>

namespace garrison {

/// The picture cached under `key`, painted first if need be. `scale` is the screen's pixel ratio.
QPixmap cachedSprite(const QString& key, double scale, const std::function<QSizeF()>& size,
                     const std::function<void(QPainter&, const QRectF&)>& paint);

QPixmap markerSprite(DrawList::Shape shape, Colour colour, float size, double scale);
/// A point that sticks out of a disc of that radius, towards a direction on screen.
QPixmap pointerSprite(Vec2 direction, double radius, Colour colour, double scale);
QPixmap labelSprite(const QString& text, Colour colour, double scale);
QPixmap hintSprite(const QString& text, double widest, double scale);
QPixmap axesSprite(const Camera& camera, double scale);

/// Red, green and blue, for X, Y and Z.
Colour axisColour(int axis);

} // namespace garrison
