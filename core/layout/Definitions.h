#pragma once

#include "core/layout/EnemyType.h"
#include "core/layout/Scenario.h"

#include <map>

namespace garrison {

template <typename T>
using Named = std::map<std::string, T, std::less<>>;

/// The named things that a layout holds inline, and that an included file holds.
struct Definitions {
    Named<EnemyType> enemyTypes;
    Named<AbilitySet> abilitySets;
    Named<AiRules> aiRules;
    Named<Scenario> scenarios;

    /// Calls `visit(key, member)` for each of the four maps, with its key in files and a pointer to it.
    template <typename Visit>
    static void forEachSection(Visit&& visit)
    {
        visit("enemy_types", &Definitions::enemyTypes);
        visit("ability_sets", &Definitions::abilitySets);
        visit("ai_rules", &Definitions::aiRules);
        visit("scenarios", &Definitions::scenarios);
    }

    /// Adds the others, which replace any of the same name.
    void overlay(const Definitions& others);

    bool operator==(const Definitions&) const = default;
};

/// Reads the four sections of an object, and leaves its other keys alone.
Result<Definitions> definitionsFromJson(const Json& object);
/// An object with the sections that are not empty.
Json definitionsToJson(const Definitions& definitions, Notation notation = Notation::Changed);
Result<Scenario> scenarioFromJson(const Json& json);

/// The enemies, ability sets and rules that every layout can use without including them.
const Definitions& builtInDefinitions();

/// Null if there is none of that name.
template <typename T>
const T* findNamed(const Named<T>& all, std::string_view name)
{
    const auto found = all.find(name);
    return found == all.end() ? nullptr : &found->second;
}

} // namespace garrison
