#include "core/export/pull/RowEdits.h"

#include "core/export/pull/Matching.h"
#include "core/export/pull/ValueEdits.h"
#include "core/layout/Following.h"

#include <algorithm>
#include <functional>
#include <unordered_map>
#include <utility>

namespace garrison {

namespace {

/// Calls `visit` with the member of Definitions that a sheet stands for, if any.
template <typename Visit>
void withSection(const Sheet& sheet, Visit visit)
{
    if (sheet.table == &EnemyType::table())
        visit(&Definitions::enemyTypes);
    else if (sheet.table == &AbilitySet::table())
        visit(&Definitions::abilitySets);
    else if (sheet.table == &AiRules::table())
        visit(&Definitions::aiRules);
}

/// Unsets the newly set fields of a list's records that only repeat another, as `poise_damage` may `amount`.
template <typename T>
void unsetWhatFollows(T& record, const T& before, const Property& list)
{
    const Json was = list.get(before, Notation::Changed);
    for (const Property& inner : list.table().properties) {
        const std::size_t count = inner.fallback ? list.get(record, Notation::Changed).size() : 0;
        for (std::size_t i = 0; i < count; ++i) {
            Json items = list.get(record, Notation::Changed);
            if (!items[i].contains(inner.name) || (i < was.size() && was[i].contains(inner.name)))
                continue;
            items[i].erase(inner.name);
            T unset = record;
            list.assign(unset, items);
            if (list.get(unset, Notation::Resolved) == list.get(record, Notation::Resolved))
                record = std::move(unset);
        }
    }
}

/// An edit that gives an unset field the value that it would stand for anyway leaves it unset.
template <typename T, typename Resolve>
void unsetWhatIsInherited(T& record, const T& before, std::span<const Property* const> edited, Resolve resolve)
{
    for (const Property* property : edited) {
        if (property->type == ValueType::Record && property->listDepth == 1)
            unsetWhatFollows(record, before, *property);
        if (!property->isOptional || !property->get(before, Notation::Changed).is_null())
            continue;
        T unset = record;
        property->assign(unset, Json());
        if (record.table().write(resolve(unset), Notation::Resolved)[property->name]
            == property->get(record, Notation::Resolved))
            record = std::move(unset);
    }
}

class RowEditor {
public:
    RowEditor(const ExportedLayout& base, const Reading& was, const Reading& now, const Habits& habits,
              std::vector<std::string>& notes)
        : m_base(base)
        , m_was(was)
        , m_now(now)
        , m_habits(habits)
        , m_notes(notes)
        , m_origins(matchRows(was, now, habits))
        , m_names(now.rows.size())
        , m_result{base.layout, {}, base.deleted}
    {
    }

    Result<ExportedLayout> apply()
    {
        return findEntities()
            .and_then([&] { return settleNames(); })
            .and_then([&] { return editShared(); })
            .and_then([&] { return editEntities(); })
            .map([&] { return std::move(m_result); });
    }

private:
    Result<> findEntities()
    {
        std::unordered_map<std::string_view, std::size_t> byId;
        for (std::size_t i = 0; i < m_base.layout.entities.size(); ++i)
            byId[m_base.layout.entities[i].id] = i;
        for (const PulledRow& row : m_was.rows) {
            if (!row.sheet->kind)
                continue;
            const std::size_t count = m_entityOf.size();
            const std::string id = count < m_base.ids.size() ? m_base.ids[count] : row.text("id");
            const auto found = byId.find(id);
            if (found == byId.end() || m_base.layout.entities[found->second].kind() != row.sheet->kind)
                return fail("the files in .garrison do not fit each other. Export again.");
            m_entityOf[&row] = found->second;
        }
        return {};
    }

    std::string oldNameOf(const PulledRow& row) const
    {
        return row.sheet->kind ? m_base.layout.entities[m_entityOf.at(&row)].name : definitionNameOf(row, m_was);
    }

    /// A row that was duplicated in Unreal has a new key and the old label.
    std::string definitionNameOf(const PulledRow& row, const Reading& reading) const
    {
        std::string name = row.label;
        withSection(*row.sheet, [&](auto section) {
            const auto& all = m_base.layout.definitions.*section;
            const auto sharesLabel = [&](const PulledRow& other) {
                return other.sheet == row.sheet && other.label == row.label && &other < &row;
            };
            if (std::ranges::any_of(reading.rows, sharesLabel))
                name = row.text("name");
            for (auto entry = all.begin(); entry != all.end() && !all.contains(name); ++entry)
                name = isSameText(m_habits, entry->first, name) ? entry->first : name;
        });
        return name;
    }

