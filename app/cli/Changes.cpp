#include "app/cli/Changes.h"

#include "core/store/merge/Versions.h"

#include <nlohmann/json.hpp>

namespace garrison {

static Json textOrNull(const std::string& text)
{
    return text.empty() ? Json() : Json(text);
}

Json changesToJson(const std::vector<LayoutChange>& changes)
{
    const auto parsed = [](const std::string& value) {
        return value.empty() ? Json() : Json::parse(withWrittenPaths(value));
    };
    Json list = Json::array();
    for (const LayoutChange& change : changes) {
        list.push_back({{"change", nameOf(change.kind)},
                        {"place", change.place},
                        {"id", textOrNull(change.id)},
                        {"field", textOrNull(change.field)},
                        {"before", parsed(change.before)},
                        {"after", parsed(change.after)}});
    }
    return list;
}

Json conflictsToJson(const std::vector<MergeConflict>& conflicts)
{
    Json list = Json::array();
    for (const MergeConflict& conflict : conflicts) {
        list.push_back({{"place", conflict.place},
                        {"field", textOrNull(conflict.field)},
                        {"message", withWrittenPaths(conflict.message)}});
    }
    return list;
}

} // namespace garrison
