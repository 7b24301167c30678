#include "editor/variants/OverrideMarks.h"

#include "core/layout/Overrides.h"
#include "core/layout/VariantList.h"
#include "core/layout/json/JsonText.h"
#include "editor/document/Document.h"
#include "viewport/QtTypes.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace garrison {

namespace {

std::optional<OverrideTarget> overrideTargetOf(const Document& document, const PropertyTable& table,
                                               const Record* record)
{
    if (record == &document.layout().settings)
        return OverrideTarget{"settings", ""};
    if (isSharedField(table, "only_in")) {
        const auto* entity = static_cast<const Entity*>(record);
        return document.find(entity->name) == entity ? std::optional(OverrideTarget{"entities", entity->name})
                                                     : std::nullopt;
    }
    std::optional<OverrideTarget> found;
    Definitions::forEachSection([&](const char* key, auto section) {
        for (const auto& [name, definition] : document.definitions().*section) {
            if (&definition == record && &table != &Scenario::table())
                found = OverrideTarget{key, name};
        }
    });
    return found;
}

} // namespace

OverrideMarks::OverrideMarks(const Document* document, const PropertyTable& table,
                             const std::vector<const Record*>& records)
    : m_document(document)
{
    if (!document || document->whole().variants.empty())
        return;
    for (const Record* record : records) {
        if (auto target = overrideTargetOf(*document, table, record))
            m_targets.push_back(std::move(*target));
    }
    if (m_targets.empty())
        return;
    for (const auto& [name, overrides] : document->whole().variants) {
        const Json variant = overrides.toJson();
        Json& fields = m_fields[name] = Json::object();
        for (const OverrideTarget& target : m_targets)
            fields.update(overridesOf(variant, target));
    }
}

bool OverrideMarks::isOverridden(std::string_view field) const
{
    const Json* fields = m_document ? findNamed(m_fields, m_document->variant()) : nullptr;
    return fields && fields->contains(field);
}

QString OverrideMarks::describe(const Property& property) const
{
    QStringList lines;
    for (const auto& [name, fields] : m_fields) {
        if (fields.contains(property.name))
            lines << toQString(name) + ": "
                    + (m_targets.size() > 1 ? "overridden" : overrideText(fields[property.name]));
    }
    if (!lines.empty() && m_targets.size() == 1) {
        const Layout& whole = m_document->whole();
        lines.prepend(toQString(whole.variantName()) + ": "
                      + overrideText(plainValueOf(whole, m_targets.front(), property.name)));
    }
    return lines.join('\n');
}

void OverrideMarks::revert(Document& document, std::string_view field) const
{
    // The edit makes forms take new marks, in place of these.
    const std::vector<OverrideTarget> targets = m_targets;
    document.editWhole("Revert " + toQString(field).replace('_', ' '), [&](Layout& layout) {
        for (const OverrideTarget& target : targets)
            revertOverride(layout, document.variant(), target, std::string(field));
    });
}

Json plainValueOf(const Layout& whole, const OverrideTarget& target, std::string_view field)
{
    Json value;
    const auto take = [&](const auto* record) {
        if (const Property* property = record ? record->table().find(field) : nullptr)
            value = property->get(*record, Notation::Changed);
    };
    if (target.section == "settings")
        take(&whole.settings);
    else if (target.section == "entities")
        take(whole.find(target.name));
    Definitions::forEachSection([&](const char* key, auto section) {
        if (target.section == key)
            take(findNamed(whole.allDefinitions().*section, target.name));
    });
    return value;
}

QString overrideText(const Json& value)
{
    constexpr int kLongest = 70;
    const QString text = toQString(value.is_string() ? value.get<std::string>() : jsonLine(value));
    if (value.is_null() || text.isEmpty())
        return "not set";
    return text.size() > kLongest ? text.left(kLongest) + "…" : text;
}

QString membershipOf(const Document& document, const Entity& entity)
{
    if (entity.onlyIn.empty())
        return {};
    std::vector<std::string> others = variantNames(document.whole());
    std::erase_if(others, [&](const std::string& name) { return std::ranges::count(entity.onlyIn, name) > 0; });
    return toQString(others.size() < entity.onlyIn.size() && !others.empty()
                         ? fmt::format("not in {}", fmt::join(others, ", "))
                         : fmt::format("only in {}", fmt::join(entity.onlyIn, ", ")));
}

} // namespace garrison
