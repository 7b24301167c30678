// The reason that lies in the bake and not in the level: a way that only the navmesh lacks.

#include "core/ai/Questions.h"
#include "core/nav/ClosedWays.h"
#include "core/replay/explain/Explainer.h"

#include <algorithm>

namespace garrison {

void explainClosedWay(Explainer& why, const Body& enemy, const ThinkRecord& think)
{
    const Threat* wanted = mostWanted(why.frame, enemy);
    if (!wanted || wanted->meleeReachable)
        return;
    const auto lacksPath = [&](const ReachRecord& spot) {
        return spot.target == wanted->target && spot.verdict == ReachRecord::Verdict::NoPath;
    };
    const auto spot = std::ranges::find_if(think.reach, lacksPath);
    if (spot == think.reach.end())
        return;
    const NavView& view = why.frame.navOf(enemy);
    const NavPoint from = view.nearest(enemy.position);
    const NavPoint to = view.nearest(spot->position);
    if (!from || !to)
        return;
    const Level& level = *why.world.level;
    const BodyType& type = why.frame.typeOf(enemy);
    const WayQuestion question{level,
                               bakeSettingsOf(why.world.settings().nav, level),
                               why.world.navGraphs,
                               {type.radius, type.height},
                               view,
                               why.state.obstacles};
    if (const std::optional<ClosedWay> way = findClosedWay(question, from, to)) {
        const Explainer::Under under(why);
        why.verdict(false, fmt::format("No path leads to {}. {}", mention(wanted->target), way->inWords(level, "it")));
    }
}

} // namespace garrison
