#pragma once

#include "tests/stage/Stage.h"

namespace garrison::test {

/// A cluttered yard with every kind of entity, wired at random.
Stage randomScene(Random& random);
/// Any step about any of randomScene()'s entities, whether or not it can apply.
Step randomStep(Random& random, const World& world);

} // namespace garrison::test
