#include "editor/play/Playlist.h"

#include "core/layout/References.h"
#include "core/replay/Script.h"
#include "editor/document/Document.h"
#include "viewport/QtTypes.h"

#include <algorithm>
#include <utility>

namespace garrison {

Playlist::Playlist(Document& document)
    : m_document(document)
{
    reset();
}

void Playlist::reset()
{
    m_drafts = {{"Free play", Scenario{.frames = 0}}};
    m_draft = 0;
    m_recordings = 0;
    const Named<Scenario>& stored = m_document.definitions().scenarios;
    const auto longest = std::ranges::max_element(stored, {}, [&](const auto& entry) {
        return std::pair(entry.second.suits(m_document.layout().variantName()), entry.second.frames);
    });
    if (longest != stored.end() && longest->second.suits(m_document.layout().variantName()))
        chooseStored(longest->first);
}

bool Playlist::dropMissingChoice()
{
    if (!isStored() || m_document.definitions().scenarios.contains(m_stored))
        return false;
    m_draft = 0;
    return true;
}

QStringList Playlist::titles() const
{
    QStringList titles;
    for (const auto& entry : m_document.definitions().scenarios)
        titles << toQString(entry.first);
    for (const Draft& draft : m_drafts)
        titles << (&draft == m_drafts.data() || (draft.scenario.recording && !draft.isEdited)
                       ? draft.title
                       : draft.title + " (unsaved)");
    return titles;
}

int Playlist::chosen() const
{
    const Named<Scenario>& stored = m_document.definitions().scenarios;
    return isStored() ? static_cast<int>(std::distance(stored.begin(), stored.find(m_stored)))
                      : static_cast<int>(stored.size()) + m_draft;
}

void Playlist::choose(int index)
{
    const Named<Scenario>& stored = m_document.definitions().scenarios;
    m_draft = index - static_cast<int>(stored.size());
    if (isStored())
        m_stored = std::next(stored.begin(), index)->first;
}

bool Playlist::chooseStored(const std::string& name)
{
    if (!m_document.definitions().scenarios.contains(name))
        return false;
    m_draft = kNone;
    m_stored = name;
    return true;
}

const Scenario& Playlist::scenario() const
{
    const Scenario* stored = isStored() ? findNamed(m_document.definitions().scenarios, m_stored) : nullptr;
    return stored ? *stored : m_drafts[static_cast<std::size_t>(std::max(m_draft, 0))].scenario;
}

QString Playlist::title() const
{
    return isStored() ? toQString(m_stored) : m_drafts[static_cast<std::size_t>(m_draft)].title;
}

void Playlist::addDraft(const QString& title, Scenario scenario)
{
    auto draft = std::find_if(m_drafts.begin() + 1, m_drafts.end(), [&](const Draft& d) { return d.title == title; });
    if (draft == m_drafts.end())
        draft = m_drafts.emplace(draft);
    *draft = {title, std::move(scenario)};
    m_draft = static_cast<int>(draft - m_drafts.begin());
}

void Playlist::feed(const QString& title, std::shared_ptr<const Recording> recording,
                    std::shared_ptr<const World> world)
{
    constexpr std::ptrdiff_t kMostFed = 8;
    auto draft = std::ranges::find(m_drafts, title, &Draft::title);
    if (draft != m_drafts.end()) {
        draft->scenario.frames = recording->endFrame();
        draft->scenario.recording = std::move(recording);
        return;
    }
    endFeed();
    const auto isSpare = [&](const Draft& one) {
        return one.world && !isUnsaved(one) && &one != &m_drafts[static_cast<std::size_t>(std::max(m_draft, 0))];
    };
    if (std::ranges::count_if(m_drafts, isSpare) >= kMostFed) {
        const auto oldest = std::ranges::find_if(m_drafts, isSpare);
        m_draft -= m_draft > oldest - m_drafts.begin() ? 1 : 0;
        m_drafts.erase(oldest);
    }
    m_drafts.push_back(
        {.title = title, .scenario = scenarioOf(std::move(recording)), .world = std::move(world), .isLive = true});
}

void Playlist::endFeed()
{
    for (Draft& draft : m_drafts)
        draft.isLive = false;
}

bool Playlist::chooseDraft(const QString& title)
{
    const auto draft = std::ranges::find(m_drafts, title, &Draft::title);
    m_draft = draft == m_drafts.end() ? m_draft : static_cast<int>(draft - m_drafts.begin());
    return draft != m_drafts.end();
}

const std::shared_ptr<const World>& Playlist::world() const
{
    return m_draft > 0 && chosenDraft().world ? chosenDraft().world : m_document.world();
}

void Playlist::unpin()
{
    if (m_draft > 0)
        m_drafts[static_cast<std::size_t>(m_draft)].world.reset();
}

void Playlist::branch(Scenario scenario)
{
    const QString origin = title().section(", branch ", 0, 0);
    const QString number = QString::number(++m_recordings);
    addDraft(isFreePlay() ? "Recording " + number : origin + ", branch " + number, std::move(scenario));
    m_drafts[static_cast<std::size_t>(m_draft)].isRecording = true;
}

void Playlist::edit(const QString& undoTitle, const std::function<void(Scenario&)>& change)
{
    if (isFreePlay())
        branch({});
    if (!isStored()) {
        Draft& draft = m_drafts[static_cast<std::size_t>(m_draft)];
        draft.isEdited = true;
        draft.scenario.variant = m_document.layout().variant;
        draft.storedAs.clear();
        return change(draft.scenario);
    }
    Scenario changed = scenario();
    change(changed);
    if (changed != scenario())
        m_document.edit(undoTitle, [&](Layout& layout) { layout.definitions.scenarios[m_stored] = changed; });
}

Result<Scenario> Playlist::storable(const Scenario& scenario) const
{
    if (scenario.recording && !m_document.world())
        return fail("the level is not ready");
    return scenario.recording ? Script(m_document.world(), scenario).spelledOut() : scenario;
}

Result<> Playlist::store(const std::string& name)
{
    Result<Scenario> kept = isFreePlay() ? Scenario() : storable();
    if (!kept)
        return fail(kept.error());
    if (!kept->variant.empty())
        kept->variant = m_document.layout().variant;
    m_document.edit("Save scenario", [&](Layout& layout) { layout.definitions.scenarios[name] = *kept; });
    // The draft stays, so that undoing the save does not lose a recording.
    if (!isStored())
        m_drafts[static_cast<std::size_t>(m_draft)].storedAs = name;
    chooseStored(name);
    return {};
}

void Playlist::markWritten()
{
    if (!isStored())
        m_drafts[static_cast<std::size_t>(m_draft)].isEdited = false;
}

bool Playlist::isUnsaved(const Draft& draft) const
{
    const bool isEmpty = draft.scenario.steps.empty() && draft.scenario.expect.empty();
    return draft.isEdited && !isEmpty && !m_document.layout().definitions.scenarios.contains(draft.storedAs);
}

QStringList Playlist::unsaved() const
{
    QStringList titles;
    for (const Draft& draft : m_drafts) {
        if (isUnsaved(draft))
            titles << draft.title;
    }
    return titles;
}

Result<> Playlist::storeUnsaved()
{
    Result<> stored;
    m_document.edit("Save recordings", [&](Layout& layout) {
        Named<Scenario>& own = layout.definitions.scenarios;
        for (Draft& draft : m_drafts) {
            if (!isUnsaved(draft))
                continue;
            const Result<Scenario> kept = storable(draft.scenario);
            if (!kept) {
                stored = failIn(draft.title.toStdString(), kept.error());
                continue;
            }
            draft.storedAs = uniqueName(draft.title.toStdString(), [&](const std::string& name) {
                return own.contains(name) || m_document.definitions().scenarios.contains(name);
            });
            own[draft.storedAs] = *kept;
        }
    });
    return stored;
}

bool Playlist::canRemove() const
{
    return isStored() ? m_document.layout().definitions.scenarios.contains(m_stored) : !isFreePlay();
}

void Playlist::remove()
{
    if (!canRemove())
        return;
    if (const int draft = std::exchange(m_draft, 0); draft > 0)
        m_drafts.erase(m_drafts.begin() + draft);
    else
        m_document.edit("Delete scenario", [&](Layout& layout) { layout.definitions.scenarios.erase(m_stored); });
}

void Playlist::rename(const Renames& renames)
{
    for (Draft& draft : m_drafts)
        renameReferences(Scenario::table(), draft.scenario, Names::Entity, renames);
}

} // namespace garrison
