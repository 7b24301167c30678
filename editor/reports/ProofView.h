#pragma once

#include "core/analysis/proofs/Proof.h"

#include <QFrame>

#include <optional>

class QTreeWidget;

namespace garrison {

class Playback;
class Workbench;

/// The proof that is being played: its steps in words, and its route on the level. It hides when another run starts.
class ProofView : public QFrame {
public:
    explicit ProofView(Workbench& workbench);

    /// Frames the route, and plays the scenario from its start.
    void play(const QString& title, Scenario scenario, Proof proof, Bounds alsoShown);
    /// The run goes on.
    void forget();

private:
    void follow();
    void drawRoute(int line);
    /// The one that the player is at in that frame.
    int lineAt(int frame) const;

    Workbench& m_workbench;
    Playback& m_playback;
    QTreeWidget* m_list;
    QString m_title;
    std::optional<Proof> m_proof;
    int m_line = kNone; ///< The one that is marked.
};

} // namespace garrison
