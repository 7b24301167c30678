#pragma once

#include "editor/document/Jobs.h"

namespace garrison {

class BotBar;
class Workbench;
struct World;

/// Asks where to put the review page, writes it in `job` with the bar's choices, and offers to open it.
void saveReviewPage(Workbench& workbench, Job& job, const BotBar& bar, const std::shared_ptr<const World>& earlier);

} // namespace garrison
