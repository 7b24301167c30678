#include "editor/play/Cast.h"

#include "core/replay/StateJson.h"
#include "editor/play/Poses.h"
#include "editor/scene/SwitchLooks.h"
#include "editor/workbench/Theme.h"
#include "editor/workbench/Tints.h"
#include "editor/workbench/Workbench.h"
#include "viewport/Annotations.h"
#include "viewport/Viewport.h"

#include <algorithm>
#include <map>

namespace garrison {

namespace {

constexpr int kEffectFrames = 45;
constexpr int kFlashFrames = 8;

std::span<const Event> eventsStillShowing(const Timeline& run)
{
    return run.history().eventsBetween(run.frame() - kEffectFrames + 1, run.frame());
}

float effectAge(const Timeline& run, const Event& event)
{
    return static_cast<float>(run.frame() - event.frame) / kEffectFrames;
}

/// The entity's body, or the one that it left if that has not been used again.
const Body* lastBodyOf(const State& state, EntityId entity)
{
    if (const Body* living = state.bodyOf(entity))
        return living;
    const auto left = std::ranges::find(state.bodies, entity, &Body::entity);
    return left == state.bodies.end() ? nullptr : &*left;
}

std::uint32_t partsNamed(const Mesh& mesh, std::string_view slot)
{
    std::uint32_t parts = 0;
    for (int part = 0; part < std::min(mesh.parts.count(), 32); ++part) {
        if (!slot.empty() && mesh.parts[part].name == slot)
            parts |= 1U << static_cast<unsigned>(part);
    }
    return parts;
}

ModelInstance modelOfBody(Workbench& workbench, const World& world, const Body& character)
{
    ModelInstance model = workbench.characterModel(world.types[character.type].authored);
    model.position = character.position;
    model.yaw = yawOf(character.facing);
    for (const std::string& slot : hiddenSlotsOf(world, character))
        model.hiddenParts |= partsNamed(*model.mesh, slot);
    return model;
}

ModelInstance livingModel(Workbench& workbench, const Timeline& run, const Tints& tints, const Body& character)
{
    const World& world = run.world();
    const BodyType& type = world.types[character.type];
    ModelInstance model = modelOfBody(workbench, world, character);
    model.name = world.nameOf(character.entity);
    if (character.role == Role::Player && type.authored.model.empty())
        model.tint = infoOf(Kind::Player).colour.faded(0.6f);
    if (character.role == Role::Enemy)
        model.tint = coatOf(tints.of(type.typeName), type.authored);
    static const std::string usualFaction = EnemyType().faction;
    if (character.role == Role::Enemy && run.state().factionName(world, character.faction) != usualFaction)
        model.tint = seriesColour(character.faction.index()).faded(0.45f);
    if (character.activity == Activity::Asleep)
        model.tint = theme::kWindow.faded(0.45f);
    if (const int left = run.state().mindOf(character).appearsUntil - run.frame(); left > 0)
        model.opacity = 1 - 0.7f * static_cast<float>(left) / static_cast<float>(type.spawnTime);
    return model;
}

/// How far from a character's feet its model can reach, in any pose.
float reachOfType(Workbench& workbench, const BodyType& type)
{
    ModelInstance model = workbench.characterModel(type.authored);
    model.scale *= 1.25f;
    model.bend = {.lean = {0, 90}, .waist = type.height, .stride = {0, type.height}};
    return reachOf(model, radiusOf(*model.mesh));
}

void addLiving(Workbench& workbench, Timeline& run, const Frustum* frustum, Layer& layer)
{
    const Frame frame = run.query();
    const Tints tints(run.world());
    std::map<TypeId, float> reaches;
    for (const Body& body : run.state().bodies) {
        if (!body.alive || body.role == Role::Destructible)
            continue;
        const auto [reach, isNew] = reaches.try_emplace(body.type);
        if (isNew)
            reach->second = reachOfType(workbench, frame.typeOf(body));
        if (!frustum || frustum->sees(body.position, reach->second))
            strikePose(layer.models.emplace_back(livingModel(workbench, run, tints, body)), frame, body);
    }
}

void addBarriers(Workbench& workbench, const Timeline& run, const Frustum* frustum, Layer& layer)
{
    const World& world = run.world();
    for (int index = 0; index < world.obstacleEntities.count(); ++index) {
        const EntityId entity = world.obstacleEntities[index];
        const Kind kind = world.entities[entity].kind;
        const Obstacle& obstacle = run.state().obstacles[index];
        if (!has(kind, Trait::Solid) || !obstacle.standing || run.state().entities[entity].absent
            || (frustum && !frustum->sees(obstacle.box.bounds())))
            continue;
        layer.models.push_back(workbench.boxModel(obstacle.box, infoOf(kind).colour.faded(0.8f)));
        layer.models.back().name = world.nameOf(entity);
    }
}

/// A key turns where it lies, until it is taken. A switch that can be used again springs back.
void addSwitches(const Timeline& run, double scale, const Frustum* frustum, Layer& layer)
{
    const World& world = run.world();
    for (const EntityId entity : world.switches) {
        if (frustum && !frustum->sees(world.entities[entity].position, 2 * kAboveSwitch))
            continue;
        const EntityState& state = run.state().entities[entity];
        const SwitchLook look = lookOfSwitch(world.authored(entity), !world.wiring.locksOf(entity).empty());
        const bool isUsed =
            state.status == Status::Done || (state.hasFired && run.frame() - state.firedAt < kEffectFrames);
        if (state.absent || (look == SwitchLook::Key && state.hasFired))
            continue;
        ModelInstance& model = layer.models.emplace_back(switchModel(look, isUsed));
        model.position = world.entities[entity].position;
        model.yaw =
            look == SwitchLook::Key ? static_cast<float>(run.frame() * 2 % 360) : yawOf(world.entities[entity].facing);
        model.opacity = state.enabled && !(isUsed && look == SwitchLook::Lock) ? 1 : 0.4f;
        model.name = world.nameOf(entity);
        if (state.enabled && !isUsed) {
            layer.badges.push_back({raised(model.position, kAboveSwitch), switchBadge(look, false, true, scale),
                                    infoOf(Kind::Switch).colour, 20, model.name});
        }
    }
}

/// A body that has died sinks away, and a lost slot is thrown off and falls.
void addRemains(Workbench& workbench, const Timeline& run, const Event& event, Layer& layer)
{
    const Body* body = lastBodyOf(run.state(), event.who);
    if (!body || body->role == Role::Destructible || (event.kind == EventKind::Died && body->alive))
        return;
    const float age = effectAge(run, event);
    ModelInstance model = modelOfBody(workbench, run.world(), *body);
    model.opacity = 1 - age * age;
    if (event.kind == EventKind::Died) {
        model.scale.y *= std::max(0.12f, 1 - 3 * age);
        model.tint = theme::kWindow.faded(0.5f);
    } else {
        model.hiddenParts = ~partsNamed(*model.mesh, thresholdOf(run.world(), event).materialSlot);
        model.position += turned(Vec3(1.2f * age, 2.4f * age - 3.4f * age * age, -0.8f * age), body->facing);
    }
    layer.models.push_back(std::move(model));
}

} // namespace

Layer castOf(Workbench& workbench, Timeline& run, const Frustum* frustum)
{
    Layer layer;
    addLiving(workbench, run, frustum, layer);
    addBarriers(workbench, run, frustum, layer);
    addSwitches(run, workbench.viewport().devicePixelRatioF(), frustum, layer);
    for (const Event& event : eventsStillShowing(run)) {
        if (event.kind == EventKind::Died || event.kind == EventKind::Threshold)
            addRemains(workbench, run, event, layer);
        if (event.kind != EventKind::Damaged || run.frame() - event.frame >= kFlashFrames)
            continue;
        const auto hurt = std::ranges::find(layer.models, run.world().nameOf(event.who), &ModelInstance::name);
        if (hurt != layer.models.end())
            hurt->tint = theme::kBad.faded(0.6f);
    }
    return layer;
}

ModelInstance ghostModel(Workbench& workbench, const World& lastWorld, const Ghost& ghost)
{
    ModelInstance model = modelOfBody(workbench, lastWorld, *ghost.was);
    model.position = ghost.position;
    model.tint = allOverlays()[static_cast<std::size_t>(Overlay::Ghosts)].legend.front().colour;
    model.opacity = 0.45f;
    return model;
}

void addEffects(Workbench& workbench, const Timeline& run, DrawList& list)
{
    constexpr int kSparks = 18;
    constexpr float kGoldenAngle = 137.508f;
    for (const Event& event : eventsStillShowing(run)) {
        const Body* body = event.kind == EventKind::Threshold ? lastBodyOf(run.state(), event.who) : nullptr;
        if (!body)
            continue;
        const Threshold& threshold = thresholdOf(run.world(), event);
        const BodyType& type = run.world().types[body->type];
        const Vec3 socket = workbench.socketOf(type.authored, threshold.socket).value_or(Vec3(0, type.height / 2, 0));
        const Vec3 centre = body->position + turned(socket, body->facing);
        const float age = effectAge(run, event);
        if (threshold.effect.empty())
            continue;
        for (int spark = 0; spark < kSparks; ++spark) {
            const float rise = (static_cast<float>(spark) + 0.5f) / kSparks * 1.6f - 0.6f;
            const Vec3 way =
                atHeight(facingOf(static_cast<float>(spark) * kGoldenAngle) * std::sqrt(1 - rise * rise), rise);
            list.lines.push_back(
                {centre + way * age, centre + way * (0.3f + age), theme::kSelected.faded(1 - age), 2.2f});
        }
        list.labels.push_back({centre, threshold.effect, theme::kSelected, 65});
    }
}

DrawList drawAsAGame(Workbench& workbench, Timeline& run)
{
    OverlaySet overlays;
    using enum Overlay;
    for (const Overlay overlay : {Health, Poise, Abilities, Telegraphs, Projectiles, Suspicion, TargetPoints})
        overlays.set(overlay);
    DrawList list = drawOverlays(run, overlays, {});
    addEffects(workbench, run, list);
    for (const EntityId lever : run.world().switches) {
        if (const EntityState& state = run.state().entities[lever]; state.enabled && state.status == Status::Armed) {
            const Vec3 place = raised(run.world().entities[lever].position, 1);
            list.markers.push_back({place, DrawList::Shape::Diamond, infoOf(Kind::Switch).colour, 14});
            list.labels.push_back({place, run.world().nameOf(lever), infoOf(Kind::Switch).colour, Layer::kMinorLabel});
        }
    }
    return list;
}

std::vector<Badge> distantBadges(const Viewport& viewport, const Timeline& run, std::span<const EntityId> selection)
{
    const double scale = viewport.devicePixelRatioF();
    const Frustum frustum(viewport.camera());
    const Tints tints(run.world());
    std::map<std::pair<TypeId, bool>, std::pair<Colour, QPixmap>> looks;
    std::vector<Badge> badges;
    for (const Body& body : run.state().bodies) {
        if (!body.alive || body.role == Role::Destructible)
            continue;
        const BodyType& type = run.world().types[body.type];
        Badge badge{.position = raised(body.position, type.height / 2),
                    .subject = type.height,
                    .subjectWidth = 2 * type.radius,
                    .facing = body.facing};
        if (!frustum.sees(badge.position, 0) || !needsItsBadge(badge, frustum))
            continue;
        const bool isPlayer = body.role == Role::Player;
        const bool isSelected = std::ranges::count(selection, body.entity) > 0;
        auto& [colour, picture] = looks[{body.type, isSelected}];
        if (picture.isNull()) {
            colour = isPlayer ? infoOf(Kind::Player).colour : tints.of(type.typeName);
            picture = isPlayer ? kindBadge(Kind::Player, isSelected, true, scale)
                               : typeToken(type.typeName, colour, isSelected, scale);
        }
        badge.picture = picture;
        badge.colour = colour;
        badge.priority = isSelected ? 100 : (isPlayer ? 50 : 10);
        badge.name = run.world().nameOf(body.entity);
        badges.push_back(std::move(badge));
    }
    return badges;
}

std::vector<Badge> addedBadges(const Viewport& viewport, const Timeline& run, std::span<const EntityId> selection)
{
    const World& world = run.world();
    std::vector<Badge> badges;
    for (const EntityId entity : IdRange<EntityId>{world.authoredCount, world.entities.count()}) {
        const EntityState& state = run.state().entities[entity];
        if (state.absent || run.state().bodyOf(entity))
            continue;
        const Placed& placed = world.entities[entity];
        const bool isSelected = std::ranges::count(selection, entity) > 0;
        badges.push_back({raised(placed.position, 0.5f),
                          kindBadge(placed.kind, isSelected, state.enabled, viewport.devicePixelRatioF()),
                          infoOf(placed.kind).colour, isSelected ? 100 : 5, world.nameOf(entity)});
    }
    return badges;
}

std::shared_ptr<const World> lastingWorldOf(const Timeline& run)
{
    if (run.world().entities.count() == run.world().authoredCount)
        return run.sharedWorld();
    const auto both = std::make_shared<std::pair<World, std::shared_ptr<const World>>>(run.world(), run.sharedWorld());
    World& copy = both->first;
    // The names of what was added are the simulation's.
    copy.named.clear();
    for (const auto& [name, entity] : run.world().named)
        copy.named[copy.nameOf(entity)] = entity;
    return {both, &copy};
}

} // namespace garrison
