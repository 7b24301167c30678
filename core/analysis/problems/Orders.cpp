// Orders that lack what they need, and stops that a route does not have.

#include "core/analysis/problems/Site.h"

#include <algorithm>

namespace garrison {

namespace {

QuickFix fixCalls(std::string title, const Entity& entity, const std::function<void(std::vector<Call>&)>& change)
{
    return fixEntity(std::move(title), entity, [change](Entity& changed) {
        const auto changeTargets = [&](auto& owner) {
            if constexpr (requires { owner.targets; })
                change(owner.targets);
        };
        std::visit(changeTargets, changed.fields);
        if (auto* placer = changed.as<Placer>()) {
            std::ranges::for_each(placer->onHealth, changeTargets);
            std::ranges::for_each(placer->onAbility, changeTargets);
            change(placer->onAlert);
        }
    });
}

void checkWith(Survey& survey, const Entity& entity, const NamedCall& call)
{
    const auto report = [&](Severity severity, const char* code, std::string_view fault) -> Problem& {
        return survey.report(severity, code, &entity,
                             fmt::format("{}: {} to \"{}\" {}", call.field, nameOf(call.verb), call.to, fault));
    };
    const auto removal = [&] {
        return fixCalls(
            "Remove the order", entity,
            [to = std::string(call.to), verb = call.verb, with = std::string(call.with)](std::vector<Call>& calls) {
                std::erase_if(
                    calls, [&](const Call& each) { return each.to == to && each.verb == verb && each.with == with; });
            });
    };
    if (takesWith(call.verb) && call.with.empty()) {
        report(Severity::Error, "missing-reference", "has no with, so it does nothing").fix = removal();
    } else if (call.verb == Verb::Follow && call.with == call.to) {
        report(Severity::Warning, "follows-itself", "has it follow itself").fix = removal();
    } else if (!takesWith(call.verb) && !call.with.empty()) {
        report(Severity::Warning, "idle-field", "takes no with").fix =
            fixCalls("Reset it", entity, [](std::vector<Call>& calls) {
                for (Call& each : calls)
                    each.with = takesWith(each.verb) ? each.with : "";
            });
    }
}

} // namespace

void checkOrders(Survey& survey)
{
    for (const Entity& entity : survey.layout.entities) {
        for (const NamedCall& call : callsOf(entity))
            checkWith(survey, entity, call);
    }
}

void checkStops(Survey& survey)
{
    survey.forEach<Route>([&](const Entity& entity, const Route& route) {
        const Site<Route> site = siteOf(entity, route);
        std::set<int> seen;
        for (const RouteStop& stop : route.stops) {
            const int point = stop.point;
            if (!seen.insert(point).second) {
                site.report(survey, Severity::Warning, "listed-twice",
                            fmt::format("has more than one stop at point {}", point));
            } else if (point >= std::ssize(route.points)) {
                site.report(survey, Severity::Warning, "stop-off-route",
                            fmt::format("has a stop at point {}, but only {} points, which count from 0", point,
                                        route.points.size()));
                site.offer(survey, "Remove the stop", [point](Route& changed) {
                    std::erase_if(changed.stops, [&](const RouteStop& each) { return each.point == point; });
                });
            } else if (stop.yaw && stop.wait.value_or(route.wait) == 0
                       && !(route.repeat == Repeat::Once && point + 1 == std::ssize(route.points))) {
                site.report(survey, Severity::Warning, "idle-field",
                            fmt::format("the yaw of the stop at point {} does nothing with no wait", point));
            }
        }
    });
}

} // namespace garrison
