#include "editor/play/BreakpointMenu.h"
#include "editor/play/Commands.h"
#include "editor/play/Follower.h"
#include "editor/play/OpenScenario.h"
#include "editor/play/Pilot.h"
#include "editor/play/Stage.h"
#include "editor/play/panels/Panel.h"
#include "editor/workbench/Feature.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"
#include "viewport/Viewport.h"

#include <QMainWindow>
#include <QMenu>
#include <QToolBar>

#include <algorithm>

namespace garrison {

/// Playing and debugging: puts the playback, its commands and its panels in the window.
class PlayFeature : public Feature {
public:
    explicit PlayFeature(Workbench& workbench)
        : m_playback(workbench)
        , m_stage(m_playback)
    {
        // So that openScenario() and the tests can find it. It leaves its parent as this feature goes.
        m_playback.setParent(&workbench.mainWindow());
        QToolBar& tools = workbench.addTools("Simulate");
        addTransport(m_playback, tools);
        auto& breakpoints = *new BreakpointMenu(m_playback);
        addBreakpointSteps(m_playback);
        m_follower = std::make_unique<Follower>(m_playback);
        m_pilot = std::make_unique<Pilot>(m_playback, *m_follower, m_stage);
        tools.addActions({m_pilot->toggle(), m_follower->toggle()});
        m_pilot->setObjectName("pilot");
        m_pilot->setParent(&m_playback);
        addInterventions(m_playback);
        addScenarioCommands(m_playback);

        m_panels = {addWhyPanel(m_playback),      addThreatPanel(m_playback),   addCharacterPanel(m_playback),
                    addMarkupPanel(m_playback),   addTimelinePanel(m_playback), addEventsPanel(m_playback, breakpoints),
                    addScenarioPanel(m_playback), addQueuePanel(m_playback),    addFactionsPanel(m_playback),
                    addAddedPanel(m_playback),    addProfilerPanel(m_playback)};
    }

    ~PlayFeature() override { qDeleteAll(m_panels); }

    Result<> start(const StartOptions& options) override
    {
        if (options.scenario.isEmpty() && !options.frame)
            return {};
        if (options.scenario.isEmpty())
            m_playback.seek(*options.frame);
        else if (Result<> opened = m_playback.open(options.scenario, options.frame); !opened)
            return opened;
        if (!options.frame && !m_playback.playlist().scenario().recording)
            m_playback.play();
        // The selection may have walked a long way from its placer by then.
        const auto look = [this] {
            if (!m_playback.run())
                return;
            disconnect(m_firstLook);
            if (m_playback.run()->state().bodyOf(m_playback.subject()))
                m_follower->lookAt(m_playback.subject());
        };
        m_firstLook = connect(&m_playback, &Playback::changed, this, look);
        look();
        return {};
    }

    bool isBusy() const override
    {
        return m_playback.isBusy()
            || (!m_playback.isPlaying() && (m_stage.isBusy() || std::ranges::any_of(m_panels, &Panel::isBusy)));
    }

    QStringList unsavedWork() const override { return m_playback.playlist().unsaved(); }
    void storeUnsavedWork() override { m_playback.storeUnsaved(); }
    void redraw() override { m_stage.invalidate(); }

private:
    Playback m_playback;
    Stage m_stage;
    std::unique_ptr<Follower> m_follower;
    std::unique_ptr<Pilot> m_pilot;
    std::vector<Panel*> m_panels;
    QMetaObject::Connection m_firstLook;
};

GARRISON_FEATURE(PlayFeature, 100);

void offerPlayFromHere(Workbench& workbench, QMenu& menu, QPoint pixel)
{
    auto* pilot = static_cast<Pilot*>(workbench.mainWindow().findChild<QObject*>("pilot"));
    // Once the menu has given the mouse and the keys back.
    QAction* action = menu.addAction(themeIcon("play"), "Play from here", pilot, [pilot, pixel] {
        QTimer::singleShot(0, pilot, [pilot, pixel] { pilot->playFrom(toVec2(pixel)); });
    });
    action->setEnabled(workbench.viewport().surfaceAt(toVec2(pixel)).has_value());
    menu.addSeparator();
}

void openScenario(Workbench& workbench, const QString& title, Scenario scenario, int frame)
{
    workbench.mainWindow().findChild<Playback*>()->open(title, std::move(scenario), frame);
}

} // namespace garrison
