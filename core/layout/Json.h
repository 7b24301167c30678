#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>

namespace garrison {

/// Keeps its keys in the order written, so that output is stable and reads naturally.
using Json = nlohmann::ordered_json;

/// A JSON object that Garrison carries without reading it. Held as compact text, empty for `{}`, so that the structs
/// that hold one stay cheap to copy, compare and compile.
struct JsonObject {
    std::string text;

    static JsonObject from(const Json& object);
    Json toJson() const;
    bool isEmpty() const { return text.empty(); }
    bool operator==(const JsonObject&) const = default;
};

/// The base of every struct that has a property table.
struct Record {
    /// Fields that the table does not know. They are written back as they came, and reported as a problem.
    JsonObject unknown;

    bool operator==(const Record&) const = default;
};

} // namespace garrison
