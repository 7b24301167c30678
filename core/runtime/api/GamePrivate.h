#pragma once

#include "core/ai/Simulation.h"

#include <garrison/Ai.h>

namespace garrison::ai {

struct Game::Private {
    Simulation simulation;
    std::string layoutJson;
    int seed = 1;
    std::string error;

    std::string scenarioName; ///< Of the one being played.
    StepSchedule scenario = StepSchedule();
    std::vector<Step> inputs;
    std::function<void(SightRay*, std::size_t)> answer;
    std::optional<std::vector<Step>> recorded;

    std::vector<SightRay> rays;
    int raysAsked = 0; ///< In this frame.
    std::vector<Event> events;

    const World& world() const { return simulation.world(); }
    /// Keeps the error, if there is one.
    bool succeeded(const Result<>& result);
    bool queue(Step step);
    bool queue(const Json& json);
    void askGame(std::span<const Ray> batch, std::span<std::uint8_t> blocked);
};

inline Vector publicVector(Position v)
{
    return {v.x, v.y, v.z};
}

Event publicEvent(const World& world, const garrison::Event& event);

} // namespace garrison::ai
