#include "core/ai/combat/Damage.h"

#include "core/ai/Bodies.h"
#include "core/ai/combat/Abilities.h"
#include "core/ai/spawning/Wiring.h"
#include "core/ai/thinking/Threats.h"

namespace garrison {

namespace {

// Health that is this small a share of the maximum from a mark counts as on it, whatever the rounding of many hits.
constexpr double kHealthRounding = 1e-6;

bool isAtOrBelow(const Frame& frame, const Body& body, double percent)
{
    return body.health <= frame.archetypeOf(body).health * (percent / 100 + kHealthRounding);
}

void passThresholds(const Frame& frame, Body& body)
{
    const Archetype& archetype = frame.archetypeOf(body);
    while (body.thresholdsPassed < archetype.thresholds.count()
           && isAtOrBelow(frame, body, archetype.thresholds[body.thresholdsPassed].percent)) {
        const int index = body.thresholdsPassed++;
        body.armor = std::max(0.0f, body.armor - static_cast<float>(archetype.thresholds[index].armorLoss));
        frame.report({.kind = EventKind::Threshold,
                      .who = body.entity,
                      .index = index,
                      .phase = index + 1,
                      .value = body.armor});
        if (body.role == Role::Enemy && archetype.behaviours[index].abilitySet != frame.behaviourOf(body).abilitySet) {
            cancelAbility(frame, body);
            frame.state.mindOf(body).readyAt = {};
        }
    }
}

/// The placer's on_health entries that the hit has just passed.
std::span<const std::pair<float, Array<Wire>>> passHealthCalls(const Frame& frame, const Body& body)
{
    if (body.role != Role::Enemy)
        return {};
    const auto& calls = frame.world.entities[body.entity].healthCalls;
    int& passed = frame.state.mindOf(body).healthCallsPassed;
    const int first = passed;
    while (passed < calls.count() && isAtOrBelow(frame, body, calls[passed].first))
        ++passed;
    return {calls.begin() + first, calls.begin() + passed};
}

} // namespace

bool takesDamageFrom(const Frame& frame, const Body& victim, int by)
{
    if (victim.role != Role::Destructible || by == kNone)
        return true;
    const TagFilter& filter = frame.world.entities[victim.entity].filter;
    if (const Body* attacker = frame.state.bodyOf(by))
        return frame.passes(filter, *attacker);
    return frame.world.entities[by].archetype == kNone ? filter.passesAll
                                                       : frame.passes(filter, freshBody(frame.world, by));
}

void hurt(const Frame& frame, Body& victim, float amount, int by)
{
    if (!takesDamageFrom(frame, victim, by))
        return;
    const float armor = victim.armor + (victim.role == Role::Enemy ? frame.state.mindOf(victim).guardArmor : 0);
    float lost = std::min(victim.health, amount * (100 / (100 + armor)));
    if (victim.health - lost <= std::min(lost * 1e-3, frame.archetypeOf(victim).health * kHealthRounding))
        lost = victim.health;
    victim.health -= lost;
    frame.report({.kind = EventKind::Damaged,
                  .who = victim.entity,
                  .other = by,
                  .phase = victim.thresholdsPassed,
                  .amount = lost,
                  .value = victim.health});
    passThresholds(frame, victim);
    const auto calls = passHealthCalls(frame, victim);
    const Body* attacker = frame.state.bodyOf(by);
    if (victim.health == 0) {
        kill(frame, victim, by);
    } else if (victim.role == Role::Enemy) {
        provoke(frame, victim, attacker, lost);
        if (attacker)
            warnOfAttack(frame, victim, *attacker);
    }
    for (const auto& [percent, wires] : calls)
        sendCalls(frame, victim.entity, wires, by);
}

void heal(const Frame& frame, Body& patient, float amount, int by)
{
    const float before = patient.health;
    patient.health = std::min(before + amount, frame.archetypeOf(patient).health);
    frame.report({.kind = EventKind::Healed,
                  .who = patient.entity,
                  .other = by,
                  .phase = patient.thresholdsPassed,
                  .amount = patient.health - before,
                  .value = patient.health});
}

void kill(const Frame& frame, Body& victim, int by)
{
    victim.health = 0;
    frame.state.entities[victim.entity].instigator = by;
    setStatus(frame, victim.entity, Status::Dead);
    removeBody(frame, victim);
    frame.report({.kind = EventKind::Died, .who = victim.entity, .other = by});
}

void warnOfAttack(const Frame& frame, const Body& victim, const Body& attacker)
{
    if (victim.role == Role::Enemy
        && lengthSquared(victim.position - attacker.position) <= square(frame.archetypeOf(victim).defenseRange))
        frame.state.mindOf(victim).attackedAt = frame.now();
}

} // namespace garrison
