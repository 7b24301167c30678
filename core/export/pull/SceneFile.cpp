#include "core/export/pull/SceneFile.h"

#include "core/export/pull/Literal.h"
#include "core/layout/json/JsonText.h"

#include <algorithm>

namespace garrison {

namespace {

void skipBlanksAndComments(std::string_view& text)
{
    for (;;) {
        text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
        if (!text.starts_with(';'))
            return;
        text.remove_prefix(std::min(text.find('\n'), text.size()));
    }
}

Result<> takeAssignment(std::string_view& text, Json& into)
{
    if (text.starts_with("<<<<<<<"))
        return fail("holds an unresolved merge conflict");
    const std::size_t sign = text.find_first_of("=\n");
    if (sign == std::string_view::npos || text[sign] != '=')
        return fail("an = is missing");
    const std::string_view key = text.substr(0, sign);
    text.remove_prefix(sign + 1);
    return takeLiteral(text).map(
        [&](Json value) { into[validUtf8(key.substr(0, key.find_last_not_of(' ') + 1))] = std::move(value); });
}

Result<> takeHeading(std::string_view& text, SceneSection& section)
{
    const std::size_t end = std::min(text.find_first_of(" ]\n"), text.size());
    section.tag = text.substr(1, end - 1);
    text.remove_prefix(end);
    for (skipBlanksAndComments(text); !text.starts_with(']'); skipBlanksAndComments(text)) {
        if (Result<> taken = takeAssignment(text, section.attributes); !taken)
            return taken;
    }
    text.remove_prefix(1);
    return {};
}

} // namespace

std::string SceneSection::attribute(const char* name) const
{
    const auto found = attributes.find(name);
    return found != attributes.end() && found->is_string() ? found->get<std::string>() : "";
}

Result<std::vector<SceneSection>> parseSceneFile(std::string_view text)
{
    std::string_view rest = text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    skipBlanksAndComments(rest);
    if (!rest.starts_with("[gd_scene") && !rest.starts_with("<<<<<<<"))
        return fail("is not a Godot scene in text form");
    std::vector<SceneSection> sections(1);
    for (; !rest.empty(); skipBlanksAndComments(rest)) {
        const Result<> taken = rest.starts_with('[') ? takeHeading(rest, sections.emplace_back())
                                                     : takeAssignment(rest, sections.back().properties);
        if (!taken) {
            const auto line = 1 + std::ranges::count(text.substr(0, text.size() - rest.size()), '\n');
            return failIn(fmt::format("line {}", line), taken.error());
        }
    }
    return sections;
}

} // namespace garrison
