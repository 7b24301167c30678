#include "core/files/LayoutPaths.h"

#include "core/files/Files.h"
#include "core/layout/References.h"
#include "core/layout/json/LayoutJson.h"

#include <nlohmann/json.hpp>

namespace garrison {

namespace {

constexpr std::string_view kBuiltInPrefix = "builtin:";

template <typename Rewrite>
void rewritePaths(const PropertyTable& table, Record& record, Rewrite rewrite)
{
    // Entities are many, and only characters name a file.
    if (table.find("position") && !table.find("model"))
        return;
    rewriteValues(table, record, [&](const Property& property, Json& value) {
        if (property.names == Names::File && !value.get_ref<const std::string&>().empty())
            value = rewrite(value.get<std::string>(), property.name == "model");
    });
}

} // namespace

void resolvePaths(const PropertyTable& table, Record& record, std::string_view folder)
{
    rewritePaths(table, record, [&](const std::string& path, bool isModel) {
        return isModel && path.starts_with(kBuiltInPrefix) ? path.substr(kBuiltInPrefix.size())
                                                           : absolutePath(path, folder);
    });
}

void relatePaths(const PropertyTable& table, Record& record, std::string_view folder)
{
    rewritePaths(table, record, [&](const std::string& path, bool isModel) {
        return isModel && !isAbsolutePath(path) ? std::string(kBuiltInPrefix) + path
                                                : relativePath(absolutePath(path), folder);
    });
}

Json layoutToJson(Layout layout, std::string_view folder)
{
    forEachRecord(layout, [&](const PropertyTable& table, Record& record) { relatePaths(table, record, folder); });
    for (IncludedFile& file : layout.includes)
        file.path = relativePath(file.path, folder);
    return layoutToJson(layout);
}

Result<Layout> layoutFromJson(const Json& json, std::string_view folder)
{
    Result<Layout> layout = layoutFromJson(json);
    if (!layout)
        return layout;
    forEachRecord(*layout, [&](const PropertyTable& table, Record& record) { resolvePaths(table, record, folder); });
    for (IncludedFile& file : layout->includes)
        file.path = absolutePath(file.path, folder);
    return layout;
}

} // namespace garrison
