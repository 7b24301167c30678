#include "core/ai/senses/Sight.h"

#include "core/ai/senses/Senses.h"

namespace garrison {

namespace {

bool isWithinSight(const Frame& frame, const Body& enemy, const Ray& ray)
{
    return lengthSquared(ray.to - ray.from) <= square(frame.typeOf(enemy).aiRange);
}

void recordSight(const Frame& frame, ThinkRecord& record, SightRecord sight)
{
    if (sight.verdict == SightRecord::Verdict::Blocked)
        sight.obstruction = obstructionOf(frame, sight.ray, sight.target);
    record.sight.push_back(sight);
}

} // namespace

void addSightRays(const Frame& frame, const Body& enemy, const Body& target, RayBatch& batch)
{
    for (int point = 0; point < frame.typeOf(target).targetPoints.count(); ++point) {
        if (const Ray ray{frame.eyeOf(enemy), frame.targetPointOf(target, point)}; isWithinSight(frame, enemy, ray))
            batch.add(ray, target.entity);
    }
}

void addRaysToAssess(const Frame& frame, const Body& enemy, const Threat& threat, RayBatch& batch)
{
    if (const Body& target = *frame.state.bodyOf(threat.target); !hasManyPoints(frame.typeOf(target)))
        addSightRays(frame, enemy, target, batch);
}

MeleeSpot assessThreat(const Frame& frame, const Body& enemy, const Attacker& attacker, Threat& threat,
                       const RayBatch& batch, int& nextRay)
{
    using enum SightRecord::Verdict;
    const Body& target = *frame.state.bodyOf(threat.target);
    const Vec3 eye = frame.eyeOf(enemy);
    const bool looksAsItGoes = hasManyPoints(frame.typeOf(target));
    const auto isHidden = [&](int point, const Ray& ray) {
        auto verdict = OutOfRange;
        if (isWithinSight(frame, enemy, ray))
            verdict =
                (looksAsItGoes ? !isClear(frame, ray, target.entity) : batch.isBlocked(nextRay++)) ? Blocked : Clear;
        if (attacker.record)
            recordSight(frame, *attacker.record, {threat.target, point, ray, verdict});
        return verdict != Clear;
    };
    Array<RankedPoint>& points = frame.workspace.senses->pointOrder;
    points.clear();
    for (int point = 0; point < frame.typeOf(target).targetPoints.count(); ++point) {
        const Ray ray{eye, frame.targetPointOf(target, point)};
        points.push_back({lengthSquared(ray.to - ray.from), point, !looksAsItGoes && isHidden(point, ray)});
    }

    MeleeSpot spot;
    const auto canAttack = [&](const RankedPoint& point) {
        const float range = attacker.missileRange;
        spot = findMeleeSpot(frame, attacker, target, point.index);
        threat.meleeReachable = spot.found;
        threat.rangedReachable = !point.isHidden && range > 0 && point.squaredDistance <= square(range);
        threat.point = threat.isReachable() ? point.index : threat.point;
        return threat.isReachable();
    };
    const auto order = [](const RankedPoint& point) { return std::pair(point.squaredDistance, point.index); };
    threat.visible = false;
    for (auto point = points.begin(); point != points.end(); ++point) {
        // Most searches end at the first point, so the rest are put in order only after that.
        if (point == points.begin())
            std::iter_swap(point, std::ranges::min_element(points, {}, order));
        else if (point == points.begin() + 1)
            std::ranges::sort(point, points.end(), {}, order);
        if (looksAsItGoes)
            point->isHidden = isHidden(point->index, {eye, frame.targetPointOf(target, point->index)});
        if (!threat.visible && (!point->isHidden || point == points.begin())) {
            threat.visible = !point->isHidden;
            threat.point = point->index;
        }
        if (!point->isHidden && canAttack(*point))
            return spot;
    }
    for (const RankedPoint& point : points) {
        if (point.isHidden && canAttack(point))
            return spot;
    }
    return {};
}

MeleeSpot assessThreat(const Frame& frame, const Body& enemy, Threat& threat)
{
    RayBatch& batch = frame.workspace.senses->loneRays;
    batch.clear();
    addRaysToAssess(frame, enemy, threat, batch);
    batch.cast(frame);
    int nextRay = 0;
    return assessThreat(frame, enemy, attackerOf(frame, enemy), threat, batch, nextRay);
}

} // namespace garrison
