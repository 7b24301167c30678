#include "core/export/pull/Pull.h"

#include "app/cli/Changes.h"
#include "app/cli/Command.h"
#include "app/cli/Console.h"
#include "app/cli/Open.h"
#include "app/cli/Uninterrupted.h"
#include "core/store/Store.h"

#include <nlohmann/json.hpp>

namespace garrison {

class PullCommand : public Command {
public:
    void declare(Arguments& arguments) override
    {
        std::vector<std::string> names;
        for (const ExportFormat& format : exportFormats()) {
            if (format.reader)
                names.emplace_back(format.name);
        }
        arguments.layout(m_request.layoutPath);
        arguments.add("--from", m_format, "The engine or format").oneOf(names).required();
        arguments.add("DIR", m_request.folder, "The folder that it was exported to").required();
        arguments.add("-o,--output", m_output, "Write the result here, and leave LAYOUT as it is").shownAs("OUT");
        arguments.add("--dry-run", m_isDryRun, "List the changes, and write nothing");
        arguments.json(m_isJson);
        arguments.example("garrison pull keep.garrison --from godot4 Game/levels/keep");
    }

    Result<Outcome> run() override
    {
        m_request.format = exportFormatNamed(m_format);
        const Result<Layout> layout = openLayout(m_request.layoutPath);
        if (!layout)
            return fail(layout.error());
        const Result<Pull> pull = readBase(m_request.folder, *m_request.format).and_then([&](const ExportBase& base) {
            return pullEdits(*layout, m_request, base);
        });
        if (!pull)
            return fail(pull.error());
        if (const Result<> saved = m_isDryRun ? Result<>() : save(*pull); !saved)
            return fail(saved.error());
        print(*pull);
        return pull->conflicts.empty() ? Outcome::Fine : Outcome::FoundSomething;
    }

private:
    Result<> save(const Pull& pull) const
    {
        const Uninterrupted whole;
        const std::string& path = m_output.empty() ? m_request.layoutPath : m_output;
        const bool isAsItWas = pull.changes.empty() && path == m_request.layoutPath;
        return (isAsItWas ? Result<>() : saveLayout(pull.layout, path)).and_then([&] {
            return writeBase(m_request.folder, *m_request.format, pull.base).map_error([&](const Error& error) {
                return Error{
                    fmt::format("{} has the edits, but they could not be marked as pulled: {}", path, error.message)};
            });
        });
    }

    void print(const Pull& pull) const
    {
        if (m_isJson) {
            const Json json{{"variant", pull.variant.empty() ? kDefaultVariant : pull.variant},
                            {"changes", changesToJson(pull.changes)},
                            {"conflicts", conflictsToJson(pull.conflicts)},
                            {"notes", pull.notes}};
            fmt::print("{}\n", json.dump(-1, ' ', false, Json::error_handler_t::replace));
            return;
        }
        for (const LayoutChange& change : pull.changes)
            fmt::print("{}\n", change.text());
        for (const MergeConflict& conflict : pull.conflicts)
            fmt::print("conflict: {}\n", conflict.text());
        for (const std::string& note : pull.notes)
            printMessage("note: " + note);
        printMessage(fmt::format("{} {} from {}{}{}", m_isDryRun ? "would pull" : "pulled",
                                 counted(pull.changes.size(), "change"), m_request.folder,
                                 pull.variant.empty() ? "" : fmt::format(" into the variant \"{}\"", pull.variant),
                                 pull.conflicts.empty() ? "" : ", with " + counted(pull.conflicts.size(), "conflict")));
    }

    PullRequest m_request;
    std::string m_format;
    std::string m_output;
    bool m_isDryRun = false;
    bool m_isJson = false;
};

GARRISON_COMMAND(PullCommand, "pull", "Bring back the edits made to an export in an engine or a spreadsheet");

} // namespace garrison
