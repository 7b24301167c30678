#pragma once

#include "editor/document/Jobs.h"
#include "editor/export/PullDialog.h"
#include "editor/export/PulledBases.h"

namespace garrison {

class Document;
class Workbench;

/// File > Pull edits, and the notice that an export has been edited.
class Puller : public QObject {
public:
    explicit Puller(Workbench& workbench);

    /// Opens the review, with the exports in `folder` first. `then` runs if a pull is made.
    void review(const std::string& folder = {}, std::function<void()> then = {});
    PulledBases& bases() { return m_bases; }
    /// Posts or dismisses the notice.
    void lookForEdits();
    bool isBusy() const { return m_reviewJob.isRunning() || m_noticeJob.isRunning(); }

private:
    struct Source {
        PullRequest request;
        std::optional<ExportBase> held;
    };

    /// The exports in `folder`, and then those of every variant's targets.
    std::vector<Source> sources(const std::string& folder) const;
    void browse();
    void take(const PullOffer& offer);

    Workbench& m_workbench;
    Document& m_document;
    PulledBases m_bases;
    Job m_reviewJob;
    Job m_noticeJob;
};

} // namespace garrison
