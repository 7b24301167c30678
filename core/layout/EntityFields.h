#pragma once

// The fields that each kind of entity adds to those of Entity. References are names; an empty one is not set.

#include "core/layout/CharacterFields.h"
#include "core/layout/Consideration.h"

#include <optional>

namespace garrison {

/// One entry of a `targets` list.
struct Call : Record {
    std::string to;
    Verb verb = Verb::Call;
    double delay = 0;
    std::string with;

    static const PropertyTable& table();
    bool operator==(const Call&) const = default;
};

/// The property `with` of a call or a call step, as it is for that one's verb.
const Property& withPropertyIn(const Json& callOrStep);

struct Player : CharacterFields {
    std::string faction = "players";
    // Its kit. By default it has none.
    std::string abilitySet;
    double meleeRange = 2.5;
    double missileRange = 30;
    double sprintSpeed = 0;
    double dodgeTime = 0;
    double dodgeDistance = 3;
    double dodgeSafeFrom = 0;
    double dodgeSafeTime = 0.3;
    double dodgeCooldown = 0;

    static const PropertyTable& table();
    bool operator==(const Player&) const = default;
};

enum class Mode { Guard, Patrol, Wander, Debug, Special1, Special2, Special3 };
std::span<const std::string_view> choicesOf(Mode);

enum class Trigger { Distance, BeginPlay, ExternalCall, Volume };
std::span<const std::string_view> choicesOf(Trigger);

struct HealthCall : Record {
    double percent = 50;
    std::vector<Call> targets;

    static const PropertyTable& table();
    bool operator==(const HealthCall&) const = default;
};

struct AbilityCall : Record {
    std::string ability;
    std::vector<Call> targets;

    static const PropertyTable& table();
    bool operator==(const AbilityCall&) const = default;
};

struct Placer : Record {
    std::string enemy;
    Mode mode = Mode::Guard;
    Trigger trigger = Trigger::Distance;
    double spawnRange = 30;
    std::optional<double> despawnRange;
    std::string reference;
    std::string volume;
    std::string route;
    double wanderRange = 8;
    double guardRange = 0;
    bool holdPosition = false;
    bool ready = false;
    bool asleep = false;
    double wakeRange = 0;
    std::string markupSet;
    std::vector<HealthCall> onHealth;
    std::vector<Call> onAlert;
    std::vector<AbilityCall> onAbility;
    std::optional<double> aiRange;
    std::optional<double> noticeRange;
    std::optional<std::string> faction;
    std::optional<std::string> abilitySet;
    std::optional<std::string> aiRules;

    double resolvedDespawnRange() const { return despawnRange.value_or(spawnRange + 10); }

    static const PropertyTable& table();
    bool operator==(const Placer&) const = default;
};

enum class Shape { Box, Sphere };
std::span<const std::string_view> choicesOf(Shape);

struct Volume : Record {
    Shape shape = Shape::Box;
    Position size{4, 3, 4};
    double radius = 3;
    bool blocksNav = false;

    static const PropertyTable& table();
    bool operator==(const Volume&) const = default;
};

struct TriggerActor : Record {
    std::string volume;
    std::vector<std::string> filter{"player"};
    std::vector<Call> targets;
    bool once = true;
    bool armed = true;
    std::vector<std::string> needs;

    static const PropertyTable& table();
    bool operator==(const TriggerActor&) const = default;
};

struct DeathActor : Record {
    std::vector<std::string> watch;
    std::optional<int> need;
    std::vector<Call> targets;
    bool once = true;
    bool armed = true;

    int resolvedNeed() const { return need.value_or(static_cast<int>(watch.size())); }

    static const PropertyTable& table();
    bool operator==(const DeathActor&) const = default;
};

struct Relay : Record {
    double delay = 0;
    std::vector<Call> targets;
    bool once = true;
    std::vector<std::string> needs;

    static const PropertyTable& table();
    bool operator==(const Relay&) const = default;
};

struct Switch : Record {
    double radius = 2;
    std::vector<Call> targets;
    bool once = true;
    std::vector<std::string> needs;

    static const PropertyTable& table();
    bool operator==(const Switch&) const = default;
};

struct WaveSpawner : Record {
    std::vector<std::vector<std::string>> waves;
    double pause = 1;
    std::vector<std::string> doors;
    std::vector<Call> targets;

    static const PropertyTable& table();
    bool operator==(const WaveSpawner&) const = default;
};

struct Door : Record {
    Position size{3, 3, 0.4};
    bool open = false;

    static const PropertyTable& table();
    bool operator==(const Door&) const = default;
};

struct Destructible : Record {
    Position size{1, 1, 1};
    double health = 50;
    LockOn lockOn = LockOn::None;
    double baseThreat = 0;
    std::vector<std::string> damagedBy;
    bool blocksSight = true;
    bool blocksNav = true;
    bool standing = true;
    std::optional<std::vector<Position>> targetPoints;

    std::vector<Position> resolvedTargetPoints() const;

    static const PropertyTable& table();
    bool operator==(const Destructible&) const = default;
};

enum class Repeat { Loop, PingPong, Once };
std::span<const std::string_view> choicesOf(Repeat);

struct RouteStop : Record {
    int point = 0;
    std::optional<double> wait;
    std::optional<double> yaw;

    static const PropertyTable& table();
    bool operator==(const RouteStop&) const = default;
};

struct Route : Record {
    std::vector<Position> points;
    Repeat repeat = Repeat::Loop;
    double wait = 0;
    std::vector<RouteStop> stops;

    static const PropertyTable& table();
    bool operator==(const Route&) const = default;
};

enum class MarkupMove { Fly, Walk, Blink };
std::span<const std::string_view> choicesOf(MarkupMove);

struct MarkupSet : Record {
    double optimalDistance = 15;
    double distanceLimit = 15;
    double minDistance = 0;
    double angleLimit = 90;
    double interval = 2;
    MarkupMove move = MarkupMove::Fly;
    std::vector<Consideration> considerations;

    static const PropertyTable& table();
    bool operator==(const MarkupSet&) const = default;
};

struct Markup : Record {
    std::string set;

    static const PropertyTable& table();
    bool operator==(const Markup&) const = default;
};

struct NavLink : Record {
    Position to{0};
    bool twoWay = true;
    std::vector<std::string> filter;

    static const PropertyTable& table();
    bool operator==(const NavLink&) const = default;
};

struct Checkpoint : Record {
    double radius = 3;

    static const PropertyTable& table();
    bool operator==(const Checkpoint&) const = default;
};

struct Marker : Record {
    static const PropertyTable& table();
    bool operator==(const Marker&) const = default;
};

} // namespace garrison
