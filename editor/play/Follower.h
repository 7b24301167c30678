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
    void cutRoofOver(Vec3 feet);
    void restoreRoof();

    Session& m_session;
    QAction* m_toggle;
    bool m_isHeld = false;
    bool m_hasMovedIn = false;
    std::string m_name;
    std::optional<float> m_cut; ///< The height at which it has cut a roof away.
};

} // namespace garrison
