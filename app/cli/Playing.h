#pragma once

// What the commands that run a scenario share.

#include "app/cli/Command.h"
#include "core/ai/World.h"

namespace garrison {

/// The arguments LAYOUT, --variant, --scenario and --seed.
struct PlayArguments {
    std::string path;
    std::string variant;
    std::string scenario;
    std::optional<int> seed;

    void declare(Arguments& arguments);
    /// The variant that the scenario of that name or file is played in: that of --variant, or else its own.
    std::string variantFor(const Layout& layout, const std::string& name) const;
    /// The world that --scenario is played in.
    Result<std::shared_ptr<const World>> world() const;
    /// The scenario of that name or file, with --seed applied. With no name the players stand still.
    /// Its mistakes get warnings, since a layout may be work in progress.
    Result<Scenario> scenarioIn(const std::shared_ptr<const World>& world, const std::string& name) const;
};

} // namespace garrison
