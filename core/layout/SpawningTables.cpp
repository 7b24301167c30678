// The property tables of players, placers and the entities that tell an enemy where to be.

#include "core/layout/EntityFields.h"
#include "core/layout/PropertyBuilder.h"

namespace garrison {

std::span<const std::string_view> choicesOf(Mode)
{
    static constexpr std::string_view kNames[] = {"guard",     "patrol",    "wander",   "debug",
                                                  "special_1", "special_2", "special_3"};
    return kNames;
}

std::span<const std::string_view> choicesOf(Trigger)
{
    static constexpr std::string_view kNames[] = {"distance", "begin_play", "external_call", "volume"};
    return kNames;
}

std::span<const std::string_view> choicesOf(Repeat)
{
    static constexpr std::string_view kNames[] = {"loop", "ping_pong", "once"};
    return kNames;
}

std::span<const std::string_view> choicesOf(MarkupMove)
{
    static constexpr std::string_view kNames[] = {"fly", "walk", "blink"};
    return kNames;
}

const PropertyTable& Player::table()
{
    using P = Player;
    const auto hasAbilities = +[](const P& p) { return !p.abilitySet.empty(); };
    const auto dodges = +[](const P& p) { return p.dodgeTime > 0; };
    static const PropertyTable table = tableFor<P>(
        {
            property("faction", &P::faction).names(Names::Faction).help("Other factions are hostile unless allied."),
            property("ability_set", &P::abilitySet)
                .names(Names::AbilitySet)
                .help("What it can do with `ability` steps. The built-in set `player` is a start."),
            property("melee_range", &P::meleeRange)
                .metres()
                .between(0, 100)
                .onlyIf(hasAbilities)
                .help("How far from its body axis its abilities strike."),
            property("missile_range", &P::missileRange)
                .metres()
                .onlyIf(hasAbilities)
                .help("How far from its eye its abilities shoot."),
            property("sprint_speed", &P::sprintSpeed).unit("m/s").between(0, 1000).help("0 for no sprint."),
            property("dodge_time", &P::dodgeTime).seconds().help("How long a dodge takes. 0 for no dodge."),
            property("dodge_distance", &P::dodgeDistance)
                .metres()
                .between(0, 100)
                .onlyIf(dodges)
                .help("How far a dodge goes."),
            property("dodge_safe_from", &P::dodgeSafeFrom)
                .seconds()
                .onlyIf(dodges)
                .help("How far into a dodge its safety begins."),
            property("dodge_safe_time", &P::dodgeSafeTime)
                .seconds()
                .onlyIf(dodges)
                .help("How long no blow or shot can hit it. The safety ends with the dodge at the latest."),
            property("dodge_cooldown", &P::dodgeCooldown)
                .seconds()
                .onlyIf(dodges)
                .help("From the start of a dodge until the next can start."),
        },
        &CharacterFields::table());
    return table;
}

const PropertyTable& HealthCall::table()
{
    static const PropertyTable table = tableFor<HealthCall>({
        property("percent", &HealthCall::percent)
            .required()
            .unit("%")
            .between(0, 100)
            .help("Calls once, when a hit takes health to this share of the maximum or below."),
        property("targets", &HealthCall::targets).help("What it calls, in order."),
    });
    return table;
}

const PropertyTable& AbilityCall::table()
{
    static const PropertyTable table = tableFor<AbilityCall>({
        property("ability", &AbilityCall::ability)
            .required()
            .help("Calls each time that the enemy lands this ability."),
        property("targets", &AbilityCall::targets).help("What it calls, in order."),
    });
    return table;
}

const PropertyTable& Placer::table()
{
    using P = Placer;
    const auto byDistance = +[](const P& p) { return p.trigger == Trigger::Distance; };
    static const PropertyTable table = tableFor<P>({
        property("enemy", &P::enemy).names(Names::EnemyType).help("The type of enemy that it spawns."),
        property("mode", &P::mode)
            .help("What the enemy does while it has no target. A `debug` enemy never moves or attacks."),
        property("trigger", &P::trigger).help("What makes it ask to spawn. Any placer can also be called."),
        property("spawn_range", &P::spawnRange)
            .metres()
            .drawnAsRing()
            .onlyIf(byDistance)
            .help("A player this close to the reference spawns the enemy."),
        property("despawn_range", &P::despawnRange)
            .metres()
            .between(0, 1e6)
            .drawnAsRing()
            .onlyIf(byDistance)
            .otherwise(&P::resolvedDespawnRange)
            .help(
                "With no player this close, an enemy with no threat despawns. By default, the spawn range plus 10 m."),
        property("reference", &P::reference)
            .refersTo()
            .onlyIf(byDistance)
            .help("What the two ranges are measured from. By default, the placer."),
        property("volume", &P::volume)
            .refersTo({Kind::Volume})
            .onlyIf(+[](const P& p) { return p.trigger == Trigger::Volume; })
            .help("A player inside this volume spawns the enemy."),
        property("route", &P::route)
            .refersTo({Kind::Route})
            .onlyIf(+[](const P& p) { return p.mode == Mode::Patrol; })
            .help("The route that the enemy patrols."),
        property("wander_range", &P::wanderRange)
            .metres()
            .drawnAsRing()
            .onlyIf(+[](const P& p) { return p.mode == Mode::Wander; })
            .help("How far from its post the enemy wanders."),
        property("guard_range", &P::guardRange)
            .metres()
            .drawnAsRing()
            .help("How far from its post the enemy walks to fight, unless it was just hurt. 0 for no limit."),
        property("hold_position", &P::holdPosition).help("The enemy never walks."),
        property("ready", &P::ready).help("The enemy skips its spawn time."),
        property("asleep", &P::asleep)
            .help("The enemy does not think until it is damaged, given a target, called or approached."),
        property("wake_range", &P::wakeRange)
            .metres()
            .drawnAsRing()
            .onlyIf(+[](const P& p) { return p.asleep; })
            .help("A player this close wakes the enemy. 0 for never."),
        property("markup_set", &P::markupSet)
            .refersTo({Kind::MarkupSet})
            .help("The enemy appears at this set's best markup, and moves between markup instead of chasing."),
        property("on_health", &P::onHealth).help("Calls made as the enemy's health falls."),
        property("on_alert", &P::onAlert)
            .help("What it calls when the enemy comes to know of a hostile character, as an alarm does."),
        property("on_ability", &P::onAbility).help("Calls made when the enemy lands an ability, as a summons does."),
        property("ai_range", &P::aiRange).metres().drawnAsRing().help("Overrides how far the enemy sees."),
        property("notice_range", &P::noticeRange)
            .metres()
            .drawnAsRing()
            .help("Overrides how far the enemy notices a newcomer."),
        property("faction", &P::faction).names(Names::Faction).help("Overrides the enemy's faction."),
        property("ability_set", &P::abilitySet).names(Names::AbilitySet).help("Overrides what the enemy can do."),
        property("ai_rules", &P::aiRules).names(Names::AiRules).help("Overrides when the enemy does it."),
    });
    return table;
}

const PropertyTable& RouteStop::table()
{
    static const PropertyTable table = tableFor<RouteStop>({
        property("point", &RouteStop::point).required().atLeast(0).help("Which of the route's points, from 0."),
        property("wait", &RouteStop::wait)
            .seconds()
            .help("How long a patrol stands there. By default, the route's wait."),
        property("yaw", &RouteStop::yaw).unit("°").help("The way that it faces meanwhile."),
    });
    return table;
}

const PropertyTable& Route::table()
{
    static const PropertyTable table = tableFor<Route>({
        property("points", &Route::points).help("The points to walk, in world space."),
        property("repeat", &Route::repeat).help("What happens after the last point."),
        property("wait", &Route::wait).seconds().help("How long a patrol stands at each point."),
        property("stops", &Route::stops).help("Points with a wait and a facing of their own."),
    });
    return table;
}

const PropertyTable& MarkupSet::table()
{
    using S = MarkupSet;
    static const PropertyTable table = tableFor<S>({
        property("optimal_distance", &S::optimalDistance)
            .metres()
            .help("The distance from the player's eye that scores 1."),
        property("distance_limit", &S::distanceLimit)
            .metres()
            .help("Markup this far off the optimal distance scores 0."),
        property("min_distance", &S::minDistance)
            .metres()
            .help("Markup closer to the player's eye than this scores 0."),
        property("angle_limit", &S::angleLimit)
            .unit("°")
            .between(0, 360)
            .help("Markup this far off the player's view scores 0."),
        property("interval", &S::interval).seconds().help("How often an enemy asks for the best markup again."),
        property("move", &S::move)
            .help("How an enemy gets there. With `walk`, markup that it cannot walk to is vetoed."),
        property("considerations", &S::considerations).help("More factors, beside distance, angle and sight."),
    });
    return table;
}

const PropertyTable& Markup::table()
{
    static const PropertyTable table =
        tableFor<Markup>({property("set", &Markup::set).refersTo({Kind::MarkupSet}).help("The set that scores it.")});
    return table;
}

const PropertyTable& Checkpoint::table()
{
    static const PropertyTable table = tableFor<Checkpoint>({
        property("radius", &Checkpoint::radius)
            .metres()
            .drawnAsRing()
            .help("A player who comes this close respawns here."),
    });
    return table;
}

const PropertyTable& Marker::table()
{
    static const PropertyTable table = tableFor<Marker>({});
    return table;
}

} // namespace garrison
