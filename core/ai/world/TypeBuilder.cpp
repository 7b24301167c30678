#include "core/ai/world/TypeBuilder.h"

#include <algorithm>

namespace garrison {

namespace {

AbilityPlan planAbility(const Ability& ability, const EnemyType& type)
{
    const bool isAimed = ability.kind != AbilityKind::Defend && ability.kind != AbilityKind::Support;
    const bool flies = ability.isShot() && ability.kind != AbilityKind::Custom;
    return {.name = ability.name,
            .kind = ability.kind,
            .amount = static_cast<float>(ability.amount),
            .range = static_cast<float>(rangeOf(ability, type)),
            .radius = static_cast<float>(ability.radius),
            .isShot = ability.isShot(),
            .windUp = framesIn(ability.windUp),
            .duration = ability.kind == AbilityKind::Defend ? framesIn(ability.duration) : 0,
            .recovery = framesIn(ability.recovery),
            .cooldown = framesIn(ability.cooldown),
            .aimLock = isAimed ? framesIn(std::min(ability.aimLock, ability.windUp)) : 0,
            .arc = static_cast<float>(ability.arc),
            .arcCosine = static_cast<float>(cosDegrees(ability.arc / 2)),
            .minRange = isAimed ? static_cast<float>(ability.minRange) : 0,
            .advance = static_cast<float>(ability.advance),
            .projectileSpeed = flies ? static_cast<float>(ability.projectileSpeed / kFramesPerSecond) : 0,
            .lead = static_cast<float>(ability.lead),
            .poiseDamage = static_cast<float>(ability.resolvedPoiseDamage()),
            .sweep = ability.sweep && (ability.kind == AbilityKind::Melee || ability.kind == AbilityKind::Ranged),
            .unstoppable = ability.unstoppable,
            .landsOnTouch = ability.landsOnTouch && ability.advance > 0};
}

bool reads(std::span<const Consideration> considerations, Measure input)
{
    return std::ranges::count(considerations, input, &Consideration::input) > 0;
}

AbilityId idOf(const Ability* ability, const AbilitySet& set, const Behaviour& behaviour)
{
    return ability ? behaviour.abilities[static_cast<int>(ability - set.abilities.data())] : kNone;
}

void offerMarker(MovePlan& plan, EntityId id, const Entity& entity)
{
    const Move& move = plan.authored;
    if (move.spots == Spots::Markers && entity.as<Marker>() && std::ranges::count(entity.tags, move.tag) > 0)
        plan.markers.push_back(id);
}

BodyType describeBody(const EnemyType& type)
{
    const auto single = [](double value) { return static_cast<float>(value); };
    BodyType built{.health = single(type.health),
                   .armor = single(type.armor),
                   .radius = single(type.radius),
                   .height = single(type.height),
                   .eyeHeight = single(type.eyeHeight),
                   .speed = single(type.speed),
                   .walkSpeed = single(type.resolvedWalkSpeed()),
                   .acceleration = single(type.acceleration),
                   .turnPerFrame = facingOf(single(type.turnSpeed / kFramesPerSecond)),
                   .poise = single(type.poise),
                   .baseThreat = single(type.baseThreat),
                   .aiRange = single(type.aiRange),
                   .noticeRange = single(noticeRangeOf(type)),
                   .viewCosine = single(cosDegrees(type.viewAngle / 2)),
                   .hearingRange = single(type.hearingRange),
                   .alertRange = single(type.alertRange),
                   .meleeRange = single(type.meleeRange),
                   .missileRange = single(type.missileRange),
                   .defenseRange = single(type.defenseRange),
                   .memory = framesIn(type.memory),
                   .spawnTime = framesIn(type.spawnTime),
                   .reactionTime = framesIn(type.reactionTime),
                   .staggerTime = framesIn(type.staggerTime),
                   .poiseTime = framesIn(type.poiseTime),
                   .noticeTime = framesIn(type.noticeTime),
                   .searchTime = framesIn(type.searchTime),
                   .trackedByAi = type.lockOn == LockOn::Ai || type.lockOn == LockOn::All,
                   .targetPoints = Array<Vec3>(type.targetPoints.begin(), type.targetPoints.end()),
                   .authored = type};
    if (built.targetPoints.empty())
        built.targetPoints.emplace_back(0, built.height / 2, 0);
    for (const Vec3 point : built.targetPoints)
        built.pointSpread = std::max(built.pointSpread, glm::length(flat(point)));
    std::ranges::copy(thresholdsInOrder(type), std::back_inserter(built.thresholds));
    return built;
}

} // namespace

TypeBuilder::TypeBuilder(World& world)
    : m_world(world)
{
}

void TypeBuilder::addAbilities(Behaviour& behaviour, const EnemyType& type, const AbilitySet& set)
{
    for (const Ability& ability : set.abilities) {
        const AbilityId id = m_world.abilities.add(planAbility(ability, type));
        m_world.abilities[id].slot = behaviour.abilities.add(id);
    }
    for (const Ability& ability : set.abilities) {
        if (const Ability* next = ability.next.empty() ? nullptr : abilityNamed(ability.next, set);
            next && canUse(*next, type))
            m_world.abilities[idOf(&ability, set, behaviour)].next = idOf(next, set, behaviour);
    }
    for (const AbilityId first : behaviour.abilities) {
        if (const AbilityId next = m_world.abilities[first].next; next != kNone && next != first)
            m_world.abilities[next].opens = next == behaviour.abilities.front();
        // A cycle is a listed problem, and must not hang.
        AbilityId link = first;
        for (int i = 0; i < behaviour.abilities.count() && link != kNone && !m_world.abilities[link].isStrike(); ++i)
            link = m_world.abilities[link].next;
        m_world.abilities[first].takesTurn = link != kNone && m_world.abilities[link].isStrike();
    }
}

MovePlan TypeBuilder::planMove(const Move& move) const
{
    MovePlan plan{move, framesIn(move.hold), reads(move.when, Measure::HasTurn),
                  reads(move.considerations, Measure::Cover)};
    for (const EntityId entity : move.spots == Spots::Markers ? m_world.entities.ids() : IdRange<EntityId>())
        offerMarker(plan, entity, m_world.authored(entity));
    return plan;
}

void TypeBuilder::addMarker(EntityId marker)
{
    for (Behaviour& behaviour : m_world.behaviours) {
        for (MovePlan& plan : behaviour.moves)
            offerMarker(plan, marker, m_world.authored(marker));
    }
}

void TypeBuilder::addRules(Behaviour& behaviour, const EnemyType& type, const AbilitySet* set,
                           const AiRules& rules) const
{
    behaviour.prefersMelee = rules.prefersMelee;
    for (const Rule& rule : rules.rules) {
        const Ability* authored = set ? abilityFor(rule, *set) : nullptr;
        if (!authored)
            behaviour.missingAbilities.push_back(rule.ability);
        if (!authored || !canUse(*authored, type))
            continue;
        const AbilityId id = idOf(authored, *set, behaviour);
        const AbilityPlan& ability = m_world.abilities[id];
        behaviour.rules.push_back({id, static_cast<float>(rule.weight), rule.considerations});
        behaviour.readsTurn = behaviour.readsTurn || reads(rule.considerations, Measure::HasTurn);
        if (ability.isStrike()) {
            behaviour.strikeRange = std::max(behaviour.strikeRange, ability.range);
            behaviour.shortestStrike = std::min(behaviour.shortestStrike, ability.range);
        }
        if (ability.isShot)
            behaviour.shotRange = std::max(behaviour.shotRange, ability.range);
        if (ability.kind == AbilityKind::Custom)
            behaviour.missileRange = std::max(behaviour.missileRange, ability.range);
    }
    for (const Move& move : rules.moves) {
        behaviour.moves.push_back(planMove(move));
        behaviour.readsTurn =
            behaviour.readsTurn || behaviour.moves.back().waitsForTurn || reads(move.considerations, Measure::HasTurn);
    }
}

BehaviourId TypeBuilder::behaviourFor(const EnemyType& type, const Loadout& loadout)
{
    BehaviourId& id = m_behaviours[{type.meleeRange, type.missileRange, loadout.abilitySet, loadout.aiRules}];
    if (id != kNone)
        return id;
    Behaviour behaviour{.abilitySet = loadout.abilitySet,
                        .aiRules = loadout.aiRules,
                        .missileRange = static_cast<float>(type.missileRange)};
    const AbilitySet* set = findNamed(m_world.definitions.abilitySets, loadout.abilitySet);
    if (set)
        addAbilities(behaviour, type, *set);
    if (const AiRules* rules = findNamed(m_world.definitions.aiRules, loadout.aiRules))
        addRules(behaviour, type, set, *rules);
    const auto meleeRange = static_cast<float>(type.meleeRange);
    behaviour.strikeRange = behaviour.strikeRange > 0 ? std::min(behaviour.strikeRange, meleeRange) : meleeRange;
    return id = m_world.behaviours.add(std::move(behaviour));
}

BodyType TypeBuilder::withPhases(const EnemyType& type)
{
    BodyType built = describeBody(type);
    for (const Loadout& loadout : loadoutsOf(type))
        built.phases.push_back(behaviourFor(type, loadout));
    return built;
}

BodyType TypeBuilder::build(const EnemyType& type)
{
    BodyType built = withPhases(type);
    // A game may order any rules at any time.
    const std::vector<Loadout> loadouts = loadoutsOf(type);
    for (const std::string& rules : m_world.ruleNames) {
        for (const Loadout& own : loadouts)
            built.ordered.push_back(behaviourFor(type, orderedLoadout(own, rules, m_world.definitions)));
    }
    return built;
}

BodyType TypeBuilder::build(const Player& player)
{
    BodyType built = withPhases(asFighter(player));
    built.sprintSpeed = static_cast<float>(player.sprintSpeed);
    if (player.dodgeTime > 0) {
        const int frames = std::max(1, framesIn(player.dodgeTime));
        const int safeFrom = std::min(framesIn(player.dodgeSafeFrom), frames);
        built.dodge = {frames, safeFrom, std::min(safeFrom + framesIn(player.dodgeSafeTime), frames),
                       std::max(frames, framesIn(player.dodgeCooldown)), static_cast<float>(player.dodgeDistance)};
    }
    return built;
}

BodyType TypeBuilder::build(const Destructible& destructible) const
{
    EnemyType type;
    type.health = destructible.health;
    type.height = destructible.size.y;
    type.baseThreat = destructible.baseThreat;
    type.lockOn = destructible.lockOn;
    type.targetPoints = destructible.resolvedTargetPoints();
    return describeBody(type);
}

} // namespace garrison
