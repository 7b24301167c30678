#pragma once

#include "core/nav/NavView.h"

#include <cstdint>
#include <functional>

namespace garrison {

/// Part of a navmesh, cut along a square grid into samples. A square has a sample for each storey, and for each side of
/// a wall that runs through it, so no ground is missed however narrow it is.
class WalkableGround {
public:
    struct Sample {
        NavPoint spot;
        glm::ivec2 square{0};
        float area = 0;
        Array<int> next; ///< Where one step or one link leads.
        Array<int> previous;
    };
    /// A convex piece of a sample, for drawing.
    struct Patch {
        int sample = kNone;
        int cell = kNone;
        glm::ivec2 square{0};
        int firstCorner = 0;
        int cornerCount = 0;
    };

    /// Samples the cells for which `included` is not 0. A `spacing` of 0 is a metre, or more on very large levels.
    WalkableGround(const NavView& nav, std::span<const std::uint8_t> included, float spacing);

    float spacing() const { return m_spacing; }
    int count() const { return m_samples.count(); }
    const Sample& operator[](int sample) const { return m_samples[sample]; }
    Vec3 positionOf(int sample) const { return m_samples[sample].spot.position; }
    const Bounds& bounds() const { return m_bounds; }
    const Array<Patch>& patches() const { return m_patches; }
    std::span<const Vec3> cornersOf(const Patch& patch) const
    {
        return {m_corners.data() + patch.firstCorner, static_cast<std::size_t>(patch.cornerCount)};
    }

    /// kNone if the point's cell was left out.
    int sampleAt(NavPoint point) const;
    /// In rising order: the samples, on any storey, within `radius` of a point, and those just beyond.
    Array<int> around(Vec2 centre, float radius) const;
    float areaOf(std::span<const int> samples) const;
    /// The samples that `isIn`, gathered into groups of neighbours, largest first.
    Array<Array<int>> clusters(const std::function<bool(int sample)>& isIn) const;
    /// The same for a list of them, in rising order.
    Array<Array<int>> clustersOf(const Array<int>& samples) const;
    /// The sample with the highest value. Among equals, the one nearest to their middle.
    int peakOf(std::span<const int> samples, const std::function<float(int sample)>& valueOf) const;

    /// Calls `visit(sample, metres)` in order of walking distance from `start`, until it returns false.
    void walkOutward(int start, const std::function<bool(int sample, float metres)>& visit) const;

private:
    glm::ivec2 squareOf(Vec2 point) const { return glm::ivec2(glm::floor(point / m_spacing)); }
    int patchAt(int cell, glm::ivec2 square) const;
    int patchNear(int cell, Vec2 point) const;
    void cutCell(const NavGraph& graph, int cell);
    Array<std::pair<int, int>> findTouchingPatches(const NavGraph& graph) const;
    void gatherSamples(const NavGraph& graph, std::span<const std::pair<int, int>> touching);
    void join(int from, int to);

    float m_spacing;
    Bounds m_bounds;
    Array<Sample> m_samples; ///< Row by row.
    Array<Patch> m_patches; ///< Cell by cell, and row by row in each.
    Array<int> m_firstPatch; ///< By cell, with one more for the end.
    Array<Vec3> m_corners;
};

} // namespace garrison
