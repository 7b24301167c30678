#include "editor/play/Playlist.h"

#include "core/layout/References.h"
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
    const auto longest = std::ranges::max_element(stored, {}, [](const auto& entry) { return entry.second.frames; });
    if (longest != stored.end())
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
        titles << (&draft == m_drafts.data() ? draft.title : draft.title + " (unsaved)");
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
        draft.storedAs.clear();
        return change(draft.scenario);
    }
    Scenario changed = scenario();
    change(changed);
    if (changed != scenario())
        m_document.edit(undoTitle, [&](Layout& layout) { layout.definitions.scenarios[m_stored] = changed; });
}

void Playlist::store(const std::string& name)
{
    const Scenario kept = isFreePlay() ? Scenario() : scenario();
    m_document.edit("Save scenario", [&](Layout& layout) { layout.definitions.scenarios[name] = kept; });
    // The draft stays, so that undoing the save does not lose a recording.
    if (!isStored())
        m_drafts[static_cast<std::size_t>(m_draft)].storedAs = name;
    chooseStored(name);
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

void Playlist::storeUnsaved()
{
    m_document.edit("Save recordings", [&](Layout& layout) {
        Named<Scenario>& own = layout.definitions.scenarios;
        for (Draft& draft : m_drafts) {
            if (!isUnsaved(draft))
                continue;
            draft.storedAs = uniqueName(draft.title.toStdString(), [&](const std::string& name) {
                return own.contains(name) || m_document.definitions().scenarios.contains(name);
            });
            own[draft.storedAs] = draft.scenario;
        }
    });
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
