#pragma once

#include "core/export/pull/Pull.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QPushButton;
class QTreeWidget;

namespace garrison {

/// What a pull from one export would do.
struct PullOffer {
    PullRequest source;
    ExportBase base; ///< That it starts from.
    Result<Pull> pull;
    bool hasEdits = false;
};

/// Shows each export's changes for review. Finished with kBrowse, it asks for a folder that it does not list.
class PullDialog : public QDialog {
    Q_OBJECT

public:
    static constexpr int kBrowse = 2;

    /// It starts on the first that has edits.
    PullDialog(std::vector<PullOffer> offers, QWidget* parent);

    /// Only once it has been accepted.
    const PullOffer& chosen() const;

private:
    void refresh();
    void list(const Pull& pull);

    std::vector<PullOffer> m_offers;
    QComboBox* m_source;
    QLabel* m_summary;
    QTreeWidget* m_changes;
    QLabel* m_notes;
    QPushButton* m_pull;
};

} // namespace garrison
