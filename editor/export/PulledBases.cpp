#include "editor/export/PulledBases.h"

#include <QUndoCommand>

namespace garrison {

class PulledBases::Swap : public QUndoCommand {
public:
    Swap(std::shared_ptr<Held> held, ExportBase other)
        : m_held(std::move(held))
        , m_other(std::move(other))
    {
    }

    void undo() override { redo(); }
    void redo() override { std::swap(m_held->wanted, m_other); }

private:
    std::shared_ptr<Held> m_held;
    ExportBase m_other;
};

std::optional<ExportBase> PulledBases::heldFor(const std::string& folder, const ExportFormat& format) const
{
    const auto found = m_held.find({exportFolderOf(folder), &format});
    if (found == m_held.end() || found->second->wanted == found->second->onDisk
        || readBase(folder, format) != found->second->onDisk)
        return std::nullopt;
    return found->second->wanted;
}

QUndoCommand* PulledBases::advance(const PullRequest& source, ExportBase from, ExportBase to)
{
    std::shared_ptr<Held>& held = m_held[{exportFolderOf(source.folder), source.format}];
    if (!held || held->wanted != from)
        held = std::make_shared<Held>(Held{from, std::move(from)});
    return new Swap(held, std::move(to));
}

Result<> PulledBases::write()
{
    for (const auto& [key, held] : m_held) {
        if (!heldFor(key.first, *key.second))
            continue;
        if (Result<> written = writeBase(key.first, *key.second, held->wanted); !written)
            return written;
        held->onDisk = held->wanted;
    }
    return {};
}

void PulledBases::forget(const std::string& folder, const ExportFormat& format)
{
    m_held.erase({exportFolderOf(folder), &format});
}

} // namespace garrison
