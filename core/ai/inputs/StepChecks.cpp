// What can be said against a step without running anything.

#include "core/ai/Additions.h"
#include "core/ai/Simulation.h"
#include "core/ai/spawning/Orders.h"

#include <ranges>

namespace garrison {

namespace {

/// The kinds of entity that a step can be about, and how to say so.
struct Subject {
    bool player;
    bool placer;
    bool destructible;
    std::string_view words;
    bool lever = false;

    bool admits(Kind kind) const
    {
        return (player && kind == Kind::Player) || (placer && kind == Kind::Placer)
            || (destructible && kind == Kind::Destructible) || (lever && kind == Kind::Switch);
    }
};

constexpr Subject kAnyBody{true, true, true, "a player, a placer or a destructible"};
constexpr Subject kASwitch{false, false, false, "a switch", true};
constexpr Subject kAnyCharacter{true, true, false, "a player or a placer"};

std::optional<Subject> subjectOf(StepKind kind)
{
    using enum StepKind;
    switch (kind) {
    case Walk:
    case Respawn:
    case Steer:
    case Attack:
    case LockOn:
    case Crouch:
    case Use:
    case Ability:
    case Sprint:
    case Dodge:
        return Subject{true, false, false, "a player"};
    case GiveTarget:
    case SetThreat:
    case Land:
    case Set:
    case Control:
        return Subject{false, true, false, "a placer"};
    case Raise:
    case Lower:
        return Subject{false, false, true, "a destructible"};
    case Teleport:
    case SetFaction:
    case Pose:
    case Interrupt:
        return kAnyCharacter;
    case Damage:
    case Kill:
    case SetHealth:
        return kAnyBody;
    case Call:
    case Ray:
    case Noise:
    case Add:
    case Remove:
        break;
    }
    return std::nullopt;
}

const Step* latestAddOf(std::span<const Step> earlier, const std::string& name)
{
    const auto found = std::find_if(earlier.rbegin(), earlier.rend(), [&](const Step& step) {
        return step.kind == StepKind::Add && step.added && step.who == name;
    });
    return found == earlier.rend() ? nullptr : &*found;
}

Result<> checkName(const World& world, std::span<const Step> earlier, std::string_view field, const std::string& name,
                   std::optional<Subject> subject)
{
    if (name.empty())
        return {};
    const EntityId entity = world.find(name);
    const bool fits = entity != kNone && (!subject || subject->admits(world.entities[entity].kind));
    const Step* add = fits ? nullptr : latestAddOf(earlier, name);
    if (!add && entity == kNone)
        return fail("{}: there is no entity \"{}\"", field, name);
    if (subject && !subject->admits(add ? kindOf(*add->added) : world.entities[entity].kind))
        return fail("{}: \"{}\" is not {}", field, name, subject->words);
    return {};
}

Result<> checkKit(const World& world, const Step& step, std::span<const Step> earlier)
{
    const bool needsKit =
        step.kind == StepKind::Ability || step.kind == StepKind::Dodge || (step.kind == StepKind::Sprint && step.on);
    const EntityId who = needsKit ? world.find(step.who) : kNone;
    if (who == kNone || world.entities[who].kind != Kind::Player || latestAddOf(earlier, step.who))
        return {};
    const BodyType& type = world.types[world.entities[who].type];
    if (step.kind == StepKind::Dodge)
        return type.dodge.frames > 0 ? Result<>() : fail("who: \"{}\" has no dodge_time", step.who);
    if (step.kind == StepKind::Sprint)
        return type.sprintSpeed > 0 ? Result<>() : fail("who: \"{}\" has no sprint_speed", step.who);
    for (const BehaviourId phase : type.phases) {
        for (const AbilityId ability : world.behaviours[phase].abilities) {
            if (world.abilities[ability].name == step.name)
                return {};
        }
    }
    return fail(R"(name: "{}" has no ability "{}")", step.who, step.name);
}

} // namespace

Result<> checkStep(const World& world, const Step& step, std::span<const Step> earlier)
{
    if (const std::string_view missing = step.missingField(); !missing.empty())
        return fail("{} is missing", missing);
    if (step.kind == StepKind::Add) {
        return entityAddedBy(world, additionTextOf(step)).and_then([&](const Entity& added) {
            return added.name == step.who ? Result<>() : fail("who: the name is not UTF-8");
        });
    }
    const bool ordersWhatExists =
        step.kind == StepKind::Call && (step.with.empty() || !latestAddOf(earlier, step.with));
    return checkName(world, earlier, "who", step.who, subjectOf(step.kind))
        .and_then([&] {
            return checkName(world, earlier, "target", step.target, step.kind == StepKind::Use ? kASwitch : kAnyBody);
        })
        .and_then([&] { return checkName(world, earlier, "by", step.by, std::nullopt); })
        .and_then([&] { return checkKit(world, step, earlier); })
        .and_then([&] {
            return ordersWhatExists ? checkOrder(world, effectOf(Kind::Placer, step.verb), step.with) : Result<>();
        });
}

} // namespace garrison
