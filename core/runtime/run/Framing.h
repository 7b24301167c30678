#pragma once

// A run, and what the editor sends back, is a stream of records: a varint of the size times 8 plus the sort, and then
// that many bytes. docs/file-format.md describes each.

#include "core/base/Result.h"

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace garrison {

/// The magic and, in its last byte, the version.
inline constexpr std::string_view kRunHeader{"GRSNRUN\n\1", 9};
inline constexpr std::string_view kRunSuffix = ".garrison-run";
inline constexpr std::size_t kLargestRecord = std::size_t{256} << 20U;

enum class RunRecord {
    Frame,
    KeyFrame, ///< A frame that can be read without those before it.
    Check,
    Section,
    Rewind,
};

/// From the editor to a linked game.
enum class LinkOrder { Pause, Resume, Step, Reload };

void putRecord(std::string& stream, int sort, std::string_view body);

/// Cuts a stream into its records, however it arrives.
class Unframer {
public:
    /// Fails, for good, as soon as `take` does or a record is too large.
    Result<> feed(std::string_view bytes, const std::function<Result<>(int sort, std::string_view body)>& take);

private:
    std::string m_pending;
    Result<> m_soundness;
};

} // namespace garrison
