// Markup and placers.

#include "core/ai/Questions.h"
#include "core/replay/explain/Wording.h"
#include "core/replay/overlays/Sketch.h"

#include <algorithm>

namespace garrison {

namespace {

/// Whether the set, its markup, an enemy that uses it or a player is selected.
bool isInFocus(const Sketch& sketch, EntityId set)
{
    return std::ranges::any_of(sketch.selection, [&](EntityId entity) {
        const Placed& placed = sketch.frame.world.entities[entity];
        return entity == set || sketch.frame.givenMarkupSetOf(entity) == set || placed.kind == Kind::Player;
    });
}

void sketchMarkupSet(Sketch& sketch, EntityId set, bool isFull)
{
    const World& world = sketch.frame.world;
    const MarkupRanking ranking = rankMarkup(sketch.frame, set, kNone, isFull);
    const Body* player = sketch.frame.state.bodyOf(ranking.player);
    if (!player || (!isFull && std::ranges::none_of(ranking.scores, [](const MarkupScore& score) {
            return score.distance > 0;
        })))
        return;
    const Vec3 eye = sketch.frame.eyeOf(*player);
    const float opacity = isFull ? 1 : 0.55f;
    for (const MarkupScore& score : ranking.scores) {
        const Vec3 at = raised(world.entities[score.markup].position, kOffTheGround);
        const bool wins = score.markup == ranking.best;
        const Colour colour = sketch.addScore(at, score.score, wins, opacity);
        if (score.score > 0)
            sketch.list.labels.push_back({at, fmt::format("{:.2f}", score.score), colour, wins ? 70 : 30});
        if (isFull && (wins || sketch.isSelected(score.markup))) {
            const bool isHidden = score.sight <= 0;
            sketch.list.lines.push_back({eye, isHidden ? score.obstruction.position : at, colour.faded(0.7f), 1.5f});
        }
    }
    const Vec3 home = raised(world.entities[set].position, kOffTheGround);
    const bool fallsBack = ranking.best == kNone;
    sketch.list.markers.push_back(
        {home, DrawList::Shape::Ring, (fallsBack ? ink::kChosen : ink::kMarkup).faded(opacity), 18});
    if (fallsBack && isFull)
        sketch.list.labels.push_back({home, "fallback", ink::kChosen, 70});
}

void sketchPlacer(Sketch& sketch, EntityId placer)
{
    const World& world = sketch.frame.world;
    const Placed& placed = world.entities[placer];
    const Status status = sketch.frame.state.entities[placer].status;
    const Vec3 at = raised(placed.position, 0.5f);
    if (status == Status::Queued)
        sketch.list.markers.push_back({at, DrawList::Shape::Diamond, ink::kWarning, 12});
    if (status == Status::Failed) {
        sketch.list.markers.push_back({at, DrawList::Shape::Cross, ink::kFail, 14});
        sketch.list.labels.push_back({at, world.nameOf(placer) + " · could not spawn", ink::kFail, 45});
    }
    if (!sketch.isSelected(placer))
        return;
    const auto& fields = world.fields<Placer>(placer);
    if (status != Status::Alive && status != Status::Failed) {
        const std::string_view word = status == Status::Idle ? "not spawned" : nameOf(status);
        sketch.list.labels.push_back({at, fmt::format("{} · {}", world.nameOf(placer), word), ink::kChosen, 100});
    }
    if (fields.trigger == Trigger::Distance) {
        const bool isAlive = status == Status::Alive;
        const Vec3 centre = placed.reference == kNone ? placed.position : sketch.frame.positionOf(placed.reference);
        const double range = isAlive ? std::max(fields.resolvedDespawnRange(), fields.spawnRange) : fields.spawnRange;
        sketch.list.addRing(raised(centre, kOffTheGround), static_cast<float>(range),
                            isAlive ? ink::kNeutral.faded(0.6f) : ink::kWarning);
    }
}

/// Its reach shows as a player comes near: in green if a use would fire it.
void sketchSwitch(Sketch& sketch, EntityId lever)
{
    constexpr float kShownWithin = 6; // metres beyond its radius
    const Frame& frame = sketch.frame;
    const Vec3 place = frame.world.entities[lever].position;
    const auto radius = static_cast<float>(frame.world.fields<Switch>(lever).radius);
    const Body* player = frame.nearestPlayer(place);
    if (!player)
        return;
    const UseCheck check = checkUse(frame, *player, player->position, lever);
    if (check.verdict > UseCheck::Verdict::TooFar
        || (check.distance > radius + kShownWithin && !sketch.isSelected(lever)))
        return;
    const EntityId key = frame.state.keyMissingFor(frame.world, lever);
    const Colour colour = key != kNone ? ink::kFail : (check.isInReach() ? ink::kPass : ink::kWarning);
    const std::string& name = frame.world.nameOf(lever);
    sketch.list.addRing(raised(place, kOffTheGround), radius, colour);
    sketch.list.labels.push_back({raised(place, 1.75f),
                                  key == kNone ? name : fmt::format("{} · needs {}", name, frame.world.nameOf(key)),
                                  colour, 50});
    if (check.verdict == UseCheck::Verdict::Blocked)
        sketch.list.lines.push_back({check.ray.from, solidAlong(frame, check.ray).position, ink::kFail, 1.5f});
}

} // namespace

void sketchMarkup(Sketch& sketch)
{
    for (const EntityId set : sketch.frame.world.markupSets) {
        const bool isFull = isInFocus(sketch, set);
        if (sketch.frame.state.entities[set].enabled && (isFull || sketch.frame.now() >= 0))
            sketchMarkupSet(sketch, set, isFull);
    }
}

void sketchSpawning(Sketch& sketch)
{
    const World& world = sketch.frame.world;
    for (const EntityId entity : world.entities.ids()) {
        if (world.entities[entity].kind == Kind::Placer)
            sketchPlacer(sketch, entity);
    }
    for (const EntityId lever : world.switches)
        sketchSwitch(sketch, lever);
    constexpr int kShownFor = 75; // frames
    for (const Event& event : sketch.recentEvents(kShownFor)) {
        const Placed& placed = world.entities[event.who];
        const Vec3 at = raised(placed.position, 0.7f);
        const Colour colour = ink::kChosen.faded(1 - sketch.ageOf(event, kShownFor));
        if (event.kind == EventKind::Landed) {
            for (const Edge& edge : world.wiring.from(event.who, Moment::AbilityLands)) {
                if (edge.ability == abilityOf(world, event))
                    sketch.list.addArrow(sketch.centreOf(event.who), sketch.centreOf(edge.to), colour, 2);
            }
        }
        if (event.kind == EventKind::Refused)
            sketch.list.addRing(raised(placed.position, kOffTheGround), 0.3f + sketch.ageOf(event, kShownFor),
                                ink::kFail.faded(1 - sketch.ageOf(event, kShownFor)), 3.5f);
        if (event.kind != EventKind::Fired && event.kind != EventKind::WaveStarted)
            continue;
        sketch.list.labels.push_back({at, plainText(world, describeEvent(world, event)), ink::kChosen, 55});
        for (const Edge& edge : event.kind == EventKind::Fired ? world.wiring.from(event.who, Moment::Fires)
                                                               : world.wiring.ofWave(event.who, event.wave))
            sketch.list.addArrow(at, sketch.centreOf(edge.to), colour, 2);
    }
}

} // namespace garrison
