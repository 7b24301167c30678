#include "core/ai/senses/Noticing.h"

#include "core/ai/Questions.h"
#include "core/ai/senses/Senses.h"
#include "core/ai/senses/Sight.h"
#include "core/ai/senses/Suspicion.h"
#include "core/ai/senses/Threats.h"
#include "core/ai/shared/Workspace.h"

namespace garrison {

namespace {

constexpr float kFirstRing = 5; // metres
// Up to this many hostiles, one look at them all is cheaper than rings.
constexpr int kFewHostiles = 24;

} // namespace

bool isInViewCone(const BodyType& type, Vec2 facing, Vec2 towards)
{
    constexpr float kRounding = 1e-5f;
    return type.viewCosine <= -1 || glm::dot(directionOr(towards, facing), facing) >= type.viewCosine - kRounding;
}

float squaredSightDistance(const Frame& frame, const Body& enemy, const Body& target)
{
    float least = kInfinity;
    for (int point = 0; point < frame.typeOf(target).targetPoints.count(); ++point)
        least = std::min(least, lengthSquared(frame.targetPointOf(target, point) - frame.eyeOf(enemy)));
    return least;
}

bool hears(const Frame& frame, const Body& enemy, const Body& target)
{
    const float range = frame.typeOf(enemy).hearingRange;
    return range > 0 && target.role != Role::Destructible
        && lengthSquared(target.position - enemy.position) <= square(range);
}

void Noticing::run(const Frame& frame, std::span<const BodyId> thinkers)
{
    m_seekers.clear();
    m_candidates.clear();
    for (const BodyId body : thinkers)
        m_seekers.push_back({body});
    for (int round = 0; !m_seekers.empty(); ++round) {
        m_looks.clear();
        m_rays.clear();
        int kept = 0;
        for (Seeker& seeker : m_seekers) {
            if (takeLooks(frame, seeker, round))
                m_seekers[kept++] = seeker;
        }
        m_seekers.setCount(kept);
        m_rays.cast(frame);
        for (Look& look : m_looks)
            finishLook(frame, look);
    }
    for (const BodyId body : thinkers) {
        updateSuspicion(frame, frame.state.bodies[body]);
        if (ThinkRecord* record = frame.recordOf(frame.state.bodies[body]))
            recordOverlookedPlayers(frame, frame.state.bodies[body], *record);
    }
}

/// Gives whether it took any.
bool Noticing::takeLooks(const Frame& frame, Seeker& seeker, int round)
{
    constexpr int kMostDoublings = 6;
    const Body& enemy = frame.state.bodies[seeker.body];
    const int wanted = roomToNotice(frame, enemy, Role::Enemy) << std::min(round, kMostDoublings);
    int taken = 0;
    while (taken < wanted && hasCandidate(frame, seeker)) {
        std::pop_heap(m_candidates.begin() + seeker.first, m_candidates.begin() + seeker.last, std::greater());
        const Look look = startLook(frame, enemy, *frame.state.bodyOf(m_candidates[--seeker.last].second));
        const auto verdict = look.record.verdict;
        taken += verdict == NoticeRecord::Verdict::Hidden || verdict == NoticeRecord::Verdict::Heard ? 1 : 0;
        m_looks.push_back(look);
    }
    return taken > 0;
}

bool Noticing::hasCandidate(const Frame& frame, Seeker& seeker)
{
    const Body& enemy = frame.state.bodies[seeker.body];
    const BodyType& type = frame.typeOf(enemy);
    if (seeker.looksFor == Role::Destructible && roomToNotice(frame, enemy, Role::Destructible) == 0)
        return false;
    const float range = std::max(type.noticeRange, type.hearingRange);
    while (seeker.first == seeker.last) {
        if (seeker.searched < range) {
            widen(frame, seeker, range);
        } else if (seeker.looksFor != Role::Destructible && frame.workspace.structures.hasTrackedDestructibles()) {
            seeker.looksFor = Role::Destructible;
            seeker.searched = -1;
        } else {
            return false;
        }
    }
    return true;
}

void Noticing::widen(const Frame& frame, Seeker& seeker, float range)
{
    const Body& enemy = frame.state.bodies[seeker.body];
    const Structures& structures = frame.workspace.structures;
    TargetMap& targets = frame.workspace.targets;
    const bool isCharacters = seeker.looksFor != Role::Destructible;
    const int hostiles =
        isCharacters ? targets.countHostileTo(frame, enemy.faction) : structures.destructibles().count();
    const auto table = frame.threatsOf(enemy);
    const auto isOfThatSort = [&](const Threat& threat) {
        return (frame.world.entities[threat.target].kind != Kind::Destructible) == isCharacters;
    };
    if (hostiles == std::ranges::count_if(table, isOfThatSort)) {
        seeker.searched = range;
        return;
    }
    const float inner = seeker.searched < 0 ? -1 : square(seeker.searched);
    seeker.searched = hostiles <= kFewHostiles ? range : std::min(range, std::max(kFirstRing, 1.5f * seeker.searched));

    const auto consider = [&](const Body& target) {
        if (!target.alive || !frame.typeOf(target).trackedByAi || findThreat(table, target.entity))
            return;
        float distance = squaredSightDistance(frame, enemy, target);
        if (hears(frame, enemy, target))
            distance = std::min(distance, lengthSquared(target.position - enemy.position));
        if (distance > inner && distance <= square(seeker.searched))
            m_candidates.emplace_back(distance, target.entity);
    };
    seeker.first = m_candidates.count();
    if (isCharacters) {
        targets.forEachNear(frame, enemy.faction, Side::Hostile, flat(enemy.position), seeker.searched, consider);
    } else {
        structures.destructibles().forEachNear(flat(enemy.position), seeker.searched + structures.destructibleSpread(),
                                               [&](BodyId body) { consider(frame.state.bodies[body]); });
    }
    seeker.last = m_candidates.count();
    std::make_heap(m_candidates.begin() + seeker.first, m_candidates.end(), std::greater());
}

/// Calls `visit` on the ray to each of the target's points that is in the enemy's view, until it gives true. The
/// verdict is then Seen, and otherwise Hidden if there were any. It may be kept to every `step`th from `first`.
template <typename Visit>
static NoticeRecord::Verdict forEachNoticeRay(const Frame& frame, const Body& enemy, const Body& target, Visit visit,
                                              int first = 0, int step = 1)
{
    using enum NoticeRecord::Verdict;
    const BodyType& type = frame.typeOf(enemy);
    const Vec3 eye = frame.eyeOf(enemy);
    auto verdict = TooFar;
    for (int point = first; point < frame.typeOf(target).targetPoints.count(); point += step) {
        const Ray ray{eye, frame.targetPointOf(target, point)};
        if (lengthSquared(ray.to - ray.from) > square(type.noticeRange))
            continue;
        if (!isInViewCone(type, enemy.facing, flat(ray.to - ray.from)))
            verdict = verdict == Hidden ? Hidden : OutsideView;
        else if (visit(ray))
            return Seen;
        else
            verdict = Hidden;
    }
    return verdict;
}

/// A look that needs rays is Hidden until one of them is found clear. Of a target with many points it tries a few,
/// and others at each think.
Noticing::Look Noticing::startLook(const Frame& frame, const Body& enemy, const Body& target)
{
    using enum NoticeRecord::Verdict;
    constexpr int kThinksForAllPoints = 8;
    Look look{frame.state.idOf(enemy), {target.entity, Heard}, m_rays.count(), m_rays.count()};
    if (hears(frame, enemy, target))
        return look;
    const auto add = [&](const Ray& ray) {
        look.lastRay = m_rays.add(ray, target.entity) + 1;
        return false;
    };
    const int turn = frame.now() / frame.world.settings().thinkFrames % kThinksForAllPoints;
    const bool triesAFew = hasManyPoints(frame.typeOf(target))
        && forEachNoticeRay(frame, enemy, target, add, turn, kThinksForAllPoints) == Hidden;
    look.record.verdict = triesAFew ? Hidden : forEachNoticeRay(frame, enemy, target, add);
    return look;
}

bool isNoticedByGlances(const BodyType& target)
{
    return hasManyPoints(target) && target.baseThreat <= 0;
}

static bool spots(const Frame& frame, const Body& enemy, const Body& hostile)
{
    const auto isOpen = [&](const Ray& ray) { return isClear(frame, ray, hostile.entity); };
    return forEachNoticeRay(frame, enemy, hostile, isOpen) == NoticeRecord::Verdict::Seen;
}

View viewOf(const Frame& frame, const Body& enemy, const Body& hostile)
{
    RayBatch& rays = frame.workspace.senses->loneRays;
    rays.clear();
    addSightRays(frame, enemy, hostile, rays);
    for (int ray = 0; ray < rays.count(); ++ray) {
        if (isClear(frame, rays.ray(ray), hostile.entity))
            return spots(frame, enemy, hostile) ? View::Notices : View::KeepsInSight;
    }
    return View::None;
}

bool wouldNotice(const Frame& frame, const Body& enemy, const Body& hostile)
{
    return hears(frame, enemy, hostile) || spots(frame, enemy, hostile);
}

static void recordNotice(const Frame& frame, const Body& enemy, NoticeRecord notice, ThinkRecord& record)
{
    const Body& target = *frame.state.bodyOf(notice.target);
    notice.distance = std::sqrt(squaredSightDistance(frame, enemy, target));
    notice.angle = degreesBetween(atHeight(enemy.facing, 0), atHeight(flat(target.position - enemy.position), 0));
    record.notices.push_back(notice);
}

void Noticing::finishLook(const Frame& frame, Look& look)
{
    using enum NoticeRecord::Verdict;
    Body& enemy = frame.state.bodies[look.body];
    NoticeRecord& notice = look.record;
    for (int ray = look.firstRay; ray < look.lastRay; ++ray)
        notice.verdict = m_rays.isBlocked(ray) ? notice.verdict : Seen;
    const Body& target = *frame.state.bodyOf(notice.target);
    if (const BodyType& type = frame.typeOf(target);
        notice.verdict == Hidden && hasManyPoints(type) && !isNoticedByGlances(type) && spots(frame, enemy, target))
        notice.verdict = Seen;
    if (notice.verdict == Seen && onlySuspects(frame, enemy, target))
        notice.verdict = Suspected;
    if ((notice.verdict == Seen || notice.verdict == Heard) && !noticeTarget(frame, enemy, target))
        notice.verdict = TableFull;
    if (ThinkRecord* record = frame.recordOf(enemy)) {
        if (notice.verdict == Hidden)
            notice.obstruction = obstructionOf(frame, m_rays.ray(look.firstRay), notice.target);
        recordNotice(frame, enemy, notice, *record);
    }
}

/// The players whom the search never came to. The rays that this adds are not cast.
void Noticing::recordOverlookedPlayers(const Frame& frame, const Body& enemy, ThinkRecord& record)
{
    using enum NoticeRecord::Verdict;
    for (const Body& player : frame.players()) {
        if (!player.alive || findThreat(frame.threatsOf(enemy), player.entity)
            || std::ranges::find(record.notices, player.entity, &NoticeRecord::target) != record.notices.end())
            continue;
        NoticeRecord notice = startLook(frame, enemy, player).record;
        if (!mayTrack(frame, enemy, player))
            notice.verdict = frame.typeOf(player).trackedByAi ? NotHostile : NotTracked;
        else if (notice.verdict == Hidden || notice.verdict == Heard)
            notice.verdict = TableFull;
        recordNotice(frame, enemy, notice, record);
    }
}

} // namespace garrison
