#include "core/files/StagedFile.h"

#include "core/files/Files.h"

#include <cerrno>
#include <ctime>
#include <random>
#include <tuple>
#include <utility>

#ifdef _WIN32
#include <io.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace garrison {

namespace fs = std::filesystem;

namespace {

#ifdef _WIN32
// Windows lets nobody remove or rename an open file, and a new file takes its access rights from its folder.
constexpr bool kRenamesOpenFiles = false;

std::FILE* createHeld(const fs::path& path, const fs::path& /*model*/)
{
    return _wfopen(path.c_str(), L"wbx");
}

int syncToDisk(std::FILE* file)
{
    return _commit(_fileno(file));
}

void removeUnlessHeld(const fs::path& path)
{
    _wremove(path.c_str());
}
#else
constexpr bool kRenamesOpenFiles = true;

/// With the permissions of `model`, if that exists, before it holds any bytes.
std::FILE* createHeld(const fs::path& path, const fs::path& model)
{
    std::FILE* file = std::fopen(path.c_str(), "wbxe");
    if (!file)
        return nullptr;
    flock(fileno(file), LOCK_EX);
    if (struct stat old{}; stat(model.c_str(), &old) == 0) {
        // Only root may give a file away, but anyone in the group may keep the group.
        if (fchown(fileno(file), old.st_uid, old.st_gid) != 0)
            std::ignore = fchown(fileno(file), static_cast<uid_t>(-1), old.st_gid);
        fchmod(fileno(file), old.st_mode & ~static_cast<mode_t>(S_IFMT));
    }
    return file;
}

int syncToDisk(std::FILE* file)
{
    return fsync(fileno(file));
}

void removeUnlessHeld(const fs::path& path)
{
    const int file = open(path.c_str(), O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return;
    // An empty one may be so new that its writer has yet to lock it.
    struct stat facts { };
    const bool mayBeNew = fstat(file, &facts) != 0 || (facts.st_size == 0 && std::time(nullptr) - facts.st_mtime < 2);
    if (!mayBeNew && flock(file, LOCK_EX | LOCK_NB) == 0)
        unlink(path.c_str());
    close(file);
}
#endif

/// Unity and Godot pass over a name that starts with a dot.
std::string hiddenName(unsigned number)
{
    return fmt::format(".garrison-{:08x}.tmp", number);
}

void removeAbandonedIn(const fs::path& folder)
{
    const std::size_t length = hiddenName(0).size();
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        const std::string name = fromPath(entry->path().filename());
        if (name.size() == length && name.starts_with(".garrison-") && name.ends_with(".tmp"))
            removeUnlessHeld(entry->path());
    }
}

} // namespace

fs::path followLinks(const fs::path& path)
{
    constexpr int kMostLinks = 40;
    std::error_code error;
    fs::path end = fs::absolute(path, error);
    // weakly_canonical() stops at a link to nothing.
    for (int links = 0; links < kMostLinks && fs::is_symlink(end, error); ++links)
        end = end.parent_path() / fs::read_symlink(end, error);
    const fs::path followed = fs::weakly_canonical(end, error);
    return error ? end : followed;
}

StagedFile::StagedFile(std::string_view path)
    : m_name(path)
    , m_target(followLinks(toPath(path)))
    , m_file(nullptr, [](std::FILE* file) { return std::fclose(file); })
{
}

StagedFile::StagedFile(StagedFile&& other) noexcept
    : m_name(std::move(other.m_name))
    , m_target(std::move(other.m_target))
    , m_hidden(std::exchange(other.m_hidden, {}))
    , m_file(std::move(other.m_file))
{
}

StagedFile::~StagedFile()
{
    m_file.reset();
    if (std::error_code ignored; !m_hidden.empty())
        fs::remove(m_hidden, ignored);
}

Result<StagedFile> StagedFile::make(std::string_view path, std::string_view bytes)
{
    if (const Result<> allowed = checkReplaceable(path); !allowed)
        return fail(allowed.error());
    StagedFile staged(path);
    if (const std::error_code error = staged.write(bytes))
        return fail("{}: cannot be written: {}", path, error.message());
    return staged;
}

std::error_code StagedFile::write(std::string_view bytes)
{
    std::error_code ignored;
    if (fs::is_symlink(m_target, ignored))
        return std::make_error_code(std::errc::too_many_symbolic_link_levels);
    const fs::path folder = m_target.parent_path();
    fs::create_directories(folder, ignored);
    removeAbandonedIn(folder);

    const fs::path hidden = folder / hiddenName(std::random_device()());
    m_file.reset(createHeld(hidden, m_target));
    if (!m_file)
        return {errno, std::generic_category()};
    m_hidden = hidden;
    // Without the sync, a power cut after the rename could leave an empty file.
    const bool isWritten = bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, m_file.get()) == 1;
    if (!isWritten || std::fflush(m_file.get()) != 0 || syncToDisk(m_file.get()) != 0)
        return {errno, std::generic_category()};
    return {};
}

Result<> StagedFile::commit()
{
    if constexpr (!kRenamesOpenFiles)
        m_file.reset();
    std::error_code error;
    fs::rename(m_hidden, m_target, error);
    if (error)
        return fail("{}: cannot be written: {}", m_name, error.message());
    m_hidden.clear();
    m_file.reset();
    return {};
}

} // namespace garrison
