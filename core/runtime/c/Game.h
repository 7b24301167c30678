#pragma once

// What the functions of <garrison/garrison.h> share.

#include "core/runtime/c/Handles.h"
#include "core/runtime/file/RuntimeFile.h"
#include "core/runtime/run/Recorders.h"
#include "core/runtime/session/Session.h"
#include "core/runtime/session/Words.h"

#include <cstring>
#include <utility>

struct garrison_game { // NOLINT(readability-identifier-naming)
    explicit garrison_game(garrison::RuntimeLevel level);

    std::unique_ptr<garrison::Session> session;
    std::string layoutJson;
    std::uint64_t fingerprint = 0; ///< Of the export, for saves.
    std::uint32_t revision = 0;
    garrison::Handles handles;
    garrison::Words words;
    garrison::ById<garrison::TypeId, garrison_word> typeWords;
    garrison::ById<garrison::FactionId, garrison_word> factionWords; ///< Of the layout's.
    std::vector<garrison_event> events;

    std::string error;
    garrison_log* log = nullptr;
    void* logUser = nullptr;
    bool isInCallback = false;
    garrison::Recorders recorders;
    garrison::Unframer linkOrders;
    bool isLinked = false;
    bool isPaused = false; ///< By the editor,
    int stepsGranted = 0; ///< which lets it run so many frames all the same.

    // Memory that one call uses, and the next can use again.
    garrison::Step step;
    std::vector<garrison_ray> rays;
    garrison::Pathfinder pathfinder;
    garrison::Path path;
    garrison::Array<int> cells;
    garrison::Array<garrison_id>
        handlesInFrame; ///< Of the additions, which may be added again in the middle of a frame.

    const garrison::World& world() const { return session->world(); }
    const garrison::State& state() const { return session->state(); }
    garrison_id handleOf(garrison::EntityId entity) const { return handles.of(state(), entity); }
    /// kNone, with an error, if the handle is stale in that state.
    garrison::EntityId entityOf(const garrison::State& in, garrison_id handle);

    /// Plays this level: from before frame 0, or else from where the last one stands.
    void take(garrison::RuntimeLevel level);
    garrison::Result<> reload(std::string_view bytes);
    /// Call after the state has been replaced.
    void followState();
    /// The same, and has the runs begin a section.
    void followJump();
    /// Makes a word of each name that a frame could come to use, so that none allocates.
    void learnNames();
    void translateEvents(int addsBefore);

    /// Sets the error, and gives false. It allocates nothing for a message of ordinary length.
    template <typename... Args>
    bool refuse(fmt::format_string<Args...> format, Args&&... args)
    {
        // The log may still be reading the last one.
        if (isInCallback && isLogging)
            return false;
        error.clear();
        fmt::format_to(std::back_inserter(error), format, std::forward<Args>(args)...);
        tell(error.c_str());
        return false;
    }
    bool succeeded(const garrison::Result<>& result) { return result || refuse("{}", result.error().message); }
    void tell(const char* message);
    /// Calls the game's own code.
    template <typename Call>
    void callBack(Call call)
    {
        const bool wasIn = std::exchange(isInCallback, true);
        call();
        isInCallback = wasIn;
    }

private:
    bool isLogging = false;
};

namespace garrison {

/// Null if there is no game, or it may not be called now. Even a call that only reads may set the error or fill a
/// cache.
inline garrison_game* enter(const garrison_game* game)
{
    auto* entered = const_cast<garrison_game*>(game);
    if (entered && entered->isInCallback) {
        entered->refuse("a game cannot be called from inside its own callback");
        return nullptr;
    }
    return entered;
}

inline std::string_view textOf(const char* text)
{
    return text ? text : "";
}

inline std::string_view charsAt(const void* bytes, std::size_t size)
{
    return {static_cast<const char*>(bytes), bytes ? size : 0};
}

inline garrison_vec3 toC(Position v)
{
    return {v.x, v.y, v.z};
}

inline Position fromC(const garrison_vec3& v)
{
    return {v.x, v.y, v.z};
}

/// A caller's array, whose items may be smaller or larger than today's.
template <typename Item>
class Filler {
public:
    Filler(Item* out, std::size_t capacity, std::size_t stride)
        : m_out(reinterpret_cast<std::byte*>(out))
        , m_capacity(out ? capacity : 0)
        , m_stride(stride)
    {
    }

    /// `make` is called only if there is room.
    template <typename Make>
    void add(Make make)
    {
        if (m_count++ >= m_capacity)
            return;
        const Item item = make();
        std::byte* place = m_out + (m_count - 1) * m_stride;
        if (m_stride == sizeof item) {
            std::memcpy(place, &item, sizeof item);
        } else {
            std::memset(place, 0, m_stride);
            std::memcpy(place, &item, std::min(sizeof item, m_stride));
        }
    }
    std::size_t count() const { return m_count; }

private:
    std::byte* m_out;
    std::size_t m_capacity;
    std::size_t m_stride;
    std::size_t m_count = 0;
};

} // namespace garrison