    /// Those that keep their names choose first, and copies last.
    Result<> settleNames()
    {
        std::map<Names, std::set<std::string>> taken;
        Renames renames;
        for (const int turn : {0, 1, 2}) {
            for (std::size_t i = 0; i < m_now.rows.size(); ++i) {
                const PulledRow& row = m_now.rows[i];
                const auto& [old, isOriginal] = m_origins[i];
                const auto given = old ? newNameOf(*old, row, m_habits) : std::nullopt;
                if (turn != (isOriginal ? (given ? 1 : 0) : 2) || namedBy(*row.sheet) == Names::Nothing)
                    continue;
                const std::string wanted = turn == 0 ? oldNameOf(*old)
                    : row.sheet->kind                ? given.value_or(row.label)
                                                     : definitionNameOf(row, m_now);
                std::set<std::string>& names = taken[namedBy(*row.sheet)];
                if (wanted.empty())
                    return fail("{}: one {} has no name", row.place, row.sheet->singular);
                if (!row.sheet->kind && names.contains(wanted))
                    return fail("{}: {} \"{}\" is there twice", row.place, row.sheet->singular, wanted);
                m_names[i] = uniqueName(wanted, [&](const std::string& name) { return names.contains(name); });
                names.insert(m_names[i]);
                m_aliases[namedBy(*row.sheet)].emplace(row.key, m_names[i]);
                if (turn == 1)
                    renames[oldNameOf(*old)] = m_names[i];
                if (turn == 1 && m_names[i] != wanted)
                    m_notes.push_back(
                        fmt::format(R"({}: the name "{}" is taken, so it is "{}")", row.place, wanted, m_names[i]));
            }
        }
        for (const PulledRow& row : m_was.rows) {
            if (const Names sort = namedBy(*row.sheet); sort != Names::Nothing) {
                const std::string name = oldNameOf(row);
                const std::string* renamed = row.sheet->kind ? findNamed(renames, name) : nullptr;
                m_aliases[sort].emplace(row.key, renamed ? *renamed : name);
            }
        }
        renameEverywhere(m_result.layout, Names::Entity, renames);
        return {};
    }

    /// `record` is that of the row's origin, or has every default if there is none.
    template <typename T, typename Resolve>
    Result<> edit(T& record, std::size_t index, Resolve resolve)
    {
        const PulledRow& row = m_now.rows[index];
        const auto& [old, isOriginal] = m_origins[index];
        const PropertyTable& table = record.table();
        // A row that was typed in owes its model nothing that it does not say itself.
        if (!isOriginal && old && (row.text("id").empty() || row.text("id") != old->text("id"))) {
            record.unknown = {};
            for (const Property& property : table.properties) {
                if (!row.fields.contains(property.name) && !row.geometry.contains(property.name))
                    property.assign(record, table.defaultOf(property));
            }
        }
        const T before = record;
        const PulledRow blank{row.sheet};
        const ValueEdits edits(m_habits, old ? *old : blank, row);
        const auto edited = edits.applyTo(record, m_aliases);
        if (!edited) {
            const std::string name = m_names[index].empty() ? "" : fmt::format(" \"{}\"", row.label);
            return failIn(fmt::format("{}: {}{}", row.place, row.sheet->singular, name), edited.error());
        }
        if (edits.hasMisreadNumber() && !std::exchange(m_hasNotedMisreading, true)) {
            m_notes.push_back(row.place
                              + ": the spreadsheet took a decimal point for a thousands separator, as in 1375 for "
                                "1.375. All such numbers are left as they were.");
        }
        unsetWhatIsInherited(record, before, *edited, resolve);
        return {};
    }

