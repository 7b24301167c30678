#include "app/cli/Command.h"
#include "app/cli/Console.h"
#include "app/cli/Open.h"
#include "core/analysis/problems/Problems.h"
#include "core/import/WorldLoader.h"

#include <nlohmann/json.hpp>

namespace garrison {

class CheckCommand : public Command {
public:
    void declare(Arguments& arguments) override
    {
        arguments.layout(m_path);
        arguments.add("--strict", m_isStrict, "Exit 1 for a warning too");
        arguments.json(m_isJson);
    }

    Result<Outcome> run() override
    {
        const auto layout = openLayout(m_path);
        if (!layout)
            return fail(layout.error());
        WorldLoader loader;
        const auto level = loader.level(layout->level, ConsoleProgress());
        // An error with a code is a problem of the level. Without one, the mesh is bad input like any other file.
        if (!level && level.error().code.empty())
            return fail(level.error());
        const auto world =
            level.and_then([&](const auto& loaded) { return loader.world(*layout, loaded, ConsoleProgress()); });

        std::vector<Problem> problems =
            findProblems(*layout, level ? level->get() : nullptr, world ? world->get() : nullptr);
        if (!world)
            problems.insert(problems.begin(),
                            problemOfBuildError(world.error(), level ? level->get() : nullptr, layout->settings.nav));
        const auto errors = static_cast<std::size_t>(std::ranges::count(problems, Severity::Error, &Problem::severity));
        if (m_isJson)
            printAsJson(problems);
        else
            printForPeople(problems, errors);
        return errors > 0 || (m_isStrict && !problems.empty()) ? Outcome::FoundSomething : Outcome::Fine;
    }

private:
    static void printAsJson(const std::vector<Problem>& problems)
    {
        Json list = Json::array();
        for (const Problem& problem : problems) {
            list.push_back({{"severity", nameOf(problem.severity)},
                            {"code", problem.code},
                            {"entity", problem.entity.empty() ? Json() : Json(problem.entity)},
                            {"message", problem.message}});
        }
        printJson({{"problems", list}});
    }

    static void printForPeople(const std::vector<Problem>& problems, std::size_t errors)
    {
        for (const Problem& problem : problems) {
            fmt::print("{}: {}{}{} [{}]\n", nameOf(problem.severity), problem.entity,
                       problem.entity.empty() ? "" : ": ", problem.message, problem.code);
        }
        fmt::print("{}, {}\n", counted(errors, "error"), counted(problems.size() - errors, "warning"));
    }

    std::string m_path;
    bool m_isStrict = false;
    bool m_isJson = false;
};

GARRISON_COMMAND(CheckCommand, "check", "List a layout's problems");

} // namespace garrison
