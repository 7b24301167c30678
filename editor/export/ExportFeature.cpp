#include "core/ai/World.h"
#include "core/analysis/problems/Problems.h"
#include "editor/document/Document.h"
#include "editor/export/ExportDialog.h"
#include "editor/workbench/Feature.h"

#include <QMainWindow>
#include <QMessageBox>
#include <QPushButton>

namespace garrison {

namespace {

struct ExportOrder {
    std::vector<ExportRequest> requests;
    bool isForced = false;
};

struct ExportReport {
    QStringList errors; ///< The layout's, if they stopped the export.
    QStringList written;
    QStringList failures;
};

QStringList errorsThatStopExport(const Layout& layout, const World* world, const QString& buildError)
{
    QStringList errors;
    if (!world)
        errors << buildError;
    for (const Problem& problem : findProblems(layout, world ? world->level.get() : nullptr, world)) {
        if (problem.severity == Severity::Error)
            errors << QString::fromStdString(problem.entity + (problem.entity.empty() ? "" : ": ") + problem.message);
    }
    return errors;
}

ExportReport carryOut(const ExportOrder& order, const Layout& layout, const World* world, const QString& buildError)
{
    ExportReport report;
    if (!order.isForced)
        report.errors = errorsThatStopExport(layout, world, buildError);
    if (!report.errors.isEmpty())
        return report;
    for (const ExportRequest& request : order.requests) {
        if (const auto files = exportLayout(layout, request, world))
            report.written << QString::fromStdString(fmt::format("{} to {}", request.format->title, request.folder));
        else
            report.failures << QString::fromStdString(files.error().message);
    }
    return report;
}

} // namespace

/// File > Export, and exporting on every save. An export waits for the world to catch up with the last edit.
class ExportFeature : public Feature {
public:
    explicit ExportFeature(Workbench& workbench)
        : m_workbench(workbench)
        , m_document(workbench.document())
        , m_job(m_document.jobs())
    {
        workbench.addCommand(Menu::Export, "&Export…", "export", QKeySequence("Ctrl+Shift+E"), [this] { ask(); });
        workbench.addCommand(Menu::Export, "Export again", {}, QKeySequence("Ctrl+E"), [this] {
            if (!exportTargets())
                ask();
        });
        connect(&m_document, &Document::saved, this, [this] {
            if (ExportTargets::of(m_document).isOnSave)
                exportTargets();
        });
        connect(&m_document, &Document::opened, this, [this] { m_waiting.reset(); });
        connect(&m_document, &Document::worldChanged, this, [this] { startIfReady(); });
        connect(&m_document, &Document::buildErrorChanged, this, [this] { startIfReady(); });
    }

    bool isBusy() const override { return m_waiting || m_job.isRunning(); }

private:
    void ask()
    {
        auto* dialog = new ExportDialog(m_document, &m_workbench.mainWindow());
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        connect(dialog, &QDialog::finished, this, [this, dialog](int choice) {
            if (choice != QDialog::Rejected)
                dialog->targets().storeIn(m_document);
            if (choice == QDialog::Accepted)
                exportTargets();
        });
        dialog->open();
    }

    /// False if the layout has none.
    bool exportTargets(bool isForced = false)
    {
        auto requests = ExportTargets::of(m_document).requests(m_document.path().toStdString());
        if (requests && requests->empty())
            return false;
        if (requests)
            m_waiting = ExportOrder{std::move(*requests), isForced};
        else
            m_workbench.showError("Cannot export", QString::fromStdString(requests.error().message));
        startIfReady();
        return true;
    }

    void startIfReady()
    {
        if (!m_waiting || m_job.isRunning() || (!m_document.isWorldCurrent() && m_document.buildError().isEmpty()))
            return;
        const auto world = m_document.isWorldCurrent() ? m_document.world() : nullptr;
        auto work = [order = std::move(*m_waiting), layout = m_document.layout(), world,
                     error = m_document.buildError()](const Progress&) {
            return carryOut(order, layout, world.get(), error);
        };
        m_waiting.reset();
        m_job.run({}, std::move(work), [this](const Result<ExportReport>& report) {
            show(report ? *report : ExportReport{.failures = {QString::fromStdString(report.error().message)}});
            startIfReady();
        });
    }

    void show(const ExportReport& report)
    {
        if (!report.errors.isEmpty())
            offerToForce(report.errors);
        if (!report.written.isEmpty())
            m_workbench.showMessage("Exported " + report.written.join(", "));
        if (!report.failures.isEmpty())
            m_workbench.showError("Cannot export", report.failures.join("\n\n"));
    }

    void offerToForce(const QStringList& errors)
    {
        constexpr int kMostListed = 8;
        QString text = "The layout has errors, so nothing was exported.\n\n" + errors.mid(0, kMostListed).join('\n');
        if (errors.size() > kMostListed)
            text += QString("\n…and %1 more.").arg(errors.size() - kMostListed);
        auto* box =
            new QMessageBox(QMessageBox::Warning, "Export", text, QMessageBox::Cancel, &m_workbench.mainWindow());
        box->setTextFormat(Qt::PlainText);
        box->setAttribute(Qt::WA_DeleteOnClose);
        QPushButton* showProblems = box->addButton("Show problems", QMessageBox::AcceptRole);
        box->setDefaultButton(showProblems);
        connect(showProblems, &QPushButton::clicked, this, [this] { m_workbench.showPanel("Problems"); });
        connect(box->addButton("Export anyway", QMessageBox::DestructiveRole), &QPushButton::clicked, this,
                [this] { exportTargets(true); });
        box->open();
    }

    Workbench& m_workbench;
    Document& m_document;
    std::optional<ExportOrder> m_waiting;
    Job m_job;
};

GARRISON_FEATURE(ExportFeature, 150);

} // namespace garrison
