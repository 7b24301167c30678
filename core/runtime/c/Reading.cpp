// The state, in the C library's terms.

#include "core/ai/AbilityProgress.h"
#include "core/ai/Questions.h"
#include "core/runtime/c/Game.h"
#include "core/runtime/session/Intents.h"

using namespace garrison;

namespace {

garrison_vec3 placeOf(const Frame& frame, Vec3 point)
{
    return toC(frame.world.level->toWorld(point));
}

float secondsIn(int frames)
{
    return static_cast<float>(frames) / kFramesPerSecond;
}

int32_t leapCodeOf(const Leap* leap, bool isOffTheGround)
{
    if (leap)
        return GARRISON_LEAP_DROP + static_cast<int32_t>(leap->kind);
    return isOffTheGround ? GARRISON_LEAP_LINK : GARRISON_LEAP_NONE;
}

uint32_t flagsOf(const Frame& frame, const Body& body)
{
    const auto flag = [](bool isSet, uint32_t bit) { return isSet ? bit : 0; };
    return flag(body.role == Role::Player, GARRISON_FLAG_PLAYER) | flag(body.crouching, GARRISON_FLAG_CROUCHING)
        | flag(frame.isStaggered(body), GARRISON_FLAG_STAGGERED)
        | flag(frame.now() < body.rootedUntil, GARRISON_FLAG_ROOTED) | flag(body.posed, GARRISON_FLAG_GAME_MOVES)
        | flag(body.isTimedByGame, GARRISON_FLAG_GAME_TIMES) | flag(body.sprinting, GARRISON_FLAG_SPRINTING)
        | flag(frame.isDodging(body), GARRISON_FLAG_DODGING) | flag(frame.isSafe(body), GARRISON_FLAG_SAFE);
}

garrison_character characterOf(garrison_game& game, const Frame& frame, const Body& body)
{
    const BodyType& type = frame.typeOf(body);
    const Mind& mind = frame.state.mindOf(body);
    const MovePlan* move = frame.moveOf(body);
    return {.position = placeOf(frame, body.position),
            .velocity = {body.velocity.x, 0, body.velocity.y},
            .id = game.handleOf(body.entity),
            .type = game.typeWords[body.type],
            .faction = game.factionWords.has(body.faction)
                ? game.factionWords[body.faction]
                : game.words.of(frame.state.factionName(frame.world, body.faction)),
            .flags = flagsOf(frame, body),
            .yaw = yawOf(body.facing),
            .radius = type.radius,
            .height = type.height,
            .health = body.health,
            .max_health = type.health,
            .armor = body.armor,
            .poise = frame.poiseOf(body),
            .suspicion = mind.suspicion.level,
            .activity = static_cast<int32_t>(body.activity),
            .order = static_cast<int32_t>(frame.state.entities[body.entity].order),
            .leap = leapCodeOf(frame.world.leapOf(body.type, mind.course.leap), mind.course.onLink),
            .target = game.handleOf(body.target),
            .move = move ? game.words.of(move->authored.name) : 0,
            .thresholds_passed = body.thresholdsPassed,
            .update_every = body.updateEvery,
            .born_at = body.bornAt};
}

garrison_intent intentOf(const garrison_game& game, const Frame& frame, const Body& enemy)
{
    const Mind& mind = frame.state.mindOf(enemy);
    const WayAhead ahead = wayAheadOf(frame.world, enemy, mind.course);
    return {.position = placeOf(frame, enemy.position),
            .wanted_velocity = toC(wantedVelocityOf(enemy, mind)),
            .next_waypoint = placeOf(frame, ahead.waypoint.value_or(enemy.position)),
            .leap_end =
                placeOf(frame, mind.course.onLink ? mind.course.linkEnd : ahead.nextEnd.value_or(enemy.position)),
            .id = game.handleOf(enemy.entity),
            .wanted_yaw = yawOf(mind.steering.facing),
            .leap = leapCodeOf(ahead.leap, mind.course.onLink),
            .next_leap = leapCodeOf(ahead.nextLeap, ahead.nextEnd.has_value())};
}

garrison_action actionOf(garrison_game& game, const Frame& frame, const Body& enemy, const AbilityProgress& progress)
{
    const Mind& mind = frame.state.mindOf(enemy);
    const AbilityPlan& ability = progress.ability;
    return {.aim = placeOf(frame, mind.aim),
            .who = game.handleOf(enemy.entity),
            .target = game.handleOf(mind.abilityTarget),
            .ability = game.words.of(ability.name),
            .kind = static_cast<int32_t>(ability.kind),
            .phase = static_cast<int32_t>(progress.phase),
            .started_at = mind.startedAt,
            .progress = progress.share(),
            .seconds_left = secondsIn(progress.framesLeft),
            .wind_up = secondsIn(ability.windUp),
            .range = ability.range,
            .arc = ability.arc,
            .radius = ability.radius,
            .lunge_left = ability.advance != 0 ? lungeLeftOf(frame, enemy) : 0,
            .is_shot = ability.isShot ? 1U : 0U};
}

garrison_ability describeAbility(garrison_game& game, const Frame& frame, const Body& character, AbilityId id)
{
    const AbilityPlan& ability = frame.world.abilities[id];
    return {.name = game.words.of(ability.name),
            .next = ability.next == kNone ? 0 : game.words.of(frame.world.abilities[ability.next].name),
            .kind = static_cast<int32_t>(ability.kind),
            .is_shot = ability.isShot ? 1U : 0U,
            .amount = ability.amount,
            .range = ability.range,
            .arc = ability.arc,
            .radius = ability.radius,
            .advance = ability.advance,
            .wind_up = secondsIn(ability.windUp),
            .aim_lock = secondsIn(ability.aimLock),
            .duration = secondsIn(ability.duration),
            .recovery = secondsIn(ability.recovery),
            .cooldown = secondsIn(ability.cooldown),
            .cooldown_left = secondsIn(std::max(0, frame.readyAt(character, id) - frame.now() - 1)),
            .opens = ability.opens ? 1U : 0U,
            .holds_still = ability.holdsStill() ? 1U : 0U};
}

garrison_kit describeKit(const Frame& frame, const Body& player)
{
    const BodyType& type = frame.typeOf(player);
    const DodgePlan& dodge = type.dodge;
    const int dodgedAt = frame.state.mindOf(player).dodge.startedAt;
    return {.carried_velocity = toC(atHeight(carriedVelocityOf(frame, player), 0)),
            .speed = type.speed,
            .sprint_speed = type.sprintSpeed,
            .dodge_time = secondsIn(dodge.frames),
            .dodge_distance = dodge.distance,
            .dodge_safe_from = secondsIn(dodge.safeFrom),
            .dodge_safe_time = secondsIn(dodge.safeUntil - dodge.safeFrom),
            .dodge_cooldown = secondsIn(dodge.cooldown),
            .dodge_cooldown_left = secondsIn(std::max(0, dodgedAt + dodge.cooldown - frame.now() - 1))};
}

garrison_entity describeEntity(garrison_game& game, const Frame& frame, EntityId entity)
{
    const Placed& placed = frame.world.entities[entity];
    const EntityState& own = frame.state.entities[entity];
    const Body* body = own.body == kNone ? nullptr : &frame.state.bodies[own.body];
    const bool isSolid = frame.world.has(entity, Trait::Solid) && placed.obstacle != kNone;
    return {.position = placeOf(frame, frame.positionOf(entity)),
            .size = toC(isSolid ? frame.world.obstacles[placed.obstacle].box.size : Vec3(0)),
            .id = game.handleOf(entity),
            .name = game.words.of(frame.world.nameOf(entity)),
            .kind = static_cast<int32_t>(placed.kind),
            .state = static_cast<int32_t>(own.status),
            .enabled = own.enabled ? 1U : 0U,
            .yaw = yawOf(body ? body->facing : placed.facing),
            .health = body && body->alive ? body->health : 0,
            .max_health = placed.type == kNone ? 0 : frame.world.types[placed.type].health,
            .type = placed.type == kNone ? 0 : game.typeWords[placed.type],
            .checkpoint = game.handleOf(own.checkpoint)};
}

/// Calls `fill(game, frame, filler)`, and gives how many it added.
template <typename Item, typename Fill>
size_t listInto(const garrison_game* game, Item* out, size_t capacity, size_t stride, Fill fill)
{
    Filler filler(out, capacity, stride);
    if (garrison_game* self = enter(game))
        fill(*self, self->session->query(), filler);
    return filler.count();
}

} // namespace

