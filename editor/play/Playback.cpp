#include "editor/play/Playback.h"

#include "core/files/DefinitionFiles.h"
#include "core/files/Files.h"
#include "core/layout/References.h"
#include "core/layout/Variants.h"
#include "core/replay/explain/Wording.h"
#include "core/replay/runs/RunReader.h"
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

void Playback::showScenariosVariant()
{
    const std::string variant = m_playlist.scenario().variant;
    if (std::ranges::count(variantNames(document.whole()), variant) > 0)
        document.showVariant(variant);
}

void Playback::followWorld()
{
    m_preview.reset();
    const std::shared_ptr<const World>& world = document.world();
    if (const auto before = std::exchange(m_namedIn, world); before && world)
        m_playlist.rename(renamesBetween(*before, *world));
    const bool followsEdits = !m_isStarted || m_playlist.world() == world;
    if (followsEdits && m_isStarted && world)
        replay(m_run && mayRunDifferently(*m_run, *world, m_playlist.scenario()));
    else if (followsEdits && m_run)
        stop();
    else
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

/// A copy of an hour's history for another thread would cost more than running these few frames here.
void Playback::catchUp()
{
    constexpr std::size_t kMostHistoryBytes = std::size_t{128} << 20U;
    const int end = m_run->scenario().frames - 1;
    QElapsedTimer spent;
    for (spent.start(); m_run->history().lastFrame() < end && !spent.hasExpired(kLongestTickMs / 2);)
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

void Playback::choose(int index)
{
    m_isAtLive = false;
    m_playlist.choose(index);
    showScenariosVariant();
    m_preview.reset();
    emit playlistChanged();
    if (m_isStarted) {
        restart(0);
        emit began();
    }
    emit changed();
}

Result<> Playback::openRun(const std::string& path, std::optional<int> frame)
{
    constexpr std::size_t kMostParts = 100;
    const Result<RunFile> run = readRunFile(path);
    if (!run)
        return fail(run.error());
    const std::size_t count = run->sections.size();
    const auto titleOfPart = [&](std::size_t part) {
        return toQString(fileNameOf(path)) + (count > 1 ? QString(", part %1").arg(part + 1) : QString());
    };
    const std::size_t shown = run->partWith(frame);
    for (std::size_t part = 0; part < count; ++part) {
        if (part + kMostParts >= count || part == shown)
            m_playlist.addDraft(titleOfPart(part), scenarioOf(run->sections[part]));
    }
    m_playlist.chooseDraft(titleOfPart(shown));
    document.showVariant(run->sections[shown]->opening->signature.variant);
    pause();
    emit playlistChanged();
    restart(frame.value_or(m_playlist.scenario().frames - 1));
    emit began();
    if (!run->damage.empty())
        workbench.showError("The run is not whole",
                            toQString(path + ' ' + run->damage + ". What came before is open."));
    return {};
}

Result<> Playback::open(const QString& nameOrFile, std::optional<int> frame)
{
    const std::string wanted = nameOrFile.toStdString();
    if (isRunFile(wanted))
        return openRun(wanted, frame);
    if (!m_playlist.chooseStored(wanted)) {
        Result<Scenario> read = pickScenario(document.layout(), wanted);
        if (!read)
            return fail(read.error());
        m_playlist.addDraft(toQString(fileNameOf(wanted)), std::move(*read));
    }
    showScenariosVariant();
    emit playlistChanged();
    restart(frame.value_or(0));
    emit began();
    return {};
}

void Playback::open(const QString& title, Scenario scenario, int frame)
{
    m_clock.stop();
    if (m_isStarted && !m_playlist.isStored() && m_playlist.title() == title && m_playlist.scenario() == scenario)
        return seek(frame);
    m_playlist.addDraft(title, std::move(scenario));
    showScenariosVariant();
    emit playlistChanged();
    restart(frame);
}

void Playback::editScenario(const QString& undoTitle, const std::function<void(Scenario&)>& change)
{
    m_playlist.edit(undoTitle, change);
    // A stored scenario's change comes back as a new world.
    if (m_playlist.isStored())
        return;
    emit playlistChanged();
    if (m_run)
        replay(mayRunDifferently(*m_run, *m_playlist.world(), m_playlist.scenario()));
}

Result<> Playback::storeScenario(const std::string& name)
{
    m_isAtLive = false;
    return m_playlist.store(name).map([this] { emit playlistChanged(); });
}

void Playback::storeUnsaved()
{
    if (const Result<> stored = m_playlist.storeUnsaved(); !stored)
        workbench.showError("A run was not kept", toQString(stored.error().message));
    emit playlistChanged();
}

Result<> Playback::writeScenario(const QString& path)
{
    return m_playlist.storable()
        .and_then([&](const Scenario& scenario) { return writeScenarioFile(path.toStdString(), scenario); })
        .map([this] { m_playlist.markWritten(); });
}

void Playback::removeScenario()
{
    stop();
    m_playlist.remove();
    emit playlistChanged();
}

bool Playback::act(std::vector<Step> steps, LaterSteps later)
{
    if (!m_run || m_wanted || steps.empty() || frame() + 1 >= m_run->firstFrame() + kMostFrames)
        return false;
    const int next = frame() + 1;
    const bool isPast = frame() < m_furthest;
    const bool branches = isPast || !m_playlist.isRecording();
    if (branches) {
        const Scenario& origin = m_playlist.scenario();
        if (isPast || next < origin.frames)
            m_lastRun = m_run->fork();
        m_isAtLive = false;
        Scenario branch = origin;
        branch.steps = stepsInForce(origin);
        branch.expect.clear();
        branch.note.clear();
        m_playlist.branch(std::move(branch));
        m_furthest = frame();
    }
    m_playlist.edit({}, [&](Scenario& scenario) {
        scenario.steps = stepsInForce(scenario);
        if (later == LaterSteps::Drop)
            std::erase_if(scenario.steps, [&](const Step& step) { return step.frame > (branches ? next - 1 : next); });
        if (later == LaterSteps::Drop && scenario.recording && scenario.recording->endFrame() > next) {
            const auto cut = std::make_shared<Recording>(*scenario.recording);
            cut->cutAt(next);
            scenario.recording = cut;
        }
        scenario.frames = later == LaterSteps::Drop ? next + 1 : std::max(scenario.frames, next + 1);
        for (Step& step : steps) {
            step.frame = next;
            scenario.steps.insert(std::ranges::upper_bound(scenario.steps, next, {}, &Step::frame), std::move(step));
        }
    });
    takeInputs();
    present(isPlaying() ? next - 1 : next);
    return true;
}

void Playback::amend(const std::optional<Step>& step)
{
    if (!m_run || m_wanted || !m_playlist.isRecording())
        return;
    const int now = frame();
    m_playlist.edit({}, [&](Scenario& scenario) {
        const auto after = std::ranges::upper_bound(scenario.steps, now, {}, &Step::frame);
        if (after == scenario.steps.begin() || std::prev(after)->frame != now)
            return;
        const auto place = scenario.steps.erase(std::prev(after));
        if (step)
            scenario.steps.insert(place, *step)->frame = now;
    });
    takeInputs();
    m_furthest = now - 1;
    present(step ? now : now - 1);
}

void Playback::takeInputs()
{
    cancelJob();
    const int recorded = m_run->history().lastFrame();
    m_run->rewrite(m_playlist.scenario());
    if (m_run->history().lastFrame() < recorded)
        ++m_revision;
    m_aheadTimer.start();
    emit playlistChanged();
}

std::vector<EntityId> Playback::selection() const
{
    std::vector<EntityId> entities;
    for (const int index : document.selection()) {
        if (const EntityId entity = entityNamed(document.entity(index).name); entity != kNone)
            entities.push_back(entity);
    }
    if (entities.empty() && subject() != kNone)
        entities.push_back(subject());
    return entities;
}

EntityId Playback::subject() const
{
    if (document.current())
        return entityNamed(document.current()->name);
    return m_selectedAdded.empty() ? kNone : entityNamed(m_selectedAdded);
}

EntityId Playback::entityNamed(const std::string& name) const
{
    const World* world = m_run ? &m_run->world() : document.world().get();
    return world ? world->find(name) : kNone;
}

void Playback::select(EntityId entity)
{
    if (!timeline() || !timeline()->world().entities.has(entity))
        return;
    pick(entity);
    emit pointedAt(entity);
}

void Playback::pick(EntityId entity)
{
    const std::string name = timeline()->world().nameOf(entity);
    document.selectNames({name});
    if (!document.find(name)) {
        m_selectedAdded = name;
        emit changed();
    }
}

void Playback::deselectAdded()
{
    if (!std::exchange(m_selectedAdded, {}).empty())
        emit changed();
}

} // namespace garrison
