#pragma once

#include "core/base/Math.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

namespace garrison::test {

/// Polygons by their corners, in metres with Y up, and anticlockwise seen from the front.
using Faces = std::vector<std::vector<Position>>;

inline Faces boxFaces(Position low, Position high)
{
    Faces faces;
    for (const auto& quad :
         {std::array{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}) {
        faces.emplace_back();
        for (const int i : quad)
            faces.back().emplace_back((i & 1 ? high : low).x, (i & 2 ? high : low).y, (i & 4 ? high : low).z);
    }
    return faces;
}

inline Faces insideOut(Faces faces)
{
    for (auto& face : faces)
        std::ranges::reverse(face);
    return faces;
}

inline Faces joined(Faces faces, const Faces& more)
{
    faces.insert(faces.end(), more.begin(), more.end());
    return faces;
}

/// The bands from `first` to `end` of a sphere about the origin that has 12, counted from the top. It faces inward.
inline Faces domeFaces(double radius, int first = 0, int end = 12)
{
    const auto at = [&](int ring, int step) {
        return radius
            * Position(sinDegrees(15 * ring) * cosDegrees(15 * step), cosDegrees(15 * ring),
                       sinDegrees(15 * ring) * sinDegrees(15 * step));
    };
    Faces faces;
    for (int ring = first; ring < end; ++ring) {
        for (int step = 0; step < 24; ++step) {
            faces.push_back({at(ring, step), at(ring + 1, step), at(ring + 1, step + 1)});
            faces.push_back({at(ring, step), at(ring + 1, step + 1), at(ring, step + 1)});
        }
    }
    return faces;
}

struct FbxNode {
    std::string name;
    Faces faces;
    int parent = -1; ///< An index into the nodes.
    std::string kind = "Mesh";
    bool isSkinned = false;
};

/// UpAxis, FrontAxis and CoordAxis, each followed by its sign.
using FbxAxes = std::array<int, 6>;
inline constexpr FbxAxes kUnrealAxes{2, 1, 1, -1, 0, 1};

/// A text FBX in centimetres. With Z up the faces are turned to suit, and the other axes are only declared.
inline std::string fbxText(const std::vector<FbxNode>& nodes, FbxAxes axes = kUnrealAxes)
{
    std::string objects;
    std::string links;
    int id = 1000;
    for (const FbxNode& node : nodes) {
        objects += fmt::format("Model: {}, \"Model::{}\", \"{}\" {{\nVersion: 232\n}}\n", id, node.name, node.kind);
        links += fmt::format("C: \"OO\",{},{}\n", id, node.parent < 0 ? 0 : 1000 + 10 * node.parent);
        std::vector<double> numbers;
        std::vector<int> indices;
        for (const auto& face : node.faces) {
            for (const Position& corner : face) {
                const Position p = 100.0 * (axes[0] == 2 ? Position(corner.x, -corner.z, corner.y) : corner);
                numbers.insert(numbers.end(), {p.x, p.y, p.z});
                indices.push_back(static_cast<int>(indices.size()));
            }
            indices.back() = ~indices.back();
        }
        if (!indices.empty()) {
            objects +=
                fmt::format("Geometry: {}, \"Geometry::\", \"Mesh\" {{\nVertices: *{} {{\na: {:.3f}\n}}\n"
                            "PolygonVertexIndex: *{} {{\na: {}\n}}\n}}\n",
                            id + 1, numbers.size(), fmt::join(numbers, ","), indices.size(), fmt::join(indices, ","));
            links += fmt::format("C: \"OO\",{},{}\n", id + 1, id);
        }
        if (node.isSkinned) {
            constexpr const char* kIdentity = "*16 {\na: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1\n}";
            objects += fmt::format("Deformer: {0}, \"Deformer::\", \"Skin\" {{\nVersion: 101\n}}\n"
                                   "Deformer: {1}, \"SubDeformer::\", \"Cluster\" {{\nIndexes: *1 {{\na: 0\n}}\n"
                                   "Weights: *1 {{\na: 1\n}}\nTransform: {3}\nTransformLink: {3}\n}}\n"
                                   "Model: {2}, \"Model::root\", \"LimbNode\" {{\nVersion: 232\n}}\n",
                                   id + 2, id + 3, id + 4, kIdentity);
            links += fmt::format("C: \"OO\",{1},{0}\nC: \"OO\",{2},{1}\nC: \"OO\",{3},{2}\nC: \"OO\",{3},0\n", id + 1,
                                 id + 2, id + 3, id + 4);
        }
        id += 10;
    }
    std::string settings;
    auto value = axes.begin();
    for (const char* name : {"UpAxis", "UpAxisSign", "FrontAxis", "FrontAxisSign", "CoordAxis", "CoordAxisSign"})
        settings += fmt::format("P: \"{}\", \"int\", \"Integer\", \"\",{}\n", name, *value++);
    return fmt::format("FBXHeaderExtension: {{\nFBXVersion: 7400\n}}\nGlobalSettings: {{\nProperties70: {{\n{}}}\n}}\n"
                       "Objects: {{\n{}}}\nConnections: {{\n{}}}\n",
                       settings, objects, links);
}

} // namespace garrison::test
