#pragma once

#include "core/ai/Questions.h"

#include <optional>

namespace garrison {

/// Asks for the best markup for a placer's enemy, which may be yet to appear. kNone for the fallback.
EntityId chooseMarkup(const Frame& frame, EntityId placer);
} // namespace garrison
