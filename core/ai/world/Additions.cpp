#include "core/ai/Additions.h"

#include "core/layout/References.h"
#include "core/layout/json/JsonText.h"

#include <nlohmann/json.hpp>

namespace garrison {

namespace {

bool existsFor(const World& world, const Entity& added, const Property& property, const std::string& name)
{
    if (property.names == Names::AbilitySet)
        return findNamed(world.definitions.abilitySets, name) != nullptr;
    if (property.names == Names::AiRules)
        return world.findRules(name) != kNone;
    if (property.names != Names::Entity)
        return true;
    const auto authored = std::span(world.layout.entities).first(static_cast<std::size_t>(world.authoredCount));
    const auto found = std::ranges::find(authored, name, &Entity::name);
    const Entity* entity = name == added.name ? &added : (found == authored.end() ? nullptr : &*found);
    return entity && (property.kinds.empty() || std::ranges::count(property.kinds, entity->kind()) > 0);
}

Result<> checkReferencesOf(const World& world, const Entity& added)
{
    Result<> checked;
    forEachValue(added.table(), added, [&](const Property& property, const Json& value) {
        const std::string name = value.is_string() ? value.get<std::string>() : "";
        if (checked && !name.empty() && !existsFor(world, added, property, name))
            checked = fail("{}: the layout has no {} \"{}\"", property.name, nounFor(property), name);
    });
    return checked;
}

Result<> checkNavMeshFor(const World& world, const Entity& added)
{
    if (const auto* placer = added.as<Placer>(); placer && !world.enemyTypesInPlay.contains(placer->enemy))
        return fail("enemy: \"{}\" is not a type that the layout defines, includes or places", placer->enemy);
    const auto* player = added.as<Player>();
    if (player && std::ranges::count(world.meshes, agentSizeOf(*player, world.settings().nav), &NavMesh::agent) == 0)
        return fail("there is no navmesh for the radius {:g} and the height {:g}. Define an enemy type of that size.",
                    player->radius, player->height);
    return {};
}

Result<Json> partsOfAddition(std::string_view text)
{
    Result<Json> parts = parseJson(text);
    if (!parts || !parts->is_array() || parts->size() != 3 || !(*parts)[0].is_string() || !(*parts)[2].is_object()
        || std::ranges::count(choicesOf(AddedKind()), (*parts)[0].get<std::string>()) == 0)
        return fail("an added entity is damaged");
    return parts;
}

} // namespace

std::string additionTextOf(const Step& step)
{
    const Json text = Json::array({nameOf(step.added.value_or(AddedKind::Marker)), step.who, step.fields.toJson()});
    return text.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Result<Step> stepAdding(std::string_view text)
{
    return partsOfAddition(text).and_then([](const Json& parts) {
        Step step;
        return Step::table()
            .read(step, {{"frame", 0}, {"do", "add"}, {"kind", parts[0]}, {"who", parts[1]}, {"fields", parts[2]}})
            .map([&] { return step; });
    });
}

Result<Entity> entityAddedBy(const World& world, std::string_view text)
{
    const Result<Json> parts = partsOfAddition(text);
    if (!parts)
        return fail(parts.error());
    Json json = (*parts)[2];
    for (const char* key : {"kind", "name", "position", "yaw"}) {
        if (json.contains(key))
            return fail("fields: leave out \"{}\", which the step itself gives", key);
    }
    json["kind"] = (*parts)[0];
    json["name"] = (*parts)[1];
    Result<Entity> entity = entityFromJson(json);
    if (entity && !entity->onlyIn.empty())
        return fail("fields: leave out \"only_in\": an added entity is in the variant that is being played");
    if (!entity)
        return entity;
    if (!entity->unknown.isEmpty())
        return fail("fields: a {} has no field \"{}\"", infoOf(entity->kind()).name,
                    entity->unknown.toJson().begin().key());
    const Result<> checked =
        checkNavMeshFor(world, *entity).and_then([&] { return checkReferencesOf(world, *entity); });
    return checked ? entity : fail(checked.error());
}

} // namespace garrison
