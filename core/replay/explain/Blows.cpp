// The ability that an enemy is using or waits to use, how its last one failed, and the hits that it takes.

#include "core/ai/AbilityProgress.h"
#include "core/replay/explain/Explainer.h"

#include <algorithm>

namespace garrison {

namespace {

std::string dodgeText(const AbilityPlan& ability, const std::string& target, const OutcomeRecord& miss)
{
    if (ability.kind == AbilityKind::Area)
        return fmt::format("it burst {} from {}, and its radius is {}", metresText(miss.wide, ability.radius), target,
                           metresText(ability.radius, miss.wide));
    return fmt::format("{} dodged, and the shot passed {} from it", target, metresText(miss.wide));
}

std::string missCauseText(const Explainer& why, const Event& event, const OutcomeRecord& miss)
{
    const World& world = why.world;
    const AbilityPlan& ability = world.abilities[event.ability];
    const std::string target = mention(event.target);
    switch (event.reason) {
    case Reason::OutOfRange:
        if (ability.projectileSpeed > 0)
            return fmt::format("it flew its whole range of {}, and fell short of {}", metresText(ability.range),
                               target);
        return fmt::format("{} was {} away, beyond its range of {}", target, metresText(miss.distance, ability.range),
                           metresText(ability.range, miss.distance));
    case Reason::OutOfArc:
        return fmt::format("{} was {}° off its facing, and the arc covers {}° to each side", target,
                           numberText(miss.degrees, 0), numberText(ability.arc / 2));
    case Reason::Blocked:
        return fmt::format("{} was in the way", obstructionText(world, miss.obstruction));
    case Reason::Dodged:
        return dodgeText(ability, target, miss);
    case Reason::Evaded: {
        // A projectile flies on, and its target may dodge again meanwhile.
        const Event* evaded = why.timeline.history().latest(EventKind::Evaded, event.target, event.frame);
        const Event* dodge =
            why.timeline.history().latest(EventKind::Dodge, event.target, evaded ? evaded->frame : event.frame);
        return fmt::format("{} dodged through it{}", target,
                           dodge ? ", and was " + safetyText(world, event.target, dodge->frame) : "");
    }
    case Reason::NoTarget:
        return "it was aimed at nobody, and met nobody";
    default:
        return fmt::format("{} had died, left or become a friend", event.target == kNone ? "its target" : target);
    }
}

void explainMissed(Explainer& why, const Event& event)
{
    const AbilityPlan& ability = why.world.abilities[event.ability];
    const std::optional<OutcomeRecord>& miss = why.timeline.retrace(event.who, event.frame, event.frame).miss;
    if (!miss)
        return;
    why.verdict(false,
                fmt::format("{} missed in frame {}: {}.", ability.name, event.frame, missCauseText(why, event, *miss)));
    if (event.reason != Reason::OutOfRange && event.reason != Reason::OutOfArc && event.reason != Reason::Dodged)
        return;
    const Explainer::Under under(why);
    if (ability.aimLock > 0)
        why.note(fmt::format("Its aim was locked for the last {} of the wind-up.", secondsText(ability.aimLock)));
    if (ability.projectileSpeed > 0)
        why.note(fmt::format("It flies at {}/s, with a lead of {}.",
                             metresText(ability.projectileSpeed * kFramesPerSecond), numberText(ability.lead, 2)));
}

void explainInterrupted(Explainer& why, const Event& event)
{
    std::string cause = "the game did not land it in time";
    const std::span<const Event> events = why.timeline.eventsIn(event.frame);
    const auto find = [&](EventKind kind) {
        return std::ranges::find_if(events,
                                    [&](const Event& other) { return other.kind == kind && other.who == event.who; });
    };
    if (event.cause.source == Cause::Source::Interrupt)
        cause = "the game interrupted it";
    else if (const auto stagger = find(EventKind::Staggered); stagger != events.end())
        cause = stagger->by == kNone ? "it was staggered" : mention(stagger->by) + " staggered it";
    else if (find(EventKind::Threshold) != events.end())
        cause = "a health threshold changed its ability set";
    else if (find(EventKind::Dodge) != events.end())
        cause = "it dodged";
    else if (why.world.entities[event.who].kind == Kind::Player)
        cause = "it was respawned or disabled";
    else if (event.cause.source != Cause::Source::Itself)
        cause = "an order overruled it";
    why.verdict(false,
                fmt::format("{} was interrupted in frame {}: {}.", abilityOf(why.world, event), event.frame, cause));
}

void explainHit(Explainer& why, const Body& character, const HitRecord& hit)
{
    const std::string lead =
        fmt::format("The hit{} in frame {}", hit.by == kNone ? "" : " by " + mention(hit.by), hit.frame);
    const AbilityPlan* during = hit.during == kNone ? nullptr : &why.world.abilities[hit.during];
    if (during && hit.metGuard)
        why.verdict(true,
                    fmt::format("{} met {}, which added {} armor.", lead, during->name, numberText(during->amount)));
    else if (during && hit.passedGuard)
        why.verdict(
            false,
            fmt::format("{} came from outside the {}° that {} covers.", lead, numberText(during->arc), during->name));
    if (why.frame.typeOf(character).poise <= 0)
        return;
    switch (hit.verdict) {
    case HitRecord::Verdict::CostsPoise:
        return why.note(fmt::format("{} took {} of the {} poise that it had.", lead, numberText(hit.poiseDamage),
                                    numberText(hit.poiseBefore)));
    case HitRecord::Verdict::Staggers:
        return why.verdict(false,
                           fmt::format("{} staggered it: it did {} poise damage, and {} was left.", lead,
                                       numberText(hit.poiseDamage), numberText(hit.poiseBefore)));
    case HitRecord::Verdict::Unstoppable:
        return why.verdict(
            true, fmt::format("{} cost no poise, because {} is unstoppable.", lead, during ? during->name : ""));
    case HitRecord::Verdict::AlreadyStaggered:
        return why.note(lead + " cost no poise, because it was staggered already.");
    }
}

} // namespace

std::string abilityText(const Explainer& why, const Body& enemy)
{
    const Mind& mind = why.state.mindOf(enemy);
    const AbilityProgress progress = *progressOf(why.frame, enemy);
    const AbilityPlan& ability = progress.ability;
    if (!progress.isWindingUp()) {
        std::string text = fmt::format("has used {}, and is free again {}", ability.name, why.soon(mind.freeAt));
        if (ability.leavesOpening())
            text += ". Until then it neither turns nor walks";
        if (ability.next != kNone && enemy.role == Role::Enemy)
            text += fmt::format(". {} follows, if its target is in range", why.world.abilities[ability.next].name);
        return text;
    }
    std::string text = fmt::format("is winding up {}{}, to {} {}", ability.name,
                                   mind.abilityTarget == kNone ? "" : " at " + mention(mind.abilityTarget),
                                   ability.projectileSpeed > 0 ? "loose it" : "land",
                                   enemy.isTimedByGame ? "when the game says" : why.soon(mind.landsAt));
    if (progress.phase == AbilityProgress::Phase::Locked)
        return text + ". Its aim is locked";
    return ability.aimLock > 0
        ? fmt::format("{}. Its aim locks in frame {}", text, mind.startedAt + ability.locksAfter())
        : text;
}

std::string staggerText(const Explainer& why, const Body& character)
{
    const Event* stagger = why.inThisLife(EventKind::Staggered, character);
    const bool isByGame = stagger && stagger->cause.source == Cause::Source::Interrupt;
    return fmt::format("is staggered{}, and recovers {}",
                       stagger && stagger->by != kNone ? " by " + mention(stagger->by)
                                                       : (isByGame ? " by the game" : ""),
                       why.soon(why.state.mindOf(character).staggeredUntil));
}

void explainMiss(Explainer& why, const Body& enemy)
{
    const Event* last = nullptr;
    for (const EventKind kind : {EventKind::Landed, EventKind::Missed, EventKind::Interrupted}) {
        if (const Event* event = why.inThisLife(kind, enemy); event && (!last || event->frame >= last->frame))
            last = event;
    }
    if (!last || last->kind == EventKind::Landed)
        return;
    why.heading("Its last ability");
    const Explainer::Under under(why);
    last->kind == EventKind::Missed ? explainMissed(why, *last) : explainInterrupted(why, *last);
}

void explainPoise(Explainer& why, const Body& character)
{
    const BodyType& type = why.frame.typeOf(character);
    const Mind& mind = why.state.mindOf(character);
    const bool guards = character.ability != kNone && why.world.abilities[character.ability].kind == AbilityKind::Defend
        && mind.hitAt >= mind.startedAt;
    const Event* stagger = why.frame.isStaggered(character) ? why.inThisLife(EventKind::Staggered, character) : nullptr;
    const bool isStaggered =
        why.frame.isStaggered(character) && !(stagger && stagger->cause.source == Cause::Source::Interrupt);
    if (!guards && !isStaggered && (type.poise <= 0 || why.state.frame - mind.hitAt >= type.poiseTime))
        return;
    why.heading(type.poise > 0 ? "Poise" : "Guard");
    const Explainer::Under under(why);
    const int staggeredAt = isStaggered ? mind.staggeredUntil - type.staggerTime : mind.hitAt;
    for (const int frame : std::set{staggeredAt, mind.hitAt}) {
        for (const HitRecord& hit : why.timeline.retrace(character.entity, frame, frame).hits)
            explainHit(why, character, hit);
    }
    if (isStaggered) {
        why.note(
            fmt::format("It neither moves nor acts for its stagger time of {}, and then has all its {} poise again.",
                        secondsText(type.staggerTime), numberText(type.poise)));
    } else if (const float left = why.frame.poiseOf(character); left < type.poise && !stagger) {
        why.note(fmt::format("It has {} of {} poise, and is whole again {} unless it is hit.", numberText(left),
                             numberText(type.poise), why.soon(mind.hitAt + type.poiseTime)));
    }
}

void explainTurn(Explainer& why, const Body& enemy)
{
    const Mind& mind = why.state.mindOf(enemy);
    const int most = why.world.settings().maxAttackers;
    const Explainer::Under under(why);
    if (most > 0 && mind.hasUnusedTurn && why.frame.hasTurn(enemy))
        return why.verdict(true,
                           fmt::format("It has a turn at {}, which lapses {} unless it strikes.", mention(enemy.target),
                                       why.soon(mind.turnEndsAt)));
    const bool couldQueue = most > 0 && why.frame.behaviourOf(enemy).readsTurn && enemy.target != kNone
        && mind.targetInReachAt == mind.lastThink && std::max(mind.turnEndsAt, mind.staggeredUntil) <= mind.lastThink
        && why.state.entities[enemy.entity].order != Order::Go && why.frame.placerOf(enemy).mode != Mode::Debug;
    if (mind.waitingSince == kNever && couldQueue)
        why.verdict(false, fmt::format("It is too far from {} to queue for a turn.", mention(enemy.target)));
    if (mind.waitingSince == kNever)
        return;
    Array<EntityId> holders;
    Array<EntityId> ahead;
    for (const BodyId index : why.state.enemies) {
        const Body& other = why.state.bodies[index];
        const int since = why.state.mindOf(other).waitingSince;
        if (other.target == enemy.target && why.frame.hasTurn(other))
            holders.push_back(other.entity);
        else if (other.target == enemy.target && since != kNever
                 && std::pair(since, other.entity) < std::pair(mind.waitingSince, enemy.entity))
            ahead.push_back(other.entity);
    }
    why.verdict(false,
                fmt::format("It has waited {} for a turn at {}: max attackers is {}.",
                            secondsText(why.state.frame - mind.waitingSince), mention(enemy.target), most));
    const Explainer::Under queue(why);
    if (!holders.empty())
        why.note(fmt::format("{} {}.", mentionAll(holders), holders.size() == 1 ? "has a turn now" : "have turns now"));
    why.note(ahead.empty() ? "It is next." : fmt::format("It comes after {}.", mentionAll(ahead)));
}

} // namespace garrison
