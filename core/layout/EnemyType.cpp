#include "core/layout/EnemyType.h"

#include "core/layout/PropertyBuilder.h"

namespace garrison {

constexpr std::string_view kNoteHelp = "Free text for the team.";

std::span<const std::string_view> choicesOf(AbilityKind)
{
    static constexpr std::string_view kNames[] = {"melee", "ranged", "area", "defend", "support", "custom"};
    return kNames;
}

std::span<const std::string_view> choicesOf(Tint)
{
    static constexpr std::string_view kNames[] = {"red",  "orange", "yellow", "green", "teal",
                                                  "blue", "purple", "pink",   "brown", "white"};
    return kNames;
}

const PropertyTable& SpecialSlot::table()
{
    static const PropertyTable table = tableFor<SpecialSlot>({
        property("ability_set", &SpecialSlot::abilitySet)
            .names(Names::AbilitySet)
            .help("Used in place of the type's own."),
        property("ai_rules", &SpecialSlot::aiRules).names(Names::AiRules).help("Used in place of the type's own."),
    });
    return table;
}

const PropertyTable& EngineAssets::table()
{
    static const PropertyTable table = tableFor<EngineAssets>({
        property("unreal", &EngineAssets::unreal).help("The path of a Blueprint class."),
        property("unity", &EngineAssets::unity).help("The path of a prefab."),
        property("godot", &EngineAssets::godot).help("The path of a scene."),
    });
    return table;
}

const PropertyTable& EnemyType::table()
{
    using T = EnemyType;
    static const PropertyTable table = tableFor<T>(
        {
            property("tint", &T::tint)
                .help("Its colour in the editor. Without one, its model keeps its own and its token gets a free one."),
            property("faction", &T::faction).names(Names::Faction).help("Other factions are hostile unless allied."),
            property("ai_range", &T::aiRange).metres().help("How far it sees."),
            property("notice_range", &T::noticeRange)
                .metres()
                .otherwise(&T::resolvedNoticeRange)
                .help("How far it notices someone who is not yet in its threat table. By default, as far as it sees."),
            property("view_angle", &T::viewAngle)
                .unit("°")
                .between(0, 360)
                .help("The full width of the cone in which it notices."),
            property("hearing_range", &T::hearingRange).metres().help("It notices anyone this close, seen or not."),
            property("alert_range", &T::alertRange).metres().help("Friends this close are given its first target."),
            property("memory", &T::memory).seconds().help("How long it remembers a target that it does not see."),
            property("notice_time", &T::noticeTime)
                .seconds()
                .help("How long a newcomer at the edge of its notice range must be in view. Half of it, close up. 0 "
                      "for at once."),
            property("search_time", &T::searchTime)
                .seconds()
                .help("How long it searches where it lost its last target, or heard a noise."),
            property("melee_range", &T::meleeRange)
                .metres()
                .between(0, 100)
                .help("How far from its body axis it strikes. 0 for no melee."),
            property("missile_range", &T::missileRange)
                .metres()
                .help("How far from its eye it shoots. 0 for no shots."),
            property("defense_range", &T::defenseRange)
                .metres()
                .help("An attack from this close counts as `under_attack`."),
            property("spawn_time", &T::spawnTime).seconds().help("How long after spawning it cannot move or attack."),
            property("spawn_cost_ms", &T::spawnCostMs)
                .unit("ms")
                .atLeast(0)
                .help("What spawning one costs the game, for the profiler."),
            property("tags", &T::tags).help("Words that filters can match."),
            property("ability_set", &T::abilitySet).names(Names::AbilitySet).help("What it can do."),
            property("ai_rules", &T::aiRules).names(Names::AiRules).help("When it does it."),
            property("special_1", &T::special1).help("What it uses in the mode `special_1`."),
            property("special_2", &T::special2).help("What it uses in the mode `special_2`."),
            property("special_3", &T::special3).help("What it uses in the mode `special_3`."),
            property("engine", &T::engine).help("What each engine spawns for it."),
            property("note", &T::note).help(kNoteHelp),
        },
        &CharacterFields::table());
    return table;
}

const PropertyTable& Ability::table()
{
    using A = Ability;
    const auto hurts = +[](const A& a) {
        return a.kind == AbilityKind::Melee || a.kind == AbilityKind::Ranged || a.kind == AbilityKind::Area;
    };
    const auto isAimed = +[](const A& a) { return a.kind != AbilityKind::Defend && a.kind != AbilityKind::Support; };
    const auto flies = +[](const A& a) { return a.isShot() && a.kind != AbilityKind::Custom; };
    static const PropertyTable table = tableFor<A>({
        property("name", &A::name).required().help("What rules and events call it."),
        property("kind", &A::kind)
            .help("`melee` and `ranged` hit the target, `area` hits every hostile near, `defend` adds armor, `support` "
                  "heals a friend, `custom` only sends `landed`."),
        property("amount", &A::amount)
            .atLeast(0)
            .onlyIf(+[](const A& a) { return a.kind != AbilityKind::Custom; })
            .help("The damage, the armor added or the health restored."),
        property("range", &A::range)
            .metres()
            .onlyIf(+[](const A& a) { return a.kind != AbilityKind::Defend; })
            .help(
                "Shortens a strike or a shot; by default the type's range. An `area` with a range lands on the target, "
                "and without one round the enemy. `support` and `custom` reach 10 m by default."),
        property("radius", &A::radius)
            .metres()
            .onlyIf(+[](const A& a) { return a.kind == AbilityKind::Area; })
            .help("How far the blast reaches."),
        property("duration", &A::duration)
            .seconds()
            .onlyIf(+[](const A& a) { return a.kind == AbilityKind::Defend; })
            .help("How long the armor lasts. The enemy does nothing else meanwhile."),
        property("wind_up", &A::windUp).seconds().help("From its start to the moment it lands."),
        property("recovery", &A::recovery).seconds().help("From landing until another ability can start."),
        property("cooldown", &A::cooldown).seconds().help("From its start until it can start again."),
        property("aim_lock", &A::aimLock)
            .seconds()
            .onlyIf(isAimed)
            .help("For this last part of the wind-up the enemy neither turns nor follows, and its aim stays. It then "
                  "stands still while it recovers."),
        property("arc", &A::arc)
            .unit("°")
            .between(0, 360)
            .help("It lands only within this width about the enemy's facing. For `defend`, the armor counts only "
                  "against hits from there."),
        property("sweep", &A::sweep)
            .onlyIf(+[](const A& a) { return a.kind == AbilityKind::Melee || a.kind == AbilityKind::Ranged; })
            .help("It hits every hostile in its range and arc."),
        property("min_range", &A::minRange).metres().onlyIf(isAimed).help("It does not start on a nearer target."),
        property("advance", &A::advance)
            .unit("m")
            .between(-100, 100)
            .help("How far the enemy lunges during the aim lock, or else all the wind-up. Below 0 it steps back."),
        property("projectile_speed", &A::projectileSpeed)
            .unit("m/s")
            .between(0, 10000)
            .onlyIf(flies)
            .help("Above 0, the shot flies from the eye and hits what is in its way. 0 lands at once."),
        property("lead", &A::lead)
            .between(0, 1)
            .onlyIf(flies)
            .help("How far the aim allows for the target's velocity."),
        property("next", &A::next).help("The ability of this set that follows at once, if the target is in its range."),
        property("poise_damage", &A::poiseDamage)
            .atLeast(0)
            .onlyIf(hurts)
            .otherwise(&A::resolvedPoiseDamage)
            .help("The poise that a hit takes. By default, its amount."),
        property("unstoppable", &A::unstoppable).help("The enemy loses no poise during it."),
        property("lands_on_touch", &A::landsOnTouch)
            .onlyIf(+[](const A& a) { return a.advance > 0; })
            .help("A lunge that touches its target lands there and then, as a charge should, and not when the wind-up "
                  "ends."),
    });
    return table;
}

const PropertyTable& AbilitySet::table()
{
    static const PropertyTable table = tableFor<AbilitySet>({
        property("abilities", &AbilitySet::abilities).help("What an enemy with this set can do."),
        property("note", &AbilitySet::note).help(kNoteHelp),
    });
    return table;
}

const PropertyTable& Rule::table()
{
    static const PropertyTable table = tableFor<Rule>({
        property("ability", &Rule::ability)
            .required()
            .help("The ability to use. The rule is skipped if the set has none of this name."),
        property("weight", &Rule::weight).between(0, 1e6).help("The score before any consideration."),
        property("considerations", &Rule::considerations).help("Factors that multiply the weight."),
    });
    return table;
}

const PropertyTable& AiRules::table()
{
    static const PropertyTable table = tableFor<AiRules>({
        property("rules", &AiRules::rules).help("The best score above 0 whose ability is ready runs."),
        property("moves", &AiRules::moves)
            .help("Where it goes in a fight: the best score above 0 that has a spot. With none it closes in."),
        property("prefers_melee", &AiRules::prefersMelee).help("It keeps closing in although it has a shot."),
        property("note", &AiRules::note).help(kNoteHelp),
    });
    return table;
}

} // namespace garrison
