#include "core/ai/senses/Markup.h"

#include "core/ai/senses/Scorer.h"
#include "core/ai/senses/Senses.h"
#include "core/ai/shared/Bodies.h"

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

    std::optional<float> measure(const Asking& asking, const MarkupScore& score, Vec3 spot) const
    {
        const BodyType& type = frame.typeOf(enemy);
        switch (asking.input()) {
        case Measure::MeleeReachable:
            return score.sight > 0 && isWithinReach(spot, type.height, type.meleeRange, frame.middleOf(player));
        case Measure::RangedReachable:
            return score.sight > 0 && score.metres <= frame.behaviourOf(enemy).missileRange;
        case Measure::Travel:
            return isThere ? std::optional(glm::distance(enemy.position, spot)) : std::nullopt;
        case Measure::IsCurrent:
            return isThere ? std::optional<float>(frame.state.mindOf(enemy).markup == score.markup) : std::nullopt;
        default:
            return Standpoint{frame, enemy, &player, spot, player.position, score.markup.index()}(asking);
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
    const auto measure = [&](const Asking& asking) -> std::optional<float> {
        switch (asking.input()) {
        case Measure::Distance:
            return score.metres;
        case Measure::Angle:
            return score.degrees;
        case Measure::TargetVisible:
            return score.sight;
        case Measure::Height:
            return spot.y - viewer.eye.y;
        default:
            return asker ? asker->measure(asking, score, spot) : std::nullopt;
        }
    };
    score.score = weigh(score.distance * score.angle * score.sight, set.considerations, measure,
                        explain ? &score.factors : nullptr);
}

MarkupScore::Veto vetoOf(const Frame& frame, EntityId placer, EntityId markup, std::span<const EntityId> taken)
{
    if (std::ranges::find(taken, markup) != taken.end())
        return MarkupScore::Veto::Taken;
    return standAtMarkup(frame, placer, markup) ? MarkupScore::Veto::None : MarkupScore::Veto::CannotWalkThere;
}

void rankInto(MarkupRanking& ranking, const Frame& frame, EntityId set, EntityId placer, bool explain)
{
    const World& world = frame.world;
    const Body* player = frame.nearestPlayer(world.entities[set].position);
    ranking.frame = frame.now();
    ranking.player = player ? player->entity : kNone;
    ranking.best = kNone;
    ranking.scores.clear();
    for (const EntityId markup : world.entities[set].markups) {
        if (frame.state.entities[markup].enabled)
            ranking.scores.push_back({markup});
    }
    if (!player || !frame.state.entities[set].enabled)
        return;

    const Viewer viewer = viewerOf(frame, *player);
    RayBatch& rays = frame.workspace.senses->loneRays;
    rays.clear();
    for (const MarkupScore& score : ranking.scores)
        rays.add(sightRayTo(viewer, world.entities[score.markup].position));
    rays.cast(frame);

    const bool isAsked = placer != kNone && world.entities[placer].type != kNone;
    const Body* enemy = isAsked ? frame.state.bodyOf(placer) : nullptr;
    const Body unborn = isAsked ? freshBody(world, placer) : Body();
    const Asker asker{frame, enemy ? *enemy : unborn, *player, enemy != nullptr};
    Array<EntityId>& taken = frame.workspace.found;
    taken.clear();
    for (const BodyId index : isAsked ? std::span(frame.state.enemies) : std::span<BodyId>()) {
        const Body& other = frame.state.bodies[index];
        if (frame.givenMarkupSetOf(other.entity) == set && other.entity != placer)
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

} // namespace

Viewer viewerOf(const Frame& frame, const Body& player)
{
    const Vec2 tilt = facingOf(frame.state.mindOf(player).pitch);
    return {frame.eyeOf(player), atHeight(player.facing * tilt.y, tilt.x)};
}

MarkupScore scoreSpot(const Frame& frame, EntityId set, EntityId placer, const Body& player, Vec3 spot, EntityId markup)
{
    MarkupScore score{.markup = markup, .sight = 1};
    const Body* enemy = frame.state.bodyOf(placer);
    const Asker asker{frame, enemy ? *enemy : player, player, true};
    scoreInto(score, frame.world.fields<MarkupSet>(set), viewerOf(frame, player), spot, enemy ? &asker : nullptr,
              false);
    return score;
}

Ray sightRayTo(const Viewer& viewer, Vec3 spot)
{
    const float length = glm::distance(viewer.eye, spot);
    return {viewer.eye, length > kMarkupRayInset ? glm::mix(spot, viewer.eye, kMarkupRayInset / length) : viewer.eye};
}

MarkupRanking rankMarkup(const Frame& frame, EntityId set, EntityId placer, bool explain)
{
    MarkupRanking ranking;
    rankInto(ranking, frame, set, placer, explain);
    return ranking;
}

EntityId chooseMarkup(const Frame& frame, EntityId placer)
{
    Trace* trace = frame.hooks.trace;
    const bool explain = trace && trace->wants(placer);
    MarkupRanking& ranking = explain ? trace->markup[placer] : frame.workspace.senses->ranking;
    rankInto(ranking, frame, frame.givenMarkupSetOf(placer), placer, explain);
    return ranking.best;
}

std::optional<NavPoint> standAtMarkup(const Frame& frame, EntityId placer, EntityId markup)
{
    const Placed& placed = frame.world.entities[placer];
    const EntityId set = markup == kNone ? frame.givenMarkupSetOf(placer) : frame.world.entities[markup].markupSet;
    const Vec3 spot = frame.world.entities[markup == kNone ? set : markup].position;
    if (frame.world.fields<MarkupSet>(set).move != MarkupMove::Walk)
        return NavPoint{spot, kNone};
    const int agent = frame.world.types[placed.type].agent;
    const Body* enemy = frame.state.bodyOf(placer);
    const int from = enemy ? enemy->cell : frame.groundFor(agent, placed.position).cell;
    const NavPoint ground = frame.groundFor(agent, spot);
    return ground && (from == kNone || frame.nav(agent).connects(from, ground.cell)) ? std::optional(ground)
                                                                                     : std::nullopt;
}

} // namespace garrison
