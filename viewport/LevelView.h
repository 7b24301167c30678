#pragma once

#include "core/geometry/Level.h"

#include <memory>
#include <optional>

namespace garrison {

struct LevelPaint;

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
    std::shared_ptr<const Array<std::uint8_t>> standIns; ///< See standInsOf(). The viewport fills it in.
    std::shared_ptr<const LevelPaint> paint; ///< Null for the plain look. The viewport drops it with its level.

    /// A cut is made to look into rooms, so it also takes away the ceilings below it, when seen from above.
    bool opensCeilings() const { return cutHeight != kInfinity && !isTwoSided; }

    std::optional<SurfacePoint> firstHit(const Ray& ray) const;
    bool hides(Vec3 point, Vec3 eye) const;

    bool operator==(const LevelView&) const = default;
};

/// For each of the mesh's parts, whether it is an unseen hull that collides for a part that is only seen. Rays meet
/// only what collides, so a click on the one lands on the other.
Array<std::uint8_t> standInsOf(const Mesh& mesh);

/// Whether the level is rooms whose faces point inwards, so that from outside only their backs are seen.
bool isSeenFromInside(const Level& level);

} // namespace garrison
