#include "core/ai/shared/Bodies.h"

#include "core/ai/shared/Workspace.h"

#include "core/ai/shared/Interruptions.h"
#include "core/ai/shared/Rays.h"
#include <utility>

namespace garrison {

Status authoredStatus(const World& world, EntityId entity)
{
    switch (world.entities[entity].kind) {
    case Kind::Player:
        return Status::Alive;
    case Kind::Destructible:
        return world.fields<Destructible>(entity).standing ? Status::Alive : Status::Removed;
    case Kind::Door:
        return world.fields<Door>(entity).open ? Status::Open : Status::Shut;
    case Kind::TriggerActor:
        return world.fields<TriggerActor>(entity).armed ? Status::Armed : Status::Idle;
    case Kind::DeathActor:
        return world.fields<DeathActor>(entity).armed ? Status::Armed : Status::Idle;
    case Kind::Switch:
        return Status::Armed;
    case Kind::Placer:
    case Kind::Volume:
    case Kind::Relay:
    case Kind::WaveSpawner:
    case Kind::Route:
    case Kind::MarkupSet:
    case Kind::Markup:
    case Kind::NavLink:
    case Kind::Checkpoint:
    case Kind::Marker:
        break;
    }
    return Status::Idle;
}

bool canHave(Kind kind, Status status)
{
    using enum Status;
    const auto isAmong = [status](auto... statuses) { return ((status == statuses) || ...); };
    switch (kind) {
    case Kind::Player:
        return isAmong(Alive, Dead);
    case Kind::Placer:
        return isAmong(Idle, Queued, Alive, Dead, Failed, Removed);
    case Kind::Destructible:
        return isAmong(Alive, Dead, Removed);
    case Kind::Door:
        return isAmong(Open, Shut);
    case Kind::TriggerActor:
    case Kind::DeathActor:
        return isAmong(Idle, Armed, Done);
    case Kind::Switch:
        return isAmong(Armed, Done);
    case Kind::Relay:
        return isAmong(Idle, Running, Done);
    case Kind::WaveSpawner:
        return isAmong(Idle, Running, Pausing, Done);
    default:
        return status == Idle;
    }
}

void setStatus(const Frame& frame, EntityId entity, Status status)
{
    EntityState& changed = frame.state.entities[entity];
    changed.status = status;
    changed.changedAt = frame.now();
    changed.cause = frame.workspace.cause;
    frame.state.deathsChangedAt = frame.now();
}

Body freshBody(const World& world, EntityId entity)
{
    const Placed& placed = world.entities[entity];
    const BodyType& type = world.types[placed.type];
    assert(placed.kind == Kind::Player || placed.kind == Kind::Placer || placed.kind == Kind::Destructible);
    const Role other = placed.kind == Kind::Player ? Role::Player : Role::Destructible;
    return {.position = placed.position,
            .facing = placed.facing,
            .entity = entity,
            .type = placed.type,
            .behaviour = type.phases.empty() ? BehaviourId() : type.phases.front(),
            .faction = type.faction,
            .health = type.health,
            .armor = type.armor,
            .role = placed.kind == Kind::Placer ? Role::Enemy : other,
            .alive = true};
}

static Array<BodyId>::iterator placeAmongEnemies(State& state, EntityId entity)
{
    return std::ranges::lower_bound(state.enemies, entity, {}, [&](BodyId body) { return state.bodies[body].entity; });
}

BodyId addBody(const Frame& frame)
{
    State& state = frame.state;
    state.minds.emplace_back();
    state.threats.setCount(state.threats.count() + frame.world.settings().maxThreats);
    state.readyAt.setCount(state.readyAt.count() + frame.world.mostAbilities);
    return state.bodies.add({});
}

Body& addEnemy(const Frame& frame, EntityId placer)
{
    State& state = frame.state;
    assert(state.entities[placer].body == kNone);
    if (state.freeBodies.empty())
        state.freeBodies.push_back(addBody(frame));
    const BodyId index = state.freeBodies.back();
    state.freeBodies.pop_back();
    Body& enemy = state.bodies[index] = freshBody(frame.world, placer);
    enemy.bornAt = frame.now();
    enemy.activity = Activity::Asleep;
    enemy.jostled = true;
    state.mindOf(enemy) = {.look = enemy.facing, .postFacing = enemy.facing};
    std::ranges::fill(state.cooldownsOf(frame.world, enemy), 0);
    state.entities[placer].body = index;
    state.enemies.insert(placeAmongEnemies(state, placer), index);
    return enemy;
}

int leastBusyPhase(const Frame& frame)
{
    const Array<int>& load = frame.state.thinkLoad;
    const auto present = load.begin() + std::max(0, frame.now()) % load.count();
    const auto later = std::min_element(present, load.end());
    const auto next = std::min_element(load.begin(), present);
    return static_cast<int>((next != present && *next < *later ? next : later) - load.begin());
}

void wake(const Frame& frame, Body& enemy)
{
    if (enemy.thinkPhase != kNone)
        return;
    enemy.activity = Activity::Standing;
    enemy.thinkPhase = leastBusyPhase(frame);
    ++frame.state.thinkLoad[enemy.thinkPhase];
}

/// A player's body outlasts it, and must not come back in the middle of something. A death ends its ability with no
/// event, as it does an enemy's.
static void dropKit(const Frame& frame, Body& player)
{
    Mind& mind = frame.state.mindOf(player);
    mind.landsAt = player.health > 0 ? mind.landsAt : kNever;
    mind.dodge.endsAt = std::min(mind.dodge.endsAt, frame.now());
    endAbility(frame, player);
}

void revive(const Frame& frame, EntityId entity, Vec3 position, Vec2 facing)
{
    if (Body* living = frame.state.bodyOf(entity); living && living->role == Role::Player)
        dropKit(frame, *living);
    Body& body = frame.state.bodies[frame.state.entities[entity].body] = freshBody(frame.world, entity);
    body.position = position;
    body.facing = facing;
    body.bornAt = frame.now();
    if (body.role == Role::Player) {
        frame.state.mindOf(body) = {};
        std::ranges::fill(frame.state.cooldownsOf(frame.world, body), 0);
        putDown(frame, body, position);
    }
    setStatus(frame, entity, Status::Alive);
    updatePresence(frame, entity);
}

void removeBody(const Frame& frame, Body& body)
{
    State& state = frame.state;
    assert(body.alive);
    body.alive = false;
    frame.workspace.targetsChanged = true;
    if (body.role != Role::Enemy) {
        updatePresence(frame, body.entity);
        return;
    }
    if (body.thinkPhase != kNone)
        --state.thinkLoad[body.thinkPhase];
    state.enemies.erase(placeAmongEnemies(state, body.entity));
    state.freeBodies.push_back(state.idOf(body));
    state.entities[body.entity].body = kNone;
    forgetOrders(frame, body.entity);
}

/// How far a posed character is above whatever it would come down on. 0 if it stands on that, or is too high to be
/// jumping.
static float liftOf(const Frame& frame, const Body& character)
{
    constexpr float kHighestJump = 10; // metres
    const Ray down{raised(character.position, kMostAboveGround), raised(character.position, -kHighestJump)};
    const float fraction = firstSolidAlong(frame, down, Passing::Blow);
    const float lift = character.position.y - down.at(fraction).y;
    return fraction < 1 && lift > kMostAboveGround ? lift : 0;
}

void findGroundUnder(const Frame& frame, Body& character)
{
    const NavView& nav = frame.navOf(character);
    NavPoint ground = nav.nearest(character.position, character.posed ? NavGraph::kSnapRange : kMostAboveGround);
    const bool mayBeInTheAir =
        character.posed && !(ground && character.position.y - ground.position.y < kMostAboveGround);
    character.lift = mayBeInTheAir ? liftOf(frame, character) : 0;
    if (character.lift > 0)
        ground = nav.nearest(raised(character.position, -character.lift));
    character.cell = character.posed || flat(ground.position) == flat(character.position) ? ground.cell : kNone;
}

void putDown(const Frame& frame, Body& character, Vec3 position)
{
    character.position = position;
    character.trailUntil = kNever;
    findGroundUnder(frame, character);
    character.jostled = true;
    Course& course = frame.state.mindOf(character).course;
    course.onLink = false;
    course.leap = kNone;
}

void updatePresence(const Frame& frame, EntityId entity)
{
    State& state = frame.state;
    const Placed& placed = frame.world.entities[entity];
    const EntityState& owner = state.entities[entity];
    const bool isThere = owner.enabled
        && (owner.status == Status::Alive || owner.status == Status::Shut || owner.status == Status::Idle);
    bool& changed = frame.workspace.structuresChanged;
    if (owner.body != kNone && state.bodies[owner.body].role != Role::Enemy) {
        state.bodies[owner.body].alive = isThere;
        frame.workspace.targetsChanged = frame.workspace.targetsChanged || !isThere;
        if (!isThere && state.bodies[owner.body].role == Role::Player)
            dropKit(frame, state.bodies[owner.body]);
    }
    if (placed.link != kNone)
        changed = (std::exchange(state.linksOpen[placed.link], isThere) != 0) != isThere || changed;
    if (placed.obstacle == kNone)
        return;
    Obstacle obstacle = frame.world.obstacles[placed.obstacle];
    if (owner.body != kNone) {
        const Body& body = state.bodies[owner.body];
        obstacle.moved = obstacle.moved || body.position != placed.position || body.facing != placed.facing;
        obstacle.box.base = body.position;
        obstacle.box.facing = body.facing;
    }
    obstacle.standing = isThere;
    changed = std::exchange(state.obstacles[placed.obstacle], obstacle) != obstacle || changed;
}

static void relocate(const Frame& frame, Body& character)
{
    Course& course = frame.state.mindOf(character).course;
    // A player who stands still stays exactly where it was put.
    if (character.posed || (character.role == Role::Player && !character.busyMoving)) {
        // Its cell may have another number now.
        frame.state.mindOf(character).steering.ground.cell = kNone;
        if (!course.onLink)
            findGroundUnder(frame, character);
        else if (character.cell != kNone)
            character.cell = frame.navOf(character).relocate({course.linkEnd, character.cell}).cell;
    } else if (character.cell != kNone) {
        Vec3& feet = course.onLink ? course.linkEnd : character.position;
        const NavPoint ground = frame.navOf(character).relocate({feet, character.cell});
        character.cell = ground.cell;
        if (ground && std::exchange(feet, ground.position) != ground.position)
            character.jostled = true;
    }
}

void settleStructures(const Frame& frame)
{
    if (!std::exchange(frame.workspace.structuresChanged, false))
        return;
    ++frame.state.navVersion;
    frame.state.navChangedAt = frame.now();
    frame.workspace.structures.follow(frame.state);
    for (Body& player : frame.players())
        relocate(frame, player);
    for (const BodyId enemy : frame.state.enemies)
        relocate(frame, frame.state.bodies[enemy]);
}

} // namespace garrison
