#include "core/ai/Saves.h"
#include "core/runtime/c/Game.h"

using namespace garrison;

size_t garrison_save(const garrison_game* game, void* buffer, size_t size)
{
    garrison_game* const entered = enter(game);
    if (!entered)
        return 0;
    const std::span<std::byte> room(static_cast<std::byte*>(buffer), buffer ? size : 0);
    const size_t needed = writeSave(game->state(), game->fingerprint, room);
    if (needed <= room.size())
        entered->recorders.saved(game->state().frame, hashInSave(room));
    return needed;
}

bool garrison_restore(garrison_game* game, const void* bytes, size_t size)
{
    if (!enter(game))
        return false;
    const std::span<const std::byte> save = std::as_bytes(std::span(charsAt(bytes, size)));
    if (const Result<> restored = game->session->restore(save, game->fingerprint); !restored)
        return game->refuse("the save {}", restored.error().message);
    game->followState();
    game->recorders.restored(game->session->simulation(), hashInSave(save));
    return true;
}

size_t garrison_save_progress(const garrison_game* game, void* buffer, size_t size)
{
    if (!enter(game))
        return 0;
    const std::string file = kProgressFile.wrap(progressOf(game->world(), game->state()));
    if (buffer && file.size() <= size)
        file.copy(static_cast<char*>(buffer), size);
    return file.size();
}

bool garrison_load_progress(garrison_game* game, const void* bytes, size_t size)
{
    if (!enter(game))
        return false;
    const Result<> loaded = kProgressFile.open(charsAt(bytes, size)).and_then([game](std::string_view progress) {
        return game->session->resume(progress);
    });
    if (!loaded)
        return game->refuse("the progress {}", loaded.error().message);
    game->followJump();
    return true;
}
