#include "core/layout/json/JsonText.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <set>
#include <utility>
#include <vector>

namespace garrison {

namespace {

/// What the parser makes of a text, through its event interface. That gives the cause of a refusal with exceptions off,
/// and lets each object be made at its full size: one that grows copies all that it holds, however deep.
struct JsonReading {
    std::vector<Json> values; ///< Those not yet in a list or an object. At the end, the whole.
    std::vector<std::string> keys; ///< Of the open objects.
    std::vector<std::size_t> starts; ///< For each open bracket, the place of its first value.
    std::string cause; ///< Empty if it takes the text.
    std::size_t byte = 0; ///< How many it had read when it refused.

    static JsonReading of(const std::string& text)
    {
        JsonReading reading;
        Json::sax_parse(text, &reading, Json::input_format_t::json, true, true);
        return reading;
    }

    bool null() { return add(nullptr); }
    bool boolean(bool value) { return add(value); }
    bool number_integer(Json::number_integer_t value) { return add(value); }
    bool number_unsigned(Json::number_unsigned_t value) { return add(value); }
    bool number_float(Json::number_float_t value, const std::string&) { return add(value); }
    bool string(const std::string& value) { return add(value); }
    static bool binary(const Json::binary_t&) { return false; }
    bool key(const std::string& name)
    {
        keys.push_back(name);
        return true;
    }
    bool start_array(std::size_t)
    {
        starts.push_back(values.size());
        return true;
    }
    bool start_object(std::size_t size) { return start_array(size); }
    bool end_array()
    {
        const auto first = values.begin() + static_cast<std::ptrdiff_t>(starts.back());
        return close(Json::array_t(std::make_move_iterator(first), std::make_move_iterator(values.end())));
    }
    bool end_object()
    {
        const std::size_t count = values.size() - starts.back();
        Json::object_t object;
        object.reserve(count);
        for (std::size_t left = count; left > 0; --left)
            object[keys[keys.size() - left]] = std::move(values[values.size() - left]);
        keys.resize(keys.size() - count);
        return close(std::move(object));
    }

    bool add(Json value)
    {
        values.push_back(std::move(value));
        return true;
    }
    bool close(Json whole)
    {
        values.resize(starts.back());
        starts.pop_back();
        return add(std::move(whole));
    }

    /// Keeps the library's message without its catalogue number.
    bool parse_error(std::size_t read, const std::string&, const Json::exception& error)
    {
        constexpr std::size_t kLongest = 300;
        constexpr std::string_view kLead = "parse error at ";
        std::string_view text = error.what();
        text.remove_prefix(text.find("] ") + 2);
        text.remove_prefix(text.starts_with(kLead) ? kLead.size() : 0);
        cause = validUtf8(text.substr(0, kLongest));
        byte = read;
        return false;
    }
};

/// A pass ahead of the parser. It blanks trailing commas, and refuses what the parser would take but should not:
/// nesting that overflows the stack later on, and a key given twice, of which one value would be lost. It also
/// names a missing comma, for which the parser would ask for a closing bracket.
class JsonScreen {
public:
    explicit JsonScreen(std::string& text)
        : m_text(text)
    {
    }

    Result<> run()
    {
        for (; m_at < m_text.size(); ++m_at) {
            if (const Result<> passed = step(); !passed) {
                const auto line = 1 + std::ranges::count(std::string_view(m_text).substr(0, m_at), '\n');
                return failIn(fmt::format("line {}", line), passed.error());
            }
        }
        return {};
    }

private:
    static constexpr std::size_t kLongestQuote = 60;

    Result<> step()
    {
        const std::string_view rest = std::string_view(m_text).substr(m_at);
        const char c = rest.front();
        if (c == ' ' || c == '\n' || c == '\r' || c == '\t')
            return {};
        if (rest.starts_with("//") || rest.starts_with("/*")) {
            const bool isBlock = rest[1] == '*';
            const std::size_t end = isBlock ? rest.find("*/", 2) : rest.find_first_of("\r\n");
            m_at += std::min(end, rest.size()) + (isBlock ? 1 : 0);
            return {};
        }
        if (rest.starts_with("<<<<<<<"))
            return fail("holds an unresolved merge conflict");

        const std::size_t previous = std::exchange(m_lastToken, m_at);
        if (lacksCommaAfter(previous))
            return fail("a comma is missing before {}", validUtf8(tokenAt(rest).substr(0, kLongestQuote)));
        if (c == '"') {
            skipString();
        } else if (c == '{' || c == '[') {
            m_keys.emplace_back();
            if (m_keys.size() > kDeepestJson)
                return fail("is nested more than {} deep", kDeepestJson);
        } else if ((c == '}' || c == ']') && !m_keys.empty()) {
            m_keys.pop_back();
            if (m_text[previous] == ',')
                m_text[previous] = ' ';
        } else if (c == ':' && !m_keys.empty() && m_text[previous] == '"') {
            if (!m_keys.back().insert(m_lastString).second)
                return fail("{} is given twice", validUtf8(m_lastString));
            if (m_keys.back().size() > kMostJsonKeys)
                return fail("an object has more than {} keys", kMostJsonKeys);
        }
        return {};
    }

