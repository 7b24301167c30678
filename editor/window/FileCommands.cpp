#include "editor/window/FileCommands.h"

#include "core/layout/files/DefinitionFiles.h"
#include "core/store/Store.h"
#include "editor/workbench/Resources.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QMainWindow>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>

namespace garrison {

constexpr int kMostRecentFiles = 8;

static QString layoutTitle(const QString& path)
{
    return path.isEmpty() ? "the new layout" : QFileInfo(path).fileName();
}

FileCommands::FileCommands(Workbench& workbench, Banners& banners)
    : m_workbench(workbench)
    , m_document(workbench.document())
    , m_banners(banners)
    , m_watcher(m_document)
    , m_recovery(m_document)
{
    connect(&m_watcher, &DiskWatcher::includesChanged, this, &FileCommands::reloadIncludes);
    connect(&m_watcher, &DiskWatcher::layoutChanged, this, [this] {
        m_banners.post("changed", theme::kWarning, layoutTitle(m_document.path()) + " was changed by someone else.",
                       {{"Reload", [this] { open(m_document.path()); }}, {"Save mine as…", [this] { saveAs(); }}});
    });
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
    auto layout = loadLayout(path.toStdString());
    if (!layout)
        return fail(layout.error());
    const QString absolute = QFileInfo(path).absoluteFilePath();
    remember(absolute);
    m_document.open(std::move(*layout), absolute);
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
    Result<> result = m_document.isModified() ? loadLayout(path.toStdString()).map([](const Layout&) {}) : Result<>();
    if (result && confirmDiscard())
        result = load(path);
    if (!result)
        m_workbench.showError("The layout could not be opened", toQString(result.error().message));
}

/// What is still being typed in a field is an edit too.
static void finishTyping()
{
    if (auto* field = qobject_cast<QLineEdit*>(QApplication::focusWidget()); field && field->isModified())
        emit field->editingFinished();
}

bool FileCommands::save()
{
    const QString path = m_document.path();
    if (path.isEmpty() || isResource(path) || !layoutFormatOf(path.toStdString()))
        return saveAs();
    if (m_watcher.layoutDiffers()) {
        QMessageBox box(QMessageBox::Warning, "The file has changed",
                        layoutTitle(path)
                            + " was changed by someone else since it was opened. Saving over it loses their work.",
                        QMessageBox::Cancel, &m_workbench.mainWindow());
        box.setTextFormat(Qt::PlainText);
        const QAbstractButton* overwrite = box.addButton("Overwrite", QMessageBox::DestructiveRole);
        const QAbstractButton* elsewhere = box.addButton("Save as…", QMessageBox::AcceptRole);
        box.exec();
        if (box.clickedButton() != overwrite)
            return box.clickedButton() == elsewhere && saveAs();
    }
    return write(path);
}

bool FileCommands::saveAs()
{
    const bool hasFile = !m_document.path().isEmpty();
    const QFileInfo model(hasFile ? m_document.path() : toQString(m_document.layout().level.mesh));
    const QString folder = isResource(model.filePath()) ? QDir::homePath() : model.path();
    QFileDialog dialog(&m_workbench.mainWindow(), "Save the layout", folder,
                       "Garrison layout (*.garrison);;JSON layout (*.json)");
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("garrison");
    dialog.selectFile(model.completeBaseName() + ".garrison");
    connect(&dialog, &QFileDialog::filterSelected, &dialog,
            [&](const QString& filter) { dialog.setDefaultSuffix(filter.contains("json") ? "json" : "garrison"); });
    return dialog.exec() == QDialog::Accepted && write(dialog.selectedFiles().value(0));
}

bool FileCommands::write(const QString& path)
{
    finishTyping();
    m_document.endGesture();
    if (const auto saved = saveLayout(m_document.layout(), path.toStdString()); !saved) {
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

bool FileCommands::confirmDiscard()
{
    finishTyping();
    m_document.endGesture();
    if (!m_document.isModified())
        return true;
    QMessageBox box(QMessageBox::Question, "Unsaved edits",
                    QString("Save your edits to %1?").arg(layoutTitle(m_document.path())),
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &m_workbench.mainWindow());
    box.setTextFormat(Qt::PlainText);
    box.button(QMessageBox::Discard)->setText("Discard");
    const int answer = box.exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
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
        // Saving must not silently replace what someone has written there since.
        const bool isOvertaken = QFileInfo(copy.original).lastModified() > copy.time;
        m_document.open(std::move(*layout), isOvertaken ? QString() : copy.original);
        m_document.history().resetClean();
        if (m_recovery.autosave())
            Recovery::discard(copy.file);
    }
    offerRecovery();
}

} // namespace garrison
