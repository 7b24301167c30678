#include "core/layout/Following.h"

#include "core/layout/LoadoutUses.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace garrison {

namespace {

/// The old name and the new, if one name alone differs and no other item has either.
template <typename Item, typename Name = std::identity>
std::optional<std::pair<std::string, std::string>> renamedItem(const std::vector<Item>& before,
                                                               const std::vector<Item>& after, Name name = {})
{
    if (before.size() != after.size())
        return std::nullopt;
    const auto [old, renamed] = std::ranges::mismatch(before, after, {}, name, name);
    if (old == before.end() || !std::ranges::equal(old + 1, before.end(), renamed + 1, after.end(), {}, name, name))
        return std::nullopt;
    std::pair<std::string, std::string> names(std::invoke(name, *old), std::invoke(name, *renamed));
    if (std::ranges::count(after, names.first, name) > 0 || std::ranges::count(before, names.second, name) > 0)
        return std::nullopt;
    return names;
}

/// The name of the one ability that is gone, or empty.
std::string removedAbility(const AbilitySet& before, const AbilitySet& after)
{
    const auto gone =
        std::ranges::find_if(before.abilities, [&](const Ability& each) { return !abilityNamed(each.name, after); });
    return before.abilities.size() == after.abilities.size() + 1 && gone != before.abilities.end() ? gone->name : "";
}

void renameExpected(Named<Scenario>& scenarios, const char* field, const std::string& from, const std::string& to)
{
    for (auto& [name, scenario] : scenarios) {
        for (Expectation& expectation : scenario.expect) {
            if (Json fields = expectation.fields.toJson(); fields.value(field, Json()) == Json(from)) {
                fields[field] = to;
                expectation.fields = JsonObject::from(fields);
            }
        }
    }
}

std::vector<std::string>* filterOf(Entity& entity)
{
    if (auto* trigger = entity.as<TriggerActor>())
        return &trigger->filter;
    if (auto* link = entity.as<NavLink>())
        return &link->filter;
    auto* destructible = entity.as<Destructible>();
    return destructible ? &destructible->damagedBy : nullptr;
}

bool renameTagInMoves(Layout& layout, const std::string& from, const std::string& to)
{
    bool isChanged = false;
    for (auto& entry : layout.definitions.aiRules) {
        for (Move& move : entry.second.moves) {
            if (move.tag == from) {
                move.tag = to;
                isChanged = true;
            }
        }
    }
    return isChanged;
}

bool renameTagInFilters(Layout& layout, const std::string& from, const std::string& to)
{
    const auto hasIt = [&](const auto& type) { return std::ranges::count(type.second.tags, from) > 0; };
    if (from == "player" || from == "enemy" || std::ranges::any_of(layout.allDefinitions().enemyTypes, hasIt))
        return false;
    bool isChanged = false;
    for (Entity& entity : layout.entities) {
        if (std::vector<std::string>* filter = filterOf(entity); filter && std::ranges::count(*filter, from) > 0) {
            std::ranges::replace(*filter, from, to);
            isChanged = true;
        }
    }
    return isChanged;
}

void renameInKitSteps(Layout& layout, const std::string& setName, const std::string& from, const std::string& to)
{
    for (auto& entry : layout.definitions.scenarios) {
        for (Step& step : entry.second.steps) {
            const Entity* who = step.kind == StepKind::Ability && step.name == from ? layout.find(step.who) : nullptr;
            if (const Player* player = who ? who->as<Player>() : nullptr; player && player->abilitySet == setName)
                step.name = to;
        }
    }
}

} // namespace

std::vector<std::string> followAbilityRename(Layout& layout, const std::string& setName, const AbilitySet& before)
{
    const Definitions all = layout.allDefinitions();
    const auto renamed = renamedItem(before.abilities, all.abilitySets.at(setName).abilities, &Ability::name);
    if (!renamed)
        return {};
    renameInKitSteps(layout, setName, renamed->first, renamed->second);
    const Rule old{.ability = renamed->first};
    const std::vector<LoadoutUse> uses = loadoutUses(layout, all);
    Named<AiRules> changed;
    for (const LoadoutUse& use : uses) {
        if (use.loadout.abilitySet != setName || std::ranges::count(use.rules->rules, old.ability, &Rule::ability) == 0)
            continue;
        const bool isStillNeeded = findsItsAbility(old, use.loadout.aiRules, uses);
        AiRules& rules = changed[use.loadout.aiRules] = *use.rules;
        rules.rules.clear();
        for (Rule rule : use.rules->rules) {
            if (rule.ability == old.ability) {
                if (isStillNeeded)
                    rules.rules.push_back(rule);
                rule.ability = renamed->second;
                // A name that is changed back finds the rule that was kept for another set.
                if (std::ranges::count(use.rules->rules, rule) > 0)
                    continue;
            }
            rules.rules.push_back(std::move(rule));
        }
    }
    std::vector<std::string> names;
    for (const auto& [name, rules] : changed) {
        layout.definitions.aiRules.insert_or_assign(name, rules);
        names.push_back(name);
    }
    if (std::ranges::none_of(uses, [&](const LoadoutUse& use) { return use.isInLayout && abilityFor(old, *use.set); }))
        renameExpected(layout.definitions.scenarios, "ability", old.ability, renamed->second);
    return names;
}

