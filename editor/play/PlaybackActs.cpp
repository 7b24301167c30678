// What the designer does within a run: steps, and the selection.

#include "editor/play/Playback.h"

#include "editor/document/Document.h"

#include <algorithm>
#include <utility>

namespace garrison {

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
