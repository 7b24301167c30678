#pragma once

#include "core/analysis/proofs/Playbook.h"

namespace garrison {

/// Each switch, enemy and wall that matters, from each zone that reaches it, and what may befall the player anywhere.
/// Their scopes are left empty.
Array<Act> findDeeds(const Playbook& playbook);

} // namespace garrison
