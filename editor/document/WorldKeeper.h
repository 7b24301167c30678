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

    bool isBusy() const { return m_timer.isActive() || m_job; }
    /// Reads the mesh files afresh.
    void reload();

private:
    void schedule(const Change& change);
    void build();
    void readLevel();
    void buildWorld();
    /// True if the job's result is still wanted and is no failure.
    bool finish(const Error* error);

    Document& m_document;
    std::shared_ptr<WorldLoader> m_loader;
    QTimer m_timer;
    std::shared_ptr<Progress> m_job;
    std::optional<LevelSource> m_source; ///< What the document's level was read from.
    bool m_isOutdated = false; ///< The running job works on another mesh or other bake settings.
    bool m_isWanted = false;
};

} // namespace garrison
