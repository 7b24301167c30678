#pragma once

#include <span>
#include <string_view>

namespace garrison {

/// A text file that CMake's garrison_embed() compiled into the program.
struct EmbeddedFile {
    std::string_view name;
    std::string_view text;
};

} // namespace garrison
