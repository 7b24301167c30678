#include "app/cli/Playing.h"

#include "app/cli/Console.h"
#include "app/cli/Open.h"
#include "core/replay/Script.h"
#include "core/replay/explain/Wording.h"
#include "core/replay/runs/RunReader.h"
#include "core/replay/testing/Expectations.h"

#include <limits>

namespace garrison {

void PlayArguments::declare(Arguments& arguments)
{
    arguments.layout(path);
    arguments.variant(variant);
    arguments
        .add("--scenario", scenario,
             "A scenario of the layout, a scenario file or a run. Left out, the players stand still")
        .shownAs("S");
    arguments.add("--part", part, "Of a run in which the game restarted, loaded or reloaded, only this part")
        .between(1, RunReader::kMostSections);
    arguments.add("--seed", seed, "Use this seed instead of the scenario's")
        .between(0, std::numeric_limits<int>::max());
}

std::string PlayArguments::variantFor(const Layout& layout, const std::string& name) const
{
    // A scenario that cannot be read is reported when it is asked for.
    if (!variant.empty() || name.empty())
        return variant;
    if (!isRunFile(name))
        return pickScenario(layout, name).value_or(Scenario()).variant;
    const Result<RunFile> run = readRunFile(name);
    const std::string played = run ? run->sections.back()->opening->signature.variant : "";
    return layout.variants.contains(played) ? played : "";
}

Result<std::shared_ptr<const World>> PlayArguments::world() const
{
    return openLayout(path)
        .and_then([&](const Layout& layout) { return pickVariant(layout, path, variantFor(layout, scenario)); })
        .and_then([](const Layout& layout) { return openWorld(layout); });
}

Result<std::vector<Scenario>> PlayArguments::partsIn(const std::shared_ptr<const World>& world,
                                                     const std::string& name) const
{
    if (!isRunFile(name)) {
        Result<Scenario> picked = name.empty() ? Scenario() : pickScenario(world->layout, name);
        if (!picked || part)
            return picked ? fail("--part is for a run") : fail(picked.error());
        picked->seed = seed.value_or(picked->seed);
        for (const std::string& mistake : mistakesIn(world, *picked))
            printMessage(fmt::format("warning: {}: {}", name, mistake));
        return std::vector{std::move(*picked)};
    }
    const Result<RunFile> run = seed ? fail("a run has its own seed") : readRunFile(name);
    if (!run)
        return fail(run.error());
    if (part > std::ssize(run->sections))
        return fail("{}: it has only {}", name, counted(run->sections.size(), "part"));
    if (!run->damage.empty())
        printMessage(fmt::format("warning: {}: {}. What came before is played.", name, run->damage));
    std::vector<Scenario> parts;
    for (int index = part.value_or(1); index <= part.value_or(static_cast<int>(run->sections.size())); ++index)
        parts.push_back(scenarioOf(run->sections[static_cast<std::size_t>(index - 1)]));
    return parts;
}

Result<Scenario> PlayArguments::scenarioAt(const std::shared_ptr<const World>& world, int first, int last) const
{
    return partsIn(world, scenario).and_then([&](const std::vector<Scenario>& parts) -> Result<Scenario> {
        const auto found = std::find_if(parts.rbegin(), parts.rend(), [&](const Scenario& one) {
            return one.recording && one.recording->reelWith(last);
        });
        const Scenario& meant = found == parts.rend() ? parts.back() : *found;
        const int start = firstFrameOf(meant);
        if (first < start || last >= start + kMostFrames)
            return fail("--frame must be from {} to {}", start, start + kMostFrames - 1);
        warnOfMismatch(scenario, world, meant);
        if (meant.recording && last >= meant.frames)
            printMessage(
                fmt::format("note: the run ends in frame {}. After that the game gives no input", meant.frames - 1));
        return meant;
    });
}

void warnOfMismatch(const std::string& name, const std::shared_ptr<const World>& world, const Scenario& scenario)
{
    if (const std::string mismatch = Script(world, scenario).mismatch(); !mismatch.empty())
        printMessage(fmt::format("warning: {}: {}", name, mismatch));
}

Outcome outcomeOfReplay(const std::string& name, std::optional<int> partsAt)
{
    if (!partsAt)
        return Outcome::Fine;
    printMessage(fmt::format("{}: the replay parts from the run in frame {}", name, *partsAt));
    return Outcome::FoundSomething;
}

} // namespace garrison
