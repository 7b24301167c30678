#include "editor/play/player/CloseView.h"

#include "core/ai/Questions.h"
#include "editor/play/Stage.h"
#include "editor/workbench/Workbench.h"
#include "viewport/Viewport.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace garrison {

namespace {

constexpr const char* kSightsLayer = "play sights";

/// How far the camera can go from `from` along `way`, up to `most`, with room round it for the near plane.
float roomForCamera(const Frame& frame, const Camera& camera, Vec3 from, Vec3 way, float most)
{
    constexpr float kClearance = 0.2f; // metres
    float room = most;
    for (const Vec3 side : {Vec3(0), camera.right(), -camera.right(), camera.up(), -camera.up()}) {
        const Ray ray{from, from + way * (most + kClearance) + side * kClearance};
        room = std::min(room, glm::dot(solidAlong(frame, ray).position - from, way) - kClearance);
    }
    return std::max(0.0f, room);
}

void setCut(Viewport& viewport, float height)
{
    LevelView view = viewport.levelView();
    view.cutHeight = height;
    viewport.setLevelView(view);
}

} // namespace

CloseView::CloseView(Playback& playback, Stage& stage, std::optional<float> yaw)
    : m_playback(playback)
    , m_stage(stage)
    , m_viewport(playback.workbench.viewport())
    , m_ownCamera(m_viewport.camera())
    , m_ownCut(m_viewport.levelView().cutHeight)
    , m_yaw(yaw)
{
    setCut(m_viewport, kInfinity);
}

CloseView::~CloseView()
{
    m_stage.setInsider({});
    m_viewport.showOnly({});
    m_viewport.removeLayer(kSightsLayer);
    setCut(m_viewport, m_ownCut);
    m_viewport.setCamera(m_ownCamera);
}

void CloseView::turn(Vec2 pixels)
{
    constexpr float kDegreesForAPixel = 0.18f;
    if (m_yaw)
        m_yaw = wrapDegrees(*m_yaw - pixels.x * kDegreesForAPixel);
    m_pitch = std::clamp(m_pitch - pixels.y * kDegreesForAPixel, -80.0f, 80.0f);
}

void CloseView::follow(const Body* player, Vantage vantage, bool isSteered)
{
    constexpr float kInTheHead = 0.8f; // metres
    const int passed = m_playback.frame() - std::exchange(m_frame, m_playback.frame());
    const bool isNew = std::exchange(m_vantage, vantage) != vantage;
    m_viewport.showOnly(isSteered ? "play " : "");
    if (!player)
        return m_stage.setInsider({.isPlaying = isSteered});
    const Frame frame = m_playback.run()->query();
    if (!m_yaw || (!isSteered && passed != 0 && vantage == Vantage::Eyes))
        m_yaw = yawOf(player->facing);
    if (isSteered || isNew || passed != 0)
        place(frame, *player, passed);
    Layer sights{.behind = Behind::Shown};
    if (isSteered && !frame.state.bodyOf(player->target))
        sights.drawing.markers.push_back({m_viewport.camera().target, DrawList::Shape::Dot, Colour().faded(0.8f), 4});
    m_viewport.setLayer(kSightsLayer, std::move(sights));
    const bool isInTheWay = glm::distance(m_viewport.camera().eye(), frame.eyeOf(*player)) < kInTheHead;
    m_stage.setInsider({isInTheWay ? frame.world.nameOf(player->entity) : "", isSteered});
}

void CloseView::place(const Frame& frame, const Body& player, int framesPassed)
{
    constexpr float kWideSlope = 0.65f; // tan 33°
    constexpr float kBoomGrows = 0.07f; // metres a frame
    constexpr float kKeptOffLockOn = 0.88f; // In each frame.
    constexpr float kOrbit = 4; // metres
    const BodyType& type = frame.typeOf(player);
    const auto frames = static_cast<float>(std::abs(framesPassed));
    Vec3 eye = frame.eyeOf(player);
    if (const Body* target = frame.state.bodyOf(player.target)) {
        // Straight behind the player, it would hide the target.
        const float aside = m_vantage == Vantage::Shoulder ? 16 : 0;
        const float wanted = yawOf(directionOr(flat(target->position - player.position), player.facing)) + aside;
        m_yaw = wanted + std::remainder(m_yaw.value_or(wanted) - wanted, 360.0f) * std::pow(kKeptOffLockOn, frames);
    }
    Camera camera{
        .distance = kOrbit, .yaw = wrapDegrees(m_yaw.value_or(0)), .pitch = m_pitch, .halfViewSlope = kWideSlope};
    if (m_vantage == Vantage::Shoulder) {
        const Vec3 shoulder = camera.right() * (type.radius + 0.25f) + Vec3(0, 0.12f * type.height, 0);
        eye += glm::normalize(shoulder)
            * roomForCamera(frame, camera, eye, glm::normalize(shoulder), glm::length(shoulder));
        // It comes in at once, and goes back out slowly, or every pillar would make it jump.
        m_boom = std::min(m_boom + kBoomGrows * std::max(1.0f, frames),
                          roomForCamera(frame, camera, eye, -camera.forward(), 2 * type.height));
        eye -= camera.forward() * m_boom;
    }
    camera.target = eye + camera.forward() * kOrbit;
    m_viewport.setCamera(camera);
}

} // namespace garrison
