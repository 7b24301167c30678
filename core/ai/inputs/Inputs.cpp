#include "core/ai/inputs/Inputs.h"

#include "core/ai/combat/Abilities.h"
#include "core/ai/combat/Damage.h"
#include "core/ai/combat/Kit.h"
#include "core/ai/combat/PlayerAttack.h"
#include "core/ai/movement/Control.h"
#include "core/ai/movement/Courses.h"
#include "core/ai/movement/Players.h"
#include "core/ai/movement/Poses.h"
#include "core/ai/senses/Threats.h"
#include "core/ai/shared/Bodies.h"
#include "core/ai/shared/Interruptions.h"
#include "core/ai/shared/Workspace.h"
#include "core/ai/thinking/Hunts.h"
#include "core/ai/triggers/Arrivals.h"
#include "core/ai/triggers/Switches.h"
#include "core/ai/triggers/Verbs.h"

namespace garrison {

namespace {

Idle idleUnless(bool works, Idle why)
{
    return works ? Idle() : why;
}

Idle whyBodiless(const State& state, EntityId who)
{
    if (who == kNone || state.entities[who].absent)
        return "it has been removed";
    return state.entities[who].status == Status::Dead ? "it is dead" : "it has no living body now";
}

std::optional<Vec2> facingIn(const Step& step)
{
    return step.yaw ? std::optional(facingOf(static_cast<float>(*step.yaw))) : std::nullopt;
}

Idle teleport(const Frame& frame, Body& character, const Step& step, std::optional<Vec3> to)
{
    Mind& mind = frame.state.mindOf(character);
    // An enemy that walks never leaves the navmesh.
    const bool walks = character.role == Role::Enemy && character.cell != kNone && !character.posed;
    const NavPoint ground = to && walks ? frame.groundFor(frame.typeOf(character).agent, *to) : NavPoint();
    if (to && walks && !ground && !step.yaw)
        return "there is no navmesh there";
    mind.look = character.facing = facingIn(step).value_or(character.facing);
    mind.pitch = static_cast<float>(step.pitch.value_or(0));
    if (character.posed)
        mind.steering.facing = character.facing;
    if (ground) {
        halt(frame, character);
        putDown(frame, character, ground.position);
        character.cell = ground.cell;
    } else if (to && !walks) {
        if (character.role == Role::Player)
            stopPlayer(frame, character);
        putDown(frame, character, *to);
    }
    return {};
}

Idle interruptCharacter(const Frame& frame, Body& character, int frames)
{
    if (frames == 0 && character.ability == kNone)
        return "it is using no ability";
    const Because interrupted(frame, {.source = Cause::Source::Interrupt, .at = frame.now()});
    if (frames > 0)
        stagger(frame, character, frames, kNone);
    endAbility(frame, character);
    leaveTurn(frame, character);
    return {};
}

Idle changeTable(const Frame& frame, Body& enemy, const Step& step)
{
    const Body* target = frame.state.bodyOf(frame.find(step.target));
    if (!target)
        return "the target has no living body now";
    const bool wasKnown = findThreat(frame.threatsOf(enemy), target->entity) != nullptr;
    const bool wasAsleep = enemy.activity == Activity::Asleep;
    if (step.kind == StepKind::GiveTarget)
        giveTarget(frame, enemy, *target, target->position);
    else
        setThreat(frame, enemy, *target, static_cast<float>(step.threat));
    const bool hasWoken = wasAsleep && enemy.activity != Activity::Asleep;
    return idleUnless(wasKnown || hasWoken || findThreat(frame.threatsOf(enemy), target->entity),
                      step.threat < 0 ? "the target is not in its table" : "the target is not a foe that it can track");
}

Idle applyToBody(const Frame& frame, const Step& step, Body& body, std::optional<Vec3> to)
{
    const EntityId by = frame.find(step.by);
    switch (step.kind) {
    case StepKind::Teleport:
        return teleport(frame, body, step, to);
    case StepKind::Walk:
        frame.state.mindOf(body).pitch = static_cast<float>(step.pitch.value_or(0));
        walkPlayer(frame, body, to.value_or(body.position), facingIn(step));
        return {};
    case StepKind::Steer:
        steerPlayer(frame, body, step.heading ? facingOf(static_cast<float>(*step.heading)) : Vec2(0), facingIn(step));
        return {};
    case StepKind::Damage: {
        const bool takesIt = takesDamageFrom(frame, body, by);
        hurt(frame, body, hitOf(step, by));
        return idleUnless(takesIt, "its damaged_by does not let the attacker through");
    }
    case StepKind::SetHealth:
        setHealth(frame, body, static_cast<float>(step.resolvedAmount()), by);
        return {};
    case StepKind::Kill:
        kill(frame, body, by);
        return {};
    case StepKind::Interrupt:
        return interruptCharacter(frame, body, framesIn(step.time));
    case StepKind::SetFaction:
        body.faction = frame.state.factionNamed(frame.world, step.faction);
        frame.workspace.targetsChanged = true;
        return {};
    case StepKind::GiveTarget:
    case StepKind::SetThreat:
        return changeTable(frame, body, step);
    case StepKind::Attack:
        attackAsPlayer(frame, body, step);
        return idleUnless(!frame.isStaggered(body), "it is staggered");
    case StepKind::LockOn: {
        const bool wasLockedOn = body.target != kNone;
        lockOn(frame, body, frame.state.bodyOf(frame.find(step.target)), step.point);
        return idleUnless(wasLockedOn || step.target.empty() || body.target != kNone, "it cannot lock on to that");
    }
    case StepKind::Land:
        return idleUnless(landNow(frame, body), "it is winding nothing up");
    case StepKind::Use:
        return useSwitch(frame, body, frame.find(step.target));
    case StepKind::Crouch:
        body.crouching = step.on;
        return {};
    case StepKind::Ability:
        return useAbility(frame, body, step);
    case StepKind::Sprint:
        body.sprinting = step.on && frame.typeOf(body).sprintSpeed > 0;
        return idleUnless(body.sprinting == step.on, "it has no sprint_speed");
    case StepKind::Dodge:
        return startDodge(frame, body, step);
    default:
        assert(false && "This step needs no body");
        return {};
    }
}

void giveControl(const Frame& frame, EntityId who, const Step& step)
{
    State& state = frame.state;
    Control& control = who == kNone ? state.control : state.entities[who].control;
    control = Control::of(step.motion, step.timing, step.outcome).over(control);
    if (Body* enemy = state.bodyOf(who))
        handOver(frame, *enemy, state.controlOf(who));
    for (const BodyId id : who == kNone ? std::span<const BodyId>(state.enemies) : std::span<const BodyId>())
        handOver(frame, state.bodies[id], state.controlOf(state.bodies[id].entity));
}

/// For the steps that go through the wiring's own effects, which say nothing of whether they did anything.
Idle applyWiringStep(const Frame& frame, const Step& step, EntityId who, std::optional<Vec3> to)
{
    const EntityState& own = frame.state.entities[who];
    const EntityState before = own;
    const int events = frame.workspace.events.count();
    const Placed& placed = frame.world.entities[who];
    if (step.kind == StepKind::Respawn) {
        respawn(frame, who, step.alone);
    } else if (step.kind == StepKind::Raise) {
        raise(frame, who, to.value_or(placed.position), facingIn(step).value_or(placed.facing));
    } else if (step.kind == StepKind::Lower) {
        applyEffect(frame, who, Effect::Lower);
    } else {
        const Body* player = frame.nearestPlayer(frame.positionOf(who));
        const Because called(
            frame, {.source = Cause::Source::Step, .at = frame.now(), .instigator = player ? player->entity : kNone});
        const Effect effect = effectOf(placed.kind, step.verb);
        applyEffect(frame, who, effect, step.with);
        if (effect == Effect::Nothing)
            return "that verb means nothing to its kind";
        if (!before.enabled && !infoOf(effect).reachesTheDisabled)
            return "it is disabled";
        if (effect == Effect::CountDown && own.status == before.status
            && frame.state.keyMissingFor(frame.world, who) != kNone)
            return "something in its `needs` has not fired";
        // These reach into a living body.
        if ((effect == Effect::Alert || effect == Effect::Spawn) && frame.state.bodyOf(who))
            return {};
    }
    return idleUnless(own != before || frame.workspace.events.count() > events,
                      own.enabled ? "it is so already, or has been used up" : "it is disabled");
}

Idle applyStep(const Frame& frame, const Step& step)
{
    using enum StepKind;
    const EntityId who = frame.find(step.who);
    const auto to = step.to ? std::optional(frame.world.level->toLevel(*step.to)) : std::nullopt;
    if (step.kind == Add && who != kNone)
        return "that name is taken";
    if (step.kind == Add)
        return idleUnless(addEntity(frame, step) != kNone,
                          "too many different things have been added: use names again");
    for (const std::string* name : {&step.who, &step.target, &step.by, &step.with}) {
        if (const EntityId named = name->empty() ? kNone : frame.world.find(*name);
            named != kNone && frame.state.entities[named].absent && (name != &step.with || step.verb != Verb::UseRules))
            return "it names something that has been removed";
    }
    switch (step.kind) {
    case Set:
        frame.state.setVariable({variableKey(step.name), who, static_cast<float>(step.value)});
        return {};
    case Noise:
        makeNoise(frame, *to, static_cast<float>(step.range));
        return {};
    case Control:
        giveControl(frame, who, step);
        return {};
    case Remove:
        if (!frame.world.wasAdded(who) && frame.world.entities[who].kind != Kind::Player)
            return "only a player, or what was added, can be removed";
        removeEntity(frame, who);
        return {};
    case Call:
    case Respawn:
    case Raise:
    case Lower:
        return applyWiringStep(frame, step, who, to);
    default:
        break;
    }
    if (Body* body = frame.state.bodyOf(who))
        return applyToBody(frame, step, *body, to);
    if (step.kind != GiveTarget || frame.state.entities[who].status != Status::Queued)
        return whyBodiless(frame.state, who);
    frame.state.entities[who].givenTarget = frame.find(step.target);
    return {};
}

} // namespace

Idle whyNotPosed(const State& state, EntityId who)
{
    const Body* body = state.bodyOf(who);
    if (!body)
        return whyBodiless(state, who);
    if (body->role == Role::Destructible)
        return "it is not a character";
    return idleUnless(body->posed || body->role == Role::Player || state.controlOf(who) == Control(),
                      "the core moves it: give the game its motion with `control`");
}

Idle applyInput(const Frame& frame, const Pose& pose)
{
    const EntityId who = pose.who != kNone ? pose.who : frame.find(pose.name);
    if (const Idle why = whyNotPosed(frame.state, who); !why.empty())
        return why;
    Body& character = *frame.state.bodyOf(who);
    if (character.role == Role::Enemy && !character.posed)
        handOver(frame, character, {.motion = Control::Word::Game, .timing = Control::Word::Game});
    takePose(frame, character, pose);
    return {};
}

Idle applyInput(const Frame& frame, const Step& step)
{
    using enum StepKind;
    if (step.kind == Ray)
        return {};
    if (step.kind == Pose)
        return applyInput(frame, garrison::Pose::of(step));
    // A step sees what those before it did, where that can matter to it.
    if (step.kind == Respawn || step.kind == Raise || step.kind == Add)
        sweepThreats(frame);
    if (step.kind == Walk || step.kind == Attack || step.kind == Noise || step.kind == Use || step.kind == Ability)
        settleStructures(frame);
    if (step.kind == Ability)
        frame.workspace.targets.forget();
    const Because stepped(frame, {.source = Cause::Source::Step, .at = frame.now()});
    return applyStep(frame, step);
}

void applyInputs(const Frame& frame, const Inputs& inputs)
{
    for (const Step& step : inputs.steps) {
        if (step.kind == StepKind::Ray)
            frame.workspace.rayAnswers.emplace_back(step.ray, step.blocked);
    }
    std::ranges::sort(frame.workspace.rayAnswers);
    inputs.forEach([&]<typename Input>(const Input& input) {
        if constexpr (std::is_same_v<Input, Step>) {
            if (!checkStep(frame.world, input))
                return;
        }
        applyInput(frame, input);
    });
}

} // namespace garrison