std::vector<std::string> followAbilityInCalls(Layout& layout, const std::string& setName, const AbilitySet& before)
{
    AbilitySet& set = layout.definitions.abilitySets.at(setName);
    const auto renamed = renamedItem(before.abilities, set.abilities, &Ability::name);
    const std::string from = renamed ? renamed->first : removedAbility(before, set);
    const std::string to = renamed ? renamed->second : "";
    // A name that is cleared is about to be typed again.
    if (from.empty() || (renamed && to.empty()))
        return {};
    for (Ability& ability : set.abilities)
        ability.next = ability.next == from ? to : ability.next;

    const Definitions all = layout.allDefinitions();
    const PlacerLoadouts loadouts(layout, all);
    const auto stillHasIt = [&](const Loadout& loadout) {
        const AbilitySet* other = findNamed(all.abilitySets, loadout.abilitySet);
        return other && abilityNamed(from, *other);
    };
    std::vector<std::string> names;
    for (Entity& entity : layout.entities) {
        auto* placer = entity.as<Placer>();
        if (!placer || std::ranges::count(placer->onAbility, from, &AbilityCall::ability) == 0)
            continue;
        const std::vector<Loadout> own = loadouts.of(*placer, entity.name);
        if (std::ranges::count(own, setName, &Loadout::abilitySet) == 0 || std::ranges::any_of(own, stillHasIt))
            continue;
        if (!renamed)
            std::erase_if(placer->onAbility, [&](const AbilityCall& entry) { return entry.ability == from; });
        for (AbilityCall& entry : placer->onAbility)
            entry.ability = entry.ability == from ? to : entry.ability;
        names.push_back(entity.name);
    }
    return names;
}

void followMoveRename(Layout& layout, const std::string& rulesName, const AiRules& before)
{
    const auto renamed = renamedItem(before.moves, layout.definitions.aiRules.at(rulesName).moves, &Move::name);
    const auto hasOldName = [&](const auto& entry) {
        return std::ranges::count(entry.second.moves, renamed->first, &Move::name) > 0;
    };
    if (renamed && std::ranges::none_of(layout.definitions.aiRules, hasOldName))
        renameExpected(layout.definitions.scenarios, "move", renamed->first, renamed->second);
}

bool followTagRename(Layout& layout, const Entity& before)
{
    const Entity* edited = layout.find(before.name);
    const auto renamed = edited ? renamedItem(before.tags, edited->tags) : std::nullopt;
    const bool isMarker = before.kind() == Kind::Marker;
    const auto isOfItsSort = [&](const Entity& other) {
        return isMarker ? other.kind() == Kind::Marker : has(other.kind(), Trait::Character);
    };
    if (!renamed || renamed->second.empty() || !isOfItsSort(before)
        || std::ranges::any_of(layout.entities, [&](const Entity& other) {
               return isOfItsSort(other) && std::ranges::count(other.tags, renamed->first) > 0;
           }))
        return false;
    return (isMarker ? renameTagInMoves : renameTagInFilters)(layout, renamed->first, renamed->second);
}

void followRoutePoints(Route& route, const std::vector<Position>& before)
{
    const auto first = static_cast<int>(std::ranges::mismatch(before, route.points).in1 - before.begin());
    const auto growth = static_cast<int>(std::ssize(route.points) - std::ssize(before));
    const bool isSwap = growth == 0 && before != route.points && std::ranges::is_permutation(before, route.points);
    if (growth == -1)
        std::erase_if(route.stops, [&](const RouteStop& stop) { return stop.point == first; });
    for (RouteStop& stop : route.stops) {
        if (stop.point < first || stop.point >= std::ssize(before))
            continue;
        if (isSwap)
            stop.point = static_cast<int>(std::ranges::find(route.points, before[static_cast<std::size_t>(stop.point)])
                                          - route.points.begin());
        else if (growth == 1 || growth == -1)
            stop.point += growth;
    }
}

} // namespace garrison
