#include "core/layout/LevelSource.h"

#include "core/layout/PropertyBuilder.h"

#include <array>

namespace garrison {

constexpr std::array<std::string_view, 5> kUnitNames{"m", "cm", "mm", "in", "ft"};
constexpr std::array<double, 5> kUnitLengths{1, 0.01, 0.001, 0.0254, 0.3048};

template <>
struct Codec<LengthUnit> {
    static void describe(Property& property)
    {
        property.type = ValueType::Number;
        property.choices = kUnitNames;
    }
    static Json write(LengthUnit unit, Notation notation)
    {
        return unit.name().empty() ? Codec<double>::write(unit.metres, notation) : Json(unit.name());
    }
    static LengthUnit read(const Json& json)
    {
        return json.is_string() ? LengthUnit::named(json.get<std::string>()).value_or(LengthUnit())
                                : LengthUnit{json.get<double>()};
    }
};

std::span<const std::string_view> LengthUnit::names()
{
    return kUnitNames;
}

std::optional<LengthUnit> LengthUnit::named(std::string_view name)
{
    for (std::size_t i = 0; i < kUnitNames.size(); ++i) {
        if (equalsIgnoringCase(kUnitNames[i], name))
            return LengthUnit{kUnitLengths[i]};
    }
    return std::nullopt;
}

std::string_view LengthUnit::name() const
{
    for (std::size_t i = 0; i < kUnitNames.size(); ++i) {
        if (kUnitLengths[i] == metres)
            return kUnitNames[i];
    }
    return {};
}

std::span<const std::string_view> choicesOf(UpAxis)
{
    static constexpr std::string_view kNames[] = {"y", "z"};
    return kNames;
}

std::span<const std::string_view> choicesOf(ForwardAxis)
{
    static constexpr std::string_view kNames[] = {"file", "x", "-x", "y", "-y", "z", "-z"};
    return kNames;
}

std::span<const std::string_view> choicesOf(NodeRole)
{
    static constexpr std::string_view kNames[] = {"solid", "visible_only", "collision_only", "ignored"};
    return kNames;
}

const PropertyTable& NodeRule::table()
{
    static const PropertyTable table = tableFor<NodeRule>({
        property("node", &NodeRule::node).required().help("The name of a node in the mesh file."),
        property("role", &NodeRule::role)
            .required()
            .help("Whether it is drawn, and whether it stops rays and carries navmesh."),
    });
    return table;
}

const PropertyTable& MeshSource::table()
{
    using M = MeshSource;
    static const PropertyTable table = tableFor<M>({
        property("mesh", &M::mesh).required().names(Names::File).help("The mesh file."),
        property("unit", &M::unit)
            .between(1e-6, 1e6)
            .help("The mesh file's unit, by name or in metres. By default what the file says, or else `m`."),
        property("up", &M::up).help("The mesh file's up axis. By default what the file says, or else `y`."),
        property("forward", &M::forward)
            .help("The mesh file's axis that becomes +Z. `file` follows an FBX's front axis, as engines do, and new "
                  "layouts have it. By default only the up axis is applied."),
        property("nodes", &M::nodes).help("Nodes whose role is not the one that their name and shape give."),
    });
    return table;
}

const PropertyTable& LevelSource::table()
{
    static const PropertyTable table = tableFor<LevelSource>(
        {property("more", &LevelSource::more).help("Further mesh files of the same level.")}, &MeshSource::table());
    return table;
}

LevelSource LevelSource::following(std::string mesh)
{
    LevelSource source;
    source.mesh = std::move(mesh);
    source.forward = ForwardAxis::File;
    return source;
}

std::vector<MeshSource> LevelSource::files() const
{
    std::vector<MeshSource> all{static_cast<const MeshSource&>(*this)};
    all.insert(all.end(), more.begin(), more.end());
    return all;
}

} // namespace garrison
