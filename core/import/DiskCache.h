#pragma once

#include "core/base/Hash.h"

#include <optional>

namespace garrison {

/// quickHash() of text. It may differ between releases, which share no cache entries anyway.
std::uint64_t contentHashOf(std::string_view bytes);

/// A folder of results that are slow to make. It is only ever a shortcut: an entry that is damaged or cannot be
/// written is a miss. Several threads and programs may share one.
class DiskCache {
public:
    static constexpr std::uintmax_t kDefaultCapacity = std::uintmax_t(1) << 30; // bytes

    /// Keeps nothing.
    DiskCache() = default;
    explicit DiskCache(std::string folder, std::uintmax_t capacity = kDefaultCapacity);

    bool isOn() const { return !m_folder.empty(); }
    std::optional<std::string> find(const Hash& key) const;
    /// Then drops the entries that were used longest ago, until the rest fit.
    void store(const Hash& key, std::string bytes) const;

private:
    std::string pathOf(Hash key) const;
    void trim() const;

    std::string m_folder;
    std::uintmax_t m_capacity = 0;
};

} // namespace garrison
