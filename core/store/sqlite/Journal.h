#pragma once

#include "core/base/Result.h"

namespace garrison {

/// SQLite keeps a change beside the file until it is folded in, and the file alone is then stale or half written.
/// Fails if there is such a change.
Result<> checkNotBeingChanged(std::string_view path);

} // namespace garrison
