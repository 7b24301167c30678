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

MeleeSpot assessThreat(const Frame& frame, const Body& enemy, const Attacker& attacker, Threat& threat,
                       const RayBatch& batch, int& nextRay)
{
    using enum SightRecord::Verdict;
    const Body& target = *frame.state.bodyOf(threat.target);
    Array<RankedPoint>& points = frame.workspace.senses->pointOrder;
    points.clear();
    for (int point = 0; point < frame.typeOf(target).targetPoints.count(); ++point) {
        const Ray ray{frame.eyeOf(enemy), frame.targetPointOf(target, point)};
        auto verdict = OutOfRange;
        if (isWithinSight(frame, enemy, ray))
            verdict = batch.isBlocked(nextRay++) ? Blocked : Clear;
        points.push_back({verdict != Clear, lengthSquared(ray.to - ray.from), point});
        if (attacker.record)
            recordSight(frame, *attacker.record, {threat.target, point, ray, verdict});
    }
    if (points.size() > 1)
        std::ranges::sort(points);

    threat.visible = !points[0].isHidden;
    threat.point = points[0].index;
    const float missileRange = attacker.missileRange;
    for (const RankedPoint& point : points) {
        const MeleeSpot spot = findMeleeSpot(frame, attacker, target, point.index);
        threat.meleeReachable = spot.found;
        threat.rangedReachable = !point.isHidden && missileRange > 0 && point.squaredDistance <= square(missileRange);
        if (threat.isReachable()) {
            threat.point = point.index;
            return spot;
        }
    }
    return {};
}

MeleeSpot assessThreat(const Frame& frame, const Body& enemy, Threat& threat)
{
    RayBatch& batch = frame.workspace.senses->loneRays;
    batch.clear();
    addSightRays(frame, enemy, *frame.state.bodyOf(threat.target), batch);
    batch.cast(frame);
    int nextRay = 0;
    return assessThreat(frame, enemy, attackerOf(frame, enemy), threat, batch, nextRay);
}

} // namespace garrison
