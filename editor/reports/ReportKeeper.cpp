#include "editor/reports/ReportKeeper.h"

#include "editor/document/Document.h"
#include "viewport/QtTypes.h"

#include <algorithm>

namespace garrison {

ReportKeeper::ReportKeeper(Document& document)
    : m_document(document)
    , m_job(document.jobs())
{
    connect(&document, &Document::opened, this, [this] {
        m_followed.reset();
        forget();
    });
    for (const auto signal : {&Document::worldChanged, &Document::gestureEnded, &Document::buildErrorChanged})
        connect(&document, signal, this, &ReportKeeper::catchUp);
}

bool ReportKeeper::isStale(ReportKind kind) const
{
    return slot(kind).report && (slot(kind).report->world != m_document.world() || !m_document.isWorldCurrent());
}

void ReportKeeper::request(ReportKind kind)
{
    slotOf(kind).isWanted = !slot(kind).report || isStale(kind);
    runNext();
}

void ReportKeeper::follow(std::optional<ReportKind> kind)
{
    m_followed = kind;
    if (kind)
        request(*kind);
}

void ReportKeeper::setOptions(const ReportOptions& options)
{
    m_options = options;
    forget();
}

void ReportKeeper::forget()
{
    std::ranges::fill(m_slots, Slot());
    catchUp();
}

void ReportKeeper::catchUp()
{
    m_job.drop();
    if (m_followed)
        request(*m_followed);
    else
        runNext();
}

void ReportKeeper::runNext()
{
    for (Slot& each : m_slots) {
        if (each.isWanted && !m_document.buildError().isEmpty())
            each = {.error = m_document.buildError()};
    }
    const auto wanted = std::ranges::find(m_slots, true, &Slot::isWanted);
    if (wanted != m_slots.end() && !m_job.isRunning() && m_document.isWorldCurrent() && !m_document.isInGesture()) {
        const auto kind = static_cast<ReportKind>(wanted - m_slots.begin());
        const auto work = [world = m_document.world(), kind, options = m_options](const Progress& progress) {
            return runReport(world, kind, options, progress);
        };
        const auto done = [this, kind](Result<Report> report) {
            if (report) {
                slotOf(kind) = {std::make_shared<Report>(std::move(*report))};
            } else if (report.error().code == kCancelled) {
                std::ranges::for_each(m_slots, [](Slot& each) { each.isWanted = false; });
            } else {
                slotOf(kind) = {.error = toQString(report.error().message)};
            }
            runNext();
        };
        m_job.run(toQString(infoOf(kind).title), work, done);
    }
    emit changed();
}

} // namespace garrison
