#pragma once

#include "core/base/Progress.h"
#include "core/replay/testing/Expectations.h"

namespace garrison {

/// How a scenario went, played once from start to end.
struct ScenarioRun {
    std::string name;
    std::vector<Expectation> expectations;
    Array<Judgement> judgements; ///< Undecided only if the run was cut short.
    int frames = 0; ///< One more than the last that ran.
    std::string hash;
    std::optional<int> partsAt; ///< The first frame that went otherwise than in the game that recorded it.

    int count(Judgement::Verdict verdict) const;
    bool hasFailed() const { return partsAt || count(Judgement::Verdict::Failed) > 0; }
};

struct RunWatchers {
    /// Before the first frame.
    std::function<void(const Simulation&)> onStart;
    std::function<void(const Simulation&, const Inputs&, std::span<const Event>)> onFrame;
};

/// Runs the frames before `frames`, and keeps nothing of them. Cancelling cuts the run short.
ScenarioRun runScenario(const std::shared_ptr<const World>& world, const Scenario& scenario, int frames,
                        const RunWatchers& watchers = {}, const Progress& progress = {});

/// A test suite for each run and a test case for each expectation. A run that has none is one case.
std::string junitXml(std::string_view title, std::span<const ScenarioRun> runs);

} // namespace garrison
