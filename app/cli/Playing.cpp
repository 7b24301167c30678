#include "app/cli/Playing.h"

#include "app/cli/Console.h"
#include "app/cli/Open.h"
#include "core/replay/testing/Expectations.h"

#include <limits>

namespace garrison {

void PlayArguments::declare(Arguments& arguments)
{
    arguments.layout(path);
    arguments.variant(variant);
    arguments.add("--scenario", scenario, "A scenario of the layout, or a file. Left out, the players stand still")
        .shownAs("S");
    arguments.add("--seed", seed, "Use this seed instead of the scenario's")
        .between(0, std::numeric_limits<int>::max());
}

std::string PlayArguments::variantFor(const Layout& layout, const std::string& name) const
{
    // A scenario that cannot be read is reported when it is asked for.
    return !variant.empty() || name.empty() ? variant : pickScenario(layout, name).value_or(Scenario()).variant;
}

Result<std::shared_ptr<const World>> PlayArguments::world() const
{
    return openLayout(path)
        .and_then([&](const Layout& layout) { return pickVariant(layout, path, variantFor(layout, scenario)); })
        .and_then([](const Layout& layout) { return openWorld(layout); });
}

Result<Scenario> PlayArguments::scenarioIn(const std::shared_ptr<const World>& world, const std::string& name) const
{
    Result<Scenario> picked = name.empty() ? Scenario() : pickScenario(world->layout, name);
    if (!picked)
        return picked;
    picked->seed = seed.value_or(picked->seed);
    for (const std::string& mistake : mistakesIn(world, *picked))
        printMessage(fmt::format("warning: {}: {}", name, mistake));
    return picked;
}

} // namespace garrison
