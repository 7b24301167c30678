#include "core/layout/Definitions.h"
#include "core/layout/json/JsonText.h"
#include "tests/fuzz/Fuzz.h"

#include <nlohmann/json.hpp>

void garrison::fuzz::tryInput(std::string_view bytes)
{
    const auto definitions = parseJson(bytes).and_then(definitionsFromJson);
    if (!definitions)
        return;
    const auto again = parseJson(formatJson(definitionsToJson(*definitions))).and_then(definitionsFromJson);
    require(again && *again == *definitions, "saving loses nothing");
}

GARRISON_FUZZER
