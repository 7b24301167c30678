#include "core/runtime/session/Steps.h"

#include "core/layout/json/JsonText.h"

#include <nlohmann/json.hpp>

namespace garrison {

namespace {

bool isInRange(const Property& property, double number)
{
    return number >= property.minimum && number <= property.maximum;
}

} // namespace

Result<Step> stepFromText(std::string_view json)
{
    Result<Json> object = parseJson(json);
    if (!object)
        return fail(object.error());
    if (object->is_object())
        (*object)["frame"] = 0;
    Step step;
    if (const Result<> read = Step::table().read(step, *object); !read)
        return fail(read.error());
    if (const std::string_view field = step.missingField(); !field.empty())
        return fail("a {} step needs \"{}\"", nameOf(step.kind), field);
    if (!step.unknown.isEmpty())
        return fail("a step has no field \"{}\"", step.unknown.toJson().begin().key());
    return settleNumbers(step).map([&] { return step; });
}

Result<> settleNumbers(Step& step)
{
    const auto given = [](std::optional<double>& number) { return number ? &*number : nullptr; };
    double point = step.point;
    const std::pair<std::string_view, double*> numbers[] = {{"to", step.to ? &step.to->x : nullptr},
                                                            {"to", step.to ? &step.to->y : nullptr},
                                                            {"to", step.to ? &step.to->z : nullptr},
                                                            {"yaw", given(step.yaw)},
                                                            {"pitch", given(step.pitch)},
                                                            {"heading", given(step.heading)},
                                                            {"amount", given(step.amount)},
                                                            {"poise_damage", given(step.poiseDamage)},
                                                            {"range", &step.range},
                                                            {"threat", &step.threat},
                                                            {"value", &step.value},
                                                            {"time", &step.time},
                                                            {"point", &point}};
    for (const auto& [name, number] : numbers) {
        if (!number)
            continue;
        if (const Property& property = *Step::table().find(name); !isInRange(property, *number))
            return fail("{} must be from {} to {}, not {}", name, property.minimum, property.maximum, *number);
        *number += 0.0;
    }
    return {};
}

bool isValidPose(Position to, double yaw, double pitch)
{
    static const Property& places = *Step::table().find("to");
    static const Property& yaws = *Step::table().find("yaw");
    static const Property& pitches = *Step::table().find("pitch");
    return isInRange(places, to.x) && isInRange(places, to.y) && isInRange(places, to.z) && isInRange(yaws, yaw)
        && isInRange(pitches, pitch);
}

} // namespace garrison
