#pragma once

// The few ways in which things enter, leave and change the world. Every system goes through these.

#include "core/ai/Frame.h"

namespace garrison {

/// A character that is farther than this above the ground does not stand on it. Metres.
inline constexpr float kMostAboveGround = 0.5f;

Status authoredStatus(const World& world, EntityId entity);
/// Of an entity that is not absent.
bool canHave(Kind kind, Status status);
void setStatus(const Frame& frame, EntityId entity, Status status);

/// A player, destructible or placer's enemy as it first appears, where it was placed.
Body freshBody(const World& world, EntityId entity);
/// Makes room for one more, with a mind. Other bodies may move in memory.
BodyId addBody(const Frame& frame);
/// Gives a placer a fresh, sleeping enemy. Other bodies may move in memory.
Body& addEnemy(const Frame& frame, EntityId placer);
/// The soonest of the least busy turns to think in.
int leastBusyPhase(const Frame& frame);
/// Gives a sleeping enemy that turn.
void wake(const Frame& frame, Body& enemy);
/// Makes a player or a destructible whole again, at that place.
void revive(const Frame& frame, EntityId entity, Vec3 position, Vec2 facing);
/// An enemy's body is freed. Threat tables let go of it at the next sweepThreats().
void removeBody(const Frame& frame, Body& body);

/// Sets a character's cell and lift from its position.
void findGroundUnder(const Frame& frame, Body& character);
/// Puts a character exactly there, standing on the navmesh if that is under its feet.
void putDown(const Frame& frame, Body& character, Vec3 position);

/// Makes an entity's obstacle, link and body agree with its status and with whether it is enabled.
void updatePresence(const Frame& frame, EntityId entity);
/// Lets the navmeshes and rays see what updatePresence() changed, and moves enemies out from under it.
void settleStructures(const Frame& frame);

} // namespace garrison
