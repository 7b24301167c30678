#pragma once

#include "core/import/assimp/MeshFolder.h"
#include "core/layout/Json.h"

namespace garrison {

/// The numbers in a glTF file's buffers. JSON of the wrong shape throws Json::exception.
class GltfData {
public:
    static constexpr int kFloat = 5126;

    /// `binary` is a GLB's own buffer.
    GltfData(const Json& document, std::string_view binary, const MeshFolder& folder);

    /// An accessor's components, of whatever type, as the numbers that they stand for. Each element must have `width`.
    Result<std::vector<float>> read(std::size_t accessor, std::size_t width);

private:
    Result<std::string_view> buffer(std::size_t index);
    /// `place` has a `bufferView` and perhaps a `byteOffset`.
    Result<std::vector<double>> components(const Json& place, int type, std::size_t count, std::size_t width);

    const Json& m_document;
    std::string_view m_binary;
    const MeshFolder& m_folder;
    std::map<std::size_t, std::string> m_decoded;
};

} // namespace garrison
