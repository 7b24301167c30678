#pragma once

// What an `add` step adds.

#include "core/ai/World.h"
#include "core/layout/Scenario.h"

namespace garrison {

/// Different ones in a run. Adding the same name, kind and fields again takes no more room.
inline constexpr int kMostAdditions = 10'000;
inline constexpr std::size_t kMostAdditionBytes = 4'000'000;

/// The entity as JSON, without its place. The step must have a kind.
std::string additionTextOf(const Step& step);
/// The other way round.
Result<Step> stepAdding(std::string_view text);
/// Fails if the text is not that of an entity that can be added to this world.
Result<Entity> entityAddedBy(const World& world, std::string_view text);

} // namespace garrison
