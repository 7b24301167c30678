// Following a linked game.

#include "editor/play/Playback.h"

#include <algorithm>
#include <utility>

namespace garrison {

/// A copy of an hour's history for another thread would cost more than running these few frames here.
void Playback::catchUp()
{
    constexpr std::size_t kMostHistoryBytes = std::size_t{128} << 20U;
    constexpr int kLongestCatchUpMs = 15;
    const int end = m_run->scenario().frames - 1;
    QElapsedTimer spent;
    for (spent.start(); m_run->history().lastFrame() < end && !spent.hasExpired(kLongestCatchUpMs);)
        m_run->recordNext();
    if (m_run->history().byteSize() > kMostHistoryBytes) {
        m_run->seek(std::max(frame(), (m_run->firstFrame() + m_run->history().lastFrame()) / 2 + 1));
        m_run->forgetOlderHalf();
        ++m_revision;
    }
    if (m_run->history().lastFrame() < end)
        m_aheadTimer.start();
    if (!m_isAtLive)
        emit changed();
}

void Playback::feed(const QString& title, std::shared_ptr<const Recording> recording,
                    std::shared_ptr<const World> world)
{
    const bool isNew = std::exchange(m_fedTitle, title) != title;
    const bool isLookingBack = m_playlist.isLive() && m_isStarted && !m_isAtLive;
    m_playlist.feed(title, std::move(recording), std::move(world));
    if (isNew) {
        emit playlistChanged();
        if (!isLookingBack)
            goLive();
        emit changed();
        return;
    }
    if (!m_playlist.isLive() || !m_run || m_wanted)
        return;
    // A game that rolls back takes frames away.
    const int shown = frame();
    const int recorded = m_run->history().lastFrame();
    m_run->rewrite(m_playlist.scenario());
    if (m_run->history().lastFrame() < recorded) {
        ++m_revision;
        present(withinRun(shown));
    }
    catchUp();
}

void Playback::endFeed()
{
    m_fedTitle.clear();
    m_playlist.endFeed();
    if (std::exchange(m_isAtLive, false)) {
        pause();
        seek(m_playlist.scenario().frames - 1);
    }
}

void Playback::goLive()
{
    const bool wasShown = m_playlist.isLive() && m_isStarted;
    if (!m_playlist.chooseDraft(m_fedTitle))
        return;
    if (!wasShown) {
        emit playlistChanged();
        restart(0);
        emit began();
    }
    m_isAtLive = true;
    play();
}

void Playback::replayWithEdits()
{
    pause();
    m_playlist.unpin();
    if (m_isStarted && m_playlist.world())
        replay(true);
}

} // namespace garrison
