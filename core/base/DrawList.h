#pragma once

#include "core/base/Box.h"
#include "core/base/Math.h"

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace garrison {

struct Colour {
    std::uint8_t red = 255;
    std::uint8_t green = 255;
    std::uint8_t blue = 255;
    std::uint8_t alpha = 255;

    static constexpr Colour rgb(std::uint32_t hex)
    {
        return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
                static_cast<std::uint8_t>(hex)};
    }
    /// Multiplies the opacity.
    constexpr Colour faded(float opacity) const
    {
        return {red, green, blue, static_cast<std::uint8_t>(static_cast<float>(alpha) * opacity)};
    }
    bool operator==(const Colour&) const = default;
};

/// Things to draw, in level space. Whoever fills one needs no renderer, and the renderer needs no entities.
struct DrawList {
    struct Line {
        Vec3 from;
        Vec3 to;
        Colour colour;
        float width = 1.5f; ///< pixels
        bool dashed = false;
    };
    /// Flat colour, seen from both sides.
    struct Triangle {
        Vec3 a;
        Vec3 b;
        Vec3 c;
        Colour colour;
    };
    enum class Shape { Dot, Ring, Cross, Diamond, Star };
    /// A symbol of a fixed size on screen.
    struct Marker {
        Vec3 position;
        Shape shape = Shape::Dot;
        Colour colour;
        float size = 9; ///< pixels
    };
    /// Plain text above a point. Where labels would overlap, the higher priority stays.
    struct Label {
        Vec3 position;
        std::string text;
        Colour colour;
        int priority = 0;
    };
    /// A small bar above a point, filled from 0 to 1. Bars with a higher row stack above the others.
    struct Bar {
        Vec3 position;
        float fraction = 1;
        Colour colour;
        int row = 0;
    };

    std::vector<Line> lines;
    std::vector<Triangle> triangles;
    std::vector<Marker> markers;
    std::vector<Label> labels;
    std::vector<Bar> bars;

    void addPolyline(std::span<const Vec3> points, Colour colour, float width = 1.5f);
    void addArrow(Vec3 from, Vec3 to, Colour colour, float width = 1.5f);
    /// A level arc, `degrees` wide and centred on `yaw`.
    void addArc(Vec3 centre, float radius, float yaw, float degrees, Colour colour, float width = 1.5f);
    void addRing(Vec3 centre, float radius, Colour colour, float width = 1.5f);
    void addBoxEdges(const Box& box, Colour colour, float width = 1.5f);
    void addBoxFaces(const Box& box, Colour colour);
    void addConvexPolygon(std::span<const Vec3> corners, Colour colour);
    void append(const DrawList& other);
};

} // namespace garrison
