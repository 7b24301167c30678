#pragma once

#include "core/geometry/MeshPaint.h"
#include "core/import/DiskCache.h"
#include "core/import/Import.h"

#include <glm/mat3x3.hpp>

#include <functional>

namespace garrison {

/// A file that reading a mesh depended on, such as a glTF's .bin or an OBJ's .mtl.
struct SideFile {
    std::string path; ///< From the mesh's folder.
    std::uint64_t hash = 0; ///< 0 if it was looked for and could not be read.
};

/// What a file says of a part besides its name and triangles.
struct PartTraits {
    std::string material;
    std::string lodGroup; ///< The nearest FBX LodGroup that it is a level of, if any.
    bool isCoarse = false; ///< It is not the first level of a LodGroup.
    bool isSkinned = false;
};

/// A picture that a material names.
struct TextureSource {
    std::string name; ///< As the file has it, which may be a path on the artist's machine.
    std::string bytes; ///< A picture file, if the mesh file holds it.
};

/// What a mesh file holds, with its nodes' transforms and instances applied, still in its own unit and axes.
struct MeshFile {
    /// Measured from `offset`. A part is one material of one node, and has the node's name.
    Mesh mesh;
    Position offset{0};
    Array<PartTraits> traits; ///< By part.
    MeshPaint paint;
    Array<TextureSource> textures;
    std::vector<Socket> sockets; ///< Every named node, measured from `offset`.
    std::optional<LengthUnit> unit; ///< If the file says.
    Position up{0}; ///< An axis, or zero if the file does not say.
    Position front{0}; ///< Likewise.
    Position right{0}; ///< Likewise.
    std::uint64_t hash = 0;
    std::vector<SideFile> sideFiles;
};

/// Turns a file's coordinates into metres, Y up. It is a mirror if it follows a left-handed file.
glm::dmat3 conversionOf(const MeshFile& file, const MeshSource& source);
/// Fails if the source's `forward` lies along its up axis, which conversionOf() takes as though it were not set.
Result<> checkAxes(const MeshFile& file, const MeshSource& source);
/// From where the source puts the file to where engines do, unless the source has a `forward` of its own.
Turn turnToEnginesOf(const MeshFile& file, const MeshSource& source);

/// Absolute, for the file that was read from `path`.
std::vector<std::string> sideFilePathsOf(const MeshFile& file, std::string_view path);

/// Of all that rays and navmeshes depend on.
Hash collisionHashOf(const Mesh& mesh);

/// Runs Assimp in this process, which a bad file can crash or hang.
Result<MeshFile> readMeshFile(const std::string& path);

std::string packMeshFile(const Result<MeshFile>& file);
/// Empty if the bytes are not all that packMeshFile() wrote.
std::optional<Result<MeshFile>> unpackMeshFile(std::string_view bytes);

/// What a program lends the importer. With neither, meshes are read in this process and nothing is kept.
struct ImportServices {
    std::function<Result<MeshFile>(const std::string& path, const Progress&)> reader;
    DiskCache cache;
};

/// Set once, before any import starts.
ImportServices& importServices();

/// From the cache if the file and its side files are unchanged, or else from the reader.
Result<MeshFile> loadMeshFile(std::string_view path, const Progress& progress = {});

} // namespace garrison
