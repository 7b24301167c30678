// Loading a game and running its frames.

#include "core/files/Files.h"
#include "core/runtime/api/GamePrivate.h"
#include "core/runtime/api/OldRuntimeFile.h"
#include "core/runtime/run/Signature.h"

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
    const std::uint64_t fingerprint = saveFingerprintOf(*level->world);
    return std::unique_ptr<Game>(
        new Game(std::make_unique<Private>(Private{Session(level->world), std::move(level->layoutJson), fingerprint})));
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
    if (!m->isFree())
        return;
    // A scenario's seed is never negative, and a recording must be one.
    m->seed = seed & std::numeric_limits<int>::max();
    m->session.restart(m->seed);
    m->scenarioName.clear();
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
    if (!m->isFree())
        return std::nullopt;
    const Scenario* scenario = findNamed(m->session.sharedWorld()->definitions.scenarios, name);
    if (!scenario) {
        m->error = fmt::format("the layout has no scenario \"{}\"", name);
        return std::nullopt;
    }
    restart(scenario->seed);
    m->scenarioName = name;
    m->session.restart(scenario->seed, scenario);
    return scenario->frames;
}

void Game::answerRaysWith(std::function<void(SightRay*, std::size_t)> answer)
{
    if (!m->isFree())
        return;
    if (!answer)
        return m->session.answerRaysWith({});
    m->session.answerRaysWith(
        [this, answer = std::move(answer)](std::span<const Ray> batch, std::span<std::uint8_t> blocked) {
            const Level& level = *m->world().level;
            m->rays.clear();
            for (const Ray& ray : batch)
                m->rays.push_back({publicVector(level.toWorld(ray.from)), publicVector(level.toWorld(ray.to))});
            m->isInCallback = true;
            try {
                answer(m->rays.data(), m->rays.size());
            } catch (...) {
                m->thrown = std::current_exception();
            }
            m->isInCallback = false;
            std::ranges::transform(m->rays, blocked.begin(), &SightRay::blocked);
            return !m->thrown;
        });
}

const std::vector<Event>& Game::step()
{
    static const std::vector<Event> kNoEvents;
    if (!m->isFree())
        return kNoEvents;
    if (!m->session.step())
        std::rethrow_exception(std::exchange(m->thrown, nullptr));

    m->events.clear();
    for (const garrison::Event& event : m->session.events()) {
        Event& told = m->events.emplace_back(publicEvent(m->world(), event));
        for (std::string_view* text :
             {&told.who, &told.other, &told.ability, &told.materialSlot, &told.socket, &told.effect, &told.move})
            *text = m->lasting(*text);
    }
    if (m->recorded) {
        m->session.taken().forEach([this]<typename Input>(const Input& input) {
            if constexpr (std::is_same_v<Input, Pose>)
                m->recorded->push_back(input.toStep(input.name));
            else
                m->recorded->push_back(input);
            m->recorded->back().frame = frame();
        });
    }
    return m->events;
}

int Game::frame() const
{
    return m->session.state().frame;
}

} // namespace garrison::ai
