// The calls that did something, followed back along the causes that the run recorded, and those that are yet to come.

#include "core/replay/explain/Explainer.h"

#include <algorithm>

namespace garrison {

namespace {

constexpr int kLongestOrigin = 12;

bool hasEffectOf(const World& world, EntityId entity, Effect effect, Verb verb)
{
    return verb == Verb::Call ? infoOf(effect).starts : effect == effectOf(world.entities[entity].kind, verb);
}

/// As in "opens it after the last wave".
std::string edgeText(const Edge& edge, std::string_view does, std::string_view whom)
{
    std::string text = fmt::format("{} {}", does, whom);
    if (takesWith(edge.verb))
        text += fmt::format(" ({} {})", infoOf(edge.effect).word, edge.with);
    switch (edge.moment) {
    case Moment::Hurt:
        text += fmt::format(" at {}% health", numberText(edge.percent));
        break;
    case Moment::Alerted:
        text += " on being alerted";
        break;
    case Moment::AbilityLands:
        text += fmt::format(" when {} lands", edge.ability);
        break;
    case Moment::WavesBegin:
        text += " on starting";
        break;
    case Moment::WaveBegins:
        text += fmt::format(" in wave {}", edge.wave);
        break;
    case Moment::WavesEnd:
        text += " as its waves end";
        break;
    case Moment::Fires:
        break;
    }
    return edge.delay > 0 ? fmt::format("{} after {}", text, secondsText(edge.delay)) : text;
}

/// The calls that are on their way, and the scenario's next. Says whether there is any.
bool explainComingCalls(Explainer& why, EntityId entity, Verb verb)
{
    std::size_t coming = 0;
    for (const PendingCall& call : why.state.pendingCalls) {
        if (call.sort != PendingCall::Sort::Call)
            continue;
        const Edge& edge = why.world.wiring[call.cause.edge];
        if (edge.to == entity && hasEffectOf(why.world, entity, edge.effect, verb) && ++coming <= kMostCauses)
            why.verdict(true,
                        fmt::format("A call from {} {} it in frame {}.", mention(call.from), infoOf(edge.effect).does,
                                    call.frame));
    }
    const Kind kind = why.world.entities[entity].kind;
    const Scenario& scenario = why.timeline.scenario();
    int next = scenario.frames;
    for (const Step& step : scenario.steps) {
        if (step.kind == StepKind::Call && step.frame > why.state.frame && step.who == why.world.nameOf(entity)
            && hasEffectOf(why.world, entity, effectOf(kind, step.verb), verb))
            next = std::min(next, step.frame);
    }
    if (next < scenario.frames)
        why.verdict(true, fmt::format("The scenario {} it in frame {}.", infoOf(effectOf(kind, verb)).does, next));
    return coming > 0 || next < scenario.frames;
}

/// The event in which a call set out. Null if there was none, as when a wave spawner is stopped.
const Event* originOf(Explainer& why, const Cause& call)
{
    const Edge& edge = why.world.wiring[call.edge];
    EventKind kind = edge.moment == Moment::AbilityLands ? EventKind::Landed : EventKind::WaveStarted;
    if (edge.moment == Moment::Fires || edge.moment == Moment::WavesEnd)
        kind = EventKind::Fired;
    const std::span<const Event> events = why.timeline.eventsIn(call.at - edge.delay);
    const auto found =
        std::ranges::find_if(events, [&](const Event& event) { return event.kind == kind && event.who == edge.from; });
    return found == events.end() ? nullptr : &*found;
}

/// As in ", as hero entered yard".
std::string occasionText(const World& world, const Event& fired)
{
    const Placed& placed = world.entities[fired.who];
    if (placed.kind == Kind::TriggerActor)
        return fmt::format(", with {} inside {}", mention(fired.by), mention(placed.volume));
    if (placed.kind == Kind::Switch)
        return fmt::format(", when {} used it", mention(fired.by));
    if (placed.kind == Kind::DeathActor)
        return fired.by == kNone ? ", with enough dead" : fmt::format(", after a kill by {}", mention(fired.by));
    return {};
}

} // namespace

std::string causeText(const World& world, const Cause& cause, std::string_view deed)
{
    switch (cause.source) {
    case Cause::Source::Itself:
        break;
    case Cause::Source::Step:
    case Cause::Source::Interrupt:
        return fmt::format(", when the scenario {} it", deed);
    case Cause::Source::Progress:
        return ", as the progress that was loaded says";
    case Cause::Source::Respawn:
        return fmt::format(", when the respawn of {} {} it", mention(cause.instigator), deed);
    case Cause::Source::Call: {
        const Edge& edge = world.wiring[cause.edge];
        return fmt::format(", when {} {} it", mention(edge.from), infoOf(edge.effect).did);
    }
    }
    return {};
}

void explainOrigin(Explainer& why, const Cause& cause)
{
    const Explainer::Under under(why);
    Cause call = cause;
    for (int links = 0; call.source == Cause::Source::Call; ++links) {
        const Edge& edge = why.world.wiring[call.edge];
        if (links == kLongestOrigin)
            return why.note(fmt::format("The chain goes back further, from {}.", mention(edge.from)));
        if (edge.moment == Moment::Hurt) {
            return why.note(fmt::format("{} fell to {}% health in frame {}{}.", mention(edge.from),
                                        numberText(edge.percent), call.at - edge.delay,
                                        call.instigator == kNone ? "" : ", hit by " + mention(call.instigator)));
        }
        if (edge.moment == Moment::Alerted) {
            return why.note(fmt::format("{} was alerted{} in frame {}.", mention(edge.from),
                                        call.instigator == kNone ? "" : " to " + mention(call.instigator),
                                        call.at - edge.delay));
        }
        const Event* origin = originOf(why, call);
        if (!origin)
            return;
        const bool endsWaves =
            origin->kind == EventKind::Fired && why.world.entities[edge.from].kind == Kind::WaveSpawner;
        const std::string deed =
            endsWaves ? mention(edge.from) + " ended its waves" : describeEvent(why.world, *origin);
        // A countdown or a wave lies between the call that started it and this.
        const bool isLater = origin->cause.source != Cause::Source::Itself && origin->cause.at != origin->frame;
        std::string started = causeText(why.world, origin->cause, "called");
        if (isLater)
            started = fmt::format(". That began in frame {}{}", origin->cause.at, started);
        why.note(fmt::format("{} in frame {}{}{}.", deed, origin->frame, occasionText(why.world, *origin), started));
        call = origin->cause;
    }
}

void explainCallers(Explainer& why, EntityId entity, Verb verb)
{
    const Explainer::Under under(why);
    if (const EntityState& own = why.state.entities[entity];
        own.lostCall.at != kNever && own.lostCall.at >= own.changedAt)
        why.verdict(
            false,
            fmt::format("A call from {} came in frame {}, while it was disabled{}, and was lost.",
                        own.lostCall.edge == kNone ? "the scenario" : mention(why.world.wiring[own.lostCall.edge].from),
                        own.lostCall.at, why.world.wiring.keysOf(entity).empty() ? "" : " or lacked what it needs"));
    const bool isComing = explainComingCalls(why, entity, verb);
    std::size_t callers = 0;
    for (const EdgeId id : why.world.wiring.into(entity)) {
        const Edge& edge = why.world.wiring[id];
        if (!hasEffectOf(why.world, entity, edge.effect, verb) || ++callers > kMostCauses)
            continue;
        why.note(fmt::format("{} {}.", mention(edge.from), edgeText(edge, infoOf(edge.effect).does, "it")));
        explainStatus(why, edge.from);
        if (const Body* caller = why.state.bodyOf(edge.from); caller && edge.moment == Moment::Alerted) {
            const Explainer::Under alert(why);
            why.verdict(false,
                        why.state.mindOf(*caller).isAlerted
                            ? "It is alerted already, and calls again only after its table has emptied."
                            : "It has noticed nobody, so it is not alerted.");
        }
    }
    if (callers == 0 && !isComing)
        why.verdict(
            false,
            fmt::format("Nothing in the layout {} it.", infoOf(effectOf(why.world.entities[entity].kind, verb)).does));
    if (callers > kMostCauses)
        why.note(fmt::format("And {} more.", callers - kMostCauses));
}

void explainTargets(Explainer& why, EntityId entity)
{
    const bool isPlacer = why.world.entities[entity].kind == Kind::Placer;
    const std::span<const Edge> edges =
        isPlacer ? why.world.wiring.from(entity) : why.world.wiring.from(entity, Moment::Fires);
    if (edges.empty())
        return;
    why.heading(isPlacer ? "Its calls" : "When it fires");
    const Explainer::Under under(why);
    for (const Edge& edge : edges)
        why.note(fmt::format("It {}.", edgeText(edge, infoOf(edge.effect).does, mention(edge.to))));
}

} // namespace garrison
