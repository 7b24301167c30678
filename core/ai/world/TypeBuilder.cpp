#include "core/ai/world/TypeBuilder.h"

#include "core/layout/Loadout.h"

#include <algorithm>

namespace garrison {

namespace {

AbilityPlan planAbility(const Ability& ability, const EnemyType& type)
{
    return {.name = ability.name,
            .kind = ability.kind,
            .amount = static_cast<float>(ability.amount),
            .range = static_cast<float>(rangeOf(ability, type)),
            .radius = static_cast<float>(ability.radius),
            .isShot = ability.kind == AbilityKind::Ranged || (ability.kind == AbilityKind::Area && ability.range),
            .windUp = framesIn(ability.windUp),
            .duration = ability.kind == AbilityKind::Defend ? framesIn(ability.duration) : 0,
            .recovery = framesIn(ability.recovery),
            .cooldown = framesIn(ability.cooldown)};
}

BehaviourId planBehaviour(World& world, const EnemyType& type, const Loadout& loadout)
{
    Behaviour behaviour{.abilitySet = loadout.abilitySet, .aiRules = loadout.aiRules};
    const AbilitySet* set = findNamed(world.definitions.abilitySets, loadout.abilitySet);
    if (set) {
        for (const Ability& ability : set->abilities) {
            const AbilityId id = world.abilities.add(planAbility(ability, type));
            world.abilities[id].slot = behaviour.abilities.add(id);
        }
    }
    world.mostAbilities = std::max(world.mostAbilities, behaviour.abilities.count());
    if (const AiRules* rules = findNamed(world.definitions.aiRules, loadout.aiRules)) {
        behaviour.prefersMelee = rules->prefersMelee;
        for (const Rule& rule : rules->rules) {
            const Ability* authored = set ? abilityFor(rule, *set) : nullptr;
            if (!authored)
                behaviour.missingAbilities.push_back(rule.ability);
            if (!authored || !canUse(*authored, type))
                continue;
            const AbilityId id = behaviour.abilities[static_cast<int>(authored - set->abilities.data())];
            const AbilityPlan& ability = world.abilities[id];
            behaviour.rules.push_back({id, static_cast<float>(rule.weight), rule.considerations});
            if (ability.isStrike()) {
                behaviour.strikeRange = std::max(behaviour.strikeRange, ability.range);
                behaviour.shortestStrike = std::min(behaviour.shortestStrike, ability.range);
            }
            if (ability.isShot)
                behaviour.shotRange = std::max(behaviour.shotRange, ability.range);
        }
    }
    const auto meleeRange = static_cast<float>(type.meleeRange);
    behaviour.strikeRange = behaviour.strikeRange > 0 ? std::min(behaviour.strikeRange, meleeRange) : meleeRange;
    return world.behaviours.add(std::move(behaviour));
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

BodyType buildType(World& world, const EnemyType& type)
{
    BodyType built = describeBody(type);
    for (const Loadout& loadout : loadoutsOf(type))
        built.phases.push_back(planBehaviour(world, type, loadout));
    return built;
}

BodyType buildType(World& world, const Player& player)
{
    EnemyType type;
    static_cast<CharacterFields&>(type) = static_cast<const CharacterFields&>(player);
    type.faction = player.faction;
    type.abilitySet = type.aiRules = "";
    for (Threshold& threshold : type.thresholds)
        threshold.abilitySet = threshold.aiRules = "";
    return buildType(world, type);
}

BodyType buildType(const Destructible& destructible)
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
