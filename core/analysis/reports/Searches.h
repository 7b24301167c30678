#pragma once

// What the reports that prove share.

#include "core/analysis/proofs/Locks.h"
#include "core/analysis/reports/Inquiry.h"

namespace garrison {

/// Sets the report's coverage, with a note if the search met its limit. Gives whether it has anything to go by.
bool noteExtent(Inquiry& inquiry, LevelSearch::Extent extent);
/// The places with that tag. One with no ground near it gets a note instead.
Array<EntityId> findPlaces(Inquiry& inquiry, std::string_view tag);
/// Whether a run ends with the player there.
bool endsAt(const Playbook& playbook, const Performance::Replay& replay, EntityId place);

} // namespace garrison
