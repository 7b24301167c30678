#include "core/import/assimp/Conventions.h"

#include <assimp/scene.h>

#include <cmath>

namespace garrison {

namespace {

/// Files hold their unit as a float, in which an inch is not quite 0.0254 m.
std::optional<LengthUnit> declaredUnit(double metres)
{
    if (!(metres >= 1e-6 && metres <= 1e6))
        return std::nullopt;
    for (const std::string_view name : LengthUnit::names()) {
        const auto unit = LengthUnit::named(name);
        if (unit && std::abs(unit->metres / metres - 1) < 1e-5)
            return unit;
    }
    return LengthUnit{metres};
}

/// Its type differs between releases of Assimp.
double metadataNumber(const aiScene& scene, const char* key, double otherwise)
{
    double wide = 0;
    float narrow = 0;
    std::int32_t whole = 0;
    if (!scene.mMetaData)
        return otherwise;
    if (scene.mMetaData->Get(key, wide))
        return wide;
    if (scene.mMetaData->Get(key, narrow))
        return narrow;
    return scene.mMetaData->Get(key, whole) ? whole : otherwise;
}

Conventions fbxConventions(const aiScene& scene)
{
    Conventions conventions{.unit = declaredUnit(metadataNumber(scene, "UnitScaleFactor", 1) / 100),
                            .rootConverts = true};
    const auto axisOf = [&](const std::string& key, int usual) {
        const double index = metadataNumber(scene, key.c_str(), usual);
        Position axis(0);
        axis[index >= 0 && index <= 2 ? static_cast<int>(index) : usual] =
            metadataNumber(scene, (key + "Sign").c_str(), 1) < 0 ? -1 : 1;
        return axis;
    };
    conventions.up = axisOf("UpAxis", 1);
    const Position front = axisOf("FrontAxis", 2);
    const Position right = axisOf("CoordAxis", 0);
    // A file that gives only its up axis gets defaults for the others, which may be the same axis.
    if (glm::dot(glm::cross(right, conventions.up), front) != 0) {
        conventions.front = front;
        conventions.right = right;
    }
    return conventions;
}

} // namespace

Conventions conventionsOf(const aiScene& scene, std::string_view extension)
{
    if (extension == ".gltf" || extension == ".glb")
        return {.unit = LengthUnit(), .up = {0, 1, 0}, .jointsPlaceSkins = true};
    if (extension == ".fbx")
        return fbxConventions(scene);

    // The direction in the file that the root turns into +Y, as long as the file's unit.
    const aiMatrix4x4& root = scene.mRootNode->mTransformation;
    const Position up(root.b1, root.b2, root.b3);
    if ((extension == ".dae" || extension == ".zae") && glm::length(up) > 0)
        return {declaredUnit(glm::length(up)), glm::round(glm::normalize(up)), true};

    const aiMatrix4x4 fromZUp(1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1);
    const bool isTurned = root.Equal(fromZUp, 1e-5f);
    if (isTurned || extension == ".blend")
        return {std::nullopt, {0, 0, 1}, isTurned};
    return {};
}

} // namespace garrison
