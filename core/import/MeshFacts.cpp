#include "core/import/MeshFacts.h"

#include "core/import/MeshFile.h"
#include "core/import/NodeRoles.h"

#include <algorithm>
#include <cmath>

namespace garrison {

static std::string axisName(Position axis)
{
    for (int i = 0; i < 3; ++i) {
        if (axis[i] != 0)
            return fmt::format("{}{}", axis[i] < 0 ? "-" : "", "XYZ"[i]);
    }
    return {};
}

LengthUnit MeshFacts::likeliestUnit() const
{
    // Feet and inches are left out: they are rare, and too near the others to tell by size.
    constexpr double kUsualExtent = 80; // metres
    return std::ranges::min({LengthUnit{1}, LengthUnit{0.01}, LengthUnit{0.001}}, {},
                            [&](LengthUnit unit) { return std::abs(std::log(extent * unit.metres / kUsualExtent)); });
}

Result<MeshFacts> describeMesh(const MeshSource& source, const Progress& progress)
{
    const auto file = loadMeshFile(source.mesh, progress);
    if (!file)
        return fail(file.error());
    const Mesh& mesh = file->mesh;
    const glm::dmat3 conversion = conversionOf(*file, source);
    MeshFacts facts{file->unit, axisName(file->up), axisName(file->front), conversion * file->offset};

    for (const auto& [name, verdict] : levelRolesOf(*file, source))
        facts.nodes.push_back({verdict, name});
    Bounds kept;
    for (const MeshPart& part : mesh.parts) {
        Bounds bounds;
        for (int i = 0; i < 3 * part.triangleCount; ++i)
            bounds.add(mesh.corner(part.firstTriangle + i / 3, i % 3));
        NodeFacts& node = *std::ranges::lower_bound(facts.nodes, part.name, {}, &NodeFacts::name);
        node.triangles += part.triangleCount;
        node.bounds.add(Vec3(conversion * Position(bounds.min)));
        node.bounds.add(Vec3(conversion * Position(bounds.max)));
        if (node.role != NodeRole::Ignored)
            kept.add(bounds);
    }
    const Vec3 size = kept.size();
    facts.extent = std::max({size.x, size.y, size.z, 0.0f});
    return facts;
}

} // namespace garrison
