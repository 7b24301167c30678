#pragma once

#include "core/import/MeshFile.h"

#include <assimp/IOSystem.hpp>

#include <map>

namespace garrison {

/// "my%20level.bin" as "my level.bin".
std::string percentDecoded(std::string_view uri);

/// The files as Assimp sees them: by UTF-8 path, without a byte-order mark, and with a note of each that it asks for.
class MeshFolder : public Assimp::IOSystem {
public:
    explicit MeshFolder(std::string meshPath);

    const Result<std::string>& bytesOf(std::string_view path) const;
    /// Gives Assimp these bytes in place of the file's. bytesOf() and sideFiles() still tell of what is on disk.
    void serve(std::string_view path, std::string bytes);
    std::vector<SideFile> sideFiles() const;
    /// Why a side file that is there could not be read, or empty.
    std::string sideFileError() const;

    bool Exists(const char* path) const override;
    char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* path, const char* mode) override;
    void Close(Assimp::IOStream* stream) override;

private:
    std::string m_meshPath;
    std::string m_folder;
    mutable std::map<std::string, Result<std::string>> m_files;
    std::map<std::string, std::string> m_served;
};

} // namespace garrison
