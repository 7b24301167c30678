#pragma once

// Put in front of the sources of the library that games link, so that a name which Unreal takes for a macro stops the
// check. Other people's headers come first, as a game would shield them.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#define check(...) @
#define ensure(...) @
#define verify(...) @
#define PI @
#define TEXT(...) @
