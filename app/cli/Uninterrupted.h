#pragma once

#include <array>

namespace garrison {

/// While one of these lasts, Ctrl+C and a request to terminate wait, so that files being written are finished and no
/// temporary one is left. They take effect as it goes.
class Uninterrupted {
public:
    Uninterrupted();
    Uninterrupted(const Uninterrupted&) = delete;
    Uninterrupted& operator=(const Uninterrupted&) = delete;
    ~Uninterrupted();

private:
    std::array<void (*)(int), 2> m_handlers;
};

} // namespace garrison
