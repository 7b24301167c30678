#include "core/export/pull/Nodes.h"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace garrison {

std::optional<std::vector<double>> numbersIn(const Json& list, std::size_t count)
{
    if (!list.is_array() || list.size() != count || !std::ranges::all_of(list, &Json::is_number))
        return std::nullopt;
    return list.get<std::vector<double>>();
}

std::optional<Position> pointIn(const Json& list)
{
    const auto parts = numbersIn(list, 3);
    return parts ? std::optional(Position((*parts)[0], (*parts)[1], (*parts)[2])) : std::nullopt;
}

Json pointToJson(Position point)
{
    return {point.x, point.y, point.z};
}

Position scaleOf(const glm::dmat4& transform)
{
    return {glm::length(transform[0]), glm::length(transform[1]), glm::length(transform[2])};
}

void placeRow(PulledRow& row, const glm::dmat4& transform)
{
    row.geometry["position"] = pointToJson(transform[3]);
    row.geometry["yaw"] = glm::degrees(std::atan2(transform[2].x, transform[2].z));
}

NodeReading::NodeReading(std::string file, ScalarReader scalar)
    : m_file(std::move(file))
    , m_scalar(std::move(scalar))
{
}

void NodeReading::addShared(const Json& fields)
{
    for (const Sheet& sheet : blankSheets()) {
        const Json* member = sheet.kind ? nullptr : memberLike(fields, sheet.plural);
        const Json section = member ? unwrapped(*member) : Json();
        if (!section.is_object() || !m_reading.definitionSheets.insert(&sheet).second)
            continue;
        if (sheet.table == &Settings::table()) {
            m_reading.rows.push_back(readRow(sheet, m_file, {}, section, m_scalar));
            continue;
        }
        for (const auto& entry : section.items())
            m_reading.rows.push_back(readRow(sheet, m_file, entry.key(), entry.value(), m_scalar));
    }
}

Result<PulledRow*> NodeReading::addNode(const std::string& name, const Json& fields, const glm::dmat4& transform)
{
    const Json* kindName = memberLike(fields, "kind");
    const auto kind = kindName && kindName->is_string() ? kindNamed(kindName->get<std::string>()) : std::nullopt;
    if (!kind && kindName && memberLike(fields, "id") && memberLike(fields, "on_reset"))
        return fail("the node \"{}\" has the kind {}, and there is none such", name, kindName->dump());
    if (!kind) {
        m_strangers.push_back(name);
        return nullptr;
    }
    PulledRow& row = m_reading.rows.emplace_back(
        readRow(blankSheets()[static_cast<std::size_t>(*kind)], m_file, name, fields, m_scalar));
    row.fields.erase("position");
    row.fields.erase("yaw");
    placeRow(row, transform);
    return &row;
}

Result<Reading> NodeReading::finish(std::string_view advice)
{
    if (m_reading.rows.empty())
        return fail("has none of Garrison's fields. {}", advice);
    if (!m_strangers.empty()) {
        m_reading.notes.push_back(fmt::format(
            "{}: the node \"{}\"{} no entity, and the next export leaves {} out", m_file, m_strangers.front(),
            m_strangers.size() == 1 ? " is" : fmt::format(" and {} more are", m_strangers.size() - 1),
            m_strangers.size() == 1 ? "it" : "them"));
    }
    return std::move(m_reading);
}

} // namespace garrison
