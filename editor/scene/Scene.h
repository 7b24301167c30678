#pragma once

#include "editor/workbench/Editing.h"

#include <QTimer>

namespace garrison {

/// Keeps the level and the authored entities in the viewport. The selection has a layer of its own, so that dragging
/// it redraws nothing else.
class Scene : public QObject {
public:
    explicit Scene(Editing& editing);

private:
    void showLevel();
    void invalidate(bool everything);
    void drawEntities(bool selected);

    Editing& m_editing;
    bool m_restIsStale = true;
    bool m_hasFramed = false;
    QTimer m_timer;
};

} // namespace garrison
