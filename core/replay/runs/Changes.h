#pragma once

#include "core/runtime/run/Signature.h"

namespace garrison {

/// What differs, in words such as `ability set "grunt" was changed`.
std::vector<std::string> changesBetween(const Signature& then, const Signature& now);
/// A sentence, as in "It was made with another layout: …", or nothing if the two play alike.
std::string mismatchBetween(const Signature& then, const Signature& now);

} // namespace garrison
