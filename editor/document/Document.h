#pragma once

#include "core/geometry/Level.h"
#include "editor/document/Change.h"
#include "editor/document/Jobs.h"
#include "editor/document/Links.h"

#include <QUndoStack>

#include <unordered_map>

namespace garrison {

struct World;

/// The open layout with its undo history and selection, and the level and world that were built from it.
/// Every change to the layout goes through here. An entity's address and index last until the next change.
class Document : public QObject {
    Q_OBJECT

public:
    Document();
    ~Document() override;

    /// As it is in the variant on show. This is what is drawn, run, judged and exported.
    const Layout& layout() const { return m_layout; }
    /// With all its variants, as it is saved. Its entities have the same indices.
    const Layout& whole() const { return m_whole ? *m_whole : m_layout; }
    /// The one on show, which edits go to. Empty for the plain layout.
    const std::string& variant() const { return m_variant; }
    /// This is no edit. A name that no variant has stands for the plain layout.
    void showVariant(const std::string& name);
    /// The built-in, included and own definitions together.
    const Definitions& definitions() const { return m_definitions; }
    int count() const { return static_cast<int>(m_layout.entities.size()); }
    const Entity& entity(int index) const { return m_layout.entities[static_cast<std::size_t>(index)]; }
    /// kNone if no entity has that name.
    int indexOf(const std::string& name) const;
    const Entity* find(const std::string& name) const;
    /// Every reference that names an entity which exists.
    const std::vector<EntityLink>& links() const;

    /// Starts afresh, with no history. `path` is empty for a layout that has no file yet.
    void open(Layout layout, const QString& path = {});
    bool isOpen() const { return m_isOpen; }
    const QString& path() const { return m_path; }
    bool isModified() const { return !m_history.isClean(); }
    void markSaved(const QString& path);
    /// Takes what the included files now hold. This is no edit, and undo leaves it alone.
    void refreshIncludes(const std::vector<IncludedFile>& files);

    /// One undo step, unless `change` alters nothing. `title` is as in "Move guard".
    void edit(const QString& title, const std::function<void(Layout&)>& change);
    /// The same for whole(). `shownAfter`, if given, is the variant to show then.
    void editWhole(const QString& title, const std::function<void(Layout&)>& change,
                   const std::optional<std::string>& shownAfter = {});
    /// The same for a few entities. Without variants, its time does not depend on how many others there are.
    void editEntities(const QString& title, std::vector<int> indices, const std::function<void(Entity&)>& change);
    /// Until the gesture ends, edits show at once but make one undo step together.
    void beginGesture(const QString& title);
    void endGesture();
    void cancelGesture();
    bool isInGesture() const { return m_gesture != nullptr; }
    QUndoStack& history() { return m_history; }

    /// What the editor keeps with the layout under `key`, or null. Setting it is an edit.
    Json editorData(const std::string& key) const;
    void setEditorData(const QString& title, const std::string& key, const Json& value);

    /// Indices, in the order chosen.
    const std::vector<int>& selection() const { return m_selection; }
    bool isSelected(int index) const { return m_isSelected[index] != 0; }
    /// The one chosen last, or null.
    const Entity* current() const;
    void select(const std::vector<int>& indices);
    /// Names that no entity has are left out.
    void selectNames(const std::vector<std::string>& names);

    /// Null until the mesh has been read.
    const std::shared_ptr<const Level>& level() const { return m_level; }
    /// The newest world, or null. It follows an edit after a moment: see isWorldCurrent().
    const std::shared_ptr<const World>& world() const { return m_world; }
    bool isWorldCurrent() const { return m_world && m_worldRevision == m_revision; }
    /// Why there is no level, or no current world. Empty while one is on its way.
    QString buildError() const { return QString::fromStdString(m_buildError.message); }
    const Error& buildFailure() const { return m_buildError; }
    /// Counts the changes that can alter a run.
    int revision() const { return m_revision; }
    void setLevel(std::shared_ptr<const Level> level);
    void setWorld(std::shared_ptr<const World> world, int revision);
    void setBuildError(const Error& error);
    /// As Level's, but usable while there is none.
    Vec3 toLevel(Position world) const { return m_level ? m_level->toLevel(world) : Vec3(world); }
    Position toWorld(Vec3 level) const { return m_level ? m_level->toWorld(level) : Position(level); }

    Jobs& jobs() { return m_jobs; }

signals:
    /// Another layout is about to take this one's place.
    void closing();
    /// Another layout was opened. `changed` follows.
    void opened();
    /// After each edit, undo, redo and opening, and each step of a gesture.
    void changed(const garrison::Change& change);
    /// Another variant is on show, or the layout has or had variants and was changed. It follows `changed`.
    void variantsChanged();
    void gestureEnded();
    void selectionChanged();
    void levelChanged();
    void worldChanged();
    void buildErrorChanged();
    /// The path, or whether there are unsaved edits.
    void fileStateChanged();
    void saved();

private:
    class Command;

    /// These two take a change to whole(), and present() one to layout().
    void commit(const QString& title, Change change, const std::optional<std::string>& shownAfter = {});
    void apply(const Change& change);
    void present(const Change& change);
    void presentVariant();
    void freshenIncludes(Layout& layout) const;
    void indexNames();
    std::vector<std::string> selectedIds() const;
    std::vector<int> indicesOfIds(const std::vector<std::string>& ids) const;
    void storeSelection(const std::vector<int>& indices);

    Layout m_layout;
    std::optional<Layout> m_whole; ///< Only while the layout uses variants.
    std::string m_variant;
    Definitions m_definitions;
    std::vector<IncludedFile> m_freshIncludes;
    std::unordered_map<std::string, int> m_indexOfName;
    mutable std::unordered_map<std::string, std::vector<Reference>> m_referencesById; ///< Slow to find, so kept.
    mutable std::optional<std::vector<EntityLink>> m_links;
    std::vector<int> m_selection;
    Array<char> m_isSelected;
    QUndoStack m_history;
    std::unique_ptr<Command> m_gesture;
    QString m_path;
    bool m_isOpen = false;

    std::shared_ptr<const Level> m_level;
    std::shared_ptr<const World> m_world;
    int m_revision = 0;
    int m_worldRevision = kNone;
    Error m_buildError;
    Jobs m_jobs;
};

} // namespace garrison
