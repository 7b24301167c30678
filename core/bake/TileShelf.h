#pragma once

#include "core/base/Array.h"

#include <cstddef>
#include <cstdint>

namespace garrison {

/// How far walkable ground got through Recast's stages.
enum class BakeStage { Nothing, Slope, Headroom, Radius };

struct BakedTile {
    std::vector<std::byte> data; ///< Empty if the tile has no polygons.
    int polygons = 0;
    BakeStage passed = BakeStage::Nothing;
    bool isCovered = false; ///< It has as much ground as one floor from edge to edge.
    bool isLevelFloor = false; ///< It needed no voxels, so it is made again as quickly as it is read.
};

/// The tiles of one bake, for the next to take instead of baking them. Each lies under a hash of all that it was made
/// from, so a shelf from any level and any settings is safe to offer.
struct TileShelf {
    struct Entry {
        std::uint64_t key = 0;
        BakedTile tile;
    };

    Array<Entry> entries; ///< By rising key.

    /// Null if it is not there.
    const BakedTile* find(std::uint64_t key) const
    {
        const auto found = std::ranges::lower_bound(entries, key, {}, &Entry::key);
        return found != entries.end() && found->key == key ? &found->tile : nullptr;
    }
};

template <typename Stream>
void transfer(Stream& stream, TileShelf::Entry& entry)
{
    auto& [data, polygons, passed, isCovered, isLevelFloor] = entry.tile;
    stream(entry.key, data, polygons, passed, isCovered, isLevelFloor);
}

template <typename Stream>
void transfer(Stream& stream, TileShelf& shelf)
{
    stream(shelf.entries);
}

} // namespace garrison
