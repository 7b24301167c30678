#pragma once

#include "core/runtime/run/Signature.h"

namespace garrison {

/// How a section of a run begins.
struct Opening {
    Signature signature;
    int seed = 1;
    int firstFrame = 0;
    /// Both are empty if it begins at frame 0. The save is exact, and the progress serves where that does not fit.
    std::string save;
    std::string progress;

    /// As the body of a record.
    std::string write() const;
    static Result<Opening> read(std::string_view body);
};

} // namespace garrison
