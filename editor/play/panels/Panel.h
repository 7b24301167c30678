#pragma once

#include "editor/play/Session.h"
#include "editor/workbench/Workbench.h"

#include <QWidget>

class QLabel;
class QMenu;
class QStackedLayout;

namespace garrison {

/// A panel that shows the session. It is brought up to date only while it can be seen, and only a few times a second
/// while the run plays.
class Panel : public QWidget {
public:
    bool isBusy() const { return m_timer.isActive(); }

protected:
    Panel(Session& session, Dock where, const QString& title, int order);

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

    Session& m_session;

private:
    QWidget* m_body;
    QLabel* m_advice;
    QStackedLayout* m_stack;
    QTimer m_timer;
    bool m_isInFront = false;
};

/// What a panel that needs a run says while there is none.
inline const char* const kPressPlay = "Press Space to play.";

Panel* addWhyPanel(Session& session);
Panel* addThreatPanel(Session& session);
Panel* addMarkupPanel(Session& session);
Panel* addTimelinePanel(Session& session);
Panel* addEventsPanel(Session& session, QMenu& breakpoints);
Panel* addScenarioPanel(Session& session);
Panel* addQueuePanel(Session& session);
Panel* addFactionsPanel(Session& session);
Panel* addProfilerPanel(Session& session);

} // namespace garrison
