#pragma once

#include <QWidget>

#include <string>
#include <vector>

class QLineEdit;
class QPushButton;
class QTreeWidget;

namespace garrison {

class ImportDraft;

/// The nodes of the draft's current file, to search, sort and give roles.
class NodeList : public QWidget {
    Q_OBJECT

public:
    explicit NodeList(ImportDraft& draft);

    /// Turns to the file that has the node. An empty name selects nothing.
    void select(const std::string& name, bool addsToSelection);
    /// Of those that the search leaves.
    std::vector<std::string> selectedNodes() const;

signals:
    void selectionChanged();

private:
    void fill();
    void filter();

    ImportDraft& m_draft;
    QLineEdit* m_search;
    QTreeWidget* m_tree;
    QPushButton* m_setRole;
    std::string m_listedMesh;
};

} // namespace garrison
