#include "editor/export/Puller.h"

#include "core/files/Files.h"
#include "core/layout/Variants.h"
#include "editor/document/Document.h"
#include "editor/export/ExportTargets.h"
#include "editor/workbench/Banners.h"
#include "editor/workbench/Theme.h"
#include "editor/workbench/Workbench.h"
#include "viewport/QtTypes.h"

#include <QFileDialog>
#include <QGuiApplication>
#include <QMainWindow>

#include <algorithm>
#include <set>

namespace garrison {

static constexpr const char* kPullNotice = "unpulled";

Puller::Puller(Workbench& workbench)
    : m_workbench(workbench)
    , m_document(workbench.document())
    , m_reviewJob(m_document.jobs())
    , m_noticeJob(m_document.jobs())
{
    connect(&m_document, &Document::opened, this, [this] {
        m_bases.clear();
        m_reviewJob.drop();
        lookForEdits();
    });
    connect(&m_document, &Document::saved, this, [this] {
        if (const Result<> written = m_bases.write(); !written)
            m_workbench.showError("The pulled edits are saved, but not marked as pulled",
                                  toQString(written.error().message));
    });
    // The designer comes back from the engine.
    connect(qGuiApp, &QGuiApplication::applicationStateChanged, this, [this](Qt::ApplicationState state) {
        if (state == Qt::ApplicationActive && m_document.isOpen())
            lookForEdits();
    });
}

std::vector<Puller::Source> Puller::sources(const std::string& folder) const
{
    const std::string path = m_document.path().toStdString();
    std::vector<Source> found;
    const auto add = [&](const ExportFormat& format, const std::string& where) {
        const auto isSame = [&](const Source& other) {
            return other.request.format == &format && other.request.folder == exportFolderOf(where);
        };
        if (!where.empty() && hasBase(where, format) && std::ranges::none_of(found, isSame))
            found.push_back({{&format, exportFolderOf(where), path}, m_bases.heldFor(where, format)});
    };
    for (const ExportFormat& format : exportFormats())
        add(format, folder);
    for (const std::string& variant : variantNames(m_document.whole())) {
        for (const ExportTarget& target :
             ExportTargets::of(m_document, variant == kDefaultVariant ? "" : variant).all) {
            if (target.isOn)
                add(*target.format, absolutePath(target.folder, exportBaseOf(path)));
        }
    }
    return found;
}

void Puller::lookForEdits()
{
    const auto work = [all = sources({})](const Progress&) {
        QStringList titles;
        for (const auto& [request, held] : all) {
            const Result<ExportBase> base = held ? *held : readBase(request.folder, *request.format);
            if (base && !editedFiles(request.folder, *request.format, *base).empty())
                titles << toQString(request.format->title);
        }
        titles.removeDuplicates();
        return titles;
    };
    m_noticeJob.run({}, work, [this](const Result<QStringList>& titles) {
        if (!titles || titles->isEmpty())
            return m_workbench.banners().dismiss(kPullNotice);
        m_workbench.banners().post(kPullNotice, theme::kAccent,
                                   QString("The export for %1 has been edited.").arg(titles->join(" and ")),
                                   {{"Review and pull…", [this] { review(); }}});
    });
}

void Puller::review(const std::string& folder, std::function<void()> then)
{
    const auto layout = std::make_shared<const Layout>(m_document.whole());
    const auto work = [layout, all = sources(folder)](const Progress&) {
        std::vector<PullOffer> offers;
        for (const auto& [request, held] : all) {
            const Result<ExportBase> base = held ? *held : readBase(request.folder, *request.format);
            offers.push_back({request, base.value_or(ExportBase()),
                              base ? pullEdits(*layout, request, *base) : fail(base.error()),
                              base && !editedFiles(request.folder, *request.format, *base).empty()});
        }
        return offers;
    };
    m_reviewJob.run("Reading the exports", work,
                    [=, this, then = std::move(then)](Result<std::vector<PullOffer>> offers) {
                        if (!offers)
                            return m_workbench.showError("Cannot pull", toQString(offers.error().message));
                        auto* dialog = new PullDialog(std::move(*offers), &m_workbench.mainWindow());
                        dialog->setAttribute(Qt::WA_DeleteOnClose);
                        connect(dialog, &QDialog::finished, this, [=, this](int choice) {
                            if (choice == PullDialog::kBrowse) {
                                browse();
                            } else if (choice == QDialog::Accepted && *layout != m_document.whole()) {
                                // It was edited or reloaded meanwhile, and taking the old result would undo that.
                                review(folder, then);
                            } else if (choice == QDialog::Accepted) {
                                take(dialog->chosen());
                                if (then)
                                    then();
                            }
                        });
                        dialog->open();
                    });
}

void Puller::browse()
{
    const std::string folder =
        QFileDialog::getExistingDirectory(&m_workbench.mainWindow(), "Pull from",
                                          toQString(exportBaseOf(m_document.path().toStdString())))
            .toStdString();
    if (folder.empty()
        || std::ranges::any_of(exportFormats(), [&](const auto& format) { return hasBase(folder, format); }))
        return review(folder);
    m_workbench.showError("Cannot pull",
                          toQString(folder
                                    + " has no base in .garrison to tell the edits by. Export there first: an "
                                      "export by Garrison 0.1 keeps none."));
}

void Puller::take(const PullOffer& offer)
{
    const Pull& pull = *offer.pull;
    const QString title = toQString(offer.source.format->title);
    m_document.history().beginMacro("Pull from " + title);
    m_document.editWhole(
        {}, [&](Layout& layout) { layout = pull.layout; }, pull.variant);
    m_document.history().push(m_bases.advance(offer.source, offer.base, pull.base));
    m_document.history().endMacro();

    std::set<std::string> ids;
    for (const LayoutChange& change : pull.changes)
        ids.insert(change.id);
    std::vector<int> changed;
    for (int i = 0; i < m_document.count(); ++i) {
        if (ids.contains(m_document.entity(i).id))
            changed.push_back(i);
    }
    m_document.select(changed);
    m_workbench.showMessage("Pulled from " + title);
    lookForEdits();
}

} // namespace garrison
