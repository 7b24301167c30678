#pragma once

#include "core/base/Result.h"
#include "editor/workbench/Workbench.h"

#include <QObject>
#include <QStringList>

#include <memory>
#include <optional>

namespace garrison {

/// The command line's wishes.
struct StartOptions {
    QString scenario;
    std::optional<int> frame;
    QString select;
};

/// A part of the editor that adds itself to the window, in a constructor that takes the Workbench.
/// Features are destroyed newest first, before the document, the viewport and the panels.
class Feature : public QObject {
public:
    /// Called once, when the layout on the command line has its world and `select` has been selected.
    virtual Result<> start(const StartOptions&) { return {}; }
    /// While any feature or job is busy, a screenshot waits.
    virtual bool isBusy() const { return false; }
    /// The designer asked to import a level, or dropped a mesh file. `path` is empty if no file has been chosen.
    /// True if this feature sees to it.
    virtual bool importLevel(const QString& /*path*/) { return false; }
    /// A file that is no layout was dropped on the window. True if this feature sees to it.
    virtual bool takeFile(const QString& /*path*/) { return false; }
    /// The titles of what the designer made here that is not in the layout, and would go when that is closed.
    virtual QStringList unsavedWork() const { return {}; }
    /// Puts all of that in the layout.
    virtual void storeUnsavedWork() { }
    /// A model has been read, or Workbench::overlayDepth() changed.
    virtual void redraw() { }
};

using FeatureFactory = std::unique_ptr<Feature> (*)(Workbench&);

bool registerFeature(int order, FeatureFactory factory);
std::vector<std::unique_ptr<Feature>> makeFeatures(Workbench& workbench);

} // namespace garrison

/// Gives every window one of these. Features are made in `order`, lowest first, which is also the order of their menu
/// items. Those below 100 edit the layout. Use it inside namespace garrison.
#define GARRISON_FEATURE(Class, order)                                                                                 \
    static const bool registered##Class = registerFeature(                                                             \
        order, [](Workbench& workbench) -> std::unique_ptr<Feature> { return std::make_unique<Class>(workbench); })
