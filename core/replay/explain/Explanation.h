#pragma once

#include "core/replay/Timeline.h"

namespace garrison {

/// Why an entity is as it is, as an outline whose text mentions other entities (see Wording.h).
struct Explanation {
    enum class Tone {
        Headline, ///< The short answer. It comes first.
        Heading,
        Plain,
        Pass,
        Fail,
    };
    struct Line {
        Tone tone = Tone::Plain;
        int depth = 0;
        std::string text;
    };

    std::vector<Line> lines;
};

/// Explains any entity in the timeline's present frame. Every reason comes from the record that a decision left, or
/// from the function that takes that decision.
Explanation explain(Timeline& timeline, EntityId entity);

/// Indented, with "+" for a pass and "x" for a fail.
std::string explanationText(const World& world, const Explanation& explanation);

} // namespace garrison
