// What a player can do with its kit, and what its last dodge did for it.

#include "core/ai/Questions.h"
#include "core/replay/explain/Explainer.h"

namespace garrison {

namespace {

/// A hit this long before or after a dodge is put down to its timing.
constexpr int kNearADodge = kFramesPerSecond / 2;

std::string framesLate(int frames)
{
    return fmt::format("{} frame{}", frames, frames == 1 ? "" : "s");
}

void explainHitNearDodge(Explainer& why, const Event& hit, int dodgedAt, const DodgePlan& plan)
{
    const int age = hit.frame - dodgedAt;
    const std::string lead = fmt::format("{} hit it in frame {}", mention(hit.by), hit.frame);
    if (hit.cause.source == Cause::Source::Step && age >= plan.safeFrom && age < plan.safeUntil)
        why.verdict(false, lead + " by a step, which no dodge stops.");
    else if (age < plan.safeFrom)
        why.verdict(false, fmt::format("{}: the dodge was {} too late.", lead, framesLate(plan.safeFrom - age)));
    else if (age >= plan.safeUntil)
        why.verdict(false, fmt::format("{}: the dodge was {} too early.", lead, framesLate(age - plan.safeUntil + 1)));
}

void explainLastDodge(Explainer& why, const Body& player)
{
    constexpr int kOfInterestFor = 5 * kFramesPerSecond;
    const Dodge& dodge = why.state.mindOf(player).dodge;
    if (why.state.frame - dodge.startedAt > kOfInterestFor)
        return;
    why.heading("Its last dodge");
    const Explainer::Under under(why);
    why.note(fmt::format("It began in frame {}, and is {}.", dodge.startedAt,
                         safetyText(why.world, player.entity, dodge.startedAt)));
    const int last = std::min(why.state.frame, dodge.endsAt + kNearADodge);
    for (int frame = std::max({0, player.bornAt, dodge.startedAt - kNearADodge}); frame <= last; ++frame) {
        for (const Event& event : why.timeline.eventsIn(frame)) {
            if (event.who != player.entity || event.by == kNone)
                continue;
            if (event.kind == EventKind::Evaded && frame >= dodge.startedAt)
                why.verdict(true,
                            fmt::format("It beat the {} of {} in frame {}.", abilityOf(why.world, event),
                                        mention(event.by), frame));
            else if (event.kind == EventKind::Damaged || event.kind == EventKind::Struck)
                explainHitNearDodge(why, event, dodge.startedAt, why.frame.typeOf(player).dodge);
        }
    }
}

} // namespace

std::string safetyText(const World& world, EntityId player, int dodgedAt)
{
    const DodgePlan& plan = world.types[world.entities[player].type].dodge;
    if (plan.safeUntil <= plan.safeFrom)
        return "never safe";
    return fmt::format("safe from frame {} to {}", dodgedAt + plan.safeFrom, dodgedAt + plan.safeUntil - 1);
}

void explainKit(Explainer& why, const Body& player)
{
    const Array<AbilityId>& abilities = why.frame.behaviourOf(player).abilities;
    const bool dodges = why.frame.typeOf(player).dodge.frames > 0;
    if (abilities.empty() && !dodges)
        return;
    why.heading("Its kit");
    {
        const Explainer::Under under(why);
        const int next = why.state.frame + 1;
        if (player.ability != kNone)
            why.note(fmt::format("It {}.", abilityText(why, player)));
        if (why.state.mindOf(player).goesOn)
            why.note(fmt::format("It has asked for {}, which follows.",
                                 why.world.abilities[why.world.abilities[player.ability].next].name));
        for (const AbilityId id : player.ability == kNone ? std::span(abilities) : std::span<const AbilityId>()) {
            const Idle idle = whyNotUsable(why.frame, player, id, next);
            const std::string& name = why.world.abilities[id].name;
            if (const int readyAt = why.frame.readyAt(player, id); readyAt > next)
                why.verdict(false, fmt::format("{} is ready again {}.", name, why.soon(readyAt)));
            else
                why.verdict(idle.empty(),
                            idle.empty() ? name + " is ready." : fmt::format("{} cannot start: {}.", name, idle));
        }
        if (const Idle idle = whyNoDodge(why.frame, player, next); dodges)
            why.verdict(idle.empty(), idle.empty() ? "It can dodge." : fmt::format("It cannot dodge now: {}.", idle));
    }
    explainLastDodge(why, player);
}

} // namespace garrison
