#pragma once

#include "core/analysis/problems/Problems.h"
#include "core/layout/Wiring.h"

#include <set>
#include <unordered_map>

namespace garrison {

/// What the validators share: the layout with its names indexed, and the list that they add to.
class Survey {
public:
    explicit Survey(const Layout& surveyed);

    const Entity& entity(EntityId id) const { return layout.entities[static_cast<std::size_t>(id.index())]; }
    /// Null if there is none.
    const Entity* find(std::string_view name) const;
    /// kNone if there is none.
    int indexOf(std::string_view name) const;

    /// Calls `visit(entity, fields)` for each entity of one kind.
    template <typename Fields, typename Visit>
    void forEach(Visit visit) const
    {
        for (const Entity& entity : layout.entities) {
            if (const Fields* fields = entity.as<Fields>())
                visit(entity, *fields);
        }
    }

    /// The result lasts until the next report.
    Problem& report(Severity severity, std::string code, const Entity* entity, std::string message);

    const Layout& layout;
    const Definitions definitions;
    const Wiring wiring;
    std::vector<Problem> problems;

private:
    std::unordered_map<std::string_view, int> m_indexOfName;
};

QuickFix fixEntity(std::string title, const Entity& entity, std::function<void(Entity&)> change);
QuickFix deleteEntity(const Entity& entity);

/// Whether one is what a slip of the fingers would make of the other.
bool isMisspellingOf(std::string_view typed, std::string_view meant);

/// The first of `names` that `typed` is a misspelling of, or empty.
std::string misspeltAmong(std::string_view typed, const std::set<std::string>& names);
/// As in `. Is it "guard"?`, or empty if `meant` is.
std::string guessOf(std::string_view meant);

/// Whether the field has no effect in the record, and does not hold its default.
bool isGivenInVain(const PropertyTable& table, const Property& field, const Record& record);
void resetField(const PropertyTable& table, const Property& field, Record& record);

// The validators.
void checkFiles(Survey& survey);
void checkUnknownFields(Survey& survey);
void checkReferences(Survey& survey);
void checkNeededFields(Survey& survey);
void checkAbilities(Survey& survey);
void checkAttacks(Survey& survey);
void checkScores(Survey& survey);
void checkOrders(Survey& survey);
void checkStops(Survey& survey);
void checkIdleValues(Survey& survey);
void checkTags(Survey& survey);
void checkDespawnRanges(Survey& survey);
void checkUnusedEntities(Survey& survey);
void checkLeftOutKeys(Survey& survey);
void checkVerbs(Survey& survey);
void checkCallCycles(Survey& survey);
void checkNavMeshes(Survey& survey, const World& world);
void checkPlacement(Survey& survey, const World& world);
void checkClosedWays(Survey& survey, const World& world);
void checkLinks(Survey& survey, const World& world);
void checkRoutes(Survey& survey, const World& world);
void checkOrderedWalks(Survey& survey, const World& world);

} // namespace garrison
