// The core's events and state, in the public API's terms.

#include "core/runtime/api/GamePrivate.h"

namespace garrison::ai {

namespace {

std::string_view nameOrEmpty(const World& world, EntityId entity)
{
    return entity == kNone ? std::string_view() : world.nameOf(entity);
}

void describeIntent(const World& world, const Body& body, const Mind& mind, Character& character)
{
    character.activity = nameOf(body.activity);
    character.target = nameOrEmpty(world, body.target);
    character.wantedYaw = yawOf(mind.look);
    if (mind.course.active) {
        const std::span<const Waypoint> ahead = mind.course.ahead();
        character.nextWaypoint =
            publicVector(world.level->toWorld(ahead.empty() ? mind.course.goal : ahead[0].position));
    }
    if (body.role == Role::Enemy && body.ability != kNone) {
        character.ability = world.abilities[body.ability].name;
        character.isWindingUp = mind.landsAt != kNever;
    }
}

void describeLeaps(const World& world, const Body& body, const Course& course, Character& character)
{
    if (const Leap* leap = world.leapOf(body.type, course.leap))
        character.leap = nameOf(leap->kind);
    const int way = course.active && !course.ahead().empty() ? course.ahead().front().way : kNone;
    if (way == kNone)
        return;
    const Leap* next = world.leapOf(body.type, way / 2);
    const NavGraph& graph = *world.navGraphs[world.types[body.type].agent];
    character.nextLeap = next ? nameOf(next->kind) : "link";
    character.nextLeapEnd = publicVector(world.level->toWorld(graph.endOf(way).position));
}

Character publicCharacter(const World& world, const State& state, const Body& body)
{
    const BodyType& type = world.types[body.type];
    Character character{.name = world.nameOf(body.entity),
                        .type = type.typeName,
                        .faction = state.factionName(world, body.faction),
                        .position = publicVector(world.level->toWorld(body.position)),
                        .yaw = yawOf(body.facing),
                        .velocity = {body.velocity.x, 0, body.velocity.y},
                        .health = body.health,
                        .armor = body.armor,
                        .updateEvery = body.updateEvery};
    for (int i = 0; i < body.thresholdsPassed; ++i) {
        if (!type.thresholds[i].materialSlot.empty())
            character.hiddenSlots.emplace_back(type.thresholds[i].materialSlot);
    }
    describeIntent(world, body, state.mindOf(body), character);
    describeLeaps(world, body, state.mindOf(body).course, character);
    return character;
}

} // namespace

Event publicEvent(const World& world, const garrison::Event& event)
{
    Event result{event.frame, nameOf(event.kind), world.nameOf(event.who), nameOrEmpty(world, event.other())};
    if (event.kind == EventKind::Ability) {
        result.ability = abilityOf(world, event);
    } else if (event.kind == EventKind::Damaged || event.kind == EventKind::Healed) {
        result.amount = event.amount;
        result.health = event.health;
    } else if (event.kind == EventKind::WaveStarted) {
        result.wave = event.wave;
    } else if (event.kind == EventKind::Threshold) {
        const Threshold& threshold = thresholdOf(world, event);
        result.materialSlot = threshold.materialSlot;
        result.socket = threshold.socket;
        result.effect = threshold.effect;
        result.percent = threshold.percent;
        result.armor = event.armor;
    } else if (event.kind == EventKind::SpawnFailed) {
        result.reason = reasonOf(world, event);
    }
    return result;
}

std::vector<Character> Game::characters() const
{
    const State& state = m->simulation.state();
    std::vector<Character> all;
    all.reserve(m->world().players.size() + state.enemies.size());
    for (const EntityId player : m->world().players) {
        if (const Body* body = state.bodyOf(player))
            all.push_back(publicCharacter(m->world(), state, *body));
    }
    for (const BodyId enemy : state.enemies) {
        if (state.bodies[enemy].alive)
            all.push_back(publicCharacter(m->world(), state, state.bodies[enemy]));
    }
    return all;
}

std::string_view Game::statusOf(std::string_view entity) const
{
    const EntityId index = m->world().find(std::string(entity));
    if (index == kNone)
        return {};
    const EntityState& state = m->simulation.state().entities[index];
    return state.enabled ? nameOf(state.status) : "disabled";
}

const std::string& Game::layoutJson() const
{
    return m->layoutJson;
}

std::string Game::stateHash() const
{
    return m->simulation.state().hash();
}

} // namespace garrison::ai
