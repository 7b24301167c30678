#include "core/analysis/problems/Problems.h"

#include "core/analysis/problems/Survey.h"

#include <algorithm>

namespace garrison {

std::span<const std::string_view> choicesOf(Severity)
{
    static constexpr std::string_view kNames[] = {"error", "warning"};
    return kNames;
}

std::vector<Problem> findProblems(const Layout& layout, const Level* level, const World* world)
{
    Survey survey(layout);
    if (level)
        survey.problems = findLevelProblems(layout, *level);
    checkFiles(survey);
    checkUnknownFields(survey);
    checkReferences(survey);
    checkNeededFields(survey);
    checkAbilities(survey);
    checkAttacks(survey);
    checkScores(survey);
    checkOrders(survey);
    checkStops(survey);
    checkIdleValues(survey);
    checkTags(survey);
    checkDespawnRanges(survey);
    checkUnusedEntities(survey);
    checkLeftOutKeys(survey);
    checkVerbs(survey);
    checkCallCycles(survey);
    if (world) {
        checkNavMeshes(survey, *world);
        checkPlacement(survey, *world);
        checkClosedWays(survey, *world);
        checkLinks(survey, *world);
        checkRoutes(survey, *world);
        checkOrderedWalks(survey, *world);
    }
    // They are checked in the variants that have them.
    std::erase_if(survey.problems, [&](const Problem& problem) {
        const Entity* entity = survey.find(problem.entity);
        return entity && layout.leavesOut(*entity);
    });
    std::ranges::stable_sort(survey.problems, {}, [&](const Problem& problem) {
        return std::pair(problem.severity, survey.indexOf(problem.entity));
    });
    return std::move(survey.problems);
}

} // namespace garrison
