#include "editor/play/Poses.h"

#include "core/ai/AbilityProgress.h"

#include <algorithm>

namespace garrison {

namespace {

/// A departure from standing straight. Stances add up.
struct Stance {
    float forwards = 0; ///< degrees
    float twist = 0; ///< Degrees that bring the right hand forwards.
    float taller = 0; ///< A share of its height.
    float leftwards = 0; ///< degrees

    Stance operator+(const Stance& o) const
    {
        return {forwards + o.forwards, twist + o.twist, taller + o.taller, leftwards + o.leftwards};
    }
    Stance operator*(float by) const { return {forwards * by, twist * by, taller * by, leftwards * by}; }
};

/// The two ends of an ability's swing.
struct Swing {
    Stance drawn;
    Stance spent;
};

float ramp(float from, float to, float value)
{
    return glm::smoothstep(from, std::max(to, from + 1e-3f), value);
}

/// Swings between -1 and 1, out of step with other characters.
float swayOf(const Frame& frame, const Body& character, int period)
{
    return static_cast<float>(sinDegrees(360.0 * ((frame.now() + 7 * character.entity.index()) % period) / period));
}

Swing swingOf(const AbilityPlan& ability)
{
    switch (ability.kind) {
    case AbilityKind::Melee: {
        // Neighbours in a set, as a combo's blows tend to be, come from opposite sides.
        const float side = ability.slot % 2 == 0 ? 1 : -1;
        return {{-16, -65 * side, -0.05f}, {26, 55 * side, -0.1f}};
    }
    case AbilityKind::Ranged:
        return {{4, -45, -0.04f}, {-14, -25}};
    case AbilityKind::Area:
        return ability.isShot ? Swing{{-22, -55}, {20, 35, -0.05f}} : Swing{{-22, 0, 0.12f}, {34, 0, -0.24f}};
    case AbilityKind::Defend:
        return {{12, -35, -0.14f}, {12, -35, -0.14f}};
    case AbilityKind::Support:
    case AbilityKind::Custom:
        break;
    }
    return {{14, 0, -0.12f}, {-22, 0, 0.1f}};
}

Stance abilityStance(const AbilityProgress& progress)
{
    constexpr float kSwingFrames = 5;
    const AbilityPlan& ability = progress.ability;
    const Swing swing = swingOf(ability);
    if (progress.phase == AbilityProgress::Phase::Lasting)
        return swing.spent;
    const auto left = static_cast<float>(progress.framesLeft);
    // An opening is shown for as long as it lasts.
    if (!progress.isWindingUp())
        return swing.spent * ramp(0, static_cast<float>(ability.recovery) * (ability.leavesOpening() ? 0.4f : 1), left);

    const float swung = 1 - ramp(0, std::min(kSwingFrames, static_cast<float>(ability.windUp) / 2), left);
    Stance stance = swing.drawn * ramp(0, 0.55f, progress.share());
    if (ability.advance != 0) {
        const auto lunge = static_cast<float>(ability.lungeFrames());
        const float thrust = 1 - ramp(lunge - kSwingFrames, lunge, left);
        stance.forwards = glm::mix(stance.forwards, ability.advance > 0 ? 30.0f : -20.0f, thrust);
        // A long rush is made head first.
        stance.twist *= 1 - thrust * ramp(2, 4, ability.advance);
        stance.taller -= 0.1f * ramp(0, 0.55f, progress.share());
    }
    return stance * (1 - swung) + swing.spent * swung;
}

/// Staggered, or flinching from a hit.
Stance hurtStance(const Frame& frame, const Body& character)
{
    constexpr float kFlinchFrames = 12;
    constexpr float kRisingFrames = 14;
    const Mind& mind = frame.state.mindOf(character);
    if (!frame.isStaggered(character))
        return Stance{-9} * (1 - ramp(0, kFlinchFrames, static_cast<float>(frame.now() - mind.hitAt)));
    const Stance reeling{-30, 20 * swayOf(frame, character, 44), -0.14f, 14 * swayOf(frame, character, 44)};
    return reeling * ramp(0, kRisingFrames, static_cast<float>(mind.staggeredUntil - frame.now()));
}

Stance restingStance(const Body& character)
{
    if (character.crouching)
        return {28, 0, -0.36f};
    if (character.activity == Activity::Asleep)
        return {22, 0, -0.12f};
    const bool peers = character.activity == Activity::Suspicious || character.activity == Activity::Looking
        || character.activity == Activity::Investigating;
    return peers ? Stance{14, 0, -0.06f} : Stance();
}

bool isInTheAir(const Frame& frame, const Body& character)
{
    return character.lift > 0 || (frame.state.mindOf(character).course.onLink && character.cell != kNone);
}

} // namespace

void strikePose(ModelInstance& model, const Frame& frame, const Body& character)
{
    constexpr float kFullRun = 6; // metres a second
    constexpr float kRunningLean = 15; // degrees
    const float height = frame.typeOf(character).height;
    const Vec2 velocity = turned(character.velocity, {-character.facing.x, character.facing.y});
    const Vec2 way = directionOr(velocity, {0, 1});
    const float pace = std::min(1.0f, glm::length(velocity) / kFullRun);

    Stance stance = restingStance(character) + hurtStance(frame, character);
    const std::optional<AbilityProgress> progress = progressOf(frame, character);
    stance = stance + (progress ? abilityStance(*progress) : Stance{way.y, 0, 0, way.x} * (kRunningLean * pace));
    if (frame.isDodging(character)) {
        const Dodge& dodge = frame.state.mindOf(character).dodge;
        const float tuck = static_cast<float>(
            sinDegrees(180.0 * (frame.now() - dodge.startedAt + 1) / (dodge.endsAt - dodge.startedAt + 1)));
        stance = stance + Stance{40 * way.y, 0, -0.45f, 40 * way.x} * tuck;
        model.opacity *= frame.isSafe(character) ? 0.55f : 1;
    } else if (isInTheAir(frame, character)) {
        stance = stance + Stance{12, 0, -0.18f};
        model.bend.stride = way * (0.3f * height);
    } else if (character.cell != kNone || character.role == Role::Player) {
        // Long legs swing slowly. The period is fixed, so that a change of speed does not make them skip.
        const float sway = swayOf(frame, character, 14 + static_cast<int>(10 * height));
        model.bend.stride = way * (0.26f * height * std::sqrt(pace) * sway);
        stance.twist += progress ? 0 : 12 * pace * sway;
    }

    // A beast on all fours has no waist, and would seem to turn away or to dig.
    const float upright = 1 - ramp(0.3f, 0.38f, frame.typeOf(character).radius / height);
    stance.twist *= upright;
    stance.forwards *= glm::mix(0.5f, 1.0f, upright);
    model.scale.y *= std::max(0.4f, 1 + stance.taller);
    model.bend.lean = {stance.leftwards, stance.forwards};
    model.bend.twist = stance.twist;
    model.bend.waist = 0.5f * height * std::max(0.4f, 1 + stance.taller);
}

} // namespace garrison
