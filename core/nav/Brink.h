#pragma once

#include "core/nav/Leap.h"

namespace garrison {

/// Where leaps are looked for: a stretch of a cell's edge that leads to no other cell, or the corner at the end of one.
struct Brink {
    int cell;
    Vec2 start;
    Vec2 end;
    Vec2 outward;
    Vec2 outwardAfter{0}; ///< If it is the corner that is meant: that of the stretch that follows.

    float length() const { return glm::distance(start, end); }
    bool isCorner() const { return outwardAfter != Vec2(0); }
};

/// The longest first, since theirs are the truest directions. For one who jumps the sharp corners follow, since
/// stepping stones may face each other with their corners alone.
Array<Brink> brinksOf(const CellMap& map, Agility agility);

} // namespace garrison
