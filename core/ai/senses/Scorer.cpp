#include "core/ai/senses/Scorer.h"

#include "core/ai/movement/Courses.h"
#include "core/ai/senses/Reach.h"
#include "core/ai/shared/Rays.h"
#include "core/ai/shared/Workspace.h"

namespace garrison {

namespace {

/// The measures of one standpoint, for one consideration.
class Gauge {
public:
    Gauge(const Standpoint& standpoint, const Asking& asking)
        : m_at(standpoint)
        , m_asking(asking)
        , m_frame(standpoint.frame)
        , m_enemy(standpoint.enemy)
        , m_type(m_frame.typeOf(m_enemy))
        , m_towards(standpoint.target ? standpoint.targetFeet - standpoint.feet : Vec3(0))
    {
    }

    std::optional<float> read() const
    {
        const Body* target = m_at.target;
        switch (m_asking.input()) {
        case Measure::Distance:
            return target ? glm::length(m_towards) : m_type.aiRange;
        case Measure::OwnHealth:
            return healthShareOf(m_frame, m_enemy);
        case Measure::TargetHealth:
            return target ? healthShareOf(m_frame, *target) : 1;
        case Measure::TargetVisible:
            return m_at.isWhereItStands ? knows(&Threat::visible) : wouldSee(m_type.aiRange);
        case Measure::MeleeReachable:
            return m_at.isWhereItStands ? knows(&Threat::meleeReachable) : wouldStrike();
        case Measure::RangedReachable:
            return m_at.isWhereItStands ? knows(&Threat::rangedReachable)
                                        : wouldSee(std::min(m_type.aiRange, m_frame.behaviourOf(m_enemy).missileRange));
        case Measure::UnderAttack:
            return secondsSince(&Mind::attackedAt) <= 1;
        case Measure::HostilesNear:
            return static_cast<float>(countHostilesNear(m_frame, m_enemy, m_at.feet, m_type.defenseRange));
        case Measure::Angle:
            return degreesBetween(atHeight(m_enemy.facing, 0), atHeight(flat(m_towards), 0));
        case Measure::Height:
            return m_towards.y;
        case Measure::Travel:
            return remainingOn(m_frame.state.mindOf(m_enemy).course, m_enemy.position);
        case Measure::Cover:
            return target && isCovered();
        case Measure::Flank:
            return target ? degreesBetween(atHeight(target->facing, 0), atHeight(-flat(m_towards), 0)) : 0;
        case Measure::FriendDistance:
            return m_frame.workspace.claims.friendDistance(m_frame, m_enemy, m_at.feet);
        case Measure::HasTurn:
            return hasAppeared() ? m_frame.hasTurn(m_enemy) : m_frame.world.settings().maxAttackers == 0;
        case Measure::SinceAbility:
            return secondsSince(&Mind::startedAt);
        case Measure::SinceHit:
            return secondsSince(&Mind::hitAt);
        case Measure::Variable:
            return m_frame.state.variableOf(m_enemy.entity, m_asking.consideration.name);
        case Measure::Random:
            return draw();
        case Measure::IsCurrent:
            break;
        }
        return std::nullopt;
    }

private:
    bool hasAppeared() const { return m_frame.state.bodyOf(m_enemy.entity) != nullptr; }

    bool knows(bool Threat::*fact) const
    {
        const Threat* threat = findThreat(m_frame.threatsOf(m_enemy), m_enemy.target);
        return threat && threat->*fact;
    }

    float secondsSince(int Mind::*moment) const
    {
        const int then = hasAppeared() ? m_frame.state.mindOf(m_enemy).*moment : kNever;
        return static_cast<float>(std::min(m_frame.now() - then, kMostFrames)) / kFramesPerSecond;
    }

    bool isOpen(const Ray& ray, Passing passing = Passing::Sight) const
    {
        return m_asking.counts ? isClear(m_frame, ray, m_at.target->entity, passing)
                               : firstSolidAlong(m_frame, ray, passing, m_at.target->entity) == 1;
    }

    template <typename Test>
    bool anyTargetPoint(Test passes) const
    {
        for (int point = 0; m_at.target && point < m_frame.typeOf(*m_at.target).targetPoints.count(); ++point) {
            if (passes(m_frame.targetPointOf(*m_at.target, point) - m_at.target->position + m_at.targetFeet))
                return true;
        }
        return false;
    }

    bool wouldSee(float range) const
    {
        const Vec3 eye = raised(m_at.feet, m_type.eyeHeight);
        return anyTargetPoint([&](Vec3 point) { return glm::distance(eye, point) <= range && isOpen({eye, point}); });
    }

    bool wouldStrike() const
    {
        return anyTargetPoint([&](Vec3 point) {
            return isWithinReach(m_at.feet, m_type.height, m_frame.behaviourOf(m_enemy).strikeRange, point)
                && isOpen(blowTo(m_at.feet, m_type.height, point), Passing::Blow);
        });
    }

    bool isCovered() const
    {
        const Vec3 eye = m_frame.eyeOf(*m_at.target) - m_at.target->position + m_at.targetFeet;
        const Vec2 facing = directionOr(flat(m_towards), m_enemy.facing);
        return std::ranges::none_of(m_type.targetPoints, [&](Vec3 point) {
            return std::ranges::any_of(std::array{0.0f, m_type.radius, -m_type.radius}, [&](float shift) {
                return isOpen({eye, m_at.feet + turned(point + Vec3(shift, 0, 0), facing)});
            });
        });
    }

    /// It takes nothing from the run's generator, so that explaining a score cannot change the next.
    float draw() const
    {
        std::uint64_t bits = m_frame.state.seed;
        for (const int part : {m_enemy.entity.index(), m_frame.now(), m_at.choice, m_asking.place})
            bits = mixBits(bits + static_cast<std::uint64_t>(part) + 1);
        return Random(bits).between(0, 1);
    }

    const Standpoint& m_at;
    const Asking& m_asking;
    const Frame& m_frame;
    const Body& m_enemy;
    const BodyType& m_type;
    Vec3 m_towards;
};

} // namespace

std::optional<float> Standpoint::operator()(const Asking& asking) const
{
    return Gauge(*this, asking).read();
}

float healthShareOf(const Frame& frame, const Body& body)
{
    return body.health / frame.typeOf(body).health;
}

int countHostilesNear(const Frame& frame, const Body& enemy, Vec3 centre, float radius)
{
    int count = 0;
    frame.workspace.targets.forEachNear(
        frame, enemy.faction, Side::Hostile, flat(centre), radius, [&](const Body& other) {
            count += frame.typeOf(other).trackedByAi && glm::distance(other.position, centre) <= radius ? 1 : 0;
        });
    return count;
}

} // namespace garrison
