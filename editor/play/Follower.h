#pragma once

#include "editor/play/Playback.h"

class QAction;

namespace garrison {

class Viewport;
struct Camera;

/// Points the camera at characters where they are in the run, rather than where they were placed.
///
/// A scenario may play out anywhere in the level. So while nothing is selected, it starts to follow by itself when the
/// player is out of view, and gives up as soon as the designer moves the camera or selects something.
class Follower : public QObject {
public:
    explicit Follower(Playback& playback);

    /// Checked while it follows.
    QAction* toggle() const { return m_toggle; }
    /// Keeps the camera on `name`, or with none on the selected character or else the first player.
    void follow(bool isOn, const std::string& name = {});
    /// Keeps the camera still for now, as it must be while the one whom it follows is dragged.
    void hold(bool isHeld) { m_isHeld = isHeld; }
    /// Leaves the camera and the cut to someone else.
    void standAside();
    /// Moves in on an entity.
    void lookAt(EntityId entity);

private:
    void keepUp();
    void giveUp();
    const Body* followed(const Timeline& run) const;
    bool isInView(Vec3 feet) const;
    void setCamera(const Camera& camera);
    /// Cuts the level away above them, if it hides any of them.
    void uncover(std::span<const Vec3> feet);
    void restoreCut();

    Playback& m_playback;
    Viewport& m_viewport;
    QAction* m_toggle;
    std::string m_name;
    bool m_isUnasked = false; ///< It follows, or is ready to, of its own accord.
    bool m_isHeld = false;
    bool m_hasMovedIn = false;
    bool m_wasRunning = false;
    Vec3 m_target{0}; ///< The camera's, as last seen or set.
    std::optional<float> m_cut; ///< The height at which it has cut the level away.
    int m_hiddenAt = 0; ///< The frame in which the cut was last needed.
};

} // namespace garrison