size_t garrison_characters(const garrison_game* game, garrison_character* out, size_t capacity, size_t stride)
{
    return listInto(game, out, capacity, stride, [](garrison_game& self, const Frame& frame, auto& filler) {
        for (const Array<BodyId>* bodies : {&frame.state.players, &frame.state.enemies}) {
            for (const BodyId id : *bodies) {
                if (const Body& body = frame.state.bodies[id]; body.alive)
                    filler.add([&] { return characterOf(self, frame, body); });
            }
        }
    });
}

size_t garrison_intents(const garrison_game* game, garrison_intent* out, size_t capacity, size_t stride)
{
    return listInto(game, out, capacity, stride, [](garrison_game& self, const Frame& frame, auto& filler) {
        for (const BodyId id : frame.state.enemies) {
            if (const Body& enemy = frame.state.bodies[id]; enemy.posed)
                filler.add([&] { return intentOf(self, frame, enemy); });
        }
    });
}

size_t garrison_actions(const garrison_game* game, garrison_action* out, size_t capacity, size_t stride)
{
    return listInto(game, out, capacity, stride, [](garrison_game& self, const Frame& frame, auto& filler) {
        for (const Array<BodyId>* bodies : {&frame.state.players, &frame.state.enemies}) {
            for (const BodyId id : *bodies) {
                if (const auto progress = progressOf(frame, frame.state.bodies[id]))
                    filler.add([&] { return actionOf(self, frame, frame.state.bodies[id], *progress); });
            }
        }
    });
}

