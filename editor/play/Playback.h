#pragma once

#include "core/replay/Breakpoints.h"
#include "core/replay/Timeline.h"
#include "editor/document/Jobs.h"
#include "editor/play/Playlist.h"

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

namespace garrison {

class Workbench;

/// The run that the window shows: its scenario, its present frame, and the run that it took the place of.
/// It reads the layout and never changes it. Entities go by their index in timeline()'s world, which may be an edit
/// behind the document.
class Playback : public QObject {
    Q_OBJECT

public:
    /// What acting does to the steps that the scenario has for later frames.
    enum class LaterSteps { Keep, Drop };

    /// More new frames than this are run in the background.
    static constexpr int kMostFramesInPlace = 120;

    explicit Playback(Workbench& bench);

    Workbench& workbench;
    Document& document;
    std::vector<Breakpoint> breakpoints;

    /// Null while stopped, and until the layout has a world. Like timeline(), it lasts until the next signal.
    Timeline* run() const { return m_run.get(); }
    /// The run or, while stopped, the layout as it is before frame 0. Null until there is a world.
    Timeline* timeline();
    /// The rival or else the run before the last edit or branch, in the present frame. Null if there is none.
    const Timeline* lastRun();
    std::optional<int> firstDifference() const;
    void forgetLastRun();
    /// The same scenario in another variant, or null.
    void setRival(std::shared_ptr<Timeline> run);
    bool hasRival() const { return m_rival != nullptr; }
    /// Rises whenever recorded frames are replaced rather than added to.
    int revision() const { return m_revision; }
    /// -1 while stopped.
    int frame() const { return m_run ? m_run->frame() : kNone; }
    bool isStarted() const { return m_isStarted; }
    bool isPlaying() const { return m_clock.isActive(); }
    bool isBusy() const { return m_job.isRunning() || m_aheadTimer.isActive(); }

    void play();
    void pause();
    void stop();
    void setSpeed(double speed) { m_speed = speed; }
    /// Starts if need be. Frames far beyond the recording are run in the background.
    void seek(int frame);

    const Playlist& playlist() const { return m_playlist; }
    void choose(int index);
    /// Starts the layout's scenario of that name, or the one in that file. With no `frame` a run opens at its last.
    Result<> open(const QString& nameOrFile, std::optional<int> frame);
    void open(const QString& title, Scenario scenario, int frame);
    /// Changes the chosen scenario, and runs it again to the present frame.
    void editScenario(const QString& undoTitle, const std::function<void(Scenario&)>& change);
    Result<> storeScenario(const std::string& name);
    /// Puts every unsaved draft in the layout.
    void storeUnsaved();
    Result<> writeScenario(const QString& path);
    void removeScenario();

    /// Takes a section of a linked game's run, as far as it has come: see Playlist::feed(). The first call with a title
    /// shows that section, unless the designer is looking back.
    void feed(const QString& title, std::shared_ptr<const Recording> recording, std::shared_ptr<const World> world);
    void endFeed();
    /// Shows the linked game's latest frame from now on, until the designer pauses or seeks.
    void goLive();
    bool isAtLive() const { return m_isAtLive; }
    /// Plays a linked game's run again in the layout as it is now.
    void replayWithEdits();

    /// Records steps for the next frame and, if paused, runs that frame. Anywhere but at the end of a recording, this
    /// starts a branch. False if there is no run to act in yet.
    bool act(std::vector<Step> steps, LaterSteps later = LaterSteps::Keep);
    /// Puts another step in place of the one just recorded, as a drag does, or with none takes it back.
    void amend(const std::optional<Step>& step);

    /// The document's selection, in timeline()'s world, or else the added entity that select() chose.
    std::vector<EntityId> selection() const;
    /// The one selected last, or kNone.
    EntityId subject() const;
    /// Selects an entity, and brings it into view.
    void select(EntityId entity);
    /// The same for one that is in view already.
    void pick(EntityId entity);
    /// The document's own selection stays.
    void deselectAdded();

signals:
    /// The frame, the run, the selection or whether it plays.
    void changed();
    /// The designer has started a scenario.
    void began();
    /// The list of scenarios, the choice, or the chosen one's content.
    void playlistChanged();
    /// An entity was named in a panel, or by a breakpoint, and should be brought into view.
    void pointedAt(EntityId entity);

private:
    EntityId entityNamed(const std::string& name) const;
    Result<> openRun(const std::string& path, std::optional<int> frame);
    int withinRun(int frame) const;
    void advance();
    void catchUp();
    void present(int frame);
    void restart(int frame);
    void replay(bool mayDiffer);
    void followWorld();
    void waitForWorld();
    void followEdit();
    void showScenariosVariant();
    void pursue(std::shared_ptr<Timeline> run, int frame, bool keepsLastRun);
    void adopt(std::shared_ptr<Timeline> run, bool keepsLastRun);
    void recordAhead();
    void cancelJob();
    void giveUp(const Error& error);
    void takeInputs();

    Playlist m_playlist;
    std::shared_ptr<Timeline> m_run;
    std::shared_ptr<Timeline> m_lastRun;
    std::shared_ptr<Timeline> m_rival;
    std::unique_ptr<Timeline> m_preview;
    std::shared_ptr<const World> m_namedIn; ///< The world whose names the drafts use.
    std::string m_selectedAdded; ///< A name that the run has and the document has not.
    bool m_isStarted = false;
    int m_revision = 0;
    int m_furthest = 0; ///< The latest frame of this run that has been shown.
    int m_gesture = kNone; ///< The undo step of the drag that m_lastRun is from before.

    QString m_fedTitle; ///< Of the draft that grows. Empty if none does.
    bool m_isAtLive = false;

    Job m_job;
    std::optional<int> m_wanted; ///< The frame to show, while the run is not ready for it.
    QTimer m_aheadTimer;

    QTimer m_clock;
    QElapsedTimer m_sinceTick;
    double m_speed = 1;
    double m_framesOwed = 0;
};

} // namespace garrison
