#include "core/layout/Scenario.h"

#include "core/layout/PropertyBuilder.h"

#include <limits>

namespace garrison {

template <StepKind... Kinds>
static bool stepIs(const Step& step)
{
    return ((step.kind == Kinds) || ...);
}

std::span<const std::string_view> choicesOf(StepKind)
{
    static constexpr std::string_view kNames[] = {
        "teleport",    "walk",        "damage",     "kill",   "call",    "respawn",    "raise",     "lower",
        "set_faction", "give_target", "set_threat", "steer",  "attack",  "lock_on",    "pose",      "land",
        "ray",         "set",         "noise",      "crouch", "control", "set_health", "interrupt", "add",
        "remove",      "use",         "ability",    "sprint", "dodge"};
    return kNames;
}

std::span<const std::string_view> choicesOf(Owner)
{
    static constexpr std::string_view kNames[] = {"core", "game"};
    return kNames;
}

std::span<const std::string_view> choicesOf(AddedKind)
{
    static constexpr std::string_view kNames[] = {"player", "placer", "destructible", "marker"};
    return kNames;
}

Kind kindOf(AddedKind kind)
{
    return kindNamed(nameOf(kind)).value_or(Kind::Marker);
}

std::string_view Step::missingField() const
{
    using enum StepKind;
    if (who.empty() && !stepIs<Ray, Set, Noise, Control>(*this))
        return "who";
    if (!motion && !timing && !outcome && kind == Control)
        return "motion, timing or outcome";
    if (!amount && kind == SetHealth)
        return "amount";
    if (!added && kind == Add)
        return "kind";
    if (!to && stepIs<Walk, Pose, Noise>(*this))
        return "to";
    if (name.empty() && stepIs<Set, Ability>(*this))
        return "name";
    if (with.empty() && kind == Call && takesWith(verb))
        return "with";
    if (!to && !yaw && !pitch && kind == Teleport)
        return "to";
    if (target.empty() && stepIs<GiveTarget, SetThreat, Use>(*this))
        return "target";
    return faction.empty() && kind == SetFaction ? "faction" : "";
}

const PropertyTable& Step::table()
{
    using K = StepKind;
    static const PropertyTable table = tableFor<Step>({
        property("frame", &Step::frame).required().between(0, 1e9).help("The frame at whose start it happens."),
        property("do", &Step::kind).required().help("What happens."),
        property("who", &Step::who)
            .refersTo()
            .onlyIf(+[](const Step& s) { return !stepIs<K::Noise, K::Ray>(s); })
            .help("The entity that does it, or that it is done to."),
        property("to", &Step::to)
            .onlyIf(stepIs<K::Teleport, K::Walk, K::Raise, K::Pose, K::Noise, K::Add>)
            .help("Where to, in world space."),
        property("yaw", &Step::yaw)
            .unit("°")
            .onlyIf(stepIs<K::Teleport, K::Walk, K::Raise, K::Pose, K::Steer, K::Add, K::Ability>)
            .help("The facing there, or the way that an ability with no target is aimed."),
        property("pitch", &Step::pitch)
            .unit("°")
            .between(-90, 90)
            .onlyIf(stepIs<K::Teleport, K::Walk, K::Pose, K::Ability>)
            .help("How far the player looks up. Level if left out."),
        property("heading", &Step::heading)
            .unit("°")
            .onlyIf(stepIs<K::Steer, K::Dodge>)
            .help("The yaw to go along. Left out, `steer` stops, and `dodge` goes the way that the player is going, or "
                  "else backwards."),
        property("amount", &Step::amount)
            .atLeast(0)
            .otherwise(&Step::resolvedAmount)
            .onlyIf(stepIs<K::Damage, K::Attack, K::SetHealth>)
            .help("The damage, before armor. For `set_health`, the new health."),
        property("range", &Step::range)
            .metres()
            .onlyIf(stepIs<K::Attack, K::Noise>)
            .help("How far the attack reaches, or the noise carries."),
        property("by", &Step::by).refersTo().onlyIf(stepIs<K::Damage, K::Kill, K::SetHealth>).help("The attacker."),
        property("verb", &Step::verb).onlyIf(stepIs<K::Call>).help("What the called entity is told to do."),
        property("faction", &Step::faction)
            .names(Names::Faction)
            .onlyIf(stepIs<K::SetFaction>)
            .help("The new faction."),
        property("target", &Step::target)
            .refersTo()
            .onlyIf(stepIs<K::GiveTarget, K::SetThreat, K::Attack, K::LockOn, K::Use, K::Ability>)
            .help("The character, destructible or switch meant."),
        property("point", &Step::point)
            .atLeast(0)
            .onlyIf(stepIs<K::LockOn>)
            .help("Which of its target points, from 0."),
        property("threat", &Step::threat)
            .onlyIf(stepIs<K::SetThreat>)
            .help("The new threat. Below 0 removes the entry."),
        property("ray", &Step::ray).atLeast(0).onlyIf(stepIs<K::Ray>).help("Which of the frame's rays, from 0."),
        property("blocked", &Step::blocked).onlyIf(stepIs<K::Ray>).help("The game's answer."),
        property("with", &Step::with)
            .refersTo()
            .narrowedBy(withPropertyIn)
            .onlyIf(+[](const Step& s) { return s.kind == K::Call && takesWith(s.verb); })
            .help("As in a call."),
        property("poise_damage", &Step::poiseDamage)
            .atLeast(0)
            .onlyIf(stepIs<K::Damage, K::Attack>)
            .help("The poise that the hit takes. By default, its amount."),
        property("name", &Step::name)
            .onlyIf(stepIs<K::Set, K::Ability>)
            .help("The player's ability, or the variable: that of the enemy `who`, or else the level's."),
        property("value", &Step::value).onlyIf(stepIs<K::Set>).help("Its new value."),
        property("on", &Step::on)
            .onlyIf(stepIs<K::Crouch, K::Sprint>)
            .help("Whether the crouch or the sprint begins or ends."),
        property("motion", &Step::motion).onlyIf(stepIs<K::Control>).help("Who moves the enemy."),
        property("timing", &Step::timing).onlyIf(stepIs<K::Control>).help("Who says when its abilities land."),
        property("outcome", &Step::outcome).onlyIf(stepIs<K::Control>).help("Who applies the results of its blows."),
        property("time", &Step::time).seconds().onlyIf(stepIs<K::Interrupt>).help("How long it is staggered for."),
        property("kind", &Step::added).onlyIf(stepIs<K::Add>).help("What is added."),
        property("fields", &Step::fields).onlyIf(stepIs<K::Add>).help("Its fields, as in a layout."),
        property("alone", &Step::alone)
            .onlyIf(stepIs<K::Respawn>)
            .help("Only the player comes back, and nothing is reset."),
    });
    return table;
}

const PropertyTable& Expectation::table()
{
    using E = Expectation;
    const auto ofEvent = +[](const E& e) { return !e.frame; };
    static const PropertyTable table = tableFor<E>({
        property("event", &E::event).onlyIf(ofEvent).help("The event that must happen."),
        property("who", &E::who).refersTo().help("Whose event or state is meant."),
        property("by", &E::by)
            .atLeast(0)
            .onlyIf(ofEvent)
            .help("The last frame that counts. By default, the whole run."),
        property("never", &E::never).onlyIf(ofEvent).help("The event must not happen."),
        property("frame", &E::frame).atLeast(0).help("Checks the state after this frame, instead of an event."),
        property("within", &E::within)
            .between(0, kMostFrames)
            .onlyIf(+[](const E& e) { return e.frame.has_value(); })
            .help("The state may also come this many frames sooner or later."),
        property("fields", &E::fields).help("The values that the event or state must have."),
    });
    return table;
}

const PropertyTable& Scenario::table()
{
    static const PropertyTable table = tableFor<Scenario>({
        property("seed", &Scenario::seed)
            .between(0, std::numeric_limits<int>::max())
            .help("Decides everything that is random."),
        property("frames", &Scenario::frames).between(0, kMostFrames).help("How many frames it runs, at 60 a second."),
        property("steps", &Scenario::steps).help("What the players do."),
        property("expect", &Scenario::expect).help("What must hold for the run to pass."),
        property("note", &Scenario::note).help("What the scenario shows."),
        property("variant", &Scenario::variant)
            .names(Names::Variant)
            .help("The variant that it is for. Empty for whichever is being run."),
        property("progress", &Scenario::progress)
            .help(
                "A game's progress to start from, in the frame after its own. Keeping a run that began late sets it."),
    });
    return table;
}

} // namespace garrison
