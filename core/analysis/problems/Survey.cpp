#include "core/analysis/problems/Survey.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace garrison {

Survey::Survey(const Layout& surveyed)
    : layout(surveyed)
    , definitions(surveyed.allDefinitions())
    , wiring(surveyed)
{
    int index = 0;
    for (const Entity& entity : layout.entities)
        m_indexOfName.emplace(entity.name, index++);
}

int Survey::indexOf(std::string_view name) const
{
    const auto found = m_indexOfName.find(name);
    return found == m_indexOfName.end() ? kNone : found->second;
}

const Entity* Survey::find(std::string_view name) const
{
    const int index = indexOf(name);
    return index == kNone ? nullptr : &layout.entities[static_cast<std::size_t>(index)];
}

Problem& Survey::report(Severity severity, std::string code, const Entity* entity, std::string message)
{
    problems.push_back({severity, std::move(code), entity ? entity->name : "", std::move(message),
                        entity ? std::optional(entity->position) : std::nullopt, std::nullopt});
    return problems.back();
}

QuickFix fixEntity(std::string title, const Entity& entity, std::function<void(Entity&)> change)
{
    return {std::move(title), [id = entity.id, change = std::move(change)](Layout& layout) {
                if (const auto found = std::ranges::find(layout.entities, id, &Entity::id);
                    found != layout.entities.end())
                    change(*found);
            }};
}

QuickFix deleteEntity(const Entity& entity)
{
    return {"Delete it", [id = entity.id](Layout& layout) {
                std::erase_if(layout.entities, [&](const Entity& each) { return each.id == id; });
            }};
}

bool isMisspellingOf(std::string_view typed, std::string_view meant)
{
    constexpr std::size_t kShortest = 4; // Below it, one letter makes another word.
    if (equalsIgnoringCase(typed, meant))
        return true;
    if (std::max(typed.size(), meant.size()) < kShortest)
        return false;
    while (!typed.empty() && !meant.empty() && typed.front() == meant.front()) {
        typed.remove_prefix(1);
        meant.remove_prefix(1);
    }
    while (!typed.empty() && !meant.empty() && typed.back() == meant.back()) {
        typed.remove_suffix(1);
        meant.remove_suffix(1);
    }
    // guard_3 is not a misspelt guard_4.
    const auto hasDigit = [](std::string_view text) {
        return text.find_first_of("0123456789") != std::string_view::npos;
    };
    const bool isSwap = typed.size() == 2 && meant.size() == 2 && typed[0] == meant[1] && typed[1] == meant[0];
    return !hasDigit(typed) && !hasDigit(meant) && (isSwap || (typed.size() <= 1 && meant.size() <= 1));
}

std::string misspeltAmong(std::string_view typed, const std::set<std::string>& names)
{
    const auto found =
        std::ranges::find_if(names, [&](const std::string& name) { return isMisspellingOf(typed, name); });
    return found == names.end() ? "" : *found;
}

std::string guessOf(std::string_view meant)
{
    return meant.empty() ? "" : fmt::format(". Is it \"{}\"?", meant);
}

bool isGivenInVain(const PropertyTable& table, const Property& field, const Record& record)
{
    return !field.applies(record) && field.get(record, Notation::Changed) != table.defaultOf(field);
}

void resetField(const PropertyTable& table, const Property& field, Record& record)
{
    field.assign(record, table.defaultOf(field));
}

} // namespace garrison
