#include "core/export/pull/Literal.h"

#include "core/layout/json/JsonText.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <locale>
#include <sstream>

namespace garrison {

namespace {

constexpr std::string_view kBlanks = " \t\r\n";

void appendUtf8(std::string& text, unsigned code)
{
    constexpr unsigned kLeads[] = {0, 0xC0, 0xE0, 0xF0};
    const int tail = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    text += static_cast<char>(kLeads[tail] | code >> (6 * tail));
    for (int i = tail - 1; i >= 0; --i)
        text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3F));
}

class LiteralParser {
public:
    explicit LiteralParser(std::string_view& text)
        : m_text(text)
    {
    }

    Result<Json> value(int depth)
    {
        if (depth > kDeepestJson)
            return fail("a value is nested more than {} deep", kDeepestJson);
        // Godot 4 marks a StringName and a NodePath so.
        if (take('&') || take('^') || m_text.starts_with('"') || m_text.starts_with('\''))
            return quoted();
        if (take('['))
            return items(']', depth);
        return take('{') ? object(depth) : word(depth);
    }

private:
    bool take(char wanted)
    {
        m_text.remove_prefix(std::min(m_text.find_first_not_of(kBlanks), m_text.size()));
        const bool isThere = m_text.starts_with(wanted);
        m_text.remove_prefix(isThere ? 1 : 0);
        return isThere;
    }

    Result<Json> items(char end, int depth)
    {
        Json list = Json::array();
        while (!take(end)) {
            // The arguments of Godot's Object() have keys.
            if (!list.empty() && !take(',') && !(end == ')' && take(':')))
                return fail("a comma or {} is missing", end);
            if (take(end))
                break;
            Result<Json> item = value(depth + 1);
            if (!item)
                return item;
            list.push_back(std::move(*item));
        }
        return list;
    }

    Result<Json> object(int depth)
    {
        Json members = Json::object();
        while (!take('}')) {
            Result<Json> key = value(depth + 1);
            if (!key)
                return key;
            Result<Json> member = take(':') ? value(depth + 1) : fail("a colon is missing");
            if (!member)
                return member;
            members[key->is_string() ? key->get<std::string>() : key->dump()] = std::move(*member);
            if (!take(',') && !m_text.starts_with('}'))
                return fail("a comma or }} is missing");
        }
        return members;
    }

    Result<Json> word(int depth)
    {
        const std::string_view name = m_text.substr(0, m_text.find_first_of(" \t\r\n,:()[]{}\"'"));
        m_text.remove_prefix(name.size());
        // Godot 4's Array[String]([…]).
        if ((name == "Array" || name == "Dictionary") && m_text.starts_with('[')) {
            m_text.remove_prefix(std::min(m_text.find("]("), m_text.size() - 1) + 1);
            return (take('(') ? items(')', depth) : fail("a ( is missing")).map([](const Json& list) {
                return list.empty() ? list : list.front();
            });
        }
        if (!name.empty() && m_text.starts_with('(') && take('('))
            return items(')', depth);
        if (equalsAnyOf(name, {"true", "True", "false", "False"}))
            return Json(name.size() == 4);
        if (equalsAnyOf(name, {"null", "None"}))
            return Json();
        // No field takes these, and as text they get its own message.
        if (equalsAnyOf(name, {"inf", "inf_neg", "-inf", "nan"}))
            return Json(name);
        if (auto number = parseNumber(name))
            return std::move(*number);
        return name.empty() ? fail("a value is missing") : fail("{} is no value", validUtf8(name.substr(0, 60)));
    }

    static bool equalsAnyOf(std::string_view name, std::initializer_list<std::string_view> words)
    {
        return std::ranges::find(words, name) != words.end();
    }

    Result<Json> quoted()
    {
        const char quote = m_text.starts_with('\'') ? '\'' : '"';
        std::string text;
        for (std::size_t i = 1; i < m_text.size(); ++i) {
            if (m_text[i] == quote) {
                m_text.remove_prefix(i + 1);
                return Json(validUtf8(text));
            }
            if (m_text[i] == '\\' && i + 1 < m_text.size())
                i += unescape(m_text.substr(i + 1), text);
            else
                text += m_text[i];
        }
        return fail("a text has no closing quote");
    }

    /// Gives how many characters the escape has after its backslash.
    static std::size_t unescape(std::string_view rest, std::string& text)
    {
        const std::size_t length = rest[0] == 'x' ? 2 : (rest[0] == 'u' ? 4 : (rest[0] == 'U' ? 8 : 0));
        const std::string digits(rest.substr(1, length));
        unsigned code = 0;
        const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), code, 16).ptr;
        if (length > 0 && end == digits.data() + length && code <= 0x10FFFF) {
            appendUtf8(text, code);
            return length + 1;
        }
        const std::size_t letter = std::string_view("bfnrt").find(rest[0]);
        text += letter == std::string_view::npos ? rest[0] : "\b\f\n\r\t"[letter];
        return 1;
    }

    std::string_view& m_text;
};

} // namespace

Result<Json> takeLiteral(std::string_view& text)
{
    return LiteralParser(text).value(0);
}

Result<Json> parseLiteral(std::string_view text)
{
    Result<Json> value = takeLiteral(text);
    if (value && text.find_first_not_of(kBlanks) != std::string_view::npos)
        return fail("there is more after the value");
    return value;
}

std::optional<Json> parseNumber(std::string_view text)
{
    if (text.empty() || text.find_first_not_of("0123456789+-.eE") != std::string_view::npos)
        return std::nullopt;
    std::int64_t whole = 0;
    if (const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), whole);
        error == std::errc() && end == text.data() + text.size())
        return Json(whole);
    std::istringstream stream{std::string(text)};
    stream.imbue(std::locale::classic());
    double number = 0;
    if (stream >> number && stream.eof() && std::isfinite(number))
        return Json(number);
    return std::nullopt;
}

} // namespace garrison
