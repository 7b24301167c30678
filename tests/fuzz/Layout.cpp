// Reads JSON and SQLite alike: the seeds decide which.

#include "core/analysis/problems/Problems.h"
#include "core/store/Store.h"
#include "tests/fuzz/Fuzz.h"

void garrison::fuzz::tryInput(std::string_view bytes)
{
    const auto layout = decodeLayout(bytes, "/game/levels");
    if (!layout)
        return;
    const auto text = encodeLayout(*layout, LayoutFormat::Json, "/game/levels");
    for (const LayoutFormat format : {LayoutFormat::Json, LayoutFormat::Sqlite}) {
        const auto again = encodeLayout(*layout, format, "/game/levels").and_then([](const std::string& saved) {
            return decodeLayout(saved, "/game/levels");
        });
        require(again.has_value(), again ? "" : "what was saved opens: " + again.error().message);
        require(encodeLayout(*again, LayoutFormat::Json, "/game/levels").value() == text.value(),
                "saving loses nothing");
    }
    Layout fixed = *layout;
    for (const Problem& problem : findProblems(*layout, nullptr, nullptr)) {
        if (problem.fix)
            problem.fix->apply(fixed);
    }
}

GARRISON_FUZZER
