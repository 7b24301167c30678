#include "core/export/Export.h"

#include "app/cli/Command.h"
#include "app/cli/Console.h"
#include "app/cli/Open.h"
#include "app/cli/Uninterrupted.h"
#include "core/analysis/problems/Problems.h"
#include "core/import/WorldLoader.h"

namespace garrison {

class ExportCommand : public Command {
public:
    void declare(Arguments& arguments) override
    {
        std::vector<std::string> names;
        for (const ExportFormat& format : exportFormats())
            names.emplace_back(format.name);
        arguments.layout(m_request.layoutPath);
        arguments.variant(m_variant);
        arguments.add("--to", m_format, "The engine or format").oneOf(names).required();
        arguments.add("-o,--output", m_request.folder, "The folder to write into").shownAs("DIR").required();
        arguments.add("--force", m_isForced, "Export although the layout has errors");
        arguments.add("--data-only", m_request.isDataOnly, "Leave out the Unreal or Unity classes and importer");
        arguments.example("garrison export keep.garrison --to unity -o Game/Assets/Garrison");
    }

    Result<Outcome> run() override
    {
        m_request.format = exportFormatNamed(m_format);
        const Result<Layout> whole = openLayout(m_request.layoutPath);
        const Result<Layout> layout = whole ? pickVariant(*whole, m_request.layoutPath, m_variant) : whole;
        if (!layout)
            return fail(layout.error());
        if (m_isForced && !m_request.format->needsWorld)
            return write(*layout, nullptr);

        const auto world = WorldLoader().world(*layout, ConsoleProgress());
        if (!world)
            return fail(world.error());
        return !m_isForced && reportErrors(*whole, **world) ? Outcome::FoundSomething : write(*layout, world->get());
    }

private:
    bool reportErrors(const Layout& whole, const World& world) const
    {
        std::vector<Problem> problems = findVariantProblems(whole, m_variant);
        std::ranges::move(findProblems(world.layout, world.level.get(), &world), std::back_inserter(problems));
        std::size_t errors = 0;
        for (const Problem& problem : problems) {
            if (problem.code == "level-forward")
                printMessage("warning: " + problem.message);
            if (problem.severity != Severity::Error)
                continue;
            printMessage(
                fmt::format("{}: {}", problem.entity.empty() ? m_request.layoutPath : problem.entity, problem.message));
            ++errors;
        }
        if (errors > 0) {
            printMessage(fmt::format("{} has {}, so nothing was exported. --force exports it as it is.",
                                     m_request.layoutPath, counted(errors, "error")));
        }
        return errors > 0;
    }

    Result<Outcome> write(const Layout& layout, const World* world) const
    {
        if (const std::string warning = exportWarning(layout, *m_request.format); !warning.empty())
            printMessage("warning: " + warning);
        const std::vector<std::string> unpulled = unpulledFiles(m_request);
        const Uninterrupted whole;
        return exportLayout(layout, m_request, world).map([&](const std::vector<std::string>& files) {
            for (const std::string& file : unpulled)
                printMessage("warning: " + keptEditsWarning(m_request, file));
            printMessage(fmt::format("exported {} as {} in {}", counted(layout.entities.size(), "entity", "entities"),
                                     files.size() == 1 ? files.front() : counted(files.size(), "file"),
                                     m_request.folder));
            return Outcome::Fine;
        });
    }

    ExportRequest m_request;
    std::string m_variant;
    std::string m_format;
    bool m_isForced = false;
};

GARRISON_COMMAND(ExportCommand, "export", "Write a layout for an engine, a spreadsheet or the AI library");

} // namespace garrison
