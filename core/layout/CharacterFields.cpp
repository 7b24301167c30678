#include "core/layout/CharacterFields.h"

#include "core/layout/PropertyBuilder.h"

namespace garrison {

std::span<const std::string_view> choicesOf(LockOn)
{
    static constexpr std::string_view kNames[] = {"none", "ai", "players", "all"};
    return kNames;
}

const PropertyTable& Threshold::table()
{
    using T = Threshold;
    static const PropertyTable table = tableFor<T>({
        property("enabled", &T::enabled).help("A disabled threshold never fires."),
        property("percent", &T::percent)
            .required()
            .unit("%")
            .between(0, 100)
            .help("Fires once, when a hit takes health to this share of the maximum or below."),
        property("material_slot", &T::materialSlot).help("The material of the model that disappears."),
        property("socket", &T::socket).help("The node of the model where the effect plays."),
        property("effect", &T::effect).help("The name of the effect, for the game to play."),
        property("armor_loss", &T::armorLoss).atLeast(0).help("How much armor is lost, for later hits."),
        property("ability_set", &T::abilitySet).names(Names::AbilitySet).help("The ability set from here on."),
        property("ai_rules", &T::aiRules).names(Names::AiRules).help("The AI rules from here on."),
    });
    return table;
}

const PropertyTable& CharacterFields::table()
{
    using C = CharacterFields;
    const auto hasPoise = +[](const C& c) { return c.poise > 0; };
    static const PropertyTable table = tableFor<C>({
        property("health", &C::health).atLeast(0.001).help("Health when it appears, and the most it can have."),
        property("armor", &C::armor).atLeast(0).help("A hit takes amount × 100 / (100 + armor) health."),
        property("radius", &C::radius)
            .metres()
            .between(0.01, 20)
            .help("Half its width. Each size has its own navmesh."),
        property("height", &C::height).metres().between(0.05, 100).help("From feet to head."),
        property("eye_height", &C::eyeHeight).metres().help("Where its sight rays start, above its feet."),
        property("speed", &C::speed).unit("m/s").between(0, 1000).help("How fast it runs or flies."),
        property("walk_speed", &C::walkSpeed)
            .unit("m/s")
            .between(0, 1000)
            .otherwise(&C::resolvedWalkSpeed)
            .help("How fast it patrols, wanders, searches and goes back. By default, its speed."),
        property("acceleration", &C::acceleration)
            .unit("m/s²")
            .between(0, 10000)
            .help("How fast it gains speed. 0 for at once."),
        property("turn_speed", &C::turnSpeed).unit("°/s").between(1, 10800).help("How fast it turns."),
        property("reaction_time", &C::reactionTime)
            .seconds()
            .help("From an enemy's first target to its first step or ability."),
        property("max_drop", &C::maxDrop)
            .metres()
            .between(0, 50)
            .help("How far it can drop from a ledge, with no nav link."),
        property("max_mantle", &C::maxMantle)
            .metres()
            .between(0, 20)
            .help("How high a ledge it can climb, with no nav link."),
        property("max_jump", &C::maxJump).metres().between(0, 20).help("How wide a gap it can jump, with no nav link."),
        property("poise", &C::poise).atLeast(0).help("The poise damage that staggers it. 0 for never."),
        property("stagger_time", &C::staggerTime)
            .seconds()
            .onlyIf(hasPoise)
            .help("How long a stagger keeps it from moving and acting."),
        property("poise_time", &C::poiseTime)
            .seconds()
            .onlyIf(hasPoise)
            .help("How long without a hit makes its poise whole again."),
        property("base_threat", &C::baseThreat).help("The threat at which it enters an enemy's table."),
        property("lock_on", &C::lockOn).help("Who may target it. Enemies track only `ai` and `all`."),
        property("target_points", &C::targetPoints)
            .localPoint()
            .help("The points that others look for and aim at, measured from its feet and turned with it."),
        property("thresholds", &C::thresholds).help("What happens as its health falls."),
        property("model", &C::model)
            .names(Names::File)
            .help("A mesh file. Its materials are slots and its nodes are sockets."),
    });
    return table;
}

} // namespace garrison
