// Where attacks are about to land, and those that are in flight.

#include "core/ai/AbilityProgress.h"
#include "core/ai/Questions.h"
#include "core/replay/overlays/Sketch.h"

#include <algorithm>

namespace garrison {

namespace {

/// How a telegraph is painted.
struct Warning {
    Colour colour;
    float filled = 0; ///< From 0 to 1.
    bool isFixed = false; ///< It no longer follows its target.
};

/// A strip of ground, as lines side by side that run the way in which it fills.
using Ribs = std::vector<std::vector<Vec3>>;

/// A line on the ground that follows slopes and stairs, and stays level across a wall or a drop.
std::vector<Vec3> ribFrom(const Sketch& sketch, Vec3 start, Vec2 way, float length)
{
    constexpr float kStride = 0.7f; // metres
    constexpr int kMostStrides = 24;
    const int strides = sketch.crowding > 1 ? 1 : std::clamp(static_cast<int>(length / kStride), 1, kMostStrides);
    std::vector<Vec3> rib{raised(start, kOffTheGround)};
    for (int i = 0; i < strides; ++i) {
        start += atHeight(way * (length / static_cast<float>(strides)), 0);
        start = sketch.groundBelow(raised(start, kStride), 2 * kStride).value_or(start);
        rib.push_back(raised(start, kOffTheGround));
    }
    return rib;
}

Vec3 pointAlong(const std::vector<Vec3>& rib, float strides)
{
    const std::size_t index = std::min(static_cast<std::size_t>(strides), rib.size() - 2);
    return glm::mix(rib[index], rib[index + 1], strides - static_cast<float>(index));
}

void fillRibs(DrawList& list, const Ribs& ribs, float share, Colour colour)
{
    const float end = share * static_cast<float>(ribs[0].size() - 1);
    for (std::size_t i = 1; i < ribs.size(); ++i) {
        for (std::size_t stride = 0; static_cast<float>(stride) < end; ++stride) {
            const float to = std::min(static_cast<float>(stride + 1), end);
            list.addConvexPolygon(
                std::array{ribs[i - 1][stride], ribs[i][stride], pointAlong(ribs[i], to), pointAlong(ribs[i - 1], to)},
                colour);
        }
    }
}

void paintRibs(DrawList& list, const Ribs& ribs, const Warning& warning, bool hasSides)
{
    const float width = warning.isFixed ? 2.6f : 1.6f;
    fillRibs(list, ribs, 1, warning.colour.faded(0.14f));
    fillRibs(list, ribs, warning.filled, warning.colour.faded(warning.isFixed ? 0.42f : 0.26f));
    for (std::size_t i = 1; i < ribs.size(); ++i)
        list.lines.push_back({ribs[i - 1].back(), ribs[i].back(), warning.colour, width});
    if (hasSides) {
        list.addPolyline(ribs.front(), warning.colour, width);
        list.addPolyline(ribs.back(), warning.colour, width);
    }
}

void addFan(Sketch& sketch, Vec3 centre, Vec2 facing, float radius, float degrees, const Warning& warning)
{
    const int slices = std::max(2, static_cast<int>(degrees / 10));
    Ribs ribs;
    for (int i = 0; i <= slices; ++i) {
        const float yaw = yawOf(facing) + degrees * (static_cast<float>(i) / static_cast<float>(slices) - 0.5f);
        ribs.push_back(ribFrom(sketch, centre, facingOf(yaw), radius));
    }
    paintRibs(sketch.list, ribs, warning, degrees < 360);
}

/// The lane of a lunge. Gives its far end.
Vec3 addLane(Sketch& sketch, const Body& enemy, float length, const Warning& warning)
{
    const Vec2 way = length < 0 ? -enemy.facing : enemy.facing;
    const Vec3 side = turned(Vec3(sketch.frame.typeOf(enemy).radius, 0, 0), way);
    const Ribs ribs{ribFrom(sketch, enemy.position - side, way, std::abs(length)),
                    ribFrom(sketch, enemy.position + side, way, std::abs(length))};
    const Vec3 end = glm::mix(ribs[0].back(), ribs[1].back(), 0.5f);
    if (length < 0)
        sketch.list.addArrow(raised(enemy.position, kOffTheGround), end, ink::kNeutral, 2);
    else
        paintRibs(sketch.list, ribs, warning, true);
    return raised(end, -kOffTheGround);
}

void addBurst(Sketch& sketch, Vec3 aim, float radius, const Warning& warning)
{
    addFan(sketch, sketch.groundBelow(raised(aim, 0.1f), radius + 2).value_or(aim), {0, 1}, radius, 360, warning);
}

/// Whether stepping out of a shape is how it is escaped. Any other blow is simply at its target.
bool hasShape(const AbilityPlan& ability)
{
    if (!ability.isStrike())
        return ability.kind == AbilityKind::Ranged && ability.sweep && ability.projectileSpeed == 0;
    return ability.kind == AbilityKind::Area || ability.sweep || ability.isAimed();
}

void addBlow(Sketch& sketch, const Body& enemy, Vec3 from, const AbilityPlan& ability, const Warning& warning)
{
    addFan(sketch, from, enemy.facing, ability.kind == AbilityKind::Area ? ability.radius : ability.range,
           std::min(ability.arc, 360.0f), warning);
}

void addWindUp(Sketch& sketch, const Body& enemy, const AbilityProgress& progress)
{
    const Frame& frame = sketch.frame;
    const AbilityPlan& ability = progress.ability;
    const bool isLocked = progress.phase == AbilityProgress::Phase::Locked;
    Warning warning{isLocked ? ink::kLocked : ink::kWarning, progress.share(), isLocked};
    if (ability.kind == AbilityKind::Support || ability.kind == AbilityKind::Custom)
        warning.colour = ability.kind == AbilityKind::Support ? ink::kPass : ink::kMarkup;
    // A companion's blow is nothing to dodge.
    else if (const auto isFoe =
                 [&](const Body& player) { return frame.world.areHostile(enemy.faction, player.faction); };
             enemy.role == Role::Player || (!frame.players().empty() && std::ranges::none_of(frame.players(), isFoe)))
        warning.colour = ink::kPlayer;

    Vec3 from = enemy.position;
    if (const float lunge = ability.advance == 0 ? 0 : lungeLeftOf(frame, enemy); std::abs(lunge) > 0.05f)
        from = addLane(sketch, enemy, lunge, warning);
    if (hasShape(ability))
        return addBlow(sketch, enemy, from, ability, warning);
    if (ability.kind == AbilityKind::Custom)
        return addFan(sketch, from, enemy.facing, frame.typeOf(enemy).radius + 0.8f, 360, warning);

    const EntityId target = frame.state.mindOf(enemy).abilityTarget;
    if (ability.kind == AbilityKind::Defend || target == kNone || target == enemy.entity)
        return;
    const Vec3 start = ability.isShot ? frame.eyeOf(enemy) : sketch.centreOf(enemy.entity);
    const Vec3 aim = ability.isShot ? frame.state.mindOf(enemy).aim : sketch.centreOf(target);
    if (ability.kind == AbilityKind::Area)
        addBurst(sketch, aim, ability.radius, warning);
    const Vec3 tip = glm::mix(start, aim, std::max(0.05f, warning.filled));
    sketch.list.lines.push_back({start, tip, warning.colour, 2.4f, !isLocked});
    sketch.list.markers.push_back({tip, DrawList::Shape::Dot, warning.colour, 6});
    if (isLocked) {
        sketch.list.lines.push_back({tip, aim, warning.colour.faded(0.7f), 1.3f});
        sketch.list.markers.push_back({aim, DrawList::Shape::Ring, warning.colour, 14});
    }
}

} // namespace

void sketchTelegraph(Sketch& sketch, const Body& enemy)
{
    constexpr int kFlashFrames = 9;
    const std::optional<AbilityProgress> progress = progressOf(sketch.frame, enemy);
    if (!progress)
        return;
    if (progress->isWindingUp())
        return addWindUp(sketch, enemy, *progress);
    const AbilityPlan& ability = progress->ability;
    if (hasShape(ability) && progress->frames < kFlashFrames)
        addBlow(sketch, enemy, enemy.position, ability,
                {ink::kText.faded(1 - static_cast<float>(progress->frames) / kFlashFrames), 1, true});
    if (ability.leavesOpening() && ability.next == kNone) {
        sketch.list.addArc(raised(enemy.position, kOffTheGround), sketch.frame.typeOf(enemy).radius + 0.35f,
                           yawOf(enemy.facing), 360 * (1 - progress->share()), ink::kPass, 3);
    }
}

void sketchKit(Sketch& sketch, const Body& player)
{
    sketchTelegraph(sketch, player);
    if (sketch.frame.isSafe(player))
        sketch.list.addArc(raised(player.position, kOffTheGround), sketch.frame.typeOf(player).radius + 0.25f, 0, 360,
                           ink::kText, 3);
}

void sketchProjectiles(Sketch& sketch)
{
    constexpr float kTrailFrames = 5;
    const World& world = sketch.frame.world;
    for (const Projectile& projectile : sketch.frame.state.projectiles) {
        const AbilityPlan& ability = world.abilities[projectile.ability];
        const Vec3 head = projectile.position;
        const Vec3 trail = projectile.direction * std::min(ability.projectileSpeed * kTrailFrames, 1.2f);
        sketch.list.lines.push_back({head - trail, head, ink::kLocked, 4});
        sketch.list.markers.push_back(
            {head, DrawList::Shape::Dot, ink::kText, ability.kind == AbilityKind::Area ? 12.0f : 7.0f});
        // Its shadow tells how high, and so where, it is.
        if (const std::optional<Vec3> ground = sketch.groundBelow(head, 6))
            sketch.list.lines.push_back({raised(*ground - atHeight(flat(trail), 0), kOffTheGround),
                                         raised(*ground, kOffTheGround), ink::kShadow, 3});

        const Vec3 end = head + projectile.direction * projectile.left;
        if (ability.kind == AbilityKind::Area)
            addBurst(sketch, end, ability.radius, {ink::kLocked, 1, true});
        if (sketch.isSelected(projectile.by))
            sketch.list.lines.push_back({head, end, ink::kLocked.faded(0.6f), 1.3f, true});
    }
}

} // namespace garrison
