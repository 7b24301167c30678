#pragma once

// Put in front of every source, so that a name which the Windows headers take for a macro stops the check.

#include <winsock2.h>

#include <windows.h>

// Some of its parameters are called `near` and `far`, and are never used. The library, which alone is built without
// exceptions, renames GLM after this and does not use that part.
#ifdef __cpp_exceptions
#include <glm/ext/matrix_clip_space.hpp>
#endif

// Microsoft's headers define this and MinGW's do not. Theirs make `near` and `far` vanish, which may still compile.
#define small char
#undef near
#undef far
#define near @
#define far @

// Other headers of the system reach those two through these.
#undef NEAR
#undef FAR
#define NEAR
#define FAR
