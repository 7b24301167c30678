#include "core/ai/senses/Spots.h"

#include "core/ai/senses/Cover.h"
#include "core/ai/senses/Scorer.h"
#include "core/ai/senses/Senses.h"
#include "core/ai/senses/Ways.h"

namespace garrison {

namespace {

using SpotVeto = SpotScore::Veto;

constexpr int kSpotsInARing = 12;
constexpr int kMostCoverSpots = 32;
// A spot that snaps to the navmesh may end up this far outside the move's `near` and `far`.
constexpr float kBandSlack = 0.25f; // metres

bool isInBand(const Move& move, Vec3 centre, Vec3 spot, float slack)
{
    const float distance = glm::distance(centre, spot);
    return distance >= move.nearest - slack && distance <= move.farthest + slack;
}

bool isInGuardRange(const Frame& frame, const Body& enemy, Vec3 spot)
{
    return glm::distance(spot, frame.state.mindOf(enemy).post) <= frame.guardRangeOf(enemy);
}

class SpotFinder {
public:
    SpotFinder(const Frame& frame, const Body& enemy, const Threat& threat, int move, MoveRecord* record)
        : m_frame(frame)
        , m_enemy(enemy)
        , m_target(*frame.state.bodyOf(threat.target))
        , m_targetFeet(raised(threat.lastKnown, threat.visible ? -m_target.lift : 0))
        , m_plan(frame.behaviourOf(enemy).moves[move])
        , m_move(m_plan.authored)
        , m_centre(m_move.spots == Spots::AroundTarget ? m_targetFeet : frame.groundOf(enemy).position)
        , m_ways(frame, enemy)
        , m_choice((move + 1) << 16)
        , m_record(record)
    {
    }

    NavPoint run()
    {
        switch (m_move.spots) {
        case Spots::AroundSelf:
            if (m_move.nearest == 0)
                consider(m_centre, m_frame.groundOf(m_enemy));
            [[fallthrough]];
        case Spots::AroundTarget:
            tryRings();
            break;
        case Spots::Cover:
            tryCover();
            break;
        case Spots::Markers:
            tryMarkers();
            break;
        }
        return m_best;
    }

private:
    /// The rings start on the line between the two, so that straight in and straight out are always among the spots.
    void tryRings()
    {
        constexpr float kRingSpacing = 1.5f; // metres
        const float touching = m_frame.typeOf(m_enemy).radius + m_frame.typeOf(m_target).radius;
        const auto outer = static_cast<float>(m_move.farthest);
        const float inner = std::min(outer, std::max(static_cast<float>(m_move.nearest), touching));
        const int rings = std::min(3, static_cast<int>((outer - inner) / kRingSpacing) + 1);
        const Vec2 away = directionOr(flat(m_enemy.position - m_targetFeet), -m_enemy.facing);
        const Vec2 step = facingOf(360.0f / kSpotsInARing);
        for (int ring = 0; ring < rings; ++ring) {
            const float radius = glm::mix(inner, outer, (static_cast<float>(ring) + 0.5f) / static_cast<float>(rings));
            Vec2 direction = ring == 1 ? turned(away, facingOf(180.0f / kSpotsInARing)) : away;
            for (int i = 0; i < kSpotsInARing; ++i, direction = turned(direction, step))
                tryOnRing(direction, radius);
        }
    }

    void tryOnRing(Vec2 direction, float radius)
    {
        // Half way to the next spot on the ring, so that a passage between two is found.
        const float range = std::max(NavGraph::kSnapRange, radius * 3 / kSpotsInARing);
        const Vec3 point = m_centre + atHeight(direction * radius, 0);
        NavPoint ground = m_ways.groundNear(point, range);
        if (const float rise = m_enemy.position.y - m_centre.y;
            !ground && std::abs(rise) > 1 && std::abs(rise) < radius)
            ground = m_ways.groundNear(m_centre + atHeight(direction * std::sqrt(square(radius) - square(rise)), rise),
                                       range);
        consider(point, ground);
    }

    void tryCover()
    {
        Array<CoverSpot>& found = m_frame.workspace.senses->cover;
        findCover(m_frame, m_enemy,
                  {static_cast<float>(m_move.nearest), static_cast<float>(m_move.farthest), kMostCoverSpots,
                   m_plan.seeksCover ? std::optional(m_targetFeet) : std::nullopt},
                  found);
        for (const CoverSpot& spot : found)
            consider(spot.ground.position, spot.ground);
    }

    void tryMarkers()
    {
        for (const EntityId marker : m_plan.markers) {
            const Vec3 point = m_frame.world.entities[marker].position;
            if (!m_frame.state.entities[marker].enabled)
                continue;
            if (isInBand(m_move, m_centre, point, NavGraph::kSnapRange))
                consider(point, m_frame.groundFor(m_frame.typeOf(m_enemy).agent, point));
            else if (m_record)
                m_record->spots.push_back({point, SpotVeto::OutOfRange});
        }
    }

