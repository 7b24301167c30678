#pragma once

#include "core/export/pull/Pull.h"

#include <memory>

class QUndoCommand;

namespace garrison {

/// The bases that the open layout's pulls have advanced. They reach their folders only when it is saved, so that edits
/// whose pull is undone, or closed without saving, still count as unpulled.
class PulledBases {
public:
    /// Empty if the folder's own base is the right one.
    std::optional<ExportBase> heldFor(const std::string& folder, const ExportFormat& format) const;
    /// The step that goes into a pull's undo macro.
    QUndoCommand* advance(const PullRequest& source, ExportBase from, ExportBase to);
    Result<> write();
    /// After an export there, which no undo can take back.
    void forget(const std::string& folder, const ExportFormat& format);
    void clear() { m_held.clear(); }

private:
    struct Held {
        ExportBase
            onDisk; ///< If the folder has another by now, someone else has exported or pulled, and theirs counts.
        ExportBase wanted;
    };
    class Swap;
    using Key = std::pair<std::string, const ExportFormat*>;

    std::map<Key, std::shared_ptr<Held>> m_held;
};

} // namespace garrison
