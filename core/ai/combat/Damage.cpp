#include "core/ai/combat/Damage.h"

#include "core/ai/combat/Abilities.h"
#include "core/ai/senses/Threats.h"
#include "core/ai/shared/Bodies.h"
#include "core/ai/triggers/Calls.h"

namespace garrison {

namespace {

// Health that is this small a share of the maximum from a mark counts as on it, whatever the rounding of many hits.
constexpr double kHealthRounding = 1e-6;

bool isAtOrBelow(const Frame& frame, const Body& body, double percent)
{
    return body.health <= frame.typeOf(body).health * (percent / 100 + kHealthRounding);
}

void passThresholds(const Frame& frame, Body& body)
{
    const BodyType& type = frame.typeOf(body);
    while (body.thresholdsPassed < type.thresholds.count()
           && isAtOrBelow(frame, body, type.thresholds[body.thresholdsPassed].percent)) {
        const int index = body.thresholdsPassed++;
        body.armor = std::max(0.0f, body.armor - static_cast<float>(type.thresholds[index].armorLoss));
        frame.report({.kind = EventKind::Threshold, .who = body.entity, .threshold = index, .armor = body.armor});
        const Behaviour& before = frame.behaviourOf(body);
        body.behaviour = type.phases[index + 1];
        if (before.abilitySet != frame.behaviourOf(body).abilitySet) {
            cancelAbility(frame, body);
            std::ranges::fill(frame.state.cooldownsOf(frame.world, body), 0);
        }
    }
}

/// The placer's on_health calls that the hit has just made due.
std::span<const Edge> passHealthCalls(const Frame& frame, const Body& body)
{
    if (body.role != Role::Enemy)
        return {};
    int& made = frame.state.mindOf(body).healthCallsMade;
    const auto left = frame.world.wiring.from(body.entity, Moment::Hurt).subspan(static_cast<std::size_t>(made));
    const auto end =
        std::ranges::find_if(left, [&](const Edge& edge) { return !isAtOrBelow(frame, body, edge.percent); });
    made += static_cast<int>(end - left.begin());
    return {left.begin(), end};
}

} // namespace

bool takesDamageFrom(const Frame& frame, const Body& victim, EntityId by)
{
    if (victim.role != Role::Destructible || by == kNone)
        return true;
    const TagFilter& filter = frame.world.entities[victim.entity].damagedBy;
    if (const Body* attacker = frame.state.bodyOf(by))
        return frame.passes(filter, *attacker);
    return frame.world.entities[by].type == kNone ? filter.passesAll : frame.passes(filter, freshBody(frame.world, by));
}

void hurt(const Frame& frame, Body& victim, float amount, EntityId by)
{
    assert(victim.alive && amount >= 0);
    if (!takesDamageFrom(frame, victim, by))
        return;
    const float armor = victim.armor + (victim.role == Role::Enemy ? frame.state.mindOf(victim).guardArmor : 0);
    float lost = std::min(victim.health, amount * (100 / (100 + armor)));
    if (victim.health - lost <= std::min(lost * 1e-3, frame.typeOf(victim).health * kHealthRounding))
        lost = victim.health;
    victim.health -= lost;
    frame.report({.kind = EventKind::Damaged, .who = victim.entity, .by = by, .amount = lost, .health = victim.health});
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
    sendCalls(frame, calls, by);
}

void heal(const Frame& frame, Body& patient, float amount, EntityId by)
{
    const float before = patient.health;
    patient.health = std::min(before + amount, frame.typeOf(patient).health);
    frame.report({.kind = EventKind::Healed,
                  .who = patient.entity,
                  .by = by,
                  .amount = patient.health - before,
                  .health = patient.health});
}

void kill(const Frame& frame, Body& victim, EntityId by)
{
    victim.health = 0;
    frame.state.entities[victim.entity].killer = by;
    setStatus(frame, victim.entity, Status::Dead);
    removeBody(frame, victim);
    frame.report({.kind = EventKind::Died, .who = victim.entity, .by = by});
}

void warnOfAttack(const Frame& frame, const Body& victim, const Body& attacker)
{
    if (victim.role == Role::Enemy
        && lengthSquared(victim.position - attacker.position) <= square(frame.typeOf(victim).defenseRange))
        frame.state.mindOf(victim).attackedAt = frame.now();
}

} // namespace garrison
