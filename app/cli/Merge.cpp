#include "core/store/merge/Merge.h"
#include "app/cli/Changes.h"
#include "app/cli/Command.h"
#include "app/cli/Console.h"
#include "app/cli/Uninterrupted.h"
#include "core/files/Files.h"
#include "core/store/merge/Versions.h"

#include <QProcess>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace garrison {

class MergeCommand : public Command {
public:
    void declare(Arguments& arguments) override
    {
        arguments.add("BASE", m_base, "The layout that both started from").required();
        arguments.add("OURS", m_ours, "Our version, whose value stays in a conflict").required();
        arguments.add("THEIRS", m_theirs, "Their version").required();
        arguments.add("-o,--output", m_output, "Where to write the result, conflicts or not").required().shownAs("OUT");
        arguments.json(m_isJson);
        arguments.example("As Git's driver:\n  git config merge.garrison.driver \"garrison merge %O %A %B -o %A\"\n"
                          "  echo \"*.garrison diff=garrison merge=garrison\" >> .gitattributes");
    }

    Result<Outcome> run() override
    {
        // When both sides added the file, Git's base is empty.
        auto base = loadVersion(m_base, m_ours, true);
        auto ours = loadVersion(m_ours, m_ours);
        auto theirs = loadVersion(m_theirs, m_ours);
        for (const Result<Layout>* version : {&base, &ours, &theirs}) {
            if (!*version)
                return fail(version->error());
        }
        // In a rebase, Git's "ours" is the branch being rebased onto, and "theirs" is the user's own commit.
        const MergeSides sides = isGitRebasing() ? MergeSides{"upstream", "yours"} : MergeSides();
        const auto merged = mergeLayouts(std::move(*base), std::move(*ours), std::move(*theirs), sides);
        if (!merged)
            return fail(merged.error());
        if (const Result<> saved = save(merged->layout); !saved)
            return fail(saved.error());
        if (m_isJson)
            printAsJson(*merged);
        else
            printForPeople(*merged, sides);
        return merged->conflicts.empty() ? Outcome::Fine : Outcome::FoundSomething;
    }

private:
    /// Whether Git runs this as its driver, for a rebase.
    bool isGitRebasing() const
    {
        if (!fileNameOf(m_ours).starts_with(".merge_file_"))
            return false;
        QProcess git;
        git.start("git", {"rev-parse", "--git-path", "rebase-merge", "--git-path", "rebase-apply/rebasing"});
        git.waitForFinished();
        return std::ranges::any_of(git.readAllStandardOutput().split('\n'), [](const QByteArray& marker) {
            std::error_code absent;
            return std::filesystem::exists(toPath(marker.trimmed().toStdString()), absent);
        });
    }

    Result<> save(const Layout& layout) const
    {
        const Uninterrupted whole;
        return saveVersion(layout, m_output, m_ours);
    }

    static void printForPeople(const MergeResult& merged, MergeSides sides)
    {
        for (const auto& [wanted, given] : merged.renamed)
            fmt::print("renamed: both sides used the name \"{}\", so {} is now \"{}\"\n", wanted, sides.theirs, given);
        for (const MergeConflict& conflict : merged.conflicts)
            fmt::print("conflict: {}\n", withWrittenPaths(conflict.text()));
    }

    static void printAsJson(const MergeResult& merged)
    {
        Json json{{"conflicts", conflictsToJson(merged.conflicts)}, {"renamed", Json::array()}};
        for (const auto& [wanted, given] : merged.renamed)
            json["renamed"].push_back({{"from", wanted}, {"to", given}});
        printJson(json);
    }

    std::string m_base;
    std::string m_ours;
    std::string m_theirs;
    std::string m_output;
    bool m_isJson = false;
};

GARRISON_COMMAND(MergeCommand, "merge", "Merge two versions of a layout by entity and field");

} // namespace garrison
