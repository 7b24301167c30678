#include "app/cli/Open.h"

#include "app/cli/Console.h"
#include "core/files/Files.h"
#include "core/import/WorldLoader.h"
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

Result<std::shared_ptr<const World>> openWorld(const Layout& layout)
{
    auto world = WorldLoader().world(layout, ConsoleProgress());
    if (world && !(*world)->navGraphs[0]->mesh().whyEmpty().empty())
        printMessage("warning: the navmesh is empty. " + (*world)->navGraphs[0]->mesh().whyEmpty());
    return world;
}

Result<std::shared_ptr<const World>> openWorld(const std::string& path)
{
    return openLayout(path).and_then([](const Layout& layout) { return openWorld(layout); });
}

} // namespace garrison