    static bool isInWord(char c)
    {
        return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '-' || c == '+' || c == '.';
    }

    /// Whether a value starts here, straight after one that ended in the token at `previous`, and a comma is the cure.
    bool lacksCommaAfter(std::size_t previous)
    {
        if (m_keys.empty() || m_hasTriedAComma)
            return false;
        const char before = m_text[previous];
        const char c = m_text[m_at];
        if (before != '"' && before != '}' && before != ']' && !isInWord(before))
            return false;
        if (isInWord(before) && isInWord(c) && previous + 1 == m_at)
            return false;
        // A lost quote or colon also puts two values side by side, so the parser judges all that came before.
        m_hasTriedAComma = c == '"' || c == '{' || c == '[' || isInWord(c);
        return m_hasTriedAComma && isMendedByComma();
    }

    /// Whether the parser, given a comma here, gets past the token that follows.
    bool isMendedByComma() const
    {
        const std::string_view token = tokenAt(std::string_view(m_text).substr(m_at));
        const std::string mended = fmt::format("{},{} ", std::string_view(m_text).substr(0, m_at), token);
        const JsonReading reading = JsonReading::of(mended);
        return reading.cause.empty() || reading.byte > mended.size();
    }

    /// The string, word or bracket that `text` starts with.
    static std::string_view tokenAt(std::string_view text)
    {
        std::size_t end = 1;
        if (text.front() == '"') {
            while (end < text.size() && text[end] != '"')
                end += text[end] == '\\' ? 2U : 1U;
            return text.substr(0, end + 1);
        }
        while (isInWord(text.front()) && end < text.size() && isInWord(text[end]))
            ++end;
        return text.substr(0, end);
    }

    void skipString()
    {
        const std::size_t start = m_at++;
        while (m_at < m_text.size() && m_text[m_at] != '"')
            m_at += m_text[m_at] == '\\' ? 2U : 1U;
        m_lastString = std::string_view(m_text).substr(start, m_at - start + 1);
    }

    std::string& m_text;
    std::size_t m_at = 0;
    std::size_t m_lastToken = 0;
    bool m_hasTriedAComma = false; ///< The parser stops at the first such place, so one try is enough.
    std::string_view m_lastString;
    std::vector<std::set<std::string_view>> m_keys; ///< For each open bracket.
};

std::string compact(const Json& json)
{
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

bool fitsOnALine(const Json& json)
{
    constexpr std::size_t kLongest = 80;
    if (json.is_primitive() || json.empty())
        return true;
    return json.is_array() && std::ranges::all_of(json, &Json::is_primitive) && compact(json).size() <= kLongest;
}

void appendJson(std::string& text, const Json& json, std::size_t indent)
{
    if (json.is_primitive()) {
        text += compact(json);
        return;
    }
    const bool isOneLine = fitsOnALine(json);
    text += json.is_array() ? '[' : '{';
    for (auto item = json.begin(); item != json.end(); ++item) {
        if (item != json.begin())
            text += isOneLine ? ", " : ",";
        if (!isOneLine)
            text.append("\n").append(indent + 2, ' ');
        if (json.is_object())
            text.append(compact(item.key())).append(": ");
        appendJson(text, *item, indent + 2);
    }
    if (!isOneLine)
        text.append("\n").append(indent, ' ');
    text += json.is_array() ? ']' : '}';
}

void removeNoise(Json& json)
{
    if (json.is_number_float()) {
        const double number = withoutNoise(json.get<double>());
        const bool isWhole = number == std::floor(number) && std::abs(number) < 1e15;
        json = isWhole ? Json(static_cast<std::int64_t>(number)) : Json(number);
    } else if (json.is_structured()) {
        for (Json& item : json)
            removeNoise(item);
    }
}

} // namespace

Result<Json> parseJson(std::string_view text)
{
    if (text.empty())
        return fail("is empty");
    std::string screened(text);
    if (const Result<> passed = JsonScreen(screened).run(); !passed)
        return fail(passed.error());
    JsonReading reading = JsonReading::of(screened);
    const std::string& cause = reading.cause;
    if (cause.empty())
        return std::move(reading.values.front());
    return validUtf8(text) == text ? fail("{}", cause) : fail("is not UTF-8 text ({})", cause);
}

std::string formatJson(const Json& json)
{
    std::string text;
    appendJson(text, json, 0);
    return text + '\n';
}

double withoutNoise(double number)
{
    const double size = std::abs(number);
    if (!(size < 1e9))
        return number;
    // A float has seven digits or so, and above 1000 four decimals would show more.
    const bool isLargeFloat = size >= 1000 && static_cast<double>(static_cast<float>(number)) == number;
    const double scale = size < 1 ? 1e6 : (isLargeFloat ? 1e2 : 1e4);
    return std::round(number * scale) / scale + 0.0;
}

std::string jsonLine(Json json)
{
    removeNoise(json);
    return compact(json);
}

std::string validUtf8(std::string_view text)
{
    if (std::ranges::all_of(text, [](char c) { return static_cast<unsigned char>(c) < 0x80; }))
        return std::string(text);
    return Json::parse(compact(text)).get<std::string>();
}

} // namespace garrison
