// Why a placer has not spawned, and why its enemy has not despawned.

#include "core/ai/Questions.h"
#include "core/replay/explain/Explainer.h"

#include <algorithm>

namespace garrison {

namespace {

/// A clause. `range` is the name of the field that the check used.
std::string triggerText(const World& world, EntityId placer, const TriggerCheck& check, std::string_view range)
{
    const Placed& placed = world.entities[placer];
    const std::string centre = placed.reference == kNone ? "the placer" : mention(placed.reference);
    switch (check.verdict) {
    case TriggerCheck::Verdict::PlayerInRange:
    case TriggerCheck::Verdict::NoPlayerInRange:
        if (check.player == kNone)
            return "no player is alive";
        return fmt::format("{} is {} from {}, {} its {} of {}", mention(check.player),
                           metresText(check.distance, check.range), centre, check.holds() ? "within" : "beyond", range,
                           metresText(check.range, check.distance));
    case TriggerCheck::Verdict::PlayerInVolume:
        return fmt::format("{} is inside {}", mention(check.player), mention(placed.volume));
    case TriggerCheck::Verdict::NoPlayerInVolume:
        return fmt::format("no living player is inside {}", mention(placed.volume));
    case TriggerCheck::Verdict::NoVolume:
        return "its trigger is a volume, and it names none that exists";
    case TriggerCheck::Verdict::VolumeDisabled:
        return fmt::format("its volume {} is disabled", mention(placed.volume));
    case TriggerCheck::Verdict::NotAutomatic:
        break;
    }
    return world.fields<Placer>(placer).trigger == Trigger::BeginPlay ? "it spawns when play begins"
                                                                      : "it waits for a call";
}

void explainEmptyPlacer(Explainer& why, EntityId placer)
{
    const TriggerCheck check = checkSpawnTrigger(why.frame, placer);
    const std::string cause = triggerText(why.world, placer, check, "spawn range");
    const Event* gone = why.latest(EventKind::Despawned, placer);
    const std::string lead = gone ? fmt::format("{} despawned in frame {}{}, and is not back", mention(placer),
                                                gone->frame, causeText(why.world, gone->cause, "despawned"))
                                  : fmt::format("{} has not spawned", mention(placer));
    if (check.holds() && std::ranges::count(why.state.heldBack, placer) > 0)
        why.verdict(false, fmt::format("{}: it was sent away, and its trigger must lapse first. Now {}.", lead, cause));
    else if (check.holds())
        why.verdict(true, fmt::format("{} asks to spawn in the next frame: {}.", mention(placer), cause));
    else
        why.verdict(false, fmt::format("{}: {}.", lead, cause));

    if (why.world.fields<Placer>(placer).trigger == Trigger::ExternalCall)
        explainCallers(why, placer, Verb::Call);
    if (check.verdict == TriggerCheck::Verdict::VolumeDisabled)
        explainCallers(why, why.world.entities[placer].volume, Verb::Enable);
    const Explainer::Under under(why);
    if (const Event* dropped = why.latest(EventKind::SpawnDropped, placer);
        dropped && (!gone || dropped->frame > gone->frame))
        why.note(fmt::format("Its last request lapsed in frame {}, before its turn in the queue.", dropped->frame));
    if (why.world.entities[placer].type == kNone) {
        why.verdict(
            false,
            fmt::format("It will fail: there is no enemy type called \"{}\".", why.world.fields<Placer>(placer).enemy));
    }
}

void explainQueuedPlacer(Explainer& why, EntityId placer)
{
    const Array<EntityId>& queue = why.state.spawnQueue;
    const auto older = static_cast<std::size_t>(std::ranges::find(queue, placer) - queue.begin());
    const Settings& settings = why.world.settings();
    why.verdict(true,
                fmt::format("{} has been in the spawn queue since frame {}, as number {} of {}.", mention(placer),
                            why.state.entities[placer].changedAt, older + 1, queue.size()));
    const Explainer::Under under(why);
    why.note(fmt::format("The queue serves {} a frame, {} first.", settings.spawnsPerFrame,
                         settings.spawnOrder == SpawnOrder::Fifo ? "oldest" : "nearest to a player"));
    if (older > 0)
        why.note(fmt::format("Older requests: {}.", mentionAll(std::span(queue).first(older))));
}

} // namespace

void explainPlacer(Explainer& why, EntityId placer)
{
    const EntityState& state = why.state.entities[placer];
    if (const Body* enemy = why.state.bodyOf(placer))
        return why.verdict(false, fmt::format("{} is alive, with {}.", mention(placer), healthText(why.world, *enemy)));
    if (state.status == Status::Queued)
        return explainQueuedPlacer(why, placer);
    if (const Event* failure = state.status == Status::Failed ? why.latest(EventKind::SpawnFailed, placer) : nullptr) {
        return why.verdict(false,
                           fmt::format("{} could not spawn in frame {}. {}", mention(placer), failure->frame,
                                       sentenceOf(reasonOf(why.world, *failure))));
    }
    if (state.status != Status::Dead)
        return explainEmptyPlacer(why, placer);

    const bool staysDead = why.world.authored(placer).onReset == OnReset::Keep;
    why.note(fmt::format("{} was killed in frame {}{}. Its placer stays empty until it is {}.", mention(placer),
                         state.changedAt, byText(state),
                         staysDead ? "reset, because its on_reset is \"keep\"" : "called or a player respawns"));
}

void explainDespawning(Explainer& why, const Body& enemy)
{
    const DespawnCheck check = checkDespawn(why.frame, enemy);
    const std::string trigger = triggerText(why.world, enemy.entity, check.trigger, "despawn range");
    switch (check.verdict) {
    case DespawnCheck::Verdict::Despawns:
        return why.note(fmt::format("It is about to despawn: {}.", trigger));
    case DespawnCheck::Verdict::NeverDespawns:
        return why.note(
            fmt::format("It never despawns by itself: its trigger is {}.", nameOf(why.frame.placerOf(enemy).trigger)));
    case DespawnCheck::Verdict::WasCalled:
        return why.note("It never despawns by itself, because it was called.");
    case DespawnCheck::Verdict::PlacerDisabled:
        return why.note("It stays, because its placer is disabled and so removes nothing.");
    case DespawnCheck::Verdict::TriggerHolds:
        return why.note(fmt::format("It stays, because {}.", trigger));
    case DespawnCheck::Verdict::HasThreat:
        return why.note(
            fmt::format("It stays, because {} has threat in its table (no kiting).", mention(check.threat)));
    }
}

} // namespace garrison
