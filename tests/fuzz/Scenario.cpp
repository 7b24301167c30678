#include "core/layout/Definitions.h"
#include "core/layout/json/JsonText.h"
#include "tests/fuzz/Fuzz.h"

#include <nlohmann/json.hpp>

void garrison::fuzz::tryInput(std::string_view bytes)
{
    const auto scenario = parseJson(bytes).and_then(scenarioFromJson);
    if (!scenario)
        return;
    const auto again = parseJson(formatJson(Scenario::table().write(*scenario))).and_then(scenarioFromJson);
    require(again && *again == *scenario, "saving loses nothing");
}

GARRISON_FUZZER
