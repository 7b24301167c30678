#pragma once

// What the readers of Godot's scenes and of glTF share: a tree of nodes, with fields on each.

#include "core/export/pull/Reading.h"

#include <glm/mat4x4.hpp>

namespace garrison {

/// Empty unless it is a list of `count` numbers.
std::optional<std::vector<double>> numbersIn(const Json& list, std::size_t count);
std::optional<Position> pointIn(const Json& list);
Json pointToJson(Position point);
/// How much a transform stretches each of its own axes.
Position scaleOf(const glm::dmat4& transform);

class NodeReading {
public:
    NodeReading(std::string file, ScalarReader scalar);

    /// The settings and definitions, keyed as in a layout file.
    void addShared(const Json& fields);
    /// `transform` takes +Z to where the node faces. Null if the node is no entity. The row lasts until the next call.
    Result<PulledRow*> addNode(const std::string& name, const Json& fields, const glm::dmat4& transform);
    /// Fails with `advice` if nothing of Garrison's was there, which is never a wish to delete it all.
    Result<Reading> finish(std::string_view advice);

private:
    std::string m_file;
    ScalarReader m_scalar;
    Reading m_reading;
    std::vector<std::string> m_strangers;
};

/// Gives a row the position and yaw of a transform.
void placeRow(PulledRow& row, const glm::dmat4& transform);

} // namespace garrison
