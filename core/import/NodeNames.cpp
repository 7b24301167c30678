#include "core/import/NodeNames.h"

#include "core/layout/Property.h"

#include <algorithm>

namespace garrison {

std::optional<std::string_view> collisionSubject(std::string_view name)
{
    for (const std::string_view prefix : {"UCX_", "UBX_", "USP_", "UCP_"}) {
        if (equalsIgnoringCase(name.substr(0, prefix.size()), prefix))
            return name.substr(prefix.size());
    }
    return std::nullopt;
}

bool hasImportHint(std::string_view name, std::string_view hint)
{
    const std::string_view stem = unnumbered(name);
    return stem.size() > hint.size() && equalsIgnoringCase(stem.substr(stem.size() - hint.size()), hint)
        && std::string_view("-_$").find(stem[stem.size() - hint.size() - 1]) != std::string_view::npos;
}

bool isConvexHull(std::string_view name)
{
    return collisionSubject(name) || hasImportHint(name, "convcolonly");
}

std::string_view unnumbered(std::string_view name)
{
    const std::size_t last = name.find_last_not_of("0123456789");
    const bool isNumbered = last != std::string_view::npos && last + 1 < name.size();
    return isNumbered && (name[last] == '_' || name[last] == '.') ? name.substr(0, last) : name;
}

std::optional<DetailName> detailNameOf(std::string_view name)
{
    constexpr std::string_view kMark = "_LOD";
    // Blender's copies end in ".001", Unreal's in "_2", Unity's in " (1)", and 3ds Max's in "001".
    const std::size_t end = name.find_last_not_of("0123456789._ ()") + 1;
    if (end <= kMark.size() || end == name.size() || name[end] < '0' || name[end] > '9'
        || !equalsIgnoringCase(name.substr(end - kMark.size(), kMark.size()), kMark))
        return std::nullopt;
    const std::size_t digits = std::min(name.find_first_not_of("0123456789", end), name.size()) - end;
    const std::size_t length = digits == 2 || digits == 5 ? 2 : 1;
    const int level = length == 2 ? (name[end] - '0') * 10 + name[end + 1] - '0' : name[end] - '0';
    return DetailName{name.substr(0, end - kMark.size()), level, name.substr(end + length)};
}

} // namespace garrison
