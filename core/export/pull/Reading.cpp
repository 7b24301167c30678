#include "core/export/pull/Reading.h"

#include "core/export/pull/Literal.h"
#include "core/layout/json/JsonText.h"

#include <algorithm>

namespace garrison {

namespace {

class ValueReader {
public:
    ValueReader(const ScalarReader& scalar, bool keepsUnknown)
        : m_scalar(scalar)
        , m_keepsUnknown(keepsUnknown)
    {
    }

    Json value(const Property& property, const Json& given, int depth) const
    {
        if (depth > 0)
            return list(property, unwrapped(given), depth);
        if (property.type == ValueType::Record)
            return record(property.table(), given);
        const bool isStructured = property.type == ValueType::Object || property.type == ValueType::Vector;
        Json plain = isStructured ? unwrapped(given) : given;
        const bool isBlank = plain.is_string() && plain.get_ref<const std::string&>().empty();
        if (property.type == ValueType::Object && isBlank)
            return Json::object();
        if (property.type == ValueType::Choice && property.isOptional && isBlank)
            return nullptr;
        // Blender has no true and false.
        if (property.type == ValueType::Bool && (plain == 0 || plain == 1))
            return plain == 1;
        for (const std::string_view choice : property.choices) {
            if (plain.is_string() && isSameWord(choice, plain.get_ref<const std::string&>()))
                return choice;
        }
        return m_scalar ? m_scalar(property, plain) : plain;
    }

    Json fields(const PropertyTable& table, const Json& given) const
    {
        Json read = Json::object();
        for (const Property& property : table.properties) {
            if (const Json* member = memberLike(given, property.name)) {
                Json field =
                    value(property.narrowedIn ? property.narrowedIn(read) : property, *member, property.listDepth);
                read[property.name] = std::move(field);
            }
        }
        return read;
    }

private:
    Json list(const Property& property, const Json& given, int depth) const
    {
        const Json* wrapped = memberLike(given, "items");
        const Json& items = wrapped ? *wrapped : given;
        if (!items.is_array())
            return items;
        Json read = Json::array();
        for (const Json& item : items)
            read.push_back(value(property, item, depth - 1));
        return read;
    }

    Json record(const PropertyTable& table, const Json& given) const
    {
        const bool isShorthand = given.is_string() && !table.shorthand.empty();
        Json object = isShorthand ? Json{{std::string(table.shorthand), given}} : unwrapped(given);
        if (!object.is_object())
            return object;
        Json read = fields(table, object);
        for (const auto& member : object.items()) {
            if (m_keepsUnknown && !memberLike(read, member.key()))
                read[member.key()] = member.value();
        }
        return read;
    }

    const ScalarReader& m_scalar;
    bool m_keepsUnknown;
};

} // namespace

std::string PulledRow::text(const char* field) const
{
    const auto found = fields.find(field);
    return found != fields.end() && found->is_string() ? found->get<std::string>() : "";
}

bool isSameWord(std::string_view a, std::string_view b)
{
    const auto skipGaps = [](std::string_view& text) {
        text.remove_prefix(std::min(text.find_first_not_of("_ "), text.size()));
    };
    for (;; a.remove_prefix(1), b.remove_prefix(1)) {
        skipGaps(a);
        skipGaps(b);
        if (a.empty() || b.empty() || !equalsIgnoringCase(a.substr(0, 1), b.substr(0, 1)))
            return a.empty() && b.empty();
    }
}

const Json* memberLike(const Json& object, std::string_view word)
{
    if (!object.is_object())
        return nullptr;
    if (const auto exact = object.find(word); exact != object.end())
        return &*exact;
    for (auto member = object.begin(); member != object.end(); ++member) {
        if (isSameWord(member.key(), word))
            return &*member;
    }
    return nullptr;
}

Json unwrapped(const Json& value)
{
    if (!value.is_string())
        return value;
    const auto& text = value.get_ref<const std::string&>();
    // Blender keeps what it cannot store as Python's text for it.
    const Result<Json> parsed = parseJson(text).or_else([&](const Error&) { return parseLiteral(text); });
    return parsed && parsed->is_structured() ? *parsed : value;
}

Json readValue(const Property& property, const Json& value, const ScalarReader& scalar, bool keepsUnknown)
{
    return ValueReader(scalar, keepsUnknown).value(property, value, property.listDepth);
}

PulledRow readRow(const Sheet& sheet, std::string place, const std::string& label, const Json& fields,
                  const ScalarReader& scalar)
{
    PulledRow row{&sheet, std::move(place), label, {}, ValueReader(scalar, false).fields(*sheet.table, fields)};
    row.fields.emplace("name", label);
    row.key = row.text("name");
    return row;
}

} // namespace garrison
