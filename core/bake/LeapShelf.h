#pragma once

#include "core/nav/Leap.h"
#include "core/nav/NavMesh.h"

#include <cstdint>

namespace garrison {

/// The leaps of one navmesh, with enough about their surroundings to tell which still hold in a later one.
struct LeapShelf {
    /// A brink that gave leaps.
    struct Yield {
        std::uint64_t brink;
        int firstLeap;
        int leapCount;
    };

    Array<Leap> leaps;
    std::uint64_t basis = 0; ///< See leapBasisOf().
    float reach = 0; ///< See LeapProbe.
    Array<std::uint64_t> squares; ///< A hash of the triangles and polygons in each square of a grid.
    Array<std::uint64_t> polygons; ///< A hash of each, by which it is found again under another number.
    Array<Yield> yields; ///< By rising hash of the brink.
    int brinksProbed = 0; ///< The rest had their leaps from an earlier shelf.
};

template <typename Stream>
void transfer(Stream& stream, LeapShelf& shelf)
{
    stream(shelf.leaps, shelf.basis, shelf.reach, shelf.squares, shelf.polygons, shelf.yields);
}

/// A hash of what must be the same for a shelf to be of any use.
std::uint64_t leapBasisOf(const Level& level, const BakeSettings& settings, AgentSize agent, Agility agility);

/// The very leaps that findLeaps() gives on a mesh that was baked from the level. It looks only near what has changed
/// since `earlier`, which may be of any level.
LeapShelf findLeapsAgain(const Level& level, const BakeSettings& settings, const std::shared_ptr<const NavMesh>& mesh,
                         Agility agility, const LeapShelf& earlier);

} // namespace garrison
