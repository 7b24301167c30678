#pragma once

#include "core/layout/Consideration.h"

namespace garrison {

enum class Spots { AroundTarget, AroundSelf, Cover, Markers };
std::span<const std::string_view> choicesOf(Spots);

enum class Gait { Run, Walk };
std::span<const std::string_view> choicesOf(Gait);

enum class Face { Target, Travel };
std::span<const std::string_view> choicesOf(Face);

/// A reason for an enemy to go and stand somewhere in a fight, and how it picks the spot.
struct Move : Record {
    std::string name;
    double weight = 1;
    std::vector<Consideration> when;
    Spots spots = Spots::AroundTarget;
    std::string tag;
    double nearest = 0; ///< `near` and `far` in files, which are macros in the Windows headers.
    double farthest = 10;
    std::vector<Consideration> considerations;
    Gait pace = Gait::Run;
    Face face = Face::Target;
    double hold = 1;

    static const PropertyTable& table();
    bool operator==(const Move&) const = default;
};

} // namespace garrison
