#include "core/ai/shared/Interruptions.h"

#include <utility>

namespace garrison {

void endAbility(const Frame& frame, Body& enemy)
{
    if (enemy.ability == kNone)
        return;
    Mind& mind = frame.state.mindOf(enemy);
    if (std::exchange(mind.landsAt, kNever) != kNever)
        frame.report({.kind = EventKind::Interrupted, .who = enemy.entity, .ability = enemy.ability});
    enemy.ability = kNone;
    enemy.restUntil = std::min(enemy.restUntil, frame.now());
    enemy.rootedUntil = mind.staggeredUntil;
    mind.freeAt = frame.now();
    mind.guardArmor = 0;
    mind.goesOn = false;
}

void endMove(const Frame& frame, const Body& enemy)
{
    frame.state.mindOf(enemy).manoeuvre.move = kNone;
}

void leaveTurn(const Frame& frame, const Body& enemy)
{
    Mind& mind = frame.state.mindOf(enemy);
    mind.turnEndsAt = mind.waitingSince = kNever;
    mind.hasUnusedTurn = false;
}

void updateBehaviour(const Frame& frame, Body& character)
{
    const BodyType& type = frame.typeOf(character);
    const int rules = frame.state.entities[character.entity].orderedRules;
    const int phase = character.thresholdsPassed;
    const BehaviourId next = rules == kNone ? type.phases[phase] : type.ordered[rules * type.phases.count() + phase];
    const Behaviour& before = frame.behaviourOf(character);
    if (std::exchange(character.behaviour, next) == next)
        return;
    frame.state.mindOf(character).manoeuvre = {};
    if (before.abilitySet != frame.behaviourOf(character).abilitySet) {
        endAbility(frame, character);
        std::ranges::fill(frame.state.cooldownsOf(frame.world, character), 0);
    }
}

void forgetOrders(const Frame& frame, EntityId placer)
{
    EntityState& state = frame.state.entities[placer];
    state.order = Order::None;
    state.orderedWith = state.orderedMarkup = kNone;
    state.orderedRules = kNone;
    state.orderedBy = {};
    std::erase_if(frame.state.variables, [&](const Variable& variable) { return variable.owner == placer; });
}

} // namespace garrison
