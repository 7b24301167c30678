#include "core/export/WriteTogether.h"

#include "core/layout/References.h"
#include "core/layout/files/Files.h"

namespace garrison {

namespace {

namespace fs = std::filesystem;

struct Replacement {
    fs::path target;
    fs::path fresh;
    fs::path old; ///< A copy to go back to. Empty if there was no file.
};

/// Does all that takes room on the disk, before any file is replaced.
Result<std::vector<Replacement>> prepare(const std::string& folder, const fs::path& stage,
                                         std::span<const ExportFile> files)
{
    std::vector<Replacement> replacements;
    for (const ExportFile& file : files) {
        const std::string path = absolutePath(file.name, folder);
        if (readFile(path) == file.bytes)
            continue;
        if (const Result<> replaceable = checkReplaceable(path); !replaceable)
            return fail(replaceable.error());

        Replacement next{toPath(path), stage / fmt::format("{}.new", replacements.size()), {}};
        std::error_code error;
        fs::create_directories(next.target.parent_path(), error);
        if (!error && fileExists(path)) {
            next.old = stage / fmt::format("{}.old", replacements.size());
            fs::create_directories(stage, error);
            fs::copy_file(next.target, next.old, error);
        }
        if (error)
            return fail("{}: cannot be written: {}", path, error.message());
        if (const Result<> written = writeFile(fromPath(next.fresh), file.bytes); !written)
            return failIn(path, written.error());
        replacements.push_back(std::move(next));
    }
    return replacements;
}

Result<> commit(std::span<const Replacement> replacements)
{
    for (std::size_t i = 0; i < replacements.size(); ++i) {
        std::error_code error;
        fs::rename(replacements[i].fresh, replacements[i].target, error);
        if (!error)
            continue;
        for (const Replacement& done : replacements.first(i)) {
            if (std::error_code ignored; done.old.empty())
                fs::remove(done.target, ignored);
            else
                fs::rename(done.old, done.target, ignored);
        }
        return fail("{}: cannot be written: {}", fromPath(replacements[i].target), error.message());
    }
    return {};
}

} // namespace

Result<> writeTogether(const std::string& folder, std::span<const ExportFile> files)
{
    // Unity and Godot pass over a folder whose name starts with a dot.
    const fs::path stage = toPath(folder) / (".garrison-" + randomId());
    Result<> result = prepare(folder, stage, files).and_then(commit);
    std::error_code ignored;
    fs::remove_all(stage, ignored);
    return result;
}

} // namespace garrison
