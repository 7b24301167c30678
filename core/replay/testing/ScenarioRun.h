#pragma once

#include "core/base/Progress.h"
#include "core/replay/testing/Expectations.h"

namespace garrison {

/// How a scenario went, played once from start to end.
struct ScenarioRun {
    std::string name;
    std::vector<Expectation> expectations;
    Array<Judgement> judgements; ///< Undecided only if the run was cut short.
    int frames = 0;
    std::string hash;

    int count(Judgement::Verdict verdict) const;
};

/// Runs `frames` frames, recording nothing, and gives each frame's events to `onEvents` if that is set.
/// Cancelling cuts the run short.
ScenarioRun runScenario(const std::shared_ptr<const World>& world, const Scenario& scenario, int frames,
                        const std::function<void(std::span<const Event>)>& onEvents = {},
                        const Progress& progress = {});

/// A test suite for each run and a test case for each expectation. A run that has none is one case.
std::string junitXml(std::string_view title, std::span<const ScenarioRun> runs);

} // namespace garrison
