#pragma once

#include "core/base/Turn.h"
#include "editor/import/ImportDraft.h"

#include <QDialog>

class QLabel;
class QPushButton;
class QVBoxLayout;

namespace garrison {

class LevelPreview;
class Workbench;

/// Shows a level as it would be imported, with the settings that decide how. Nothing changes until it is accepted.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    /// For a new mesh file or, if `path` is empty, for the open layout's level.
    ImportDialog(Workbench& workbench, const QString& path);

    LevelPreview& preview() { return *m_preview; }

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QLayout* makeViewRow();
    QLayout* makeButtons(bool isNew);
    void showFindings();
    void addProblemRow(const Problem& problem);
    void startLayout();
    void replaceOpenLevel();
    void changeOpenLayout();

    Workbench& m_workbench;
    ImportDraft m_draft;
    LevelPreview* m_preview;
    QLabel* m_summary;
    QVBoxLayout* m_problems;
    QList<QPushButton*> m_needLevel;
    std::vector<Turn> m_turns; ///< What the open layout's entities have yet to follow.
};

} // namespace garrison
