#include "core/base/Box.h"

#include <algorithm>
#include <cmath>

namespace garrison {

bool Box::contains(Vec3 point) const
{
    const Vec3 local = toLocal(point);
    return std::abs(local.x) <= size.x / 2 && std::abs(local.z) <= size.z / 2 && local.y >= 0 && local.y <= size.y;
}

std::array<Vec2, 4> Box::footprint(float margin) const
{
    const Vec2 half = flat(size) * 0.5f + margin;
    const auto corner = [&](float x, float z) { return flat(base) + turned(half * Vec2(x, z), facing); };
    return {corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)};
}

Bounds Box::bounds() const
{
    Bounds result;
    for (const Vec2 corner : footprint())
        result.add(atHeight(corner, base.y));
    result.max.y += size.y;
    return result;
}

std::optional<float> Box::entry(Vec3 from, Vec3 to) const
{
    const Vec3 start = raised(toLocal(from), -size.y / 2);
    const Vec3 span = toLocal(to) - toLocal(from);
    float enter = 0;
    float leave = 1;
    for (int axis = 0; axis < 3; ++axis) {
        const float half = size[axis] / 2;
        if (span[axis] == 0) {
            if (std::abs(start[axis]) > half)
                return std::nullopt;
            continue;
        }
        const float low = (-half - start[axis]) / span[axis];
        const float high = (half - start[axis]) / span[axis];
        enter = std::max(enter, std::min(low, high));
        leave = std::min(leave, std::max(low, high));
    }
    return enter <= leave ? std::optional(enter) : std::nullopt;
}

} // namespace garrison
