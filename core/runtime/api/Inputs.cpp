// Each input passes the checks of a scenario's step, so whatever a game may give, a recording can hold.

#include "core/layout/files/JsonText.h"
#include "core/runtime/api/GamePrivate.h"

#include <nlohmann/json.hpp>

namespace garrison::ai {

static Json jsonOf(Vector v)
{
    return {v.x, v.y, v.z};
}

bool Game::Private::queue(const Json& json)
{
    Step step;
    if (!succeeded(Step::table().read(step, json)))
        return false;
    if (const std::string_view field = step.missingField(); !field.empty())
        return succeeded(fail("a {} step needs \"{}\"", nameOf(step.kind), field));
    if (!step.unknown.isEmpty())
        return succeeded(fail("a step has no field \"{}\"", step.unknown.toJson().begin().key()));
    if (!succeeded(checkStep(world(), step)))
        return false;
    inputs.push_back(std::move(step));
    return true;
}

bool Game::setPose(std::string_view who, Vector position, double yaw, double pitch)
{
    const int entity = m->world().indexOf(std::string(who));
    const bool isPlayer = entity != kNone && m->world().entities[entity].kind == Kind::Player;
    Json step{
        {"frame", 0}, {"do", isPlayer ? "teleport" : "pose"}, {"who", who}, {"to", jsonOf(position)}, {"yaw", yaw}};
    if (isPlayer && pitch != 0)
        step["pitch"] = pitch;
    return m->queue(step);
}

bool Game::landAbility(std::string_view enemy)
{
    return m->queue({{"frame", 0}, {"do", "land"}, {"who", enemy}});
}

bool Game::damage(std::string_view who, double amount, std::string_view by)
{
    return m->queue({{"frame", 0}, {"do", "damage"}, {"who", who}, {"amount", amount}, {"by", by}});
}

bool Game::call(std::string_view entity, std::string_view verb)
{
    return m->queue({{"frame", 0}, {"do", "call"}, {"who", entity}, {"verb", verb}});
}

bool Game::respawn(std::string_view player)
{
    return m->queue({{"frame", 0}, {"do", "respawn"}, {"who", player}});
}

bool Game::raise(std::string_view destructible, Vector position, double yaw)
{
    return m->queue({{"frame", 0}, {"do", "raise"}, {"who", destructible}, {"to", jsonOf(position)}, {"yaw", yaw}});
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
