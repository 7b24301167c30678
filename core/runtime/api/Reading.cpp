// The core's events and state, in the public API's terms.

#include "core/ai/Frame.h"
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

void describeCondition(const Frame& frame, const Body& body, Character& character)
{
    if (const MovePlan* move = body.role == Role::Enemy ? frame.moveOf(body) : nullptr)
        character.move = move->authored.name;
    if (const Order order = frame.state.entities[body.entity].order; order != Order::None)
        character.order = nameOf(order);
    character.suspicion = frame.state.mindOf(body).suspicion.level;
    character.poise = frame.poiseOf(body);
    character.isStaggered = frame.isStaggered(body);
    character.isRooted = frame.now() < body.rootedUntil;
    character.isCrouching = body.crouching;
}

Character publicCharacter(const Frame& frame, const Body& body)
{
    const World& world = frame.world;
    const State& state = frame.state;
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
    describeCondition(frame, body, character);
    return character;
}

void describeDetail(const World& world, const garrison::Event& event, Detail detail, Event& result)
{
    switch (detail) {
    case Detail::Target:
    case Detail::By:
    case Detail::Markup:
        break; // These are all `other`.
    case Detail::Ability:
        result.ability = abilityOf(world, event);
        break;
    case Detail::Amount:
        result.amount = event.amount;
        break;
    case Detail::Health:
        result.health = event.health;
        break;
    case Detail::Percent:
        result.percent = thresholdOf(world, event).percent;
        break;
    case Detail::MaterialSlot:
        result.materialSlot = thresholdOf(world, event).materialSlot;
        break;
    case Detail::Socket:
        result.socket = thresholdOf(world, event).socket;
        break;
    case Detail::Effect:
        result.effect = thresholdOf(world, event).effect;
        break;
    case Detail::Armor:
        result.armor = event.armor;
        break;
    case Detail::Wave:
        result.wave = event.wave;
        break;
    case Detail::Reason:
        result.reason = reasonOf(world, event);
        break;
    case Detail::Move:
        result.move = moveOf(world, event);
        break;
    }
}

} // namespace

Event publicEvent(const World& world, const garrison::Event& event)
{
    Event result{event.frame, nameOf(event.kind), world.nameOf(event.who), nameOrEmpty(world, event.other())};
    for (const Detail detail : detailsOf(event.kind))
        describeDetail(world, event, detail, result);
    return result;
}

std::vector<Character> Game::characters() const
{
    const Frame now = m->simulation.query();
    const State& state = now.state;
    std::vector<Character> all;
    all.reserve(m->world().players.size() + state.enemies.size());
    for (const EntityId player : m->world().players) {
        if (const Body* body = state.bodyOf(player))
            all.push_back(publicCharacter(now, *body));
    }
    for (const BodyId enemy : state.enemies) {
        if (state.bodies[enemy].alive)
            all.push_back(publicCharacter(now, state.bodies[enemy]));
    }
    return all;
}

std::vector<Projectile> Game::projectiles() const
{
    const World& world = m->world();
    std::vector<Projectile> all;
    for (const garrison::Projectile& each : m->simulation.state().projectiles) {
        const AbilityPlan& ability = world.abilities[each.ability];
        all.push_back({world.nameOf(each.by), ability.name, publicVector(world.level->toWorld(each.position)),
                       publicVector(each.direction * (ability.projectileSpeed * kFramesPerSecond))});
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
