#pragma once

#include "editor/play/Playback.h"
#include "editor/workbench/Workbench.h"

#include <QWidget>

class QLabel;
class QStackedLayout;

namespace garrison {

class BreakpointMenu;

/// A panel that shows the playback. It is brought up to date only while it can be seen, and only a few times a second
/// while the run plays.
class Panel : public QWidget {
public:
    bool isBusy() const { return m_timer.isActive(); }

protected:
    Panel(Playback& playback, Dock where, const QString& title, int order);

    /// Fills body() in. Gives advice to show in its place, or nothing.
    virtual QString refresh() = 0;
    void invalidate();
    QWidget* body() const { return m_body; }
    /// Gives body() a layout without margins.
    template <typename Layout>
    Layout* makeLayout()
    {
        auto* layout = new Layout(m_body);
        layout->setContentsMargins(0, 0, 0, 0);
        layout->setSpacing(2);
        return layout;
    }
    void resizeEvent(QResizeEvent* event) override;

    Playback& m_playback;

private:
    QWidget* m_body;
    QLabel* m_advice;
    QStackedLayout* m_stack;
    QTimer m_timer;
    bool m_isInFront = false;
};

/// What a panel that needs a run says while there is none.
inline const char* const kPressPlay = "Press Space to play.";

Panel* addWhyPanel(Playback& playback);
Panel* addThreatPanel(Playback& playback);
Panel* addCharacterPanel(Playback& playback);
Panel* addMarkupPanel(Playback& playback);
Panel* addTimelinePanel(Playback& playback);
Panel* addEventsPanel(Playback& playback, BreakpointMenu& breakpoints);
Panel* addScenarioPanel(Playback& playback);
Panel* addQueuePanel(Playback& playback);
Panel* addFactionsPanel(Playback& playback);
Panel* addAddedPanel(Playback& playback);
Panel* addProfilerPanel(Playback& playback);

} // namespace garrison
