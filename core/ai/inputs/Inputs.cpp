#include "core/ai/inputs/Inputs.h"

#include "core/ai/combat/Abilities.h"
#include "core/ai/combat/Damage.h"
#include "core/ai/combat/PlayerAttack.h"
#include "core/ai/movement/Courses.h"
#include "core/ai/movement/Players.h"
#include "core/ai/senses/Threats.h"
#include "core/ai/shared/Bodies.h"
#include "core/ai/shared/Workspace.h"
#include "core/ai/spawning/Orders.h"
#include "core/ai/thinking/Hunts.h"
#include "core/ai/triggers/Calls.h"
#include "core/ai/triggers/Verbs.h"

namespace garrison {

namespace {

/// The kinds of entity that a step can be about, and how to say so.
struct Subject {
    bool player;
    bool placer;
    bool destructible;
    std::string_view words;

    bool admits(Kind kind) const
    {
        return (player && kind == Kind::Player) || (placer && kind == Kind::Placer)
            || (destructible && kind == Kind::Destructible);
    }
};

constexpr Subject kAnyBody{true, true, true, "a player, a placer or a destructible"};
constexpr Subject kAnyCharacter{true, true, false, "a player or a placer"};

std::optional<Subject> subjectOf(StepKind kind)
{
    using enum StepKind;
    switch (kind) {
    case Walk:
    case Respawn:
    case Steer:
    case Attack:
    case LockOn:
    case Crouch:
        return Subject{true, false, false, "a player"};
    case GiveTarget:
    case SetThreat:
    case Land:
    case Set:
        return Subject{false, true, false, "a placer"};
    case Raise:
    case Lower:
        return Subject{false, false, true, "a destructible"};
    case Teleport:
    case SetFaction:
    case Pose:
        return kAnyCharacter;
    case Damage:
    case Kill:
        return kAnyBody;
    case Call:
    case Ray:
    case Noise:
        break;
    }
    return std::nullopt;
}

Result<> checkName(const World& world, std::string_view field, const std::string& name, std::optional<Subject> subject)
{
    const EntityId entity = world.find(name);
    if (!name.empty() && entity == kNone)
        return fail("{}: there is no entity \"{}\"", field, name);
    if (!name.empty() && subject && !subject->admits(world.entities[entity].kind))
        return fail("{}: \"{}\" is not {}", field, name, subject->words);
    return {};
}

FactionId factionNamed(const Frame& frame, const std::string& name)
{
    Array<char>& added = frame.state.newFactions;
    const int count = frame.world.factions.count() + static_cast<int>(std::ranges::count(added, 0));
    const std::string_view text(name.c_str());
    for (const FactionId faction : IdRange<FactionId>{0, count}) {
        if (frame.state.factionName(frame.world, faction) == text)
            return faction;
    }
    added.insert(added.end(), text.begin(), text.end());
    added.push_back(0);
    return FactionId(count);
}

std::optional<Vec2> facingIn(const Step& step)
{
    return step.yaw ? std::optional(facingOf(static_cast<float>(*step.yaw))) : std::nullopt;
}

void teleport(const Frame& frame, Body& character, const Step& step)
{
    Mind& mind = frame.state.mindOf(character);
    mind.look = character.facing = facingIn(step).value_or(character.facing);
    mind.pitch = static_cast<float>(step.pitch.value_or(0));
    if (!step.to)
        return;
    const Vec3 to = frame.world.level->toLevel(*step.to);
    if (character.role == Role::Player) {
        stopPlayer(frame, character);
    } else if (character.cell != kNone && !character.posed) {
        // An enemy that walks never leaves the navmesh.
        if (const NavPoint ground = frame.groundFor(frame.typeOf(character).agent, to)) {
            halt(frame, character);
            putDown(frame, character, ground.position);
            character.cell = ground.cell;
        }
        return;
    }
    putDown(frame, character, to);
}

void pose(const Frame& frame, Body& character, Vec3 to, const Step& step)
{
    if (character.role == Role::Player) {
        stopPlayer(frame, character);
        frame.state.mindOf(character).pitch = static_cast<float>(step.pitch.value_or(0));
    }
    const Vec3 from = frame.trailOf(character).from;
    const bool isTeleport = glm::distance(character.position, to) > kLongestStride;
    // A game may pose less often than the core steps.
    const int frames = std::clamp(frame.now() - character.movedAt, 1, kPoseLasts);
    character.velocity =
        character.posed && !isTeleport ? flat(to - from) * (kFramesPerSecond / static_cast<float>(frames)) : Vec2(0);
    character.movedAt = frame.now();
    character.facing = facingIn(step).value_or(character.facing);
    character.posed = true;
    character.rank = kImmovableRank;
    putDown(frame, character, to);
    character.trailFrom = from;
    character.trailUntil = isTeleport ? kNever : frame.now();
}

void applyToBody(const Frame& frame, const Step& step, Body& body, std::optional<Vec3> to)
{
    const Body* target = frame.state.bodyOf(frame.world.find(step.target));
    switch (step.kind) {
    case StepKind::Teleport:
        return teleport(frame, body, step);
    case StepKind::Walk:
        frame.state.mindOf(body).pitch = static_cast<float>(step.pitch.value_or(0));
        return walkPlayer(frame, body, to.value_or(body.position), facingIn(step));
    case StepKind::Steer:
        return steerPlayer(frame, body, step.heading ? facingOf(static_cast<float>(*step.heading)) : Vec2(0),
                           facingIn(step));
    case StepKind::Pose:
        return pose(frame, body, to.value_or(body.position), step);
    case StepKind::Damage:
        return hurt(frame, body, hitOf(step, frame.world.find(step.by)));
    case StepKind::Kill:
        return kill(frame, body, frame.world.find(step.by));
    case StepKind::SetFaction:
        body.faction = factionNamed(frame, step.faction);
        frame.workspace.targetsChanged = true;
        return;
    case StepKind::GiveTarget:
        return target ? giveTarget(frame, body, *target, target->position) : void();
    case StepKind::SetThreat:
        return target ? setThreat(frame, body, *target, static_cast<float>(step.threat)) : void();
    case StepKind::Attack:
        return attackAsPlayer(frame, body, step);
    case StepKind::LockOn:
        return lockOn(frame, body, target, step.point);
    case StepKind::Land:
        return landNow(frame, body);
    case StepKind::Crouch:
        body.crouching = step.on;
        return;
    case StepKind::Set:
    case StepKind::Noise:
    case StepKind::Call:
    case StepKind::Respawn:
    case StepKind::Raise:
    case StepKind::Lower:
    case StepKind::Ray:
        assert(false && "These need no body");
    }
}

void applyStep(const Frame& frame, const Step& step)
{
    const EntityId who = frame.world.find(step.who);
    const auto to = step.to ? std::optional(frame.world.level->toLevel(*step.to)) : std::nullopt;
    if (step.kind == StepKind::Set) {
        frame.state.setVariable(who, step.name, static_cast<float>(step.value));
    } else if (step.kind == StepKind::Noise) {
        makeNoise(frame, *to, static_cast<float>(step.range));
    } else if (step.kind == StepKind::Call) {
        const Body* player = frame.nearestPlayer(frame.positionOf(who));
        const Because called(
            frame, {.source = Cause::Source::Step, .at = frame.now(), .instigator = player ? player->entity : kNone});
        applyEffect(frame, who, effectOf(frame.world.entities[who].kind, step.verb), step.with);
    } else if (step.kind == StepKind::Respawn) {
        respawn(frame, who);
    } else if (step.kind == StepKind::Raise) {
        const Placed& placed = frame.world.entities[who];
        raise(frame, who, to.value_or(placed.position), facingIn(step).value_or(placed.facing));
    } else if (step.kind == StepKind::Lower) {
        applyEffect(frame, who, Effect::Lower);
    } else if (Body* body = frame.state.bodyOf(who)) {
        applyToBody(frame, step, *body, to);
    } else if (step.kind == StepKind::GiveTarget && frame.state.entities[who].status == Status::Queued) {
        frame.state.entities[who].givenTarget = frame.world.find(step.target);
    }
}

} // namespace

Result<> checkStep(const World& world, const Step& step)
{
    if (const std::string_view missing = step.missingField(); !missing.empty())
        return fail("{} is missing", missing);
    return checkName(world, "who", step.who, subjectOf(step.kind))
        .and_then([&] { return checkName(world, "target", step.target, kAnyBody); })
        .and_then([&] { return checkName(world, "by", step.by, std::nullopt); })
        .and_then([&] {
            return step.kind == StepKind::Call ? checkOrder(world, effectOf(Kind::Placer, step.verb), step.with)
                                               : Result<>();
        });
}

void applyInputs(const Frame& frame, std::span<const Step> steps)
{
    for (const Step& step : steps) {
        if (step.kind == StepKind::Ray)
            frame.workspace.rayAnswers.emplace_back(step.ray, step.blocked);
    }
    std::ranges::sort(frame.workspace.rayAnswers);
    for (const Step& step : steps) {
        if (step.kind == StepKind::Ray || !checkStep(frame.world, step))
            continue;
        // A step sees what those before it did, where that can matter to it.
        if (step.kind == StepKind::Respawn || step.kind == StepKind::Raise)
            sweepThreats(frame);
        if (step.kind == StepKind::Walk || step.kind == StepKind::Attack || step.kind == StepKind::Noise)
            settleStructures(frame);
        const Because stepped(frame, {.source = Cause::Source::Step, .at = frame.now()});
        applyStep(frame, step);
    }
}

} // namespace garrison
