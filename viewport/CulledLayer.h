#pragma once

#include "viewport/Camera.h"
#include "viewport/CullTree.h"
#include "viewport/Layer.h"

#include <optional>

namespace garrison {

/// The radius about its origin that holds a mesh.
float radiusOf(const Mesh& mesh);
/// The radius about its position that holds a model, in any pose, whose mesh has that radius.
float reachOf(const ModelInstance& model, float meshRadius);

/// One of a layer's lists, and the part of it that may be in view.
template <typename Item>
struct Culled {
    std::span<const Item> all;
    CullTree tree{};
    std::vector<Stretch> inView{};

    /// Visits those in view, in the list's order.
    template <typename Visit>
    void forEach(Visit visit) const
    {
        forEachIn(inView, all, visit);
    }
};

/// A layer that knows what of it a camera may see. Drawing and picking look at nothing else.
class CulledLayer {
public:
    explicit CulledLayer(Layer layer);
    CulledLayer(const CulledLayer&) = delete;
    CulledLayer& operator=(const CulledLayer&) = delete;

    /// Costs nothing for the same camera as the last time.
    void cullFor(const Camera& camera);

    const Layer whole;
    Culled<ModelInstance> models{whole.models};
    Culled<Badge> badges{whole.badges};
    Culled<DrawList::Line> lines{whole.drawing.lines};
    Culled<DrawList::Triangle> triangles{whole.drawing.triangles};
    Culled<DrawList::Marker> markers{whole.drawing.markers};
    Culled<DrawList::Label> labels{whole.drawing.labels};
    Culled<DrawList::Bar> bars{whole.drawing.bars};

private:
    std::optional<Camera> m_camera;
};

using Layers = std::span<const std::shared_ptr<const CulledLayer>>;

} // namespace garrison
