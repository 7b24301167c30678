#include "core/export/WriteTogether.h"

#include "core/files/Files.h"
#include "core/files/StagedFile.h"

namespace garrison {

namespace {

struct Replacement {
    std::string path;
    StagedFile staged;
    bool isNew;
    Result<std::string> oldBytes;
};

bool putBack(const Replacement& done)
{
    std::error_code ignored;
    if (done.isNew)
        return std::filesystem::remove(followLinks(toPath(done.path)), ignored);
    return done.oldBytes && writeFile(done.path, *done.oldBytes);
}

} // namespace

Result<> writeTogether(const std::string& folder, std::span<const ExportFile> files)
{
    // All that takes room on the disk is done before any file is replaced.
    std::vector<Replacement> replacements;
    for (const ExportFile& file : files) {
        const std::string path = absolutePath(file.name, folder);
        Result<std::string> oldBytes = readFile(path);
        if (oldBytes == file.bytes)
            continue;
        Result<StagedFile> staged = StagedFile::make(path, file.bytes);
        if (!staged)
            return fail("{}. No file was changed.", staged.error().message);
        replacements.push_back({path, std::move(*staged), !fileExists(path), std::move(oldBytes)});
    }

    for (std::size_t i = 0; i < replacements.size(); ++i) {
        const Result<> committed = replacements[i].staged.commit();
        if (committed)
            continue;
        std::string changed;
        for (const Replacement& done : std::span(replacements).first(i)) {
            if (!putBack(done))
                changed += (changed.empty() ? "" : ", ") + fileNameOf(done.path);
        }
        if (changed.empty())
            return fail("{}. No file was changed.", committed.error().message);
        return fail("{}. The folder now mixes two exports, since these could not be put back: {}. Export again.",
                    committed.error().message, changed);
    }
    return {};
}

} // namespace garrison
