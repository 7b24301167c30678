// Loading a game and running its frames.

#include "core/files/Files.h"
#include "core/runtime/api/GamePrivate.h"
#include "core/runtime/api/OldRuntimeFile.h"

#include <limits>

namespace garrison::ai {

Game::Game(std::unique_ptr<Private> parts)
    : m(std::move(parts))
{
}

Game::~Game() = default;

std::unique_ptr<Game> Game::load(const void* bytes, std::size_t size, std::string& error)
{
    auto level = decodeAnyRuntimeFile({static_cast<const char*>(bytes), size});
    if (!level) {
        error = "the level: " + level.error().message;
        return nullptr;
    }
    return std::unique_ptr<Game>(
        new Game(std::make_unique<Private>(Private{Simulation(level->world), std::move(level->layoutJson)})));
}

std::unique_ptr<Game> Game::loadFile(std::string_view path, std::string& error)
{
    const Result<std::string> bytes = readFile(path);
    if (!bytes) {
        error = bytes.error().message;
        return nullptr;
    }
    std::unique_ptr<Game> game = load(bytes->data(), bytes->size(), error);
    if (!game)
        error.replace(0, error.find(':'), path);
    return game;
}

void Game::restart(int seed)
{
    // A scenario's seed is never negative, and a recording must be one.
    m->seed = seed & std::numeric_limits<int>::max();
    m->simulation.state() = State::initial(m->world(), m->seed);
    m->scenarioName.clear();
    m->scenario = StepSchedule();
    m->inputs.clear();
    if (m->recorded)
        m->recorded->clear();
}

const std::string& Game::error() const
{
    return m->error;
}

bool Game::Private::succeeded(const Result<>& result)
{
    if (!result)
        error = result.error().message;
    return result.has_value();
}

std::optional<int> Game::playScenario(std::string_view name)
{
    const Scenario* scenario = findNamed(m->world().definitions.scenarios, name);
    if (!scenario) {
        m->error = fmt::format("the layout has no scenario \"{}\"", name);
        return std::nullopt;
    }
    restart(scenario->seed);
    m->scenarioName = name;
    m->scenario = StepSchedule(scenario->steps);
    return scenario->frames;
}

void Game::answerRaysWith(std::function<void(SightRay*, std::size_t)> answer)
{
    m->answer = std::move(answer);
}

void Game::Private::askGame(std::span<const Ray> batch, std::span<std::uint8_t> blocked)
{
    const Level& level = *world().level;
    rays.clear();
    for (const Ray& ray : batch)
        rays.push_back({publicVector(level.toWorld(ray.from)), publicVector(level.toWorld(ray.to))});
    answer(rays.data(), rays.size());

    for (std::size_t i = 0; i < batch.size(); ++i, ++raysAsked) {
        blocked[i] = rays[i].blocked ? 1 : 0;
        // A replay has the triangles, so it needs only the answers that differ from theirs.
        if (recorded && rays[i].blocked != level.rays.isBlocked(batch[i]))
            recorded->push_back({.kind = StepKind::Ray, .ray = raysAsked, .blocked = rays[i].blocked});
    }
}

const std::vector<Event>& Game::step()
{
    const int next = frame() + 1;
    const std::span<const Step> scripted = m->scenario.at(next);
    m->inputs.insert(m->inputs.begin(), scripted.begin(), scripted.end());
    const std::size_t recordedBefore = m->recorded ? m->recorded->size() : 0;
    if (m->recorded)
        m->recorded->insert(m->recorded->end(), m->inputs.begin(), m->inputs.end());

    Hooks hooks;
    if (m->answer)
        hooks.answerRays = [this](auto batch, auto blocked) { m->askGame(batch, blocked); };
    m->raysAsked = 0;
    m->events.clear();
    for (const garrison::Event& event : m->simulation.step(m->inputs, hooks))
        m->events.push_back(publicEvent(m->world(), event));
    m->inputs.clear();

    if (m->recorded) {
        for (Step& step : std::span(*m->recorded).subspan(recordedBefore))
            step.frame = next;
    }
    return m->events;
}

int Game::frame() const
{
    return m->simulation.state().frame;
}

} // namespace garrison::ai
