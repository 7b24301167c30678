#include "core/import/assimp/MeshFolder.h"

#include "core/files/Files.h"

#include <assimp/MemoryIOWrapper.h>

#include <charconv>

namespace garrison {

std::string percentDecoded(std::string_view uri)
{
    std::string text;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        const std::string_view digits = uri.substr(at + 1, 2);
        unsigned char byte = 0;
        const bool isEscape = uri[at] == '%' && digits.size() == 2
            && std::from_chars(digits.data(), digits.data() + 2, byte, 16).ptr == digits.data() + 2;
        text += isEscape ? static_cast<char>(byte) : uri[at];
        at += isEscape ? 2 : 0;
    }
    return text;
}

MeshFolder::MeshFolder(std::string meshPath)
    : m_meshPath(std::move(meshPath))
    , m_folder(fromPath(toPath(m_meshPath).parent_path()))
{
}

const Result<std::string>& MeshFolder::bytesOf(std::string_view path) const
{
    std::string absolute = absolutePath(path, m_folder);
    // A glTF names its buffers by URI, as in "my%20level.bin", and Assimp passes that on as it is.
    if (absolute != m_meshPath && extensionOf(m_meshPath).starts_with(".gl"))
        absolute = absolutePath(percentDecoded(relativePath(absolute, m_folder)), m_folder);
    const auto found = m_files.find(absolute);
    return found != m_files.end() ? found->second : m_files.emplace(absolute, readFile(absolute)).first->second;
}

void MeshFolder::serve(std::string_view path, std::string bytes)
{
    m_served[absolutePath(path, m_folder)] = std::move(bytes);
}

std::vector<SideFile> MeshFolder::sideFiles() const
{
    std::vector<SideFile> files;
    for (const auto& [path, bytes] : m_files) {
        if (path != m_meshPath)
            files.push_back({relativePath(path, m_folder), bytes ? contentHashOf(*bytes) : 0});
    }
    return files;
}

std::string MeshFolder::sideFileError() const
{
    for (const auto& [path, bytes] : m_files) {
        if (!bytes && fileExists(path))
            return bytes.error().message;
    }
    return {};
}

bool MeshFolder::Exists(const char* path) const
{
    return m_served.contains(absolutePath(path, m_folder)) || bytesOf(path).has_value();
}

Assimp::IOStream* MeshFolder::Open(const char* path, const char*)
{
    constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
    if (!Exists(path))
        return nullptr;
    const auto served = m_served.find(absolutePath(path, m_folder));
    std::string_view bytes = served != m_served.end() ? served->second : *bytesOf(path);
    // A glTF buffer is raw numbers, which may begin with anything.
    if (bytes.starts_with(kByteOrderMark) && extensionOf(path) != ".bin")
        bytes.remove_prefix(kByteOrderMark.size());
    return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
}

void MeshFolder::Close(Assimp::IOStream* stream)
{
    delete stream;
}

} // namespace garrison
