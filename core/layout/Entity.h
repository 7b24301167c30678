#pragma once

#include "core/base/Id.h"
#include "core/layout/EntityFields.h"

#include <variant>

namespace garrison {

enum class OnReset { Restore, Keep };
std::span<const std::string_view> choicesOf(OnReset);

using EntityFields = std::variant<Player, Placer, Volume, TriggerActor, DeathActor, Relay, WaveSpawner, Door,
                                  Destructible, Route, MarkupSet, Markup, NavLink, Checkpoint, Marker, Switch>;

/// An entity's index in its layout.
using EntityId = Id<struct Entity>;

/// Anything that a designer places. Its own `unknown` holds the unknown fields of the whole entity.
struct Entity : Record {
    std::string name;
    std::string id;
    Position position{0};
    double yaw = 0;
    bool enabled = true;
    std::vector<std::string> onlyIn; ///< Variants. Empty for all of them.
    OnReset onReset = OnReset::Restore;
    std::vector<std::string> tags;
    std::string layer;
    std::string note;
    JsonObject custom;
    EntityFields fields = Marker();

    /// An entity with every default, and the id that its name gives.
    static Entity make(Kind kind, std::string name);

    Kind kind() const { return static_cast<Kind>(fields.index()); }

    /// Null if it is of another kind.
    template <typename Fields>
    const Fields* as() const
    {
        return std::get_if<Fields>(&fields);
    }
    template <typename Fields>
    Fields* as()
    {
        return std::get_if<Fields>(&fields);
    }

    /// The properties that every entity has.
    static const PropertyTable& commonTable();
    /// The common properties followed by the kind's. All of them take an Entity as their record.
    static const PropertyTable& table(Kind kind);
    const PropertyTable& table() const { return table(kind()); }

    bool operator==(const Entity&) const = default;
};

/// The facings that turn with it: its own, and those at a route's stops.
std::vector<double*> yawsOf(Entity& entity);

/// The id of an entity that was typed in without one.
std::string idFromName(std::string_view name);

/// With `kind` first.
Json entityToJson(const Entity& entity, Notation notation = Notation::Changed);
/// An error names the entity, if it has a name, and the field.
Result<Entity> entityFromJson(const Json& json);

} // namespace garrison
