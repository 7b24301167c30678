#include "core/layout/VariantEdits.h"

#include "core/layout/Overrides.h"
#include "core/layout/PropertyBuilder.h"
#include "core/layout/References.h"
#include "core/layout/VariantList.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <unordered_set>

namespace garrison {

namespace {

using EntityById = std::unordered_map<std::string_view, const Entity*>;

EntityById entitiesById(const Layout& layout)
{
    EntityById index;
    for (const Entity& entity : layout.entities)
        index.try_emplace(entity.id, &entity);
    return index;
}

/// Where a point goes if it is carried along by an entity that went from `from` to `to`.
Position carried(Position point, const Entity& from, const Entity& to)
{
    const double sine = sinDegrees(to.yaw - from.yaw);
    const double cosine = cosDegrees(to.yaw - from.yaw);
    const Position arm = point - from.position;
    return to.position + Position(arm.x * cosine + arm.z * sine, arm.y, arm.z * cosine - arm.x * sine);
}

void carryOverrides(Entity& overridden, const Entity& from, const Entity& to)
{
    const auto toMillimetres = [](double value) { return std::round(value * 1000) / 1000 + 0.0; };
    rewriteValues(overridden.table(), overridden, [&](const Property& property, Json& value) {
        if (property.type != ValueType::Vector || property.vectorRole != VectorRole::WorldPoint)
            return;
        const Position point = carried(Codec<Position>::read(value), from, to);
        value = Codec<Position>::write({toMillimetres(point.x), toMillimetres(point.y), toMillimetres(point.z)},
                                       Notation::Changed);
    });
    for (double* yaw : to.yaw != from.yaw ? yawsOf(overridden) : std::vector<double*>())
        *yaw = toMillimetres(std::remainder(*yaw + to.yaw - from.yaw, 360));
}

/// An encounter that is moved as a whole takes each variant's places with it. A nudge to one entity does not.
void followGroupMove(Layout& layout, const EntityById& edited)
{
    constexpr double kSlack = 0.05; // metres
    std::unordered_map<std::string_view, std::pair<const Entity*, const Entity*>> moved;
    std::pair<const Entity*, const Entity*> first;
    for (const Entity& was : layout.entities) {
        const auto now = edited.find(was.id);
        if (now == edited.end() || (now->second->position == was.position && now->second->yaw == was.yaw))
            continue;
        if (moved.empty())
            first = {&was, now->second};
        moved[was.name] = {&was, now->second};
        // Each may have come down on a floor of its own.
        const Position miss = carried(was.position, *first.first, *first.second) - now->second->position;
        if (std::abs(miss.x) > kSlack || std::abs(miss.z) > kSlack)
            return;
    }
    if (moved.size() < 2)
        return;
    rewriteEntityOverrides(layout, [&](Entity& overridden) {
        if (const auto found = moved.find(overridden.name); found != moved.end())
            carryOverrides(overridden, *found->second.first, *found->second.second);
    });
}

/// The entities that an overridden field refers to.
std::unordered_set<std::string> namedByOverrides(Layout& layout)
{
    std::unordered_set<std::string> names;
    rewriteEntityOverrides(layout, [&](const Entity& overridden) {
        forEachValue(overridden.table(), overridden, [&](const Property& property, const Json& value) {
            if (property.names == Names::Entity)
                names.insert(value.get<std::string>());
        });
    });
    return names;
}

/// Deletions and renames, after which `layout` and `edited` mean the same by a name.
void keepNames(Layout& layout, std::string_view name, const Layout& edited, const EntityById& editedById)
{
    const bool isPlain = !layout.variants.contains(name);
    const std::string variant(isPlain ? layout.variantName() : name);
    const std::unordered_set<std::string> needed =
        isPlain ? namedByOverrides(layout) : std::unordered_set<std::string>();
    std::unordered_set<std::string> gone;
    for (Entity& entity : layout.entities) {
        const auto now = editedById.find(entity.id);
        const bool isGoneFromAll = isPlain && entity.onlyIn.empty() && !needed.contains(entity.name);
        if (now == editedById.end() ? isGoneFromAll || !setInVariant(layout, entity, variant, false)
                                    : now->second->kind() != entity.kind())
            gone.insert(entity.id);
    }
    removeEntities(layout, [&](const Entity& entity) { return gone.contains(entity.id); });

    std::unordered_set<std::string> taken;
    for (const Entity& entity : edited.entities)
        taken.insert(entity.name);
    Renames renames;
    for (const Entity& entity : layout.entities) {
        if (const auto now = editedById.find(entity.id); now != editedById.end()) {
            if (now->second->name != entity.name)
                renames[entity.name] = now->second->name;
        } else if (taken.contains(entity.name)) {
            // It lives on in other variants, and gives way.
            const auto isTaken = [&](const std::string& wanted) {
                return taken.contains(wanted) || layout.find(wanted);
            };
            taken.insert(renames[entity.name] = uniqueName(entity.name, isTaken));
        }
    }
    renameEverywhere(layout, Names::Entity, renames);
}

/// A definition has no id. If one goes as another of its sort comes, it was renamed.
void keepDefinitionNames(Layout& layout, const Layout& edited)
{
    const auto follow = [&](Names what, auto section) {
        std::vector<std::string> gone;
        for (const auto& entry : layout.definitions.*section) {
            if (!(edited.definitions.*section).contains(entry.first))
                gone.push_back(entry.first);
        }
        if (gone.size() != 1)
            return;
        const Definitions known = layout.allDefinitions();
        std::vector<std::string> come;
        for (const auto& entry : edited.definitions.*section) {
            if (!(known.*section).contains(entry.first))
                come.push_back(entry.first);
        }
        if (come.size() == 1)
            renameEverywhere(layout, what, {{gone.front(), come.front()}});
    };
    follow(Names::EnemyType, &Definitions::enemyTypes);
    follow(Names::AbilitySet, &Definitions::abilitySets);
    follow(Names::AiRules, &Definitions::aiRules);
}

/// Sets edits against `before`, which is the variant resolved, and gives them to the layout or to the overrides.
class EditKeeper {
public:
    EditKeeper(Layout& layout, std::string_view name, const Layout& edited)
        : m_layout(layout)
        , m_before(*resolveVariant(layout, name))
        , m_edited(edited)
        , m_isPlain(!layout.variants.contains(name))
        , m_variant(m_isPlain ? Json::object() : layout.variants.find(name)->second.toJson())
    {
    }

