#pragma once

// A state as bytes, which are the same on every platform. A save is exact, for the same release and world only.
// Progress is what a player would miss, for any.

#include "core/ai/Simulation.h"

namespace garrison {

/// Differs between releases, and between any two worlds whose states index things differently. The world must be a
/// layout's own, not a Roster's.
std::uint64_t fingerprintOf(const World& world);

/// Gives the size needed, and writes only if it fits.
std::size_t writeSave(const State& state, std::uint64_t fingerprint, std::span<std::byte> buffer);
std::vector<std::byte> saveOf(const State& state, std::uint64_t fingerprint);
/// The hash of the state in a save that writeSave() wrote or restoreSave() took.
std::uint64_t hashInSave(std::span<const std::byte> bytes);

/// Changes nothing on failure, and trusts no byte, whatever the checksum says. `spare` lends its memory, and is left
/// with nonsense.
Result<> restoreSave(Simulation& simulation, std::span<const std::byte> bytes, std::uint64_t fingerprint, State& spare);

/// As JSON.
std::string progressOf(const World& world, const State& state);
/// The frame that a game goes on with after loading it. 0 if it is empty or damaged.
int frameAfterProgress(std::string_view text);
/// Changes nothing on failure. What is new in the world starts as authored, and what is gone is skipped.
Result<> loadProgress(Simulation& simulation, std::string_view text);

} // namespace garrison
