#pragma once

#include "core/base/Array.h"
#include "core/base/Math.h"

#include <cstdint>

namespace garrison {

/// Tells where two versions of a level differ, seen from above, by a hash of what lies in each square of a grid. It
/// errs only by calling too much changed.
class ChangeGrid {
public:
    /// What lies outside `bounds` counts as in the nearest square.
    explicit ChangeGrid(const Bounds& bounds);

    /// The order of the things in a square counts too.
    void add(const Bounds& box, std::uint64_t hash);
    const Array<std::uint64_t>& hashes() const { return m_hashes; }

    /// Marks the squares that differ from those of a grid with the same bounds. From here on a change disturbs all
    /// that is within `reach` metres of it.
    void compare(const Array<std::uint64_t>& earlier, float reach);
    void markChanged(Vec2 point) { markSquare(squareAt(point)); }
    /// Of the box that has these corners.
    bool isDisturbed(Vec2 a, Vec2 b) const;

private:
    enum class Mark : std::uint8_t { Quiet, Disturbed, Changed };

    glm::ivec2 squareAt(Vec2 point) const;
    void markSquare(glm::ivec2 square);

    Vec2 m_origin;
    float m_width; ///< Of a square, in metres.
    int m_reach = 0; ///< squares
    Array<std::uint64_t> m_hashes;
    Array<Mark> m_marks;
};

} // namespace garrison
