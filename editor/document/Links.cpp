#include "editor/document/Links.h"

#include "core/layout/Wiring.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace garrison {

namespace {

template <typename T>
void addOnce(std::vector<T>& list, const T& item)
{
    if (std::ranges::find(list, item) == list.end())
        list.push_back(item);
}

/// Empty for a call that is made as its caller fires.
std::string momentOf(const NamedCall& call)
{
    if (call.moment == Moment::Hurt)
        return fmt::format("at {:g}%", call.percent);
    if (call.moment == Moment::AbilityLands)
        return fmt::format("on {}", call.ability);
    return call.moment == Moment::Alerted ? "on alert" : "";
}

bool connectPlacer(Placer& placer, const Entity& to)
{
    if (to.as<Volume>()) {
        placer.volume = to.name;
        placer.trigger = Trigger::Volume;
    } else if (to.as<Route>()) {
        placer.route = to.name;
        placer.mode = Mode::Patrol;
    } else if (to.as<MarkupSet>()) {
        placer.markupSet = to.name;
    } else if (to.as<Marker>()) {
        placer.reference = to.name;
        placer.trigger = Trigger::Distance;
    } else if (to.as<Placer>() || to.as<Relay>() || has(to.kind(), Trait::Solid)) {
        const bool isAlarm = placer.onAbility.empty();
        addOnce(isAlarm ? placer.onAlert : placer.onAbility.back().targets,
                Call{.to = to.name, .verb = isAlarm && to.as<Placer>() ? Verb::Alert : Verb::Call});
    } else {
        return false;
    }
    return true;
}

} // namespace

std::string captionOf(const Entity& caller, const Entity& other)
{
    std::vector<std::string> captions;
    if (const std::vector<std::string>* needs = needsOf(caller); needs && std::ranges::count(*needs, other.name) > 0)
        captions.emplace_back("needs");
    for (const NamedCall& call : callsOf(caller)) {
        const bool isOrder = takesWith(call.verb);
        const bool isTarget = call.to == other.name && !call.onlyTo;
        if (!isTarget && !(isOrder && call.verb != Verb::UseRules && call.with == other.name))
            continue;
        std::vector<std::string> parts{momentOf(call)};
        if (!isTarget && call.to != caller.name)
            parts.emplace_back(call.to);
        if (isOrder)
            parts.push_back(fmt::format("{} {}", infoOf(effectOf(Kind::Placer, call.verb)).word, call.with));
        else if (call.verb != Verb::Call)
            parts.emplace_back(infoOf(effectOf(other.kind(), call.verb)).word);
        std::erase(parts, "");
        if (!parts.empty())
            addOnce(captions, fmt::format("{}", fmt::join(parts, ": ")));
    }
    return fmt::format("{}", fmt::join(captions, ", "));
}

bool connectTo(Entity& from, const Entity& to)
{
    if (from.name == to.name)
        return false;
    if (auto* placer = from.as<Placer>())
        return connectPlacer(*placer, to);
    if (auto* markup = from.as<Markup>(); markup && to.as<MarkupSet>()) {
        markup->set = to.name;
    } else if (auto* trigger = from.as<TriggerActor>(); trigger && to.as<Volume>()) {
        trigger->volume = to.name;
    } else if (auto* doorman = from.as<WaveSpawner>(); doorman && to.as<Door>()) {
        addOnce(doorman->doors, to.name);
    } else if (auto* spawner = from.as<WaveSpawner>(); spawner && to.as<Placer>()) {
        spawner->waves.resize(std::max<std::size_t>(spawner->waves.size(), 1));
        addOnce(spawner->waves.back(), to.name);
    } else {
        return !has(to.kind(), Trait::Scenery)
            && std::visit(
                [&](auto& fields) {
                    if constexpr (requires { fields.targets; })
                        addOnce(fields.targets, Call{.to = to.name});
                    return requires { fields.targets; };
                },
                from.fields);
    }
    return true;
}

} // namespace garrison
