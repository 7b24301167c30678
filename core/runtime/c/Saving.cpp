#include "core/ai/Saves.h"
#include "core/runtime/c/Game.h"

using namespace garrison;

size_t garrison_save(const garrison_game* game, void* buffer, size_t size)
{
    if (!enter(game))
        return 0;
    return writeSave(game->state(), game->fingerprint, {static_cast<std::byte*>(buffer), buffer ? size : 0});
}

bool garrison_restore(garrison_game* game, const void* bytes, size_t size)
{
    if (!enter(game))
        return false;
    if (const Result<> restored = game->session->restore(bytesAt(bytes, size), game->fingerprint); !restored)
        return game->refuse("the save {}", restored.error().message);
    game->followState();
    return true;
}
