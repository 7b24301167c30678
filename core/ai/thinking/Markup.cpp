#include "core/ai/thinking/Markup.h"

#include "core/ai/Bodies.h"
#include "core/ai/Workspace.h"
#include "core/ai/movement/Courses.h"
#include "core/ai/thinking/Scorer.h"

#include <utility>

namespace garrison {

namespace {

// Stops short, or markup resting on the floor would be hidden by that floor.
constexpr float kMarkupRayInset = 0.05f; // metres

/// The enemy that a set is scored for, and the player that it is scored against.
struct Asker {
    const Frame& frame;
    const Body& enemy;
    const Body& player;
    bool isThere; ///< It has appeared.

    std::optional<float> measure(Measure input, const MarkupScore& score, Vec3 spot) const
    {
        const Archetype& archetype = frame.archetypeOf(enemy);
        switch (input) {
        case Measure::OwnHealth:
            return healthShareOf(frame, enemy);
        case Measure::TargetHealth:
            return healthShareOf(frame, player);
        case Measure::MeleeReachable:
            return score.sight > 0
                && glm::distance(nearestOnAxis(spot, archetype.height, frame.middleOf(player)), frame.middleOf(player))
                <= archetype.meleeRange;
        case Measure::RangedReachable:
            return score.sight > 0 && score.metres <= archetype.missileRange;
        case Measure::UnderAttack:
            return isThere && isUnderAttack(frame, enemy);
        case Measure::HostilesNear:
            return static_cast<float>(countHostilesNear(frame, enemy, spot, archetype.defenseRange));
        case Measure::Travel:
            return isThere ? std::optional(glm::distance(enemy.position, spot)) : std::nullopt;
        case Measure::IsCurrent:
            return isThere ? std::optional<float>(frame.state.mindOf(enemy).markup == score.markup) : std::nullopt;
        default:
            return std::nullopt;
        }
    }
};

float falloff(double off, double limit)
{
    return static_cast<float>(limit > 0 ? 1 - std::min(off, limit) / limit : (off == 0 ? 1 : 0));
}

void scoreInto(MarkupScore& score, const MarkupSet& set, const Viewer& viewer, Vec3 spot, const Asker* asker,
               bool explain)
{
    score.metres = glm::distance(viewer.eye, spot);
    score.degrees = degreesBetween(viewer.view, spot - viewer.eye);
    score.distance =
        score.metres < set.minDistance ? 0 : falloff(std::abs(score.metres - set.optimalDistance), set.distanceLimit);
    score.angle = falloff(score.degrees, set.angleLimit);
    const auto measure = [&](Measure input) -> std::optional<float> {
        switch (input) {
        case Measure::Distance:
            return score.metres;
        case Measure::Angle:
            return score.degrees;
        case Measure::TargetVisible:
            return score.sight;
        case Measure::Height:
            return spot.y - viewer.eye.y;
        default:
            return asker ? asker->measure(input, score, spot) : std::nullopt;
        }
    };
    score.score = weigh(score.distance * score.angle * score.sight, set.considerations, measure,
                        explain ? &score.factors : nullptr);
}

MarkupScore::Veto vetoOf(const Frame& frame, int placer, int markup, std::span<const int> taken)
{
    if (std::ranges::find(taken, markup) != taken.end())
        return MarkupScore::Veto::Taken;
    return standAtMarkup(frame, placer, markup) ? MarkupScore::Veto::None : MarkupScore::Veto::CannotWalkThere;
}

void rankInto(MarkupRanking& ranking, const Frame& frame, int set, int placer, bool explain)
{
    const World& world = frame.world;
    const Body* player = frame.nearestPlayer(world.entities[set].position);
    ranking.frame = frame.now();
    ranking.player = player ? player->entity : kNone;
    ranking.best = kNone;
    ranking.scores.clear();
    for (const int markup : world.entities[set].members) {
        if (frame.state.entities[markup].enabled)
            ranking.scores.push_back({markup});
    }
    if (!player || !frame.state.entities[set].enabled)
        return;

    const Viewer viewer = viewerOf(frame, *player);
    RayBatch& rays = frame.workspace.loneRays;
    rays.clear();
    for (const MarkupScore& score : ranking.scores)
        rays.add(sightRayTo(viewer, world.entities[score.markup].position));
    rays.cast(frame);

    const bool isAsked = placer != kNone && world.entities[placer].archetype != kNone;
    const Body* enemy = isAsked ? frame.state.bodyOf(placer) : nullptr;
    const Body unborn = isAsked ? freshBody(world, placer) : Body();
    const Asker asker{frame, enemy ? *enemy : unborn, *player, enemy != nullptr};
    Array<int>& taken = frame.workspace.found;
    taken.clear();
    for (const int index : isAsked ? std::span(frame.state.enemies) : std::span<int>()) {
        const Body& other = frame.state.bodies[index];
        if (world.entities[other.entity].markupSet == set && other.entity != placer)
            taken.push_back(frame.state.mindOf(other).markup);
    }

    float top = 0;
    for (int i = 0; i < ranking.scores.count(); ++i) {
        MarkupScore& score = ranking.scores[i];
        score.sight = rays.isBlocked(i) ? 0 : 1;
        if (explain && rays.isBlocked(i))
            score.obstruction = obstructionOf(frame, rays.ray(i));
        scoreInto(score, world.fields<MarkupSet>(set), viewer, world.entities[score.markup].position,
                  isAsked ? &asker : nullptr, explain);
        score.veto = isAsked ? vetoOf(frame, placer, score.markup, taken) : MarkupScore::Veto::None;
        score.score = score.veto == MarkupScore::Veto::None ? score.score : 0;
        if (score.score > top) {
            top = score.score;
            ranking.best = score.markup;
        }
    }
}

void goToMarkup(const Frame& frame, Body& enemy, MarkupMove move)
{
    const auto place = standAtMarkup(frame, enemy.entity, frame.state.mindOf(enemy).markup);
    bool isOnItsWay = false;
    if (place && move == MarkupMove::Walk)
        isOnItsWay = enemy.mayWalk && headFor(frame, enemy, *place, {.within = kArrived});
    else if (place)
        isOnItsWay = leaveGroundFor(frame, enemy, place->position, move == MarkupMove::Blink);
    else
        halt(frame, enemy);
    const Activity there = enemy.target == kNone ? Activity::Standing : Activity::Fighting;
    enemy.activity = isOnItsWay ? Activity::GoingToMarkup : there;
}

} // namespace

Viewer viewerOf(const Frame& frame, const Body& player)
{
    const Vec2 tilt = facingOf(frame.state.mindOf(player).pitch);
    return {frame.eyeOf(player), atHeight(player.facing * tilt.y, tilt.x)};
}

MarkupScore scoreSpot(const MarkupSet& set, const Viewer& viewer, Vec3 spot, bool rayIsClear)
{
    MarkupScore score{.sight = rayIsClear ? 1.0f : 0.0f};
    scoreInto(score, set, viewer, spot, nullptr, false);
    return score;
}

Ray sightRayTo(const Viewer& viewer, Vec3 spot)
{
    const float length = glm::distance(viewer.eye, spot);
    return {viewer.eye, length > kMarkupRayInset ? glm::mix(spot, viewer.eye, kMarkupRayInset / length) : viewer.eye};
}

MarkupRanking rankMarkup(const Frame& frame, int set, int placer, bool explain)
{
    MarkupRanking ranking;
    rankInto(ranking, frame, set, placer, explain);
    return ranking;
}

int chooseMarkup(const Frame& frame, int placer)
{
    Trace* trace = frame.hooks.trace;
    const bool explain = trace && trace->wants(placer);
    MarkupRanking& ranking = explain ? trace->markup[placer] : frame.workspace.ranking;
    rankInto(ranking, frame, frame.world.entities[placer].markupSet, placer, explain);
    return ranking.best;
}

std::optional<NavPoint> standAtMarkup(const Frame& frame, int placer, int markup)
{
    const Placed& placed = frame.world.entities[placer];
    const int set = markup == kNone ? placed.markupSet : frame.world.entities[markup].markupSet;
    const Vec3 spot = frame.world.entities[markup == kNone ? set : markup].position;
    if (frame.world.fields<MarkupSet>(set).move != MarkupMove::Walk)
        return NavPoint{spot, kNone};
    const int agent = frame.world.archetypes[placed.archetype].agent;
    const Body* enemy = frame.state.bodyOf(placer);
    const int from = enemy ? enemy->cell : frame.groundFor(agent, placed.position).cell;
    const NavPoint ground = frame.groundFor(agent, spot);
    return ground && (from == kNone || frame.nav(agent).connects(from, ground.cell)) ? std::optional(ground)
                                                                                     : std::nullopt;
}

int markupSetOf(const Frame& frame, int placer)
{
    const int set = frame.world.entities[placer].markupSet;
    return set != kNone && frame.state.entities[set].enabled ? set : kNone;
}

void followMarkup(const Frame& frame, Body& enemy)
{
    const MarkupSet& set = frame.world.fields<MarkupSet>(markupSetOf(frame, enemy.entity));
    Mind& mind = frame.state.mindOf(enemy);
    if (frame.isAppearing(enemy))
        return;
    if (frame.now() >= mind.askMarkupAt) {
        // Thinks do not fall on the interval, so the next is counted from when this one was due.
        const int late = std::min(frame.now() - mind.askMarkupAt, frame.world.settings().thinkFrames);
        mind.askMarkupAt = frame.now() - late + framesIn(set.interval);
        if (const int best = chooseMarkup(frame, enemy.entity); std::exchange(mind.markup, best) != best)
            frame.report({.kind = EventKind::MarkupChosen, .who = enemy.entity, .other = best});
    }
    goToMarkup(frame, enemy, set.move);
}

} // namespace garrison
