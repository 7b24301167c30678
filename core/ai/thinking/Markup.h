#pragma once

#include "core/ai/Frame.h"

#include <optional>

namespace garrison {

/// Whom markup is scored against.
struct Viewer {
    Vec3 eye{0};
    Vec3 view{0, 0, 1};
};

Viewer viewerOf(const Frame& frame, const Body& player);

/// One spot's score, as if it were markup of the set and no enemy were asking. `ray` is sightRayTo()'s.
MarkupScore scoreSpot(const MarkupSet& set, const Viewer& viewer, Vec3 spot, bool rayIsClear);
Ray sightRayTo(const Viewer& viewer, Vec3 spot);

/// Scores a set against the living player nearest to it. With a `placer`, it is scored for that placer's enemy: markup
/// that another has taken or that it cannot walk to is vetoed, and considerations about the enemy count.
/// With `explain`, blocked rays say what they met.
MarkupRanking rankMarkup(const Frame& frame, int set, int placer = kNone, bool explain = true);

/// Asks for the best markup for a placer's enemy, which may be yet to appear. kNone for the fallback.
int chooseMarkup(const Frame& frame, int placer);
/// Where the enemy would stand at that markup or the fallback; on the navmesh if it walks, and then maybe nowhere.
std::optional<NavPoint> standAtMarkup(const Frame& frame, int placer, int markup);
/// The set that a placer's enemy moves by, or kNone.
int markupSetOf(const Frame& frame, int placer);

/// Lets an enemy ask again, if it is time, and sends it on its way.
void followMarkup(const Frame& frame, Body& enemy);

} // namespace garrison
