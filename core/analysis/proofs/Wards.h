#pragma once

#include "core/analysis/proofs/Playbook.h"

namespace garrison {

/// Fills in the wards, and keeps each act that can come about anywhere to its own ward: the player could as well have
/// waited at the edge.
void divideIntoWards(Playbook& playbook, int wardSize);

} // namespace garrison
