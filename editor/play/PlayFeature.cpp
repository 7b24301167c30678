#include "editor/play/Commands.h"
#include "editor/play/Follower.h"
#include "editor/play/OpenScenario.h"
#include "editor/play/Pilot.h"
#include "editor/play/Stage.h"
#include "editor/play/panels/Panel.h"
#include "editor/workbench/Feature.h"

#include <QMainWindow>
#include <QMenu>
#include <QToolBar>

#include <algorithm>

namespace garrison {

/// Playing and debugging: puts the session, its commands and its panels in the window.
class PlayFeature : public Feature {
public:
    explicit PlayFeature(Workbench& workbench)
        : m_session(workbench)
        , m_stage(m_session)
    {
        // So that openScenario() and the tests can find it. It leaves its parent as this feature goes.
        m_session.setParent(&workbench.mainWindow());
        QToolBar& tools = workbench.addTools("Simulate");
        addTransport(m_session, tools);
        QMenu& breakpoints = addBreakpoints(m_session);
        m_follower = std::make_unique<Follower>(m_session);
        m_pilot = std::make_unique<Pilot>(m_session, *m_follower);
        tools.addActions({m_pilot->toggle(), m_follower->toggle()});
        addInterventions(m_session);
        addScenarioCommands(m_session);

        m_panels = {addWhyPanel(m_session),
                    addThreatPanel(m_session),
                    addMarkupPanel(m_session),
                    addTimelinePanel(m_session),
                    addEventsPanel(m_session, breakpoints),
                    addScenarioPanel(m_session),
                    addQueuePanel(m_session),
                    addFactionsPanel(m_session),
                    addProfilerPanel(m_session)};
    }

    ~PlayFeature() override { qDeleteAll(m_panels); }

    Result<> start(const StartOptions& options) override
    {
        if (options.scenario.isEmpty() && !options.frame)
            return {};
        if (options.scenario.isEmpty())
            m_session.seek(*options.frame);
        else if (Result<> opened = m_session.open(options.scenario, options.frame.value_or(0)); !opened)
            return opened;
        if (!options.frame)
            m_session.play();
        // The selection may have walked a long way from its placer by then.
        const auto look = [this] {
            if (!m_session.run())
                return;
            disconnect(m_firstLook);
            if (m_session.run()->state().bodyOf(m_session.subject()))
                m_follower->lookAt(m_session.subject());
        };
        m_firstLook = connect(&m_session, &Session::changed, this, look);
        look();
        return {};
    }

    bool isBusy() const override
    {
        return m_session.isBusy()
            || (!m_session.isPlaying() && (m_stage.isBusy() || std::ranges::any_of(m_panels, &Panel::isBusy)));
    }

    void redraw() override { m_stage.invalidate(); }

private:
    Session m_session;
    Stage m_stage;
    std::unique_ptr<Follower> m_follower;
    std::unique_ptr<Pilot> m_pilot;
    std::vector<Panel*> m_panels;
    QMetaObject::Connection m_firstLook;
};

GARRISON_FEATURE(PlayFeature, 100);

void openScenario(Workbench& workbench, const QString& title, Scenario scenario, int frame)
{
    workbench.mainWindow().findChild<Session*>()->open(title, std::move(scenario), frame);
}

} // namespace garrison
