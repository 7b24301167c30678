#include "core/runtime/api/GamePrivate.h"
#include "core/runtime/session/Steps.h"

#include <nlohmann/json.hpp>

namespace garrison::ai {

namespace {

Position positionOf(Vector v)
{
    return {v.x, v.y, v.z};
}

Result<Step> callOf(std::string_view entity, std::string_view verb, std::string_view with)
{
    Step step{.kind = StepKind::Call, .who = std::string(entity), .with = std::string(with)};
    return Step::table().find("verb")->set(step, verb).map([&] { return step; });
}

} // namespace

bool Game::Private::queue(Result<Step> step)
{
    if (!isFree())
        return false;
    if (!step)
        return succeeded(fail(step.error()));
    if (const std::string_view field = step->missingField(); !field.empty())
        return succeeded(fail("a {} step needs \"{}\"", nameOf(step->kind), field));
    if (!succeeded(settleNumbers(*step).and_then([&] { return checkStep(world(), *step, session.waiting().steps); })))
        return false;
    session.queue(*step);
    return true;
}

bool Game::setPose(std::string_view who, Vector position, double yaw, double pitch)
{
    if (!m->isFree())
        return false;
    if (!isValidPose(positionOf(position), yaw, pitch)) {
        return m->succeeded(fail("\"{}\" cannot be posed at ({}, {}, {}) with yaw {} and pitch {}", who, position.x,
                                 position.y, position.z, yaw, pitch));
    }
    Pose pose = Pose::rounded(positionOf(position), yaw, pitch);
    // A game may pose every character in every frame, so the usual case makes no Step.
    const EntityId entity = m->world().find(who);
    if (entity == kNone || !m->world().has(entity, Trait::Character))
        return m->queue(pose.toStep(who));
    pose.name = m->lasting(m->world().nameOf(entity));
    m->session.queue(pose);
    return true;
}

bool Game::landAbility(std::string_view enemy)
{
    return m->queue(Step{.kind = StepKind::Land, .who = std::string(enemy)});
}

bool Game::damage(std::string_view who, double amount, std::string_view by)
{
    return m->queue(Step{.kind = StepKind::Damage, .who = std::string(who), .amount = amount, .by = std::string(by)});
}

bool Game::call(std::string_view entity, std::string_view verb)
{
    return m->queue(callOf(entity, verb, {}));
}

bool Game::damageWithPoise(std::string_view who, double amount, double poiseDamage, std::string_view by)
{
    return m->queue(Step{.kind = StepKind::Damage,
                         .who = std::string(who),
                         .amount = amount,
                         .by = std::string(by),
                         .poiseDamage = poiseDamage});
}

bool Game::order(std::string_view placer, std::string_view verb, std::string_view with)
{
    return m->queue(callOf(placer, verb, with));
}

bool Game::setVariable(std::string_view name, double value, std::string_view placer)
{
    return m->queue(Step{.kind = StepKind::Set, .who = std::string(placer), .name = std::string(name), .value = value});
}

bool Game::makeNoise(Vector position, double range)
{
    return m->queue(Step{.kind = StepKind::Noise, .to = positionOf(position), .range = range});
}

bool Game::crouch(std::string_view player, bool isOn)
{
    return m->queue(Step{.kind = StepKind::Crouch, .who = std::string(player), .on = isOn});
}

bool Game::respawn(std::string_view player)
{
    return m->queue(Step{.kind = StepKind::Respawn, .who = std::string(player)});
}

bool Game::raise(std::string_view destructible, Vector position, double yaw)
{
    return m->queue(
        Step{.kind = StepKind::Raise, .who = std::string(destructible), .to = positionOf(position), .yaw = yaw});
}

bool Game::submit(std::string_view stepJson)
{
    return m->queue(stepFromText(stepJson));
}

} // namespace garrison::ai
