#pragma once

#include "core/geometry/Level.h"

#include <memory>
#include <optional>

namespace garrison {

/// A face is a ceiling if its normal's Y is less than this.
inline constexpr float kCeilingNormal = -0.3f;

struct SurfacePoint {
    Vec3 position;
    Vec3 normal; ///< Towards the ray's start.
};

/// The part of a level that is shown. Drawing and picking both go by it, so a click lands on what is seen.
struct LevelView {
    std::shared_ptr<const Level> level;
    float cutHeight = kInfinity; ///< Everything above it is cut away.
    bool showsBackFaces = true;
    bool isTwoSided = false; ///< A face that points down may be a floor.

    /// A cut is made to look into rooms, so it also takes away the ceilings below it, when seen from above.
    bool opensCeilings() const { return cutHeight != kInfinity && !isTwoSided; }

    std::optional<SurfacePoint> firstHit(const Ray& ray) const;
    bool hides(Vec3 point, Vec3 eye) const;

    bool operator==(const LevelView&) const = default;
};

/// Whether the level is rooms whose faces point inwards, so that from outside only their backs are seen.
bool isSeenFromInside(const Level& level);

} // namespace garrison
