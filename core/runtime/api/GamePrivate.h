#pragma once

#include "core/runtime/session/Session.h"
#include "core/runtime/session/Words.h"

#include <exception>
#include <garrison/Ai.h>

namespace garrison::ai {

struct Game::Private {
    Session session;
    std::string layoutJson;
    std::uint64_t fingerprint = 0;
    int seed = 1;
    std::string error;
    std::string scenarioName; ///< Of the one being played.
    std::optional<std::vector<Step>> recorded;
    std::vector<Event> events;
    Words words;

    std::vector<SightRay> rays;
    bool isInCallback = false;
    std::exception_ptr thrown; ///< By the game's answer to rays.

    const World& world() const { return session.world(); }
    /// The same text, where no `add` moves it.
    std::string_view lasting(std::string_view text)
    {
        return &world() == session.sharedWorld().get() ? text : words.keep(text);
    }
    /// Keeps the error, if there is one.
    bool succeeded(const Result<>& result);
    /// Whether the game may call now.
    bool isFree() { return !isInCallback || succeeded(fail("a game cannot be called from inside its own callback")); }
    bool queue(Result<Step> step);
};

inline Vector publicVector(Position v)
{
    return {v.x, v.y, v.z};
}

Event publicEvent(const World& world, const garrison::Event& event);

} // namespace garrison::ai
