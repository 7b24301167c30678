#pragma once

// Doors and stairs on a floor of 20 m, each with a place before it and a place beyond it.

#include "tests/support/BlockLevel.h"

namespace garrison::test {

struct Building {
    Array<Box> blocks{floorOf(20, 20)};
    Vec3 before{0, 0, -5};
    Vec3 beyond{0, 0, 5};

    /// Adds a wall across the floor, with a door in its middle.
    Building& door(float width, float height = 2.5f, float z = 0, float thickness = 0.3f)
    {
        for (const float side : {-1.0f, 1.0f})
            blocks.push_back({{side * (5 + width / 4), 0, z}, {10 - width / 2, 3, thickness}});
        blocks.push_back({{0, height, z}, {width, 3 - height, thickness}});
        return *this;
    }

    Building& stairs(float rise = 0.22f, float tread = 0.25f)
    {
        for (float step = 0; step < 14; ++step)
            blocks.push_back({{0, 0, tread * step}, {1.6f, rise * (step + 1), tread}});
        beyond = {0, 14 * rise, 13.5f * tread + 2};
        blocks.push_back({{0, 0, beyond.z}, {4, beyond.y, 4}});
        return *this;
    }

    /// Also moves it against the voxels, which start from a pebble that stays where it is.
    Building placedAtRandom(Random& random) const
    {
        const Vec2 facing = facingOf(random.between(0, 360));
        const Vec3 shift = raised(randomSpot(random, 5), random.between(0, 1));
        Building placed{blocks, turned(before, facing) + shift, turned(beyond, facing) + shift};
        for (Box& block : placed.blocks)
            block = {turned(block.base, facing) + shift, block.size, turned(block.facing, facing)};
        placed.blocks.push_back({{-25, -2, -25}, Vec3(0.1f)});
        return placed;
    }
};

} // namespace garrison::test
