#pragma once

#include "core/replay/Timeline.h"
#include "editor/play/Playback.h"

#include <QElapsedTimer>

namespace garrison {

/// Shows what the selected enemies see: as they stand in a run or, while stopped, as they would appear.
class ViewCones {
public:
    explicit ViewCones(Playback& playback);

    /// Gives whether any is shown.
    bool draw(std::span<const EntityId> selection);

private:
    /// All that one enemy's field depends on.
    struct Key {
        std::shared_ptr<const World> world;
        Array<Obstacle> obstacles;
        TypeId type;
        TypeId playerType;
        Vec3 position{0};
        Vec2 facing{0};
        bool hasTarget = false;
        float cutHeight = kInfinity;

        bool operator==(const Key&) const = default;
    };

    std::vector<Body> watchersIn(std::span<const EntityId> selection);

    Playback& m_playback;
    std::vector<Key> m_shown; ///< By layer.
    QElapsedTimer m_sinceDrawn;
    qint64 m_costMs = 0; ///< Of the last drawing.
};

} // namespace garrison
