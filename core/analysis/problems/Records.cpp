#include "core/analysis/problems/Records.h"

#include "core/files/Files.h"

namespace garrison {

void forEachAuthoredRecord(const Layout& layout, const std::function<void(const SurveyedRecord&)>& visit)
{
    const auto visitDefinitions = [&](const Definitions& definitions, const std::string& lead) {
        Definitions::forEachSection([&](const char* key, auto section) {
            for (const auto& [name, definition] : definitions.*section)
                visit({definition.table(), definition, nullptr, fmt::format("{}{} \"{}\": ", lead, key, name)});
        });
    };
    visit({LevelSource::table(), layout.level, nullptr, "level: "});
    visit({Settings::table(), layout.settings, nullptr, "settings: "});
    for (const IncludedFile& file : layout.includes)
        visitDefinitions(file.definitions, fileNameOf(file.path) + ": ");
    visitDefinitions(layout.definitions, "");
    for (const Entity& entity : layout.entities)
        visit({entity.table(), entity, &entity, ""});
}

} // namespace garrison
