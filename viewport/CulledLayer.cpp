#include "viewport/CulledLayer.h"

#include "viewport/Frustum.h"

#include <map>

namespace garrison {

float radiusOf(const Mesh& mesh)
{
    float farthest = 0;
    for (const Vec3 vertex : mesh.vertices)
        farthest = std::max(farthest, lengthSquared(vertex));
    return std::sqrt(farthest);
}

float reachOf(const ModelInstance& model, float meshRadius)
{
    const Vec3 scale = glm::abs(model.scale);
    // A lean turns the chest about the hips, which stay as far from the feet as they were.
    const float leaning = model.bend.lean == Vec2(0) ? 0 : 2 * model.bend.waist;
    return meshRadius * std::max({scale.x, scale.y, scale.z}) + leaning + glm::length(model.bend.stride);
}

CulledLayer::CulledLayer(Layer layer)
    : whole(std::move(layer))
{
    std::map<const Mesh*, float> radii;
    for (const ModelInstance& model : models.all) {
        const auto [radius, isNew] = radii.try_emplace(model.mesh.get());
        if (isNew && model.mesh)
            radius->second = radiusOf(*model.mesh);
        const float reach = reachOf(model, radius->second);
        models.tree.add({model.position - reach, model.position + reach});
    }
    for (const DrawList::Line& line : lines.all)
        lines.tree.add({glm::min(line.from, line.to), glm::max(line.from, line.to)});
    for (const auto& [a, b, c, colour] : triangles.all)
        triangles.tree.add({glm::min(glm::min(a, b), c), glm::max(glm::max(a, b), c)});
    const auto addPoints = [](auto& list) {
        for (const auto& item : list.all)
            list.tree.add({item.position, item.position});
    };
    addPoints(badges);
    addPoints(markers);
    addPoints(labels);
    addPoints(bars);
}

void CulledLayer::cullFor(const Camera& camera)
{
    if (m_camera == camera)
        return;
    m_camera = camera;
    const Frustum frustum(camera);
    const std::function sees = [&](const Bounds& bounds) { return frustum.sees(bounds); };
    const auto cull = [&](auto&... lists) { ((lists.inView = lists.tree.find(sees)), ...); };
    cull(models, badges, lines, triangles, markers, labels, bars);
}

} // namespace garrison
