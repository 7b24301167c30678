#pragma once

#include "core/analysis/problems/Problems.h"
#include "core/import/MeshFacts.h"
#include "editor/document/Jobs.h"

#include <QObject>

#include <memory>

namespace garrison {

class NavMesh;

/// The level settings that are being tried in the import dialog, and what comes of them. After each edit it reads the
/// level and then bakes it, off the UI thread.
class ImportDraft : public QObject {
    Q_OBJECT

public:
    struct Findings {
        std::vector<MeshFacts> files; ///< As LevelSource::files(), up to the first that cannot be read.
        std::shared_ptr<const Level> level; ///< Null if it cannot be read.
        std::shared_ptr<const NavMesh> navMesh; ///< Null until it is baked, and if it cannot be.
        std::vector<Problem> problems;
    };

    /// Takes the layout's level and settings.
    ImportDraft(Jobs& jobs, const Layout& layout);

    /// Has no entities.
    const Layout& layout() const { return m_layout; }
    void edit(const std::function<void(Layout&)>& change);

    /// The mesh file whose settings are shown, as an index into LevelSource::files().
    int currentFile() const { return m_currentFile; }
    void setCurrentFile(int index);
    MeshSource currentSource() const;
    /// Null until that file has been read.
    const MeshFacts* currentFacts() const;
    void editCurrentFile(const std::function<void(MeshSource&)>& change);
    void addFile(const std::string& path);
    /// The last one stays.
    void removeCurrentFile();
    /// Gives nodes of the current file a role, or with none the one that their names and shapes give them.
    void setRole(const std::vector<std::string>& nodes, std::optional<NodeRole> role);

    /// They trail an edit by a moment.
    const Findings& findings() const { return m_findings; }
    bool isReading() const { return m_readSource != m_layout.level; }
    bool isBusy() const { return m_job.isRunning(); }

signals:
    /// The settings, or which file is current.
    void edited();
    void levelRead();
    /// After `levelRead`, and again after the bake.
    void findingsChanged();

private:
    void survey();
    void bake();

    Layout m_layout;
    int m_currentFile = 0;
    Findings m_findings;
    std::optional<LevelSource> m_readSource; ///< What the findings are of.
    Job m_job;
};

} // namespace garrison
