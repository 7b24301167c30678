#include "core/layout/References.h"

#include "core/layout/Variants.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <random>
#include <utility>

namespace garrison {

namespace {

bool renameValue(Json& value, const Renames& renames)
{
    const std::string* name = value.is_string() ? findNamed(renames, value.get_ref<const std::string&>()) : nullptr;
    if (name)
        value = *name;
    return name != nullptr;
}

/// An expectation's `fields` are free-form, and these are the ones that events and states fill with names.
bool renameInExpectedFields(Scenario& scenario, const Renames& renames)
{
    bool isChanged = false;
    for (Expectation& expectation : scenario.expect) {
        Json fields = expectation.fields.toJson();
        for (const char* key : {"target", "by", "markup", "blocker", "best", "cause"})
            isChanged |= fields.contains(key) && renameValue(fields[key], renames);
        expectation.fields = JsonObject::from(fields);
    }
    return isChanged;
}

template <typename T>
void renameKeys(Named<T>& section, const Renames& renames)
{
    Named<T> renamed;
    for (auto& [name, definition] : section) {
        const std::string* newName = findNamed(renames, name);
        renamed.insert_or_assign(newName ? *newName : name, std::move(definition));
    }
    section = std::move(renamed);
}

} // namespace

std::string_view nounFor(Names what)
{
    static constexpr std::string_view kNouns[] = {"text",     "entity",  "enemy type", "ability set",
                                                  "AI rules", "faction", "file",       "variant"};
    return kNouns[static_cast<std::size_t>(what)];
}

std::string nounFor(const Property& property)
{
    std::vector<std::string_view> kinds;
    kinds.reserve(property.kinds.size());
    for (const Kind kind : property.kinds)
        kinds.push_back(infoOf(kind).name);
    return kinds.empty() ? std::string(nounFor(property.names)) : fmt::format("{}", fmt::join(kinds, " or "));
}

void forEachRecord(Definitions& definitions, const std::function<void(const PropertyTable&, Record&)>& visit)
{
    Definitions::forEachSection([&](std::string_view, auto section) {
        for (auto& entry : definitions.*section)
            visit(entry.second.table(), entry.second);
    });
}

void forEachRecord(Layout& layout, const std::function<void(const PropertyTable&, Record&)>& visit)
{
    visit(LevelSource::table(), layout.level);
    visit(Settings::table(), layout.settings);
    forEachRecord(layout.definitions, visit);
    for (Entity& entity : layout.entities)
        visit(entity.table(), entity);
    rewriteOverrides(layout, visit);
}

bool renameReferences(const PropertyTable& table, Record& record, Names what, const Renames& renames)
{
    bool isChanged = false;
    rewriteValues(table, record, [&](const Property& property, Json& value) {
        isChanged |= property.names == what && renameValue(value, renames);
    });
    if (what == Names::Entity && &table == &Scenario::table())
        isChanged |= renameInExpectedFields(static_cast<Scenario&>(record), renames);
    return isChanged;
}

void renameEverywhere(Layout& layout, Names what, const Renames& renames)
{
    if (renames.empty())
        return;
    forEachRecord(layout,
                  [&](const PropertyTable& table, Record& record) { renameReferences(table, record, what, renames); });
    if (const char* section = sectionOf(what)) {
        for (auto& entry : layout.variants) {
            Json variant = entry.second.toJson();
            renameTargets(variant, section, renames);
            entry.second = JsonObject::from(variant);
        }
    }
    if (what == Names::Variant) {
        renameKeys(layout.variants, renames);
    } else if (what == Names::EnemyType) {
        renameKeys(layout.definitions.enemyTypes, renames);
    } else if (what == Names::AbilitySet) {
        renameKeys(layout.definitions.abilitySets, renames);
    } else if (what == Names::AiRules) {
        renameKeys(layout.definitions.aiRules, renames);
    } else if (what == Names::Entity) {
        for (Entity& entity : layout.entities) {
            if (const std::string* name = findNamed(renames, entity.name))
                entity.name = *name;
        }
    }
}

std::string uniqueName(std::string_view wanted, const std::function<bool(const std::string&)>& isTaken)
{
    if (!isTaken(std::string(wanted)))
        return std::string(wanted);
    const std::size_t last = wanted.find_last_not_of("0123456789");
    const bool isNumbered = last != std::string_view::npos && last + 1 < wanted.size() && wanted[last] == '_';
    const std::string_view stem = isNumbered ? wanted.substr(0, last) : wanted;
    const auto numbered = [&](int number) { return fmt::format("{}_{}", stem, number); };
    // Doubles and then halves, so that naming thousands of copies does not try every number for each.
    int taken = 1;
    int free = 2;
    while (isTaken(numbered(free)))
        taken = std::exchange(free, free * 2);
    while (free - taken > 1) {
        const int middle = (taken + free) / 2;
        (isTaken(numbered(middle)) ? taken : free) = middle;
    }
    return numbered(free);
}

std::string randomId()
{
    thread_local std::random_device device;
    return fmt::format("{:08x}{:08x}", device(), device());
}

} // namespace garrison
