#pragma once

#include "core/geometry/Level.h"

#include <memory>
#include <optional>

namespace garrison {

struct SurfacePoint {
    Vec3 position;
    Vec3 normal; ///< Towards the ray's start.
};

/// The part of a level that is shown. Drawing and picking both go by it, so a click lands on what is seen.
struct LevelView {
    std::shared_ptr<const Level> level;
    float cutHeight = kInfinity; ///< Everything above it is cut away.
    bool showsBackFaces = true;

    std::optional<SurfacePoint> firstHit(const Ray& ray) const;
    bool hides(Vec3 point, Vec3 eye) const;

    bool operator==(const LevelView&) const = default;
};

/// Whether the level is rooms whose faces point inwards, so that from outside only their backs are seen.
bool isSeenFromInside(const Level& level);

} // namespace garrison
