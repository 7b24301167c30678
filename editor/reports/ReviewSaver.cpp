#include "editor/reports/ReviewSaver.h"

#include "core/analysis/review/Review.h"
#include "core/files/Files.h"
#include "editor/document/Document.h"
#include "editor/reports/BotBar.h"
#include "editor/workbench/Banners.h"
#include "editor/workbench/Theme.h"
#include "editor/workbench/Workbench.h"
#include "viewport/QtTypes.h"

#include <QDesktopServices>
#include <QFileDialog>
#include <QMainWindow>

namespace garrison {

void saveReviewPage(Workbench& workbench, Job& job, const BotBar& bar, const std::shared_ptr<const World>& earlier)
{
    const Document& document = workbench.document();
    const QFileInfo layout(document.path());
    QFileDialog dialog(&workbench.mainWindow(), "Save a review page", layout.dir().filePath("review.html"),
                       "Web pages (*.html)");
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("html");
    if (dialog.exec() != QDialog::Accepted)
        return;
    const auto refuse = [&workbench](const QString& why) { workbench.showError("The page was not written", why); };
    if (!document.isWorldCurrent())
        return refuse(document.buildError().isEmpty() ? "The level is still being baked." : document.buildError());

    const std::string name = document.path().isEmpty() ? "Unsaved layout" : layout.fileName().toStdString();
    const ReviewRequest request{.title = titleWithVariant(name, document.variant()),
                                .world = document.world(),
                                .reports = {.attackRange = bar.options().attackRange},
                                .bot = bar.options(),
                                .firstSeed = bar.firstSeed(),
                                .lastSeed = bar.lastSeed()};
    const QString path = dialog.selectedFiles().value(0);
    const auto work = [request, baseline = bar.baseline(earlier), file = path.toStdString()](const Progress& progress) {
        return (baseline ? baseline->build(progress) : nullptr)
            .and_then([&](const std::shared_ptr<const World>& other) {
                ReviewRequest whole = request;
                whole.baseline = other;
                whole.baselineTitle = baseline ? baseline->title : "";
                return writeReview(whole, progress);
            })
            .and_then([&](const ReviewPage& page) { return writeFile(file, page.html); });
    };
    job.run("Review page", work, [&workbench, refuse, path](const Result<>& written) {
        if (written)
            workbench.banners().post("review", theme::kGood, "Wrote " + QDir::toNativeSeparators(path),
                                     {{"Open it", [path] { QDesktopServices::openUrl(QUrl::fromLocalFile(path)); }}});
        else if (written.error().code != kCancelled)
            refuse(toQString(written.error().message));
    });
}

} // namespace garrison
