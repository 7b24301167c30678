// One reader serves Godot 3 and 4. Both leave out a property that has its default.

#include "core/export/pull/Nodes.h"
#include "core/export/pull/SceneFile.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace garrison {

namespace {

/// Godot saves as few as six significant digits.
constexpr double kGodotPrecision = 6e-6;

Json fromGodotScalar(const Property& property, const Json& value)
{
    const bool isLocal = property.type == ValueType::Vector && property.vectorRole == VectorRole::LocalPoint;
    const auto point = isLocal ? pointIn(value) : std::nullopt;
    return point ? pointToJson(*point * Position(-1, 1, -1)) : value;
}

/// A node faces its -Z.
glm::dmat4 facingOf(const glm::dmat4& transform)
{
    return glm::scale(transform, Position(-1, 1, -1));
}

Json metadataIn(const SceneSection& node)
{
    constexpr std::string_view kPrefix = "metadata/";
    Json fields = node.properties.value("__meta__", Json::object());
    for (const auto& entry : node.properties.items()) {
        if (entry.key().starts_with(kPrefix) && fields.is_object())
            fields[entry.key().substr(kPrefix.size())] = entry.value();
    }
    return fields;
}

class GodotReader {
public:
    explicit GodotReader(const std::string& file)
        : m_reading(file, fromGodotScalar)
    {
    }

    Result<Reading> read(const std::vector<SceneSection>& sections)
    {
        for (const SceneSection& section : sections) {
            if (section.tag == "sub_resource")
                m_resources[section.attributes.value("id", Json()).dump()] = &section;
            if (const Result<> placed = section.tag == "node" ? place(section) : Result<>(); !placed)
                return failIn(fmt::format("the node \"{}\"", section.attribute("name")), placed.error());
        }
        for (const std::string& path : m_order) {
            if (const Result<> added = add(path); !added)
                return fail(added.error());
        }
        return m_reading.finish("It is not the scene that was exported.");
    }

private:
    struct Node {
        const SceneSection* section;
        glm::dmat4 transform; ///< In the space that the scene is instanced in.
    };

    Result<> place(const SceneSection& section)
    {
        const auto n = numbersIn(section.properties.value("transform", Json{1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}), 12);
        // A 2D node's is shorter, and of no account.
        if (!n && metadataIn(section).contains("kind"))
            return fail("its transform must be 12 numbers");
        glm::dmat4 own(1);
        for (int column = 0; n && column < 4; ++column) {
            for (int row = 0; row < 3; ++row)
                own[column][row] = (*n)[static_cast<std::size_t>(column == 3 ? 9 + row : row * 3 + column)];
        }
        const std::string parent = section.attribute("parent");
        std::string path = parent.empty() ? "." : (parent == "." ? "" : parent + '/') + section.attribute("name");
        // Godot would rename the second of two that were pasted in a text editor.
        while (m_nodes.contains(path))
            path += '@';
        const Node* above = findNamed(m_nodes, parent);
        m_nodes[path] = {&section, above ? above->transform * own : own};
        m_order.push_back(std::move(path));
        return {};
    }

    Result<> add(const std::string& path)
    {
        const Node& node = m_nodes.at(path);
        const Json fields = metadataIn(*node.section);
        if (fields.contains("settings") || path == ".")
            m_reading.addShared(fields);
        if (path == "." || (m_parts.contains(path) && !fields.contains("kind")))
            return {};
        return m_reading.addNode(node.section->attribute("name"), fields, facingOf(node.transform))
            .map([&](PulledRow* row) {
                if (row)
                    readGeometry(*row, path);
            });
    }

    const SceneSection* resourceOf(const Node& node, const char* property) const
    {
        const Json reference = node.section->properties.value(property, Json());
        const auto* found =
            reference.is_array() && reference.size() == 1 ? findNamed(m_resources, reference[0].dump()) : nullptr;
        return found ? *found : nullptr;
    }

