#include "app/cli/Open.h"

#include "app/cli/Console.h"
#include "core/files/Files.h"
#include "core/import/WorldLoader.h"
#include "core/layout/Mistakes.h"
#include "core/layout/Variants.h"
#include "core/store/Store.h"

namespace garrison {

Result<Layout> openLayout(const std::string& path)
{
    auto layout = loadLayout(path);
    if (!layout)
        return layout;
    Mistakes mistakes;
    for (const IncludedFile& file : layout->includes) {
        if (file.error.empty())
            continue;
        if (fileExists(file.path))
            mistakes.add({file.error, {}});
        else
            printMessage(fmt::format("warning: {}: the included file {} is missing", path, file.path));
    }
    if (!mistakes.isEmpty())
        return mistakes.failure();
    return layout;
}

Result<Layout> pickVariant(Layout layout, const std::string& path, const std::string& name)
{
    std::vector<VariantFault> faults;
    Result<Layout> resolved = resolveVariant(std::move(layout), name, &faults);
    if (!resolved)
        return failIn(path, resolved.error());
    for (const VariantFault& fault : faults) {
        const std::string message = fmt::format("{}: variants \"{}\": {}", path, name, fault.text());
        if (fault.sort == VariantFault::Sort::BadValue)
            return fail("{}", message);
        printMessage("warning: " + message);
    }
    return resolved;
}

Result<Layout> openVariant(const std::string& path, const std::string& name)
{
    return openLayout(path).and_then([&](Layout layout) { return pickVariant(std::move(layout), path, name); });
}

Result<std::shared_ptr<const World>> openWorld(const Layout& layout)
{
    auto world = WorldLoader().world(layout, ConsoleProgress());
    if (world && !(*world)->navGraphs[0]->mesh().whyEmpty().empty())
        printMessage("warning: the navmesh is empty. " + (*world)->navGraphs[0]->mesh().whyEmpty());
    return world;
}

Result<std::shared_ptr<const World>> openWorld(const std::string& path, const std::string& variant)
{
    return openVariant(path, variant).and_then([](const Layout& layout) { return openWorld(layout); });
}

} // namespace garrison
