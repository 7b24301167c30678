#pragma once

#include "editor/play/Playback.h"
#include "editor/play/player/CloseView.h"
#include "editor/play/player/Hands.h"
#include "viewport/InputHandler.h"
#include "viewport/MouseLook.h"

#include <QSet>

class QAction;

namespace garrison {

class Follower;
class Hud;

/// Turns the designer's keys and clicks into a player's steps. While it has no player, it only lets one be dragged.
class Pilot : public QObject, private InputHandler {
public:
    Pilot(Playback& playback, Follower& follower, Stage& stage);
    ~Pilot() override;

    /// Checked while the designer is the player.
    QAction* toggle() const { return m_toggle; }
    /// Starts afresh, with the designer as a player who stands on the level at that pixel.
    void playFrom(Vec2 pixel);

private:
    bool press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void cancel() override;
    bool doubleClick(const Pointer& pointer) override;
    bool wantsKey(const QKeyEvent& event) const override;
    void keyPress(const QKeyEvent& event) override;
    void keyRelease(const QKeyEvent& event) override;
    void focusLost() override;

    void addCameras();
    Vantage vantage() const;
    /// The selected player, or else the first. Null if the layout has none.
    const Entity* authoredPlayer() const;
    void takeOver();
    void become(const std::string& name, std::optional<float> yaw);
    void giveKit();
    /// Makes the camera, the mouse and the HUD agree with the vantage and the playback.
    void updateView(std::optional<float> yaw = {});
    void letGo();
    void followPlayback();
    /// Null unless the designer is a player who is alive.
    const Body* player() const;
    Step stepOf(StepKind kind) const;
    void send(Step step);
    /// A turn of the camera alone is taken up only every few frames, or the recording would have a step in each.
    void steer(bool isUrgent = true);
    std::optional<double> headingOfKeys() const;
    void respawn();
    void dodge();
    /// False if the kit has no ability for that key, counted from 0.
    bool useAbility(std::size_t key, const std::string& target = {});
    void serveHands();
    void clickAt(Vec2 pixel);
    /// Takes the player towards what was clicked, and strikes it once: in reach, or where the way ends.
    void approach();
    /// The same for a switch, which it uses.
    void approachSwitch(EntityId lever);
    /// False if the last attack was too short a time ago.
    bool attack(const std::string& target);
    void use(EntityId lever);
    void showHint();
    void lockOnNext();
    void cycleTargetPoint();
    void toggleWall();

    Playback& m_playback;
    Follower& m_follower;
    Stage& m_stage;
    QAction* m_toggle;
    QList<QAction*> m_cameras; ///< One for each Vantage.
    Hud* m_hud = nullptr;
    MouseLook m_mouse;
    std::optional<CloseView> m_closeView; ///< Unless the camera is above.
    Hands m_hands;
    std::optional<Step> m_start; ///< Puts the player where it was played from.
    std::string m_name; ///< The player that the designer is, or empty.
    bool m_hasTakenOver = false;
    QSet<int> m_keysDown;
    std::pair<std::optional<double>, std::optional<double>> m_steering; ///< The heading and yaw last sent,
    int m_steeredAt = kNever; ///< and when.
    bool m_isSprinting = false;
    int m_attackedAt = kNever;
    QString m_miss; ///< Why that attack hit nothing or did not start, or empty.

    struct Approach {
        std::string name;
        int frame = 0; ///< The latest that it has been looked at in.
        std::optional<Vec3> goal;
    };
    std::optional<Approach> m_approach;

    struct Grab {
        std::string name;
        Vec2 pixel;
        bool hasMoved = false;
    };
    std::optional<Grab> m_grab;
};

} // namespace garrison
