#include "app/cli/Open.h"
#include "app/cli/Playing.h"
#include "core/layout/json/JsonText.h"
#include "core/replay/Script.h"
#include "core/replay/StateJson.h"
#include "core/replay/explain/Wording.h"

#include <nlohmann/json.hpp>

#include <map>

namespace garrison {

class InspectCommand : public Command {
public:
    void declare(Arguments& arguments) override
    {
        m_play.declare(arguments);
        arguments.add("--frame", m_frames, "Print the state after this frame. Repeat it for more, in any order")
            .required()
            .between(0, kLastFrame);
        arguments.json(m_isJson);
    }

    Result<Outcome> run() override
    {
        const auto world = m_play.world();
        if (!world)
            return fail(world.error());
        const Result<Scenario> scenario =
            m_play.scenarioAt(*world, std::ranges::min(m_frames), std::ranges::max(m_frames));
        if (!scenario)
            return fail(scenario.error());

        // One run forwards serves the frames in any order, and nothing is kept of the frames between them.
        Script script(*world, *scenario);
        Simulation simulation = script.start();
        std::optional<int> partsAt;
        std::map<int, int> timesWanted;
        for (const int frame : m_frames)
            ++timesWanted[frame];
        std::map<int, std::string> unprinted;
        auto next = m_frames.begin();
        for (const auto& wanted : timesWanted) {
            while (simulation.state().frame < wanted.first) {
                script.advance(simulation);
                if (!partsAt && script.hasParted(simulation))
                    partsAt = simulation.state().frame;
            }
            unprinted[wanted.first] =
                m_isJson ? jsonLine(stateToJson(simulation.query())) + '\n' : textForPeople(simulation.query());
            for (; next != m_frames.end() && *next <= wanted.first; ++next) {
                fmt::print("{}", unprinted[*next]);
                if (--timesWanted[*next] == 0)
                    unprinted.erase(*next);
            }
        }
        return outcomeOfReplay(m_play.scenario, partsAt);
    }

private:
    static std::string textForPeople(const Frame& frame)
    {
        const World& world = frame.world;
        std::string text = fmt::format("frame {}: {} live, {} queued, hash {}\n", frame.now(),
                                       frame.state.enemies.count(), frame.state.spawnQueue.count(), frame.state.hash());
        for (const EntityId entity : world.entities.ids()) {
            const Body* body = frame.state.bodyOf(entity);
            if (!body || body->role == Role::Destructible)
                continue;
            const Position at = world.level->toWorld(body->position);
            text += fmt::format("  {:<24} {:>7.1f} {:>6.1f} {:>7.1f}  health {:<6} {}{}\n", world.nameOf(entity), at.x,
                                at.y, at.z, numberText(body->health), wordsOf(nameOf(body->activity)),
                                body->target == kNone ? "" : ", target " + world.nameOf(body->target));
        }
        return text;
    }

    PlayArguments m_play;
    std::vector<int> m_frames;
    bool m_isJson = false;
};

GARRISON_COMMAND(InspectCommand, "inspect", "Print the state of a run at any frames");

} // namespace garrison
