#include "core/import/DiskCache.h"

#include "core/files/Files.h"

#include <algorithm>
#include <vector>

namespace garrison {

const char* importCodeStamp();

namespace {

constexpr std::string_view kEntryExtension = ".garrison-cache";
constexpr std::size_t kChecksumLength = 16;

std::string checksumOf(Hash key, std::string_view bytes)
{
    return key.addValue(contentHashOf(bytes)).hex();
}

} // namespace

std::uint64_t contentHashOf(std::string_view bytes)
{
    return quickHash(std::as_bytes(std::span(bytes)));
}

DiskCache::DiskCache(std::string folder, std::uintmax_t capacity)
    : m_folder(std::move(folder))
    , m_capacity(capacity)
{
}

std::string DiskCache::pathOf(Hash key) const
{
    return fmt::format("{}/{}{}", m_folder, key.add(std::string_view(importCodeStamp())).hex(), kEntryExtension);
}

std::optional<std::string> DiskCache::find(const Hash& key) const
{
    if (!isOn())
        return std::nullopt;
    const std::string path = pathOf(key);
    auto bytes = readFile(path);
    if (!bytes || bytes->size() < kChecksumLength)
        return std::nullopt;
    const std::string checksum = bytes->substr(bytes->size() - kChecksumLength);
    bytes->resize(bytes->size() - kChecksumLength);
    if (checksum != checksumOf(key, *bytes))
        return std::nullopt;
    std::error_code ignored;
    std::filesystem::last_write_time(toPath(path), std::filesystem::file_time_type::clock::now(), ignored);
    return std::move(*bytes);
}

void DiskCache::store(const Hash& key, std::string bytes) const
{
    if (!isOn() || bytes.size() > m_capacity)
        return;
    bytes += checksumOf(key, bytes);
    if (writeFile(pathOf(key), bytes))
        trim();
}

void DiskCache::trim() const
{
    namespace fs = std::filesystem;
    std::vector<std::pair<fs::file_time_type, fs::path>> entries;
    std::error_code error;
    for (fs::directory_iterator entry(toPath(m_folder), error), end; !error && entry != end; entry.increment(error)) {
        std::error_code gone;
        if (entry->path().extension() == kEntryExtension)
            entries.emplace_back(entry->last_write_time(gone), entry->path());
    }
    std::ranges::sort(entries, std::greater());
    std::uintmax_t total = 0;
    for (const auto& [time, path] : entries) {
        const std::uintmax_t size = fs::file_size(path, error);
        total += error ? 0 : size;
        if (total > m_capacity)
            fs::remove(path, error);
    }
}

} // namespace garrison
