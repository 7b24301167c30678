#include "core/import/assimp/LodGroups.h"

namespace garrison {

std::string markLodGroups(std::string fbx)
{
    using namespace std::string_view_literals;
    constexpr std::string_view kClass = "Model";
    constexpr std::string_view kBinary = "\0\1ModelS\x08\0\0\0LodGroup"sv;
    constexpr std::string_view kText = "\"LodGroup\"";
    const auto mark = [&](std::size_t at) { fbx.replace(at, kClass.size(), kLodGroupMark.substr(0, kClass.size())); };

    for (std::size_t at = fbx.find(kBinary); at != std::string::npos; at = fbx.find(kBinary, at + 1))
        mark(at + 2);
    // Model: 123, "Model::Rock", "LodGroup" {
    for (std::size_t at = fbx.find(kText, 1); at != std::string::npos; at = fbx.find(kText, at + 1)) {
        const std::size_t close = fbx.rfind('"', at - 1);
        const std::size_t open = close == std::string::npos || close == 0 ? close : fbx.rfind('"', close - 1);
        if (open != std::string::npos && std::string_view(fbx).substr(open).starts_with("\"Model::"))
            mark(open + 1);
    }
    return fbx;
}

} // namespace garrison
