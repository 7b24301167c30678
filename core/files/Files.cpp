#include "core/files/Files.h"

#include "core/files/StagedFile.h"

#include <algorithm>
#include <cerrno>
#include <fstream>

namespace garrison {

namespace fs = std::filesystem;

namespace {

constexpr std::uintmax_t kLargestFile = std::uintmax_t(2) << 30; // bytes

} // namespace

fs::path toPath(std::string_view path)
{
    return std::u8string(path.begin(), path.end());
}

std::string fromPath(const fs::path& path)
{
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

bool isAbsolutePath(std::string_view path)
{
    // A drive letter counts on every system, so that a layout from Windows keeps its paths through a save elsewhere.
    return path.starts_with('/') || (path.size() > 2 && path.substr(1, 2) == ":/");
}

std::string absolutePath(std::string_view path, std::string_view folder)
{
    std::string text(path);
    std::ranges::replace(text, '\\', '/');
    if (text.empty() || isAbsolutePath(text))
        return fromPath(toPath(text).lexically_normal());
    std::error_code ignored;
    return fromPath(fs::absolute(toPath(folder) / toPath(text), ignored).lexically_normal());
}

std::string relativePath(std::string_view path, std::string_view folder)
{
    const fs::path relative = toPath(path).lexically_relative(toPath(folder));
    return relative.empty() || path.empty() ? std::string(path) : fromPath(relative);
}

std::string folderOf(std::string_view file)
{
    return fromPath(followLinks(toPath(file)).parent_path());
}

std::string fileNameOf(std::string_view path)
{
    return fromPath(toPath(path).filename());
}

std::string extensionOf(std::string_view path)
{
    std::string extension = fromPath(toPath(path).extension());
    for (char& c : extension)
        c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return extension;
}

bool fileExists(std::string_view path)
{
    std::error_code ignored;
    return fs::is_regular_file(toPath(path), ignored);
}

Result<std::string> readFile(std::string_view path)
{
    std::error_code error;
    const std::uintmax_t size = fs::file_size(toPath(path), error);
    if (error)
        return fail("{}: cannot be read: {}", path, error.message());
    if (size > kLargestFile)
        return fail("{}: is {} MB, and the limit is {} MB", path, size >> 20, kLargestFile >> 20);

    std::string bytes(size, '\0');
    std::ifstream file(toPath(path), std::ios::binary);
    if (!file || !file.read(bytes.data(), static_cast<std::streamsize>(size)))
        return fail("{}: cannot be read: {}", path, std::generic_category().message(errno));
    if (bytes.starts_with("version https://git-lfs."))
        return fail("{}: is a Git LFS pointer, not the file itself. Fetch it with `git lfs pull`.", path);
    return bytes;
}

Result<> checkReplaceable(std::string_view path)
{
    std::error_code ignored;
    const fs::file_status old = fs::status(toPath(path), ignored);
    if (fs::exists(old) && !fs::is_regular_file(old))
        return fail("{}: cannot be written: it is a folder or a device, not a file", path);
    // A rename would replace it regardless, and read-only is how Perforce says that a file is not checked out.
    if (fs::exists(old) && (old.permissions() & fs::perms::owner_write) == fs::perms::none)
        return fail("{}: cannot be written: the file is read-only", path);
    return {};
}

Result<> writeFile(std::string_view path, std::string_view bytes)
{
    if (bytes.size() > kLargestFile)
        return fail("{}: would be {} MB, and the limit is {} MB", path, bytes.size() >> 20, kLargestFile >> 20);
    Result<StagedFile> staged = StagedFile::make(path, bytes);
    return staged ? staged->commit() : fail(staged.error());
}

} // namespace garrison
