// Each input passes the checks of a scenario's step, so whatever a game may give, a recording can hold.

#include "core/layout/json/JsonText.h"
#include "core/runtime/api/GamePrivate.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace garrison::ai {

namespace {

Json jsonOf(Vector v)
{
    return {v.x, v.y, v.z};
}

Result<Step> stepFromJson(const Json& json)
{
    Step step;
    if (const Result<> read = Step::table().read(step, json); !read)
        return fail(read.error());
    if (const std::string_view field = step.missingField(); !field.empty())
        return fail("a {} step needs \"{}\"", nameOf(step.kind), field);
    if (!step.unknown.isEmpty())
        return fail("a step has no field \"{}\"", step.unknown.toJson().begin().key());
    return step;
}

bool isInRange(const Property& property, std::initializer_list<double> numbers)
{
    return std::ranges::all_of(numbers, [&](double n) { return n >= property.minimum && n <= property.maximum; });
}

} // namespace

bool Game::Private::queue(Step step)
{
    if (!succeeded(checkStep(world(), step)))
        return false;
    // A recording writes -0 as 0, and the state's hash tells them apart. Adding 0 makes them the same.
    for (std::optional<double>* number : {&step.yaw, &step.pitch, &step.heading, &step.poiseDamage}) {
        if (*number)
            **number += 0.0;
    }
    if (step.to)
        *step.to += 0.0;
    step.amount += 0.0;
    step.threat += 0.0;
    step.value += 0.0;
    inputs.push_back(std::move(step));
    return true;
}

bool Game::Private::queue(const Json& json)
{
    Result<Step> step = stepFromJson(json);
    return step ? queue(std::move(*step)) : succeeded(fail(step.error()));
}

// A game may pose every character in every frame, so this one input does not go through JSON.
bool Game::setPose(std::string_view who, Vector position, double yaw, double pitch)
{
    static const Property& places = *Step::table().find("to");
    static const Property& yaws = *Step::table().find("yaw");
    static const Property& pitches = *Step::table().find("pitch");
    if (!isInRange(places, {position.x, position.y, position.z}) || !isInRange(yaws, {yaw})
        || !isInRange(pitches, {pitch})) {
        return m->succeeded(fail("\"{}\" cannot be posed at ({}, {}, {}) with yaw {} and pitch {}", who, position.x,
                                 position.y, position.z, yaw, pitch));
    }

    return m->queue(Step{.kind = StepKind::Pose,
                         .who = std::string(who),
                         .to = Position(position.x, position.y, position.z),
                         .yaw = yaw,
                         .pitch = pitch != 0 ? std::optional(pitch) : std::nullopt});
}

bool Game::landAbility(std::string_view enemy)
{
    return m->queue(Json{{"frame", 0}, {"do", "land"}, {"who", enemy}});
}

bool Game::damage(std::string_view who, double amount, std::string_view by)
{
    return m->queue(Json{{"frame", 0}, {"do", "damage"}, {"who", who}, {"amount", amount}, {"by", by}});
}

bool Game::call(std::string_view entity, std::string_view verb)
{
    return m->queue(Json{{"frame", 0}, {"do", "call"}, {"who", entity}, {"verb", verb}});
}

bool Game::damageWithPoise(std::string_view who, double amount, double poiseDamage, std::string_view by)
{
    return m->queue(Json{
        {"frame", 0}, {"do", "damage"}, {"who", who}, {"amount", amount}, {"poise_damage", poiseDamage}, {"by", by}});
}

bool Game::order(std::string_view placer, std::string_view verb, std::string_view with)
{
    return m->queue(Json{{"frame", 0}, {"do", "call"}, {"who", placer}, {"verb", verb}, {"with", with}});
}

bool Game::setVariable(std::string_view name, double value, std::string_view placer)
{
    return m->queue(Json{{"frame", 0}, {"do", "set"}, {"who", placer}, {"name", name}, {"value", value}});
}

bool Game::makeNoise(Vector position, double range)
{
    return m->queue(Json{{"frame", 0}, {"do", "noise"}, {"to", jsonOf(position)}, {"range", range}});
}

bool Game::crouch(std::string_view player, bool isOn)
{
    return m->queue(Json{{"frame", 0}, {"do", "crouch"}, {"who", player}, {"on", isOn}});
}

bool Game::respawn(std::string_view player)
{
    return m->queue(Json{{"frame", 0}, {"do", "respawn"}, {"who", player}});
}

bool Game::raise(std::string_view destructible, Vector position, double yaw)
{
    return m->queue(Json{{"frame", 0}, {"do", "raise"}, {"who", destructible}, {"to", jsonOf(position)}, {"yaw", yaw}});
}

bool Game::submit(std::string_view stepJson)
{
    Result<Json> step = parseJson(stepJson);
    if (!step)
        return m->succeeded(fail(step.error()));
    if (step->is_object())
        (*step)["frame"] = 0;
    return m->queue(*step);
}

} // namespace garrison::ai
