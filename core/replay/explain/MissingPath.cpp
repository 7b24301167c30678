// What would give an enemy the path that it lacks.

#include "core/ai/Questions.h"
#include "core/bake/ClosedWays.h"
#include "core/nav/Shortfall.h"
#include "core/replay/explain/Explainer.h"

#include <algorithm>
#include <cmath>

namespace garrison {

/// As in "A mantle at (1.0, 0.0, 2.0) needs a max_mantle of 1.5 m (it has 1.2 m)."
static std::string shortfallText(const World& world, const Leap& leap, Agility own)
{
    std::string needs;
    const auto add = [&](std::string_view field, float Agility::*limit) {
        if (leap.needs.*limit > own.*limit) {
            needs += fmt::format("{}a {} of {} (it has {})", needs.empty() ? "" : " and ", field,
                                 metresText(std::ceil(leap.needs.*limit * 10) / 10, own.*limit),
                                 own.*limit > 0 ? metresText(own.*limit, leap.needs.*limit) : "none");
        }
    };
    add("max_jump", &Agility::maxJump);
    add("max_mantle", &Agility::maxMantle);
    add("max_drop", &Agility::maxDrop);
    const Position place = world.level->toWorld(leap.from.position);
    return fmt::format("A {} at ({:.1f}, {:.1f}, {:.1f}) needs {}.", nameOf(leap.kind), place.x, place.y, place.z,
                       needs);
}

void explainMissingPath(Explainer& why, const Body& enemy, const ThinkRecord& think)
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
    const NavPoint from = view.nearest(why.frame.groundOf(enemy).position);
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
        return;
    }
    const Agility own = why.world.agents[type.agent].agility;
    const Shortfall lacks = findShortfall(level, question.settings, view, own, from, to);
    if (lacks.links.empty() && lacks.leaps.empty())
        return;
    const Explainer::Under under(why);
    why.verdict(false, fmt::format("No path leads to {}. This is what it lacks for one:", mention(wanted->target)));
    const Explainer::Under each(why);
    for (const int link : lacks.links)
        why.note(fmt::format("The filter of {} does not pass it.", mention(why.world.linkEntities[link])));
    for (const Leap& leap : lacks.leaps)
        why.note(shortfallText(why.world, leap, own));
}

} // namespace garrison
