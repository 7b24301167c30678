#pragma once

#include "core/base/Progress.h"
#include "core/geometry/Level.h"
#include "core/layout/LevelSource.h"

namespace garrison {

inline constexpr int kMostTriangles = 10'000'000;
inline constexpr double kLargestExtent = 100'000; // metres

/// Reads a level's mesh files, and applies their units, axes and node roles. Errors name the file and the cause.
Result<Level> loadLevel(const LevelSource& source, const Progress& progress = {});

/// A node of a model, where an effect can play.
struct Socket {
    std::string name;
    Vec3 position{0};
};

/// A character's looks, in metres from its feet. The mesh's parts are its material slots.
struct Model {
    Mesh mesh;
    std::vector<Socket> sockets;
    std::vector<std::string> sideFiles; ///< What else it was read from, such as a .bin or a .mtl.
};

/// For a character's `model`, pass `absolutePath(model, resourcesFolder + "/enemies")`: only built-in ones are
/// relative.
Result<Model> loadModel(std::string_view path);

/// What a file dialog should offer, as in ".obj". Assimp reads more.
std::span<const std::string_view> meshExtensions();

} // namespace garrison
