#pragma once

// An event's fields as output gives them, by which expectations and breakpoints pick events.

#include "core/ai/Event.h"

namespace garrison {

/// Every value that a field can have in this world. Empty for a number or free text.
std::vector<std::string> valuesOf(const World& world, EventKind kind, Detail detail);
/// The fields that say what sort of event it is, without those that measure it.
JsonObject fieldsTelling(const World& world, const Event& event);
bool hasFields(const World& world, const Event& event, const JsonObject& wanted);
/// As in `ability "lunge", reason "dodged"`.
std::string fieldsText(const JsonObject& fields);

/// The first way in which `actual` is not as `wanted` says, or nothing. An object may have more than is wanted.
std::string mismatchOf(const Json& wanted, const Json& actual, const std::string& path = {});
/// Those of the keys that it has.
JsonObject pickFields(const Json& from, std::initializer_list<const char*> keys);

} // namespace garrison
