#pragma once

#include "core/base/Result.h"

#include <cstdint>
#include <string_view>

namespace garrison {

/// Puts a header in front of some bytes: 8 bytes of `magic`, then the version, the length and a checksum as
/// little-endian numbers of 4, 8 and 8 bytes.
struct Envelope {
    static constexpr std::size_t kHeaderSize = 28;

    std::string_view magic;
    std::uint32_t version;
    std::string_view what; ///< For messages, as in "runtime file".

    std::string wrap(std::string_view body) const;
    /// The body, or why these bytes are not one that this release can read.
    Result<std::string_view> open(std::string_view bytes) const;
    /// 0 if they have no such header.
    std::uint32_t versionOf(std::string_view bytes) const;
};

} // namespace garrison
