#pragma once

#include <QTreeWidget>

namespace garrison {

class ImportDraft;

/// The nodes of the draft's current file that are left out unless the designer says otherwise, each with the reason
/// and a click that overrides it. Hidden while there are none.
class LeftOutList : public QTreeWidget {
public:
    explicit LeftOutList(ImportDraft& draft);

private:
    void fill();
    void toggle(const QTreeWidgetItem& item);

    ImportDraft& m_draft;
};

} // namespace garrison
