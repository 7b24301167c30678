#pragma once

#include "core/layout/CharacterFields.h"
#include "viewport/Layer.h"

#include <QKeySequence>
#include <QString>

class QAction;
class QDockWidget;
class QMainWindow;
class QMenu;
class QToolBar;
class QWidget;

namespace garrison {

class Banners;
class Document;
class Viewport;

enum class Menu {
    Import, ///< The part of File that brings things in.
    Export, ///< The part of File that sends things out.
    Edit,
    View,
    Overlays, ///< In View, and on the toolbar.
    Place,
    Simulate,
    Game,
    Analyze,
    Help,
};

/// A group of tabs.
enum class Dock { LeftUpper, LeftLower, RightUpper, RightLower, Bottom };

/// What the wiring panel shows of an entity during a run.
struct WiringLight {
    std::string name;
    Colour colour;
    std::string status; ///< A word or two, as in "fired" or "wave 2".
    float glow = 0; ///< 1 as it fires, fading to 0. Its outgoing links glow with it.
};

/// The window, as a Feature sees it.
class Workbench {
public:
    virtual ~Workbench() = default;

    virtual Document& document() = 0;
    /// For layers, input handlers and the camera.
    virtual Viewport& viewport() = 0;
    /// The parent for dialogs.
    virtual QMainWindow& mainWindow() = 0;

    virtual QMenu& menu(Menu which) = 0;
    /// Adds a menu item, enabled while a layout is open unless it is in Import or Help. `iconName` may be empty.
    virtual QAction* addCommand(Menu which, const QString& text, const QString& iconName, const QKeySequence& shortcut,
                                std::function<void()> run) = 0;
    /// A new toolbar, right of the others.
    virtual QToolBar& addTools(const QString& title) = 0;
    /// The title is also the panel's key in the saved arrangement. Tabs go by `order`, lowest first: Problems is 50
    /// and Wiring is 60.
    virtual QDockWidget& addPanel(Dock where, const QString& title, QWidget* content, int order = 100) = 0;
    /// Brings a panel's tab to the front.
    virtual void showPanel(const QString& title) = 0;
    virtual void addStatusWidget(QWidget* widget) = 0;
    /// Notices above the viewport.
    virtual Banners& banners() = 0;
    /// Plain text in the status bar, for a few seconds.
    virtual void showMessage(const QString& text) = 0;
    /// Plain text in a message box. Does not wait for it to be closed.
    virtual void showError(const QString& title, const QString& text) = 0;

    /// Offers to save unsaved edits and recordings, before another layout takes their place. False if the designer
    /// cancels.
    virtual bool confirmDiscard() = 0;
    /// Selects an entity and turns the camera to it.
    virtual void goTo(const std::string& name) = 0;

    /// While playing, the authored players, enemies, doors and destructibles give way to the live ones, and can
    /// still be selected and edited by their badges.
    virtual void setPlaying(bool isPlaying) = 0;
    virtual void setWiringLights(std::vector<WiringLight> lights) = 0;
    /// A character's model at its true size, or a plain figure if it has none or that is still being read.
    /// The caller sets the position, yaw and name. The mesh's parts are named after its material slots.
    virtual ModelInstance characterModel(const CharacterFields& character) = 0;
    /// From the character's feet, before it is turned. Empty if its model has no such node, or is still being read.
    virtual std::optional<Vec3> socketOf(const CharacterFields& character, const std::string& name) = 0;
    virtual ModelInstance boxModel(const Box& box, Colour colour) = 0;
    /// Whether View > See through walls is on: Faint if so, else Hidden.
    virtual Behind overlayDepth() const = 0;
};

} // namespace garrison
