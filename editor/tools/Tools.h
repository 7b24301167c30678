#pragma once

#include "editor/document/Operations.h"
#include "editor/workbench/Tool.h"

namespace garrison {

/// Stamps a copy of `group`, which is built about the origin, at each click. A drag sets its facing.
std::unique_ptr<Tool> makePlaceTool(Editing& editing, const QString& name, Group group);
/// The same for a group that was drawn for no room in particular, and is fitted to the one that it is put in.
std::unique_ptr<Tool> makeFittingTool(Editing& editing, const QString& name, Group group);
/// Draws a route or a nav link point by point. Selected placers are set to patrol a new route.
std::unique_ptr<Tool> makePathTool(Editing& editing, Kind kind);
/// Spreads a squad of one placer over a circle.
std::unique_ptr<Tool> makeScatterTool(Editing& editing, Entity placer);
std::unique_ptr<Tool> makeLinkTool(Editing& editing);
/// Passes on the name of one clicked entity that the property may name.
std::unique_ptr<Tool> makePickTool(Editing& editing, const Property& property,
                                   std::function<void(const std::string&)> picked);
std::unique_ptr<Tool> makeRulerTool(Editing& editing);

} // namespace garrison
