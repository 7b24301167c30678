// What characters are doing, and what is done to them.

#include "core/ai/AbilityProgress.h"
#include "core/replay/explain/Wording.h"
#include "core/replay/overlays/Sketch.h"

#include <algorithm>

namespace garrison {

/// Chasing, fighting and walking about are plain to see, and labels for them would bury a melee.
static bool isWorthALabel(const Frame& frame, const Body& enemy)
{
    using enum Activity;
    return enemy.ability != kNone || enemy.activity == Asleep || enemy.activity == Searching
        || enemy.activity == SeekingShot || enemy.activity == Moving || enemy.activity == Investigating
        || enemy.activity == Looking || enemy.activity == Obeying || frame.isStaggered(enemy);
}

void sketchActivity(Sketch& sketch, const Body& body)
{
    if (body.role == Role::Destructible)
        return;
    const Frame& frame = sketch.frame;
    const bool isSelected = sketch.isSelected(body.entity);
    const bool isStuck = body.role == Role::Enemy && frame.state.isStuck(body);
    const std::string& name = frame.world.nameOf(body.entity);
    const Vec3 foot = raised(body.position, kOffTheGround);
    if (isSelected || isStuck)
        sketch.list.addRing(foot, frame.typeOf(body).radius + 0.2f, isStuck ? ink::kWarning : ink::kChosen, 2.4f);

    // A ring on the ground tells where a jump is.
    if (const auto ground = body.lift > 0 ? sketch.groundBelow(body.position, body.lift + 1) : std::nullopt)
        sketch.list.addRing(raised(*ground, kOffTheGround), frame.typeOf(body).radius, ink::kShadow, 3);

    const std::string doing = doingWord(frame, body);
    if (isSelected || isStuck) {
        sketch.list.labels.push_back({sketch.overhead(body), fmt::format("{} · {}", name, isStuck ? "stuck" : doing),
                                      isStuck ? ink::kWarning : ink::kChosen, 100});
    } else if (body.role == Role::Player) {
        sketch.list.labels.push_back({sketch.overhead(body), name, ink::kPlayer, 50});
    } else if (sketch.crowding <= 1 && isWorthALabel(frame, body)) {
        sketch.list.labels.push_back({sketch.overhead(body), doing, ink::kNeutral, 0});
    }
}

void sketchHealth(Sketch& sketch, const Body& body)
{
    const BodyType& type = sketch.frame.typeOf(body);
    if (body.role != Role::Player && body.health >= type.health && !sketch.isSelected(body.entity))
        return;
    const Colour colour =
        body.role == Role::Player ? ink::kPlayer : (body.role == Role::Enemy ? ink::kFail : ink::kWarning);
    sketch.addBar(body, body.health / std::max(type.health, 1e-3f), colour);
    if (type.armor > 0)
        sketch.addBar(body, body.armor / type.armor, ink::kArmor);
}

void sketchPoise(Sketch& sketch, const Body& body)
{
    const Frame& frame = sketch.frame;
    const BodyType& type = frame.typeOf(body);
    if (body.role == Role::Destructible || type.poise <= 0)
        return;
    if (const float poise = frame.poiseOf(body); poise < type.poise || sketch.isSelected(body.entity))
        sketch.addBar(body, poise / type.poise, ink::kPoise);
    for (int star = 0; star < 3 && frame.isStaggered(body); ++star) {
        const Vec2 out = facingOf(static_cast<float>((frame.now() * 7 + star * 120) % 360)) * (type.radius + 0.15f);
        sketch.list.markers.push_back(
            {body.position + atHeight(out, type.height * 0.95f), DrawList::Shape::Star, ink::kPoise, 13});
    }
}

void sketchDefence(Sketch& sketch, const Body& body)
{
    const std::optional<AbilityProgress> progress = progressOf(sketch.frame, body);
    if (!progress || progress->ability.kind != AbilityKind::Defend
        || progress->phase == AbilityProgress::Phase::Recovering)
        return;
    const BodyType& type = sketch.frame.typeOf(body);
    for (const float share : {0.25f, 0.55f, 0.85f}) {
        sketch.list.addArc(raised(body.position, share * type.height), type.radius + 0.35f, yawOf(body.facing),
                           std::min(progress->ability.arc, 360.0f),
                           ink::kArmor.faded(progress->isWindingUp() ? 0.4f : 1), 2.4f);
    }
}

static void addMiss(Sketch& sketch, const Event& event, float age)
{
    const bool isMiss = event.kind == EventKind::Missed;
    if (event.reason == Reason::NoTarget)
        return;
    const EntityId where = isMiss && event.target != kNone ? event.target : event.who;
    if (sketch.frame.state.bodyOf(where)) {
        sketch.list.labels.push_back({raised(sketch.centreOf(where), age * 0.6f - 0.5f),
                                      isMiss ? wordsOf(reasonOf(sketch.frame.world, event)) : "interrupted",
                                      ink::kNeutral, 20});
    }
}

void sketchHits(Sketch& sketch)
{
    constexpr int kShownFor = 40; // frames
    for (const Event& event : sketch.recentEvents(kShownFor)) {
        if ((event.kind == EventKind::Missed || event.kind == EventKind::Interrupted) && sketch.crowding <= 1)
            addMiss(sketch, event, sketch.ageOf(event, kShownFor));
        if (event.kind != EventKind::Damaged && event.kind != EventKind::Healed)
            continue;
        const Body* body = sketch.frame.state.bodyOf(event.who);
        if (!body)
            continue;
        const bool isHeal = event.kind == EventKind::Healed;
        const Colour colour = isHeal ? ink::kPass : ink::kFail;
        const float age = sketch.ageOf(event, kShownFor);
        sketch.list.labels.push_back({raised(sketch.centreOf(event.who), age * 0.6f - 0.5f),
                                      (isHeal ? "+" : "−") + numberText(event.amount), colour, 20});
        if (age < 0.4f && sketch.frame.state.bodyOf(event.by)) {
            sketch.list.lines.push_back(
                {sketch.centreOf(event.by), sketch.centreOf(event.who), colour.faded(1 - 2 * age), 3.5f});
        }
    }
}

void sketchTargetPoints(Sketch& sketch, const Body& body)
{
    const Frame& frame = sketch.frame;
    const bool isSelected = sketch.isSelected(body.entity);
    const auto addPoints = [&](const Body& owner) {
        for (int point = 0; point < frame.typeOf(owner).targetPoints.count(); ++point)
            sketch.list.markers.push_back({frame.targetPointOf(owner, point), DrawList::Shape::Dot, ink::kText, 6});
    };
    if (isSelected)
        addPoints(body);
    const Body* target = frame.state.bodyOf(body.target);
    if (!target || (!isSelected && body.role != Role::Player))
        return;
    addPoints(*target);
    if (const int point = frame.state.mindOf(body).targetPoint; point < frame.typeOf(*target).targetPoints.count())
        sketch.list.markers.push_back({frame.targetPointOf(*target, point), DrawList::Shape::Ring, ink::kChosen, 16});
}

void sketchPath(Sketch& sketch, const Body& body)
{
    if (body.role == Role::Destructible || !sketch.frame.state.mindOf(body).course.active)
        return;
    const Course& course = sketch.frame.state.mindOf(body).course;
    const Colour colour = sketch.inkFor(body.entity, ink::kPath);
    Vec3 from = raised(body.position, kOffTheGround);
    bool isLink = course.onLink;
    for (const Waypoint& waypoint : course.ahead()) {
        const Vec3 to = raised(waypoint.position, kOffTheGround);
        sketch.list.lines.push_back({from, to, colour, sketch.widthFor(body.entity), isLink});
        isLink = waypoint.way != kNone;
        from = to;
        if (const Leap* leap = isLink ? sketch.frame.world.leapOf(body.type, waypoint.way / 2) : nullptr) {
            Leap::Trace trace = leap->trace();
            for (Vec3& corner : trace)
                corner = raised(corner, kOffTheGround);
            sketch.list.addPolyline(trace, colour, sketch.widthFor(body.entity));
            from = trace.back();
        }
    }
    if (!sketch.isSelected(body.entity))
        return;
    const Vec3 goal = raised(course.goal, kOffTheGround);
    sketch.list.lines.push_back({from, goal, colour, 1.3f, true});
    sketch.list.addRing(goal, 0.25f, colour, 2);
}

void sketchOrder(Sketch& sketch, const Body& enemy)
{
    const EntityState& orders = sketch.frame.state.entities[enemy.entity];
    if ((orders.order == Order::Go || orders.order == Order::Follow) && orders.orderedWith != kNone
        && sketch.isSelected(enemy.entity))
        sketch.list.addArrow(sketch.centreOf(enemy.entity), sketch.centreOf(orders.orderedWith),
                             ink::kChosen.faded(0.8f));
}

void sketchWantedVelocity(Sketch& sketch, const Body& enemy)
{
    constexpr float kSecondsAhead = 0.5f;
    const Vec3 ahead = wantedVelocityOf(enemy, sketch.frame.state.mindOf(enemy)) * kSecondsAhead;
    if (!enemy.posed || lengthSquared(ahead) < square(0.05f))
        return;
    const Vec3 foot = raised(enemy.position, 2 * kOffTheGround);
    sketch.list.addArrow(foot, foot + ahead, sketch.inkFor(enemy.entity, ink::kView), sketch.widthFor(enemy.entity));
}

void sketchTier(Sketch& sketch, const Body& body)
{
    const auto& tiers = sketch.frame.world.settings().significance;
    const auto inkOf = [](std::size_t tier) { return ink::kTiers[std::min(tier, std::size(ink::kTiers) - 1)]; };
    const Vec3 foot = raised(body.position, kOffTheGround);
    if (body.role == Role::Player) {
        for (std::size_t tier = 0; tier < tiers.size(); ++tier) {
            if (const std::optional<double> within = tiers[tier].within)
                sketch.list.addRing(foot, static_cast<float>(*within), inkOf(tier).faded(0.7f));
        }
    } else if (body.role == Role::Enemy) {
        const auto tier = std::ranges::find(tiers, body.updateEvery, &SignificanceTier::every);
        const Colour colour = inkOf(tier == tiers.end() ? 0 : static_cast<std::size_t>(tier - tiers.begin()));
        sketch.list.markers.push_back({foot, DrawList::Shape::Ring, colour, 15});
        if (body.updateEvery > 1)
            sketch.list.labels.push_back({sketch.overhead(body), fmt::format("1/{}", body.updateEvery), colour, 5});
    }
}

} // namespace garrison
