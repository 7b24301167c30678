#pragma once

namespace garrison {

class Workbench;

/// Shows the pages that were installed with the program, or those of its checkout, in a window of their own.
void showManual(Workbench& workbench);

} // namespace garrison
