#include "viewport/CameraControls.h"

#include "viewport/QtTypes.h"
#include "viewport/Viewport.h"

#include <QKeyEvent>

#include <algorithm>
#include <cmath>

namespace garrison {

constexpr float kClickTravel = 4; // pixels

CameraControls::CameraControls(Viewport& viewport)
    : m_viewport(viewport)
{
    m_timer.setInterval(16);
    QObject::connect(&m_timer, &QTimer::timeout, [this] { fly(); });
}

Vec3 CameraControls::pointUnder(Vec2 pixel) const
{
    if (const auto surface = m_viewport.surfaceAt(pixel))
        return surface->position;
    const Camera& camera = m_viewport.camera();
    const Ray ray = camera.rayThrough(pixel);
    return ray.from + glm::normalize(ray.to - ray.from) * glm::distance(camera.eye(), camera.target);
}

void CameraControls::press(const QMouseEvent& event)
{
    Camera camera = m_viewport.camera();
    m_last = toVec2(event.position());
    m_grabbed = pointUnder(m_last);
    m_travel = 0;
    if (event.button() == Qt::RightButton && !camera.isTopView) {
        m_steering = Steering::Fly;
    } else if (event.button() != Qt::LeftButton) {
        m_steering = Steering::Pan;
    } else if (event.modifiers().testFlag(Qt::AltModifier)) {
        m_steering = Steering::Orbit;
        // After a flight the target hangs in the air, or lies behind a wall.
        if (const auto middle = m_viewport.surfaceAt(camera.pixels * 0.5f); middle && !camera.isTopView) {
            camera.distance = std::max(1.0f, glm::distance(camera.eye(), middle->position));
            camera.target = middle->position;
            m_viewport.setCamera(camera);
        }
    }
}

bool CameraControls::move(const QMouseEvent& event)
{
    if (m_steering == Steering::None)
        return false;
    const Vec2 drag = toVec2(event.position()) - m_last;
    m_last += drag;
    m_travel += glm::length(drag);
    Camera camera = m_viewport.camera();
    if (m_steering == Steering::Fly)
        camera.look(drag);
    else if (m_steering == Steering::Orbit)
        camera.orbit(drag);
    else
        camera.pan(drag, m_grabbed);
    m_viewport.setCamera(camera);
    return true;
}

bool CameraControls::release(const QMouseEvent&)
{
    const bool wasClick = m_steering != Steering::None && m_travel < kClickTravel;
    stop();
    return wasClick;
}

void CameraControls::stop()
{
    m_steering = Steering::None;
    m_keys.clear();
    m_timer.stop();
}

void CameraControls::wheel(const QWheelEvent& event)
{
    const float notches = static_cast<float>(event.angleDelta().y()) / 120;
    if (m_steering == Steering::Fly) {
        m_speed = std::clamp(m_speed * std::pow(1.3f, notches), 1.0f, 500.0f);
        m_travel = kClickTravel;
        return;
    }
    Camera camera = m_viewport.camera();
    camera.zoom(pointUnder(toVec2(event.position())), std::pow(0.85f, notches));
    m_viewport.setCamera(camera);
}

bool CameraControls::wantsKey(const QKeyEvent&) const
{
    return m_steering == Steering::Fly;
}

void CameraControls::setKeyDown(const QKeyEvent& event, bool isDown)
{
    if (event.isAutoRepeat())
        return;
    if (!isDown) {
        m_keys.remove(event.key());
        return;
    }
    m_keys.insert(event.key());
    m_travel = kClickTravel;
    if (!m_timer.isActive()) {
        m_clock.start();
        m_timer.start();
    }
}

void CameraControls::fly()
{
    const auto axis = [this](int more, int less) {
        return static_cast<float>(m_keys.contains(more)) - static_cast<float>(m_keys.contains(less));
    };
    const float seconds = std::min(0.2f, static_cast<float>(m_clock.restart()) / 1000);
    Camera camera = m_viewport.camera();
    const Vec3 heading = camera.forward() * axis(Qt::Key_W, Qt::Key_S) + camera.right() * axis(Qt::Key_D, Qt::Key_A)
        + Vec3(0, axis(Qt::Key_E, Qt::Key_Q), 0);
    camera.target += heading * m_speed * seconds * (m_keys.contains(Qt::Key_Shift) ? 3.0f : 1.0f);
    m_viewport.setCamera(camera);
}

} // namespace garrison
