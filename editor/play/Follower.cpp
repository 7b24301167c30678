#include "editor/play/Follower.h"

#include "editor/workbench/Workbench.h"
#include "viewport/Viewport.h"

#include <QAction>

#include <utility>

namespace garrison {

constexpr float kCloseView = 20; // metres

Follower::Follower(Session& session)
    : m_session(session)
    , m_toggle(session.workbench.addCommand(Menu::Simulate, "Follow with the camera", "follow", Qt::Key_V,
                                            [this] { follow(m_toggle->isChecked()); }))
{
    m_toggle->setCheckable(true);
    connect(&session, &Session::changed, this, &Follower::keepUp);
    connect(&session, &Session::pointedAt, this, [this](int entity) {
        const Vec3 position = m_session.timeline()->query().positionOf(entity);
        if (!m_toggle->isChecked() && !m_session.workbench.viewport().camera().sees(position, 0))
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
    Viewport& viewport = m_session.workbench.viewport();
    const Vec3 feet = m_session.timeline()->query().positionOf(entity);
    Camera camera = viewport.camera();
    camera.target = raised(feet, 1);
    camera.distance = std::min(camera.distance, kCloseView);
    cutRoofOver(feet);
    viewport.setCamera(camera);
}

void Follower::keepUp()
{
    const Timeline* run = m_session.run();
    if (!run)
        restoreRoof();
    if (!m_toggle->isChecked() || m_isHeld || !run)
        return;
    const Body* body = run->state().bodyOf(m_name.empty() ? m_session.subject() : run->world().indexOf(m_name));
    if (!body && m_name.empty() && !run->world().players.empty())
        body = run->state().bodyOf(run->world().players[0]);
    if (!body)
        return;
    if (!std::exchange(m_hasMovedIn, true))
        return lookAt(body->entity);
    Viewport& viewport = m_session.workbench.viewport();
    Camera camera = viewport.camera();
    camera.target = raised(body->position, 1);
    cutRoofOver(body->position);
    viewport.setCamera(camera);
}

void Follower::cutRoofOver(Vec3 feet)
{
    constexpr float kHeadroom = 2.6f; // metres
    Viewport& viewport = m_session.workbench.viewport();
    LevelView view = viewport.levelView();
    if (!view.level || !view.level->rays.isBlocked({raised(feet, 1), {feet.x, view.level->bounds.max.y + 1, feet.z}}))
        return restoreRoof();
    // A cut of the designer's own stays.
    if (view.cutHeight != m_cut.value_or(kInfinity) || std::abs(view.cutHeight - feet.y - kHeadroom) < 0.3f)
        return;
    m_cut = view.cutHeight = feet.y + kHeadroom;
    viewport.setLevelView(view);
}

void Follower::restoreRoof()
{
    Viewport& viewport = m_session.workbench.viewport();
    LevelView view = viewport.levelView();
    if (std::exchange(m_cut, std::nullopt) != view.cutHeight)
        return;
    view.cutHeight = kInfinity;
    viewport.setLevelView(view);
}

} // namespace garrison
