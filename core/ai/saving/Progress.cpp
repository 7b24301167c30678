#include "core/ai/Saves.h"
#include "core/ai/saving/Headway.h"
#include "core/ai/senses/Threats.h"
#include "core/ai/shared/Bodies.h"
#include "core/layout/json/JsonText.h"

#include <nlohmann/json.hpp>

namespace garrison {

std::string progressOf(const World& world, const State& state)
{
    return Headway::table().write(headwayOf(world, state)).dump(-1, ' ', false, Json::error_handler_t::replace);
}

static Result<Headway> headwayIn(std::string_view text)
{
    Headway headway;
    return parseJson(text).and_then([&](const Json& json) { return Headway::table().read(headway, json); }).map([&] {
        return std::move(headway);
    });
}

int frameAfterProgress(std::string_view text)
{
    return text.empty() ? 0 : headwayIn(text).value_or(Headway()).frame + 1;
}

Result<> loadProgress(Simulation& simulation, std::string_view text)
{
    const Result<Headway> read = headwayIn(text);
    if (!read)
        return failIn("is damaged", read.error());
    const Headway& headway = *read;
    simulation.state() = State::initial(*simulation.sharedWorld(), headway.seed);
    if (std::ranges::any_of(headway.entities, [](const EntityHeadway& entity) { return !entity.added.empty(); }))
        simulation.prepareToAdd();
    const Frame frame = simulation.query();
    resume(frame, headway);
    settleStructures(frame);
    sweepThreats(frame);
    return {};
}

} // namespace garrison
