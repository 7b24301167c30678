#pragma once

namespace garrison {

class Workbench;

/// Opens the list of all in which the variant on show differs from the plain layout.
void showOverrides(Workbench& workbench);

} // namespace garrison
