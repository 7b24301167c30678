#include "editor/play/Follower.h"

#include "core/ai/Questions.h"
#include "editor/document/Document.h"
#include "editor/workbench/Workbench.h"
#include "viewport/Viewport.h"

#include <QAction>

#include <algorithm>
#include <utility>

namespace garrison {

constexpr float kCloseView = 19; // metres

/// The least turn of the camera from which the level hides none of them, or the same camera if there is none.
static Camera turnedToSee(const LevelView& view, const Camera& wanted, std::span<const Vec3> feet)
{
    for (const float turn : {0.0f, 45.0f, -45.0f, 90.0f, -90.0f, 135.0f, -135.0f, 180.0f}) {
        Camera camera = wanted;
        camera.turnTo(wanted.yaw + turn, wanted.pitch);
        if (std::ranges::none_of(feet, [&](Vec3 foot) { return view.hides(raised(foot, 0.5f), camera.eyeFor(foot)); }))
            return camera;
    }
    return wanted;
}

Follower::Follower(Playback& playback)
    : m_playback(playback)
    , m_viewport(playback.workbench.viewport())
    , m_toggle(playback.workbench.addCommand(Menu::Simulate, "Follow with the camera", "follow", Qt::Key_V,
                                             [this] { follow(m_toggle->isChecked()); }))
{
    m_toggle->setCheckable(true);
    connect(&playback.document, &Document::selectionChanged, this, &Follower::giveUp);
    connect(&playback, &Playback::changed, this, &Follower::keepUp);
    connect(&playback, &Playback::began, this, [this] {
        if (!m_toggle->isChecked())
            m_isUnasked = !m_playback.playlist().isFreePlay() && !m_playback.document.current();
        keepUp();
    });
    connect(&playback, &Playback::pointedAt, this, [this](EntityId entity) {
        if (!m_toggle->isChecked() && !isInView(m_playback.timeline()->query().positionOf(entity)))
            lookAt(entity);
    });
    connect(&m_viewport, &Viewport::cameraChanged, this, [this] {
        if (std::exchange(m_target, m_viewport.camera().target) != m_viewport.camera().target)
            giveUp();
    });
}

void Follower::follow(bool isOn, const std::string& name)
{
    m_toggle->setChecked(isOn);
    m_name = name;
    m_isUnasked = false;
    m_hasMovedIn = false;
    keepUp();
}

void Follower::standAside()
{
    follow(false);
    restoreCut();
}

void Follower::giveUp()
{
    if (m_isUnasked)
        follow(false);
}

bool Follower::isInView(Vec3 feet) const
{
    constexpr float kFarthest = 0.09f; // metres a pixel, at which a person is 20 pixels tall
    constexpr float kEdge = 0.17f; // Of the view's size.
    const Camera& camera = m_viewport.camera();
    return Projector(camera).onScreen(feet, -kEdge * std::min(camera.pixels.x, camera.pixels.y))
        && camera.metresPerPixel(feet) < kFarthest
        && !m_viewport.levelView().hides(raised(feet, 1), camera.eyeFor(feet));
}

void Follower::setCamera(const Camera& camera)
{
    m_target = camera.target;
    m_viewport.setCamera(camera);
}

void Follower::lookAt(EntityId entity)
{
    constexpr float kFarthestCompany = 30; // metres
    const Frame frame = m_playback.timeline()->query();
    const Vec3 feet = frame.positionOf(entity);
    std::vector<Vec3> points{feet};
    // An enemy makes sense only together with whom it is after.
    const Body* enemy = frame.state.bodyOf(entity);
    if (const Threat* wanted = enemy && enemy->role == Role::Enemy ? mostWanted(frame, *enemy) : nullptr;
        wanted && glm::distance(frame.positionOf(wanted->target), feet) < kFarthestCompany)
        points.push_back(frame.positionOf(wanted->target));

    Camera camera = m_viewport.camera();
    camera.target = raised((points.front() + points.back()) / 2.0f, 1);
    camera.distance = kCloseView + 0.5f * glm::distance(points.front(), points.back());
    camera.pitch = std::min(camera.pitch, -45.0f);
    restoreCut();
    setCamera(turnedToSee(m_viewport.levelView(), camera, points));
    uncover(points);
}

const Body* Follower::followed(const Timeline& run) const
{
    if (!m_name.empty())
        return run.state().bodyOf(run.world().find(m_name));
    const Body* body = run.state().bodyOf(m_playback.subject());
    for (const EntityId player : run.world().players)
        body = body ? body : run.state().bodyOf(player);
    return body;
}

void Follower::keepUp()
{
    const Timeline* run = m_playback.run();
    if (std::exchange(m_wasRunning, run != nullptr) && !run) {
        restoreCut();
        giveUp();
    }
    const Body* body = run && !m_isHeld ? followed(*run) : nullptr;
    if (body && m_isUnasked && !isInView(body->position))
        m_toggle->setChecked(true);
    if (!body || !m_toggle->isChecked())
        return;
    if (!std::exchange(m_hasMovedIn, true))
        lookAt(body->entity);
    Camera camera = m_viewport.camera();
    camera.target = raised(body->position, 1);
    setCamera(camera);
    uncover({&body->position, 1});
}

void Follower::uncover(std::span<const Vec3> feet)
{
    constexpr float kHeadroom = 2.6f; // metres
    constexpr int kClearFrames = 90; // Before the cut goes again, so that passing a pillar does not flicker.
    LevelView view = m_viewport.levelView();
    // A cut of the designer's own stays.
    if (view.cutHeight != m_cut.value_or(kInfinity))
        return;
    view.cutHeight = kInfinity;
    if (std::ranges::none_of(
            feet, [&](Vec3 foot) { return view.hides(raised(foot, 1), m_viewport.camera().eyeFor(foot)); })) {
        if (std::abs(m_playback.frame() - m_hiddenAt) > kClearFrames)
            restoreCut();
        return;
    }
    m_hiddenAt = m_playback.frame();
    view.cutHeight = std::ranges::max(feet, {}, [](Vec3 foot) { return foot.y; }).y + kHeadroom;
    if (std::abs(view.cutHeight - m_cut.value_or(kInfinity)) < 0.3f)
        return;
    m_cut = view.cutHeight;
    m_viewport.setLevelView(view);
}

void Follower::restoreCut()
{
    LevelView view = m_viewport.levelView();
    if (std::exchange(m_cut, std::nullopt) != view.cutHeight)
        return;
    view.cutHeight = kInfinity;
    m_viewport.setLevelView(view);
}

} // namespace garrison
