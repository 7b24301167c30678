#pragma once

#include <QCompleter>

class QLineEdit;

namespace garrison {

/// The list of names under a field. No click is lost while it is open: one on a name takes it, and one elsewhere closes
/// the list and goes on to what was clicked.
class NameCompleter : public QCompleter {
public:
    NameCompleter(QAbstractItemModel* names, QLineEdit* field);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
};

} // namespace garrison
