#pragma once

#include "core/export/pull/Reading.h"

namespace garrison {

/// Which old row a row of an edited file is, or is a copy of.
struct RowOrigin {
    const PulledRow* row = nullptr; ///< For a new one, the most like it on its sheet. Null if that was empty.
    bool isOriginal = false;
};

/// One for each row of `now`. Entities go by id and definitions by name. Of several with one id, the original is the
/// one that kept its name, or else is least changed.
std::vector<RowOrigin> matchRows(const Reading& was, const Reading& now, const Habits& habits);

/// The name that the designer gave it, if that is a new one.
std::optional<std::string> newNameOf(const PulledRow& was, const PulledRow& now, const Habits& habits);

/// Whether the files differ in more than how a program saves them.
bool holdsEdits(const Reading& was, const Reading& now, const Habits& habits);

} // namespace garrison
