#include "core/export/ExportSource.h"
#include "core/runtime/file/RuntimeFile.h"

#include <nlohmann/json.hpp>

namespace garrison {

std::vector<ExportFile> exportRuntime(const ExportSource& source)
{
    // Indentation would be a third of the file.
    const std::string text = exportedDocument(source).dump(-1, ' ', false, Json::error_handler_t::replace);
    return {{"layout.garrison-runtime", encodeRuntimeFile(text, *source.world)}};
}

} // namespace garrison
