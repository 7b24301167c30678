#include "core/ai/World.h"
#include "core/analysis/problems/Problems.h"
#include "core/bake/Bake.h"

#include <algorithm>
#include <array>

namespace garrison {

std::vector<Position> suggestBakeBounds(const Level& level, NavSettings settings)
{
    constexpr double kMargin = 10; // metres
    const Array<int> triangles = level.mesh.trianglesWhere(&MeshPart::collides);
    std::array<Array<float>, 3> sorted;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        for (int i = 0; i < triangles.count(); i += 1 + triangles.count() / 20'000) {
            for (int corner = 0; corner < 3; ++corner)
                sorted[axis].push_back(level.mesh.corner(triangles[i], corner)[static_cast<int>(axis)]);
        }
        std::ranges::sort(sorted[axis]);
    }
    const auto cornerAt = [&](double share) {
        const auto rank = static_cast<int>(share * (sorted[0].count() - 1));
        return level.toWorld({sorted[0][rank], sorted[1][rank], sorted[2][rank]});
    };
    // A ground plane or a stray triangle has few of the corners, so the outermost are left out until the rest fits.
    for (const double share : {0.002, 0.02, 0.1, 0.25, 0.4}) {
        if (triangles.empty())
            break;
        settings.bounds = {glm::floor(cornerAt(share)) - kMargin, glm::ceil(cornerAt(1 - share)) + kMargin};
        if (checkBakeLimits(level, bakeSettingsOf(settings, level)))
            return settings.bounds;
    }
    return {};
}

Problem problemOfBuildError(const Error& error, const Level* level, const NavSettings& settings)
{
    Problem problem{.code = error.code.empty() ? "level-mesh" : error.code, .message = error.message};
    if (level && error.code.empty())
        problem.message += " The level is shown as it was last read.";
    if (!level || error.code != "bake-bounds" || checkBakeLimits(*level, bakeSettingsOf(settings, *level)))
        return problem;
    const std::vector<Position> bounds = suggestBakeBounds(*level, settings);
    if (bounds.empty())
        return problem;
    problem.message += fmt::format(" Most of its detail is within [[{}, {}, {}], [{}, {}, {}]].", bounds[0].x,
                                   bounds[0].y, bounds[0].z, bounds[1].x, bounds[1].y, bounds[1].z);
    problem.fix =
        QuickFix{"Bake only the detailed part", [bounds](Layout& layout) { layout.settings.nav.bounds = bounds; }};
    return problem;
}

} // namespace garrison
