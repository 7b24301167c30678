#pragma once

// The geometry of an ability: what it can reach, where it aims, and what a line meets.

#include "core/ai/Frame.h"
#include "core/ai/shared/BarrierTree.h"

#include <optional>

namespace garrison {

/// Whether an ability gets to a point, and the numbers behind that.
struct Judgement {
    Reason miss = Reason::None;
    float distance = 0; ///< As its range is measured.
    float wide = 0;
    Ray ray;
    Passing passing = Passing::Sight;
};

/// By range and solids alone, as if the enemy stood at `feet`. `target` does not stop the ray.
Judgement judgeReach(const Frame& frame, const Body& enemy, Vec3 feet, const AbilityPlan& ability, Vec3 point,
                     EntityId target);
bool isInArc(const Body& enemy, const AbilityPlan& ability, Vec3 point);

/// Runs if that point of the target is within the ability's range, with its lunge, and not within its min_range.
RuleRecord::Verdict judgeStart(const Frame& frame, const Body& enemy, const AbilityPlan& ability, const Body& target,
                               int point);
/// Whether it can turn far enough towards the target before the ability locks.
bool canFaceInTime(const Frame& frame, const Body& enemy, const AbilityPlan& ability, const Body& target);
/// The friend in range and in the open who has the least of its health left, or null.
const Body* friendToHeal(const Frame& frame, const Body& enemy, const AbilityPlan& ability);

/// Where its present ability would aim if it locked now.
Vec3 aimAt(const Frame& frame, const Body& enemy, const Body& target);
/// How far along the ray, from 0 to 1, it enters a body.
std::optional<float> entryInto(const Frame& frame, const Body& body, const Ray& ray);
/// A target point that stands out from its body is a ball of this radius. Metres.
inline constexpr float kTargetPointRadius = 0.25f;

} // namespace garrison
