#pragma once

#include "editor/document/Document.h"

#include <set>

namespace garrison {

/// Which editor layers are hidden or locked. The states are saved with the layout.
class LayerStates : public QObject {
    Q_OBJECT

public:
    explicit LayerStates(Document& document);

    bool isHidden(const std::string& layer) const { return m_hidden.contains(layer); }
    bool isLocked(const std::string& layer) const { return m_locked.contains(layer); }
    bool canSelect(const Entity& entity) const { return !isHidden(entity.layer) && !isLocked(entity.layer); }
    void setHidden(const std::string& layer, bool isHidden);
    void setLocked(const std::string& layer, bool isLocked);

    /// Hides every other layer or, if they all are hidden, shows them all.
    void isolate(const std::string& layer);
    /// Moves its entities and its state. A name that is in use merges the two.
    void rename(const std::string& layer, const std::string& name);

    /// The layer that newly placed entities go on. It is not saved.
    const std::string& active() const { return m_active; }
    void setActive(const std::string& layer);

signals:
    void changed();

private:
    void read();
    void store(const QString& title, const std::string& layer, const char* flag, bool isSet);

    Document& m_document;
    std::set<std::string> m_hidden;
    std::set<std::string> m_locked;
    std::string m_active;
};

} // namespace garrison
