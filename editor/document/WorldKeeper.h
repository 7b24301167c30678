#pragma once

#include "editor/document/Document.h"

#include <QTimer>

namespace garrison {

class WorldLoader;

/// Keeps a document's level and world up with its layout, in the background.
class WorldKeeper : public QObject {
    Q_OBJECT

public:
    explicit WorldKeeper(Document& document);

    bool isBusy() const { return m_timer.isActive() || m_job.isRunning(); }
    /// Reads the mesh files afresh.
    void reload();

private:
    void schedule(const Change& change);
    void build();
    void readLevel();
    void buildWorld();
    /// Takes the job's error, or null. True if it succeeded.
    bool finish(const Error* error);

    Document& m_document;
    std::shared_ptr<WorldLoader> m_loader;
    QTimer m_timer;
    Job m_job;
    std::optional<LevelSource> m_source; ///< What the document's level was read from.
    bool m_isWanted = false;
};

} // namespace garrison
