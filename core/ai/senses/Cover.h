#pragma once

#include "core/ai/Questions.h"
#include <optional>

namespace garrison {

struct CoverWanted {
    float nearest = 0; ///< Metres from the character.
    float farthest = 0;
    int most = std::numeric_limits<int>::max();
    std::optional<Vec3> from; ///< If set, only places whose solid is on that side.
};

/// Replaces `found` with places on the rim of the ground that the character can walk to, where it is a solid that
/// ends the ground and not a drop. They are nearest first.
void findCover(const Frame& frame, const Body& character, const CoverWanted& wanted, Array<CoverSpot>& found);

} // namespace garrison
