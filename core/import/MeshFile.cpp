#include "core/import/MeshFile.h"

#include "core/base/Bytes.h"
#include "core/layout/files/Files.h"

#include <algorithm>

namespace garrison {

template <typename Stream>
void transfer(Stream& stream, MeshPart& part)
{
    stream(part.name, part.firstTriangle, part.triangleCount, part.colour);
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
void transfer(Stream& stream, MeshFile& file)
{
    stream(file.mesh.vertices, file.mesh.triangles, file.mesh.parts, file.offset, file.materials, file.sockets,
           file.unit, file.up, file.hash, file.sideFiles);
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

} // namespace

glm::dmat3 conversionOf(const MeshFile& file, const MeshSource& source)
{
    const Position declared = file.up == Position(0) ? Position(0, 1, 0) : file.up;
    const Position up = !source.up ? declared : (source.up == UpAxis::Y ? Position(0, 1, 0) : Position(0, 0, 1));
    const Position right = up.x == 0 ? Position(1, 0, 0) : Position(0, -up.x, 0);
    const double metres = source.unit.value_or(file.unit.value_or(LengthUnit())).metres;
    return glm::transpose(glm::dmat3(right, up, glm::cross(right, up))) * metres;
}

Hash collisionHashOf(const Mesh& mesh)
{
    Hash hash;
    for (const MeshPart& part : mesh.parts)
        hash.addValue(part.triangleCount).addValue(part.collides);
    for (const auto bytes : {std::as_bytes(std::span(mesh.vertices)), std::as_bytes(std::span(mesh.triangles))})
        hash.addValue(contentHashOf({reinterpret_cast<const char*>(bytes.data()), bytes.size()}));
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
