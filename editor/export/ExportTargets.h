#pragma once

#include "core/export/Export.h"

namespace garrison {

class Document;

/// What a layout remembers of one format.
struct ExportTarget {
    const ExportFormat* format = nullptr;
    bool isOn = false;
    std::string folder; ///< From the layout's folder unless absolute, so that it holds for the whole team.
    bool isDataOnly = false;

    bool operator==(const ExportTarget&) const = default;
};

struct ExportTargets {
    std::vector<ExportTarget> all; ///< One for each format.
    bool isOnSave = false;

    /// Those of the variant on show.
    static ExportTargets of(const Document& document);
    static ExportTargets of(const Document& document, const std::string& variant);
    /// An edit, unless the layout already remembers just this.
    void storeIn(Document& document) const;

    /// For the targets that are on. Fails if one has no folder, or shares it with another.
    Result<std::vector<ExportRequest>> requests(const std::string& layoutPath) const;

    bool operator==(const ExportTargets&) const = default;
};

/// For a variant that is renamed or, if `to` is empty, deleted.
void moveExportTargets(Layout& layout, const std::string& from, const std::string& to);

/// What relative folders start from: the layout's folder, or the home folder for a new layout or the sample.
std::string exportBaseOf(const std::string& layoutPath);

} // namespace garrison
