#pragma once

#include "editor/export/ExportTargets.h"

#include <QDialog>

class QCheckBox;
class QGridLayout;
class QLabel;
class QLineEdit;
class QPushButton;

namespace garrison {

/// A row for each format. Accepted, it asks for an export; finished with kRemember, only for the choices to be kept.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    static constexpr int kRemember = 2;

    ExportDialog(const Document& document, QWidget* parent);

    ExportTargets targets() const;

private:
    struct Row {
        const ExportFormat* format;
        QCheckBox* isOn;
        QLineEdit* folder;
        QCheckBox* hasCode;
        QString warning;
    };

    void addRow(QGridLayout& grid, const ExportTarget& target, const Layout& layout);
    void browse(QLineEdit& folder);
    void refresh();

    std::string m_layoutPath;
    std::vector<Row> m_rows;
    QCheckBox* m_isOnSave;
    QStringList m_levelWarnings;
    QLabel* m_warning;
    QLabel* m_hint;
    QPushButton* m_export;
    QPushButton* m_remember;
};

} // namespace garrison