    Result<> editShared()
    {
        const Definitions renamed = m_result.layout.definitions;
        for (const PulledRow& row : m_was.rows) {
            if (m_now.definitionSheets.contains(row.sheet))
                withSection(*row.sheet, [&](auto all) { (m_result.layout.definitions.*all).erase(oldNameOf(row)); });
        }
        Result<> done;
        for (std::size_t i = 0; i < m_now.rows.size() && done; ++i) {
            const Sheet& sheet = *m_now.rows[i].sheet;
            const PulledRow* old = m_origins[i].row;
            if (sheet.table == &Settings::table() && old && !m_origins[i].isOriginal)
                return fail("{}: the settings are one row, and this is a second", m_now.rows[i].place);
            if (sheet.table == &Settings::table())
                done = edit(m_result.layout.settings, i, std::identity());
            withSection(sheet, [&](auto section) {
                auto& definition = (m_result.layout.definitions.*section)[m_names[i]];
                if (const auto* model = old ? findNamed(renamed.*section, oldNameOf(*old)) : nullptr)
                    definition = *model;
                done = edit(definition, i, std::identity());
            });
        }
        return done;
    }

    /// The same copy gets the same id in every pull, so that one that is pulled twice is added once.
    static std::string idFor(const PulledRow& row, const std::string& name, std::set<std::string>& taken)
    {
        std::string id = row.text("id");
        while (id.empty() || !taken.insert(id).second)
            id = idFromName(fmt::format("{}\n{}", id, name));
        return id;
    }

    Result<> editEntities()
    {
        const Definitions all = m_result.layout.allDefinitions();
        const auto resolve = [&](Entity entity) {
            if (auto* placer = entity.as<Placer>())
                writeOutOverrides(*placer, all);
            return entity;
        };
        const std::vector<Entity> renamed = std::exchange(m_result.layout.entities, {});
        std::set<std::string> ids;
        for (const auto& [row, index] : m_entityOf)
            ids.insert({renamed[index].id, row->text("id")});
        for (std::size_t i = 0; i < m_now.rows.size(); ++i) {
            if (m_origins[i].isOriginal)
                ids.insert(m_now.rows[i].text("id"));
        }

        // The order decides ties in the simulation and means nothing to a program that sorts, so it stays.
        std::vector<std::optional<Entity>> slots(renamed.size());
        for (std::size_t i = 0; i < m_now.rows.size(); ++i) {
            const PulledRow& row = m_now.rows[i];
            if (!row.sheet->kind)
                continue;
            const auto& [old, isOriginal] = m_origins[i];
            Entity entity = old ? renamed[m_entityOf.at(old)] : Entity::make(*row.sheet->kind, m_names[i]);
            const Entity before = entity;
            if (Result<> done = edit(entity, i, resolve); !done)
                return done;
            if (auto* route = entity.as<Route>(); route && old && route->stops == before.as<Route>()->stops)
                followRoutePoints(*route, before.as<Route>()->points);
            entity.name = m_names[i];
            entity.id = isOriginal ? before.id : idFor(row, entity.name, ids);
            if (!isOriginal && m_base.layout.variantName() != kDefaultVariant && !m_base.layout.leavesOut(entity))
                entity.onlyIn = {m_base.layout.variant};
            m_result.ids.push_back(entity.id);
            (isOriginal ? slots[m_entityOf.at(old)] : slots.emplace_back()) = std::move(entity);
        }
        for (std::size_t i = 0; i < slots.size(); ++i) {
            if (slots[i])
                m_result.layout.entities.push_back(std::move(*slots[i]));
            else
                m_result.deleted.insert(renamed[i].name);
        }
        for (const Entity& entity : m_result.layout.entities)
            m_result.deleted.erase(entity.name);
        return {};
    }

    const ExportedLayout& m_base;
    const Reading& m_was;
    const Reading& m_now;
    const Habits& m_habits;
    std::vector<std::string>& m_notes;
    const std::vector<RowOrigin> m_origins;
    std::vector<std::string> m_names; ///< For each row of `m_now`.
    std::map<const PulledRow*, std::size_t> m_entityOf; ///< For the rows of `m_was`, the index in the base.
    Aliases m_aliases;
    ExportedLayout m_result;
    bool m_hasNotedMisreading = false;
};

} // namespace

Result<ExportedLayout> applyEdits(const ExportedLayout& base, const Reading& was, const Reading& now,
                                  const Habits& habits, std::vector<std::string>& notes)
{
    return RowEditor(base, was, now, habits, notes).apply();
}

} // namespace garrison
