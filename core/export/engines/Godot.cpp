// Godot has our axes, but a node faces its -Z.

#include "core/export/engines/EngineNames.h"
#include "core/export/engines/GodotText.h"

#include <fmt/ranges.h>

namespace garrison {

namespace {

class GodotScene {
public:
    GodotScene(const ExportSource& source, bool isGodot4)
        : m_source(source)
        , m_isGodot4(isGodot4)
    {
        std::vector<std::string> names;
        names.reserve(source.layout.entities.size());
        for (const Entity& entity : source.layout.entities)
            names.push_back(entity.name);
        m_nodeNames = engineNames(names, {.forbidden = ".:@/\"%\\"});
        addRoot();
        for (const Entity& entity : source.layout.entities)
            addEntity(entity);
    }

    std::string text() const
    {
        return fmt::format("[gd_scene load_steps={} format={}]\n{}{}", m_resourceCount + 1, pick("2", "3"), m_resources,
                           m_nodes);
    }

private:
    const char* pick(const char* godot3, const char* godot4) const { return m_isGodot4 ? godot4 : godot3; }
    /// Godot 4 added "3D" to most class names.
    std::string className(std::string_view name) const { return fmt::format("{}{}", name, pick("", "3D")); }

    std::string transform(Position at, double yaw) const
    {
        const double s = sinDegrees(yaw);
        const double c = cosDegrees(yaw);
        return fmt::format("transform = {}({}, 0, 1, 0, {}, {})\n", className("Transform"), godotNumbers({c, 0, s}),
                           godotNumbers({-s, 0, c}), godotNumbers(at));
    }

    static Position inNodeSpace(const Entity& entity, Position world)
    {
        const Position v = world - entity.position;
        const double s = sinDegrees(entity.yaw);
        const double c = cosDegrees(entity.yaw);
        return {v.z * s - v.x * c, v.y, -v.x * s - v.z * c};
    }

    std::string addResource(const std::string& type, const std::string& body)
    {
        const std::string id = fmt::format("{0}{1}{0}", pick("", "\""), ++m_resourceCount);
        m_resources += fmt::format("\n[sub_resource type=\"{}\" id={}]\n{}\n", type, id, body);
        return fmt::format("SubResource({})", id);
    }

    void addMetadata(const GodotFields& fields)
    {
        m_nodes += pick("__meta__ = {\n", "");
        for (const auto& [key, value] : fields) {
            m_nodes +=
                m_isGodot4 ? fmt::format("metadata/{} = {}\n", key, value) : fmt::format("\"{}\": {},\n", key, value);
        }
        m_nodes += pick("}\n", "");
    }

    void addRoot()
    {
        m_nodes += fmt::format("\n[node name=\"Layout\" type=\"{}\"]\n", pick("Spatial", "Node3D"));
        GodotFields metadata{{"settings", godotDictionary(godotFields(Settings::table(), m_source.layout.settings))}};
        for (const Sheet& sheet : m_source.sheets()) {
            if (sheet.kind || sheet.table == &Settings::table())
                continue;
            GodotFields definitions;
            for (const SheetRow& row : sheet.rows)
                definitions.emplace_back(row.name, godotDictionary(godotFields(*sheet.table, *row.record)));
            metadata.emplace_back(sheet.plural, godotDictionary(definitions));
        }
        addMetadata(metadata);
    }

    std::string nodeType(Kind kind) const
    {
        if (kind == Kind::Volume)
            return className("Area");
        if (has(kind, Trait::Solid))
            return className("StaticBody");
        if (kind == Kind::Route)
            return className("Path");
        return pick("Position3D", kind == Kind::NavLink ? "NavigationLink3D" : "Marker3D");
    }

    GodotFields metadataOf(const Entity& entity) const
    {
        GodotFields fields = godotFields(entity.table(), entity);
        fields.emplace(fields.begin(), "kind", godotString(infoOf(entity.kind()).name));
        GodotFields links;
        for (const std::string& name : linksOf(entity)) {
            if (const std::string* node = findNamed(m_nodeNames, name))
                links.emplace_back(name, fmt::format("NodePath({})", godotString("../" + *node)));
        }
        fields.emplace_back("links", godotDictionary(links));
        if (const auto* placer = entity.as<Placer>()) {
            const EnemyType* type = findNamed(m_source.layout.definitions.enemyTypes, placer->enemy);
            fields.emplace_back("enemy_scene", godotString(type ? type->engine.godot : ""));
        }
        return fields;
    }

