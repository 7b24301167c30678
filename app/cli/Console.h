#pragma once

// Results go to standard output, and messages and progress to standard error.

#include "core/base/Progress.h"
#include "core/layout/Json.h"

#include <memory>

namespace garrison {

/// One line of results, rounded as jsonLine() does.
void printJson(Json json);
/// One line on standard error, after "garrison: ".
void printMessage(std::string_view message);

/// Progress on one line of standard error, if that is a terminal. The line is wiped when this goes.
class ConsoleProgress : public Progress {
public:
    ConsoleProgress();
};

/// As in "1 entity" and "3 entities". The plural is by default the singular and an s.
std::string counted(std::size_t count, std::string_view singular, std::string_view plural = {});

} // namespace garrison
