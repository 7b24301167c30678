#pragma once

#include "core/ai/Frame.h"

namespace garrison {

/// The state as `garrison inspect` prints it, in world space.
Json stateToJson(const Frame& frame);
/// All that the state says of one entity, as one object: its status, and its character or markup scores.
Json entityStateToJson(const Frame& frame, EntityId entity);

/// The material slots that the thresholds which a character has passed have hidden.
std::vector<std::string> hiddenSlotsOf(const World& world, const Body& character);

} // namespace garrison
