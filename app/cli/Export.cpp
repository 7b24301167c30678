#include "core/export/Export.h"
#include "app/cli/Command.h"
#include "app/cli/Console.h"
#include "app/cli/Open.h"

namespace garrison {

class ExportCommand : public Command {
public:
    void declare(Arguments& arguments) override
    {
        std::vector<std::string> names;
        for (const ExportFormat& format : exportFormats())
            names.emplace_back(format.name);
        arguments.layout(m_request.layoutPath);
        arguments.add("--to", m_format, "The engine or format").oneOf(names).required();
        arguments.add("-o,--output", m_request.folder, "The folder to write into").shownAs("DIR").required();
        arguments.add("--data-only", m_request.isDataOnly, "Leave out the Unreal or Unity classes and importer");
        arguments.example("garrison export keep.garrison --to unity -o Game/Assets/Garrison");
    }

    Result<Outcome> run() override
    {
        m_request.format = exportFormatNamed(m_format);
        const Result<Layout> layout = openLayout(m_request.layoutPath);
        if (!layout)
            return fail(layout.error());
        return exportLayout(*layout, m_request).map([&](const std::vector<std::string>& files) {
            printMessage(fmt::format("exported {} as {} in {}", counted(layout->entities.size(), "entity", "entities"),
                                     files.size() == 1 ? files.front() : counted(files.size(), "file"),
                                     m_request.folder));
            return Outcome::Fine;
        });
    }

private:
    ExportRequest m_request;
    std::string m_format;
};

GARRISON_COMMAND(ExportCommand, "export", "Write a layout for an engine, a spreadsheet or the AI library");

} // namespace garrison
