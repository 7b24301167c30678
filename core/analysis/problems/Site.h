#pragma once

// Records that lie deep in a definition or an entity, with the way back to each for a quick fix.

#include "core/analysis/problems/Survey.h"

#include <algorithm>

namespace garrison {

template <typename T>
struct Site {
    const T& record;
    const Entity* entity = nullptr;
    std::string lead; ///< What a message starts with, as in `ability_sets "ogre": "slam": `.
    /// Gives null if the record has gone. Empty if it is built in or in an included file, which no fix may change.
    std::function<T*(Layout&)> findIn;

    void report(Survey& survey, Severity severity, std::string code, std::string_view message) const
    {
        survey.report(severity, std::move(code), entity, fmt::format("{}{}", lead, message));
    }

    /// Gives the latest problem a fix.
    void offer(Survey& survey, std::string title, std::function<void(T&)> change) const
    {
        if (!findIn)
            return;
        survey.problems.back().fix = {std::move(title), [find = findIn, change = std::move(change)](Layout& layout) {
                                          if (T* found = find(layout))
                                              change(*found);
                                      }};
    }

    /// The items of one of its lists. `leadOf` gives what each adds to the lead.
    template <typename Item, typename Lead>
    std::vector<Site<Item>> itemsOf(std::vector<Item> T::*list, Lead leadOf) const
    {
        std::vector<Site<Item>> sites;
        for (const Item& item : record.*list) {
            const auto findItem = [find = findIn, list, index = sites.size()](Layout& layout) {
                T* owner = find(layout);
                return owner && index < (owner->*list).size() ? &(owner->*list)[index] : nullptr;
            };
            sites.push_back(
                {item, entity, lead + leadOf(item), findIn ? std::function<Item*(Layout&)>(findItem) : nullptr});
        }
        return sites;
    }
};

/// A definition that exists. `key` is its section's, as in files.
template <typename T>
Site<T> siteOf(const Survey& survey, std::string_view key, Named<T> Definitions::*section, const std::string& name)
{
    Site<T> site{(survey.definitions.*section).at(name), nullptr, fmt::format("{} \"{}\": ", key, name), {}};
    if ((survey.layout.definitions.*section).contains(name)) {
        site.findIn = [section, name](Layout& layout) {
            const auto found = (layout.definitions.*section).find(name);
            return found == (layout.definitions.*section).end() ? nullptr : &found->second;
        };
    }
    return site;
}

/// The layout's own and included definitions of one sort.
template <typename T>
std::vector<Site<T>> sitesOf(const Survey& survey, std::string_view key, Named<T> Definitions::*section)
{
    std::vector<Site<T>> sites;
    for (const auto& [name, definition] : survey.definitions.*section) {
        const T* builtIn = findNamed(builtInDefinitions().*section, name);
        if ((survey.layout.definitions.*section).contains(name) || !builtIn || *builtIn != definition)
            sites.push_back(siteOf(survey, key, section, name));
    }
    return sites;
}

template <typename Fields>
Site<Fields> siteOf(const Entity& entity, const Fields& fields)
{
    return {fields, &entity, "", [id = entity.id](Layout& layout) {
                const auto found = std::ranges::find(layout.entities, id, &Entity::id);
                return found == layout.entities.end() ? nullptr : found->template as<Fields>();
            }};
}

/// Lists each of `fields` that is given and that the record's other fields leave idle, as `because` says.
template <typename T>
void checkIdleFields(Survey& survey, const Site<T>& site, std::initializer_list<std::string_view> fields,
                     std::string_view because)
{
    for (const std::string_view name : fields) {
        const Property* field = T::table().find(name);
        if (!isGivenInVain(T::table(), *field, site.record))
            continue;
        site.report(survey, Severity::Warning, "idle-field", fmt::format("{} does nothing {}", name, because));
        site.offer(survey, "Reset it", [field](T& record) { resetField(T::table(), *field, record); });
    }
}

} // namespace garrison
