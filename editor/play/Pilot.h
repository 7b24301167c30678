#pragma once

#include "editor/play/Playback.h"
#include "viewport/InputHandler.h"

#include <QSet>

class QAction;

namespace garrison {

class Follower;

/// Turns the designer's keys and clicks into a player's steps. While it has no player, it only lets one be dragged.
class Pilot : public QObject, private InputHandler {
public:
    Pilot(Playback& playback, Follower& follower);
    ~Pilot() override;

    /// Checked while the designer is the player.
    QAction* toggle() const { return m_toggle; }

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

    void takeOver();
    void letGo();
    void followPlayback();
    /// Null unless the designer is a player who is alive.
    const Body* player() const;
    Step stepOf(StepKind kind) const;
    void send(Step step);
    void steer();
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
    QAction* m_toggle;
    std::string m_name; ///< The player that the designer is, or empty.
    bool m_hasTakenOver = false;
    QSet<int> m_keysDown;
    std::optional<double> m_heading;
    int m_attackedAt = kNever;
    QString m_miss; ///< Why that attack hit nothing, or empty.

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
