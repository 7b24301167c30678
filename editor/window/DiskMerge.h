#pragma once

#include "core/store/merge/Merge.h"
#include "editor/window/DiskWatcher.h"

namespace garrison {

/// The open layout merged with what someone else has written to its file since, ready to be taken or not.
class DiskMerge {
public:
    /// Changes nothing yet.
    static Result<DiskMerge> prepare(const Document& document, const DiskWatcher& watcher);

    /// Whether it keeps everything of both sides as it was.
    bool isClean() const { return m_merged.conflicts.empty() && m_merged.renamed.empty(); }
    /// What taking it would do, in plain text.
    QString summary() const;
    /// One undo step. After undoing it, a save asks about the other changes again.
    void take(Document& document, DiskWatcher& watcher) const;

private:
    MergeResult m_merged;
    QByteArray m_theirBytes;
};

} // namespace garrison