    SpotVeto vetoOf(Vec3 point, NavPoint ground) const
    {
        const NavView& nav = m_frame.navOf(m_enemy);
        if (!ground)
            return m_record && nav.nearest(point) ? SpotVeto::CannotWalkThere : SpotVeto::NoGround;
        if (!nav.connects(m_enemy.cell, ground.cell))
            return SpotVeto::CannotWalkThere;
        if (!isInBand(m_move, m_centre, ground.position, kBandSlack))
            return SpotVeto::OutOfRange;
        if (!isInGuardRange(m_frame, m_enemy, ground.position))
            return SpotVeto::BeyondGuardRange;
        return m_frame.workspace.claims.isTaken(m_frame, m_enemy, ground.position) ? SpotVeto::Claimed : SpotVeto::None;
    }

    void consider(Vec3 point, NavPoint ground)
    {
        ++m_frame.workspace.senses->spotWork;
        SpotScore spot{ground ? ground.position : point, vetoOf(point, ground)};
        const Standpoint there{m_frame, m_enemy, &m_target, spot.position, m_targetFeet, ++m_choice};
        const float distance = glm::distance(spot.position, m_enemy.position);
        const auto measure = [&](const Asking& asking) -> std::optional<float> {
            if (asking.input() == Measure::Travel)
                return m_ways.lengthTo(ground);
            return asking.input() == Measure::IsCurrent ? distance < 1 : there(asking);
        };
        if (spot.veto == SpotVeto::None)
            spot.score = weigh(1, m_move.considerations, measure, m_record ? &spot.factors : nullptr);
        // Of equals, the nearest.
        if (const std::pair order(spot.score, -distance); spot.score > 0 && (!m_best || order > m_top)) {
            m_top = order;
            m_best = ground;
            if (m_record)
                m_record->best = m_record->spots.count();
        }
        if (m_record)
            m_record->spots.push_back(std::move(spot));
    }

    const Frame& m_frame;
    const Body& m_enemy;
    const Body& m_target;
    Vec3 m_targetFeet;
    const MovePlan& m_plan;
    const Move& m_move;
    Vec3 m_centre;
    Ways m_ways;
    int m_choice;
    MoveRecord* m_record;
    NavPoint m_best;
    std::pair<float, float> m_top{0, 0};
};

} // namespace

bool mayLookForSpots(const Frame& frame)
{
    constexpr int kSpotsPerFrame = 300;
    return frame.workspace.senses->spotWork < kSpotsPerFrame;
}

NavPoint findSpot(const Frame& frame, const Body& enemy, const Threat& threat, int move, MoveRecord* record)
{
    // A search that finds nothing to score has still cost something.
    constexpr int kLeastWork = 8;
    frame.workspace.senses->spotWork += kLeastWork;
    return SpotFinder(frame, enemy, threat, move, record).run();
}

NavPoint bestSpotFor(const Frame& frame, const Body& enemy, int move)
{
    return enemy.cell == kNone
        ? NavPoint()
        : findSpot(frame, enemy, *findThreat(frame.threatsOf(enemy), enemy.target), move, nullptr);
}

bool spotStillScores(const Frame& frame, const Body& enemy, const Threat& threat, MoveRecord* record)
{
    // The target may wander this far before it is no longer worth going on to a spot that was picked round it.
    constexpr float kDrift = 2; // metres
    const Manoeuvre& made = frame.state.mindOf(enemy).manoeuvre;
    const Move& move = frame.moveOf(enemy)->authored;
    const Standpoint there{frame, enemy, frame.state.bodyOf(threat.target), made.spot, threat.lastKnown, 0};
    // These were settled when it chose the spot, and would change by its going there.
    const auto measure = [&](const Asking& asking) {
        constexpr std::array kSettled{Measure::Random, Measure::Travel, Measure::IsCurrent, Measure::Angle};
        return std::ranges::count(kSettled, asking.input()) > 0 ? std::nullopt : there(asking);
    };
    SpotScore spot{made.spot};
    if (!isInGuardRange(frame, enemy, made.spot))
        spot.veto = SpotVeto::BeyondGuardRange;
    else if (move.spots == Spots::AroundTarget && made.endsAt == kNever
             && !isInBand(move, threat.lastKnown, made.spot, kDrift))
        spot.veto = SpotVeto::OutOfRange;
    else
        spot.score = weigh(1, move.considerations, measure, record ? &spot.factors : nullptr);
    const bool scores = spot.score > 0;
    if (record) {
        record->best = scores ? 0 : kNone;
        record->spots = {std::move(spot)};
    }
    return scores;
}

} // namespace garrison
