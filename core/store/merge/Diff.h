#pragma once

#include "core/layout/Layout.h"

namespace garrison {

enum class ChangeKind { Added, Removed, Changed, Reordered };
std::span<const std::string_view> choicesOf(ChangeKind);

struct LayoutChange {
    ChangeKind kind = ChangeKind::Changed;
    std::string place; ///< As in `placer "guard"` or `settings`.
    std::string id; ///< If it is an entity.
    std::string field; ///< Empty for the whole of it.
    std::string before; ///< JSON, or empty if there was nothing.
    std::string after;

    /// One line, which starts with +, - or ~.
    std::string text() const;
};

/// By entity id and field. A rename is one change, however many references follow it.
std::vector<LayoutChange> diffLayouts(const Layout& before, const Layout& after);

} // namespace garrison
