#include "core/store/merge/Merge.h"
#include "app/cli/Command.h"
#include "app/cli/Console.h"
#include "core/store/merge/Versions.h"

#include <nlohmann/json.hpp>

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
        const auto base = loadVersion(m_base, m_ours, true);
        const auto ours = loadVersion(m_ours, m_ours);
        const auto theirs = loadVersion(m_theirs, m_ours);
        for (const Result<Layout>* version : {&base, &ours, &theirs}) {
            if (!*version)
                return fail(version->error());
        }
        const auto merged = mergeLayouts(*base, *ours, *theirs);
        if (!merged)
            return fail(merged.error());
        if (const Result<> saved = saveVersion(merged->layout, m_output, m_ours); !saved)
            return fail(saved.error());
        if (m_isJson)
            printAsJson(*merged);
        else
            printForPeople(*merged);
        return merged->conflicts.empty() ? Outcome::Fine : Outcome::FoundSomething;
    }

private:
    static void printForPeople(const MergeResult& merged)
    {
        for (const auto& [wanted, given] : merged.renamed)
            fmt::print("renamed: both sides used the name \"{}\", so theirs is now \"{}\"\n", wanted, given);
        for (const MergeConflict& conflict : merged.conflicts) {
            fmt::print("conflict: {}: {}{}{}\n", conflict.place, conflict.field, conflict.field.empty() ? "" : ": ",
                       withWrittenPaths(conflict.message));
        }
    }

    static void printAsJson(const MergeResult& merged)
    {
        Json json{{"conflicts", Json::array()}, {"renamed", Json::array()}};
        for (const MergeConflict& conflict : merged.conflicts) {
            json["conflicts"].push_back({{"place", conflict.place},
                                         {"field", conflict.field.empty() ? Json() : Json(conflict.field)},
                                         {"message", withWrittenPaths(conflict.message)}});
        }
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
