#include "editor/scene/Viewpoints.h"

#include "core/layout/json/JsonText.h"
#include "editor/document/Operations.h"
#include "editor/workbench/Editing.h"
#include "editor/workbench/Resources.h"
#include "viewport/QtTypes.h"
#include "viewport/Viewport.h"

#include <QFileInfo>
#include <QSettings>
#include <nlohmann/json.hpp>

namespace garrison {

static Json presentViewpoint(const Editing& editing)
{
    const Camera& camera = editing.viewport.camera();
    const Position target = tidyPosition(editing.document.toWorld(camera.target));
    Json view{{"target", {target.x, target.y, target.z}},
              {"distance", tidyNumber(camera.distance)},
              {"yaw", tidyNumber(camera.yaw)},
              {"pitch", tidyNumber(camera.pitch)},
              {"top", camera.isTopView}};
    if (const float cut = editing.viewport.levelView().cutHeight; cut != kInfinity)
        view["cut"] = tidyNumber(editing.document.toWorld({0, cut, 0}).y);
    return view;
}

/// False, and nothing changes, unless `all` has a whole viewpoint under `key`.
static bool showViewpoint(Editing& editing, const Json& all, const char* key)
try {
    const Json& view = key ? all.at(key) : all;
    const auto target = view.at("target").get<std::array<double, 3>>();
    const Camera camera{editing.document.toLevel({target[0], target[1], target[2]}),
                        std::clamp(view.at("distance").get<float>(), 0.5f, 1e6f), view.at("yaw").get<float>(),
                        std::clamp(view.at("pitch").get<float>(), -89.0f, 89.0f), view.value("top", false)};
    LevelView shown = editing.viewport.levelView();
    shown.cutHeight = view.contains("cut") ? editing.document.toLevel({0, view["cut"].get<double>(), 0}).y : kInfinity;
    editing.viewport.setLevelView(shown);
    editing.viewport.setCamera(camera);
    return true;
} catch (const Json::exception&) {
    return false;
}

void frameLevel(Editing& editing)
{
    const auto& level = editing.document.level();
    if (!level)
        return;
    Bounds baked;
    for (const Position& corner : editing.document.layout().settings.nav.bounds)
        baked.add(glm::clamp(level->toLevel(corner), level->bounds.min, level->bounds.max));
    baked.isEmpty() ? editing.viewport.frameLevel() : editing.viewport.frame(baked);
}

void setBookmark(Editing& editing, int number)
{
    Json marks = editing.document.editorData("bookmarks");
    if (!marks.is_object())
        marks = Json::object();
    marks[std::to_string(number)] = presentViewpoint(editing);
    editing.document.setEditorData("Set bookmark", "bookmarks", marks);
}

bool goToBookmark(Editing& editing, int number)
{
    return showViewpoint(editing, editing.document.editorData("bookmarks"), std::to_string(number).c_str());
}

void rememberViewpoint(const Editing& editing)
{
    const QString& path = editing.document.path();
    if (!editing.document.level() || path.isEmpty() || isResource(path))
        return;
    QVariantMap views = QSettings().value("views").toMap();
    views.removeIf([](const QVariantMap::iterator& view) { return !QFileInfo::exists(view.key()); });
    views[path] = toQString(presentViewpoint(editing).dump());
    QSettings().setValue("views", views);
}

bool showLastViewpoint(Editing& editing)
{
    const QString text = QSettings().value("views").toMap().value(editing.document.path()).toString();
    return showViewpoint(editing, parseJson(text.toStdString()).value_or(Json()), nullptr);
}

} // namespace garrison
