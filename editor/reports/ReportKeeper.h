#pragma once

#include "core/analysis/reports/Report.h"
#include "editor/document/Jobs.h"

#include <QObject>

#include <vector>

namespace garrison {

class Document;

/// The latest result of each report. The ones that are wanted are run off the UI thread, one at a time, and the one
/// that is followed is run again after every edit.
class ReportKeeper : public QObject {
    Q_OBJECT

public:
    struct Slot {
        std::shared_ptr<const Report> report;
        QString error;
        bool isWanted = false;
    };

    explicit ReportKeeper(Document& document);

    const Slot& slot(ReportKind kind) const { return m_slots[static_cast<std::size_t>(kind)]; }
    bool isStale(ReportKind kind) const;
    bool isBusy() const { return m_job.isRunning(); }

    /// Does nothing if its result is up to date.
    void request(ReportKind kind);
    void follow(std::optional<ReportKind> kind);
    const ReportOptions& options() const { return m_options; }
    void setOptions(const ReportOptions& options);

signals:
    void changed();

private:
    Slot& slotOf(ReportKind kind) { return m_slots[static_cast<std::size_t>(kind)]; }
    void forget();
    void catchUp();
    void runNext();

    Document& m_document;
    ReportOptions m_options;
    std::vector<Slot> m_slots{allReports().size()};
    std::optional<ReportKind> m_followed;
    Job m_job;
};

} // namespace garrison
