#include "editor/reports/EncounterTable.h"

#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <QHeaderView>

namespace garrison {

EncounterTable::EncounterTable()
{
    setObjectName("encounters");
    setRootIsDecorated(false);
    setSelectionMode(NoSelection);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
}

void EncounterTable::begin(const QStringList& titles)
{
    clear();
    setColumnCount(static_cast<int>(titles.size()));
    setHeaderLabels(titles);
    header()->setToolTip("Means over the seeds, each with its standard deviation.");
}

QTreeWidgetItem& EncounterTable::addRow(const std::vector<std::string>& cells, bool isTotal)
{
    auto* item = new QTreeWidgetItem(this);
    QFont weight = font();
    weight.setBold(isTotal);
    int column = 0;
    for (const std::string& cell : cells) {
        item->setText(column, toQString(cell));
        item->setFont(column++, weight);
    }
    return *item;
}

void EncounterTable::list(std::span<const EncounterSummary> rows)
{
    begin({"Encounter", "Damage", "Deaths", "Kills", "Seconds", "Alerted"});
    for (const EncounterSummary& row : rows)
        addRow({row.name, row.damage.words(0), row.deaths.words(1), row.kills.words(1), row.seconds.words(0),
                row.alerted.words(1)},
               &row == &rows.back());
}

void EncounterTable::list(std::span<const EncounterChange> rows, const std::string& baseline)
{
    using Verdict = EncounterChange::Verdict;
    constexpr int kVerdict = 3;
    begin({"Encounter", "Damage", "Deaths", toQString("Against " + baseline)});
    for (const EncounterChange& row : rows) {
        QTreeWidgetItem& item =
            addRow({row.after.name, row.before.damage.words(0) + " → " + row.after.damage.words(0),
                    fmt::format("{:.1f} → {:.1f}", row.before.deaths.mean, row.after.deaths.mean), row.words(true)},
                   &row == &rows.back());
        item.setToolTip(kVerdict, plainTip(toQString(row.words())));
        item.setForeground(kVerdict,
                           toQColor(row.verdict == Verdict::Harder       ? theme::kWarning
                                        : row.verdict == Verdict::Easier ? theme::kGood
                                                                         : theme::kDimText));
    }
}

} // namespace garrison
