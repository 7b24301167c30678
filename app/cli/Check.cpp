#include "app/cli/Command.h"
#include "app/cli/Console.h"
#include "app/cli/Open.h"
#include "core/analysis/problems/Problems.h"
#include "core/import/WorldLoader.h"
#include "core/store/Store.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

namespace garrison {

class CheckCommand : public Command {
public:
    void declare(Arguments& arguments) override
    {
        arguments.layout(m_path);
        arguments.add("--strict", m_isStrict, "Exit 1 for a warning too");
        arguments.add("--fix", m_codesToFix, "Apply the quick fixes of the problems with this code, and save")
            .shownAs("CODE");
        arguments.json(m_isJson);
    }

    Result<Outcome> run() override
    {
        auto layout = openLayout(m_path);
        if (!layout)
            return fail(layout.error());
        auto problems = problemsOf(*layout);
        for (const std::string& code : m_codesToFix) {
            if (problems && fix(*layout, *problems, code))
                problems = problemsOf(*layout);
        }
        if (!problems)
            return fail(problems.error());
        if (const Result<> saved = m_isChanged ? saveLayout(*layout, m_path) : Result<>(); !saved)
            return fail(saved.error());

        const auto errors =
            static_cast<std::size_t>(std::ranges::count(*problems, Severity::Error, &Problem::severity));
        if (m_isJson)
            printAsJson(*problems);
        else
            printForPeople(*problems, errors);
        return errors > 0 || (m_isStrict && !problems->empty()) ? Outcome::FoundSomething : Outcome::Fine;
    }

private:
    Result<std::vector<Problem>> problemsOf(const Layout& layout)
    {
        const auto level = m_loader.level(layout.level, ConsoleProgress());
        // An error with a code is a problem of the level. Without one, the mesh is bad input like any other file.
        if (!level && level.error().code.empty())
            return fail(level.error());
        const auto world =
            level.and_then([&](const auto& loaded) { return m_loader.world(layout, loaded, ConsoleProgress()); });

        std::vector<Problem> problems =
            findProblems(layout, level ? level->get() : nullptr, world ? world->get() : nullptr);
        if (!world)
            problems.insert(problems.begin(),
                            problemOfBuildError(world.error(), level ? level->get() : nullptr, layout.settings.nav));
        return problems;
    }

    /// Takes in the fixes that the window offers as one with this code's. Says whether there were any.
    bool fix(Layout& layout, const std::vector<Problem>& problems, const std::string& code)
    {
        std::set<std::string> batches;
        for (const Problem& problem : problems) {
            if (problem.fix && problem.code == code && !problem.fix->titleForAll.empty())
                batches.insert(problem.fix->titleForAll);
        }
        bool isAny = false;
        for (const Problem& problem : problems) {
            if (!problem.fix || (problem.code != code && !batches.contains(problem.fix->titleForAll)))
                continue;
            problem.fix->apply(layout);
            printMessage(
                fmt::format("fixed: {}: {}", problem.entity.empty() ? m_path : problem.entity, problem.fix->title));
            isAny = m_isChanged = true;
        }
        if (!isAny)
            printMessage(fmt::format("no \"{}\" problem has a quick fix", code));
        return isAny;
    }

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
    std::vector<std::string> m_codesToFix;
    WorldLoader m_loader;
    bool m_isChanged = false;
    bool m_isStrict = false;
    bool m_isJson = false;
};

GARRISON_COMMAND(CheckCommand, "check", "List a layout's problems");

} // namespace garrison