    void keep()
    {
        keepRecord({"settings", ""}, m_layout.settings, m_before.settings, m_edited.settings);
        const Definitions plain = m_layout.allDefinitions();
        Definitions::forEachSection([&](const char* key, auto section) {
            if (m_isPlain || std::string_view(key) == "scenarios")
                m_layout.definitions.*section = m_edited.definitions.*section;
            else
                keepDefinitions(key, section, plain);
        });
        keepEntities();
        if (!m_isPlain)
            m_layout.variants[m_before.variant] = JsonObject::from(m_variant);

        const Definitions left = m_layout.allDefinitions();
        Definitions::forEachSection([&](const char* key, auto section) {
            for (const auto& entry : m_before.definitions.*section) {
                if (!(left.*section).contains(entry.first))
                    dropOverrides(m_layout, {key, entry.first});
            }
        });
        m_layout.unknown = m_edited.unknown;
        m_layout.level = m_edited.level;
        m_layout.includes = m_edited.includes;
        m_layout.editor = m_edited.editor;
    }

private:
    template <typename T>
    void keepRecord(const OverrideTarget& target, T& plain, const T& before, const T& after)
    {
        if (m_isPlain) {
            plain = after;
        } else if (before != after) {
            Json overrides = overridesOf(m_variant, target);
            noteOverrides(after.table(), plain, before, after, overrides);
            setOverrides(m_variant, target, std::move(overrides));
        }
    }

    template <typename T>
    void keepDefinitions(const char* key, Named<T> Definitions::*section, const Definitions& all)
    {
        Named<T>& own = m_layout.definitions.*section;
        for (const auto& [name, after] : m_edited.definitions.*section) {
            const T* found = findNamed(all.*section, name);
            if (!found) {
                own[name] = after;
                continue;
            }
            T plain = *found;
            const T* before = findNamed(m_before.definitions.*section, name);
            keepRecord({key, name}, plain, before ? *before : *found, after);
        }
        for (const auto& entry : m_before.definitions.*section) {
            if ((m_edited.definitions.*section).contains(entry.first))
                continue;
            // Going back to a built-in or included one takes only this variant's changes away.
            if (!(m_edited.allDefinitions().*section).contains(entry.first))
                own.erase(entry.first);
            setOverrides(m_variant, {key, entry.first}, {});
        }
    }

    Entity keptEntity(Entity plain, const Entity& before, Entity after)
    {
        if (before == after)
            return plain;
        // What is left out shows as disabled, whatever its field holds.
        if (m_before.leavesOut(before) || m_before.leavesOut(after))
            after.enabled = m_isPlain ? plain.enabled : before.enabled;
        keepRecord({"entities", plain.name}, plain, before, after);
        plain.layer = after.layer;
        plain.onlyIn = after.onlyIn;
        return plain;
    }

    void keepEntities()
    {
        const EntityById edited = entitiesById(m_edited);
        std::unordered_map<std::string_view, std::size_t> places;
        // Those that only other variants still have, by the id of the entity that they follow.
        std::unordered_map<std::string_view, std::vector<Entity>> followers;
        std::string_view last;
        for (std::size_t i = 0; i < m_layout.entities.size(); ++i) {
            const Entity& entity = m_layout.entities[i];
            if (edited.contains(entity.id))
                places[last = entity.id] = i;
            else
                followers[last].push_back(entity);
        }

        std::vector<Entity> kept = std::move(followers[""]);
        for (const Entity& after : m_edited.entities) {
            if (const auto place = places.find(after.id); place != places.end()) {
                kept.push_back(keptEntity(m_layout.entities[place->second], m_before.entities[place->second], after));
            } else if (kept.push_back(after); !m_isPlain && (after.onlyIn.empty() || !m_before.leavesOut(after))) {
                kept.back().onlyIn = {m_before.variant};
            }
            if (const auto following = followers.find(after.id); following != followers.end())
                kept.insert(kept.end(), following->second.begin(), following->second.end());
        }
        m_layout.entities = std::move(kept);
    }

    Layout& m_layout;
    const Layout m_before;
    const Layout& m_edited;
    const bool m_isPlain;
    Json m_variant;
};

} // namespace

void keepVariantEdits(Layout& layout, std::string_view name, const Layout& edited)
{
    const bool isPlain = !layout.variants.contains(name);
    const EntityById editedById = entitiesById(edited);
    keepNames(layout, name, edited, editedById);
    keepDefinitionNames(layout, edited);
    if (isPlain)
        followGroupMove(layout, editedById);
    EditKeeper(layout, isPlain ? "" : name, edited).keep();
}

void editVariant(Layout& layout, std::string_view name, const std::function<void(Layout&)>& change)
{
    if (!usesVariants(layout))
        return change(layout);
    Layout edited = *resolveVariant(layout, layout.variants.contains(name) ? name : "");
    change(edited);
    if (edited.level != layout.level)
        change(layout);
    else
        keepVariantEdits(layout, name, edited);
}

} // namespace garrison
