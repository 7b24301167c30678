#include "core/ai/World.h"
#include "core/analysis/problems/Problems.h"
#include "core/files/Files.h"
#include "core/import/WorldLoader.h"
#include "core/layout/Variants.h"
#include "editor/document/Document.h"
#include "editor/export/ExportDialog.h"
#include "editor/export/Puller.h"
#include "editor/workbench/Feature.h"

#include <QMainWindow>
#include <QMessageBox>
#include <QPushButton>

#include <algorithm>

namespace garrison {

namespace {

struct ExportOrder {
    std::vector<ExportRequest> requests;
    std::string variant;
    bool isForced = false; ///< Although the layout has errors.
    bool isOverEdits = false; ///< Although the files have edits that were never pulled.
};

struct ExportReport {
    QStringList errors; ///< The layout's, if they stopped the export.
    QStringList unpulled; ///< The edited files, which stopped it or were kept.
    std::string unpulledFolder; ///< That of the first.
    std::vector<ExportRequest> done;
    QStringList written;
    QStringList failures;
};

QStringList errorsThatStopExport(const Layout& whole, const Layout& layout, const World* world,
                                 const QString& buildError)
{
    QStringList errors;
    if (!world)
        errors << buildError;
    std::vector<Problem> problems = findVariantProblems(whole, layout.variant);
    std::ranges::move(findProblems(layout, world ? world->level.get() : nullptr, world), std::back_inserter(problems));
    for (const Problem& problem : problems) {
        if (problem.severity == Severity::Error)
            errors << QString::fromStdString(problem.entity + (problem.entity.empty() ? "" : ": ") + problem.message);
    }
    return errors;
}

/// `world` is that of the variant on show, which need not be the order's.
ExportReport carryOut(const ExportOrder& order, const Layout& whole, std::shared_ptr<const World> world,
                      QString buildError)
{
    const Result<Layout> resolved = resolveVariant(whole, order.variant);
    if (!resolved)
        return {.failures = {QString::fromStdString(resolved.error().message)}};
    const Layout& layout = *resolved;
    if (world && world->layout.variant != layout.variant) {
        const auto own = WorldLoader().world(layout, world->level);
        world = own.value_or(nullptr);
        buildError = own ? "" : QString::fromStdString(own.error().message);
    }
    ExportReport report;
    for (const ExportRequest& request : order.requests) {
        for (const std::string& file : unpulledFiles(request)) {
            report.unpulledFolder = report.unpulled.isEmpty() ? request.folder : report.unpulledFolder;
            report.unpulled << QString::fromStdString(absolutePath(file, request.folder));
        }
    }
    // A pull comes first, since it may mend the errors.
    if (!report.unpulled.isEmpty() && !order.isOverEdits)
        return report;
    if (!order.isForced)
        report.errors = errorsThatStopExport(whole, layout, world.get(), buildError);
    if (!report.errors.isEmpty())
        return report;
    for (const ExportRequest& request : order.requests) {
        if (const auto files = exportLayout(layout, request, world.get())) {
            report.done.push_back({request.format, request.folder});
            report.written << QString::fromStdString(fmt::format("{} to {}", request.format->title, request.folder));
        } else {
            report.failures << QString::fromStdString(files.error().message);
        }
    }
    return report;
}

} // namespace

/// File > Export, exporting on every save, and pulling. An export waits for the world to catch up with the last edit.
class ExportFeature : public Feature {
public:
    explicit ExportFeature(Workbench& workbench)
        : m_workbench(workbench)
        , m_document(workbench.document())
        , m_puller(workbench)
        , m_job(m_document.jobs())
    {
        workbench.addCommand(Menu::Export, "&Export…", "export", QKeySequence("Ctrl+Shift+E"), [this] { ask(); });
        workbench.addCommand(Menu::Export, "Export again", {}, QKeySequence("Ctrl+E"), [this] {
            if (!exportTargets())
                ask();
        });
        workbench.addCommand(Menu::Export, "&Pull edits…", "import", {}, [this] { m_puller.review(); });
        connect(&m_document, &Document::saved, this, [this] {
            for (const std::string& name : variantNames(m_document.whole())) {
                const std::string variant = m_document.whole().variants.contains(name) ? name : "";
                if (ExportTargets::of(m_document, variant).isOnSave)
                    exportVariant(variant);
            }
        });
        connect(&m_document, &Document::opened, this, [this] { m_waiting.clear(); });
        connect(&m_document, &Document::worldChanged, this, [this] { startIfReady(); });
        connect(&m_document, &Document::buildErrorChanged, this, [this] { startIfReady(); });
    }

    bool isBusy() const override { return !m_waiting.empty() || m_job.isRunning() || m_puller.isBusy(); }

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
    bool exportTargets() { return exportVariant(m_document.variant()); }

