#pragma once

#include "core/base/Result.h"
#include "core/layout/Json.h"
#include "core/layout/Kind.h"

#include <functional>
#include <span>
#include <string_view>
#include <vector>

namespace garrison {

struct PropertyTable;

enum class ValueType { Bool, Integer, Number, Text, Choice, Vector, Record, Object };

/// What a Text value names, if anything.
enum class Names { Nothing, Entity, EnemyType, AbilitySet, AiRules, Faction, File, Variant };

/// What a Vector value measures, which decides how it moves with its entity and converts to an engine's space.
enum class VectorRole { WorldPoint, LocalPoint, Size };

enum class Notation {
    Changed, ///< Leaves out what has its default.
    Resolved, ///< Writes every field, and for an unset one the value that it stands for.
};

/// One field of a record, described once for files, the inspector, checks, exports and the manual.
/// Values cross this interface as JSON; the simulation reads the structs directly.
struct Property {
    std::string_view name;
    ValueType type = ValueType::Text;
    int listDepth = 0; ///< 1 for a list of `type`, 2 for a list of lists.
    std::size_t innerLength = 0; ///< If not 0, how many items the innermost list has, unless it is empty.
    bool isOptional = false; ///< May be null, which means "inherit" or "not given".
    bool isRequired = false; ///< Always written, and must be there when read.
    bool isRing = false; ///< A range that the viewport draws round the entity.
    std::string_view unit;
    std::string_view help;
    double minimum = -1e9;
    double maximum = 1e9;
    std::span<const std::string_view> choices;
    Names names = Names::Nothing;
    std::vector<Kind> kinds; ///< For Names::Entity; empty for any kind.
    VectorRole vectorRole = VectorRole::WorldPoint;
    const PropertyTable& (*table)() = nullptr; ///< For ValueType::Record.

    std::function<Json(const Record&, Notation)> get;
    /// Takes a value that validate() gave.
    std::function<void(Record&, const Json&)> assign;
    /// If set: whether the field has any effect, given the record's other fields.
    std::function<bool(const Record&)> applies;
    /// If set: this property as it is in that record, for a field that names another sort of thing from case to case.
    const Property& (*narrowedIn)(const Json& record) = nullptr;
    /// If set: the value that an unset optional field stands for.
    std::function<Json(const Record&)> fallback;

    /// The value in its usual spelling, or what is wrong with it, starting with the field's name.
    Result<Json> validate(const Json& value) const;
    /// Checks and assigns.
    Result<> set(Record& record, const Json& value) const;
};

struct PropertyTable {
    std::vector<Property> properties;
    /// A record as it is when no field is given.
    const Record* defaults = nullptr;
    /// If not empty: plain text may stand for a whole record, and is the value of this field.
    std::string_view shorthand;

    const Property* find(std::string_view name) const;
    Json defaultOf(const Property& property) const;

    /// The object with each value checked, or the first thing wrong with it. Unknown fields pass unchanged.
    Result<Json> validate(const Json& object) const;
    /// Takes an object that validate() gave.
    void assign(Record& record, const Json& object) const;
    /// Checks and assigns. Fields that the object leaves out keep their values.
    Result<> read(Record& record, const Json& object) const;
    Json write(const Record& record, Notation notation = Notation::Changed) const;
};

/// Calls `visit` for each Text and Vector value in a record, however deep in lists and nested records, and keeps
/// what it changes. Renaming, moving a group and rebasing paths are all done this way.
void rewriteValues(const PropertyTable& table, Record& record,
                   const std::function<void(const Property&, Json&)>& visit);
void forEachValue(const PropertyTable& table, const Record& record,
                  const std::function<void(const Property&, const Json&)>& visit);

/// The name of an enumerator as written in files. Each such enum has a choicesOf().
template <typename Enum>
std::string_view nameOf(Enum value)
{
    return choicesOf(value)[static_cast<std::size_t>(value)];
}

/// For ASCII keywords.
bool equalsIgnoringCase(std::string_view a, std::string_view b);

} // namespace garrison
