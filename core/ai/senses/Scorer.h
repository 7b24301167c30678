#pragma once

#include "core/ai/Frame.h"

#include <optional>

namespace garrison {

/// One consideration, as it is put to a measurer.
struct Asking {
    const Consideration& consideration;
    int place; ///< In its list.
    bool counts; ///< False if the score is 0 already, and the answer is only for an explanation.

    Measure input() const { return consideration.input; }
};

/// The one scorer, for AI rules, moves and markup alike: `score` times each consideration's response to what
/// `measure(asking)` gives, so that any 0 vetoes. A measure that gives nothing is left out.
template <typename Measurer>
float weigh(float score, std::span<const Consideration> considerations, Measurer measure, Array<Factor>* factors)
{
    int place = 0;
    for (const Consideration& consideration : considerations) {
        if (score == 0 && !factors)
            break;
        const std::optional<float> measured = measure(Asking{consideration, place++, score != 0});
        if (!measured)
            continue;
        const auto value = static_cast<float>(consideration.respond(*measured));
        score *= value;
        if (factors)
            factors->push_back({consideration.input, *measured, value, consideration.name});
    }
    return score;
}

/// Measures each input as if an enemy stood at some place. Rules, moves and markup answer a few inputs in their own
/// ways, and leave the rest to this.
struct Standpoint {
    const Frame& frame;
    const Body& enemy; ///< It may be yet to appear.
    const Body* target;
    Vec3 feet;
    Vec3 targetFeet;
    int choice; ///< Tells apart the things that are scored in one think, so that each has its own `random`.
    bool isWhereItStands = false; ///< If so, sight and reach are read from its threat table.

    std::optional<float> operator()(const Asking& asking) const;
};

float healthShareOf(const Frame& frame, const Body& body);
int countHostilesNear(const Frame& frame, const Body& enemy, Vec3 centre, float radius);

} // namespace garrison
