#pragma once

#include "editor/play/Playback.h"

#include <QMenu>

namespace garrison {

/// Simulate > Pause on. What is ticked in it is the playback's breakpoints.
class BreakpointMenu : public QMenu {
public:
    explicit BreakpointMenu(Playback& playback);

    /// Lets the designer narrow an event down, starting from `offered`, and adds the answer, ticked.
    void ask(const Breakpoint& offered);

private:
    QAction* offer(QMenu& menu, const QString& text, const Breakpoint& breakpoint);
    void apply();

    Playback& m_playback;
    QAction* m_onlySelection;
    std::vector<std::pair<QAction*, Breakpoint>> m_offers;
};

} // namespace garrison