size_t garrison_abilities(const garrison_game* game, garrison_id who, garrison_ability* out, size_t capacity,
                          size_t stride)
{
    return listInto(game, out, capacity, stride, [who](garrison_game& self, const Frame& frame, auto& filler) {
        const Body* body = frame.state.bodyOf(self.entityOf(frame.state, who));
        if (!body || body->role == Role::Destructible)
            return;
        for (const AbilityId id : frame.behaviourOf(*body).abilities)
            filler.add([&] { return describeAbility(self, frame, *body, id); });
    });
}

bool garrison_get_kit(const garrison_game* game, garrison_id player, garrison_kit* out, size_t size)
{
    const auto fill = [player](garrison_game& self, const Frame& frame, auto& filler) {
        const EntityId entity = self.entityOf(frame.state, player);
        if (const Body* body = frame.state.bodyOf(entity); body && body->role == Role::Player)
            filler.add([&] { return describeKit(frame, *body); });
        else if (entity != kNone)
            self.refuse("\"{}\" is not a living player", frame.world.nameOf(entity));
    };
    return listInto(game, out, 1, size, fill) > 0;
}

size_t garrison_projectiles(const garrison_game* game, garrison_projectile* out, size_t capacity, size_t stride)
{
    return listInto(game, out, capacity, stride, [](garrison_game& self, const Frame& frame, auto& filler) {
        for (const Projectile& shot : frame.state.projectiles) {
            const AbilityPlan& ability = frame.world.abilities[shot.ability];
            filler.add([&] {
                return garrison_projectile{placeOf(frame, shot.position),
                                           toC(shot.direction * (ability.projectileSpeed * kFramesPerSecond)),
                                           self.handleOf(shot.by), self.words.of(ability.name)};
            });
        }
    });
}

size_t garrison_entities(const garrison_game* game, garrison_entity* out, size_t capacity, size_t stride)
{
    return listInto(game, out, capacity, stride, [](garrison_game& self, const Frame& frame, auto& filler) {
        for (const EntityId entity : frame.world.entities.ids()) {
            if (!frame.state.entities[entity].absent)
                filler.add([&] { return describeEntity(self, frame, entity); });
        }
    });
}

bool garrison_get_entity(const garrison_game* game, garrison_id id, garrison_entity* out, size_t size)
{
    return listInto(game, out, 1, size,
                    [id](garrison_game& self, const Frame& frame, auto& filler) {
                        if (const EntityId entity = self.entityOf(frame.state, id); entity != kNone)
                            filler.add([&] { return describeEntity(self, frame, entity); });
                    })
        > 0;
}

garrison_id garrison_switch_at_hand(const garrison_game* game, garrison_id player)
{
    garrison_game* self = enter(game);
    const Body* body = self ? self->state().bodyOf(self->entityOf(self->state(), player)) : nullptr;
    return body && body->role == Role::Player ? self->handleOf(switchAtHand(self->session->query(), *body)) : 0;
}

size_t garrison_triangles(const garrison_game* game, garrison_triangle* out, size_t capacity, size_t stride)
{
    return listInto(game, out, capacity, stride, [](garrison_game&, const Frame& frame, auto& filler) {
        const Mesh& mesh = frame.world.level->mesh;
        const auto corner = [&](int vertex) { return placeOf(frame, mesh.vertices[vertex]); };
        for (const glm::ivec3 triangle : mesh.triangles)
            filler.add([&] { return garrison_triangle{corner(triangle.x), corner(triangle.y), corner(triangle.z)}; });
    });
}