    void readGeometry(PulledRow& row, const std::string& path)
    {
        const Node& node = m_nodes.at(path);
        if (const SceneSection* curve = resourceOf(node, "curve"); curve && row.sheet->kind == Kind::Route)
            readCurve(row, *curve, node.transform);
        if (node.section->attribute("type") == "NavigationLink3D" && row.sheet->kind == Kind::NavLink)
            readLink(row, node);
        if (!row.sheet->table->find("size"))
            return;
        m_parts.insert({path + "/Shape", path + "/Mesh"});
        const Node* child = findNamed(m_nodes, path + "/Shape");
        if (const SceneSection* shape = child ? resourceOf(*child, "shape") : nullptr)
            readShape(row, *shape, child->transform);
    }

    static void readLink(PulledRow& row, const Node& node)
    {
        const Json& own = node.section->properties;
        for (const auto& [field, end] : {std::pair("position", "start_position"), std::pair("to", "end_position")}) {
            const Position local = pointIn(own.value(end, Json())).value_or(Position(0));
            row.geometry[field] = pointToJson(node.transform * glm::dvec4(local, 1));
        }
        row.geometry["enabled"] = own.value("enabled", Json(true));
        row.geometry["two_way"] = own.value("bidirectional", Json(true));
    }

    /// The shape is what a designer sees and drags, so the entity goes where that is.
    static void readShape(PulledRow& row, const SceneSection& shape, const glm::dmat4& transform)
    {
        const std::string type = shape.attribute("type");
        const bool isVolume = row.sheet->kind == Kind::Volume;
        const Position scale = scaleOf(transform);
        if (type.starts_with("BoxShape")) {
            const bool isHalved = type == "BoxShape";
            const Position written =
                pointIn(shape.properties.value(isHalved ? "extents" : "size", Json())).value_or(Position(1));
            const Position size = written * (isHalved ? 2.0 : 1.0);
            placeRow(row, facingOf(glm::translate(transform, Position(0, -size.y / 2, 0))));
            row.geometry["size"] = pointToJson(size * scale);
            if (isVolume)
                row.geometry["shape"] = "box";
        } else if (type.starts_with("SphereShape") && isVolume) {
            const Json radius = shape.properties.value("radius", Json(type == "SphereShape" ? 1 : 0.5));
            placeRow(row, facingOf(transform));
            row.geometry["shape"] = "sphere";
            row.geometry["radius"] =
                radius.is_number() ? Json(radius.get<double>() * std::max({scale.x, scale.y, scale.z})) : radius;
        }
    }

    static void readCurve(PulledRow& row, const SceneSection& curve, const glm::dmat4& transform)
    {
        constexpr std::size_t kStride = 9; // Two handles, and then the point.
        const Json data = curve.properties.value("_data", Json());
        const Json* list = memberLike(data, "points");
        const auto numbers = list ? numbersIn(*list, list->size()) : std::nullopt;
        if (!numbers)
            return;
        Json points = Json::array();
        for (std::size_t end = kStride; end <= numbers->size(); end += kStride) {
            const glm::dvec4 local((*numbers)[end - 3], (*numbers)[end - 2], (*numbers)[end - 1], 1);
            points.push_back(pointToJson(transform * local));
        }
        // The export closes a loop with a copy of its first point.
        const auto isClosed = [](const Json& all) {
            return all.is_array() && all.size() > 3 && all.front() == all.back();
        };
        if (isClosed(points) && (row.text("repeat") == "loop" || !isClosed(row.fields.value("points", Json()))))
            points.erase(points.size() - 1);
        row.geometry["points"] = std::move(points);
    }

    NodeReading m_reading;
    Named<const SceneSection*> m_resources;
    Named<Node> m_nodes; ///< By path.
    std::vector<std::string> m_order;
    std::set<std::string> m_parts; ///< The paths of the children that the export gives an entity.
};

Result<Reading> readGodot(const std::string& file, std::string_view bytes)
{
    return parseSceneFile(bytes).and_then([&](const auto& sections) { return GodotReader(file).read(sections); });
}

} // namespace

const ExportReader kGodotReader{readGodot, {.precision = kGodotPrecision}};

} // namespace garrison
