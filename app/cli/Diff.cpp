#include "core/store/merge/Diff.h"
#include "app/cli/Command.h"
#include "core/store/merge/Versions.h"

#include <nlohmann/json.hpp>

namespace garrison {

class DiffCommand : public Command {
public:
    void declare(Arguments& arguments) override
    {
        arguments.add("LAYOUTS", m_files, "The old layout and the new").required();
        arguments.json(m_isJson);
        arguments.add("--git", m_isForGit, "Take the arguments that Git gives a diff driver, and exit 0");
        arguments.example("As Git's driver:\n  git config diff.garrison.command \"garrison diff --git --\"\n"
                          "  echo \"*.garrison diff=garrison merge=garrison\" >> .gitattributes");
    }

    Result<Outcome> run() override
    {
        // Git gives the name and then a file, a hash and a mode for each side, or the name alone during a conflict.
        if (m_isForGit && m_files.size() == 1) {
            fmt::print("{}: not merged yet\n", m_files[0]);
            return Outcome::Fine;
        }
        if (m_isForGit ? m_files.size() < 7 : m_files.size() != 2)
            return fail("diff takes two layouts, or with --git the arguments that Git gives");
        const std::string& oldPath = m_files[m_isForGit ? 1 : 0];
        const std::string& newPath = m_files[m_isForGit ? 4 : 1];
        const auto before = loadVersion(oldPath, newPath, m_isForGit);
        const auto after = loadVersion(newPath, newPath, m_isForGit);
        if (!before || !after)
            return fail((before ? after : before).error());

        const std::vector<LayoutChange> changes = diffLayouts(*before, *after);
        if (m_isJson) {
            printAsJson(changes);
        } else {
            if (m_isForGit)
                fmt::print("{}\n", m_files[0]);
            for (const LayoutChange& change : changes)
                fmt::print("{}\n", withWrittenPaths(describe(change)));
        }
        return changes.empty() || m_isForGit ? Outcome::Fine : Outcome::FoundSomething;
    }

private:
    static std::string describe(const LayoutChange& change)
    {
        if (change.kind == ChangeKind::Reordered)
            return "~ the entities are in another order";
        if (change.field.empty() && change.kind != ChangeKind::Changed)
            return fmt::format("{} {}", change.kind == ChangeKind::Added ? '+' : '-', change.place);
        const auto shown = [](const std::string& value) { return value.empty() || value == "null" ? "unset" : value; };
        return fmt::format("~ {}: {}{}{} -> {}", change.place, change.field, change.field.empty() ? "" : " ",
                           shown(change.before), shown(change.after));
    }

    static void printAsJson(const std::vector<LayoutChange>& changes)
    {
        const auto text = [](const std::string& value) { return value.empty() ? Json() : Json(value); };
        const auto parsed = [](const std::string& value) {
            return value.empty() ? Json() : Json::parse(withWrittenPaths(value));
        };
        Json list = Json::array();
        for (const LayoutChange& change : changes) {
            list.push_back({{"change", nameOf(change.kind)},
                            {"place", change.place},
                            {"id", text(change.id)},
                            {"field", text(change.field)},
                            {"before", parsed(change.before)},
                            {"after", parsed(change.after)}});
        }
        // Not rounded, or a small change would show as none.
        fmt::print("{}\n", Json{{"changes", list}}.dump());
    }

    std::vector<std::string> m_files;
    bool m_isJson = false;
    bool m_isForGit = false;
};

GARRISON_COMMAND(DiffCommand, "diff", "Compare two layouts by entity and field");

} // namespace garrison
