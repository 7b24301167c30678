#pragma once

// What the property tables say, for text editors and for people. The results are committed under resources/schemas
// and as docs/reference.md, and a test keeps them current.

#include "core/layout/Json.h"

namespace garrison {

// JSON Schemas, draft 7. They are stricter than the readers: an unknown field fails, and so does "Patrol".
Json layoutSchema();
Json definitionsSchema();
Json scenarioSchema();

/// Every field of every file, in Markdown.
std::string referencePage();

} // namespace garrison
