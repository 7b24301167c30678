#include "core/replay/StateJson.h"

#include "core/ai/Questions.h"

#include <nlohmann/json.hpp>

namespace garrison {

namespace {

Json nameOrNull(const World& world, EntityId entity)
{
    return entity == kNone ? Json() : Json(world.nameOf(entity));
}

Json frameOrNull(int frame)
{
    return frame < 0 ? Json() : Json(frame);
}

Json worldPoint(const World& world, Vec3 point)
{
    const Position position = world.level->toWorld(point);
    return {position.x, position.y, position.z};
}

/// Names are unique, which saves the search that makes filling a large object quadratic.
void addNamed(Json& object, const std::string& name, Json value)
{
    object.get_ref<Json::object_t&>().emplace_back(name, std::move(value));
}

Json threatsToJson(const Frame& frame, const Body& character)
{
    Json threats = Json::array();
    if (character.role != Role::Enemy)
        return threats;
    for (const Threat& entry : frame.threatsOf(character)) {
        threats.push_back({{"target", nameOrNull(frame.world, entry.target)},
                           {"threat", entry.threat},
                           {"visible", entry.visible},
                           {"point", entry.point},
                           {"melee_reachable", entry.meleeReachable},
                           {"ranged_reachable", entry.rangedReachable},
                           {"blocker", nameOrNull(frame.world, entry.blocker)}});
    }
    return threats;
}

Json characterToJson(const Frame& frame, const Body& body)
{
    const bool isEnemy = body.role == Role::Enemy;
    const bool usesAbility = body.ability != kNone;
    const Leap* leap = frame.world.leapOf(body.type, frame.state.mindOf(body).course.leap);
    const MovePlan* move = frame.moveOf(body);
    const Order order = frame.state.entities[body.entity].order;
    const Vec3 wanted = wantedVelocityOf(body, frame.state.mindOf(body));
    const auto ownerOf = [](bool isGames) { return nameOf(isGames ? Owner::Game : Owner::Core); };
    return {{"position", worldPoint(frame.world, body.position)},
            {"velocity", {body.velocity.x, 0, body.velocity.y}},
            {"wanted_velocity", {wanted.x, wanted.y, wanted.z}},
            {"motion", ownerOf(body.posed)},
            {"timing", ownerOf(body.isTimedByGame)},
            {"outcome",
             ownerOf((isEnemy || !frame.behaviourOf(body).abilities.empty())
                     && frame.state.controlOf(body.entity).outcome == Control::Word::Game)},
            {"yaw", yawOf(body.facing)},
            {"leap", leap ? Json(nameOf(leap->kind)) : Json()},
            {"faction", frame.state.factionName(frame.world, body.faction)},
            {"health", body.health},
            {"armor", body.armor},
            {"hidden_slots", hiddenSlotsOf(frame.world, body)},
            {"activity", nameOf(body.activity)},
            {"ability", usesAbility ? Json(frame.world.abilities[body.ability].name) : Json()},
            {"move", move ? Json(move->authored.name) : Json()},
            {"order", order == Order::None ? Json() : Json(nameOf(order))},
            {"poise", frame.poiseOf(body)},
            {"staggered", frame.isStaggered(body)},
            {"suspicion", frame.state.mindOf(body).suspicion.level},
            {"crouching", body.crouching},
            {"sprinting", body.sprinting},
            {"dodging", frame.isDodging(body)},
            {"safe", frame.isSafe(body)},
            {"stuck", isEnemy && frame.state.isStuck(body)},
            {"target", nameOrNull(frame.world, body.target)},
            {"last_think", frameOrNull(frame.state.mindOf(body).lastThink)},
            {"update_every", body.updateEvery},
            {"threats", threatsToJson(frame, body)}};
}

Json statusToJson(const Frame& frame, EntityId entity)
{
    const EntityState& state = frame.state.entities[entity];
    const Kind kind = frame.world.entities[entity].kind;
    Json json = {{"kind", infoOf(kind).name},
                 {"status", nameOf(state.status)},
                 {"since", frameOrNull(state.changedAt)},
                 {"enabled", state.enabled}};
    if (kind == Kind::Placer)
        json["called"] = state.called;
    if (kind == Kind::WaveSpawner)
        json["wave"] = state.wave;
    if (const Body* body = state.body == kNone ? nullptr : frame.state.bodyOf(entity);
        body && kind == Kind::Destructible) {
        json["position"] = worldPoint(frame.world, body->position);
        json["health"] = body->health;
    }
    return json;
}

Json markupToJson(const Frame& frame, EntityId set)
{
    const MarkupRanking ranking = rankMarkup(frame, set, kNone, false);
    Json scores = Json::object();
    for (const MarkupScore& score : ranking.scores) {
        addNamed(
            scores, frame.world.nameOf(score.markup),
            {{"distance", score.distance}, {"angle", score.angle}, {"sight", score.sight}, {"score", score.score}});
    }
    return {{"best", nameOrNull(frame.world, ranking.best)},
            {"player", nameOrNull(frame.world, ranking.player)},
            {"scores", std::move(scores)}};
}

const Body* characterOf(const Frame& frame, EntityId entity)
{
    const Body* body = frame.state.bodyOf(entity);
    return body && body->role != Role::Destructible ? body : nullptr;
}

} // namespace

std::vector<std::string> hiddenSlotsOf(const World& world, const Body& character)
{
    std::vector<std::string> slots;
    for (int i = 0; i < character.thresholdsPassed; ++i) {
        const std::string& slot = world.types[character.type].thresholds[i].materialSlot;
        if (!slot.empty())
            slots.push_back(slot);
    }
    return slots;
}

Json stateToJson(const Frame& frame)
{
    const World& world = frame.world;
    Json queue = Json::array();
    for (const EntityId placer : frame.state.spawnQueue)
        queue.push_back(world.nameOf(placer));

    Json characters = Json::object();
    Json entities = Json::object();
    for (const EntityId entity : world.entities.ids()) {
        if (frame.state.entities[entity].absent)
            continue;
        if (const Body* character = characterOf(frame, entity))
            addNamed(characters, world.nameOf(entity), characterToJson(frame, *character));
        if (world.has(entity, Trait::Status))
            addNamed(entities, world.nameOf(entity), statusToJson(frame, entity));
    }

    Json markup = Json::object();
    for (const EntityId set : world.markupSets)
        addNamed(markup, world.nameOf(set), markupToJson(frame, set));

    Json projectiles = Json::array();
    for (const Projectile& shot : frame.state.projectiles) {
        projectiles.push_back({{"by", world.nameOf(shot.by)},
                               {"ability", world.abilities[shot.ability].name},
                               {"position", worldPoint(world, shot.position)}});
    }

    return {{"frame", frame.now()},
            {"hash", frame.state.hash()},
            {"live", frame.state.enemies.count()},
            {"spawn_queue", std::move(queue)},
            {"characters", std::move(characters)},
            {"projectiles", std::move(projectiles)},
            {"entities", std::move(entities)},
            {"markup", std::move(markup)}};
}

Json entityStateToJson(const Frame& frame, EntityId entity)
{
    Json json = statusToJson(frame, entity);
    if (const Body* character = characterOf(frame, entity))
        json.update(characterToJson(frame, *character));
    if (frame.world.entities[entity].kind == Kind::MarkupSet)
        json.update(markupToJson(frame, entity));
    return json;
}

} // namespace garrison
