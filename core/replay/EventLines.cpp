#include "core/replay/EventLines.h"

#include "core/layout/json/JsonText.h"

#include <fmt/compile.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <iterator>

namespace garrison {

namespace {

void appendKey(std::string& text, std::string_view key)
{
    text.append(",\"").append(key).append("\":");
}

void appendNumber(std::string& text, std::string_view key, double number)
{
    appendKey(text, key);
    fmt::format_to(std::back_inserter(text), FMT_COMPILE("{}"), withoutNoise(number));
}

void appendText(std::string& text, std::string_view key, std::string_view value)
{
    appendKey(text, key);
    if (std::ranges::all_of(value, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; }))
        text.append("\"").append(value).append("\"");
    else
        text += jsonLine(value);
}

} // namespace

EventLines::EventLines(const World& world)
    : m_world(world)
{
    m_names.setCount(world.entities.count());
}

const std::string& EventLines::quotedName(EntityId entity)
{
    static const std::string kNull = "null";
    if (entity == kNone)
        return kNull;
    if (m_names[entity].empty())
        m_names[entity] = jsonLine(m_world.nameOf(entity));
    return m_names[entity];
}

void EventLines::append(std::string& text, const Event& event)
{
    text.append("{\"frame\":").append(fmt::format_int(event.frame).c_str());
    text.append(",\"event\":\"").append(nameOf(event.kind)).append("\",\"who\":").append(quotedName(event.who));
    for (const Detail detail : detailsOf(event.kind))
        appendDetail(text, event, detail);
    if (event.cause.source == Cause::Source::Call) {
        appendKey(text, "cause");
        text += quotedName(m_world.wiring[event.cause.edge].from);
    }
    text.append("}\n");
}

void EventLines::appendDetail(std::string& text, const Event& event, Detail detail)
{
    const std::string_view key = nameOf(detail);
    const auto appendName = [&](EntityId entity) {
        appendKey(text, key);
        text += quotedName(entity);
    };
    switch (detail) {
    case Detail::Target:
        return appendName(event.target);
    case Detail::By:
        return appendName(event.by);
    case Detail::Markup:
        return appendName(event.place);
    case Detail::Ability:
        return appendText(text, key, abilityOf(m_world, event));
    case Detail::Amount:
        return appendNumber(text, key, event.amount);
    case Detail::Health:
        return appendNumber(text, key, event.health);
    case Detail::Percent:
        return appendNumber(text, key, thresholdOf(m_world, event).percent);
    case Detail::MaterialSlot:
        return appendText(text, key, thresholdOf(m_world, event).materialSlot);
    case Detail::Socket:
        return appendText(text, key, thresholdOf(m_world, event).socket);
    case Detail::Effect:
        return appendText(text, key, thresholdOf(m_world, event).effect);
    case Detail::Armor:
        return appendNumber(text, key, event.armor);
    case Detail::Wave:
        return appendNumber(text, key, event.wave);
    case Detail::Reason:
        return appendText(text, key, reasonOf(m_world, event));
    case Detail::Move:
        return appendText(text, key, moveOf(m_world, event));
    }
}

Json eventToJson(const World& world, const Event& event)
{
    std::string line;
    EventLines(world).append(line, event);
    return Json::parse(line);
}

} // namespace garrison
