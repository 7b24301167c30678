#include "editor/play/Follower.h"

#include "core/ai/thinking/Threats.h"
#include "editor/workbench/Workbench.h"
#include "viewport/Viewport.h"

#include <QAction>

#include <algorithm>
#include <utility>

namespace garrison {

constexpr float kCloseView = 15; // metres

Follower::Follower(Session& session)
    : m_session(session)
    , m_toggle(session.workbench.addCommand(Menu::Simulate, "Follow with the camera", "follow", Qt::Key_V,
                                            [this] { follow(m_toggle->isChecked()); }))
{
    m_toggle->setCheckable(true);
    connect(&session, &Session::changed, this, &Follower::keepUp);
    connect(&session, &Session::pointedAt, this, [this](int entity) {
        const Vec3 position = m_session.timeline()->query().positionOf(entity);
        const Viewport& viewport = m_session.workbench.viewport();
        const bool isInView = Projector(viewport.camera()).onScreen(position)
            && !viewport.levelView().hides(raised(position, 1), viewport.camera().eye());
        if (!m_toggle->isChecked() && !isInView)
            lookAt(entity);
    });
}

void Follower::follow(bool isOn, const std::string& name)
{
    m_toggle->setChecked(isOn);
    m_name = name;
    m_hasMovedIn = false;
    keepUp();
}

void Follower::lookAt(int entity)
{
    constexpr float kFarthestCompany = 30; // metres
    Viewport& viewport = m_session.workbench.viewport();
    const Frame frame = m_session.timeline()->query();
    const Vec3 feet = frame.positionOf(entity);
    std::vector<Vec3> points{feet};
    // An enemy makes sense only together with whom it is after.
    const Body* enemy = frame.state.bodyOf(entity);
    if (const Threat* wanted = enemy && enemy->role == Role::Enemy ? mostWanted(frame, *enemy) : nullptr;
        wanted && glm::distance(frame.positionOf(wanted->target), feet) < kFarthestCompany)
        points.push_back(frame.positionOf(wanted->target));

    Camera camera = viewport.camera();
    camera.target = raised((points.front() + points.back()) / 2.0f, 1);
    camera.distance = kCloseView + 0.6f * glm::distance(points.front(), points.back());
    camera.pitch = std::min(camera.pitch, -40.0f);
    viewport.setCamera(camera);
    restoreCut();
    uncover(points);
}

void Follower::keepUp()
{
    const Timeline* run = m_session.run();
    if (std::exchange(m_wasRunning, run != nullptr) && !run)
        restoreCut();
    if (!m_toggle->isChecked() || m_isHeld || !run)
        return;
    const Body* body = run->state().bodyOf(m_name.empty() ? m_session.subject() : run->world().indexOf(m_name));
    if (!body && m_name.empty() && !run->world().players.empty())
        body = run->state().bodyOf(run->world().players[0]);
    if (!body)
        return;
    if (!std::exchange(m_hasMovedIn, true))
        lookAt(body->entity);
    Viewport& viewport = m_session.workbench.viewport();
    Camera camera = viewport.camera();
    camera.target = raised(body->position, 1);
    viewport.setCamera(camera);
    uncover({&body->position, 1});
}

void Follower::uncover(std::span<const Vec3> feet)
{
    constexpr float kHeadroom = 2.6f; // metres
    constexpr int kClearFrames = 90; // Before the cut goes again, so that passing a pillar does not flicker.
    Viewport& viewport = m_session.workbench.viewport();
    LevelView view = viewport.levelView();
    // A cut of the designer's own stays.
    if (view.cutHeight != m_cut.value_or(kInfinity))
        return;
    view.cutHeight = kInfinity;
    if (std::ranges::none_of(feet, [&](Vec3 foot) { return view.hides(raised(foot, 1), viewport.camera().eye()); })) {
        if (std::abs(m_session.frame() - m_hiddenAt) > kClearFrames)
            restoreCut();
        return;
    }
    m_hiddenAt = m_session.frame();
    view.cutHeight = std::ranges::max(feet, {}, [](Vec3 foot) { return foot.y; }).y + kHeadroom;
    if (std::abs(view.cutHeight - m_cut.value_or(kInfinity)) < 0.3f)
        return;
    m_cut = view.cutHeight;
    viewport.setLevelView(view);
}

void Follower::restoreCut()
{
    Viewport& viewport = m_session.workbench.viewport();
    LevelView view = viewport.levelView();
    if (std::exchange(m_cut, std::nullopt) != view.cutHeight)
        return;
    view.cutHeight = kInfinity;
    viewport.setLevelView(view);
}

} // namespace garrison
