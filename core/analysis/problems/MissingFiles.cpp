#include "core/analysis/problems/Survey.h"
#include "core/files/Files.h"

#include <sstream>

namespace garrison {

void checkFiles(Survey& survey)
{
    for (const IncludedFile& file : survey.layout.includes) {
        if (file.error.empty())
            continue;
        std::istringstream lines(file.error);
        for (std::string line; std::getline(lines, line);)
            survey.report(Severity::Error, "include", nullptr, line);
        if (fileExists(file.path))
            continue;
        survey.problems.back().fix =
            QuickFix{"Stop including it", [path = file.path](Layout& layout) {
                         std::erase_if(layout.includes, [&](const IncludedFile& each) { return each.path == path; });
                     }};
    }

    // The built-in models have relative paths, and come with the program.
    const auto checkModel = [&](const std::string& model, const Entity* entity, const std::string& lead) {
        if (isAbsolutePath(model) && !fileExists(model))
            survey.report(Severity::Warning, "missing-model", entity,
                          fmt::format("{}the model {} is missing", lead, model));
    };
    for (const auto& [name, type] : survey.definitions.enemyTypes)
        checkModel(type.model, nullptr, fmt::format("enemy_types \"{}\": ", name));
    survey.forEach<Player>([&](const Entity& entity, const Player& player) { checkModel(player.model, &entity, ""); });
}

} // namespace garrison
