#pragma once

#include "core/base/Array.h"
#include "core/layout/Scenario.h"

namespace garrison {

/// What a scenario does, for a designer to read and see.
struct Proof {
    struct Line {
        int frame = 0; ///< In which the player sets about it.
        std::string deed; ///< As in "Use lever".
        std::string outcome; ///< As in "gate opens". It may be empty.
        Position position{0}; ///< Where the player ends it.

        std::string words() const { return outcome.empty() ? deed : deed + ": " + outcome; }
    };
    struct Footstep {
        int frame = 0;
        Position position{0};
        bool isCrouched = false;
        bool isAfterGap = false; ///< The player has respawned since the last.
    };

    Array<Line> lines;
    Array<Footstep> route;
};

} // namespace garrison
