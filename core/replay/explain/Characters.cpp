// What a living character is doing, and the outline that the rest of its explanation hangs from.

#include "core/ai/Questions.h"
#include "core/replay/Decisions.h"
#include "core/replay/StateJson.h"
#include "core/replay/explain/Explainer.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace garrison {

namespace {

std::string sleepText(const Explainer& why, const Body& enemy)
{
    const double range = why.frame.placerOf(enemy).wakeRange;
    std::string text = "is asleep, and does not think until it is damaged, called or given a target";
    if (const Body* player = why.frame.nearestPlayer(enemy.position); player && range > 0) {
        text += fmt::format(", or a player comes within {}. {} is {} away", metresText(range), mention(player->entity),
                            metresText(glm::distance(player->position, enemy.position), range));
    }
    return text;
}

/// Why it has no target, as a clause.
std::string idleText(const Explainer& why, const Body& enemy, const ThinkRecord* think)
{
    if (!think)
        return "it has not thought yet";
    const std::span<const Threat> table = why.frame.threatsOf(enemy);
    const Threat* wanted = mostWanted(why.frame, enemy);
    if (!wanted)
        return table.empty() ? "it has noticed nobody" : "no character in its table has threat above 0";
    if (wanted->isReachable())
        return "it picks a target at its next think";
    if (think->blocker.verdict == BlockerRecord::Verdict::CannotBeReached) {
        return fmt::format("{} keeps it from {}, and it cannot attack that", mention(think->blocker.blocker),
                           mention(wanted->target));
    }
    return fmt::format("it knows of {}, but has no way to attack", mention(wanted->target));
}

/// As in "crossing ladder" or "in the middle of a jump". The character must be crossing.
std::string crossingText(const Explainer& why, const Body& character)
{
    const Course& course = why.state.mindOf(character).course;
    if (const Leap* leap = why.world.leapOf(character.type, course.leap))
        return fmt::format("in the middle of a {}", nameOf(leap->kind));
    const NavGraph& graph = why.frame.navOf(character).graph();
    std::pair<float, EntityId> nearest(kInfinity, kNone);
    for (int way = 0; way < 2 * why.world.linkEntities.count(); ++way) {
        if (!graph.links[way / 2].isAttached())
            continue;
        const Vec3 from = graph.startOf(way).position;
        const Vec3 to = graph.endOf(way).position;
        const Vec3 onIt = glm::mix(from, to, nearestFraction(character.position, from, to));
        nearest = std::min(nearest,
                           {glm::distance(to, course.linkEnd) + glm::distance(onIt, character.position),
                            why.world.linkEntities[way / 2]});
    }
    return "crossing the nav link " + mention(nearest.second);
}

/// What it does about its target, or about having none.
std::string activityText(const Explainer& why, const Body& enemy, const ThinkRecord* think)
{
    const Placed& placed = why.world.entities[enemy.entity];
    const auto idly = [&](std::string_view doing) {
        return enemy.target == kNone ? fmt::format("{}: {}", doing, idleText(why, enemy, think))
                                     : fmt::format("{}, with {} as its target", doing, mention(enemy.target));
    };
    if (why.frame.moveOf(enemy))
        return moveText(why, enemy);
    switch (enemy.activity) {
    case Activity::Returning:
        return idly("is walking back to its post");
    case Activity::Patrolling:
        return idly("is patrolling " + mention(placed.route));
    case Activity::Wandering:
        return idly("is wandering");
    case Activity::Chasing:
        return "is going after " + mention(enemy.target);
    case Activity::Searching:
        return fmt::format("is going to where it last knew {} to be",
                           enemy.target == kNone ? "its target" : mention(enemy.target));
    case Activity::SeekingShot:
        return fmt::format("is walking to a spot with a shot at {}",
                           think && think->blocker.wanted != kNone ? mention(think->blocker.wanted) : "its target");
    case Activity::Fighting:
        if (why.frame.isCrossing(enemy))
            return fmt::format("is {}, and can attack {} once it is across", crossingText(why, enemy),
                               mention(enemy.target));
        return fmt::format("is in range of {}, between abilities", mention(enemy.target));
    case Activity::Suspicious:
        return fmt::format("is suspicious of {}, and has stopped to look",
                           mention(why.state.mindOf(enemy).suspicion.suspect));
    case Activity::Investigating:
    case Activity::Looking:
        return searchText(why, enemy);
    case Activity::Obeying:
        return fmt::format("is going to {}, as it was ordered", mention(why.state.entities[enemy.entity].orderedWith));
    case Activity::Following:
        return fmt::format("is following {}, as it was ordered", mention(why.state.entities[enemy.entity].orderedWith));
    case Activity::GoingToMarkup:
        return idly(why.state.mindOf(enemy).markup == kNone ? "is going to its set's fallback"
                                                            : "is going to " + mention(why.state.mindOf(enemy).markup));
    default:
        if (why.frame.isCrossing(enemy))
            return idly("is " + crossingText(why, enemy));
        return idly("is standing still");
    }
}

std::string doingText(const Explainer& why, const Body& enemy, const ThinkRecord* think)
{
    const Placer& placer = why.frame.placerOf(enemy);
    if (enemy.activity == Activity::Asleep)
        return sleepText(why, enemy);
    if (placer.mode == Mode::Debug)
        return "is in debug mode, so it never moves or attacks. Its target is " + mention(enemy.target);
    if (why.frame.isAppearing(enemy))
        return fmt::format("has just spawned, and can move and attack {}",
                           why.soon(why.state.mindOf(enemy).appearsUntil));
    if (why.frame.isStaggered(enemy))
        return staggerText(why, enemy);
    if (const int until = why.state.mindOf(enemy).reactsUntil; why.state.frame < until)
        return fmt::format("has just targeted {}, and reacts {}: its reaction time is {}", mention(enemy.target),
                           why.soon(until), secondsText(why.frame.typeOf(enemy).reactionTime));
    std::string text = enemy.ability != kNone ? abilityText(why, enemy) : activityText(why, enemy, think);
    for (const Threat& threat : why.frame.threatsOf(enemy)) {
        if (threat.blocker != kNone && threat.blocker == enemy.target)
            return fmt::format("{}. {} is what keeps it from {}", text, mention(threat.blocker),
                               mention(threat.target));
    }
    return text;
}

/// Metres, by way of the far end of a link that it is on.
float wayLeftOf(const Frame& frame, const Body& enemy)
{
    const Course& course = frame.state.mindOf(enemy).course;
    const Vec3 ground = frame.groundOf(enemy).position;
    const float across = glm::distance(enemy.position, ground);
    if (!course.active || course.ahead().empty())
        return across;
    return across + glm::distance(ground, course.ahead().front().position) + course.ahead().front().remaining;
}

/// What keeps it from walking as one might expect.
void explainMovement(Explainer& why, const Body& enemy)
{
    const Placer& placer = why.frame.placerOf(enemy);
    const Placed& placed = why.world.entities[enemy.entity];
    const Mind& mind = why.state.mindOf(enemy);
    const Explainer::Under under(why);
    if (why.state.isStuck(enemy)) {
        why.verdict(false,
                    fmt::format("It is stuck: it has got no nearer to its goal for {}{}.",
                                secondsText(mind.course.stalledFor),
                                mind.course.crowded ? ", with others in its way" : ""));
    } else if (why.frame.isCrossing(enemy)) {
        why.note(fmt::format("It is {}, with about {} to go. Nothing stops it half way.", crossingText(why, enemy),
                             metresText(wayLeftOf(why.frame, enemy))));
    } else if (mind.course.active && !mind.course.ahead().empty() && why.state.frame >= enemy.rootedUntil) {
        why.note(fmt::format("It has about {} to go.", metresText(wayLeftOf(why.frame, enemy))));
    }
    if (const EntityId set = why.frame.markupSetOf(enemy.entity); set != kNone)
        why.note(fmt::format("It moves between the markup of {}, and never chases.", mention(set)));
    else if (placer.holdPosition && why.frame.holdsPosition(enemy))
        why.note("It never walks, because its placer says to hold position.");
    else if (why.frame.typeOf(enemy).speed <= 0)
        why.note("It cannot move: its speed is 0.");
    if (placer.mode == Mode::Patrol && (placed.route == kNone || why.world.entities[placed.route].points.empty()))
        why.verdict(false, "It is a patrol with no route to walk.");
    else if (placer.mode == Mode::Patrol && mind.routeStep == 0)
        why.note(fmt::format("It has walked {} once, as that route says.", mention(placed.route)));
    if (enemy.target == kNone && mind.idleUntil > why.state.frame)
        why.note(fmt::format("It waits here, and goes on {}.", why.soon(mind.idleUntil)));
    if (placer.guardRange > 0 && mind.guardLiftedUntil > why.state.frame)
        why.note(fmt::format("It was hurt, so its guard range is lifted until frame {}.", mind.guardLiftedUntil));
}

void explainBody(Explainer& why, const Body& character)
{
    const BodyType& type = why.frame.typeOf(character);
    why.note(fmt::format("It has {} and {} armor, in the faction \"{}\".", healthText(why.world, character),
                         numberText(character.armor), why.state.factionName(why.world, character.faction)));
    if (const auto slots = hiddenSlotsOf(why.world, character); !slots.empty())
        why.note(fmt::format("It has lost its {}.", fmt::join(slots, ", ")));
    if (character.thresholdsPassed < type.thresholds.count()) {
        why.note(fmt::format("Its next threshold is at {}% health.",
                             numberText(type.thresholds[character.thresholdsPassed].percent)));
    }
}

void explainStanding(Explainer& why, const Body& player, std::span<const EntityId> aware,
                     std::span<const EntityId> suspicious)
{
    const Explainer::Under under(why);
    if (!suspicious.empty())
        why.note(fmt::format("It is suspected by {}.", mentionAll(suspicious)));
    if (!aware.empty())
        why.note(fmt::format("It is known to {}, but not as the target.", mentionAll(aware)));
    if (player.target != kNone) {
        why.note(fmt::format("It is locked on to point {} of {}.", why.state.mindOf(player).targetPoint,
                             mention(player.target)));
    }
    explainBody(why, player);
    if (const EntityId checkpoint = why.state.entities[player.entity].checkpoint; checkpoint != kNone)
        why.note(fmt::format("It would respawn at {}.", mention(checkpoint)));
}

} // namespace

