#pragma once

#include "core/layout/Property.h"

namespace garrison {

/// Which mesh is the level, and how to read it.
struct LevelSource : Record {
    std::string mesh;

    bool operator==(const LevelSource&) const = default;
};

} // namespace garrison
