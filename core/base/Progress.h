#pragma once

#include "core/base/Result.h"

#include <atomic>
#include <functional>
#include <string_view>

namespace garrison {

/// Lets long work say how far it is, and be cancelled from another thread.
class Progress {
public:
    /// Called on the working threads, with a fraction from 0 to 1.
    using Listener = std::function<void(std::string_view stage, double fraction)>;

    Progress() = default;
    explicit Progress(Listener listener)
        : m_listener(std::move(listener))
    {
    }

    void report(std::string_view stage, double fraction) const
    {
        if (m_listener)
            m_listener(stage, fraction);
    }

    void cancel() { m_cancelled = true; }
    bool isCancelled() const { return m_cancelled; }

private:
    Listener m_listener;
    std::atomic<bool> m_cancelled = false;
};

inline constexpr std::string_view kCancelled = "cancelled";

/// What cancelled work returns.
inline tl::unexpected<Error> cancelled()
{
    return fail(Error{"Cancelled.", std::string(kCancelled)});
}

} // namespace garrison
