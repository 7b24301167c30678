#pragma once

#include "core/base/Math.h"

#include <QElapsedTimer>
#include <QSet>
#include <QTimer>

class QKeyEvent;
class QMouseEvent;
class QWheelEvent;

namespace garrison {

class Viewport;

/// Flies, orbits, pans and zooms a viewport's camera.
class CameraControls {
public:
    explicit CameraControls(Viewport& viewport);

    void press(const QMouseEvent& event);
    /// False if no button is steering.
    bool move(const QMouseEvent& event);
    /// True if the button was only clicked.
    bool release(const QMouseEvent& event);
    void wheel(const QWheelEvent& event);
    bool wantsKey(const QKeyEvent& event) const;
    void setKeyDown(const QKeyEvent& event, bool isDown);
    void stop();
    bool isSteering() const { return m_steering != Steering::None; }

private:
    enum class Steering { None, Fly, Orbit, Pan };

    Vec3 pointUnder(Vec2 pixel) const;
    void fly();

    Viewport& m_viewport;
    Steering m_steering = Steering::None;
    Vec2 m_last{0};
    Vec3 m_grabbed{0};
    float m_travel = 0; ///< pixels since the press
    float m_speed = 12; ///< m/s
    QSet<int> m_keys;
    QTimer m_timer;
    QElapsedTimer m_clock;
};

} // namespace garrison
