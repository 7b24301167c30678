#include "editor/tools/Catalogue.h"

#include "core/base/EmbeddedFile.h"
#include "core/layout/json/JsonText.h"
#include "editor/document/Keys.h"
#include "editor/tools/Tools.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <nlohmann/json.hpp>

namespace garrison {

std::span<const EmbeddedFile> templateFiles();

namespace {

CatalogueItem enemyItem(const std::string& name, const EnemyType& type, const QIcon& portrait)
{
    const std::string figures =
        fmt::format("{:g} health, {:g} m/s, sees {:g} m", type.health, type.speed, type.aiRange);
    return {kCatalogueSections[0], toQString(name), portrait.isNull() ? kindIcon(Kind::Placer) : portrait,
            toQString(type.note.empty() ? figures : type.note + '\n' + figures), [name](Editing& editing) {
                editing.setTool(makePlaceTool(editing, toQString(name), {{makePlacer(name)}, {}}));
            }};
}

CatalogueItem kindItem(const KindInfo& info)
{
    return {kCatalogueSections[1], toQString(info.title), kindIcon(info.kind), toQString(info.help),
            [&info](Editing& editing) {
                if (has(info.kind, Trait::Path))
                    editing.setTool(makePathTool(editing, info.kind));
                else
                    editing.setTool(makePlaceTool(editing, toQString(info.title),
                                                  {{Entity::make(info.kind, std::string(info.name))}, {}}));
            }};
}

CatalogueItem keyItem()
{
    return {kCatalogueSections[1], "Key", themeIcon("key", infoOf(Kind::Switch).colour),
            "A switch that a player picks up. Link it to a door, and the door gets a lock that needs it.",
            [](Editing& editing) {
                editing.setTool(makePlaceTool(editing, "Key", {{makeKey()}, {}}));
            }};
}

CatalogueItem templateItem(const std::string& name, const Json& json, bool isOwn)
{
    const auto take = [name, json, isOwn](Editing& editing) {
        auto group = Group::fromJson(json);
        if (!group) {
            editing.workbench.showError("The template cannot be used", toQString(name + ": " + group.error().message));
            return;
        }
        for (Entity& entity : group->entities) {
            if (auto* placer = entity.as<Placer>(); placer && placer->enemy.empty())
                placer->enemy = defaultEnemy(editing.document);
        }
        editing.setTool((isOwn ? makePlaceTool : makeFittingTool)(editing, toQString(name), std::move(*group)));
    };
    const bool hasNote = json.contains("note") && json["note"].is_string();
    return {kCatalogueSections[2],
            toQString(name),
            themeIcon("template", isOwn ? theme::kAccent : theme::kText),
            hasNote ? toQString(json["note"].get<std::string>()) : "Kept with this layout. A right click removes it.",
            take,
            isOwn};
}

Json ownTemplates(const Document& document)
{
    const Json templates = document.editorData("templates");
    return templates.is_object() ? templates : Json::object();
}

} // namespace

Entity makePlacer(const std::string& enemy)
{
    Entity placer = Entity::make(Kind::Placer, enemy.empty() ? "placer" : enemy);
    placer.as<Placer>()->enemy = enemy;
    return placer;
}

std::string defaultEnemy(const Document& document)
{
    if (const Entity* current = document.current(); current && current->as<Placer>())
        return current->as<Placer>()->enemy;
    for (int index = document.count() - 1; index >= 0; --index) {
        if (const auto* placer = document.entity(index).as<Placer>())
            return placer->enemy;
    }
    return "knight";
}

std::vector<CatalogueItem> catalogueOf(Editing& editing)
{
    const Document& document = editing.document;
    std::vector<CatalogueItem> items;
    for (const auto& [name, type] : document.definitions().enemyTypes)
        items.push_back(enemyItem(name, type, editing.models.portrait(type)));
    for (const KindInfo& info : allKinds()) {
        if (info.kind != Kind::Placer)
            items.push_back(kindItem(info));
    }
    items.push_back(keyItem());
    static const Json builtIn = parseJson(templateFiles().front().text).value();
    for (const auto& [name, json] : builtIn.items())
        items.push_back(templateItem(name, json, false));
    const Json own = ownTemplates(document);
    for (const auto& [name, json] : own.items())
        items.push_back(templateItem(name, json, true));
    return items;
}

void saveTemplate(Document& document, const std::string& name)
{
    // It stays in this layout, which has the definitions.
    Group group{copySelection(document).entities, {}};
    const Motion toOrigin{-group.foot()};
    for (Entity& entity : group.entities)
        toOrigin.applyTo(entity);
    Json templates = ownTemplates(document);
    templates[name] = group.toJson();
    document.setEditorData("Save template", "templates", templates);
}

void removeTemplate(Document& document, const std::string& name)
{
    Json templates = ownTemplates(document);
    templates.erase(name);
    document.setEditorData("Remove template", "templates", templates);
}

} // namespace garrison
