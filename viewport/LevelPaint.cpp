#include "viewport/LevelPaint.h"

#include <algorithm>

namespace garrison {

static bool isPaintedPart(const LevelPaint& paint, int index)
{
    // The plain look tells floors from walls better than a flat grey does.
    constexpr int kLeastHue = 40; // Of 255.
    const MeshPaint::Part& part = paint.mesh.parts[index];
    const auto [least, most] = std::minmax({part.colour.red, part.colour.green, part.colour.blue});
    return paint.textureOf(index) != kNone || part.hasVertexColours || most - least >= kLeastHue;
}

int LevelPaint::textureOf(int part) const
{
    const int texture = mesh.parts[part].texture;
    return texture != kNone && !textures[texture].isNull() ? texture : kNone;
}

std::optional<Colour> LevelPaint::colourOf(int part, int vertex) const
{
    if (!isPaintedPart(*this, part))
        return std::nullopt;
    const MeshPaint::Part& own = mesh.parts[part];
    if (textureOf(part) != kNone && !own.tintsTexture)
        return Colour();
    const Colour more = own.hasVertexColours ? mesh.colours[vertex] : Colour();
    const auto times = [](int a, int b) { return static_cast<std::uint8_t>(a * b / 255); };
    return Colour{times(own.colour.red, more.red), times(own.colour.green, more.green),
                  times(own.colour.blue, more.blue)};
}

bool LevelPaint::showsAnything() const
{
    for (int part = 0; part < mesh.parts.count(); ++part) {
        if (isPaintedPart(*this, part))
            return true;
    }
    return false;
}

} // namespace garrison
