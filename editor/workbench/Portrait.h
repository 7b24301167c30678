#pragma once

#include "core/geometry/Mesh.h"

#include <QIcon>

namespace garrison {

/// A model's head and shoulders, painted without OpenGL.
QIcon portraitOf(const Mesh& mesh);

} // namespace garrison
