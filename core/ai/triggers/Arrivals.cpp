#include "core/ai/triggers/Arrivals.h"

#include "core/ai/shared/Bodies.h"
#include "core/ai/shared/Interruptions.h"
#include "core/ai/shared/Workspace.h"
#include "core/ai/spawning/Placers.h"
#include "core/ai/triggers/Calls.h"
#include "core/ai/triggers/Verbs.h"
#include "core/ai/world/Roster.h"

namespace garrison {

EntityId addEntity(const Frame& frame, const Step& step)
{
    State& state = frame.state;
    assert(frame.workspace.roster && frame.find(step.who) == kNone);
    // Nobody may be left on a cell of a navmesh that is about to be looked at afresh.
    settleStructures(frame);
    const EntityId entity = frame.workspace.roster->enrol(state, step);
    if (entity == kNone)
        return kNone;
    frame.workspace.structures.follow(state);

    const Placed& placed = frame.world.entities[entity];
    EntityState& own = state.entities[entity];
    own = {.enabled = frame.world.authored(entity).enabled, .body = own.body};
    frame.report({.kind = EventKind::Added, .who = entity});
    if (placed.kind == Kind::Player || placed.kind == Kind::Destructible) {
        if (own.body == kNone) {
            own.body = addBody(frame);
            if (placed.kind == Kind::Player)
                state.players.push_back(own.body);
        }
        revive(frame, entity, placed.position, placed.facing);
    }
    setStatus(frame, entity, authoredStatus(frame.world, entity));
    updatePresence(frame, entity);
    beginPlay(frame, entity);
    return entity;
}

void removeEntity(const Frame& frame, EntityId entity)
{
    if (frame.world.entities[entity].kind == Kind::Placer)
        emptyPlacer(frame, entity, Status::Removed);
    else
        setStatus(frame, entity, Status::Removed);
    cancelCalls(frame, [entity](const PendingCall& call) { return call.from == entity; });
    forgetOrders(frame, entity);
    EntityState& own = frame.state.entities[entity];
    own.enabled = false;
    own.absent = true;
    updatePresence(frame, entity);
    frame.report({.kind = EventKind::Removed, .who = entity});
}

} // namespace garrison
