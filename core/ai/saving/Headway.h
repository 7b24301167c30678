#pragma once

// A player's progress as it is stored. Every later release must read these tables, so a field keeps its name and
// meaning.

#include "core/ai/Frame.h"

namespace garrison {

/// A place in Headway::entities.
using Entry = std::optional<int>;

struct VariableHeadway : Record {
    std::string key; ///< variableKey(), in hexadecimal.
    double value = 0;

    static const PropertyTable& table();
    bool operator==(const VariableHeadway&) const = default;
};

/// What a game has said of control, and the variables that it has set: of one enemy, or of the level.
struct GameHeadway : Record {
    std::optional<Owner> motion;
    std::optional<Owner> timing;
    std::optional<Owner> outcome;
    std::vector<VariableHeadway> variables;

    static const PropertyTable& table();
    bool operator==(const GameHeadway&) const = default;
};

/// A call on its way or, with no `to`, a relay's countdown.
struct CallHeadway : Record {
    Entry to;
    Verb verb = Verb::Call;
    int due = 0; ///< A frame.
    Entry instigator;

    static const PropertyTable& table();
    bool operator==(const CallHeadway&) const = default;
};

/// Only what differs from the authored entity is set, so that a patch shows through the rest.
struct EntityHeadway : GameHeadway {
    std::string id;
    std::string kind;
    std::string added; ///< additionTextOf(), in place of an id.
    int serial = 0;
    Position addedAt{0};
    double addedYaw = 0;

    std::optional<Status> status;
    std::optional<int> since; ///< The frame in which it got that.
    std::optional<bool> enabled;
    bool absent = false;
    bool fired = false;
    bool called = false;
    bool heldBack = false;
    bool needWasMet = false;
    int wave = 0;
    Entry killer;
    Entry checkpoint;
    std::vector<int> occupants;
    std::vector<CallHeadway> calls;

    Order order = Order::None;
    Entry orderedWith;
    Entry orderedMarkup;
    std::string orderedRules;
    std::optional<Position> post;

    std::optional<Position> position;
    double yaw = 0;
    std::optional<double> health;
    double mostHealth = 0;
    int thresholds = 0;
    int healthCalls = 0;
    std::string faction;
    bool crouching = false;
    bool sprinting = false;
    bool woken = false;
    bool alerted = false;
    Entry target;

    static const PropertyTable& table();
    bool operator==(const EntityHeadway&) const = default;
};

struct Headway : GameHeadway {
    int frame = -1;
    int seed = 1;
    int addsMade = 0;
    std::vector<EntityHeadway> entities;

    static const PropertyTable& table();
    bool operator==(const Headway&) const = default;
};

Headway headwayOf(const World& world, const State& state);
/// The frame's state must be the initial one. What the world no longer has, or no longer allows, is skipped.
void resume(const Frame& frame, const Headway& headway);

} // namespace garrison
