// The core's events and state, in the public API's terms.

#include "core/runtime/api/GamePrivate.h"
#include "core/runtime/session/Intents.h"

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
    const WayAhead ahead = wayAheadOf(world, body, mind.course);
    if (ahead.waypoint)
        character.nextWaypoint = publicVector(world.level->toWorld(*ahead.waypoint));
    if (ahead.leap)
        character.leap = nameOf(ahead.leap->kind);
    if (ahead.nextEnd) {
        character.nextLeap = ahead.nextLeap ? nameOf(ahead.nextLeap->kind) : "link";
        character.nextLeapEnd = publicVector(world.level->toWorld(*ahead.nextEnd));
    }
    character.wantedVelocity = publicVector(wantedVelocityOf(body, mind));
    if (body.role == Role::Enemy && body.ability != kNone) {
        character.ability = world.abilities[body.ability].name;
        character.isWindingUp = mind.landsAt != kNever;
    }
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
                        .faction = std::string(state.factionName(world, body.faction)),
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
    std::vector<Character> all;
    if (!m->isFree())
        return all;
    const Frame now = m->session.query();
    all.reserve(now.state.players.size() + now.state.enemies.size());
    for (const Array<BodyId>* bodies : {&now.state.players, &now.state.enemies}) {
        for (const BodyId body : *bodies) {
            if (!now.state.bodies[body].alive)
                continue;
            Character& told = all.emplace_back(publicCharacter(now, now.state.bodies[body]));
            for (std::string_view* text : {&told.name, &told.type, &told.target, &told.ability, &told.move})
                *text = m->lasting(*text);
            for (std::string_view& slot : told.hiddenSlots)
                slot = m->lasting(slot);
        }
    }
    return all;
}

std::vector<Projectile> Game::projectiles() const
{
    const World& world = m->world();
    std::vector<Projectile> all;
    for (const garrison::Projectile& each : m->session.state().projectiles) {
        const AbilityPlan& ability = world.abilities[each.ability];
        all.push_back({m->lasting(world.nameOf(each.by)), m->lasting(ability.name),
                       publicVector(world.level->toWorld(each.position)),
                       publicVector(each.direction * (ability.projectileSpeed * kFramesPerSecond))});
    }
    return all;
}

std::string_view Game::statusOf(std::string_view entity) const
{
    const EntityId index = m->session.state().find(m->world(), entity);
    if (index == kNone)
        return {};
    return statusWordOf(m->session.state().entities[index]);
}

const std::string& Game::layoutJson() const
{
    return m->layoutJson;
}

std::string Game::stateHash() const
{
    return m->session.state().hash();
}

} // namespace garrison::ai
