#include "editor/export/ExportDialog.h"

#include "core/analysis/problems/Problems.h"
#include "core/files/Files.h"
#include "editor/document/Document.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QDir>
#include <QFileDialog>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

namespace garrison {

ExportDialog::ExportDialog(const Document& document, QWidget* parent)
    : QDialog(parent)
    , m_layoutPath(document.path().toStdString())
    , m_isOnSave(new QCheckBox("Export on every save"))
    , m_warning(makeHintLabel())
    , m_hint(makeHintLabel())
{
    setWindowTitle(document.layout().variant.empty() ? "Export" : "Export " + toQString(document.layout().variant));
    const ExportTargets targets = ExportTargets::of(document);
    m_warning->setObjectName("warning");
    m_warning->setStyleSheet("color: " + toQColor(theme::kWarning).name());
    if (const auto problem = document.level() ? forwardProblem(document.layout(), *document.level()) : std::nullopt)
        m_levelWarnings << toQString(problem->message + " The Problems panel has the fix.");
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(12);
    grid->setColumnStretch(2, 1);
    grid->setColumnMinimumWidth(2, 220);
    for (const ExportTarget& target : targets.all)
        addRow(*grid, target, document.layout());
    m_isOnSave->setObjectName("on_save");
    m_isOnSave->setChecked(targets.isOnSave);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_export = buttons->addButton("Export", QDialogButtonBox::AcceptRole);
    m_export->setObjectName("export");
    m_export->setDefault(true);
    m_remember = buttons->addButton("Only remember", QDialogButtonBox::ActionRole);
    m_remember->setToolTip("Keep these choices in the layout, and export nothing now");
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_remember, &QPushButton::clicked, this, [this] { done(kRemember); });

    auto* column = new QVBoxLayout(this);
    column->addLayout(grid);
    column->addWidget(m_warning);
    column->addWidget(m_hint);
    column->addStretch();
    auto* footer = new QHBoxLayout;
    footer->addWidget(m_isOnSave);
    footer->addWidget(buttons, 1);
    column->addLayout(footer);
    refresh();
}

void ExportDialog::addRow(QGridLayout& grid, const ExportTarget& target, const Layout& layout)
{
    const auto text = [](std::string_view view) { return QString::fromStdString(std::string(view)); };
    const Row row{target.format, new QCheckBox(text(target.format->title)), new QLineEdit(text(target.folder)),
                  new QCheckBox("With code"), text(exportWarning(layout, *target.format))};
    row.isOn->setObjectName(text(target.format->name));
    row.isOn->setChecked(target.isOn);
    row.folder->setObjectName(text(target.format->name) + "_folder");
    row.hasCode->setChecked(!target.isDataOnly);
    row.hasCode->setToolTip(
        "An engine project needs one copy of the classes and importer, however many layouts it has");
    QLabel* summary = makeHintLabel(text(target.format->summary));
    summary->setWordWrap(false);

    const int line = static_cast<int>(m_rows.size());
    grid.addWidget(row.isOn, line, 0);
    grid.addWidget(summary, line, 1);
    grid.addWidget(row.folder, line, 2);
    grid.addWidget(makeIconButton("open", "Choose the folder", [this, row] { browse(*row.folder); }), line, 3);
    grid.addWidget(row.hasCode, line, 4);
    row.hasCode->setHidden(!target.format->hasCode);
    connect(row.isOn, &QCheckBox::toggled, this, &ExportDialog::refresh);
    connect(row.folder, &QLineEdit::textChanged, this, [this, row] {
        row.isOn->setChecked(true);
        refresh();
    });
    m_rows.push_back(row);
}

void ExportDialog::browse(QLineEdit& folder)
{
    const std::string base = exportBaseOf(m_layoutPath);
    const QString present = QString::fromStdString(absolutePath(folder.text().toStdString(), base));
    const QString chosen = QFileDialog::getExistingDirectory(
        this, "Export to", QDir(present).exists() ? present : QString::fromStdString(base));
    if (!chosen.isEmpty())
        folder.setText(m_layoutPath.empty() ? chosen
                                            : QString::fromStdString(relativePath(chosen.toStdString(), base)));
}

ExportTargets ExportDialog::targets() const
{
    ExportTargets result{.isOnSave = m_isOnSave->isChecked()};
    for (const Row& row : m_rows) {
        result.all.push_back(
            {row.format, row.isOn->isChecked(), row.folder->text().trimmed().toStdString(), !row.hasCode->isChecked()});
    }
    return result;
}

void ExportDialog::refresh()
{
    const auto requests = targets().requests(m_layoutPath);
    m_export->setEnabled(requests && !requests->empty());
    m_remember->setEnabled(requests.has_value());
    QStringList warnings = m_levelWarnings;
    for (const Row& row : m_rows) {
        if (row.isOn->isChecked() && !row.warning.isEmpty())
            warnings << row.warning;
    }
    m_warning->setText(warnings.join('\n'));
    m_warning->setHidden(warnings.isEmpty());
    if (isVisible())
        resize(width(), std::max(height(), heightForWidth(width())));
    m_hint->setText(QString::fromStdString(requests ? "Folders start from " + exportBaseOf(m_layoutPath)
                                                    : requests.error().message));
}

} // namespace garrison
