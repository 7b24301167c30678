#include "core/import/assimp/FlattenScene.h"

#include "core/files/Files.h"
#include "core/import/Hulls.h"
#include "core/import/NodeNames.h"
#include "core/import/assimp/Conventions.h"
#include "core/import/assimp/LodGroups.h"
#include "core/import/assimp/ScenePaint.h"
#include "core/layout/json/JsonText.h"

#include <assimp/scene.h>
#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>

#include <array>
#include <set>

namespace garrison {

namespace {

glm::dmat4 matrixOf(const aiMatrix4x4& matrix)
{
    return glm::transpose(glm::dmat4(glm::make_mat4(&matrix.a1)));
}

/// Characters share their joints' names, so the nearest to the mesh is meant, and before a mesh of the same name.
const aiNode* findJoint(const aiNode& skinned, const aiString& name)
{
    for (const aiNode* ancestor = &skinned; ancestor; ancestor = ancestor->mParent) {
        for (std::vector<const aiNode*> open{ancestor}; !open.empty();) {
            const aiNode* node = open.back();
            open.pop_back();
            if (node->mName == name && node->mNumMeshes == 0)
                return node;
            open.insert(open.end(), node->mChildren, node->mChildren + node->mNumChildren);
        }
        if (!ancestor->mParent)
            return ancestor->FindNode(name);
    }
    return nullptr;
}

/// Where its joints put each vertex of a skinned glTF mesh. The transform of the mesh's own node plays no part.
std::vector<Position> posedVertices(const aiMesh& mesh, const aiNode& node)
{
    std::vector<glm::dvec4> sums(mesh.mNumVertices, glm::dvec4(0));
    const auto bound = [&](unsigned i) {
        return glm::dvec4(mesh.mVertices[i].x, mesh.mVertices[i].y, mesh.mVertices[i].z, 1);
    };
    for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
        glm::dmat4 pose = matrixOf(bone->mOffsetMatrix);
        for (const aiNode* joint = findJoint(node, bone->mName); joint; joint = joint->mParent)
            pose = matrixOf(joint->mTransformation) * pose;
        for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
            if (weight.mVertexId < mesh.mNumVertices)
                sums[weight.mVertexId] += pose * bound(weight.mVertexId) * double(weight.mWeight);
        }
    }
    std::vector<Position> vertices;
    vertices.reserve(sums.size());
    for (unsigned i = 0; i < mesh.mNumVertices; ++i)
        vertices.emplace_back(sums[i].w > 0 ? sums[i] / sums[i].w : bound(i));
    return vertices;
}

class SceneFlattener {
public:
    SceneFlattener(const aiScene& scene, const NodeCopies& copies, bool isGltf)
        : m_scene(scene)
        , m_copies(copies)
        , m_paint(scene, m_file, isGltf)
    {
    }

