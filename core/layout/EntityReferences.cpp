#include "core/layout/EntityReferences.h"

#include "core/layout/Wiring.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace garrison {

namespace {

bool canNameEntities(const Property& property)
{
    return property.names == Names::Entity
        || (property.type == ValueType::Record && std::ranges::any_of(property.table().properties, canNameEntities));
}

const std::vector<const Property*>& referenceFields(Kind kind)
{
    static const auto all = [] {
        std::vector<std::vector<const Property*>> fields;
        for (const KindInfo& info : allKinds()) {
            fields.emplace_back();
            for (const Property& property : Entity::table(info.kind).properties) {
                if (canNameEntities(property))
                    fields.back().push_back(&property);
            }
        }
        return fields;
    }();
    return all[static_cast<std::size_t>(kind)];
}

/// Removes what `isGone` from a value. True if the value is nothing without it, as a call is without its target.
bool prune(const Property& property, Json& value,
           const std::function<bool(const Property&, const std::string&)>& isGone)
{
    if (value.is_string())
        return !value.get_ref<const std::string&>().empty() && isGone(property, value.get_ref<const std::string&>());
    if (value.is_array()) {
        for (auto item = value.begin(); item != value.end();)
            item = prune(property, *item, isGone) ? value.erase(item) : item + 1;
    } else if (value.is_object()) {
        for (const Property& inner : property.table().properties) {
            if (canNameEntities(inner.narrowedIn ? inner.narrowedIn(value) : inner) && value.contains(inner.name)
                && prune(inner, value[inner.name], isGone))
                return true;
        }
    }
    return false;
}

} // namespace

std::vector<Reference> referencesOf(const Entity& entity)
{
    std::vector<Reference> found;
    const std::vector<NamedCall> calls = callsOf(entity);
    for (const Property* field : referenceFields(entity.kind())) {
        Json value = field->get(entity, Notation::Changed);
        const bool isCall = std::ranges::count(calls, field->name, &NamedCall::field) > 0;
        prune(*field, value, [&](const Property& inner, const std::string& name) {
            found.push_back(inner.narrowedIn ? Reference{inner.name, name} : Reference{field->name, name, isCall});
            return false;
        });
    }
    return found;
}

void dropReferences(Entity& entity, const std::function<bool(const std::string&)>& isGone)
{
    for (const Property* field : referenceFields(entity.kind())) {
        Json value = field->get(entity, Notation::Changed);
        if (prune(*field, value, [&](const Property&, const std::string& name) { return isGone(name); }))
            value = "";
        field->assign(entity, value);
    }
}

} // namespace garrison