void explainEnemy(Explainer& why, const Body& enemy)
{
    const ThinkRecord* think = why.timeline.thinkOf(enemy.entity);
    why.note(fmt::format("{} {}.", mention(enemy.entity), doingText(why, enemy, think)));
    explainMovement(why, enemy);
    explainTurn(why, enemy);
    if (think)
        explainMissingPath(why, enemy, *think);
    explainMiss(why, enemy);
    explainControl(why, enemy);
    explainPoise(why, enemy);
    explainSuspicion(why, enemy);
    explainSearch(why, enemy);
    explainOrders(why, enemy.entity);
    // What it is doing comes first.
    const ThinkRecord* choice = abilityChoiceOf(why.timeline, enemy);
    if (choice)
        explainRules(why, enemy, *choice);
    if (think) {
        explainMoves(why, enemy, *think);
        explainThreats(why, enemy, *think);
        explainNotices(why, enemy, *think);
    }
    if (think && !choice)
        explainRules(why, enemy, *think);
    explainMarkupChoice(why, enemy);
    explainTargets(why, enemy.entity);
    explainEverySpot(why, enemy);

    why.heading("Life");
    const Explainer::Under under(why);
    const Cause& request = why.state.entities[enemy.entity].cause;
    why.note(fmt::format("This {} spawned in frame {}{}.", why.frame.typeOf(enemy).typeName, enemy.bornAt,
                         causeText(why.world, request, "called")));
    explainOrigin(why, request);
    explainBody(why, enemy);
    explainDespawning(why, enemy);
    if (enemy.updateEvery > 1)
        why.note(fmt::format("It is far from the players, so it moves once in {} frames.", enemy.updateEvery));
}

void explainPlayer(Explainer& why, const Body& player)
{
    Array<EntityId> hunting;
    Array<EntityId> aware;
    Array<EntityId> suspicious;
    for (const BodyId index : why.state.enemies) {
        const Body& enemy = why.state.bodies[index];
        if (enemy.target == player.entity)
            hunting.push_back(enemy.entity);
        else if (std::ranges::count(why.frame.threatsOf(enemy), player.entity, &Threat::target) > 0)
            aware.push_back(enemy.entity);
        else if (const Suspicion& doubt = why.state.mindOf(enemy).suspicion;
                 doubt.level > 0 && doubt.suspect == player.entity)
            suspicious.push_back(enemy.entity);
    }
    why.note(fmt::format("{} is {}, and is the target of {}.", mention(player.entity),
                         (player.ability == kNone ? "" : "using ") + doingWord(why.frame, player),
                         mentionAll(hunting)));
    explainStanding(why, player, aware, suspicious);
    explainKit(why, player);
    explainMiss(why, player);
    explainPoise(why, player);
}

} // namespace garrison
