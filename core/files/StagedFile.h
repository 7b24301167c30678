#pragma once

#include "core/base/Result.h"

#include <cstdio>
#include <filesystem>
#include <memory>

namespace garrison {

/// Absolute, with every link on the way followed, even one to a file that does not exist yet.
std::filesystem::path followLinks(const std::filesystem::path& path);

/// A file's new bytes, whole on the disk in a hidden file beside it, and ready to take its place in one step.
/// The file keeps its permissions and, where the system allows, its owner and group. A link to it stays a link.
///
/// The hidden file goes with this object. If the program is killed first, the next staging in that folder removes it.
class StagedFile {
public:
    /// Makes the folders that are missing. Errors name `path`.
    static Result<StagedFile> make(std::string_view path, std::string_view bytes);

    StagedFile(StagedFile&& other) noexcept;
    StagedFile& operator=(StagedFile&&) = delete;
    ~StagedFile();

    Result<> commit();

private:
    explicit StagedFile(std::string_view path);
    std::error_code write(std::string_view bytes);

    std::string m_name;
    std::filesystem::path m_target;
    std::filesystem::path m_hidden; ///< Empty unless it exists.
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> m_file; ///< Held open, which tells others that it is in use.
};

} // namespace garrison
