#pragma once

#include "core/export/pull/Base.h"
#include "core/export/pull/RowEdits.h"

namespace garrison {

/// What base.json holds.
struct BaseLayout {
    std::string name; ///< Of the layout's file.
    std::vector<std::string> files;
    ExportedLayout exported;

    static Result<BaseLayout> parse(std::string_view bytes);
    std::string bytes() const;
};

/// For the export of `authored` that `source` was made for.
ExportBase makeBase(const Layout& authored, const ExportSource& source, std::span<const ExportFile> files);

} // namespace garrison