    std::string addCurve(const Entity& entity, const Route& route)
    {
        std::vector<std::string> points;
        points.reserve(route.points.size() + 1);
        for (const Position& point : route.points)
            points.push_back("0, 0, 0, 0, 0, 0, " + godotNumbers(inNodeSpace(entity, point))); // No handles.
        if (route.repeat == Repeat::Loop && points.size() > 2)
            points.push_back(points.front());
        return addResource("Curve3D",
                           fmt::format(R"(_data = {{"points": {}({}), "tilts": {}({})}})",
                                       pick("PoolVector3Array", "PackedVector3Array"), fmt::join(points, ", "),
                                       pick("PoolRealArray", "PackedFloat32Array"),
                                       fmt::join(std::vector<int>(points.size()), ", ")));
    }

    void addChild(const Entity& entity, std::string_view name, std::string_view type, const std::string& body)
    {
        m_nodes += fmt::format("\n[node name=\"{}\" type=\"{}\" parent={}]\n{}", name, className(type),
                               godotString(m_nodeNames.at(entity.name)), body);
    }

    void addShape(const Entity& entity, const std::string& shape, double lift, bool isOn)
    {
        addChild(entity, "Shape", "CollisionShape",
                 fmt::format("{}shape = {}\ndisabled = {}\n", transform({0, lift, 0}, 0), shape, !isOn));
    }

    /// Godot's boxes are centred, and in Godot 3 measured by half.
    void addBox(const Entity& entity, Position size, bool isOn)
    {
        const std::string field =
            fmt::format("{} = Vector3({})", pick("extents", "size"), godotNumbers(m_isGodot4 ? size : size / 2.0));
        addShape(entity, addResource(className("BoxShape"), field), size.y / 2, isOn);
    }

    void addSolid(const Entity& entity, Position size, bool isStanding)
    {
        addBox(entity, size, isStanding);
        const std::string mesh =
            addResource(pick("CubeMesh", "BoxMesh"), fmt::format("size = Vector3({})", godotNumbers(size)));
        addChild(entity, "Mesh", "MeshInstance",
                 fmt::format("{}visible = {}\nmesh = {}\n", transform({0, size.y / 2, 0}, 0), isStanding, mesh));
    }

    void addEntity(const Entity& entity)
    {
        m_nodes += fmt::format("\n[node name={} type=\"{}\" parent=\".\" groups=[\"garrison_{}\"]]\n{}",
                               godotString(m_nodeNames.at(entity.name)), nodeType(entity.kind()),
                               infoOf(entity.kind()).name, transform(entity.position, entity.yaw + 180));
        if (const auto* route = entity.as<Route>())
            m_nodes += fmt::format("curve = {}\n", addCurve(entity, *route));
        if (const auto* link = entity.as<NavLink>(); link && m_isGodot4) {
            m_nodes += fmt::format("enabled = {}\nbidirectional = {}\nend_position = Vector3({})\n", entity.enabled,
                                   link->twoWay, godotNumbers(inNodeSpace(entity, link->to)));
        }
        addMetadata(metadataOf(entity));

        if (const auto* volume = entity.as<Volume>(); volume && volume->shape == Shape::Box) {
            addBox(entity, volume->size, entity.enabled);
        } else if (volume) {
            addShape(entity, addResource(className("SphereShape"), fmt::format("radius = {}", volume->radius)), 0,
                     entity.enabled);
        } else if (const auto* door = entity.as<Door>()) {
            addSolid(entity, door->size, entity.enabled && !door->open);
        } else if (const auto* wall = entity.as<Destructible>()) {
            addSolid(entity, wall->size, entity.enabled && wall->standing);
        }
    }

    const ExportSource& m_source;
    bool m_isGodot4;
    Named<std::string> m_nodeNames;
    int m_resourceCount = 0;
    std::string m_resources;
    std::string m_nodes;
};

} // namespace

std::vector<ExportFile> exportGodot3(const ExportSource& source)
{
    return {{"layout.tscn", GodotScene(source, false).text()}};
}

std::vector<ExportFile> exportGodot4(const ExportSource& source)
{
    return {{"layout.tscn", GodotScene(source, true).text()}};
}

} // namespace garrison
