#include "core/import/MeshFile.h"

#include "core/base/Bytes.h"
#include "core/files/Files.h"

#include <glm/matrix.hpp>

#include <algorithm>

namespace garrison {

template <typename Stream>
void transfer(Stream& stream, MeshPart& part)
{
    stream(part.name, part.firstTriangle, part.triangleCount, part.colour);
}

template <typename Stream>
void transfer(Stream& stream, PartTraits& traits)
{
    stream(traits.material, traits.lodGroup, traits.isCoarse, traits.isSkinned);
}

template <typename Stream>
void transfer(Stream& stream, Socket& socket)
{
    stream(socket.name, socket.position);
}

template <typename Stream>
void transfer(Stream& stream, SideFile& file)
{
    stream(file.path, file.hash);
}

template <typename Stream>
void transfer(Stream& stream, TextureSource& texture)
{
    stream(texture.name, texture.bytes);
}

template <typename Stream>
void transfer(Stream& stream, MeshFile& file)
{
    stream(file.mesh.vertices, file.mesh.triangles, file.mesh.parts, file.offset, file.traits, file.sockets, file.unit,
           file.up, file.front, file.right, file.hash, file.sideFiles, file.paint.parts, file.paint.texturePoints,
           file.paint.colours, file.textures);
}

namespace {

/// The name counts, because its extension picks the format and unnamed nodes are called after it.
Hash meshKey(std::string_view path, std::uint64_t contentHash)
{
    return Hash().add("mesh").add(fileNameOf(path)).addValue(contentHash);
}

Result<std::uint64_t> hashOfFile(std::string_view path)
{
    return readFile(path).map(contentHashOf);
}

std::optional<MeshFile> cachedMeshFile(const std::string& path, std::uint64_t contentHash)
{
    const auto bytes = importServices().cache.find(meshKey(path, contentHash));
    auto file = bytes ? unpackMeshFile(*bytes) : std::nullopt;
    const std::string folder = fromPath(toPath(path).parent_path());
    const auto isUnchanged = [&](const SideFile& side) {
        return hashOfFile(absolutePath(side.path, folder)).value_or(0U) == side.hash;
    };
    if (!file || !*file || !std::ranges::all_of((*file)->sideFiles, isUnchanged))
        return std::nullopt;
    return std::move(**file);
}

Position upOf(const MeshFile& file, const MeshSource& source)
{
    const Position declared = file.up == Position(0) ? Position(0, 1, 0) : file.up;
    return !source.up ? declared : (source.up == UpAxis::Y ? Position(0, 1, 0) : Position(0, 0, 1));
}

/// Zero unless the source names an axis.
Position chosenForwardOf(const MeshSource& source)
{
    static constexpr Position kAxes[] = {{0, 0, 0},  {1, 0, 0}, {-1, 0, 0}, {0, 1, 0},
                                         {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    return kAxes[static_cast<std::size_t>(source.forward.value_or(ForwardAxis::File))];
}

/// Its columns are the directions in the file that become +X, +Y and +Z.
glm::dmat3 axesOf(const MeshFile& file, const MeshSource& source)
{
    const Position up = upOf(file, source);
    // A file that is wrong about its up axis is not believed about the others.
    if (source.forward == ForwardAxis::File && up == file.up && file.front != Position(0))
        return {file.right, up, file.front};
    Position right = glm::cross(up, chosenForwardOf(source));
    if (right == Position(0))
        right = up.x == 0 ? Position(1, 0, 0) : Position(0, -up.x, 0);
    return {right, up, glm::cross(right, up)};
}

} // namespace

glm::dmat3 conversionOf(const MeshFile& file, const MeshSource& source)
{
    return glm::transpose(axesOf(file, source)) * source.unit.value_or(file.unit.value_or(LengthUnit())).metres;
}

Result<> checkAxes(const MeshFile& file, const MeshSource& source)
{
    if (glm::dot(upOf(file, source), chosenForwardOf(source)) == 0)
        return {};
    return fail("{}: level.forward is \"{}\", which lies along the up axis. Choose one of the other two, or \"file\".",
                source.mesh, nameOf(source.forward.value_or(ForwardAxis::File)));
}

Turn turnToEnginesOf(const MeshFile& file, const MeshSource& source)
{
    MeshSource following = source;
    following.forward = source.forward.value_or(ForwardAxis::File);
    const glm::dmat3 turn = glm::transpose(axesOf(file, following)) * axesOf(file, source);
    return {turn[0], turn[2]};
}

std::vector<std::string> sideFilePathsOf(const MeshFile& file, std::string_view path)
{
    const std::string folder = fromPath(toPath(absolutePath(path)).parent_path());
    std::vector<std::string> paths;
    paths.reserve(file.sideFiles.size());
    for (const SideFile& side : file.sideFiles)
        paths.push_back(absolutePath(side.path, folder));
    return paths;
}

Hash collisionHashOf(const Mesh& mesh)
{
    Hash hash;
    for (const MeshPart& part : mesh.parts)
        hash.addValue(part.triangleCount).addValue(part.collides);
    for (const auto bytes : {std::as_bytes(std::span(mesh.vertices)), std::as_bytes(std::span(mesh.triangles))})
        hash.addValue(quickHash(bytes));
    return hash;
}

std::string packMeshFile(const Result<MeshFile>& file)
{
    Packer packer;
    packer(file.has_value());
    if (file)
        packer(*file);
    else
        packer(file.error().message);
    return std::move(packer.bytes);
}

std::optional<Result<MeshFile>> unpackMeshFile(std::string_view bytes)
{
    Unpacker unpacker(bytes);
    bool wasRead = false;
    unpacker(wasRead);
    Result<MeshFile> file = wasRead ? Result<MeshFile>() : fail(Error());
    if (file)
        unpacker(*file);
    else
        unpacker(file.error().message);
    return unpacker.isComplete() ? std::optional(std::move(file)) : std::nullopt;
}

ImportServices& importServices()
{
    static ImportServices services;
    return services;
}

Result<MeshFile> loadMeshFile(std::string_view path, const Progress& progress)
{
    if (path.empty())
        return fail("The layout names no level mesh.");
    progress.report("Reading the mesh", 0);
    const std::string absolute = absolutePath(path);
    const auto contentHash = hashOfFile(absolute);
    if (!contentHash)
        return fail(contentHash.error());
    if (auto cached = cachedMeshFile(absolute, *contentHash))
        return std::move(*cached);

    const ImportServices& services = importServices();
    auto file = services.reader ? services.reader(absolute, progress) : readMeshFile(absolute);
    // Stored under what the reader saw, since an exporter may have been writing the file meanwhile.
    if (file)
        services.cache.store(meshKey(absolute, file->hash), packMeshFile(file));
    if (progress.isCancelled())
        return cancelled();
    return file;
}

} // namespace garrison
