#pragma once

#include "core/ai/senses/Reach.h"

namespace garrison {

enum class ShotSearchResult { Found, NoSpot, MustWait };

/// Keeps Mind::shotSpot good for a shot at the target, searching again only when something has changed.
ShotSearchResult seekShot(const Frame& frame, const Body& enemy, const Attacker& attacker, const Body& target);

/// The destructible that the enemy may break and that cuts its view of a character, or else its way there.
BlockerRecord findBlocker(const Frame& frame, const Body& enemy, const Attacker& attacker, const Body& wanted);

/// Finds what stands between an enemy and the character that it wants most, and gives that its threat.
BlockerRecord updateBlockers(const Frame& frame, Body& enemy, const Attacker& attacker);

} // namespace garrison
