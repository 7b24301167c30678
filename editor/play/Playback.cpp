#include "editor/play/Playback.h"

#include "core/layout/References.h"
#include "core/replay/explain/Wording.h"
#include "core/replay/testing/Expectations.h"
#include "editor/document/Document.h"
#include "editor/workbench/Workbench.h"
#include "viewport/QtTypes.h"

#include <algorithm>
#include <utility>

namespace garrison {

namespace {

constexpr int kMostFramesAhead = 20 * 60 * kFramesPerSecond;
/// A fight too large for the chosen speed plays slower, and leaves the window time to answer.
constexpr int kLongestTickMs = 30;

/// Records up to `frame`, unless it is cancelled first.
void recordUpTo(Timeline& run, int frame, const Progress& progress)
{
    const int first = run.history().lastFrame();
    for (int last = first; last < frame && !progress.isCancelled(); ++last) {
        run.recordNext();
        if (last % kFramesPerSecond == 0)
            progress.report("running", static_cast<double>(last - first) / (frame - first));
    }
}

/// False if the two differ only in what a run does not read, such as expectations and other scenarios.
bool mayRunDifferently(const Timeline& run, const World& world, const Scenario& scenario)
{
    const World& old = *run.sharedWorld();
    return old.level != world.level || old.layout.entities != world.layout.entities
        || old.settings() != world.settings() || old.definitions.enemyTypes != world.definitions.enemyTypes
        || old.definitions.abilitySets != world.definitions.abilitySets
        || old.definitions.aiRules != world.definitions.aiRules
        || firstChangedFrame(run.scenario(), scenario) != kLastFrame;
}

Renames renamesBetween(const World& before, const World& after)
{
    std::unordered_map<std::string_view, const std::string*> names;
    for (const Entity& entity : before.layout.entities)
        names[entity.id] = &entity.name;
    Renames renames;
    for (const Entity& entity : after.layout.entities) {
        if (const std::string* old = names[entity.id]; old && *old != entity.name)
            renames[*old] = entity.name;
    }
    return renames;
}

} // namespace

Playback::Playback(Workbench& bench)
    : workbench(bench)
    , document(bench.document())
    , m_playlist(document)
    , m_job(document.jobs())
{
    m_clock.setTimerType(Qt::PreciseTimer);
    m_clock.setInterval(1000 / kFramesPerSecond);
    m_aheadTimer.setSingleShot(true);
    m_aheadTimer.setInterval(60);
    connect(&m_clock, &QTimer::timeout, this, &Playback::advance);
    connect(&m_aheadTimer, &QTimer::timeout, this, &Playback::recordAhead);
    connect(&document, &Document::closing, this, &Playback::stop);
    connect(&document, &Document::opened, this, [this] {
        m_namedIn.reset();
        m_preview.reset();
        m_playlist.reset();
        emit playlistChanged();
    });
    connect(&document, &Document::changed, this, [this](const Change& change) {
        if (change.after.header)
            followEdit();
    });
    connect(&document, &Document::worldChanged, this, &Playback::followWorld);
    connect(&document, &Document::buildErrorChanged, this, [this] {
        if (m_run && !m_playlist.world() && !document.buildError().isEmpty())
            stop();
    });
    connect(&document, &Document::selectionChanged, this, [this] {
        m_selectedAdded.clear();
        emit changed();
    });
}

Timeline* Playback::timeline()
{
    if (!m_run && !m_preview && document.world())
        m_preview = std::make_unique<Timeline>(document.world(), Scenario{.seed = m_playlist.scenario().seed});
    return m_run ? m_run.get() : m_preview.get();
}

const Timeline* Playback::lastRun()
{
    Timeline* other = m_rival ? m_rival.get() : m_lastRun.get();
    if (!other || frame() < other->firstFrame() || frame() > other->history().lastFrame() + kMostFramesInPlace)
        return nullptr;
    other->seek(frame());
    return other;
}

std::optional<int> Playback::firstDifference() const
{
    const Timeline* other = m_rival ? m_rival.get() : m_lastRun.get();
    return other && m_run ? garrison::firstDifference(m_run->history(), other->history()) : std::nullopt;
}

void Playback::setRival(std::shared_ptr<Timeline> run)
{
    m_rival = std::move(run);
    emit changed();
}

void Playback::forgetLastRun()
{
    m_lastRun.reset();
    emit changed();
}

void Playback::play()
{
    m_framesOwed = 0;
    m_sinceTick.start();
    m_clock.start();
    if (!m_isStarted) {
        restart(0);
        emit began();
    }
    emit changed();
}

void Playback::pause()
{
    m_isAtLive = false;
    m_clock.stop();
    emit changed();
}

void Playback::stop()
{
    cancelJob();
    m_clock.stop();
    m_isStarted = m_isAtLive = false;
    m_wanted.reset();
    m_selectedAdded.clear();
    m_run.reset();
    m_lastRun.reset();
    m_preview.reset();
    ++m_revision;
    workbench.setPlaying(false);
    emit changed();
}

void Playback::advance()
{
    constexpr qint64 kLongestGapMs = 250;
    const auto seconds = static_cast<double>(std::min(m_sinceTick.restart(), kLongestGapMs)) / 1000;
    if (!m_run || m_wanted)
        return;
    m_framesOwed += seconds * kFramesPerSecond * m_speed;
    const int due = static_cast<int>(m_framesOwed);
    m_framesOwed -= due;

    // Playing on from the end runs past it.
    const int end = m_playlist.isRecording() ? kNone : m_run->scenario().frames - 1;
    m_isAtLive = m_playlist.isLive() && (m_isAtLive || frame() + due >= end);
    int next = withinRun(std::min(m_isAtLive ? end : frame() + due, frame() < end ? end : kLastFrame));
    while (m_run->history().lastFrame() < next && !m_sinceTick.hasExpired(kLongestTickMs))
        m_run->recordNext();
    next = std::min(next, m_run->history().lastFrame());
    if (next <= frame())
        return;

    const auto hit = findBreak(m_run->world(), m_run->history(), breakpoints, selection(), frame() + 1, next);
    if (hit || (next == end && !m_isAtLive)) {
        m_isAtLive = false;
        m_clock.stop();
        workbench.showMessage(hit ? "Paused: " + toQString(plainText(m_run->world(), hit->text))
                                  : "The scenario has ended. Space plays on.");
    }
    present(hit ? hit->frame : next);
    if (hit && hit->who != kNone)
        emit pointedAt(hit->who);
}

int Playback::withinRun(int frame) const
{
    const Scenario& scenario = m_playlist.scenario();
    const int first = m_run && !m_wanted ? m_run->firstFrame() : firstFrameOf(scenario);
    return std::max(first, std::min(frame, (m_playlist.isLive() ? scenario.frames : first + kMostFrames) - 1));
}

void Playback::seek(int frame)
{
    m_isAtLive = false;
    frame = withinRun(frame);
    if (!m_isStarted)
        restart(frame);
    else if (m_wanted)
        m_wanted = frame;
    else if (frame > m_run->history().lastFrame() + kMostFramesInPlace)
        pursue(m_run->fork(), frame, false);
    else
        present(frame);
}

void Playback::present(int frame)
{
    m_run->seek(frame);
    m_furthest = std::max(m_furthest, frame);
    if (m_playlist.isRecording() && frame >= m_playlist.scenario().frames)
        m_playlist.edit({}, [frame](Scenario& scenario) { scenario.frames = frame + 1; });
    emit changed();
}

void Playback::restart(int frame)
{
    cancelJob();
    m_isStarted = true;
    m_furthest = m_playlist.isRecording() ? m_playlist.scenario().frames - 1 : 0;
    m_lastRun.reset();
    m_wanted = frame;
    const std::shared_ptr<const World> world = m_playlist.world();
    if (!world || (world == document.world() && world->layout.variant != document.layout().variant)) {
        m_run.reset();
        ++m_revision;
        workbench.showMessage("The run starts when the level is ready.");
        emit changed();
        return;
    }
    if (const auto mistakes = mistakesIn(world, m_playlist.scenario()); !mistakes.empty())
        workbench.showMessage("The scenario has a mistake in " + toQString(mistakes.front()));
    pursue(std::make_shared<Timeline>(world, m_playlist.scenario()), *m_wanted, false);
}

void Playback::replay(bool mayDiffer)
{
    pursue(std::make_shared<Timeline>(m_playlist.world(), m_playlist.scenario()), m_wanted.value_or(frame()),
           mayDiffer);
}

void Playback::followEdit()
{
    if (m_playlist.dropMissingChoice() && m_isStarted)
        stop();
    emit playlistChanged();
}

void Playback::followWorld()
{
    m_preview.reset();
    const std::shared_ptr<const World>& world = document.world();
    if (const auto before = std::exchange(m_namedIn, world); before && world)
        m_playlist.rename(renamesBetween(*before, *world));
    const bool followsEdits = !m_isStarted || m_playlist.world() == world;
    if (followsEdits && m_isStarted && world)
        replay(m_run && m_run->world().level->origin == world->level->origin
               && mayRunDifferently(*m_run, *world, m_playlist.scenario()));
    else if (followsEdits && m_run)
        waitForWorld();
    else
        emit changed();
}

/// The level has been read again, and is being baked. The run stands still until it can be played again on that.
void Playback::waitForWorld()
{
    cancelJob();
    m_wanted = m_wanted.value_or(frame());
    emit changed();
}

void Playback::pursue(std::shared_ptr<Timeline> run, int frame, bool keepsLastRun)
{
    cancelJob();
    m_wanted = frame = std::clamp(frame, run->firstFrame(), run->firstFrame() + kMostFrames - 1);
    if (frame <= run->history().lastFrame() + kMostFramesInPlace)
        return adopt(std::move(run), keepsLastRun);
    m_job.run(
        QString("Running to frame %1").arg(frame),
        [run, frame](const Progress& progress) {
            recordUpTo(*run, frame, progress);
            return progress.isCancelled();
        },
        [this, run, keepsLastRun](const Result<bool>& wasCancelled) {
            if (!wasCancelled)
                return giveUp(wasCancelled.error());
            const int wanted = m_wanted.value_or(0);
            pursue(run, *wasCancelled ? std::min(run->history().lastFrame(), wanted) : wanted, keepsLastRun);
        });
}

void Playback::adopt(std::shared_ptr<Timeline> run, bool keepsLastRun)
{
    // All the worlds that one drag makes are compared with the run from before it.
    const int undoStep = document.history().index() + (document.isInGesture() ? 1 : 0);
    if (keepsLastRun && (undoStep != m_gesture || !m_lastRun))
        m_lastRun = m_run;
    m_gesture = keepsLastRun && document.isInGesture() ? undoStep : kNone;
    m_run = std::move(run);
    // A linked game has played on meanwhile.
    if (m_run->scenario().recording != m_playlist.scenario().recording)
        m_run->rewrite(m_playlist.scenario());
    m_preview.reset();
    ++m_revision;
    workbench.setPlaying(true);
    const int wanted = std::exchange(m_wanted, std::nullopt).value_or(0);
    present(withinRun(wanted));
    m_aheadTimer.start();
    if (!keepsLastRun)
        return;
    const std::optional<int> differs = firstDifference();
    workbench.showMessage(differs ? QString("Replayed. The run first differs in frame %1.").arg(*differs)
                                  : "Replayed. Up to this frame, the run is the same.");
}

void Playback::recordAhead()
{
    if (!m_run || m_job.isRunning())
        return;
    if (m_playlist.isLive())
        return catchUp();
    const int end = std::min(m_run->scenario().frames - 1, frame() + kMostFramesAhead);
    if (end <= m_run->history().lastFrame())
        return;
    const std::shared_ptr<Timeline> ahead = m_run->fork();
    m_job.run(
        {},
        [ahead, end](const Progress& progress) {
            recordUpTo(*ahead, end, progress);
            return true;
        },
        [this, ahead](const Result<bool>& recorded) {
            if (!recorded)
                return giveUp(recorded.error());
            if (ahead->history().lastFrame() <= m_run->history().lastFrame())
                return;
            const int shown = frame();
            m_run = ahead;
            present(shown);
        });
}

void Playback::cancelJob()
{
    m_aheadTimer.stop();
    m_job.drop();
}

void Playback::giveUp(const Error& error)
{
    stop();
    workbench.showError("The run was stopped", toQString(error.message));
}

void Playback::editScenario(const QString& undoTitle, const std::function<void(Scenario&)>& change)
{
    m_playlist.edit(undoTitle, change);
    // A stored scenario's change comes back as a new world.
    if (m_playlist.isStored())
        return;
    emit playlistChanged();
    if (m_run && m_playlist.world())
        replay(mayRunDifferently(*m_run, *m_playlist.world(), m_playlist.scenario()));
}

} // namespace garrison
