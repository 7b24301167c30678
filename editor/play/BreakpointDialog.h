#pragma once

#include "core/replay/Breakpoints.h"

class QWidget;

namespace garrison {

/// Asks for an event, whose it is and what its fields must be, starting from `offered`. Empty if cancelled.
std::optional<Breakpoint> askForBreakpoint(QWidget& parent, std::shared_ptr<const World> world,
                                           const Breakpoint& offered);

} // namespace garrison
