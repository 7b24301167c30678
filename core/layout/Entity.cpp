#include "core/layout/Entity.h"

#include "core/base/Hash.h"
#include "core/layout/Mistakes.h"
#include "core/layout/PropertyBuilder.h"

namespace garrison {

namespace {

constexpr std::size_t kKindCount = std::variant_size_v<EntityFields>;
static_assert(kKindCount == static_cast<std::size_t>(Kind::Switch) + 1, "Each kind needs its fields");

template <std::size_t... Index>
EntityFields defaultFields(Kind kind, std::index_sequence<Index...>)
{
    static const std::array<EntityFields, kKindCount> all{EntityFields(std::in_place_index<Index>)...};
    return all[static_cast<std::size_t>(kind)];
}

const Record& kindFieldsOf(const Record& entity)
{
    return std::visit([](const Record& fields) -> const Record& { return fields; },
                      static_cast<const Entity&>(entity).fields);
}

Record& kindFieldsOf(Record& entity)
{
    return std::visit([](Record& fields) -> Record& { return fields; }, static_cast<Entity&>(entity).fields);
}

/// A property of one kind's struct, made to take the whole entity.
Property onEntity(const Property& inner)
{
    Property outer = inner;
    outer.get = [&inner](const Record& entity, Notation notation) { return inner.get(kindFieldsOf(entity), notation); };
    outer.assign = [&inner](Record& entity, const Json& value) { inner.assign(kindFieldsOf(entity), value); };
    if (inner.applies)
        outer.applies = [&inner](const Record& entity) { return inner.applies(kindFieldsOf(entity)); };
    if (inner.fallback)
        outer.fallback = [&inner](const Record& entity) { return inner.fallback(kindFieldsOf(entity)); };
    return outer;
}

struct KindTables {
    KindTables()
    {
        for (std::size_t i = 0; i < kKindCount; ++i) {
            defaults[i].fields = defaultFields(static_cast<Kind>(i), std::make_index_sequence<kKindCount>());
            tables[i] = buildTable(defaults[i], {}, &Entity::commonTable());
            const PropertyTable* own =
                std::visit([](const auto& fields) { return &fields.table(); }, defaults[i].fields);
            for (const Property& property : own->properties)
                tables[i].properties.push_back(onEntity(property));
        }
    }

    std::array<Entity, kKindCount> defaults;
    std::array<PropertyTable, kKindCount> tables;
};

} // namespace

std::span<const std::string_view> choicesOf(OnReset)
{
    static constexpr std::string_view kNames[] = {"restore", "keep"};
    return kNames;
}

Entity Entity::make(Kind kind, std::string name)
{
    Entity entity = static_cast<const Entity&>(*table(kind).defaults);
    entity.id = idFromName(name);
    entity.name = std::move(name);
    return entity;
}

const PropertyTable& Entity::commonTable()
{
    using E = Entity;
    static const PropertyTable table = tableFor<E>({
        property("name", &E::name).required().help("Unique in the layout. References are written as names."),
        property("id", &E::id)
            .help("Stays the same through a rename, so that merges and engine imports can follow it."),
        property("position", &E::position).help("A character's feet, or the centre of a box's bottom face."),
        property("yaw", &E::yaw).unit("°").help("Its facing: 0 is +Z and 90 is +X."),
        property("enabled", &E::enabled).help("A disabled entity does nothing until it is told to `enable`."),
        property("only_in", &E::onlyIn)
            .names(Names::Variant)
            .help("The variants that have it, or empty for all. In the others it is disabled for good."),
        property("on_reset", &E::onReset).help("Whether a player's respawn puts it back as authored."),
        property("tags", &E::tags).help("Words that filters and searches can match."),
        property("layer", &E::layer).help("The editor layer that hides and locks it."),
        property("note", &E::note).help("Free text for the team."),
        property("custom", &E::custom).help("The game's own data, passed to every export."),
    });
    return table;
}

const PropertyTable& Entity::table(Kind kind)
{
    static const KindTables all;
    return all.tables[static_cast<std::size_t>(kind)];
}

std::vector<double*> yawsOf(Entity& entity)
{
    std::vector<double*> yaws{&entity.yaw};
    if (auto* route = entity.as<Route>()) {
        for (RouteStop& stop : route->stops) {
            if (stop.yaw)
                yaws.push_back(&*stop.yaw);
        }
    }
    return yaws;
}

std::string idFromName(std::string_view name)
{
    return Hash().add(name).hex();
}

Json entityToJson(const Entity& entity, Notation notation)
{
    Json json{{"kind", infoOf(entity.kind()).name}, {"name", entity.name}, {"id", entity.id}};
    json["position"] = Codec<Position>::write(entity.position, notation);
    json.update(entity.table().write(entity, notation));
    return json;
}

Result<Entity> entityFromJson(const Json& json)
{
    if (!json.is_object())
        return fail("an entity must be an object in braces");
    const std::string name = json.contains("name") && json["name"].is_string() ? json["name"].get<std::string>() : "";
    const auto placeAs = [&](std::string_view what) {
        return name.empty() ? std::string(what) : fmt::format("{} \"{}\"", what, name);
    };

    const Json kindName = json.value("kind", Json());
    const auto kind = kindNamed(kindName.is_string() ? kindName.get<std::string>() : "");
    if (!kind) {
        std::string kinds;
        for (const KindInfo& info : allKinds())
            kinds += fmt::format("{}, ", info.name);
        return fail("{}: kind must be one of {}not {}", placeAs("entity"), kinds, kindName.dump());
    }

    Json fields = json;
    fields.erase("kind");
    Entity entity = Entity::make(*kind, name);
    if (const auto read = entity.table().read(entity, fields); !read)
        return failEachIn(placeAs(infoOf(*kind).name), read.error());
    if (name.empty())
        return fail("{}: name must not be empty", placeAs(infoOf(*kind).name));
    if (entity.id.empty())
        entity.id = idFromName(name);
    return entity;
}

} // namespace garrison
