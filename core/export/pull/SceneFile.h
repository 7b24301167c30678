#pragma once

#include "core/base/Result.h"
#include "core/layout/Json.h"

#include <nlohmann/json.hpp>

#include <vector>

namespace garrison {

/// A part of a .tscn file of Godot 3 or 4: `[tag attribute=…]`, and the `property = …` lines under it.
struct SceneSection { // NOLINT(bugprone-exception-escape): a Json is moved without throwing.
    std::string tag;
    Json attributes = Json::object();
    Json properties = Json::object();

    /// Empty if it has no such text.
    std::string attribute(const char* name) const;
};

/// An error names the line.
Result<std::vector<SceneSection>> parseSceneFile(std::string_view text);

} // namespace garrison
