// Abilities whose fields do not fit each other, combos that lead nowhere, and calls on abilities that never land.

#include "core/analysis/problems/Site.h"
#include "core/layout/LoadoutUses.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace garrison {

namespace {

void checkAim(Survey& survey, const Site<Ability>& site)
{
    const Ability& ability = site.record;
    const auto applies = [&](std::string_view field) { return Ability::table().find(field)->applies(ability); };
    const std::string kind = ability.kind == AbilityKind::Area && !ability.range
        ? "for an area ability with no range"
        : fmt::format("for the kind {}", nameOf(ability.kind));
    checkIdleFields(survey, site, {"aim_lock", "sweep", "min_range", "projectile_speed", "lead"}, kind);
    checkIdleFields(survey, site, {"lands_on_touch"}, "with no advance");
    // An export writes out the amount that an unset one stands for.
    if (ability.resolvedPoiseDamage() != ability.amount)
        checkIdleFields(survey, site, {"poise_damage"}, kind);

    if (applies("aim_lock") && ability.aimLock > ability.windUp) {
        site.report(survey, Severity::Warning, "aim-lock",
                    fmt::format("aim_lock is {:g} s, but the wind_up is only {:g} s", ability.aimLock, ability.windUp));
        site.offer(survey, "Lock for all of the wind-up", [](Ability& changed) { changed.aimLock = changed.windUp; });
    }
    if (applies("lead") && ability.lead > 0 && ability.projectileSpeed == 0 && ability.aimLock == 0) {
        site.report(survey, Severity::Warning, "idle-field", "lead does nothing with no projectile_speed or aim_lock");
        site.offer(survey, "Reset it", [](Ability& changed) { changed.lead = 0; });
    }
    if (ability.advance != 0 && framesIn(ability.windUp) == 0)
        site.report(survey, Severity::Warning, "idle-field", "advance does nothing with no wind_up to move in");
    if (ability.arc == 0) {
        site.report(survey, Severity::Warning, "empty-arc", "arc is 0°, so nothing is within it");
        site.offer(survey, "Make it 360°", [](Ability& changed) { changed.arc = Ability().arc; });
    }
}

void checkCombos(Survey& survey, const AbilitySet& set, const std::vector<Site<Ability>>& sites)
{
    std::set<std::string> names;
    for (const Ability& ability : set.abilities)
        names.insert(ability.name);
    std::set<const Ability*> seen;
    for (const Site<Ability>& site : sites) {
        if (const std::string& next = site.record.next; !next.empty() && !names.contains(next)) {
            const std::string meant = misspeltAmong(next, names);
            site.report(survey, Severity::Error, "dangling-reference",
                        fmt::format("next: the set has no ability named \"{}\"{}", next, guessOf(meant)));
            site.offer(survey, meant.empty() ? "Remove the reference" : fmt::format("Change it to \"{}\"", meant),
                       [meant](Ability& changed) { changed.next = meant; });
        }
        std::vector<const Ability*> path;
        const Ability* each = &site.record;
        for (; each && seen.insert(each).second; each = each->next.empty() ? nullptr : abilityNamed(each->next, set))
            path.push_back(each);
        std::vector<std::string_view> cycle;
        for (auto member = std::ranges::find(path, each); member != path.end(); ++member)
            cycle.push_back((*member)->name);
        if (cycle.empty())
            continue;
        const Site<Ability>& last = sites[static_cast<std::size_t>(path.back() - set.abilities.data())];
        last.report(survey, Severity::Error, "combo-cycle",
                    fmt::format("next makes a combo that never ends: {} → {}", fmt::join(cycle, " → "), cycle.front()));
        last.offer(survey, fmt::format("End it after \"{}\"", cycle.back()),
                   [](Ability& changed) { changed.next.clear(); });
    }
}

/// A type caps a range, so this is judged for each that uses the set.
void checkMinRanges(Survey& survey, const std::vector<Site<Ability>>& sites, const AbilitySet& set,
                    std::span<const LoadoutUse> uses)
{
    for (const Site<Ability>& site : sites) {
        const Ability& ability = site.record;
        if (ability.minRange == 0 || !Ability::table().find("min_range")->applies(ability))
            continue;
        const auto furthestFor = [&](const LoadoutUse& use) {
            return rangeOf(ability, *use.type) + std::max(ability.advance, 0.0);
        };
        const auto found = std::ranges::find_if(uses, [&](const LoadoutUse& use) {
            return use.isInLayout && use.set == &set && canUse(ability, *use.type)
                && ability.minRange >= furthestFor(use);
        });
        if (found == uses.end())
            continue;
        site.report(survey, Severity::Warning, "min-range",
                    fmt::format("min_range is {:g} m, but \"{}\" starts it only within {:g} m, so it is never used",
                                ability.minRange, found->typeName, furthestFor(*found)));
        site.offer(survey, "Reset it", [](Ability& changed) { changed.minRange = 0; });
    }
}

void checkAbilityCalls(Survey& survey, const Site<Placer>& site, const PlacerLoadouts& loadouts)
{
    const EnemyType* type = findNamed(survey.definitions.enemyTypes, site.record.enemy);
    if (!type)
        return;
    std::set<std::string> owned;
    std::set<std::string> started;
    for (const Loadout& loadout : loadouts.of(site.record, site.entity->name)) {
        const AbilitySet* set = findNamed(survey.definitions.abilitySets, loadout.abilitySet);
        const AiRules* rules = findNamed(survey.definitions.aiRules, loadout.aiRules);
        if (!set || !rules)
            continue;
        for (const Ability& ability : set->abilities)
            owned.insert(ability.name);
        for (const Ability* ability : abilitiesStartedBy(*rules, *set, *type))
            started.insert(ability->name);
    }
    for (const AbilityCall& entry : site.record.onAbility) {
        const std::string& name = entry.ability;
        if (started.contains(name))
            continue;
        if (owned.contains(name)) {
            site.report(survey, Severity::Warning, "never-lands",
                        fmt::format("on_ability: none of its enemy's rules or combos starts \"{}\"", name));
            continue;
        }
        const std::string meant = misspeltAmong(name, owned);
        site.report(survey, Severity::Warning, "never-lands",
                    fmt::format("on_ability: its enemy has no ability named \"{}\"{}", name, guessOf(meant)));
        site.offer(survey, meant.empty() ? "Remove the entry" : fmt::format("Change it to \"{}\"", meant),
                   [name, meant](Placer& placer) {
                       if (meant.empty())
                           std::erase_if(placer.onAbility,
                                         [&](const AbilityCall& each) { return each.ability == name; });
                       for (AbilityCall& each : placer.onAbility)
                           each.ability = each.ability == name ? meant : each.ability;
                   });
    }
}

template <typename Character>
void checkBody(Survey& survey, const Site<Character>& site)
{
    const Character& body = site.record;
    for (const std::string_view name : {"stagger_time", "poise_time"}) {
        if (isGivenInVain(CharacterFields::table(), *CharacterFields::table().find(name), body))
            site.report(survey, Severity::Warning, "idle-field", fmt::format("{} does nothing with no poise", name));
    }
    if (body.resolvedWalkSpeed() > body.speed) {
        site.report(survey, Severity::Warning, "walk-speed",
                    fmt::format("walk_speed is {:g} m/s, faster than its speed of {:g} m/s", body.resolvedWalkSpeed(),
                                body.speed));
        site.offer(survey, "Walk at its speed", [](Character& changed) { changed.walkSpeed.reset(); });
    }
}

} // namespace

void checkAttacks(Survey& survey)
{
    const std::vector<LoadoutUse> uses = loadoutUses(survey.layout, survey.definitions);
    for (const Site<AbilitySet>& set : sitesOf(survey, "ability_sets", &Definitions::abilitySets)) {
        const auto sites =
            set.itemsOf(&AbilitySet::abilities, [](const Ability& each) { return fmt::format("\"{}\": ", each.name); });
        for (const Site<Ability>& site : sites)
            checkAim(survey, site);
        checkCombos(survey, set.record, sites);
        checkMinRanges(survey, sites, set.record, uses);
    }
    const PlacerLoadouts loadouts(survey.layout, survey.definitions);
    survey.forEach<Placer>([&](const Entity& entity, const Placer& placer) {
        if (!placer.onAbility.empty())
            checkAbilityCalls(survey, siteOf(entity, placer), loadouts);
    });
    for (const Site<EnemyType>& type : sitesOf(survey, "enemy_types", &Definitions::enemyTypes))
        checkBody(survey, type);
    survey.forEach<Player>(
        [&](const Entity& entity, const Player& player) { checkBody(survey, siteOf(entity, player)); });
}

} // namespace garrison
