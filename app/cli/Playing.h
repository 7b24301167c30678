#pragma once

// What the commands that run a scenario share.

#include "app/cli/Command.h"
#include "core/ai/World.h"

namespace garrison {

/// The arguments LAYOUT, --variant, --scenario, --part and --seed.
struct PlayArguments {
    std::string path;
    std::string variant;
    std::string scenario;
    std::optional<int> part;
    std::optional<int> seed;

    void declare(Arguments& arguments);
    /// The variant that the scenario of that name or file is played in: that of --variant, or else its own.
    std::string variantFor(const Layout& layout, const std::string& name) const;
    /// The world that --scenario is played in.
    Result<std::shared_ptr<const World>> world() const;
    /// The scenario of that name or file, with --seed applied, or else each wanted part of that run. With no name the
    /// players stand still. Its mistakes get warnings, since a layout may be work in progress.
    Result<std::vector<Scenario>> partsIn(const std::shared_ptr<const World>& world, const std::string& name) const;
    /// The one of those that is meant by frames from `first` to `last`: the latest that has the last.
    Result<Scenario> scenarioAt(const std::shared_ptr<const World>& world, int first, int last) const;
};

/// If it is a run that was made with another layout or release.
void warnOfMismatch(const std::string& name, const std::shared_ptr<const World>& world, const Scenario& scenario);
/// Says so on standard error, if a replay has parted from its run.
Outcome outcomeOfReplay(const std::string& name, std::optional<int> partsAt);

} // namespace garrison
