#include "core/ai/ArchetypeBuilder.h"

#include "core/ai/World.h"

#include <algorithm>

namespace garrison {

namespace {

constexpr double kSupportRange = 10; // metres

AbilityPlan planAbility(const Ability& ability, const EnemyType& type)
{
    double range = 0;
    switch (ability.kind) {
    case AbilityKind::Melee:
        range = std::min(ability.range.value_or(type.meleeRange), type.meleeRange);
        break;
    case AbilityKind::Ranged:
        range = std::min(ability.range.value_or(type.missileRange), type.missileRange);
        break;
    case AbilityKind::Area:
        range = ability.range.value_or(ability.radius);
        break;
    case AbilityKind::Support:
        range = ability.range.value_or(kSupportRange);
        break;
    case AbilityKind::Defend:
        break;
    }
    return {.name = ability.name,
            .kind = ability.kind,
            .amount = static_cast<float>(ability.amount),
            .range = static_cast<float>(range),
            .radius = static_cast<float>(ability.radius),
            .isShot = ability.kind == AbilityKind::Ranged || (ability.kind == AbilityKind::Area && ability.range),
            .windUp = framesIn(ability.windUp),
            .duration = ability.kind == AbilityKind::Defend ? framesIn(ability.duration) : 0,
            .recovery = framesIn(ability.recovery),
            .cooldown = framesIn(ability.cooldown)};
}

Behaviour planBehaviour(const EnemyType& type, const std::string& setName, const std::string& rulesName,
                        const Definitions& definitions)
{
    Behaviour behaviour{.abilitySet = setName, .aiRules = rulesName};
    if (const AbilitySet* set = findNamed(definitions.abilitySets, setName)) {
        for (const Ability& ability : set->abilities) {
            if (behaviour.abilities.count() < Behaviour::kMostAbilities)
                behaviour.abilities.push_back(planAbility(ability, type));
        }
    }
    if (const AiRules* rules = findNamed(definitions.aiRules, rulesName)) {
        behaviour.prefersMelee = rules->prefersMelee;
        for (const Rule& rule : rules->rules) {
            const auto ability = std::ranges::find(behaviour.abilities, rule.ability, &AbilityPlan::name);
            // A shot with no range is how "basic" serves enemies that do not shoot.
            if (ability == behaviour.abilities.end() || (ability->range == 0 && ability->kind != AbilityKind::Defend))
                continue;
            behaviour.rules.push_back({static_cast<int>(ability - behaviour.abilities.begin()),
                                       static_cast<float>(rule.weight), rule.considerations});
            if (ability->isStrike()) {
                behaviour.strikeRange = std::max(behaviour.strikeRange, ability->range);
                behaviour.shortestStrike = std::min(behaviour.shortestStrike, ability->range);
            }
            if (ability->isShot)
                behaviour.shotRange = std::max(behaviour.shotRange, ability->range);
        }
    }
    const auto meleeRange = static_cast<float>(type.meleeRange);
    behaviour.strikeRange = behaviour.strikeRange > 0 ? std::min(behaviour.strikeRange, meleeRange) : meleeRange;
    return behaviour;
}

Archetype describeBody(const EnemyType& type)
{
    const auto single = [](double value) { return static_cast<float>(value); };
    Archetype archetype{.health = single(type.health),
                        .armor = single(type.armor),
                        .radius = single(type.radius),
                        .height = single(type.height),
                        .eyeHeight = single(type.eyeHeight),
                        .speed = single(type.speed),
                        .baseThreat = single(type.baseThreat),
                        .aiRange = single(type.aiRange),
                        .noticeRange = single(std::min(type.resolvedNoticeRange(), type.aiRange)),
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
                        .type = type};
    if (archetype.targetPoints.empty())
        archetype.targetPoints.emplace_back(0, archetype.height / 2, 0);
    for (const Vec3 point : archetype.targetPoints)
        archetype.pointSpread = std::max(archetype.pointSpread, glm::length(flat(point)));
    std::ranges::copy_if(type.thresholds, std::back_inserter(archetype.thresholds), &Threshold::enabled);
    std::ranges::stable_sort(archetype.thresholds, std::greater(), &Threshold::percent);
    return archetype;
}

} // namespace

Archetype archetypeOf(const EnemyType& type, const Definitions& definitions)
{
    Archetype archetype = describeBody(type);
    std::string set = type.abilitySet;
    std::string rules = type.aiRules;
    archetype.behaviours.push_back(planBehaviour(type, set, rules, definitions));
    for (const Threshold& threshold : archetype.thresholds) {
        set = threshold.abilitySet.empty() ? set : threshold.abilitySet;
        rules = threshold.aiRules.empty() ? rules : threshold.aiRules;
        archetype.behaviours.push_back(planBehaviour(type, set, rules, definitions));
    }
    return archetype;
}

Archetype archetypeOf(const Player& player)
{
    EnemyType type;
    static_cast<CharacterFields&>(type) = static_cast<const CharacterFields&>(player);
    type.faction = player.faction;
    return archetypeOf(type, {});
}

Archetype archetypeOf(const Destructible& destructible)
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
