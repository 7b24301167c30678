#pragma once

#include "tests/stage/Stage.h"

namespace garrison::bench {

inline constexpr int kRunFrames = 1800;

struct Scene {
    test::Stage stage;
    std::vector<Step> steps;

    void at(int frame, std::string_view what, std::string_view who, std::string_view fields = {});
};

/// Enemies close in from 70 to 140 m on four walking players, among 400 pillars. More of them make a denser crowd.
Scene horde(int count, std::string_view placerFields = "'enemy':'runner'");
/// That horde, but a quarter are slingers who duck into cover, and the rest take turns and circle while they wait.
Scene tacticians(int count);
/// Two factions, ten ranks deep, charge each other. More of them make a wider front.
Scene armies(int count);
/// 1,000 wanderers all over the pillared yard, with two players on the ground and two out of reach on pillars.
Scene occupation(std::string_view settings, std::string_view placerFields);

/// A scene under way.
class Run {
public:
    Run(std::shared_ptr<const World> world, const std::vector<Step>& steps)
        : simulation(std::move(world))
        , m_schedule(steps)
    {
    }
    explicit Run(const Scene& scene)
        : Run(scene.stage.world(), scene.steps)
    {
    }

    void step(int frames = 1)
    {
        for (int i = 0; i < frames; ++i)
            simulation.step(m_schedule.at(simulation.state().frame + 1));
    }

    Simulation simulation;

private:
    StepSchedule m_schedule;
};

} // namespace garrison::bench
