#pragma once

#include "core/ai/Frame.h"

#include <optional>

namespace garrison {

/// The one scorer, for AI rules and markup alike: `score` times each consideration's response to what
/// `measure(input)` gives, so that any 0 vetoes. A measure that gives nothing is left out.
template <typename Measurer>
float weigh(float score, std::span<const Consideration> considerations, Measurer measure, Array<Factor>* factors)
{
    for (const Consideration& consideration : considerations) {
        if (score == 0 && !factors)
            break;
        const std::optional<float> measured = measure(consideration.input);
        if (!measured)
            continue;
        const auto value = static_cast<float>(consideration.respond(*measured));
        score *= value;
        if (factors)
            factors->push_back({consideration.input, *measured, value});
    }
    return score;
}

float healthShareOf(const Frame& frame, const Body& body);
/// Whether an attack has lately come, or is on its way, from within the enemy's defense range.
bool isUnderAttack(const Frame& frame, const Body& enemy);
int countHostilesNear(const Frame& frame, const Body& enemy, Vec3 centre, float radius);

} // namespace garrison
