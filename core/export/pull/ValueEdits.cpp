#include "core/export/pull/ValueEdits.h"

#include "core/export/pull/Literal.h"
#include "core/export/pull/Spreadsheet.h"

#include <algorithm>
#include <cmath>

namespace garrison {

namespace {

// What a trip through a program's transforms may add to a value that nobody touched.
constexpr double kLengthNoise = 5e-5; // metres
constexpr double kAngleNoise = 5e-4; // degrees

/// Stands for a value that a version lacks, and equals none.
const Json& absent()
{
    static const Json value = Json::binary({});
    return value;
}

const Json& memberOr(const Json& object, std::string_view key, const Json& otherwise)
{
    const auto found = object.find(key);
    return found == object.end() ? otherwise : *found;
}

/// A nested record's field. One that is left out has its default.
Json fieldOf(const PropertyTable& table, const Property& property, const Json& record)
{
    const auto found = record.find(property.name);
    return found == record.end() ? readValue(property, table.defaultOf(property), {}) : *found;
}

double largestIn(const Json& vector)
{
    double largest = 0;
    for (const Json& part : vector)
        largest = std::max(largest, part.is_number() ? std::abs(part.get<double>()) : 0);
    return largest;
}

bool areTriples(const Json& a, const Json& b)
{
    return a.is_array() && b.is_array() && a.size() == 3 && b.size() == 3;
}

/// Whether a cell was left as text because its number can be read in two ways.
bool holdsUnclearNumber(const Json& value)
{
    return std::any_of(value.begin(), value.end(), [](const Json& part) {
        std::string text = part.is_string() ? part.get<std::string>() : "";
        std::ranges::replace(text, ',', '.');
        return parseNumber(text).has_value();
    });
}

} // namespace

bool isSameText(const Habits& habits, std::string_view was, std::string_view now)
{
    // Git and Windows change line ends, and spreadsheets drop other control characters too.
    const auto bare = [&](std::string_view text) {
        std::string kept(text);
        std::erase_if(kept, [&](char c) {
            return c == '\r' || (habits.isSpreadsheet && c != '\n' && static_cast<unsigned char>(c) < ' ');
        });
        return kept;
    };
    return was == now || bare(was) == bare(now) || (habits.isSpreadsheet && isRetyped(was, now));
}

ValueEdits::ValueEdits(const Habits& habits, const PulledRow& was, const PulledRow& now)
    : m_habits(habits)
    , m_was(was)
    , m_now(now)
{
}

template <typename Visit>
void ValueEdits::forEachEdit(Visit visit) const
{
    for (const auto layer : {&PulledRow::fields, &PulledRow::geometry}) {
        for (const Property& property : m_now.sheet->table->properties) {
            const Json& was = memberOr(m_was.*layer, property.name, absent());
            const Json& now = memberOr(m_now.*layer, property.name, absent());
            if (property.name != "name" && property.name != "id" && &now != &absent()
                && !isSame(property, property.listDepth, was, now))
                visit(property, was, now);
        }
    }
}

int ValueEdits::count() const
{
    int edits = 0;
    forEachEdit([&](const Property&, const Json&, const Json&) { ++edits; });
    return edits;
}

Result<std::vector<const Property*>> ValueEdits::applyTo(Record& record, const Aliases& aliases) const
{
    Result<std::vector<const Property*>> edited;
    forEachEdit([&](const Property& property, const Json& was, const Json& now) {
        if (!edited)
            return;
        Json authored = property.get(record, Notation::Changed);
        // Such as a destructible's points, of which one was moved.
        if (authored.is_null() && property.fallback)
            authored = property.fallback(record);
        const Json value = carried(property, property.listDepth, authored, was, now, aliases);
        if (const Result<> set = property.set(record, value); set)
            edited->push_back(&property);
        else if (m_habits.isSpreadsheet && property.listDepth == 0 && holdsUnclearNumber(value))
            edited = fail("{} is {}, whose mark could be for decimals or for thousands. Write it without a thousands "
                          "separator, and with the decimal mark of the file's other numbers.",
                          property.name, value.dump());
        else
            edited = fail(set.error());
    });
    return edited;
}

bool ValueEdits::isSameNumber(const Json& was, const Json& now, double slack) const
{
    if (m_habits.isSpreadsheet && was.is_string() != now.is_string()) {
        const Json& cell = was.is_string() ? was : now;
        return isRetyped(cell.get_ref<const std::string&>(), (was.is_string() ? now : was).dump());
    }
    if (!was.is_number() || !now.is_number() || (was.is_number_integer() && now.is_number_integer()))
        return was == now;
    const auto before = was.get<double>();
    const auto after = now.get<double>();
    if (m_habits.isSpreadsheet && hasLostItsPoint(before, after))
        return m_hasMisreadNumber = true;
    return std::abs(before - after) <= std::max(slack, m_habits.precision * std::abs(before));
}

/// How far each number of a value may be off. A point that came through a rotation is as far off as its largest part,
/// or its node's.
double ValueEdits::slackOf(const Property& property, const Json& was) const
{
    if (m_habits.isSpreadsheet)
        return 0;
    if (property.type != ValueType::Vector)
        return property.name == "yaw" ? kAngleNoise : 0;
    if (property.name == "position" || property.vectorRole != VectorRole::WorldPoint)
        return std::max(kLengthNoise, 2 * m_habits.precision * largestIn(was));
    const double extent = largestIn(was) + largestIn(memberOr(m_was.geometry, "position", absent()));
    return std::max(kLengthNoise, 4 * m_habits.precision * extent);
}

/// For what no table describes, as in `custom`.
bool ValueEdits::isSameFreeValue(const Json& was, const Json& now) const
{
    if (was.is_object() && now.is_object()) {
        const auto holdsAllOf = [&](const Json& object) {
            for (const auto& member : object.items()) {
                if (!isSameFreeValue(memberOr(was, member.key(), Json()), memberOr(now, member.key(), Json())))
                    return false;
            }
            return true;
        };
        return holdsAllOf(was) && holdsAllOf(now);
    }
    if (was.is_array() && now.is_array())
        return std::ranges::equal(was, now, [&](const Json& a, const Json& b) { return isSameFreeValue(a, b); });
    if (was.is_boolean() && now.is_number())
        return now == (was == true ? 1 : 0);
    if (was.is_string() && now.is_string())
        return isSameText({}, was.get_ref<const std::string&>(), now.get_ref<const std::string&>());
    return was.is_number() && now.is_number() && !m_habits.isSpreadsheet ? isSameNumber(was, now, 0) : was == now;
}

bool ValueEdits::isSame(const Property& property, int depth, const Json& was, const Json& now) const
{
    return was == now || distance(property, depth, was, now) == 0;
}

/// How many of its parts differ.
int ValueEdits::distance(const Property& property, int depth, const Json& was, const Json& now) const
{
    int parts = 0;
    if (depth > 0 && was.is_array() && now.is_array()) {
        for (std::size_t i = 0; i < std::max(was.size(), now.size()); ++i)
            parts += i < was.size() && i < now.size() && isSame(property, depth - 1, was[i], now[i]) ? 0 : 1;
    } else if (depth > 0) {
        parts = was == now ? 0 : 1;
    } else if (property.type == ValueType::Record && was.is_object() && now.is_object()) {
        const PropertyTable& table = property.table();
        for (const Property& inner : table.properties)
            parts += isSame(inner, inner.listDepth, fieldOf(table, inner, was), fieldOf(table, inner, now)) ? 0 : 1;
        for (const auto& member : now.items())
            parts += table.find(member.key()) || memberOr(was, member.key(), absent()) == member.value() ? 0 : 1;
    } else if (property.type == ValueType::Vector && areTriples(was, now)) {
        for (std::size_t i = 0; i < 3; ++i)
            parts += isSameNumber(was[i], now[i], slackOf(property, was)) ? 0 : 1;
    } else if (property.type == ValueType::Number || property.type == ValueType::Integer) {
        const bool isAngle = property.name == "yaw" && was.is_number() && now.is_number();
        const double slack = slackOf(property, was);
        const bool isSameTurn =
            isAngle && std::abs(std::remainder(now.get<double>() - was.get<double>(), 360)) <= slack;
        parts = isSameTurn || isSameNumber(was, now, slack) ? 0 : 1;
    } else if (property.type == ValueType::Text && was.is_string() && now.is_string()) {
        parts = isSameText(m_habits, was.get_ref<const std::string&>(), now.get_ref<const std::string&>()) ? 0 : 1;
    } else {
        parts = isSameFreeValue(was, now) ? 0 : 1;
    }
    return parts;
}

/// The number with the fewest decimals that the program could have saved so: 3.37 for 3.3699998.
Json ValueEdits::plainest(const Json& number, double slack) const
{
    if (!number.is_number_float() || m_habits.isSpreadsheet)
        return number;
    const auto exact = number.get<double>();
    double scale = 1;
    for (int decimals = 0; decimals < 15; ++decimals, scale *= 10) {
        const double rounded = std::round(exact * scale) / scale + 0.0;
        if (std::abs(rounded - exact) <= std::max(slack, kFloatPrecision * std::abs(exact)))
            return rounded;
    }
    return number;
}

Json ValueEdits::carriedFreeValue(const Json& authored, const Json& was, const Json& now) const
{
    if (isSameFreeValue(was, now))
        return authored;
    if (authored.is_boolean() && (now == 0 || now == 1))
        return now == 1;
    Json value = now;
    if (authored.is_object() && was.is_object() && now.is_object()) {
        // In the authored order, since Godot sorts keys.
        value = authored;
        for (const auto& member : was.items()) {
            if (!now.contains(member.key()) && !member.value().is_null())
                value.erase(member.key());
        }
        for (const auto& member : now.items()) {
            const std::string& key = member.key();
            value[key] =
                carriedFreeValue(memberOr(authored, key, member.value()), memberOr(was, key, absent()), member.value());
        }
    } else if (authored.is_array() && was.is_array() && now.is_array()) {
        for (std::size_t i = 0; i < std::min({authored.size(), was.size(), now.size()}); ++i)
            value[i] = carriedFreeValue(authored[i], was[i], now[i]);
    }
    return value;
}

Json ValueEdits::carried(const Property& property, int depth, const Json& authored, const Json& was, const Json& now,
                         const Aliases& aliases) const
{
    if (isSame(property, depth, was, now))
        return authored;
    if (depth > 0)
        return now.is_array() ? carriedList(property, depth, authored, was, now, aliases) : now;
    if (property.type == ValueType::Record)
        return now.is_object() ? carriedRecord(property.table(), authored, was, now, aliases) : now;
    if (property.type == ValueType::Object)
        return carriedFreeValue(authored, was, now);
    if (property.type == ValueType::Vector && areTriples(now, now)) {
        Json vector = now;
        for (std::size_t i = 0; i < 3; ++i) {
            const bool isKept = areTriples(authored, was) && isSameNumber(was[i], now[i], slackOf(property, was));
            vector[i] = isKept ? authored[i] : plainest(now[i], kLengthNoise);
        }
        return vector;
    }
    if (const auto names = aliases.find(property.names); names != aliases.end() && now.is_string()) {
        const std::string* name = findNamed(names->second, now.get_ref<const std::string&>());
        return name ? Json(*name) : now;
    }
    return plainest(now, slackOf(property, was));
}

/// Items may have been added, removed or reordered, so each starts from the old one that it is most like.
Json ValueEdits::carriedList(const Property& property, int depth, const Json& authored, const Json& was,
                             const Json& now, const Aliases& aliases) const
{
    const bool isAligned = authored.is_array() && was.is_array() && authored.size() == was.size() && !was.empty();
    Json list = Json::array();
    for (std::size_t i = 0; i < now.size(); ++i) {
        if (!isAligned) {
            list.push_back(carried(property, depth - 1, absent(), absent(), now[i], aliases));
            continue;
        }
        std::size_t best = std::min(i, was.size() - 1);
        int least = distance(property, depth - 1, was[best], now[i]);
        for (std::size_t other = 0; other < was.size() && least > 0; ++other) {
            if (const int parts = distance(property, depth - 1, was[other], now[i]); parts < least) {
                least = parts;
                best = other;
            }
        }
        list.push_back(carried(property, depth - 1, authored[best], was[best], now[i], aliases));
    }
    return list;
}

Json ValueEdits::carriedRecord(const PropertyTable& table, const Json& authored, const Json& was, const Json& now,
                               const Aliases& aliases) const
{
    const bool isNew = !was.is_object();
    Json record = authored.is_object() && !isNew ? authored : Json::object();
    if (authored.is_string() && !isNew)
        record[table.shorthand] = authored;
    for (const Property& declared : table.properties) {
        const Property& inner = declared.narrowedIn ? declared.narrowedIn(now) : declared;
        const Json before = isNew ? absent() : fieldOf(table, declared, was);
        const Json after = fieldOf(table, declared, now);
        if (declared.isRequired && !now.contains(declared.name)) {
            record.erase(declared.name);
        } else if (!isSame(inner, declared.listDepth, before, after)) {
            const Json own = record.value(declared.name, table.defaultOf(declared));
            record[declared.name] = carried(inner, declared.listDepth, own, before, after, aliases);
        }
    }
    for (const auto& member : now.items()) {
        if (!table.find(member.key()))
            record[member.key()] = member.value();
    }
    return record;
}

} // namespace garrison
