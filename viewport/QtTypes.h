#pragma once

#include "core/base/DrawList.h"

#include <QColor>
#include <QPointF>
#include <QString>

#include <string_view>

namespace garrison {

inline QColor toQColor(Colour colour)
{
    return {colour.red, colour.green, colour.blue, colour.alpha};
}

inline QString toQString(std::string_view utf8)
{
    return QString::fromUtf8(utf8.data(), static_cast<qsizetype>(utf8.size()));
}

inline QPointF toQPoint(Vec2 pixel)
{
    return {pixel.x, pixel.y};
}

inline Vec2 toVec2(QPointF pixel)
{
    return {static_cast<float>(pixel.x()), static_cast<float>(pixel.y())};
}

} // namespace garrison
