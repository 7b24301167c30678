#pragma once

#include "core/analysis/playtest/Comparison.h"

#include <QTreeWidget>

namespace garrison {

/// A playtest by encounter, each figure with its spread over the seeds.
class EncounterTable : public QTreeWidget {
public:
    EncounterTable();

    void list(std::span<const EncounterSummary> rows);
    void list(std::span<const EncounterChange> rows, const std::string& baseline);

private:
    void begin(const QStringList& titles);
    QTreeWidgetItem& addRow(const std::vector<std::string>& cells, bool isTotal);
};

} // namespace garrison
