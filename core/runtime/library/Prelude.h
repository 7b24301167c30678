#pragma once

// Comes before every source of libgarrison.

#include <cfloat>
#include <cstdlib>

static_assert(FLT_EVAL_METHOD == 0, "Floats must be computed as floats. On 32-bit x86, add -msse2 -mfpmath=sse.");

// The DLL's exports are listed in a file of their own, so that the static library has none.
#ifdef _WIN32
#define GARRISON_STATIC
#endif

// A game that links the static library may have these too, in other versions or with other settings.
#define fmt garrison_fmt
#define glm garrison_glm
#define nlohmann garrison_nlohmann
#define tl garrison_tl

// Nothing prints, reads a stream or asks for a locale.
#define FMT_HEADER_ONLY 1
#define FMT_THROW(error) (static_cast<void>(error), std::abort())
#define FMT_STATIC_THOUSANDS_SEPARATOR ','
#define FMT_USE_LOCALE 0
#define JSON_NO_IO
