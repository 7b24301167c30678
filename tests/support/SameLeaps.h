#pragma once

#include "core/nav/Leap.h"

#include <tuple>

namespace garrison::test {

inline bool areTheSame(const Array<Leap>& a, const Array<Leap>& b)
{
    const auto fields = [](const Leap& leap) {
        const auto& [kind, from, takeOff, touchDown, to, rise, needs, savesLittle] = leap;
        return std::tuple(kind, from.position, from.cell, takeOff, touchDown, to.position, to.cell, rise, needs,
                          savesLittle);
    };
    return std::ranges::equal(a, b, {}, fields, fields);
}

} // namespace garrison::test
