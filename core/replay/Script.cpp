#include "core/replay/Script.h"

#include "core/ai/Frame.h"
#include "core/ai/Saves.h"
#include "core/replay/runs/Changes.h"

#include <algorithm>
#include <set>
#include <utility>

namespace garrison {

namespace {

Renames renamesSince(const Signature& then, const World& world)
{
    std::map<std::string_view, std::string_view> names;
    for (const Entity& entity : world.layout.entities)
        names[entity.id] = entity.name;
    Renames renames;
    for (const Signature::Part& part : then.parts) {
        if (const auto now = names.find(part.id); now != names.end() && now->second != part.name)
            renames[part.name] = now->second;
    }
    return renames;
}

} // namespace

Scenario scenarioOf(std::shared_ptr<const Recording> recording)
{
    Scenario scenario{.seed = recording->opening->seed, .frames = recording->endFrame()};
    scenario.recording = std::move(recording);
    return scenario;
}

int firstFrameOf(const Scenario& scenario)
{
    return scenario.recording ? scenario.recording->firstFrame() : frameAfterProgress(scenario.progress.text);
}

std::vector<Step> stepsInForce(const Scenario& scenario)
{
    std::vector<Step> steps = scenario.steps;
    std::erase_if(steps, [&](const Step& step) { return step.frame >= scenario.frames; });
    std::ranges::stable_sort(steps, {}, &Step::frame);
    return steps;
}

std::optional<int> firstChangedFrame(const Scenario& a, const Scenario& b)
{
    const auto openingOf = [](const Scenario& one) { return one.recording ? one.recording->opening.get() : nullptr; };
    if (a.seed != b.seed || a.progress != b.progress || openingOf(a) != openingOf(b))
        return std::nullopt;
    const std::vector<Step> stepsA = stepsInForce(a);
    const std::vector<Step> stepsB = stepsInForce(b);
    const auto [inA, inB] = std::ranges::mismatch(stepsA, stepsB);
    return std::min({inA == stepsA.end() ? kLastFrame : inA->frame, inB == stepsB.end() ? kLastFrame : inB->frame,
                     a.recording ? firstUnsharedFrame(*a.recording, *b.recording) : kLastFrame});
}

Script::Fit Script::fitOf(const std::shared_ptr<const World>& world, const Scenario& scenario)
{
    if (!scenario.recording && scenario.progress.isEmpty())
        return {State::initial(*world, scenario.seed)};
    Simulation simulation(world, scenario.seed);
    Fit fit;
    const auto say = [&](const std::string& sentence) { fit.mismatch += (fit.mismatch.empty() ? "" : " ") + sentence; };
    std::string_view progress = scenario.progress.text;
    if (scenario.recording) {
        const Opening& opening = *scenario.recording->opening;
        const Signature own = Signature::of(*world);
        State spare;
        fit.isExact = opening.signature.playsLike(own)
            && (opening.firstFrame == 0
                || (restoreSave(simulation, std::as_bytes(std::span(opening.save)), fingerprintOf(*world), spare)
                    && simulation.state().frame + 1 == opening.firstFrame));
        fit.mismatch = mismatchBetween(opening.signature, own);
        fit.renames = renamesSince(opening.signature, *world);
        progress = fit.isExact ? std::string_view() : opening.progress;
        if (!progress.empty())
            say("It began late, so it starts from the game's progress, which is not exact.");
    }
    if (const Result<> loaded = progress.empty() ? Result<>() : loadProgress(simulation, progress); !loaded)
        say(fmt::format("Its progress {}.", loaded.error().message));
    if (const int first = firstFrameOf(scenario); simulation.state().frame + 1 != first) {
        simulation.state() = State::initial(*world, scenario.seed);
        simulation.state().frame = first - 1;
    }
    fit.start = std::move(simulation.state());
    return fit;
}

Script::Script(std::shared_ptr<const World> world, Scenario scenario)
    : m_world(std::move(world))
    , m_fit(std::make_shared<const Fit>(fitOf(m_world, scenario)))
{
    rewrite(std::move(scenario));
}

void Script::rewrite(Scenario scenario)
{
    m_scenario = std::move(scenario);
    m_schedule = StepSchedule(stepsInForce(m_scenario));
    m_reel = nullptr;
}

Simulation Script::start() const
{
    Simulation simulation(m_world);
    simulation.state() = m_fit->start;
    if (!m_fit->start.additions.empty())
        simulation.query();
    return simulation;
}

void Script::decode(const Reel& reel, int frame)
{
    if (std::exchange(m_reel, &reel) != &reel || m_decodedFrame > frame) {
        m_decoder.forget();
        m_decodedFrame = reel.firstFrame - 1;
    }
    while (m_decodedFrame < frame) {
        BitReader in(reel.bytesOf(++m_decodedFrame));
        m_decoder.read(in, m_recorded);
        assert(in.isSound());
    }
}

Inputs Script::at(int frame)
{
    const std::span<const Step> own = m_schedule.at(frame);
    const Reel* reel = m_scenario.recording ? m_scenario.recording->reelWith(frame) : nullptr;
    if (!reel)
        return {own, {}};
    decode(*reel, frame);
    if (own.empty() && m_fit->renames.empty())
        return m_recorded.inputs();

    m_merged.clear();
    m_recorded.inputs().forEach([&]<typename Input>(Input input) {
        if constexpr (std::is_same_v<Input, Pose>) {
            const auto renamed = m_fit->renames.find(input.name);
            input.name = renamed == m_fit->renames.end() ? input.name : renamed->second;
        } else if (input.kind != StepKind::Ray && !m_fit->renames.empty()) {
            renameReferences(Step::table(), input, Names::Entity, m_fit->renames);
        }
        m_merged.push(input);
    });
    for (const Step& step : own)
        m_merged.push(step);
    return m_merged.inputs();
}

std::shared_ptr<const World> Script::cast()
{
    // Nothing else that happens in a run decides whether one of these works.
    std::set<int> frames;
    for (const Step& step : m_scenario.steps) {
        if (changesCast(step))
            frames.insert(step.frame);
    }
    for (const auto& reel : m_scenario.recording ? m_scenario.recording->reels : decltype(Recording::reels)()) {
        for (int frame = reel->firstFrame; reel->changesCast && frame < reel->endFrame(); ++frame)
            frames.insert(frame);
    }
    std::vector<Step> steps;
    for (const int frame : frames)
        std::ranges::copy_if(at(frame).steps, std::back_inserter(steps), changesCast);
    if (steps.empty() && m_fit->start.additions.empty())
        return m_world;
    const auto simulation = std::make_shared<Simulation>(start());
    simulation->step(steps);
    return {simulation, &simulation->world()};
}

bool Script::hasParted(const Simulation& simulation)
{
    const State& state = simulation.state();
    const Reel* reel = m_scenario.recording ? m_scenario.recording->reelWith(state.frame) : nullptr;
    if (!reel)
        return false;
    const bool hasHash = m_fit->isExact && reel->hash && state.frame == reel->endFrame() - 1;
    return (hasHash && reel->hash != state.hashValue())
        || reel->frames[state.frame - reel->firstFrame].glimpse != glimpseOf(m_likeness.of(simulation.world(), state));
}

Result<Scenario> Script::spelledOut()
{
    constexpr std::size_t kMostSteps = 200'000;
    Scenario stored = m_scenario;
    if (!std::exchange(stored.recording, nullptr))
        return stored;
    if (stored.frames > kMostFrames)
        return fail("the game had been played for over a day, which is the most that a scenario can hold");
    if (m_fit->start.frame >= 0)
        stored.progress = {progressOf(start().world(), m_fit->start)};
    stored.steps.clear();
    for (int frame = firstFrameOf(m_scenario); frame < m_scenario.frames; ++frame) {
        at(frame).forEach([&]<typename Input>(const Input& input) {
            if constexpr (std::is_same_v<Input, Pose>)
                stored.steps.push_back(input.toStep(input.name));
            else
                stored.steps.push_back(input);
            stored.steps.back().frame = frame;
        });
        if (stored.steps.size() > kMostSteps)
            return fail("it has over {} inputs by frame {}. Keep the run as a file, or end it sooner", kMostSteps,
                        frame);
    }
    return stored;
}

} // namespace garrison
