#pragma once

#include "core/ai/shared/Structures.h"
#include "core/ai/shared/TargetMap.h"

#include "core/ai/shared/Claims.h"
#include <memory>
#include <utility>

namespace garrison {

class Crowd;
class Roster;
class Turns;
struct Flights;
struct Senses;

/// What can be derived from the world and the state, and the buffers that spare a steady frame from allocating.
/// It is never saved or hashed, and its history never shows in a result.
struct Workspace {
    explicit Workspace(const World& world);
    ~Workspace();

    Array<Event> events;
    Cause cause; ///< Of what is being done: see Because.
    FrameCounts counts;
    Array<std::pair<int, bool>> rayAnswers; ///< This frame's `ray` steps, sorted.

    Roster* roster = nullptr; ///< Set in any frame with an `add` step.
    Structures structures;
    bool structuresChanged = false; ///< Since settleStructures().
    bool targetsChanged = false; ///< Someone has gone or changed faction since sweepThreats().
    bool isThinking = false; ///< The enemy whose table changes is about to pick its target anyway.
    TargetMap targets;
    Claims claims;

    // What one stage keeps to itself.
    std::unique_ptr<Crowd> crowd;
    std::unique_ptr<Senses> senses;
    std::unique_ptr<Turns> turns;
    std::unique_ptr<Flights> flights;

    /// The enemies by place, while the triggers look: nobody appears or moves then.
    struct Passers {
        BodyGrid grid;
        float longestTrail = 0;
        bool mayBeUsed = false;
        int scans = 0; ///< Of all the enemies, by triggers in this frame. The grid is built only for several.
    };
    Passers passers;

    /// The calls that an entity has yet to make.
    struct Chain {
        std::span<const Edge> edges;
        EntityId instigator;
    };
    Array<Chain> chains; ///< A stack, so that no length of chain overflows the real one.
    bool isCalling = false;
    Array<EntityId>* called = nullptr; ///< If set, it gains each entity that a call arrives at.

    /// A target that an enemy gives to its friends once everyone has thought.
    struct Alert {
        BodyId enemy;
        EntityId target;
        Vec3 lastKnown;
    };
    Array<Alert> alerts;
    Array<EntityId> roused; ///< Enemies whose tables have gained something since soundAlarms().
    Array<int> sharedGoals; ///< The cells that shared searches have been asked for in this frame.

    /// Where a game has an enemy, while the core tries out its move.
    struct Posed {
        BodyId body;
        Vec3 position;
        int cell;
        Vec2 facing;
        Vec2 velocity;
        Vec3 trailFrom;
        int trailUntil;
    };
    Array<Posed> posed;

    // Lists that one function fills and uses up.
    Array<EntityId> areas;
    std::vector<bool> seenBodies;
    Array<EntityId> placers;
    Array<EntityId> found;
    Array<BodyId> thinkers;
    Array<BodyId> acting;
    Array<Occupant> inside;
    Array<std::pair<float, int>> queueByDistance;
    Array<std::pair<float, EntityId>> wounded;
};

/// While one of these lasts, events and changes of status carry its cause.
class Because {
public:
    Because(const Frame& frame, const Cause& cause)
        : m_cause(frame.workspace.cause)
        , m_outer(std::exchange(m_cause, cause))
    {
    }
    Because(const Because&) = delete;
    Because& operator=(const Because&) = delete;
    ~Because() { m_cause = m_outer; }

private:
    Cause& m_cause;
    Cause m_outer;
};

} // namespace garrison
