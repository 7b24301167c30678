#pragma once

#include "editor/play/Session.h"

class QAction;

namespace garrison {

/// Points the camera at characters where they are in the run, rather than where they were placed.
class Follower : public QObject {
public:
    explicit Follower(Session& session);

    /// Checked while it follows.
    QAction* toggle() const { return m_toggle; }
    /// Keeps the camera on `name`, or with none on the selected character or else the first player.
    void follow(bool isOn, const std::string& name = {});
    /// Keeps the camera still for now, as it must be while the one whom it follows is dragged.
    void hold(bool isHeld) { m_isHeld = isHeld; }
    /// Moves in on an entity.
    void lookAt(int entity);

private:
    void keepUp();
    /// Cuts the level away above them, if it hides any of them.
    void uncover(std::span<const Vec3> feet);
    void restoreCut();

    Session& m_session;
    QAction* m_toggle;
    bool m_isHeld = false;
    bool m_hasMovedIn = false;
    std::string m_name;
    std::optional<float> m_cut; ///< The height at which it has cut the level away.
    int m_hiddenAt = 0; ///< The frame in which the cut was last needed.
    bool m_wasRunning = false;
};

} // namespace garrison
