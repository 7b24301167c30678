#include "core/layout/References.h"
#include "core/layout/schema/Schemas.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace garrison {

namespace {

class ReferenceWriter {
public:
    std::string write()
    {
        m_page = "# Field reference\n\n"
                 "Every field of a layout, an included file and a scenario. A field left out has its default.\n"
                 "[Files](files.md) shows how they fit together. This page is generated from the property tables.\n";
        section("##", "level", LevelSource::table());
        section("##", "settings", Settings::table());
        section("##", "Every entity", Entity::commonTable(), "`kind` is one of the headings that follow.");
        for (const KindInfo& kind : allKinds())
            section("###", kind.name, Entity::table(kind.kind), kind.help, Entity::commonTable().properties.size());
        Definitions::forEachSection([&](const char* key, auto member) { definitionSection(key, member); });
        m_page +=
            "\n## variants\n\nAn object keyed by name. Each [variant](variants.md) holds the fields that differ in "
            "it.\n\n"
            "| field | value |\n|---|---|\n"
            "| `settings` | some of the [settings](#settings) |\n"
            "| `enemy_types`, `ability_sets`, `ai_rules` | by a definition's name, some of its fields |\n"
            "| `entities` | by an entity's name, any of its fields but `kind`, `name`, `id`, `layer` and `only_in` |\n"
            "| `note` | text |\n";

        m_page += "\n## Nested objects\n";
        for (std::size_t i = 0; i < m_nested.size(); ++i) {
            const auto [title, table] = m_nested[i];
            const std::string shorthand = fmt::format("Plain text may stand for one with only `{}`.", table->shorthand);
            section("###", title, *table, table->shorthand.empty() ? "" : shorthand);
        }
        return m_page;
    }

private:
    template <typename T>
    void definitionSection(std::string_view key, Named<T> Definitions::*)
    {
        section("##", key, T::table(), "An object keyed by name. Each entry has these fields.");
    }

    void section(std::string_view level, std::string_view title, const PropertyTable& table,
                 std::string_view introduction = {}, std::size_t firstProperty = 0)
    {
        m_page += fmt::format("\n{} {}\n", level, title);
        if (!introduction.empty())
            m_page += fmt::format("\n{}\n", introduction);
        if (firstProperty < table.properties.size())
            m_page += "\n| field | value | default | meaning |\n|---|---|---|---|\n";
        for (const Property& property : std::span(table.properties).subspan(firstProperty)) {
            m_page += fmt::format("| `{}` | {} | {} | {} |\n", property.name, valueOf(property),
                                  defaultOf(table, property), property.help);
        }
    }

    static std::string defaultOf(const PropertyTable& table, const Property& property)
    {
        const Json value = table.defaultOf(property);
        if (property.isRequired)
            return "required";
        const bool isBlank = value.is_string() ? value.get_ref<const std::string&>().empty() : value.empty();
        return isBlank ? "" : fmt::format("`{}`", value.dump());
    }

    std::string valueOf(const Property& property)
    {
        std::string text = itemOf(property);
        for (int depth = 1; depth <= property.listDepth; ++depth) {
            const bool isFixed = depth == 1 && property.innerLength != 0;
            text = isFixed ? fmt::format("{} × {}", property.innerLength, text) : fmt::format("list of {}", text);
        }
        return text;
    }

    std::string itemOf(const Property& property)
    {
        const std::string choices = fmt::format("`{}`", fmt::join(property.choices, "`, `"));
        switch (property.type) {
        case ValueType::Bool:
            return "true or false";
        case ValueType::Integer:
        case ValueType::Number:
            return (property.choices.empty() ? "" : choices + " or ") + numberOf(property);
        case ValueType::Text:
            return textOf(property);
        case ValueType::Choice:
            return std::string(choices);
        case ValueType::Vector:
            return "[x, y, z] in m";
        case ValueType::Record:
            return linkTo(property);
        case ValueType::Object:
            break;
        }
        return "any object";
    }

    static std::string numberOf(const Property& property)
    {
        const Property unbounded;
        std::string text = property.type == ValueType::Integer ? "whole number" : "number";
        if (property.minimum != unbounded.minimum)
            text += fmt::format(" from {}", property.minimum);
        if (property.maximum != unbounded.maximum)
            text += fmt::format(" to {}", property.maximum);
        return property.unit.empty() ? text : fmt::format("{} ({})", text, property.unit);
    }

    static std::string textOf(const Property& property)
    {
        if (property.narrowedIn)
            return "a name, by the verb";
        return nounFor(property) + (property.names == Names::Nothing ? "" : " name");
    }

    /// A nested table is headed by the first field that uses it.
    std::string linkTo(const Property& property)
    {
        const PropertyTable* table = &property.table();
        if (std::ranges::find(m_nested, table, &Nested::table) == m_nested.end())
            m_nested.push_back({property.name, table});
        return fmt::format("[object](#{})", std::ranges::find(m_nested, table, &Nested::table)->title);
    }

    struct Nested {
        std::string_view title;
        const PropertyTable* table;
    };

    std::string m_page;
    std::vector<Nested> m_nested;
};

} // namespace

std::string referencePage()
{
    return ReferenceWriter().write();
}

} // namespace garrison
