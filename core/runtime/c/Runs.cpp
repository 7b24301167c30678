// Recording, and the game's end of the live link.

#include "core/runtime/c/Game.h"
#include <cmath>

using namespace garrison;

namespace {

Recorders::Sink sinkFor(garrison_game* game, garrison_write* write, void* user)
{
    if (!write)
        return {};
    return [=](std::string_view bytes) { game->callBack([&] { write(user, bytes.data(), bytes.size()); }); };
}

} // namespace

bool garrison_record(garrison_game* game, garrison_write* write, void* user)
{
    if (!enter(game))
        return false;
    game->recorders.connect(Recorders::Stream::File, sinkFor(game, write, user), game->session->simulation());
    return true;
}

bool garrison_keep(garrison_game* game, float seconds)
{
    constexpr float kLongest = 3600;
    if (!enter(game))
        return false;
    if (const bool isInRange = seconds >= 0 && seconds <= kLongest; !isInRange)
        return game->refuse("a game can keep from 0 to {} seconds, not {}", kLongest, seconds);
    game->recorders.keep(static_cast<int>(std::ceil(seconds * kFramesPerSecond)), game->session->simulation());
    return true;
}

bool garrison_write_kept(const garrison_game* game, garrison_write* write, void* user)
{
    garrison_game* const entered = enter(game);
    if (!entered)
        return false;
    if (!write)
        return entered->refuse("there is nothing to write to");
    return entered->recorders.writeKept(sinkFor(entered, write, user), game->session->simulation())
        || entered->refuse("nothing is being kept: call garrison_keep() first");
}

bool garrison_link(garrison_game* game, garrison_write* send, void* user)
{
    if (!enter(game))
        return false;
    game->recorders.connect(Recorders::Stream::Link, sinkFor(game, send, user), game->session->simulation());
    game->linkOrders = {};
    game->isLinked = send != nullptr;
    game->isPaused = false;
    game->stepsGranted = 0;
    return true;
}

bool garrison_link_receive(garrison_game* game, const void* bytes, size_t size)
{
    if (!enter(game))
        return false;
    if (!game->isLinked)
        return game->refuse("there is no link: call garrison_link() first");
    // A level that is refused does not end the link, and an order from a later release is passed over.
    Result<> reloaded;
    const Result<> read = game->linkOrders.feed(charsAt(bytes, size), [&](int sort, std::string_view body) -> Result<> {
        const auto order = static_cast<LinkOrder>(sort);
        if (order == LinkOrder::Pause || order == LinkOrder::Resume || order == LinkOrder::Step) {
            game->isPaused = order != LinkOrder::Resume;
            game->stepsGranted = order == LinkOrder::Step ? std::min(game->stepsGranted + 1, kMostFrames) : 0;
        } else if (order == LinkOrder::Reload) {
            reloaded = game->reload(body);
        }
        return {};
    });
    return read ? game->succeeded(reloaded) : game->refuse("what the editor sent {}", read.error().message);
}

bool garrison_link_is_paused(const garrison_game* game)
{
    return enter(game) && game->isPaused && game->stepsGranted == 0;
}