    bool exportVariant(const std::string& variant, bool isForced = false, bool isOverEdits = false)
    {
        auto requests = ExportTargets::of(m_document, variant).requests(m_document.path().toStdString());
        if (requests && requests->empty())
            return false;
        if (requests)
            m_waiting[variant] = {std::move(*requests), variant, isForced, isOverEdits};
        else
            m_workbench.showError("Cannot export", QString::fromStdString(requests.error().message));
        startIfReady();
        return true;
    }

    void startIfReady()
    {
        if (m_waiting.empty() || m_job.isRunning()
            || (!m_document.isWorldCurrent() && m_document.buildError().isEmpty()))
            return;
        const auto world = m_document.isWorldCurrent() ? m_document.world() : nullptr;
        ExportOrder order = std::move(m_waiting.extract(m_waiting.begin()).mapped());
        for (ExportRequest& request : order.requests)
            request.pulledBase = m_puller.bases().heldFor(request.folder, *request.format);
        auto work = [order, whole = m_document.whole(), world, error = m_document.buildError()](const Progress&) {
            return carryOut(order, whole, world, error);
        };
        m_job.run({}, std::move(work),
                  [this, variant = order.variant, isOverEdits = order.isOverEdits](const Result<ExportReport>& report) {
                      show(report ? *report
                                  : ExportReport{.failures = {QString::fromStdString(report.error().message)}},
                           variant, isOverEdits);
                      startIfReady();
                  });
    }

    void show(const ExportReport& report, const std::string& variant, bool isOverEdits)
    {
        if (!report.unpulled.isEmpty() && !isOverEdits)
            offerToPull(report, variant);
        if (!report.errors.isEmpty())
            offerToForce(report.errors, variant, isOverEdits);
        for (const ExportRequest& request : report.done)
            m_puller.bases().forget(request.folder, *request.format);
        if (!report.written.isEmpty()) {
            const QString kept = report.unpulled.isEmpty() ? "" : ". The edited files are kept as .edited";
            m_workbench.showMessage("Exported " + report.written.join(", ") + kept);
            m_puller.lookForEdits();
        }
        if (!report.failures.isEmpty())
            m_workbench.showError("Cannot export", report.failures.join("\n\n"));
    }

    QMessageBox* makeBox(const QString& lead, const QStringList& lines)
    {
        constexpr int kMostListed = 8;
        QString text = lead + "\n\n" + lines.mid(0, kMostListed).join('\n');
        if (lines.size() > kMostListed)
            text += QString("\n…and %1 more.").arg(lines.size() - kMostListed);
        auto* box =
            new QMessageBox(QMessageBox::Warning, "Export", text, QMessageBox::Cancel, &m_workbench.mainWindow());
        box->setTextFormat(Qt::PlainText);
        box->setAttribute(Qt::WA_DeleteOnClose);
        return box;
    }

    void offerToPull(const ExportReport& report, const std::string& variant)
    {
        QMessageBox* box = makeBox("These files have edits that were never pulled. Exporting without them keeps each "
                                   "file as NAME.edited.",
                                   report.unpulled);
        QPushButton* pull = box->addButton("Pull first…", QMessageBox::AcceptRole);
        box->setDefaultButton(pull);
        connect(pull, &QPushButton::clicked, this, [this, variant, folder = report.unpulledFolder] {
            m_puller.review(folder, [this, variant] { exportVariant(variant); });
        });
        connect(box->addButton("Export without them", QMessageBox::DestructiveRole), &QPushButton::clicked, this,
                [this, variant] { exportVariant(variant, false, true); });
        box->open();
    }

    void offerToForce(const QStringList& errors, const std::string& variant, bool isOverEdits)
    {
        const QString subject = variant.empty() ? "The layout" : "The variant " + QString::fromStdString(variant);
        QMessageBox* box = makeBox(subject + " has errors, so nothing was exported.", errors);
        QPushButton* showProblems = box->addButton("Show problems", QMessageBox::AcceptRole);
        box->setDefaultButton(showProblems);
        connect(showProblems, &QPushButton::clicked, this, [this, variant] {
            m_document.showVariant(variant);
            m_workbench.showPanel("Problems");
        });
        connect(box->addButton("Export anyway", QMessageBox::DestructiveRole), &QPushButton::clicked, this,
                [this, variant, isOverEdits] { exportVariant(variant, true, isOverEdits); });
        box->open();
    }

    Workbench& m_workbench;
    Document& m_document;
    Puller m_puller;
    Named<ExportOrder> m_waiting; ///< By variant.
    Job m_job;
};

GARRISON_FEATURE(ExportFeature, 150);

} // namespace garrison
