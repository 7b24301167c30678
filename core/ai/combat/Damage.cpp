#include "core/ai/combat/Damage.h"

#include "core/ai/combat/Aim.h"
#include "core/ai/senses/Threats.h"
#include "core/ai/shared/Bodies.h"
#include "core/ai/shared/Interruptions.h"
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
           && isAtOrBelow(frame, body, type.thresholds[body.thresholdsPassed].percent))
        passThreshold(frame, body);
}

/// What a `defend` ability adds against that hit.
float guardAgainst(const Frame& frame, const Body& victim, const Hit& hit)
{
    if (victim.ability == kNone)
        return 0;
    const AbilityPlan& guard = frame.world.abilities[victim.ability];
    const Body* attacker = frame.state.bodyOf(hit.by);
    const std::optional<Vec3> from = hit.from || !attacker ? hit.from : attacker->position;
    return guard.arc >= 360 || (from && isInArc(victim, guard, *from)) ? frame.state.mindOf(victim).guardArmor : 0;
}

void recordHit(const Frame& frame, const Body& character, const Hit& hit, HitRecord::Verdict verdict)
{
    Array<HitRecord>& hits = frame.hooks.trace->hits[character.entity];
    if (!hits.empty() && hits.back().frame != frame.now())
        hits.clear();
    const bool metGuard = guardAgainst(frame, character, hit) > 0;
    hits.push_back({frame.now(), hit.by, character.ability, verdict, frame.poiseOf(character), hit.poiseDamage,
                    metGuard, !metGuard && frame.state.mindOf(character).guardArmor > 0});
}

void losePoise(const Frame& frame, Body& character, const Hit& hit)
{
    const BodyType& type = frame.typeOf(character);
    Mind& mind = frame.state.mindOf(character);
    const bool isUnstoppable = character.ability != kNone && frame.world.abilities[character.ability].unstoppable;
    const float left =
        frame.isStaggered(character) ? type.poise : frame.poiseOf(character) - (isUnstoppable ? 0 : hit.poiseDamage);
    const bool breaks = type.poise > 0 && left <= type.poise * kHealthRounding;
    if (frame.hooks.trace && frame.hooks.trace->wants(character.entity)) {
        using enum HitRecord::Verdict;
        const HitRecord::Verdict borne = isUnstoppable ? Unstoppable : CostsPoise;
        recordHit(frame, character, hit, breaks ? Staggers : (frame.isStaggered(character) ? AlreadyStaggered : borne));
    }
    mind.hitAt = frame.now();
    mind.poiseLost = breaks || type.poise == 0 ? 0 : type.poise - left;
    if (breaks)
        stagger(frame, character, type.staggerTime, hit.by);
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

/// All that follows from a loss of health, but for poise.
void sufferLoss(const Frame& frame, Body& victim, float lost, EntityId by)
{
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

} // namespace

void passThreshold(const Frame& frame, Body& body)
{
    const int index = body.thresholdsPassed++;
    const Threshold& threshold = frame.typeOf(body).thresholds[index];
    body.armor = std::max(0.0f, body.armor - static_cast<float>(threshold.armorLoss));
    frame.report({.kind = EventKind::Threshold, .who = body.entity, .threshold = index, .armor = body.armor});
    // The latest word on its rules is the one that counts.
    if (!threshold.aiRules.empty())
        frame.state.entities[body.entity].orderedRules = kNone;
    updateBehaviour(frame, body);
}

bool takesDamageFrom(const Frame& frame, const Body& victim, EntityId by)
{
    if (victim.role != Role::Destructible || by == kNone)
        return true;
    const TagFilter& filter = frame.world.entities[victim.entity].damagedBy;
    if (const Body* attacker = frame.state.bodyOf(by))
        return frame.passes(filter, *attacker);
    return frame.world.entities[by].type == kNone ? filter.passesAll : frame.passes(filter, freshBody(frame.world, by));
}

Hit hitOf(const Step& step, EntityId by)
{
    return {static_cast<float>(step.resolvedAmount()),
            static_cast<float>(step.poiseDamage.value_or(step.resolvedAmount())), by};
}

void hurt(const Frame& frame, Body& victim, const Hit& hit)
{
    assert(victim.alive && hit.amount >= 0);
    const EntityId by = hit.by;
    if (!takesDamageFrom(frame, victim, by))
        return;
    const float armor = victim.armor + guardAgainst(frame, victim, hit);
    float lost = std::min(victim.health, hit.amount * (100 / (100 + armor)));
    if (victim.health - lost <= std::min(lost * 1e-3, frame.typeOf(victim).health * kHealthRounding))
        lost = victim.health;
    victim.health -= lost;
    frame.report({.kind = EventKind::Damaged, .who = victim.entity, .by = by, .amount = lost, .health = victim.health});
    if (victim.health > 0 && victim.role != Role::Destructible)
        losePoise(frame, victim, hit);
    sufferLoss(frame, victim, lost, by);
}

void setHealth(const Frame& frame, Body& body, float health, EntityId by)
{
    health = std::min(health, frame.typeOf(body).health);
    const float lost = body.health - health;
    body.health = health;
    if (lost != 0)
        frame.report({.kind = lost > 0 ? EventKind::Damaged : EventKind::Healed,
                      .who = body.entity,
                      .by = by,
                      .amount = std::abs(lost),
                      .health = health});
    if (lost > 0)
        sufferLoss(frame, body, lost, by);
}

void stagger(const Frame& frame, Body& character, int frames, EntityId by)
{
    Mind& mind = frame.state.mindOf(character);
    character.rootedUntil = mind.staggeredUntil = std::max(mind.staggeredUntil, frame.now() + frames);
    frame.report({.kind = EventKind::Staggered, .who = character.entity, .by = by, .frames = frames});
    mind.dodge.endsAt = std::min(mind.dodge.endsAt, frame.now());
    endAbility(frame, character);
    leaveTurn(frame, character);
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
