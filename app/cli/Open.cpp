#include "app/cli/Open.h"

#include "app/cli/Console.h"
#include "core/layout/files/Files.h"
#include "core/store/Store.h"

namespace garrison {

Result<Layout> openLayout(const std::string& path)
{
    auto layout = loadLayout(path);
    if (!layout)
        return layout;
    for (const IncludedFile& file : layout->includes) {
        if (file.error.empty())
            continue;
        if (fileExists(file.path))
            return fail("{}", file.error);
        printMessage(fmt::format("warning: {}: the included file {} is missing", path, file.path));
    }
    return layout;
}

} // namespace garrison
