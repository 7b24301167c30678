#include "core/store/merge/Diff.h"
#include "app/cli/Changes.h"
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
            // Not rounded, or a small change would show as none.
            fmt::print("{}\n", Json{{"changes", changesToJson(changes)}}.dump());
        } else {
            if (m_isForGit)
                fmt::print("{}\n", m_files[0]);
            for (const LayoutChange& change : changes)
                fmt::print("{}\n", withWrittenPaths(change.text()));
        }
        return changes.empty() || m_isForGit ? Outcome::Fine : Outcome::FoundSomething;
    }

private:
    std::vector<std::string> m_files;
    bool m_isJson = false;
    bool m_isForGit = false;
};

GARRISON_COMMAND(DiffCommand, "diff", "Compare two layouts by entity and field");

} // namespace garrison