    Result<MeshFile> run(const std::string& path)
    {
        const Conventions conventions = conventionsOf(m_scene, extensionOf(path));
        m_file.unit = conventions.unit;
        m_file.up = conventions.up;
        m_file.front = conventions.front;
        m_file.right = conventions.right;
        m_jointsPlaceSkins = conventions.jointsPlaceSkins;
        const aiNode& root = *m_scene.mRootNode;
        const glm::dmat4 transform = conventions.rootConverts ? glm::dmat4(1) : matrixOf(root.mTransformation);
        if (const Result<> added = addNode(root, transform, validUtf8(fileNameOf(path)), {}); !added)
            return fail(added.error());
        if (m_file.mesh.triangles.empty())
            return fail("has no triangles");
        centre();
        m_paint.finish();
        separateNamesakes();
        orientHulls(m_file.mesh);
        return std::move(m_file);
    }

private:
    /// `traits` has what the node takes from the LodGroups above it.
    Result<> addNode(const aiNode& node, const glm::dmat4& transform, const std::string& parentName,
                     const PartTraits& traits)
    {
        std::string ownName = validUtf8(node.mName.C_Str());
        const bool isLodGroup = ownName.starts_with(kLodGroupMark);
        ownName.erase(0, isLodGroup ? kLodGroupMark.size() : 0);
        // Assimp makes up nodes for FBX pivots, and names such as <STL_BINARY>.
        const bool isNamed = !ownName.empty() && ownName[0] != '<' && ownName.find("$AssimpFbx$") == std::string::npos;
        const std::string& name = isNamed ? ownName : parentName;
        if (isNamed)
            m_sockets.emplace_back(name, transform[3]);
        const glm::dmat4 itself(1);
        const auto copies = m_copies.find(ownName);
        for (const glm::dmat4& copy : copies == m_copies.end() ? std::span(&itself, 1) : std::span(copies->second)) {
            for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
                if (index >= m_scene.mNumMeshes)
                    return fail("is damaged: node \"{}\" refers to a mesh that is not there", name);
                if (Result<> added = addMesh(*m_scene.mMeshes[index], node, transform * copy, name, traits); !added)
                    return added;
            }
        }
        int levels = 0;
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
            PartTraits inherited = traits;
            if (isLodGroup && !collisionSubject(child->mName.C_Str())) {
                inherited.lodGroup = name;
                inherited.isCoarse |= levels++ > 0;
            }
            if (Result<> added = addNode(*child, transform * matrixOf(child->mTransformation), name, inherited); !added)
                return added;
        }
        return {};
    }

    Result<> addMesh(const aiMesh& source, const aiNode& node, const glm::dmat4& transform, const std::string& name,
                     const PartTraits& traits)
    {
        const bool isPosed = m_jointsPlaceSkins && source.HasBones() && source.mVertices;
        const std::vector<Position> posed = isPosed ? posedVertices(source, node) : std::vector<Position>();
        Mesh& mesh = m_file.mesh;
        if (mesh.triangles.size() + source.mNumFaces > kMostTriangles)
            return fail("has more than the limit of {} triangles", kMostTriangles);
        MeshPart part{.name = name, .firstTriangle = mesh.triangles.count()};
        // A mirror turns the faces inside out, unless their corners are taken the other way round.
        const bool isMirrored = !isPosed && glm::determinant(transform) < 0;
        std::vector<int> kept(source.mNumVertices, kNone);
        for (const aiFace& face : std::span(source.mFaces, source.mFaces ? source.mNumFaces : 0)) {
            if (face.mNumIndices != 3)
                continue;
            std::array<Position, 3> corners;
            for (std::size_t i = 0; i < 3; ++i) {
                const aiVector3D& vertex = source.mVertices[face.mIndices[i]];
                corners[i] = isPosed ? posed[face.mIndices[i]]
                                     : Position(transform * glm::dvec4(vertex.x, vertex.y, vertex.z, 1));
                if (!(glm::length(corners[i]) < 1e30))
                    return fail("node \"{}\" has a vertex that is infinite or not a number", name);
            }
            if (glm::cross(corners[1] - corners[0], corners[2] - corners[0]) == Position(0))
                continue;
            const auto keep = [&](std::size_t i) {
                int& index = kept[face.mIndices[i]];
                return index = index == kNone ? m_vertices.add(corners[i]) : index;
            };
            mesh.triangles.push_back({keep(0), keep(isMirrored ? 2 : 1), keep(isMirrored ? 1 : 2)});
        }
        part.triangleCount = mesh.triangles.count() - part.firstTriangle;
        if (part.triangleCount > 0) {
            addPart(std::move(part), source, traits);
            m_paint.addPart(source, kept);
        }
        return {};
    }

    void addPart(MeshPart part, const aiMesh& source, PartTraits traits)
    {
        aiString name;
        if (source.mMaterialIndex < m_scene.mNumMaterials) {
            const aiMaterial& material = *m_scene.mMaterials[source.mMaterialIndex];
            material.Get(AI_MATKEY_NAME, name);
            if (aiColor3D colour; material.Get(AI_MATKEY_COLOR_DIFFUSE, colour) == AI_SUCCESS)
                part.colour = {colour.r, colour.g, colour.b};
        }
        m_file.mesh.parts.push_back(std::move(part));
        traits.material = validUtf8(name.C_Str());
        traits.isSkinned = source.HasBones();
        m_file.traits.push_back(std::move(traits));
    }

    /// Roles go by name, and a LodGroup's levels may all have the same one.
    void separateNamesakes()
    {
        Array<MeshPart>& parts = m_file.mesh.parts;
        std::set<std::string_view> fine;
        for (int i = 0; i < parts.count(); ++i) {
            if (!m_file.traits[i].isCoarse)
                fine.insert(parts[i].name);
        }
        for (int i = 0; i < parts.count(); ++i) {
            if (m_file.traits[i].isCoarse && fine.contains(parts[i].name))
                parts[i].name += " (coarse)";
        }
    }

    /// Only now do the doubles become floats, measured from their middle.
    void centre()
    {
        Position low = m_vertices[0];
        Position high = low;
        for (const Position& vertex : m_vertices) {
            low = glm::min(low, vertex);
            high = glm::max(high, vertex);
        }
        m_file.offset = glm::round((low + high) / 2.0);
        m_file.mesh.vertices.reserve(m_vertices.size());
        for (const Position& vertex : m_vertices)
            m_file.mesh.vertices.emplace_back(vertex - m_file.offset);
        for (const auto& [name, position] : m_sockets)
            m_file.sockets.push_back({name, Vec3(position - m_file.offset)});
    }

    const aiScene& m_scene;
    const NodeCopies& m_copies;
    bool m_jointsPlaceSkins = false;
    MeshFile m_file;
    ScenePaint m_paint;
    Array<Position> m_vertices;
    std::vector<std::pair<std::string, Position>> m_sockets;
};

} // namespace

Result<MeshFile> flattenScene(const aiScene& scene, const std::string& path, const NodeCopies& copies)
{
    return SceneFlattener(scene, copies, extensionOf(path).starts_with(".gl")).run(path);
}

} // namespace garrison
