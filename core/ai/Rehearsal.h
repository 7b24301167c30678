#pragma once

#include "core/ai/Simulation.h"

namespace garrison {

/// A call that an entity has on its way, or a relay's countdown.
struct Timer {
    int frames = 0; ///< Until it is due.
    int order = 0; ///< Among those that are due in the same frame.
    EdgeId edge; ///< kNone for a countdown.

    auto operator<=>(const Timer&) const = default;
};

/// All that the wiring can tell of an entity, with nothing of when or why it came to be so.
struct Standing {
    Status status = Status::Idle;
    bool enabled = true;
    bool isThere = false; ///< An obstacle stands, or a link is open.
    bool hasFired = false;
    bool needWasMet = false;
    bool isAlerted = false;
    bool hasHappened = false; ///< It has fired or died at some time, if Rehearsal::remembers that.
    int wave = 0;
    int pauseLeft = 0; ///< frames
    int wounds = 0; ///< The on_health calls that its enemy has made.
    EntityId checkpoint;
    Array<Timer> timers;

    bool isWaiting() const { return !timers.empty() || status == Status::Pausing; }
    auto operator<=>(const Standing&) const = default;
};

/// One thing that can happen to the wiring from outside it.
struct Deed {
    enum class Kind {
        Walk, ///< The player comes to the scene's place.
        Use,
        Strike, ///< Raises an enemy's alarm, or else takes it to its next on_health call, or else kills it.
        Summon, ///< Sets off a placer's own trigger.
        Wait, ///< For the next delayed call or wave.
        Die,
        Respawn,
        Begin, ///< The level starts.
        // What a player cannot be sure to bring about.
        Slay, ///< It dies at one blow.
        Rouse,
        Land, ///< The ability of `edge`.
        Trip, ///< The enemy of `by`, or else one of many, walks into a trigger actor's volume.
        Call, ///< By the game.
    };

    Kind kind = Kind::Walk;
    EntityId subject;
    EntityId by;
    EdgeId edge;
    Vec3 spot{0}; ///< Where the player stands for it.
};

/// The part of a level that a deed can have to do with. The lists are in rising order.
struct Scope {
    Array<EntityId> changeable;
    Array<EntityId> heeded; ///< Those, and all that they look at.
};

/// Runs the wiring alone, by the simulation's own code, one deed at a time and only in the deed's scope. No enemy
/// thinks or moves, and no time passes but in a wait.
class Rehearsal {
public:
    struct Outcome {
        /// The entities that it depended on, in rising order, and how each ended. Any others may stand in any way.
        Array<std::pair<EntityId, Standing>> consulted;
        Array<EntityId> fired;
    };
    using Standings = std::function<const Standing&(EntityId)>;

    /// Calls to an entity for which `matters` is 0 are dropped. Whether one has ever fired or died is kept if
    /// `remembers` is not 0.
    Rehearsal(std::shared_ptr<const World> world, EntityId player, ById<EntityId, char> matters,
              ById<EntityId, char> remembers);

    /// The player stands at `place`, having stood at `was`. Either may be nowhere.
    Outcome play(const Deed& deed, const Scope& scope, std::optional<Vec3> was, std::optional<Vec3> place,
                 const Standings& before);
    /// In any state of the world. It never `hasHappened`.
    Standing standingOf(const State& state, EntityId entity) const;

private:
    bool callsMatter(EntityId entity, Moment moment) const;
    void load(const Frame& frame, EntityId entity, const Standing& standing);
    void loadTimers(const Frame& frame, const Scope& scope, const Standings& before);
    void putPlayer(const Frame& frame, std::optional<Vec3> place) const;
    void strike(const Frame& frame, Body& victim) const;
    void perform(const Frame& frame, const Deed& deed, const Scope& scope);
    void settle(const Frame& frame, const Scope& scope);
    Array<EntityId> consultedFor(const Scope& scope, Array<EntityId> touched, const Array<EntityId>& examined,
                                 const Standings& before);

    Simulation m_simulation;
    const World& m_world;
    EntityId m_player;
    ById<EntityId, char> m_matters;
    ById<EntityId, char> m_remembers;
    State m_bare; ///< With no body or call: for asking of a status as it was before a deed.
    Hooks m_hooks;
    Workspace* m_workspace = nullptr;
};

} // namespace garrison
