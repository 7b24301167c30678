#include "editor/commands/Commands.h"
#include "editor/scene/Shapes.h"
#include "editor/scene/Viewpoints.h"
#include "editor/workbench/Theme.h"

#include <nlohmann/json.hpp>

#include <QMenu>
#include <QSlider>
#include <QToolBar>
#include <QToolButton>

#include <algorithm>

namespace garrison {

namespace {

constexpr int kCutSteps = 1000;
/// A cut goes this far above the floor that it lays open.
constexpr float kCutAboveFloor = 2.4f; // metres

void cutAt(Editing& editing, float height)
{
    LevelView view = editing.viewport.levelView();
    if (!view.level)
        return;
    view.cutHeight = height >= view.level->bounds.max.y ? kInfinity : std::max(height, view.level->bounds.min.y + 0.1f);
    editing.viewport.setLevelView(view);
    editing.workbench.showMessage(
        view.cutHeight == kInfinity
            ? "The whole level is shown."
            : QString("Cut away above %1 m.").arg(view.level->origin.y + view.cutHeight, 0, 'f', 1));
}

void moveCut(Editing& editing, float metres)
{
    if (const LevelView& view = editing.viewport.levelView(); view.level)
        cutAt(editing, std::min(view.cutHeight, view.level->bounds.max.y) + metres);
}

void toggleCut(Editing& editing)
{
    const Entity* current = editing.document.current();
    const auto middle = editing.viewport.surfaceAt(editing.viewport.camera().pixels * 0.5f);
    if (editing.viewport.levelView().cutHeight != kInfinity)
        cutAt(editing, kInfinity);
    else if (current)
        cutAt(editing, editing.document.toLevel(current->position).y + kCutAboveFloor);
    else if (middle)
        cutAt(editing, middle->position.y - 0.5f);
}

void addCutAway(Editing& editing, QToolBar& tools)
{
    Workbench& workbench = editing.workbench;
    QAction* toggle = workbench.addCommand(Menu::View, "Cut away what is above", "cut", Qt::Key_C,
                                           [&editing] { toggleCut(editing); });
    toggle->setCheckable(true);
    workbench.addCommand(Menu::View, "Lower the cut", {}, Qt::Key_BracketLeft, [&editing] { moveCut(editing, -1); });
    workbench.addCommand(Menu::View, "Raise the cut", {}, Qt::Key_BracketRight, [&editing] { moveCut(editing, 1); });
    QAction* backs = workbench.addCommand(Menu::View, "Show the backs of faces", {}, {}, [&editing] {
        LevelView view = editing.viewport.levelView();
        view.showsBackFaces = !view.showsBackFaces;
        editing.viewport.setLevelView(view);
    });
    backs->setCheckable(true);

    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName("cut");
    slider->setRange(0, kCutSteps);
    slider->setSingleStep(10);
    slider->setPageStep(100);
    slider->setFixedWidth(100);
    slider->setFocusPolicy(Qt::NoFocus);
    slider->setToolTip("The height above which roofs and floors are cut away ([ and ])");
    tools.addAction(toggle);
    tools.addWidget(slider);
    QObject::connect(slider, &QSlider::valueChanged, &editing, [&editing](int step) {
        if (const auto& level = editing.viewport.levelView().level)
            cutAt(editing, glm::mix(level->bounds.min.y, level->bounds.max.y, static_cast<float>(step) / kCutSteps));
    });
    const auto follow = [&editing, slider, toggle, backs] {
        const LevelView& view = editing.viewport.levelView();
        const bool isCut = view.level && view.cutHeight != kInfinity;
        const QSignalBlocker quiet(slider);
        slider->setValue(isCut ? qRound((view.cutHeight - view.level->bounds.min.y)
                                        / std::max(0.1f, view.level->bounds.size().y) * kCutSteps)
                               : kCutSteps);
        toggle->setChecked(isCut);
        backs->setChecked(view.showsBackFaces);
    };
    QObject::connect(&editing.viewport, &Viewport::levelViewChanged, slider, follow);
    QObject::connect(toggle, &QAction::triggered, slider, follow);
}

void addBookmarks(Editing& editing, QObject& owner)
{
    QMenu* go = editing.workbench.menu(Menu::View).addMenu("Go to bookmark");
    QMenu* set = editing.workbench.menu(Menu::View).addMenu("Set bookmark");
    for (int number = 1; number <= 9; ++number) {
        const auto key = static_cast<Qt::Key>(Qt::Key_0 + number);
        const QString text = QString("Bookmark %1").arg(number);
        go->addAction(text, key, &owner, [&editing, number] {
            if (!goToBookmark(editing, number))
                editing.workbench.showMessage(QString("There is no bookmark %1. Ctrl+%1 sets it.").arg(number));
        });
        set->addAction(text, Qt::CTRL | key, &owner, [&editing, number] {
            setBookmark(editing, number);
            editing.workbench.showMessage(QString("Press %1 to come back to this view.").arg(number));
        });
    }
}

void addOverlays(Editing& editing, QToolBar& tools)
{
    Look& look = editing.look;
    addToggle(editing, Menu::Overlays, "Names", {}, {}, look.showsLabels);
    addToggle(editing, Menu::Overlays, "Links beyond the selection", {}, {}, look.showsAllLinks);
    addToggle(editing, Menu::Overlays, "Ranges beyond the selection", {}, {}, look.showsAllRanges);
    addToggle(editing, Menu::Overlays, "Entities of other variants", {}, {}, look.showsLeftOut);
    addToggle(editing, Menu::Overlays, "See through walls", {}, Qt::ALT | Qt::Key_Z, look.seesThroughWalls);
    QMenu& overlays = editing.workbench.menu(Menu::Overlays);
    overlays.addSeparator();
    overlays.setTitle("Overlays");
    editing.workbench.menu(Menu::View).addMenu(&overlays);

    auto* button = new QToolButton;
    button->setText("Overlays ▾");
    button->setIcon(themeIcon("layers"));
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setMenu(&overlays);
    tools.addWidget(button);
}

/// The same view if nothing hides the point, else the nearest turn of the camera that shows it.
std::optional<Camera> clearView(const LevelView& view, const Camera& wanted, Vec3 point)
{
    for (const float pitch : {wanted.pitch, -55.0f, -75.0f}) {
        for (const float turn : {0.0f, 45.0f, -45.0f, 90.0f, -90.0f, 135.0f, -135.0f, 180.0f}) {
            Camera camera = wanted;
            camera.turnTo(wanted.yaw + turn, pitch);
            if (!view.hides(point, camera.eyeFor(point)))
                return camera;
        }
    }
    return std::nullopt;
}

} // namespace

void frameSelection(Editing& editing)
{
    const Entity* current = editing.document.current();
    if (!current) {
        frameLevel(editing);
        return;
    }
    Bounds bounds;
    for (const int index : editing.document.selection())
        bounds.add(boundsOf(editing, editing.document.entity(index)));
    Camera camera = editing.viewport.camera();
    camera.frame(bounds);
    camera.distance *= 1.4f;

    const Vec3 foot = editing.document.toLevel(current->position);
    const auto clear = clearView(editing.viewport.levelView(), camera, raised(foot, 0.5f));
    if (!clear || foot.y > editing.viewport.levelView().cutHeight)
        cutAt(editing, foot.y + kCutAboveFloor);
    editing.viewport.setCamera(
        clear ? *clear : clearView(editing.viewport.levelView(), camera, raised(foot, 0.5f)).value_or(camera));
}

void addViewCommands(Editing& editing, QObject& owner, QToolBar& tools)
{
    Workbench& workbench = editing.workbench;
    Viewport& viewport = editing.viewport;
    tools.addAction(workbench.addCommand(Menu::View, "Frame the selection", "frame", Qt::Key_F,
                                         [&editing] { frameSelection(editing); }));
    workbench.addCommand(Menu::View, "Frame the level", {}, Qt::SHIFT | Qt::Key_F, [&editing] { frameLevel(editing); });
    QAction* top = workbench.addCommand(Menu::View, "Top view", "top", Qt::Key_T, [&viewport] {
        Camera camera = viewport.camera();
        camera.isTopView = !camera.isTopView;
        viewport.setCamera(camera);
    });
    top->setCheckable(true);
    QObject::connect(&viewport, &Viewport::cameraChanged, top,
                     [&viewport, top] { top->setChecked(viewport.camera().isTopView); });
    tools.addAction(top);
    tools.addAction(
        addToggle(editing, Menu::View, "Textures and colours", "paint", Qt::ALT | Qt::Key_T, editing.look.showsPaint));
    addBookmarks(editing, owner);
    workbench.menu(Menu::View).addSeparator();
    addCutAway(editing, tools);
    workbench.menu(Menu::View).addSeparator();
    tools.addSeparator();
    addOverlays(editing, tools);
}

} // namespace garrison
