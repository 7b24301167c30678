#include "core/analysis/problems/Problems.h"
#include "core/files/Files.h"
#include "core/geometry/Level.h"
#include "core/layout/TurnLayout.h"

#include <algorithm>
#include <cmath>

namespace garrison {

namespace {

constexpr float kFloorSlope = 0.7f; // The cosine of about 45°.
constexpr float kHeadroom = 1.8f; // metres

/// Colliding triangles, picked evenly by area.
Array<int> trianglesByArea(const Mesh& mesh)
{
    constexpr int kSamples = 4000;
    const Array<int> triangles = mesh.trianglesWhere(&MeshPart::collides);
    double total = 0;
    for (const int triangle : triangles)
        total += glm::length(mesh.areaNormal(triangle));
    Array<int> samples;
    double passed = 0;
    for (const int triangle : triangles) {
        passed += glm::length(mesh.areaNormal(triangle));
        while ((samples.count() + 0.5) * total < passed * kSamples)
            samples.push_back(triangle);
    }
    return samples;
}

/// The point of this number in a sequence that covers a triangle evenly.
Vec3 spreadOver(const Mesh& mesh, int triangle, int number)
{
    Vec2 weights(glm::fract(glm::dvec2(0.7548776662, 0.5698402910) * (number + 1.0)));
    if (weights.x + weights.y > 1)
        weights = 1.0f - weights;
    const Vec3 start = mesh.corner(triangle, 0);
    return start + (mesh.corner(triangle, 1) - start) * weights.x + (mesh.corner(triangle, 2) - start) * weights.y;
}

/// The length of a short edge: nine triangles in ten have none shorter.
float finestDetail(const Mesh& mesh)
{
    std::vector<float> lengths;
    for (int i = 0; i < mesh.triangles.count(); i += 1 + mesh.triangles.count() / 2000) {
        const auto edge = [&](int from) { return glm::distance(mesh.corner(i, from), mesh.corner(i, (from + 1) % 3)); };
        lengths.push_back(std::min({edge(0), edge(1), edge(2)}));
    }
    std::ranges::sort(lengths);
    return lengths.empty() ? 0 : lengths[lengths.size() / 10];
}

std::optional<Problem> sizeProblem(const Level& level)
{
    const Vec3 size = level.bounds.size();
    const float extent = std::max({size.x, size.y, size.z});
    const bool isTiny = extent < 5;
    const bool isHuge = extent > 5000 || (extent > 500 && size.y > 100 && finestDetail(level.mesh) > 5);
    if (!isTiny && !isHuge)
        return std::nullopt;
    return Problem{Severity::Warning, "level-size", "",
                   fmt::format("The level is {:.1f} by {:.1f} m and {:.1f} m high, which is very {} for people 1.8 m "
                               "tall. If the mesh is in another unit, set level.unit.",
                               size.x, size.z, size.y, isTiny ? "small" : "large")};
}

std::optional<Problem> upAxisProblem(const Layout& layout, const Level& level, const Array<int>& samples)
{
    const auto facing = [&](int axis) {
        return std::ranges::count_if(
            samples, [&](int i) { return std::abs(glm::normalize(level.mesh.areaNormal(i))[axis]) > kFloorSlope; });
    };
    const Vec3 size = level.bounds.size();
    if (layout.level.up || size.y < 2 * size.z || size.x < 2 * size.z || facing(2) < facing(1))
        return std::nullopt;
    return Problem{
        Severity::Warning,
        "level-up-axis",
        "",
        fmt::format("The level is {:.1f} m high but only {:.1f} m deep, and may be on its side. Set level.up.", size.y,
                    size.z),
        std::nullopt,
        QuickFix{"Take Z as up", [](Layout& changed) { changed.level.up = UpAxis::Z; }}};
}

enum class Surface { Other, Floor, FloorFacingDown };

/// A downward face is in order as the underside of a solid, a ceiling, or the back of a two-sided floor. What is left,
/// with room to stand on it, was meant as a floor.
Surface surfaceOf(const Level& level, int triangle, Vec3 point)
{
    constexpr float kOff = 0.005f; // metres
    const Mesh& mesh = level.mesh;
    const float upward = glm::normalize(mesh.areaNormal(triangle)).y;
    if (!(std::abs(upward) > kFloorSlope))
        return Surface::Other;
    const float reach = level.bounds.size().y + 1;
    const auto facesUp = [&](const RayHit& hit) { return hit && mesh.areaNormal(hit.triangle).y > 0; };

    const Array<RayHit> above = level.rays.allHits({raised(point, kOff), raised(point, reach)});
    if (!above.empty() && above[0].fraction * reach < kHeadroom)
        return Surface::Other;
    if (upward > 0)
        return Surface::Floor;
    const RayHit below = level.rays.firstHit({raised(point, -kOff), raised(point, -reach)});
    const bool isCeiling = facesUp(below) && below.fraction * reach >= kHeadroom;
    const bool isUnderside = std::ranges::any_of(above, facesUp);
    const bool isTwoSided =
        std::ranges::any_of(level.rays.allHits({raised(point, kOff), raised(point, -kOff)}), facesUp);
    return isCeiling || isUnderside || isTwoSided ? Surface::Other : Surface::FloorFacingDown;
}

std::optional<Problem> facingProblem(const Layout& layout, const Level& level, const Array<int>& samples)
{
    if (layout.settings.nav.twoSided)
        return std::nullopt;
    int floors = 0;
    int facingDown = 0;
    for (int i = 0; i < samples.count(); ++i) {
        const Surface surface = surfaceOf(level, samples[i], spreadOver(level.mesh, samples[i], i));
        floors += surface != Surface::Other;
        facingDown += surface == Surface::FloorFacingDown;
    }
    if (facingDown * 3 <= floors)
        return std::nullopt;
    return Problem{
        Severity::Warning,
        "floors-face-down",
        "",
        fmt::format("About {}% of the floors face down, and get no navmesh. Turn on settings.nav.two_sided, or "
                    "flip their normals.",
                    facingDown * 100 / floors),
        std::nullopt,
        QuickFix{"Make floors two-sided", [](Layout& changed) { changed.settings.nav.twoSided = true; }}};
}

std::optional<Problem> shapeProblem(const Layout& layout, const Level& level)
{
    // At the wrong size, headroom means nothing.
    if (auto problem = sizeProblem(level))
        return problem;
    const Array<int> samples = trianglesByArea(level.mesh);
    if (auto problem = upAxisProblem(layout, level, samples))
        return problem;
    return facingProblem(layout, level, samples);
}

} // namespace

std::optional<Problem> forwardProblem(const Layout& layout, const Level& level)
{
    const Array<Turn>& turns = level.turnsToEngines;
    const std::vector<MeshSource> files = layout.level.files();
    const auto turned = std::ranges::find_if(turns, [](const Turn& turn) { return turn != Turn(); });
    if (turned == turns.end() || turns.size() != files.size())
        return std::nullopt;
    // The entities go with the first file.
    const auto follow = [turn = turns[0], was = layout.level.forward](Layout& changed) {
        if (changed.level.forward == was)
            turnLayout(changed, turn);
        changed.level.forward = changed.level.forward.value_or(ForwardAxis::File);
        for (MeshSource& source : changed.level.more)
            source.forward = source.forward.value_or(ForwardAxis::File);
    };
    return Problem{
        Severity::Warning,
        "level-forward",
        "",
        fmt::format("Engines follow the axes in {}, and show it {}, so exported entities would miss their "
                    "places. This layout has no level.forward.",
                    fileNameOf(files[static_cast<std::size_t>(turned - turns.begin())].mesh),
                    turned->isMirror() ? "mirrored" : fmt::format("turned by {:g}°", std::abs(turned->degrees()))),
        std::nullopt,
        QuickFix{turned == turns.begin() ? "Turn the level and its entities" : "Turn that file", follow}};
}

std::vector<Problem> findLevelProblems(const Layout& layout, const Level& level)
{
    std::vector<Problem> problems;
    for (const auto& problem : {shapeProblem(layout, level), forwardProblem(layout, level)}) {
        if (problem)
            problems.push_back(*problem);
    }
    return problems;
}

} // namespace garrison
