#include "editor/play/ViewCones.h"

#include "core/replay/overlays/ViewField.h"
#include "editor/document/Document.h"
#include "editor/workbench/Workbench.h"
#include "viewport/Viewport.h"

#include <utility>

namespace garrison {

static std::string viewLayerName(std::size_t index)
{
    return fmt::format("field of view {}", index);
}

ViewCones::ViewCones(Playback& playback)
    : m_playback(playback)
{
    m_sinceDrawn.start();
}

std::vector<Body> ViewCones::watchersIn(std::span<const EntityId> selection)
{
    constexpr std::size_t kMostFields = 4;
    const Timeline* run = m_playback.run();
    const auto& world = m_playback.document.world();
    std::vector<Body> watchers;
    for (auto entity = selection.rbegin(); entity != selection.rend() && watchers.size() < kMostFields; ++entity) {
        if (run) {
            const Body* body = run->state().bodyOf(*entity);
            if (body && body->role == Role::Enemy && body->activity != Activity::Asleep)
                watchers.push_back(*body);
        } else if (world && world->entities[*entity].kind == Kind::Placer) {
            if (const auto body = enemyAtPlacer(m_playback.timeline()->query(), *entity))
                watchers.push_back(*body);
        }
    }
    return watchers;
}

bool ViewCones::draw(std::span<const EntityId> selection)
{
    // While the run plays, the fields get a quarter of the time at most.
    constexpr int kRestsFor = 3;
    Viewport& viewport = m_playback.workbench.viewport();
    const std::vector<Body> watchers = watchersIn(selection);
    if (m_playback.isPlaying() && watchers.size() == m_shown.size() && m_sinceDrawn.elapsed() < kRestsFor * m_costMs)
        return !watchers.empty();
    for (std::size_t index = watchers.size(); index < m_shown.size(); ++index)
        viewport.removeLayer(viewLayerName(index));
    m_shown.resize(watchers.size());
    m_sinceDrawn.restart();
    for (std::size_t index = 0; index < watchers.size(); ++index) {
        const Body& enemy = watchers[index];
        const Frame frame = m_playback.timeline()->query();
        const Body* player = frame.nearestPlayer(enemy.position);
        const Key key{m_playback.timeline()->sharedWorld(),
                      frame.state.obstacles,
                      enemy.type,
                      player ? player->type : TypeId(),
                      enemy.position,
                      enemy.facing,
                      enemy.target != kNone,
                      viewport.levelView().cutHeight};
        if (std::exchange(m_shown[index], key) != key)
            viewport.setLayer(viewLayerName(index), {.drawing = drawViewField(frame, enemy, key.cutHeight)});
    }
    m_costMs = m_sinceDrawn.restart();
    return !watchers.empty();
}

} // namespace garrison
