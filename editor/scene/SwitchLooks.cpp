#include "editor/scene/SwitchLooks.h"

#include "editor/document/Keys.h"
#include "editor/workbench/Theme.h"

#include <array>
#include <memory>

#include <glm/vec4.hpp>

namespace garrison {

namespace {

// In linear light.
constexpr Vec3 kBrass(0.95f, 0.55f, 0.1f);
constexpr Vec3 kIron(0.08f, 0.09f, 0.11f);
constexpr Vec3 kSteel(0.5f, 0.53f, 0.58f);

/// A bar between two points of the upright plane that faces +Z.
void addSwitchBar(Mesh& mesh, Vec2 from, Vec2 to, float width, float depth, Vec3 colour)
{
    const Vec2 along = glm::normalize(to - from);
    const Vec2 across = Vec2(along.y, -along.x) * width / 2.0f;
    const int first = mesh.vertices.count();
    for (const float z : {depth / 2, -depth / 2}) {
        for (const Vec2 corner : {from - across, from + across, to + across, to - across})
            mesh.vertices.emplace_back(corner, z);
    }
    mesh.parts.add({.firstTriangle = mesh.triangles.count(), .triangleCount = 12, .colour = colour});
    for (const glm::ivec4 face :
         {glm::ivec4(0, 1, 2, 3), {7, 6, 5, 4}, {4, 5, 1, 0}, {5, 6, 2, 1}, {6, 7, 3, 2}, {7, 4, 0, 3}}) {
        mesh.triangles.add(glm::ivec3(face.x, face.y, face.z) + first);
        mesh.triangles.add(glm::ivec3(face.x, face.z, face.w) + first);
    }
}

/// Clockwise from the top.
void addSwitchArc(Mesh& mesh, Vec2 centre, float radius, int fromDegrees, int toDegrees, Vec3 colour)
{
    constexpr int kStep = 30;
    constexpr float kOverlap = 4; // degrees
    for (int degrees = fromDegrees; degrees < toDegrees; degrees += kStep) {
        addSwitchBar(mesh, centre + facingOf(static_cast<float>(degrees) - kOverlap) * radius,
                     centre + facingOf(static_cast<float>(degrees + kStep) + kOverlap) * radius, 0.08f, 0.08f, colour);
    }
}

Mesh switchMesh(SwitchLook look, bool isUsed)
{
    Mesh mesh;
    if (look == SwitchLook::Key) {
        addSwitchArc(mesh, {0, 1.05f}, 0.17f, 0, 360, kBrass);
        addSwitchBar(mesh, {0, 0.35f}, {0, 0.88f}, 0.08f, 0.08f, kBrass);
        for (const float y : {0.39f, 0.54f})
            addSwitchBar(mesh, {0, y}, {0.21f, y}, 0.08f, 0.08f, kBrass);
    } else if (look == SwitchLook::Lock) {
        const Vec2 shackle = isUsed ? Vec2(0.32f, 1.15f) : Vec2(0, 1.05f);
        addSwitchBar(mesh, {0, 0}, {0, 0.55f}, 0.08f, 0.08f, kIron);
        addSwitchBar(mesh, {0, 0.55f}, {0, 0.95f}, 0.5f, 0.2f, kBrass);
        addSwitchBar(mesh, {0, 0.66f}, {0, 0.83f}, 0.06f, 0.22f, kIron);
        addSwitchArc(mesh, shackle, 0.16f, -90, 90, kSteel);
        addSwitchBar(mesh, shackle - Vec2(0.16f, 0.22f), shackle - Vec2(0.16f, 0), 0.08f, 0.08f, kSteel);
        addSwitchBar(mesh, shackle + Vec2(0.16f, -0.1f), shackle + Vec2(0.16f, 0), 0.08f, 0.08f, kSteel);
    } else {
        const Vec2 pivot(0, 0.15f);
        const Vec2 way = facingOf(isUsed ? 38 : -38);
        addSwitchBar(mesh, {0, 0}, {0, 0.25f}, 0.6f, 0.36f, kIron);
        addSwitchBar(mesh, pivot, pivot + way * 0.8f, 0.07f, 0.07f, kSteel);
        addSwitchBar(mesh, pivot + way * 0.8f, pivot + way * 1.05f, 0.16f, 0.16f, kBrass);
    }
    return mesh;
}

} // namespace

SwitchLook lookOfSwitch(const Entity& entity, bool isNeeded)
{
    if (looksLikeAKey(entity, isNeeded))
        return SwitchLook::Key;
    return entity.as<Switch>()->needs.empty() ? SwitchLook::Lever : SwitchLook::Lock;
}

ModelInstance switchModel(SwitchLook look, bool isUsed)
{
    static std::array<std::array<std::shared_ptr<const Mesh>, 2>, 3> meshes;
    auto& mesh = meshes[static_cast<std::size_t>(look)][isUsed ? 1 : 0];
    if (!mesh)
        mesh = std::make_shared<const Mesh>(switchMesh(look, isUsed));
    return {.mesh = mesh};
}

QPixmap switchBadge(SwitchLook look, bool isSelected, bool isEnabled, double scale)
{
    return kindBadge(Kind::Switch, isSelected, isEnabled, scale,
                     look == SwitchLook::Lever ? "" : (look == SwitchLook::Key ? "key" : "lock"));
}

} // namespace garrison
