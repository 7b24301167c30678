#include "core/export/ExportSource.h"
#include "core/runtime/file/RuntimeFile.h"

namespace garrison {

std::vector<ExportFile> exportRuntime(const ExportSource& source)
{
    return {{"layout.garrison-runtime", encodeRuntimeFile(exportJson(source).front().bytes, *source.world)}};
}

} // namespace garrison
