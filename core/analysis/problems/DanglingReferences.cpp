#include "core/analysis/problems/Records.h"
#include "core/layout/References.h"
#include "core/layout/Variants.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

namespace garrison {

namespace {

bool mayName(const Property& property, const Entity& entity)
{
    return property.kinds.empty() || std::ranges::count(property.kinds, entity.kind()) > 0;
}

/// Takes a name out of a value, however deep. Says whether the value was that name, or a call to it.
bool dropName(const Property& property, Json& value, Names what, const std::string& name)
{
    if (value.is_array()) {
        Json kept = Json::array();
        for (Json& item : value) {
            if (!dropName(property, item, what, name))
                kept.push_back(std::move(item));
        }
        value = std::move(kept);
        return false;
    }
    if (property.type != ValueType::Record)
        return property.names == what && value == name;
    const PropertyTable& table = property.table();
    if (value.is_string())
        return table.find(table.shorthand)->names == what && value == name;
    for (const Property& inner : table.properties) {
        const auto field = value.find(inner.name);
        if (field == value.end() || !dropName(inner.narrowedIn ? inner.narrowedIn(value) : inner, *field, what, name))
            continue;
        // An order is nothing without its `with`.
        if (inner.isRequired || inner.narrowedIn)
            return true;
        value.erase(field);
    }
    return false;
}

QuickFix referenceFix(const Entity& entity, Names what, const std::string& name, const std::string& meant)
{
    if (!meant.empty()) {
        return fixEntity(fmt::format("Change it to \"{}\"", meant), entity, [=](Entity& changed) {
            renameReferences(changed.table(), changed, what, {{name, meant}});
        });
    }
    return fixEntity("Remove the reference", entity, [=](Entity& changed) {
        const PropertyTable& table = changed.table();
        for (const Property& property : table.properties) {
            Json value = property.get(changed, Notation::Changed);
            const bool isDropped = dropName(property, value, what, name);
            property.assign(changed, isDropped ? table.defaultOf(property) : value);
        }
    });
}

class ReferenceChecker {
public:
    explicit ReferenceChecker(Survey& survey)
        : m_survey(survey)
    {
    }

    void check(const SurveyedRecord& owner)
    {
        m_seen.clear();
        std::set<std::string_view> added;
        if (&owner.table == &Scenario::table()) {
            for (const Step& step : static_cast<const Scenario&>(owner.record).steps) {
                if (step.kind == StepKind::Add)
                    added.insert(step.who);
            }
        }
        forEachValue(owner.table, owner.record, [&](const Property& property, const Json& value) {
            if (!sectionOf(property.names))
                return;
            const bool isIdle =
                property.applies && owner.table.find(property.name) == &property && !property.applies(owner.record);
            const auto& name = value.get_ref<const std::string&>();
            if (!name.empty() && !isIdle && !added.contains(name) && !exists(property, name)
                && m_seen.emplace(&property, name).second)
                report(owner, property, name);
        });
    }

private:
    /// Calls `visit` with the definitions that a property may name.
    template <typename Visit>
    auto withSection(Names what, Visit visit) const
    {
        const Definitions& all = m_survey.definitions;
        return what == Names::EnemyType ? visit(all.enemyTypes)
                                        : (what == Names::AbilitySet ? visit(all.abilitySets) : visit(all.aiRules));
    }

    bool exists(const Property& property, const std::string& name) const
    {
        if (property.names != Names::Entity)
            return withSection(property.names, [&](const auto& section) { return section.contains(name); });
        const Entity* entity = m_survey.find(name);
        return entity && mayName(property, *entity);
    }

    /// Empty if there is none. The search is through every name, so only the first few problems get one.
    std::string nameMeantBy(const Property& property, const std::string& typed)
    {
        if (--m_searchesLeft < 0)
            return {};
        if (property.names == Names::Entity) {
            const auto found = std::ranges::find_if(m_survey.layout.entities, [&](const Entity& entity) {
                return mayName(property, entity) && isMisspellingOf(typed, entity.name);
            });
            return found == m_survey.layout.entities.end() ? "" : found->name;
        }
        return withSection(property.names, [&](const auto& section) {
            const auto found =
                std::ranges::find_if(section, [&](const auto& entry) { return isMisspellingOf(typed, entry.first); });
            return found == section.end() ? std::string() : found->first;
        });
    }

    void report(const SurveyedRecord& owner, const Property& property, const std::string& name)
    {
        // A scenario is a test of the level, and no part of it.
        const Severity severity = &owner.table == &Scenario::table() ? Severity::Warning : Severity::Error;
        const std::string_view field = &property == Call::table().find("to") ? "targets" : property.name;
        if (const Entity* other = property.names == Names::Entity ? m_survey.find(name) : nullptr) {
            m_survey.report(severity, "wrong-kind", owner.entity,
                            fmt::format("{}{} needs a {}, and \"{}\" is a {}", owner.lead, field, nounFor(property),
                                        name, infoOf(other->kind()).name));
            return;
        }
        const std::string meant = nameMeantBy(property, name);
        Problem& problem = m_survey.report(severity, "dangling-reference", owner.entity,
                                           fmt::format("{}{}: there is no {} named \"{}\"{}", owner.lead, field,
                                                       nounFor(property), name, guessOf(meant)));
        if (owner.entity && (!meant.empty() || property.names != Names::EnemyType))
            problem.fix = referenceFix(*owner.entity, property.names, name, meant);
    }

    Survey& m_survey;
    std::set<std::pair<const Property*, std::string>> m_seen;
    int m_searchesLeft = 100;
};

} // namespace

void checkReferences(Survey& survey)
{
    ReferenceChecker checker(survey);
    forEachAuthoredRecord(survey.layout, [&](const SurveyedRecord& each) { checker.check(each); });
}

} // namespace garrison
