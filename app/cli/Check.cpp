#include "app/cli/Command.h"
#include "app/cli/Console.h"
#include "app/cli/Open.h"
#include "core/analysis/problems/Problems.h"
#include "core/import/WorldLoader.h"
#include "core/layout/Variants.h"
#include "core/store/Store.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>
#include <set>

namespace garrison {

class CheckCommand : public Command {
public:
    void declare(Arguments& arguments) override
    {
        arguments.layout(m_path);
        arguments.variant(m_variant);
        arguments.add("--strict", m_isStrict, "Exit 1 for a warning too");
        arguments.add("--fix", m_codesToFix, "Apply the quick fixes of the problems with this code, and save")
            .shownAs("CODE");
        arguments.json(m_isJson);
        arguments.example("Without --variant it checks every variant, and says in which each problem is.");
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
    struct Found : Problem {
        std::vector<std::string> variants; ///< Those that have it. Empty if the layout has none.
    };

    /// A problem that several variants share is listed once.
    Result<std::vector<Found>> problemsOf(const Layout& layout)
    {
        std::vector<Found> all;
        std::map<std::array<std::string, 3>, std::size_t> places;
        for (const std::string& name : m_variant.empty() ? variantNames(layout) : std::vector{m_variant}) {
            const Result<Layout> resolved = resolveVariant(layout, name);
            if (!resolved)
                return failIn(m_path, resolved.error());
            auto problems = problemsOfResolved(*resolved);
            if (!problems)
                return fail(problems.error());
            std::ranges::move(findVariantProblems(layout, name), std::back_inserter(*problems));
            for (Problem& problem : *problems) {
                std::size_t& place =
                    places.try_emplace({problem.code, problem.entity, problem.message}, all.size()).first->second;
                if (place == all.size() || layout.variants.empty() || all[place].variants.back() == name) {
                    place = all.size();
                    all.push_back({std::move(problem), {}});
                }
                if (!layout.variants.empty())
                    all[place].variants.push_back(name);
            }
        }
        std::ranges::stable_sort(all, {}, &Found::severity);
        return all;
    }

    Result<std::vector<Problem>> problemsOfResolved(const Layout& layout)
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
    bool fix(Layout& layout, const std::vector<Found>& problems, const std::string& code)
    {
        std::set<std::string> batches;
        for (const Found& problem : problems) {
            if (problem.fix && problem.code == code && !problem.fix->titleForAll.empty())
                batches.insert(problem.fix->titleForAll);
        }
        bool isAny = false;
        for (const Found& problem : problems) {
            if (!problem.fix || (problem.code != code && !batches.contains(problem.fix->titleForAll)))
                continue;
            applyFix(layout, problem.variants.empty() ? "" : problem.variants.front(), *problem.fix);
            printMessage(
                fmt::format("fixed: {}: {}", problem.entity.empty() ? m_path : problem.entity, problem.fix->title));
            isAny = m_isChanged = true;
        }
        if (!isAny)
            printMessage(fmt::format("no \"{}\" problem has a quick fix", code));
        return isAny;
    }

    static void printAsJson(const std::vector<Found>& problems)
    {
        Json list = Json::array();
        for (const Found& problem : problems) {
            list.push_back({{"severity", nameOf(problem.severity)},
                            {"code", problem.code},
                            {"entity", problem.entity.empty() ? Json() : Json(problem.entity)},
                            {"message", problem.message}});
            if (!problem.variants.empty())
                list.back().update({{"variant", problem.variants.front()}, {"variants", problem.variants}});
        }
        printJson({{"problems", list}});
    }

    static void printForPeople(const std::vector<Found>& problems, std::size_t errors)
    {
        for (const Found& problem : problems) {
            const std::string in =
                problem.variants.empty() ? "" : fmt::format(" in {}", fmt::join(problem.variants, ", "));
            fmt::print("{}{}: {}{}{} [{}]\n", nameOf(problem.severity), in, problem.entity,
                       problem.entity.empty() ? "" : ": ", problem.message, problem.code);
        }
        fmt::print("{}, {}\n", counted(errors, "error"), counted(problems.size() - errors, "warning"));
    }

    std::string m_path;
    std::string m_variant;
    std::vector<std::string> m_codesToFix;
    WorldLoader m_loader;
    bool m_isChanged = false;
    bool m_isStrict = false;
    bool m_isJson = false;
};

GARRISON_COMMAND(CheckCommand, "check", "List a layout's problems");

} // namespace garrison
