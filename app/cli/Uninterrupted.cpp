#include "app/cli/Uninterrupted.h"

#include <atomic>
#include <csignal>

namespace garrison {

namespace {

std::atomic<int> heldSignal = 0;

void holdSignal(int signal)
{
    heldSignal = signal;
}

} // namespace

Uninterrupted::Uninterrupted()
    : m_handlers{std::signal(SIGINT, holdSignal), std::signal(SIGTERM, holdSignal)}
{
}

Uninterrupted::~Uninterrupted()
{
    std::signal(SIGINT, m_handlers[0]);
    std::signal(SIGTERM, m_handlers[1]);
    if (const int signal = heldSignal.exchange(0))
        std::raise(signal);
}

} // namespace garrison
