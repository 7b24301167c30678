#pragma once

#include "core/base/Math.h"

#include <fmt/format.h>

#include <string>

namespace garrison::test {

/// OBJ text for a closed block between two corners. Blocks can be joined with +.
inline std::string blockObj(Position low, Position high)
{
    std::string text;
    for (int i = 0; i < 8; ++i)
        text += fmt::format("v {} {} {}\n", (i & 1 ? high : low).x, (i & 2 ? high : low).y, (i & 4 ? high : low).z);
    return text + "f -8 -4 -2 -6\nf -7 -5 -1 -3\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -6 -5 -7\nf -4 -3 -1 -2\n";
}

} // namespace garrison::test
