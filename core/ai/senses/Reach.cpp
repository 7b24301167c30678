#include "core/ai/senses/Reach.h"

#include "core/ai/senses/Senses.h"

namespace garrison {

namespace {

constexpr float kCircleShare = 0.9f; // Of the melee range.
constexpr float kSidewaysSlack = 0.3f; // metres

/// The search for somewhere to strike one point from.
class SpotSearch {
public:
    using Place = ReachRecord::Place;
    using Verdict = ReachRecord::Verdict;

    SpotSearch(const Frame& frame, const Attacker& attacker, const Body& target, int point)
        : m_frame(frame)
        , m_attacker(attacker)
        , m_target(target)
        , m_pointIndex(point)
        , m_point(raised(frame.targetPointOf(target, point), -target.lift))
        , m_height(attacker.type->height)
        , m_nav(frame.nav(attacker.type->agent))
    {
    }

    MeleeSpot run()
    {
        const Verdict here = judge(m_attacker.ground, true);
        if (conclude(Place::WhereItStands, m_attacker.ground, here) || !m_attacker.mayWalk)
            return m_spot;
        if (const NavPoint feet{m_target.position, m_target.cell};
            standsUnderPoint() && judge(feet) == Verdict::Good && conclude(Place::UnderThePoint, feet, Verdict::Good))
            return m_spot;

        // One who is in mid-air on a link will be met at its far end.
        if (m_target.cell != kNone && !m_target.posed)
            m_point += m_frame.groundOf(m_target).position - m_target.position;
        gatherCells();
        if (tryPlace(Place::UnderThePoint, flat(m_point), Vec2(0)))
            return m_spot;
        // The half circle turns as the enemy walks round, so the spot that it set out for might drop off it.
        if (m_attacker.target == m_target.entity && tryPlace(Place::WhereItIsGoing, flat(m_attacker.goal), Vec2(0)))
            return m_spot;
        const Vec2 side = directionOr(flat(m_attacker.ground.position - m_point), m_target.facing);
        for (const Vec2 direction : m_frame.workspace.senses->halfCircle) {
            if (tryPlace(Place::HalfCircle, flat(m_point), turned(direction, side)))
                break;
        }
        return m_spot;
    }

private:
    /// Most targets stand on the attacker's own navmesh, which saves looking for the ground under them.
    bool standsUnderPoint() const
    {
        if (m_target.cell == kNone || flat(m_point) != flat(m_target.position)
            || m_frame.typeOf(m_target).agent != m_attacker.type->agent)
            return false;
        return m_target.rank > 0 || m_frame.groundOf(m_target).position == m_target.position;
    }

    bool canGetTo(int cell) const
    {
        return m_attacker.breach ? m_nav.isOpen(cell) && m_attacker.breach->reaches(m_nav, cell)
                                 : m_nav.connects(m_attacker.ground.cell, cell);
    }

    void gatherCells()
    {
        const float range = m_attacker.meleeRange;
        const float across = range + kSidewaysSlack;
        Array<int>& cells = m_frame.workspace.senses->cells;
        m_nav.graph().findCells(
            {m_point - Vec3(across, range + m_height, across), m_point + Vec3(across, range, across)}, cells);
        // Ground that it cannot get to matters only to an explanation.
        std::erase_if(cells, [&](int cell) { return !(m_attacker.record ? m_nav.isOpen(cell) : canGetTo(cell)); });
    }

    float circleRadiusAt(float floor) const
    {
        const float gap = m_point.y - glm::clamp(m_point.y, floor, floor + m_height);
        return std::sqrt(std::max(0.0f, square(kCircleShare * m_attacker.meleeRange) - square(gap)));
    }

    /// The cell's ground at `centre`, or out along `direction` on the circle for that ground's height.
    NavPoint groundIn(int cell, Vec2 centre, Vec2 direction) const
    {
        const NavGraph& graph = m_nav.graph();
        Vec2 wanted = centre + direction * circleRadiusAt(m_point.y);
        for (int pass = 0; pass < 2 && direction != Vec2(0); ++pass)
            wanted = centre + direction * circleRadiusAt(graph.heightAt(cell, graph.clampInto(cell, wanted)));
        const Vec2 inside = graph.clampInto(cell, wanted);
        return lengthSquared(inside - wanted) <= square(kSidewaysSlack) ? graph.pointAt(cell, inside) : NavPoint();
    }

