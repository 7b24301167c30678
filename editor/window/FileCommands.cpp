#include "editor/window/FileCommands.h"

#include "core/files/DefinitionFiles.h"
#include "core/store/Store.h"
#include "editor/window/DiskMerge.h"
#include "editor/window/Typing.h"
#include "editor/workbench/Resources.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <QApplication>
#include <QCheckBox>
#include <QFileDialog>
#include <QMainWindow>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>

#include <algorithm>

namespace garrison {

constexpr int kMostRecentFiles = 8;

static QString layoutTitle(const QString& path)
{
    return path.isEmpty() ? "the new layout" : QFileInfo(path).fileName();
}

FileCommands::FileCommands(Workbench& workbench, const std::vector<std::unique_ptr<Feature>>& features)
    : m_workbench(workbench)
    , m_document(workbench.document())
    , m_banners(workbench.banners())
    , m_features(features)
    , m_watcher(m_document)
    , m_recovery(m_document, m_watcher)
{
    connect(&m_watcher, &DiskWatcher::includesChanged, this, &FileCommands::reloadIncludes);
    connect(&m_watcher, &DiskWatcher::layoutChanged, this, &FileCommands::announceChange);
    connect(&m_recovery, &Recovery::failed, this,
            [this](const QString& message) { m_workbench.showMessage("Autosave failed: " + message); });
    for (const auto signal : {&Document::opened, &Document::saved})
        connect(&m_document, signal, this, [this] { m_banners.dismiss("changed"); });
}

QStringList FileCommands::recentFiles()
{
    return QSettings().value("recent").toStringList();
}

void FileCommands::remember(const QString& path)
{
    QStringList recent = recentFiles();
    recent.removeAll(path);
    if (!isResource(path))
        recent.prepend(path);
    QSettings().setValue("recent", recent.mid(0, kMostRecentFiles));
}

Result<> FileCommands::load(const QString& path)
{
    // Read first, so that a change made while the layout loads still shows as one.
    const QByteArray base = DiskWatcher::bytesOf(path);
    auto layout = loadLayout(path.toStdString());
    if (!layout)
        return fail(layout.error());
    const QString absolute = QFileInfo(path).absoluteFilePath();
    remember(absolute);
    m_document.open(std::move(*layout), absolute);
    m_watcher.setBase(base);
    return {};
}

void FileCommands::open(QString path)
{
    if (path.isEmpty()) {
        path = QFileDialog::getOpenFileName(&m_workbench.mainWindow(), "Open a layout",
                                            QFileInfo(recentFiles().value(0)).path(),
                                            "Layouts (*.garrison *.json);;All files (*)");
    }
    if (path.isEmpty())
        return;
    // Tried first, so that nobody is asked to give up their edits for a file that cannot be read. Saving them may
    // change it.
    const bool willAsk = m_document.isModified() || !unsavedWork().isEmpty();
    Result<> result = willAsk ? loadLayout(path.toStdString()).map([](const Layout&) {}) : Result<>();
    if (result && confirmDiscard())
        result = load(path);
    if (!result)
        m_workbench.showError("The layout could not be opened", toQString(result.error().message));
}

void FileCommands::finishEditing()
{
    finishTyping();
    m_document.endGesture();
}

/// The window that has the focus, so that a question about a save does not open behind it.
static QWidget* frontWindow(Workbench& workbench)
{
    QWidget* active = QApplication::activeWindow();
    return active && active->isVisible() && active->parentWidget() == &workbench.mainWindow() ? active
                                                                                              : &workbench.mainWindow();
}

void FileCommands::announceChange()
{
    std::vector<Banners::Choice> choices{{"Reload", [this] { open(m_document.path()); }},
                                         {"Save mine as…", [this] { saveAs(); }}};
    const bool isKnown = !m_watcher.base().isEmpty();
    if (isKnown)
        choices.insert(choices.begin(), {"Merge", [this] { mergeChange(); }});
    m_banners.post("changed", theme::kWarning,
                   layoutTitle(m_document.path()) + (isKnown ? " was" : " may have been") + " changed by someone else.",
                   choices);
}

void FileCommands::mergeChange()
{
    finishEditing();
    const auto merge = DiskMerge::prepare(m_document, m_watcher);
    if (!merge) {
        m_workbench.showError("The changes cannot be merged", toQString(merge.error().message));
        return announceChange();
    }
    if (!merge->isClean()) {
        QMessageBox box(QMessageBox::Warning, "Merge", merge->summary(), QMessageBox::Cancel, frontWindow(m_workbench));
        box.setTextFormat(Qt::PlainText);
        box.setDefaultButton(box.addButton("Merge", QMessageBox::AcceptRole));
        box.exec();
        if (box.clickedButton() != box.defaultButton())
            return announceChange();
    }
    merge->take(m_document, m_watcher);
    m_workbench.showMessage("Merged their changes. The result is not saved yet.");
}

bool FileCommands::save()
{
    const QString path = m_document.path();
    if (path.isEmpty() || isResource(path) || !layoutFormatOf(path.toStdString()))
        return saveAs();
    finishEditing();
    return m_watcher.layoutDiffers() ? saveOverChange() : write(path);
}

bool FileCommands::saveOverChange()
{
    const auto merge = DiskMerge::prepare(m_document, m_watcher);
    const QString text =
        QString("%1 %2 changed by someone else since you opened it. Overwriting it loses their work.\n\n%3")
            .arg(layoutTitle(m_document.path()), m_watcher.base().isEmpty() ? "may have been" : "was",
                 merge ? merge->summary() : "The two cannot be merged: " + toQString(merge.error().message));
    QMessageBox box(QMessageBox::Warning, "The file has changed", text, QMessageBox::Cancel, frontWindow(m_workbench));
    box.setTextFormat(Qt::PlainText);
    const QAbstractButton* overwrite = box.addButton("Overwrite", QMessageBox::DestructiveRole);
    QPushButton* elsewhere = box.addButton("Save as…", QMessageBox::ActionRole);
    box.setDefaultButton(merge ? box.addButton("Merge and save", QMessageBox::AcceptRole) : elsewhere);
    box.exec();
    if (box.clickedButton() == overwrite)
        return write(m_document.path());
    if (box.clickedButton() == elsewhere)
        return saveAs();
    if (box.clickedButton() != box.defaultButton())
        return false;
    merge->take(m_document, m_watcher);
    // The file may have changed again while the question stood.
    return save();
}

bool FileCommands::saveAs()
{
    finishEditing();
    const bool hasFile = !m_document.path().isEmpty();
    const QFileInfo model(hasFile ? m_document.path() : toQString(m_document.layout().level.mesh));
    const QString folder = isResource(model.filePath()) ? QDir::homePath() : model.path();
    QFileDialog dialog(frontWindow(m_workbench), "Save the layout", folder,
                       "Garrison layout (*.garrison);;JSON layout (*.json)");
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("garrison");
    dialog.selectFile(model.completeBaseName() + ".garrison");
    connect(&dialog, &QFileDialog::filterSelected, &dialog,
            [&](const QString& filter) { dialog.setDefaultSuffix(filter.contains("json") ? "json" : "garrison"); });
    if (dialog.exec() != QDialog::Accepted)
        return false;
    const QString path = dialog.selectedFiles().value(0);
    return QFileInfo(path) == QFileInfo(m_document.path()) && m_watcher.layoutDiffers() ? saveOverChange()
                                                                                        : write(path);
}

bool FileCommands::write(const QString& path)
{
    if (const auto saved = saveLayout(m_document.whole(), path.toStdString()); !saved) {
        m_recovery.autosave();
        m_workbench.showError("The layout was not saved",
                              toQString(saved.error().message)
                                  + "\n\nYour edits are still open, and any old file is as it was.");
        return false;
    }
    remember(path);
    m_workbench.showMessage("Saved " + layoutTitle(path));
    m_document.markSaved(path);
    return true;
}

QStringList FileCommands::unsavedWork() const
{
    QStringList titles;
    for (const auto& feature : m_features)
        titles << feature->unsavedWork();
    return titles;
}

/// As in “Recording 1”, “Recording 2” and 3 more.
static QString workInWords(const QStringList& titles)
{
    constexpr int kMostNamed = 3;
    const QString named = "“" + titles.mid(0, kMostNamed).join("”, “") + "”";
    return titles.size() > kMostNamed ? named + QString(" and %1 more").arg(titles.size() - kMostNamed) : named;
}

bool FileCommands::confirmDiscard()
{
    finishEditing();
    const QStringList work = unsavedWork();
    const bool isModified = m_document.isModified();
    if (!isModified && work.isEmpty())
        return true;
    const QString title = layoutTitle(m_document.path());
    QMessageBox box(QMessageBox::Question, isModified ? "Unsaved edits" : "Unsaved recordings",
                    isModified
                        ? QString("Save your edits to %1?").arg(title)
                        : QString("Save %1 in %2? What you recorded is otherwise lost.").arg(workInWords(work), title),
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, frontWindow(m_workbench));
    box.setTextFormat(Qt::PlainText);
    box.button(QMessageBox::Discard)->setText("Discard");
    if (isModified && !work.isEmpty()) {
        box.setCheckBox(new QCheckBox("Also save " + workInWords(work).replace('&', "&&")));
        box.checkBox()->setChecked(true);
    }
    if (const int answer = box.exec(); answer != QMessageBox::Save)
        return answer == QMessageBox::Discard;
    if (!work.isEmpty() && (!box.checkBox() || box.checkBox()->isChecked()))
        std::ranges::for_each(m_features, &Feature::storeUnsavedWork);
    return save();
}

void FileCommands::reloadIncludes()
{
    Layout fresh{.includes = m_document.layout().includes};
    readIncludes(fresh);
    m_document.refreshIncludes(fresh.includes);
    m_banners.dismiss("include");
    m_workbench.showMessage("Read the included files again.");
    for (const IncludedFile& file : fresh.includes) {
        // A missing one has a notice of its own.
        if (!file.error.empty() && QFileInfo::exists(toQString(file.path)))
            m_banners.post("include", theme::kBad, toQString(file.error));
    }
}

void FileCommands::offerRecovery()
{
    const auto copies = Recovery::abandoned();
    if (copies.empty())
        return;
    const Recovery::Copy& copy = copies.front();
    const auto discard = [this, copy] {
        Recovery::discard(copy.file);
        offerRecovery();
    };
    m_banners.post("recovery", theme::kAccent,
                   QString("Garrison stopped with unsaved edits to %1 (%2).")
                       .arg(layoutTitle(copy.original), QLocale().toString(copy.time, QLocale::ShortFormat)),
                   {{"Recover", [this, copy] { recover(copy); }}, {"Discard", discard}});
}

void FileCommands::recover(const Recovery::Copy& copy)
{
    auto layout = loadLayout(copy.file.toStdString());
    if (!layout) {
        m_workbench.showError("The edits could not be recovered", toQString(layout.error().message));
    } else if (confirmDiscard()) {
        m_document.open(std::move(*layout), copy.original);
        m_document.history().resetClean();
        // The edits start from the file as it was before the crash, whatever it holds now.
        m_watcher.setBase(copy.base());
        if (!isResource(copy.original) && m_watcher.layoutDiffers())
            announceChange();
        if (m_recovery.autosave())
            Recovery::discard(copy.file);
    }
    offerRecovery();
}

} // namespace garrison
