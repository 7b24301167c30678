#include "core/replay/EventLines.h"

#include "core/layout/files/JsonText.h"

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

const std::string& EventLines::quotedName(int entity)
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
    appendDetails(text, event);
    text.append("}\n");
}

void EventLines::appendDetails(std::string& text, const Event& event)
{
    const auto appendOther = [&](std::string_view key) {
        appendKey(text, key);
        text += quotedName(event.other);
    };
    switch (event.kind) {
    case EventKind::SpawnFailed:
        return appendText(text, "reason", spawnFailureOf(m_world, event));
    case EventKind::Ability:
        appendText(text, "ability", abilityOf(m_world, event));
        [[fallthrough]];
    case EventKind::TargetChanged:
        return appendOther("target");
    case EventKind::Damaged:
    case EventKind::Healed:
        appendOther("by");
        appendNumber(text, "amount", event.amount);
        return appendNumber(text, "health", event.value);
    case EventKind::Threshold: {
        const Threshold& threshold = thresholdOf(m_world, event);
        appendNumber(text, "percent", threshold.percent);
        appendText(text, "material_slot", threshold.materialSlot);
        appendText(text, "socket", threshold.socket);
        appendText(text, "effect", threshold.effect);
        return appendNumber(text, "armor", event.value);
    }
    case EventKind::Died:
        return appendOther("by");
    case EventKind::WaveStarted:
        return appendNumber(text, "wave", event.index);
    case EventKind::MarkupChosen:
        return appendOther("markup");
    default:
        return;
    }
}

Json eventToJson(const World& world, const Event& event)
{
    std::string line;
    EventLines(world).append(line, event);
    return Json::parse(line);
}

} // namespace garrison
