#pragma once

#include "core/runtime/file/RuntimeFile.h"

namespace garrison {

/// As decodeRuntimeFile(), and also versions 1 and 2, whose tiles it has Detour join.
Result<RuntimeLevel> decodeAnyRuntimeFile(std::string_view bytes);

} // namespace garrison
