#pragma once

// How a frame's characters, doors and walls look. All of it follows from the frame, so it rewinds with the rest.

#include "core/replay/overlays/Overlays.h"
#include "viewport/Layer.h"

namespace garrison {

class Frustum;
class Viewport;
class Workbench;

/// The living, posed and without the material slots that they have lost, the slots and bodies that are falling, and the
/// doors and destructibles that stand. With a `frustum`, what it cannot see may be left out.
Layer castOf(Workbench& workbench, Timeline& run, const Frustum* frustum = nullptr);
ModelInstance ghostModel(Workbench& workbench, const World& lastWorld, const Ghost& ghost);
/// The effects of the thresholds that were just passed, at their sockets.
void addEffects(Workbench& workbench, const Timeline& run, DrawList& list);
/// What a game would show beside the models: bars, telegraphs, projectiles, effects, and the switches still to be used.
DrawList drawAsAGame(Workbench& workbench, Timeline& run);
/// For the characters in view whose models are too small on screen to be seen or clicked.
std::vector<Badge> distantBadges(const Viewport& viewport, const Timeline& run, std::span<const EntityId> selection);

/// For what a step has added and has no body to be seen by, since the document has no badge for it.
std::vector<Badge> addedBadges(const Viewport& viewport, const Timeline& run, std::span<const EntityId> selection);

/// A run's world with all that it has added so far, which stays as it is when the run moves on or goes.
std::shared_ptr<const World> lastingWorldOf(const Timeline& run);

} // namespace garrison
