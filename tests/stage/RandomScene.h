#pragma once

#include "tests/stage/Stage.h"

namespace garrison::test {

/// Whether a scene's enemies only close in and strike, or also lunge, move, search and take orders.
enum class Cast { Plain, Tactical };

/// A cluttered yard with every kind of entity, wired at random.
Stage randomScene(Random& random, Cast cast);
/// Any step about any of randomScene()'s entities, whether or not it can apply.
Step randomStep(Random& random, const World& world, Cast cast);
/// Likewise, of the steps with which a game takes charge, and about what it adds too.
Step randomGameStep(Random& random, const World& world);

} // namespace garrison::test
