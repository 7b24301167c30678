// Loading a game and running its frames.

#include "core/runtime/c/Game.h"

#include "core/runtime/run/Signature.h"

using namespace garrison;

garrison_game::garrison_game(RuntimeLevel level)
{
    constexpr std::size_t kLongMessage = 1000;
    error.reserve(kLongMessage);
    take(std::move(level));
}

void garrison_game::take(RuntimeLevel level)
{
    const std::unique_ptr<Session> old = std::exchange(session, std::make_unique<Session>(level.world));
    session->prepareToAdd();
    if (old)
        session->succeed(*old);
    layoutJson = std::move(level.layoutJson);
    fingerprint = saveFingerprintOf(*level.world);
    handles.follow(*level.world);
    typeWords.clear();
    followState();
}

Result<> garrison_game::reload(std::string_view bytes)
{
    Result<RuntimeLevel> level = decodeRuntimeFile(bytes);
    if (!level)
        return failIn("the level", level.error());
    take(std::move(*level));
    ++revision;
    recorders.changedLevel();
    followJump();
    return {};
}

void garrison_game::followJump()
{
    followState();
    recorders.jumped(session->simulation());
}

void garrison_game::followState()
{
    events.clear();
    if (typeWords.empty() || world().entities.count() > world().authoredCount)
        learnNames();
}

void garrison_game::tell(const char* message)
{
    if (!log || isInCallback)
        return;
    isLogging = true;
    callBack([&] { log(logUser, message); });
    isLogging = false;
}

EntityId garrison_game::entityOf(const State& in, garrison_id handle)
{
    const EntityId entity = handles.find(in, handle);
    if (entity != kNone && !in.entities[entity].absent)
        return entity;
    refuse("the handle {} is stale, or was never one", handle);
    return kNone;
}

garrison_game* garrison_load(const void* bytes, size_t size, char* error, size_t errorSize)
{
    Result<RuntimeLevel> level = decodeRuntimeFile(charsAt(bytes, size));
    if (error && errorSize > 0) {
        const std::string message = level ? "" : "the level: " + level.error().message;
        error[message.copy(error, errorSize - 1)] = 0;
    }
    return level ? new garrison_game(std::move(*level)) : nullptr;
}

void garrison_free(garrison_game* game)
{
    delete enter(game);
}

const char* garrison_error(const garrison_game* game)
{
    return game ? game->error.c_str() : "there is no game";
}

bool garrison_log_to(garrison_game* game, garrison_log* log, void* user)
{
    if (!enter(game))
        return false;
    game->log = log;
    game->logUser = user;
    return true;
}

bool garrison_restart(garrison_game* game, int32_t seed)
{
    if (!enter(game))
        return false;
    if (seed < 0)
        return game->refuse("a seed cannot be below 0");
    game->session->restart(seed);
    game->followJump();
    return true;
}

int32_t garrison_play_scenario(garrison_game* game, const char* name)
{
    if (!enter(game))
        return -1;
    const Scenario* scenario = findNamed(game->session->sharedWorld()->definitions.scenarios, textOf(name));
    if (!scenario) {
        game->refuse("the layout has no scenario \"{}\"", textOf(name));
        return -1;
    }
    game->session->restart(scenario->seed, scenario);
    game->followJump();
    return scenario->frames;
}

bool garrison_reload(garrison_game* game, const void* bytes, size_t size)
{
    return enter(game) && game->succeeded(game->reload(charsAt(bytes, size)));
}

uint32_t garrison_revision(const garrison_game* game)
{
    return enter(game) ? game->revision : 0;
}

bool garrison_answer_rays(garrison_game* game, garrison_answer* answer, void* user)
{
    if (!enter(game))
        return false;
    const auto ask = [=](std::span<const Ray> rays, std::span<std::uint8_t> blocked) {
        const Level& level = *game->world().level;
        game->rays.clear();
        for (const Ray& ray : rays)
            game->rays.push_back({toC(level.toWorld(ray.from)), toC(level.toWorld(ray.to))});
        bool goesOn = false;
        game->callBack([&] { goesOn = answer(user, game->rays.data(), blocked.data(), rays.size()); });
        return goesOn;
    };
    game->session->answerRaysWith(answer ? ask : GameRays::Answer());
    return true;
}

bool garrison_step(garrison_game* game)
{
    if (!enter(game))
        return false;
    if (game->state().frame >= kLastFrame)
        return game->refuse("the game has run for {} frames, which is the limit", kLastFrame);
    const int addsBefore = game->state().addsMade;
    game->handlesInFrame.clear();
    for (const Addition& addition : game->state().additions)
        game->handlesInFrame.push_back(Handles::ofAddition(addition.serial));
    if (!game->session->step())
        return game->refuse("the answer to rays abandoned the frame");
    if (game->state().addsMade != addsBefore)
        game->learnNames();
    game->translateEvents(addsBefore);
    game->stepsGranted = std::max(0, game->stepsGranted - 1);
    game->recorders.stepped(game->session->simulation(), game->session->taken());
    return true;
}

int32_t garrison_frame(const garrison_game* game)
{
    return enter(game) ? game->state().frame : -1;
}

uint64_t garrison_hash(const garrison_game* game)
{
    return enter(game) ? game->state().hashValue() : 0;
}
