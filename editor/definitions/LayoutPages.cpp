#include "core/files/DefinitionFiles.h"
#include "editor/definitions/Pages.h"
#include "editor/document/Names.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QTableWidget>

#include <algorithm>

namespace garrison {

namespace {

/// Calls `fill` when the page is shown, and again after each change while it is.
class LivePage : public QWidget {
public:
    LivePage(Document& document, const QString& advice, QWidget* content, std::function<void()> fill)
        : m_fill(std::move(fill))
    {
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(0, 0, 0, 0);
        column->addWidget(makeHintLabel(advice));
        column->addWidget(content, 1);
        const auto refill = [this] {
            if (isVisible())
                m_fill();
        };
        connect(&document, &Document::changed, this, refill, Qt::QueuedConnection);
    }

protected:
    void showEvent(QShowEvent*) override { m_fill(); }

private:
    std::function<void()> m_fill;
};

auto isPairOf(const QString& a, const QString& b)
{
    return [names = std::vector{a.toStdString(), b.toStdString()}](const std::vector<std::string>& pair) {
        return std::ranges::is_permutation(pair, names);
    };
}

void fillFactions(QTableWidget& grid, const Document& document)
{
    const QSignalBlocker quiet(&grid);
    const QStringList names = factionsOf(document);
    grid.setRowCount(static_cast<int>(names.size()));
    grid.setColumnCount(grid.rowCount());
    grid.setHorizontalHeaderLabels(names);
    grid.setVerticalHeaderLabels(names);
    for (int row = 0; row < names.size(); ++row) {
        for (int column = 0; column < names.size(); ++column) {
            const bool allied =
                std::ranges::any_of(document.layout().settings.allies, isPairOf(names[row], names[column]));
            auto* cell = new QTableWidgetItem(row == column ? "" : (allied ? "allied" : "hostile"));
            cell->setFlags(row == column ? Qt::NoItemFlags : Qt::ItemIsEnabled | Qt::ItemIsUserCheckable);
            cell->setForeground(toQColor(allied ? theme::kGood : theme::kBad));
            if (row != column)
                cell->setCheckState(allied ? Qt::Checked : Qt::Unchecked);
            grid.setItem(row, column, cell);
        }
    }
}

void includeFile(Editing& editing, QWidget* parent)
{
    const QString path = QFileDialog::getOpenFileName(
        parent, "Include a file", QFileInfo(editing.document.path()).path(), "Definitions (*.json)");
    if (path.isEmpty())
        return;
    const auto definitions = readDefinitionsFile(path.toStdString());
    if (!definitions) {
        editing.workbench.showError("The file could not be included", toQString(definitions.error().message));
        return;
    }
    const IncludedFile file{path.toStdString(), *definitions, {}};
    editing.document.refreshIncludes({file});
    editing.document.edit("Include a file", [&](Layout& layout) {
        if (std::ranges::count(layout.includes, file.path, &IncludedFile::path) == 0)
            layout.includes.push_back(file);
    });
}

} // namespace

QWidget* makeFactionsPage(Editing& editing)
{
    Document& document = editing.document;
    auto* grid = new QTableWidget;
    grid->setObjectName("factions");
    QObject::connect(grid, &QTableWidget::itemChanged, grid, [&document, grid](const QTableWidgetItem* cell) {
        const QString a = grid->verticalHeaderItem(cell->row())->text();
        const QString b = grid->horizontalHeaderItem(cell->column())->text();
        document.edit("Change allies", [&](Layout& layout) {
            std::erase_if(layout.settings.allies, isPairOf(a, b));
            if (cell->checkState() == Qt::Checked)
                layout.settings.allies.push_back({a.toStdString(), b.toStdString()});
        });
    });
    return new LivePage(
        document,
        "Tick two factions to ally them. A faction exists as soon as an enemy type, a placer or a player names it.",
        grid, [&document, grid] { fillFactions(*grid, document); });
}

QWidget* makeIncludesPage(Editing& editing)
{
    Document& document = editing.document;
    auto* list = new QListWidget;
    auto* page = new LivePage(document,
                              "Files of enemy types, ability sets, rules and scenarios that layouts share. They are "
                              "read again when they change.",
                              list, [&document, list] {
                                  list->clear();
                                  for (const IncludedFile& file : document.layout().includes) {
                                      const bool isRead = file.error.empty();
                                      list->addItem(new QListWidgetItem(isRead ? themeIcon("check", theme::kGood)
                                                                               : themeIcon("error", theme::kBad),
                                                                        toQString(isRead ? file.path : file.error)));
                                  }
                              });
    auto* add = new QPushButton(themeIcon("add"), "Include a file…");
    auto* remove = new QPushButton(themeIcon("close"), "Stop including it");
    QObject::connect(add, &QPushButton::clicked, page, [&editing, page] { includeFile(editing, page); });
    QObject::connect(remove, &QPushButton::clicked, page, [&document, list] {
        document.edit("Stop including a file", [row = list->currentRow()](Layout& layout) {
            if (row >= 0 && row < std::ssize(layout.includes))
                layout.includes.erase(layout.includes.begin() + row);
        });
    });
    auto* row = new QHBoxLayout;
    for (QPushButton* button : {add, remove}) {
        button->setAutoDefault(false);
        row->addWidget(button);
    }
    row->addStretch();
    static_cast<QBoxLayout*>(page->layout())->addLayout(row);
    return page;
}

} // namespace garrison
