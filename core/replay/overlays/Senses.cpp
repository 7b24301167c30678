// An enemy's last think, drawn from its record.

#include "core/ai/Questions.h"
#include "core/replay/explain/Wording.h"
#include "core/replay/overlays/Sketch.h"

#include <algorithm>

namespace garrison {

namespace {

void addStoppedRay(Sketch& sketch, const Body& enemy, const Ray& ray, const Obstruction& obstruction, bool isNamed)
{
    const Colour colour = sketch.inkFor(enemy.entity, ink::kFail);
    sketch.list.lines.push_back({ray.from, obstruction.position, colour, sketch.widthFor(enemy.entity)});
    if (!sketch.isSelected(enemy.entity))
        return;
    sketch.list.lines.push_back({obstruction.position, ray.to, colour.faded(0.5f), 1.3f, true});
    // Just short of the surface, which would otherwise hide the mark.
    const Vec3 mark = glm::mix(obstruction.position, ray.from, 0.01f);
    sketch.list.markers.push_back({mark, DrawList::Shape::Cross, colour, 12});
    if (isNamed) {
        const World& world = sketch.frame.world;
        sketch.list.labels.push_back({mark, plainText(world, obstructionText(world, obstruction)), colour, 60});
    }
}

void addFailedNotices(Sketch& sketch, const Body& enemy, const ThinkRecord& think)
{
    using enum NoticeRecord::Verdict;
    for (const NoticeRecord& notice : think.notices) {
        const Body* target = sketch.frame.state.bodyOf(notice.target);
        if (!target || target->role != Role::Player)
            continue;
        const Ray ray{sketch.frame.eyeOf(enemy), sketch.centreOf(notice.target)};
        if (notice.verdict == Hidden)
            addStoppedRay(sketch, enemy, ray, notice.obstruction, true);
        else if (notice.verdict == OutsideView || notice.verdict == TooFar)
            sketch.list.lines.push_back({ray.from, ray.to, ink::kNeutral.faded(0.7f), 1.3f, true});
    }
}

/// Shows where an enemy looks without covering the level.
void addViewStub(Sketch& sketch, const Body& enemy)
{
    constexpr float kLength = 2; // metres
    constexpr int kSlices = 10;
    const BodyType& type = sketch.frame.typeOf(enemy);
    const Vec3 eye = sketch.frame.eyeOf(enemy);
    const Vec3 foot = raised(enemy.position, kOffTheGround);
    Vec3 last = foot;
    for (int slice = 0; slice <= kSlices; ++slice) {
        const float off = static_cast<float>(type.authored.viewAngle) * (static_cast<float>(slice) / kSlices - 0.5f);
        const Vec3 out = atHeight(turned(facingOf(off), enemy.facing) * std::min(type.noticeRange, kLength), 0);
        const Vec3 rim = foot + out * sightAlong(sketch.frame, {eye, eye + out});
        if (slice > 0)
            sketch.list.triangles.push_back({foot, last, rim, ink::kView.faded(0.2f)});
        last = rim;
    }
}

} // namespace

void sketchSight(Sketch& sketch, const Body& enemy)
{
    const ThinkRecord* think = sketch.timeline.thinkOf(enemy.entity);
    if (!think)
        return;
    const bool isSelected = sketch.isSelected(enemy.entity);
    const std::span<const Threat> table = sketch.frame.threatsOf(enemy);
    for (const SightRecord& sight : think->sight) {
        const auto entry = std::ranges::find(table, sight.target, &Threat::target);
        const bool matters = entry != table.end() && entry->threat > 0 && entry->point == sight.point;
        if (!matters && !isSelected)
            continue;
        if (sight.verdict == SightRecord::Verdict::Blocked) {
            addStoppedRay(sketch, enemy, sight.ray, sight.obstruction, matters);
            continue;
        }
        const bool isClear = sight.verdict == SightRecord::Verdict::Clear;
        sketch.list.lines.push_back(
            {sight.ray.from, sight.ray.to,
             sketch.inkFor(matters ? enemy.entity : kNone, isClear ? ink::kPass : ink::kNeutral),
             sketch.widthFor(matters ? enemy.entity : kNone), !isClear});
    }
    if (!isSelected)
        return;
    addFailedNotices(sketch, enemy, *think);
    for (const Threat& threat : table) {
        const Vec3 at = raised(threat.lastKnown, kOffTheGround);
        if (threat.visible || threat.threat <= 0
            || glm::distance(threat.lastKnown, sketch.frame.positionOf(threat.target)) < 1)
            continue;
        sketch.list.markers.push_back({at, DrawList::Shape::Diamond, ink::kNeutral, 12});
        sketch.list.labels.push_back(
            {at, sketch.frame.world.nameOf(threat.target) + " · last known", ink::kNeutral, 50});
    }
}

void sketchRanges(Sketch& sketch, const Body& enemy)
{
    const BodyType& type = sketch.frame.typeOf(enemy);
    const bool isSelected = sketch.isSelected(enemy.entity);
    const Vec3 foot = raised(enemy.position, kOffTheGround);
    const auto addRing = [&](Vec3 centre, double radius, Colour colour) {
        if (radius > 0 && isSelected)
            sketch.list.addRing(centre, static_cast<float>(radius), colour.faded(0.8f));
    };
    if (enemy.activity == Activity::Asleep)
        return addRing(foot, sketch.frame.placerOf(enemy).wakeRange, ink::kMarkup);

    if (type.authored.viewAngle < 360 && enemy.target == kNone && !isSelected)
        addViewStub(sketch, enemy);
    addRing(foot, type.hearingRange, ink::kMarkup);
    addRing(foot, type.meleeRange, ink::kFail);
    addRing(foot, type.missileRange, ink::kWarning);
    addRing(raised(sketch.frame.state.mindOf(enemy).post, kOffTheGround), sketch.frame.placerOf(enemy).guardRange,
            ink::kPath);
}

void sketchReach(Sketch& sketch, const Body& enemy)
{
    static constexpr std::string_view kWords[] = {"no ground", "out of range", "no path", "beyond guard range",
                                                  "blocked"};
    const ThinkRecord* think = sketch.timeline.thinkOf(enemy.entity);
    if (!think)
        return;
    const bool isSelected = sketch.isSelected(enemy.entity);
    const std::span<const Threat> table = sketch.frame.threatsOf(enemy);
    for (const ReachRecord& spot : think->reach) {
        const auto entry = std::ranges::find(table, spot.target, &Threat::target);
        const bool isGood = spot.verdict == ReachRecord::Verdict::Good;
        if (entry == table.end() || entry->threat <= 0 || entry->point != spot.point
            || (!isGood && spot.place == ReachRecord::Place::WhereItStands))
            continue;
        const bool isVoid = spot.verdict == ReachRecord::Verdict::NoGround;
        const Colour colour = isGood ? ink::kPass : (isVoid ? ink::kNeutral : ink::kFail);
        const Vec3 at = raised(spot.position, kOffTheGround);
        sketch.list.markers.push_back(
            {at, isGood ? DrawList::Shape::Dot : (isVoid ? DrawList::Shape::Ring : DrawList::Shape::Cross),
             sketch.inkFor(enemy.entity, colour), isSelected ? 11.0f : 6.0f});
        if (isSelected && !isGood)
            sketch.list.labels.push_back({at, std::string(kWords[static_cast<std::size_t>(spot.verdict)]), colour, 40});
    }
}

void sketchBlockers(Sketch& sketch, const Body& enemy)
{
    const Frame& frame = sketch.frame;
    for (const Threat& threat : frame.threatsOf(enemy)) {
        if (!frame.state.bodyOf(threat.blocker))
            continue;
        const Vec3 blocker = sketch.centreOf(threat.blocker);
        sketch.list.addBoxEdges(frame.state.obstacles[frame.world.entities[threat.blocker].obstacle].box, ink::kWarning,
                                2.4f);
        if (!sketch.isSelected(enemy.entity) && !sketch.isSelected(threat.blocker))
            continue;
        sketch.list.addArrow(sketch.centreOf(enemy.entity), blocker, ink::kWarning, 2);
        sketch.list.lines.push_back({blocker, sketch.centreOf(threat.target), ink::kWarning, 2, true});
    }
}

} // namespace garrison
