#pragma once

#include "viewport/CulledLayer.h"
#include "viewport/Frustum.h"
#include "viewport/LevelView.h"
#include "viewport/SpriteBatch.h"

namespace garrison {

/// Paints what has a fixed size on screen: markers, badges, bars and labels. No label covers another, a badge or
/// a handle.
class Annotations {
public:
    void paint(QPainter& painter, Layers layers, const Camera& camera, const LevelView& view);
    /// The axes in the corner, the hint and the rubber band.
    void paintFurniture(QPainter& painter, const Camera& camera, const QString& hint, const QRectF& band);

    /// Where the last frame's labels went.
    const std::vector<QRectF>& labelBoxes() const { return m_labelBoxes; }

private:
    SpriteBatch m_sprites;
    std::vector<QRectF> m_labelBoxes;
};

/// Whether the model below a badge is too small on screen to do without it.
bool needsItsBadge(const Badge& badge, const Frustum& frustum);

/// The named badge nearest to a pixel, of those that are drawn under it.
const Badge* badgeAt(Vec2 pixel, Layers layers, const Camera& camera, const LevelView& view);

} // namespace garrison
