#pragma once

// Put in front of every source, so that a name which the Windows headers take for a macro stops the check.

#include <windows.h>

// Microsoft's headers define this and MinGW's do not. Theirs make `near` and `far` vanish, which may still compile.
#define small char
#undef near
#undef far
#define near @
#define far @
