#include "editor/import/MissingFileNotice.h"

#include "core/files/Files.h"
#include "core/files/MovedFiles.h"
#include "editor/document/Document.h"
#include "editor/import/LevelForm.h"
#include "editor/workbench/Banners.h"
#include "editor/workbench/Theme.h"
#include "editor/workbench/Workbench.h"
#include "viewport/QtTypes.h"

#include <QFileDialog>
#include <QFileInfo>
#include <QMainWindow>

#include <algorithm>
#include <utility>

namespace garrison {

static bool isIncludedBy(const Layout& layout, const std::string& path)
{
    return std::ranges::count(layout.includes, path, &IncludedFile::path) > 0;
}

MissingFileNotice::MissingFileNotice(Workbench& workbench)
    : m_workbench(workbench)
    , m_search(workbench.document().jobs())
{
    const Document& document = workbench.document();
    connect(&document, &Document::opened, this, [this] {
        m_missing.clear();
        m_search.drop();
        m_workbench.banners().dismiss("missing");
    });
    connect(&document, &Document::buildErrorChanged, this, &MissingFileNotice::check);
    connect(&document, &Document::changed, this, [this](const Change& change) {
        if (change.after.header)
            check();
    });
}

void MissingFileNotice::check()
{
    Document& document = m_workbench.document();
    const std::vector<std::string> missing = missingFilesOf(document.layout());
    // The window's own notice would only say the same.
    if (!missing.empty() && !isIncludedBy(document.layout(), missing.front()))
        m_workbench.banners().dismiss("build");
    if (std::exchange(m_missing, missing) == missing)
        return;
    m_search.drop();
    if (missing.empty()) {
        m_workbench.banners().dismiss("missing");
        return;
    }
    post({});
    if (document.path().isEmpty())
        return;
    m_search.run(
        {},
        [wanted = missing.front(), folder = folderOf(document.path().toStdString())](const Progress&) {
            return lookForFile(wanted, folder);
        },
        [this](const Result<std::string>& guess) {
            if (guess && !guess->empty())
                post(*guess);
        });
}

void MissingFileNotice::post(const std::string& guess)
{
    const Document& document = m_workbench.document();
    const std::string missing = m_missing.front();
    const auto shown = [&](const std::string& path) {
        return toQString(document.path().isEmpty() ? path
                                                   : relativePath(path, folderOf(document.path().toStdString())));
    };
    const std::size_t others = m_missing.size() - 1;
    QString text = QString("The %1 %2 is missing")
                       .arg(isIncludedBy(document.layout(), missing) ? "included file" : "level mesh", shown(missing));
    text += others == 0
        ? "."
        : (others == 1 ? ", and so is another file." : QString(", and so are %1 other files.").arg(others));

    std::vector<Banners::Choice> choices;
    if (!guess.empty()) {
        text += " There is one at " + shown(guess) + ".";
        choices.push_back({"Use that", [this, missing, guess] { follow(missing, guess); }});
    }
    choices.push_back({"Find it…", [this, missing] { browse(missing); }});
    m_workbench.banners().post("missing", theme::kBad, text, choices);
}

void MissingFileNotice::browse(const std::string& missing)
{
    const Document& document = m_workbench.document();
    QWidget* parent = &m_workbench.mainWindow();
    const QString title = "Find " + toQString(fileNameOf(missing));
    const QString found = isIncludedBy(document.layout(), missing) ? QFileDialog::getOpenFileName(
                              parent, title, QFileInfo(document.path()).path(), "Definitions (*.json);;All files (*)")
                                                                   : chooseMeshFile(parent, title, document.path());
    follow(missing, found.toStdString());
}

void MissingFileNotice::follow(const std::string& missing, const std::string& found)
{
    if (!found.empty())
        m_workbench.document().editWhole("Find " + toQString(fileNameOf(missing)),
                                         [&](Layout& layout) { followMovedFile(layout, missing, found); });
    // The choice took the banner down, and it must come back if anything is still missing.
    m_missing.clear();
    check();
}

} // namespace garrison
