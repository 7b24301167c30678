#pragma once

// All that can be placed: enemy types, the other kinds of entity, and templates.

#include "editor/workbench/Editing.h"

#include <QIcon>

namespace garrison {

inline constexpr const char* kCatalogueSections[] = {"Enemies", "Entities", "Templates"};

struct CatalogueItem {
    QString section;
    QString title; ///< Also the name of the tool that places it.
    QIcon icon;
    QString help;
    /// Starts that tool.
    std::function<void(Editing&)> take;
    bool isOwnTemplate = false;
};

std::vector<CatalogueItem> catalogueOf(Editing& editing);
Entity makePlacer(const std::string& enemy);
/// The type of the selected or the newest placer, or else a built-in one.
std::string defaultEnemy(const Document& document);

/// Keeps the selection with the layout, as a template.
void saveTemplate(Document& document, const std::string& name);
void removeTemplate(Document& document, const std::string& name);

} // namespace garrison
