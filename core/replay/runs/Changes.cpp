#include "core/replay/runs/Changes.h"

#include "core/replay/explain/Wording.h"

#include <fmt/ranges.h>

#include <map>

namespace garrison {

std::vector<std::string> changesBetween(const Signature& then, const Signature& now)
{
    using Part = Signature::Part;
    const auto keyOf = [](const Part& part) { return std::pair(part.sort, part.id.empty() ? part.name : part.id); };
    const auto titleOf = [](const Part& part) { return fmt::format("{} \"{}\"", wordsOf(part.sort), part.name); };
    std::map<std::pair<std::string, std::string>, const Part*> left;
    for (const Part& part : then.parts)
        left[keyOf(part)] = &part;

    std::vector<std::string> changes;
    std::vector<std::string> wholes;
    for (const Part& part : now.parts) {
        const auto old = left.extract(keyOf(part));
        if (!old)
            changes.push_back(titleOf(part) + " was added");
        else if (old.mapped()->name != part.name)
            changes.push_back(fmt::format("{} was renamed \"{}\"", titleOf(*old.mapped()), part.name));
        else if (old.mapped()->hash != part.hash && !part.name.empty())
            changes.push_back(titleOf(part) + " was changed");
        else if (old.mapped()->hash != part.hash)
            wholes.push_back(part.sort);
    }
    for (const auto& entry : left)
        changes.push_back(titleOf(*entry.second) + " was removed");
    // The navmeshes and the order mostly change with something else, and are then no news.
    for (const std::string& whole : wholes) {
        if (changes.empty() || whole == "settings" || whole == "level mesh")
            changes.push_back("the " + whole + " changed");
    }
    return changes;
}

std::string mismatchBetween(const Signature& then, const Signature& now)
{
    constexpr std::size_t kMostNamed = 5;
    std::string text;
    if (then.release != now.release)
        text = fmt::format("It was made with Garrison {}, and this is {}.", then.release, now.release);
    const std::vector<std::string> changes = changesBetween(then, now);
    if (changes.empty())
        return text;
    const auto named = std::span(changes).first(std::min(changes.size(), kMostNamed));
    return fmt::format(
        "{}{}It was made with {}: {}{}.", text, text.empty() ? "" : " ",
        then.variant == now.variant ? "another layout" : fmt::format("the layout's variant \"{}\"", then.variant),
        fmt::join(named, ", "),
        named.size() < changes.size() ? fmt::format(", and {} more", changes.size() - named.size()) : "");
}

} // namespace garrison