    bool tryPlace(Place place, Vec2 centre, Vec2 direction)
    {
        NavPoint best{atHeight(centre + direction * circleRadiusAt(m_point.y), m_target.position.y)};
        Verdict verdict = Verdict::NoGround;
        for (const int cell : m_frame.workspace.senses->cells) {
            const NavPoint ground = groundIn(cell, centre, direction);
            if (const Verdict next = ground ? judge(ground) : Verdict::NoGround; next > verdict) {
                verdict = next;
                best = ground;
            }
            if (verdict == Verdict::Good)
                break;
        }
        return conclude(place, best, verdict);
    }

    Verdict judge(NavPoint ground, bool isThere = false)
    {
        if (!isWithinReach(ground.position, m_height, m_attacker.meleeRange, m_point))
            return Verdict::OutOfRange;
        if (!isThere && !canGetTo(ground.cell))
            return Verdict::NoPath;
        if (m_attacker.mayWalk && lengthSquared(ground.position - m_attacker.post) > square(m_attacker.guardRange))
            return Verdict::BeyondGuardRange;
        const Ray blow = blowTo(ground.position, m_height, m_point);
        m_spot.barrier = kNone;
        if (blow.from == blow.to && m_target.role != Role::Destructible)
            return Verdict::Good;
        for (const auto& [fraction, barrier] : barriersAlong(m_frame, blow, m_target.entity, Passing::Blow)) {
            if (!m_attacker.breach || !mayBreak(m_frame, *m_attacker.breaker, barrier))
                return Verdict::Obstructed;
            m_spot.barrier = m_spot.barrier == kNone ? barrier : m_spot.barrier;
        }
        return isClearOfLevel(m_frame, blow) ? Verdict::Good : Verdict::Obstructed;
    }

    bool conclude(Place place, NavPoint ground, Verdict verdict)
    {
        if (m_attacker.record) {
            const Obstruction obstruction = verdict != Verdict::Obstructed
                ? Obstruction()
                : obstructionOf(m_frame, blowTo(ground.position, m_height, m_point), m_target.entity, Passing::Blow);
            m_attacker.record->reach.push_back(
                {m_target.entity, m_pointIndex, place, ground.position, verdict, obstruction});
        }
        m_spot.found = verdict == Verdict::Good;
        m_spot.place = place;
        m_spot.ground = ground;
        return m_spot.found;
    }

    const Frame& m_frame;
    const Attacker& m_attacker;
    const Body& m_target;
    int m_pointIndex;
    Vec3 m_point;
    float m_height;
    const NavView& m_nav;
    MeleeSpot m_spot;
};

} // namespace

Array<Vec2> halfCircleOf(int count)
{
    const int stepsToSide = std::max(1, count / 2);
    Array<Vec2> directions;
    for (int i = 0; i < count; ++i) {
        const int steps = (i + 1) / 2 * (i % 2 == 1 ? 1 : -1);
        directions.push_back(facingOf(90.0f * static_cast<float>(steps) / static_cast<float>(stepsToSide)));
    }
    return directions;
}

Attacker attackerOf(const Frame& frame, const Body& enemy)
{
    const Mind& mind = frame.state.mindOf(enemy);
    const Behaviour& behaviour = frame.behaviourOf(enemy);
    return {.type = &frame.typeOf(enemy),
            .ground = frame.groundOf(enemy),
            // A debug enemy never moves, but shows what it could get to.
            .mayWalk = enemy.cell != kNone && !frame.holdsPosition(enemy) && frame.markupSetOf(enemy.entity) == kNone,
            .post = mind.post,
            .guardRange = frame.guardRangeOf(enemy),
            .meleeRange = behaviour.strikeRange,
            .missileRange = behaviour.missileRange,
            .shotRange = behaviour.shotRange,
            .target = mind.course.active ? enemy.target : kNone,
            .goal = mind.course.goal,
            .record = frame.recordOf(enemy)};
}

bool canStrike(const Frame& frame, Vec3 feet, float height, float range, Vec3 point, EntityId target)
{
    return isWithinReach(feet, height, range, point)
        && isClear(frame, blowTo(feet, height, point), target, Passing::Blow);
}

MeleeSpot findMeleeSpot(const Frame& frame, const Attacker& attacker, const Body& target, int point)
{
    return attacker.meleeRange > 0 ? SpotSearch(frame, attacker, target, point).run() : MeleeSpot();
}

bool mayBreak(const Frame& frame, const Body& enemy, EntityId entity)
{
    const Placed& placed = frame.world.entities[entity];
    return placed.kind == Kind::Destructible && frame.world.types[placed.type].trackedByAi
        && frame.passes(placed.damagedBy, enemy);
}

} // namespace garrison
