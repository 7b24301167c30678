#pragma once

#include "core/base/Result.h"
#include "core/layout/Scenario.h"

#include <QStringList>

#include <functional>
#include <map>

namespace garrison {

class Document;
struct World;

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
    /// Adds or extends the draft for a section of a linked game's run, without choosing it. It is played in `world`,
    /// whatever becomes of the layout. Only the latest few such drafts are kept.
    void feed(const QString& title, std::shared_ptr<const Recording> recording, std::shared_ptr<const World> world);
    /// No draft grows any more.
    void endFeed();
    /// False if there is none of that title.
    bool chooseDraft(const QString& title);
    /// Whether the chosen one is still growing.
    bool isLive() const { return m_draft > 0 && chosenDraft().isLive; }
    /// The world to play the chosen one in. Null while the layout has none.
    const std::shared_ptr<const World>& world() const;
    /// Has the chosen one played in the layout's world after all.
    void unpin();
    /// Chooses a new recording, named after what it branches from.
    void branch(Scenario scenario);
    /// Changes the chosen scenario. For a stored one that is an undoable edit of the layout.
    void edit(const QString& undoTitle, const std::function<void(Scenario&)>& change);
    /// The chosen scenario as a file can hold it.
    Result<Scenario> storable() const { return storable(scenario()); }
    /// Puts that in the layout, and chooses it there.
    Result<> store(const std::string& name);
    /// The chosen scenario, as it is now, has a file of its own.
    void markWritten();
    /// The titles of the drafts that hold work which is in no file and not in the layout.
    QStringList unsaved() const;
    /// Puts those in the layout, each under its title or, if that is taken, the next free one.
    Result<> storeUnsaved();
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
        std::shared_ptr<const World> world; ///< The one that a linked game had.
        bool isLive = false;
    };

    const Draft& chosenDraft() const { return m_drafts[static_cast<std::size_t>(m_draft)]; }
    Result<Scenario> storable(const Scenario& scenario) const;
    bool isUnsaved(const Draft& draft) const;

    Document& m_document;
    std::vector<Draft> m_drafts;
    int m_draft = 0; ///< Negative if m_stored is chosen.
    std::string m_stored;
    int m_recordings = 0;
};

} // namespace garrison
