#pragma once

#include "editor/document/FileWatcher.h"
#include "editor/workbench/Editing.h"

namespace garrison {

/// Gives the viewport the level's own colours and textures, which it reads in the background once the level is there.
class Painting : public QObject {
    Q_OBJECT

public:
    explicit Painting(Editing& editing);

signals:
    /// A file that the mesh rests on, such as a .bin or a .mtl.
    void sideFileChanged();

private:
    void read();
    void show();

    Editing& m_editing;
    Job m_job;
    FileWatcher m_textureFiles;
    FileWatcher m_sideFiles;
    std::shared_ptr<const Level> m_level; ///< That the paint is for.
    std::shared_ptr<const LevelPaint> m_paint;
};

} // namespace garrison
