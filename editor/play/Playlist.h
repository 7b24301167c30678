#pragma once

#include "core/layout/Scenario.h"

#include <QStringList>

#include <functional>
#include <map>

namespace garrison {

class Document;

/// The scenarios that can be played, and the chosen one. The layout's come first. The others are drafts, which last
/// until another layout is opened: free play, recordings, and whatever was opened from a file or a report.
class Playlist {
public:
    explicit Playlist(Document& document);

    /// Forgets the drafts, and chooses the layout's longest scenario or else free play.
    void reset();
    /// After an edit: if the chosen scenario is gone, free play takes its place. Says whether it did.
    bool dropMissingChoice();

    QStringList titles() const;
    int chosen() const;
    void choose(int index);
    /// False if the layout has none of that name.
    bool chooseStored(const std::string& name);

    const Scenario& scenario() const;
    QString title() const;
    bool isStored() const { return m_draft < 0; }
    bool isFreePlay() const { return m_draft == 0; }
    /// Whether acting adds to the chosen scenario, rather than to a copy.
    bool isRecording() const { return m_draft > 0 && m_drafts[static_cast<std::size_t>(m_draft)].isRecording; }

    /// Adds a draft, in place of any other of that title, and chooses it.
    void addDraft(const QString& title, Scenario scenario);
    /// Chooses a new recording, named after what it branches from.
    void branch(Scenario scenario);
    /// Changes the chosen scenario. For a stored one that is an undoable edit of the layout.
    void edit(const QString& undoTitle, const std::function<void(Scenario&)>& change);
    /// Puts the chosen scenario in the layout, and chooses it there.
    void store(const std::string& name);
    /// The chosen scenario, as it is now, has a file of its own.
    void markWritten();
    /// The titles of the drafts that hold work which is in no file and not in the layout.
    QStringList unsaved() const;
    /// Puts those in the layout, each under its title or, if that is taken, the next free one.
    void storeUnsaved();
    /// Whether remove() can: free play stays, and an included file's scenarios belong to that file.
    bool canRemove() const;
    void remove();
    /// Keeps the drafts' steps on their entities when those are renamed.
    void rename(const std::map<std::string, std::string, std::less<>>& renames);

private:
    struct Draft {
        QString title;
        Scenario scenario;
        bool isRecording = false;
        bool isEdited = false; ///< Since it was opened or written to a file.
        std::string storedAs; ///< Its name in the layout, if it has not been edited since it was put there.
    };

    bool isUnsaved(const Draft& draft) const;

    Document& m_document;
    std::vector<Draft> m_drafts;
    int m_draft = 0; ///< Negative if m_stored is chosen.
    std::string m_stored;
    int m_recordings = 0;
};

} // namespace garrison
