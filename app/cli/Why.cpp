#include "app/cli/Open.h"
#include "app/cli/Playing.h"
#include "core/analysis/problems/Survey.h"
#include "core/replay/explain/Explanation.h"

#include <algorithm>

namespace garrison {

class WhyCommand : public Command {
public:
    void declare(Arguments& arguments) override
    {
        m_play.declare(arguments);
        arguments.add("NAME", m_name, "The entity to explain").required();
        arguments.add("--frame", m_frame, "Explain the state after this frame").required().between(0, kLastFrame);
        arguments.example("  garrison why castle.json --scenario reach --frame 120 hero");
    }

    Result<Outcome> run() override
    {
        const auto world = m_play.world();
        if (!world)
            return fail(world.error());
        const Result<Scenario> scenario = m_play.scenarioAt(*world, m_frame, m_frame);
        if (!scenario)
            return fail(scenario.error());
        if (Script(*world, *scenario).cast()->find(m_name) == kNone)
            return fail("{}: there is no entity called \"{}\"{}", m_play.path, m_name, suggestionIn((*world)->layout));

        Timeline timeline = Timeline::endingAt(*world, *scenario, m_frame);
        const EntityId entity = timeline.world().find(m_name);
        if (entity == kNone)
            return fail("\"{}\" has not been added by frame {}", m_name, m_frame);
        fmt::print("{}", explanationText(timeline.world(), explain(timeline, entity)));
        return outcomeOfReplay(m_play.scenario, timeline.partsAt());
    }

private:
    std::string suggestionIn(const Layout& layout) const
    {
        const auto meant = std::ranges::find_if(
            layout.entities, [&](const Entity& entity) { return isMisspellingOf(m_name, entity.name); });
        return meant == layout.entities.end() ? "" : fmt::format(". Is it \"{}\"?", meant->name);
    }

    PlayArguments m_play;
    std::string m_name;
    int m_frame = 0;
};

GARRISON_COMMAND(WhyCommand, "why", "Explain what an entity is doing, or waiting for, at a frame");

} // namespace garrison
