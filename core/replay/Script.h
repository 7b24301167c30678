#pragma once

#include "core/ai/Simulation.h"
#include "core/layout/References.h"
#include "core/replay/runs/Recording.h"
#include "core/runtime/run/FrameCodec.h"

namespace garrison {

/// The scenario that plays a section of a run.
Scenario scenarioOf(std::shared_ptr<const Recording> recording);
int firstFrameOf(const Scenario& scenario);
/// The steps that a run of the scenario takes, besides its recording's: those before its `frames`, by frame.
std::vector<Step> stepsInForce(const Scenario& scenario);
/// The first frame whose inputs differ, or kLastFrame. Nothing if the two do not even start alike.
std::optional<int> firstChangedFrame(const Scenario& a, const Scenario& b);

/// A scenario as one world plays it: where it starts, and what comes into each frame.
class Script {
public:
    Script(std::shared_ptr<const World> world, Scenario scenario);

    const Scenario& scenario() const { return m_scenario; }
    /// Takes one that starts alike.
    void rewrite(Scenario scenario);

    /// Before its first frame.
    Simulation start() const;
    /// They last until the next call.
    Inputs at(int frame);
    std::span<const Event> advance(Simulation& simulation, const Hooks& hooks = {})
    {
        return simulation.step(at(simulation.state().frame + 1), hooks);
    }
    /// The world with all that it adds, for naming things by. Their ids are those of a run.
    std::shared_ptr<const World> cast();

    /// What a designer should know of how its recording fits this world. Empty if it is the one that it was made in.
    const std::string& mismatch() const { return m_fit->mismatch; }
    /// Whether the frame that has just run went otherwise than the recording says.
    bool hasParted(const Simulation& simulation);
    /// The same scenario with its recording written out as steps, so that it can be stored.
    Result<Scenario> spelledOut();

private:
    struct Fit {
        State start;
        bool isExact = false; ///< Its recording's hashes must come out.
        std::string mismatch;
        Renames renames;
    };

    static Fit fitOf(const std::shared_ptr<const World>& world, const Scenario& scenario);
    void decode(const Reel& reel, int frame);

    std::shared_ptr<const World> m_world;
    Scenario m_scenario;
    std::shared_ptr<const Fit> m_fit;
    StepSchedule m_schedule;

    // Where the reading of the recording stands. The reel is the scenario's, which a copy shares.
    const Reel* m_reel = nullptr;
    int m_decodedFrame = 0;
    FrameDecoder m_decoder;
    InputQueue m_recorded;
    InputQueue m_merged;
    Likeness m_likeness;
};

} // namespace garrison
