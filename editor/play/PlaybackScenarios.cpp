// Choosing, opening and storing what is played.

#include "editor/play/Playback.h"

#include "core/files/DefinitionFiles.h"
#include "core/files/Files.h"
#include "core/layout/Variants.h"
#include "core/replay/runs/RunReader.h"
#include "editor/document/Document.h"
#include "editor/workbench/Workbench.h"
#include "viewport/QtTypes.h"

#include <algorithm>
#include <utility>

namespace garrison {

void Playback::showScenariosVariant()
{
    const std::string variant = m_playlist.scenario().variant;
    if (std::ranges::count(variantNames(document.whole()), variant) > 0)
        document.showVariant(variant);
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

} // namespace garrison
