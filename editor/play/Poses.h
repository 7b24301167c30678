#pragma once

#include "core/ai/Frame.h"
#include "viewport/Layer.h"

namespace garrison {

/// Bends a living character's model to show what it is doing. It follows from the frame alone, and so rewinds.
void strikePose(ModelInstance& model, const Frame& frame, const Body& character);

} // namespace garrison
