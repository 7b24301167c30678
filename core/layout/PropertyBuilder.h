#pragma once

// The vocabulary in which property tables are written. Only the files that hold tables include it.

#include "core/base/Math.h"
#include "core/layout/Property.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <optional>

namespace garrison {

/// How a C++ type is described, written to JSON, and read from JSON that has been checked.
template <typename T>
struct Codec;

template <typename T, ValueType Type>
struct PlainCodec {
    static void describe(Property& property) { property.type = Type; }
    static Json write(const T& value, Notation) { return value; }
    static T read(const Json& json) { return json.get<T>(); }
};

template <>
struct Codec<bool> : PlainCodec<bool, ValueType::Bool> { };
template <>
struct Codec<int> : PlainCodec<int, ValueType::Integer> { };
template <>
struct Codec<std::string> : PlainCodec<std::string, ValueType::Text> { };

template <>
struct Codec<double> : PlainCodec<double, ValueType::Number> {
    /// Whole numbers are written as people type them, without ".0".
    static Json write(double value, Notation)
    {
        return value == std::floor(value) && std::abs(value) < 1e15 ? Json(static_cast<std::int64_t>(value))
                                                                    : Json(value);
    }
};

template <>
struct Codec<Position> {
    static void describe(Property& property)
    {
        property.type = ValueType::Vector;
        property.unit = "m";
        property.minimum = -1e7;
        property.maximum = 1e7;
    }
    static Json write(const Position& value, Notation notation)
    {
        using Part = Codec<double>;
        return {Part::write(value.x, notation), Part::write(value.y, notation), Part::write(value.z, notation)};
    }
    static Position read(const Json& json)
    {
        return {json[0].get<double>(), json[1].get<double>(), json[2].get<double>()};
    }
};

template <>
struct Codec<JsonObject> {
    static void describe(Property& property) { property.type = ValueType::Object; }
    static Json write(const JsonObject& value, Notation) { return value.toJson(); }
    static JsonObject read(const Json& json) { return JsonObject::from(json); }
};

template <typename T>
    requires std::is_enum_v<T>
struct Codec<T> {
    static void describe(Property& property)
    {
        property.type = ValueType::Choice;
        property.choices = choicesOf(T{});
    }
    static Json write(T value, Notation) { return nameOf(value); }
    static T read(const Json& json)
    {
        const auto choices = choicesOf(T{});
        return static_cast<T>(std::ranges::find(choices, json.get_ref<const std::string&>()) - choices.begin());
    }
};

template <std::derived_from<Record> T>
struct Codec<T> {
    static void describe(Property& property)
    {
        property.type = ValueType::Record;
        property.table = &T::table;
    }
    static Json write(const T& value, Notation notation) { return T::table().write(value, notation); }
    static T read(const Json& json)
    {
        T value;
        T::table().assign(value, json);
        return value;
    }
};

template <typename T>
struct Codec<std::optional<T>> {
    static void describe(Property& property)
    {
        Codec<T>::describe(property);
        property.isOptional = true;
    }
    static Json write(const std::optional<T>& value, Notation notation)
    {
        return value ? Codec<T>::write(*value, notation) : Json();
    }
    static std::optional<T> read(const Json& json)
    {
        return json.is_null() ? std::nullopt : std::optional(Codec<T>::read(json));
    }
};

template <typename T>
struct Codec<std::vector<T>> {
    static void describe(Property& property)
    {
        Codec<T>::describe(property);
        ++property.listDepth;
    }
    static Json write(const std::vector<T>& values, Notation notation)
    {
        Json list = Json::array();
        for (const T& value : values)
            list.push_back(Codec<T>::write(value, notation));
        return list;
    }
    static std::vector<T> read(const Json& json)
    {
        std::vector<T> values;
        for (const Json& item : json)
            values.push_back(Codec<T>::read(item));
        return values;
    }
};

class PropertyBuilder {
public:
    /// These are out of line because every row of every table would otherwise hold a copy of them.
    explicit PropertyBuilder(Property property);
    PropertyBuilder(const PropertyBuilder& other);
    ~PropertyBuilder();

    PropertyBuilder& help(std::string_view text);
    PropertyBuilder& between(double minimum, double maximum);
    PropertyBuilder& atLeast(double minimum);
    /// A length from 0 to 100 km.
    PropertyBuilder& metres();
    /// A time from 0 to a day.
    PropertyBuilder& seconds();
    PropertyBuilder& unit(std::string_view unit);
    PropertyBuilder& required();
    PropertyBuilder& drawnAsRing();
    PropertyBuilder& inGroupsOf(std::size_t length);
    PropertyBuilder& names(Names what);
    /// Names an entity of one of these kinds, or of any kind.
    PropertyBuilder& refersTo(std::vector<Kind> kinds = {});
    PropertyBuilder& narrowedBy(const Property& (*narrowedIn)(const Json& record));
    PropertyBuilder& localPoint();
    PropertyBuilder& size();

    /// `test` takes the record.
    template <typename R>
    PropertyBuilder& onlyIf(bool (*test)(const R&))
    {
        m_property.applies = [test](const Record& record) { return test(static_cast<const R&>(record)); };
        return *this;
    }

    /// `value` takes the record, and gives what the field stands for while it is unset.
    template <typename R, typename T>
    PropertyBuilder& otherwise(T (R::*value)() const)
    {
        m_property.fallback = [value](const Record& record) {
            return Codec<T>::write((static_cast<const R&>(record).*value)(), Notation::Resolved);
        };
        return *this;
    }

    const Property& built() const { return m_property; }

private:
    Property m_property;
};

/// Compiled once for each type of field, rather than for each type in each record.
template <typename T>
PropertyBuilder recordProperty(std::string_view name, T Record::*member)
{
    Property property;
    property.name = name;
    Codec<T>::describe(property);
    property.get = [member](const Record& record, Notation notation) {
        return Codec<T>::write(record.*member, notation);
    };
    property.assign = [member](Record& record, const Json& json) { record.*member = Codec<T>::read(json); };
    return PropertyBuilder(std::move(property));
}

template <typename R, typename T>
PropertyBuilder property(std::string_view name, T R::*member)
{
    return recordProperty(name, static_cast<T Record::*>(member));
}

PropertyTable buildTable(const Record& defaults, std::initializer_list<PropertyBuilder> own, const PropertyTable* base);

/// The table of `R`: the properties of `base`, if it has one, and then its own.
template <typename R>
PropertyTable tableFor(std::initializer_list<PropertyBuilder> own, const PropertyTable* base = nullptr)
{
    static const R defaults{};
    return buildTable(defaults, own, base);
}

} // namespace garrison
